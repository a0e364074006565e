"""The values with which a case tries a rule's limit."""

from msgspec.structs import replace

from truegreen.review.cases.model import Case
from truegreen.review.language.numerals import MEASURE_WORDS
from truegreen.review.language.quantities import DAY, Quantity, measure_the_same, quantities_in
from truegreen.review.language.terms import Glossary
from truegreen.review.language.words import grammar, unquoted
from truegreen.review.rules.parts import inputs_of, last_result, setup_of

COUNTS = ("", "times")
_A_LITTLE = 1e-4
_FARTHEST = 20  # times the limit; a bare number further off is something else
_ONE_MORE = grammar(
    "another|one more|further|additional|extra|next|again|kolejn*|następn*|jeszcze (?:jed*|raz)|dodatkow*"
    "|ponown*",
    "再|又|继续|另一",
)
_ANOTHER_DAY = grammar(
    "tomorrow|yesterday|next|previous|[a-z]+day(?<!today)|jutr*|wczoraj*|następn*|poprzedni*|poniedział*|wtor*|środ[aęy]|czwart*|piąt*|sobot*|niedziel*",
    r"明天|明日|昨|次日|后天|前天|周[一二三四五六日]|\d[日号]",
)


def probes_of(case: Case, limit: Quantity, glossary: Glossary) -> list[Quantity]:
    """What the steps put in comes before what the preconditions hold, and that before the title."""
    inputs, held, named = (
        alike_in(text, limit, glossary) for text in (inputs_of(case), case.preconditions, case.title)
    )
    if limit.kind in COUNTS:
        said = alike_in(last_result(case)[0], limit, glossary)
        if ordinals := [one for one in (*inputs, *named, *said) if one.is_ordinal]:
            return [max(ordinals, key=lambda one: one.amount)]
        if len(held) == 1 and not inputs and _ONE_MORE.search(unquoted(inputs_of(case))):
            return [
                replace(
                    held[0],
                    number=held[0].number + 1,
                    amount=held[0].amount + 1,
                    is_ordinal=True,
                    written=f"{held[0].written} + 1",
                )
            ]
    if limit.kind == "length" and len(inputs) == 2:  # 11 letters and 1 digit
        return [replace(inputs[0], amount=inputs[0].amount + inputs[1].amount)]
    return inputs or _bare(case, limit, glossary) or held or _between_clocks(case, limit) or named


def alike_in(text: str, limit: Quantity, glossary: Glossary) -> list[Quantity]:
    return [one for one in quantities_in(text) if measure_the_same(limit, one, glossary)]


def _bare(case: Case, limit: Quantity, glossary: Glossary) -> list[Quantity]:
    """ "Enter 200.01" is in the limit's unit. For a count, the case may use another noun."""
    if limit.kind in ("time", "clock", "length", "times", "percent"):
        return []
    found = {
        one.number: one
        for one in quantities_in(inputs_of(case))
        if not one.kind and abs(limit.number) / _FARTHEST <= abs(one.number) <= abs(limit.number) * _FARTHEST
        if not limit.kind
        or not (
            one.noun[:1] in MEASURE_WORDS
            if not one.noun.isascii()
            else glossary.terms(one.noun.partition(" ")[0])
        )
    }
    factor = limit.amount / limit.number if limit.number else 1
    return [replace(one, amount=one.number * factor, kind=limit.kind) for one in found.values()] * (
        len(found) == 1
    )


def _between_clocks(case: Case, limit: Quantity) -> list[Quantity]:
    setup = setup_of(case)
    clocks = sorted({one.amount for one in quantities_in(setup) if one.kind == "clock"})
    if (
        limit.kind != "time"
        or len(clocks) != 2
        or limit.amount >= DAY
        or _ANOTHER_DAY.search(unquoted(setup))
    ):
        return []
    span = clocks[1] - clocks[0]
    return [Quantity(span / 60, span, "time", 0, 0, written=f"{span / 60:g} min")]


def amount_of(probe: Quantity) -> float:
    """ "More than 5 MB" is a little more."""
    return probe.amount + {">": _A_LITTLE, "<": -_A_LITTLE}.get(probe.relation, 0)
