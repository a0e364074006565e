"""Arranges a suite into test functions and files: what is split, what shares a table, and in what order."""

from dataclasses import dataclass, replace

from tests.guard.properties.styles import pick
from tests.guard.properties.suite import ALL_CHECKS, Step


@dataclass(frozen=True)
class Slot:
    """Stands for a value that comes from a column of a table or an argument of a helper."""

    code: str


@dataclass(frozen=True)
class Row:
    label: str
    values: tuple
    flaw: str


@dataclass(frozen=True)
class Unit:
    """One test function. With rows, the steps at `columns` take their values from them."""

    title: str
    file: str
    signs_in: bool
    steps: tuple[Step, ...]
    flaw: str
    columns: tuple[int, ...]
    rows: tuple[Row, ...]


def _parts(steps, split):
    if split == "visits":
        visits = [at for at, step in enumerate(steps) if step.verb == "goto"]
        if len(visits) == 2:
            return [steps[: visits[1]], steps[visits[1] :]]
    if split == "checks" and all(step.verb in ALL_CHECKS for step in steps[-2:]):
        return [steps[:-1], (*(step for step in steps if step.verb not in ALL_CHECKS), steps[-1])]
    return [steps]


def _title(style, case, part, position):
    if style.names == "by position":
        return f"scenario {position} works"
    mark = f"{'abc'[case.family]}{case.row}{'xy'[part]}"
    return f"order {mark} is placed" if style.names == "plain" else f"customer finishes {mark} flow"


def arrange(suite, style, row_flaws):
    """`row_flaws` are those that the language can put on one row of a table."""
    groups = {}
    for case in suite.cases:
        for part, steps in enumerate(_parts(case.steps, style.split)):
            shape = tuple(replace(step, value=None) for step in steps)
            flaw = "" if case.flaw in row_flaws else case.flaw
            key = (case.family, case.row if style.tables == "apart" else 0, part, shape, flaw)
            groups.setdefault(key, []).append(replace(case, steps=steps))
    keys = list(groups)
    if style.order:
        keys.sort(key=lambda key: pick(range(97), (key[:3], style.order)))
    units = []
    for position, key in enumerate(keys):
        cases = groups[key][::-1] if style.order % 2 else groups[key]
        first = cases[0]
        columns = tuple(
            at for at in range(len(first.steps)) if len({case.steps[at].value for case in cases}) > 1
        )
        flaw = first.flaw if len({case.flaw for case in cases}) == 1 else ""
        rows = tuple(
            Row(f"row {case.row}", tuple(case.steps[at].value for at in columns), "" if flaw else case.flaw)
            for case in (cases if columns else ())
        )
        title = _title(style, first, key[2], position)
        units.append(
            Unit(title, pick(style.files, key[:3]), first.signs_in, first.steps, flaw, columns, rows)
        )
    return units
