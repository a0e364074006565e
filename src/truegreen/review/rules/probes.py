"""The values with which a case tries a rule's limit."""

from truegreen.review.cases.model import Case
from truegreen.review.language.quantities import Quantity, measure_the_same, quantities_in
from truegreen.review.language.terms import Glossary
from truegreen.review.language.words import unquoted
from truegreen.review.rules.parts import inputs_of

_A_LITTLE = 1e-4


def probes_of(case: Case, limit: Quantity, glossary: Glossary) -> list[Quantity]:
    """What the steps put in comes before what the preconditions hold, and that before the title."""
    parts = [quantities_in(text) for text in (inputs_of(case), case.preconditions, case.title)]
    alike = [[one for one in some if measure_the_same(limit, one, glossary)] for some in parts]
    bare = [
        one
        for one in parts[0]
        if not one.kind and (not one.noun or one.noun.split()[0] in ("and", "in", "as", "i", "w", "jako"))
    ]
    if (
        not alike[0]
        and len({one.number for one in bare}) == 1
        and limit.kind not in ("time", "clock", "length", "times")
    ):
        factor = limit.amount / limit.number if limit.number else 1
        alike[0] = [
            Quantity(one.number, one.number * factor, limit.kind, one.start, one.end) for one in bare[:1]
        ]
    return next(filter(None, alike), [])


def amount_of(probe: Quantity) -> float:
    """ "More than 5 MB" is a little more."""
    return probe.amount + {">": _A_LITTLE, "<": -_A_LITTLE}.get(probe.relation, 0)


def stated_in(result: str, limit: Quantity, glossary: Glossary) -> list[Quantity]:
    return [one for one in quantities_in(result) if measure_the_same(limit, one, glossary)]


def is_quoted(text: str, one: Quantity) -> bool:
    return unquoted(text)[one.start] == "§"
