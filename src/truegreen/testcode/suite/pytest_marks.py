"""pytest's marks: those that switch a test off or give it time, and its tables."""

from dataclasses import dataclass, replace
from functools import partial

from truegreen.testcode import stand_ins, terms
from truegreen.testcode.symbolic import assertions, classes, members, operators
from truegreen.testcode.symbolic.machine import Machine
from truegreen.testcode.symbolic.values import (
    Arguments,
    Builtin,
    Class,
    Closure,
    Items,
    Mark,
    Native,
    Value,
)
from truegreen.testcode.terms import Site, string_of

_CONDITIONAL = ("skipif", "skipIf", "skipUnless", "xfail")
_SWITCHES = (*_CONDITIONAL, "skip", "expectedFailure", "skip_browser", "only_browser")
_RERUNS = ("reruns", "max_runs", "retries")


@dataclass(frozen=True)
class Marker(Native):
    """`pytest.mark.x`, `pytest.mark.x(...)` or `pytest.fixture`."""

    name: str
    arguments: Arguments | None = None

    def member(self, machine: Machine, name: str) -> Value:
        return Marker(f"{self.name}.{name}")

    def call(self, machine: Machine, arguments: Arguments) -> Value:
        if (
            len(arguments.values) == 1
            and isinstance(arguments.values[0], Closure | Class)
            and not arguments.named
        ):
            return classes.marked(arguments.values[0], self.mark(arguments.site))
        return replace(self, arguments=arguments)

    def mark(self, site: Site) -> Mark:
        return Mark(self.name, self.arguments or Arguments([], {}, Site(site.path, max(site.line - 1, 1))))


@dataclass(frozen=True)
class _Row(Native):
    """`pytest.param`."""

    arguments: Arguments


def marks_in(value: Value | None, site: Site) -> list[Mark]:
    many = value.items if isinstance(value, Items) else [value]
    return [one.mark(site) for one in many if isinstance(one, Marker)]


def short_name(mark: Mark) -> str:
    return mark.name.rpartition(".")[2]


def provided() -> dict[str, Value]:
    def switch(name: str, machine: Machine, arguments: Arguments) -> Value:
        machine.record("switch", name, terms.TRUE, arguments.site)
        return terms.UNDEFINED

    def fail(machine: Machine, arguments: Arguments) -> Value:
        assertions.record_failure(machine, arguments.site)
        return terms.UNDEFINED

    return {
        **{
            f"pytest.{name}": Builtin(partial(switch, name))
            for name in ("skip", "xfail", "importorskip", "exit")
        },
        **{f"pytest.{name}": Marker(f"pytest.{name}") for name in ("mark", "fixture")},
        "pytest.param": Builtin(lambda machine, arguments: _Row(arguments)),
        "pytest.fail": Builtin(fail),
    }


@dataclass(frozen=True)
class Case:
    values: dict[str, Value]
    marks: list[Mark]
    label: str
    site: Site


def cases_of(machine: Machine, names: list[str], table: Value, site: Site) -> list[Case]:
    rows = members.iterable(machine, table)
    cases: list[Case] = []
    for row in (
        rows.items
        if isinstance(rows, Items) and rows.is_exact
        else [terms.operation("each", machine.freeze(rows))]
    ):
        given = row.arguments if isinstance(row, _Row) else Arguments([row], {}, site)
        values = given.values
        if not isinstance(row, _Row) and (len(names) > 1 or names[0].endswith(",")):
            values = [members.item(machine, row, terms.const(at)) for at in range(len(names))]
        scalars = [
            terms.spelled(one.value) for one in values if isinstance(one, terms.Term) and one.op == "const"
        ]
        label = string_of(given.named.get("id")) or "-".join(scalars) or str(len(cases))
        by_name = {name.rstrip(","): value for name, value in zip(names, values, strict=False)}
        cases.append(Case(by_name, marks_in(given.named.get("marks"), given.site), label, site))
    return cases


def table_of(machine: Machine, mark: Mark) -> list[Case]:
    given = mark.arguments
    listed = machine.freeze(given.get(0, "argnames"))
    names = [
        name.strip() for one in terms.items_of(listed) for name in str(one.value).split(",") if name.strip()
    ]
    names = [f"{names[0]},"] if listed.op == "list" and len(names) == 1 else names or ["row"]
    cases = cases_of(machine, names, given.get(1, "argvalues"), given.site)
    indirect = machine.freeze(given.get(2, "indirect"))
    through = (
        [name.rstrip(",") for name in names]
        if indirect.value is True
        else [one.value for one in indirect.parts]
    )
    return [
        replace(
            case, values={f"%{key}" if key in through else key: value for key, value in case.values.items()}
        )
        for case in cases
    ]


def add_marker(machine: Machine, arguments: Arguments) -> Value:
    given = arguments.get(0)
    for mark in marks_in(Marker(name) if (name := string_of(given)) else given, arguments.site):
        apply_mark(machine, mark)
    return terms.UNDEFINED


def apply_mark(machine: Machine, mark: Mark) -> None:
    name, given = short_name(mark), mark.arguments
    if name in _SWITCHES:
        condition: Value = given.get(0, "condition") if name != "skip" else terms.TRUE
        condition = terms.TRUE if condition is terms.UNDEFINED else condition
        known = (
            operators.truth(machine, condition) if name in _CONDITIONAL and not string_of(condition) else None
        )
        if known is None or known != (name == "skipUnless"):
            machine.record("switch", name, machine.freeze(condition), given.site)
    elif name == "timeout":
        limit = operators.operate(machine, "*", [given.get(0, "timeout"), terms.const(1_000)], given.site)
        machine.record("limit", "timeout", machine.freeze(limit), given.site)
    elif stand_ins.kind_of(terms.NOTHING, mark.name):
        machine.record("call", mark.name, terms.NOTHING, given.site, tuple(map(machine.freeze, given.values)))
    elif name == "flaky":
        count = next((given.named[key] for key in _RERUNS if key in given.named), given.get(0))
        machine.record(
            "limit",
            "retries",
            terms.const(1) if count is terms.UNDEFINED else machine.freeze(count),
            given.site,
        )
