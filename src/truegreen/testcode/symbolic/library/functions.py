"""Global and imported functions, by the dotted name that code reaches them with."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable
from copy import copy
from itertools import product
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from truegreen.testcode import terms
from truegreen.testcode.code import tree
from truegreen.testcode.symbolic import classes, members, operators, promises
from truegreen.testcode.symbolic.library import containers, texts
from truegreen.testcode.symbolic.values import (
    Arguments,
    Builtin,
    Class,
    Closure,
    Fields,
    Items,
    Mark,
    Scope,
    Unknown,
    Value,
    plain,
    wrapped,
)
from truegreen.testcode.terms import Term

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine

Function = Callable[["Machine", Arguments], Value]


def _pure(function: Callable[..., Any]) -> Function:
    def apply(machine: Machine, given: Arguments) -> Value:
        sources = tuple(map(machine.freeze, given.values))
        if given.named:
            raise Unknown
        result, site = function(*map(plain, given.values)), sources[0].site or given.site
        return (
            wrapped(result, site) if isinstance(result, list | dict) else terms.const(result, site, sources)
        )

    return apply


def _number(value: Any) -> float:
    number = float(value)
    return int(number) if number.is_integer() else number


def _range(*bounds: int) -> list[int]:
    if len(range(*bounds)) > terms.LARGEST:
        raise Unknown
    return list(range(*bounds))


def first(machine: Machine, given: Arguments) -> Value:
    return given.get(0)


def _listed(machine: Machine, given: Arguments) -> Value:
    source = given.get(0) if given.values else Items([])
    if isinstance(source, Fields) and "length" in source.values:
        source = wrapped([None] * len(_range(plain(source.values["length"]))), given.site)
    many = members.iterable(machine, source)
    if len(given.values) > 1:
        return containers.of_list(machine, many, "map", Arguments(given.values[1:], {}, given.site))
    return Items(many.items[:], given.site, len(machine.guards)) if isinstance(many, Items) else copy(many)


def _distinct(machine: Machine, given: Arguments) -> Value:
    many = _listed(machine, given)
    if isinstance(many, Items) and many.is_exact:
        return Items(
            list({machine.freeze(item).text: item for item in many.items}.values()), many.site, many.depth
        )
    return terms.operation("distinct", machine.freeze(many), site=given.site)


def _dictionary(machine: Machine, given: Arguments) -> Value:
    made = Fields({}, given.site, len(machine.guards))
    for source in (*given.values, Fields(given.named)):
        members.spread_into(
            machine, made, members.from_pairs(machine, source) if isinstance(source, Items) else source
        )
    return made


def _assigned(machine: Machine, given: Arguments) -> Value:
    if not isinstance(target := given.get(0), Fields):
        raise Unknown
    for source in given.values[1:]:
        members.spread_into(machine, target, source)
    return target


def _copied(machine: Machine, given: Arguments) -> Value:
    source = given.get(0)
    if isinstance(source, Fields):
        return Fields(source.values | given.named, source.site, len(machine.guards), source.of, source.rest)
    return Items(source.items[:], source.site, len(machine.guards)) if isinstance(source, Items) else source


def _zipped(machine: Machine, given: Arguments) -> Value:
    try:
        columns = [containers.exact(machine, value) for value in given.values]
    except Unknown:
        return terms.call(terms.NOTHING, "zip", map(machine.freeze, given.values), given.site)
    return Items([Items(list(row)) for row in zip(*columns, strict=False)], given.site)


def _product(machine: Machine, given: Arguments) -> Value:
    columns = [containers.exact(machine, value) for value in given.values]
    if given.named or math.prod(map(len, columns)) > terms.LARGEST:
        raise Unknown
    return Items([Items(list(row), given.site) for row in product(*columns)], given.site)


def _sorted(machine: Machine, given: Arguments) -> Value:
    is_in_order = len(containers.exact(machine, given.get(0))) < 2
    return (_listed if is_in_order else _pure(sorted))(machine, given)


def _named_tuple(machine: Machine, given: Arguments) -> Value:
    names = re.findall(r"\w+", str(plain(given.get(1))))
    code = tree.Class(plain(given.get(0)), [], [], [(name, None) for name in names], given.site, True)
    return Class(code, Scope({}, None), [])


def _class_of(machine: Machine, given: Arguments) -> Value:
    if not (isinstance(value := given.get(0), Fields) and value.of):
        raise Unknown
    return value.of


def _enumerated(machine: Machine, given: Arguments) -> Value:
    start = plain(given.get(1, "start")) or 0
    rows = enumerate(containers.exact(machine, given.get(0)), start)
    return Items([Items([terms.const(position), item]) for position, item in rows], given.site)


def _next(machine: Machine, given: Arguments) -> Value:
    if not isinstance(many := given.get(0), Items) or not containers.exact(machine, many):
        raise Unknown
    return machine.edited(many).pop(0)


def _pattern(machine: Machine, given: Arguments) -> Value:
    source = machine.freeze(given.get(0, "pattern"))
    spelled = machine.freeze(given.get(1, "flags")).text
    letters = {"I": "i", "IGNORECASE": "i", "S": "s", "DOTALL": "s", "M": "m", "MULTILINE": "m"}
    flags = (
        "".join(letters.get(word, "") for word in re.findall(r"re\.(\w+)", spelled))
        if "re." in spelled
        else spelled
    )
    if source.op == "pattern":
        return source
    # Unknown pieces stay as placeholders, so that the rest can still be compared.
    text = source.value if source.op == "const" else source.text.strip("`") if source.op == "join" else None
    made = terms.pattern(
        f"${{{source.text}}}" if text is None else text, flags.replace("undefined", ""), source.site
    )
    made.site = made.site or given.site
    return made


def _searching(before: str, after: str) -> Function:
    def search(machine: Machine, given: Arguments) -> Value:
        made = machine.freeze(
            _pattern(machine, Arguments([given.get(0), given.get(2, "flags")], {}, given.site))
        )
        source = before + made.value[0].removeprefix(before).removesuffix(after) + after
        return terms.call(
            terms.pattern(source, made.value[1], made.site), "search", [machine.freeze(given.get(1))]
        )

    return search


def _sleep(unit: int) -> Function:
    def sleep(machine: Machine, given: Arguments) -> Value:
        amount = (
            operators.operate(machine, "*", [given.get(0), terms.const(unit)], given.site)
            if unit > 1
            else given.get(0)
        )
        step = machine.record("sleep", "sleep", machine.freeze(amount), given.site)
        return terms.UNDEFINED if unit > 1 else machine.promised(terms.UNDEFINED, step)

    return sleep


def _setting(machine: Machine, given: Arguments) -> Value:
    variable = members.member(machine, terms.name("process.env"), plain(given.get(0)))
    default = machine.freeze(given.get(1, "default"))
    return (
        variable
        if default.value is None and default.op == "const"
        else operators.operate(machine, "or", [variable, default], given.site)
    )


def _wraps(machine: Machine, given: Arguments) -> Value:
    def adopt(machine: Machine, later: Arguments) -> Value:
        inner, outer = given.get(0), later.get(0)
        if isinstance(inner, Closure) and isinstance(outer, Closure):
            outer.wraps, outer.marks = inner.wraps or inner, inner.marks + outer.marks
        return outer

    return Builtin(adopt)


def _partial(machine: Machine, given: Arguments) -> Value:
    return Builtin(
        lambda machine, later: machine.call(
            given.get(0), Arguments(given.values[1:] + later.values, given.named | later.named, later.site)
        )
    )


def _default_field(machine: Machine, given: Arguments) -> Value:
    factory = given.named.get("default_factory")
    return machine.apply(factory, given.site) if factory else given.get(0, "default")


def _is_instance(machine: Machine, given: Arguments) -> Value:
    value, kinds = given.get(0), machine.freeze(given.get(1)).text
    if isinstance(value, Term) and value.op in ("const", "join", "locator", "pattern"):
        kind = (
            type(value.value).__name__
            if value.op == "const"
            else {"join": "str"}.get(value.op, value.op.title())
        )
    elif isinstance(value, Items) or (isinstance(value, Fields) and not value.of):
        kind = "list|tuple" if isinstance(value, Items) else "dict"
    else:
        raise Unknown
    return terms.const(bool(re.search(rf"\b(?:{kind})\b", kinds)))


def _is_callable(machine: Machine, given: Arguments) -> Value:
    if isinstance(value := given.get(0), Term) and value.op not in ("const", "join", "pattern"):
        raise Unknown
    return terms.const(not isinstance(value, Term | Items | Fields))


def _is_array(machine: Machine, given: Arguments) -> Value:
    if isinstance(value := given.get(0), Term) and value.op not in ("const", "join", "locator", "pattern"):
        raise Unknown
    return terms.const(isinstance(value, Items))


def _length(machine: Machine, given: Arguments) -> Value:
    value = given.get(0)
    return members.member(
        machine, members.iterable(machine, value) if isinstance(value, Fields) else value, "length"
    )


def _near(machine: Machine, given: Arguments) -> Value:
    within = given.named.get("abs") or given.get(1, "rel")
    tolerance = terms.const(1e-6) if within is terms.UNDEFINED else machine.freeze(within)
    return terms.operation("near", machine.freeze(given.get(0)), tolerance, site=given.site)


def _together(swallows: bool) -> Function:
    return lambda machine, given: promises.together(machine, given.get(0), given.site, swallows)


def _as_text(machine: Machine, given: Arguments) -> Value:
    value = machine.freeze(given.get(0))
    return value if value.moment is not None else terms.joined([value], value.site)


def _entries(part: str) -> Function:
    return lambda machine, given: containers.entries(machine, given.get(0), part)


def _gathered(machine: Machine, given: Arguments) -> Value:
    swallows = machine.freeze(given.named.get("return_exceptions", terms.FALSE)).value is not False
    return promises.together(machine, Items(given.values), given.site, swallows)


def _method_kind(name: str) -> Function:
    return lambda machine, given: classes.marked(given.get(0), Mark(name, given))


FUNCTIONS: dict[str, Function] = {
    **dict.fromkeys(("Object.freeze", "Promise.resolve", "iter", "types.MappingProxyType"), first),
    **dict.fromkeys(("asyncio.create_task", "asyncio.ensure_future"), first),
    **dict.fromkeys(("list", "tuple", "Array.from"), _listed),
    **dict.fromkeys(("set", "frozenset", "Set"), _distinct),
    **dict.fromkeys(
        ("dict", "Map", "Object.fromEntries", "types.SimpleNamespace", "dataclasses.asdict"), _dictionary
    ),
    **dict.fromkeys(("structuredClone", "copy.copy", "copy.deepcopy", "dataclasses.replace"), _copied),
    **dict.fromkeys(("String", "str"), _as_text),
    **dict.fromkeys(("Number", "parseFloat", "float"), _pure(_number)),
    **dict.fromkeys(("RegExp", "re.compile"), _pattern),
    **dict.fromkeys(("os.getenv", "os.environ.get"), _setting),
    **dict.fromkeys(("time.sleep", "asyncio.sleep"), _sleep(1_000)),
    **dict.fromkeys(("dataclasses.field", "pydantic.Field", "attrs.field"), _default_field),
    **dict.fromkeys(("Promise.allSettled", "Promise.race", "Promise.any"), _together(True)),
    **{f"Object.{part}": _entries(part) for part in ("keys", "values", "entries")},
    **{name: _method_kind(name) for name in ("staticmethod", "classmethod", "property")},
    **{f.__name__: _pure(f) for f in (int, round, sum, min, max, abs, repr)},
    "Math.min": _pure(min),
    "Math.max": _pure(max),
    "Math.abs": _pure(abs),
    "range": _pure(_range),
    "Math.floor": _pure(math.floor),
    "Math.ceil": _pure(math.ceil),
    "re.escape": _pure(re.escape),
    "Math.round": _pure(lambda number: math.floor(number + 0.5)),
    "parseInt": _pure(lambda text, base=10: int(float(text))),
    "encodeURIComponent": _pure(lambda text: quote(terms.spelled(text), safe="!'()*")),
    "JSON.stringify": lambda machine, given: terms.operation("json", machine.freeze(given.get(0))),
    "json.dumps": lambda machine, given: terms.operation("json", machine.freeze(given.get(0))),
    "JSON.parse": lambda machine, given: wrapped(
        json.loads(plain(given.get(0))), machine.freeze(given.get(0)).site
    ),
    "format": lambda machine, given: texts.formatted(machine.freeze(given.get(0)), plain(given.get(1))),
    "getattr": lambda machine, given: members.member(machine, given.get(0), plain(given.get(1))),
    "typing.cast": lambda machine, given: given.get(1),
    "reversed": lambda machine, given: Items(containers.exact(machine, given.get(0))[::-1], given.site),
    "Boolean": lambda machine, given: operators.operate(
        machine, "not", [operators.operate(machine, "not", [given.get(0)], given.site)], given.site
    ),
    "require": lambda machine, given: machine.modules.required(given.site.path, plain(given.get(0))),
    "Promise": promises.constructed,
    "Promise.all": _together(False),
    "asyncio.gather": _gathered,
    "Object.assign": _assigned,
    "Array.isArray": _is_array,
    "setTimeout": promises.timer,
    "timers/promises.setTimeout": _sleep(1),
    "re.search": _searching("", ""),
    "re.match": _searching("^", ""),
    "re.fullmatch": _searching("^", "$"),
    "functools.wraps": _wraps,
    "functools.partial": _partial,
    "pytest.approx": _near,
    "isinstance": _is_instance,
    "callable": _is_callable,
    "enumerate": _enumerated,
    "len": _length,
    "next": _next,
    "zip": _zipped,
    "sorted": _sorted,
    "type": _class_of,
    "itertools.product": _product,
    "collections.namedtuple": _named_tuple,
}
FUNCTIONS |= {
    "httpx.Headers": FUNCTIONS["dict"],
    "bool": FUNCTIONS["Boolean"],
    "json.loads": FUNCTIONS["JSON.parse"],
    "json.load": FUNCTIONS["JSON.parse"],
}
