"""Terms: values as far as the source tells them. Two terms mean the same when their texts are equal."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from hashlib import sha1
from typing import Any

import msgspec

LARGEST = 100_000  # of a text or list that code may make us build
_LONGEST_TEXT = 2_000


class Site(msgspec.Struct, frozen=True, gc=False):
    """Lines of a file, counted from 1. Line 0 is somewhere in a data file."""

    path: str
    line: int
    last: int = 0


class Term(msgspec.Struct, eq=False, gc=False):
    """`value` is a constant's value, an object's keys, a pattern's source and flags, a name or operator."""

    op: str
    text: str
    parts: tuple["Term", ...] = ()
    value: Any = None
    site: Site | None = None
    moment: int | None = None  # for what was read from the page: how many actions had happened
    unrecorded: bool = False  # an unknown call that is no step yet


UNDEFINED = Term("const", "undefined")
NULL = Term("const", "null")
TRUE = Term("const", "true", value=True)
FALSE = Term("const", "false", value=False)
NOTHING = Term("name", "")


def _bounded(text: str) -> str:
    """Terms nest, so a text could double with every statement."""
    if len(text) <= _LONGEST_TEXT:
        return text
    return f"{text[:200]}…{sha1(text.encode(errors='backslashreplace')).hexdigest()}"


def const(value: object, site: Site | None = None, parts: tuple[Term, ...] = ()) -> Term:
    text = _bounded(repr(value)) if isinstance(value, str) else spelled(value)
    return Term("const", text, parts, value, site)


def spelled(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "null" if value is None else str(value)


@lru_cache(maxsize=4_096)
def name(text: str) -> Term:
    return Term("name", text, (), text)


def pattern(source: str, flags: str, site: Site | None = None) -> Term:
    source = source.replace("[^0-9]", "\\D").replace("[0-9]", "\\d")
    source, flags = source.replace("\\/", "/"), "".join(sorted(set(flags) & set("ims")))
    return Term("pattern", f"/{source}/{flags}", (), (source, flags), site)


def attribute(base: Term, member: str) -> Term:
    return Term("attribute", _bounded(f"{base.text}.{member}"), (base,), member, base.site, base.moment)


def call(receiver: Term, method: str, arguments: Iterable[Term] = (), site: Site | None = None) -> Term:
    """`receiver` is NOTHING for a plain function."""
    arguments = tuple(arguments)
    text = f"{receiver.text}{'.' if receiver.text else ''}{method}({', '.join(a.text for a in arguments)})"
    parts = (receiver, *arguments)
    return Term("call", _bounded(text), parts, method, site, _earliest(parts))


def operation(operator: str, *operands: Term, site: Site | None = None) -> Term:
    texts = [operand.text for operand in operands]
    text = f"({texts[0]} {operator} {texts[1]})" if len(texts) == 2 else f"{operator}({', '.join(texts)})"
    return Term("operation", _bounded(text), operands, operator, site, _earliest(operands))


def listed(items: Iterable[Term], site: Site | None = None) -> Term:
    items = tuple(items)
    text = f"[{', '.join(item.text for item in items)}]"
    return Term("list", _bounded(text), items, None, site, _earliest(items))


def record(fields: dict[str, Term], site: Site | None = None) -> Term:
    keys = tuple(sorted(key for key, value in fields.items() if value.text != "undefined"))
    parts = tuple(fields[key] for key in keys)
    text = ", ".join(f"{key}: {part.text}" for key, part in zip(keys, parts, strict=True))
    return Term("object", _bounded(f"{{{text}}}"), parts, keys, site, _earliest(parts))


def joined(given: Iterable[Term], site: Site | None = None) -> Term:
    """Text built from pieces. How it was cut up makes no difference."""
    pieces = tuple(given)
    parts = tuple(part for piece in pieces for part in (piece.parts if piece.op == "join" else (piece,)))
    if len(parts) > LARGEST // 100 or sum(len(string_of(part) or "") for part in parts) > LARGEST * 10:
        return operation("joined", *pieces, site=site)
    if all(part.op == "const" for part in parts):
        return const("".join(spelled(part.value) for part in parts), site, parts)
    text = "".join(spelled(part.value) if part.op == "const" else f"${{{part.text}}}" for part in parts)
    return Term("join", _bounded(f"`{text}`"), parts, None, site, _earliest(parts))


def choice(condition: Term, then: Term, otherwise: Term) -> Term:
    if then.text == otherwise.text:
        return then
    if is_operation(condition, "not"):
        condition, then, otherwise = condition.parts[0], otherwise, then
    parts = (condition, then, otherwise)
    text = f"({condition.text} ? {then.text} : {otherwise.text})"
    return Term("choice", _bounded(text), parts, None, then.site, _earliest(parts))


def negation(term: Term) -> Term:
    return term.parts[0] if is_operation(term, "not") else operation("not", term, site=term.site)


def _earliest(parts: tuple[Term, ...]) -> int | None:
    earliest = None
    for part in parts:
        if part.moment is not None and (earliest is None or part.moment < earliest):
            earliest = part.moment
    return earliest


@cache
def canonical(method: str) -> str:
    """One spelling for both languages: getByRole and get_by_role."""
    return method.replace("_", "").lower()


def method_of(term: Term) -> str:
    """The method or property that a term ends in."""
    return canonical(term.value) if term.op in ("call", "attribute", "locator") else ""


def is_operation(term: Term, *operators: str) -> bool:
    return term.op == "operation" and term.value in operators


def string_of(term: object) -> str | None:
    is_string = isinstance(term, Term) and term.op == "const" and isinstance(term.value, str)
    return term.value if is_string and isinstance(term, Term) else None


def number_of(term: object) -> float | None:
    if isinstance(term, Term) and term.op == "const" and type(term.value) in (int, float):
        number: float = term.value
        return number
    return None


def fields_of(term: Term | None) -> dict[str, Term]:
    return dict(zip(term.value, term.parts, strict=True)) if term and term.op == "object" else {}


def items_of(term: Term | None) -> tuple[Term, ...]:
    """A list's items, or the one value that stands for a list of itself."""
    return () if term is None else term.parts if term.op == "list" else (term,)


def inside(term: Term) -> Iterator[Term]:
    """The term and all in it, each once. A computed constant counts as a plain one."""
    pending, seen = [term], set()
    while pending:
        term = pending.pop()
        if id(term) not in seen:
            seen.add(id(term))
            yield term
            if term.op != "const":
                pending += reversed(term.parts)


def is_literal(term: Term) -> bool:
    return all(part.op in ("const", "list", "object", "pattern") for part in inside(term))


def differences(old: Term, new: Term) -> Iterator[tuple[Term, Term]]:
    """The smallest parts that differ, which know where they were written. A locator is one part."""
    pending, seen = [(old, new)] * (old.text != new.text), set()
    while pending:
        old, new = pair = pending.pop()
        # Terms share their parts, so the ways to one of them can double with every statement.
        if pair in seen:
            continue
        seen.add(pair)
        same_shape = old.op == new.op != "locator" and len(old.parts) == len(new.parts) > 0
        is_alike = same_shape and (old.op == "const" or old.value == new.value)
        pairs = [(a, b) for a, b in zip(old.parts, new.parts, strict=False) if is_alike and a.text != b.text]
        pending += reversed(pairs)
        yield from [pair] * (not pairs)
