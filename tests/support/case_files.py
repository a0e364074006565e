"""Short forms of what was read from a case file, to compare with."""

from collections.abc import Callable

from truegreen.review.cases.model import Case, Reading

Read = Callable[..., Reading]


def pairs(case: Case) -> list[tuple[str, str]]:
    return [(step.action, step.expected) for step in case.steps]


def counts(reading: Reading) -> list[tuple[str, int]]:
    return [(case.id, len(case.steps)) for case in reading.cases]
