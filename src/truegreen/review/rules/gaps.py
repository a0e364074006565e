"""What the cases of a requirement leave untried, and what the requirement itself leaves open."""

from collections.abc import Iterator

from truegreen.review.language.limits import Limit, limits_in
from truegreen.review.language.outcomes import EXCLUSIVE, NEGATION, PROHIBITION, outcome_of
from truegreen.review.language.quantities import (
    DAY,
    HOUR,
    MINUTE,
    YEAR,
    Quantity,
    measure_the_same,
    quantities_in,
)
from truegreen.review.language.words import fold, grammar, unquoted
from truegreen.review.rulebook import ActiveRule
from truegreen.review.rules.model import Hit, Quote, Scene
from truegreen.review.rules.parts import last_result, results_of, setup_of
from truegreen.review.rules.probes import amount_of, probes_of

_MOST_NAMED = 3
_DEMANDS_INPUT = grammar(
    "required|mandatory|unique|must (?:have|contain|include|match|provide|enter|be (?:valid|filled|provided"
    "|verified|logged|signed))|wymagan*|obowiązkow*|unikaln*|mus* (?:mieć|zawierać|podać|posiadać)",
    "必填|唯一|必须(?:包含|填写|完成|通过|先|为|是)|须为",
)
_AT_THE_EDGE = grammar(
    "boundary|edge|exactly|just (?:over|under|above|below)|granic*|brzegow*|dokładnie|równo",
    "边界|临界|恰好|正好|刚好",
)
_DUTY_OF_THE_SYSTEM = grammar(
    "respon*|load*|retain*|kept|stored|availab*|uptime|odpowie*|przechow*|dostępno*",
    "响应|加载|保存|保留|可用性",
)


def _tested(scene: Scene) -> Iterator[tuple[str, str, list[int]]]:
    """Each requirement that has cases, and is not in dispute."""
    for name, rule in scene.requirements.items():
        if scene.citing[name] and not rule.conflicts_with:
            yield name, rule.wording, scene.citing[name]


def _on(name: str, cases: list[int], message: str = "", **values: object) -> Hit:
    quotes = tuple(map(Quote, cases[:_MOST_NAMED]))
    return Hit(quotes, (name,), message, {"requirement": name, **values}, on_requirement=True)


def missing_boundary(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    for name, text, cases in _tested(scene):
        limits = [one for one in limits_in(text) if _has_an_edge(one, text)]
        untried = [one.quantity for one in limits if not _is_tried(scene, one, cases)]
        if untried:
            yield _on(name, cases, limit=", ".join(text[one.start : one.end].strip() for one in untried))


def _has_an_edge(limit: Limit, text: str) -> bool:
    is_a_promise = limit.quantity.kind in ("time", "percent") and _DUTY_OF_THE_SYSTEM.search(fold(text))
    is_deadline = (
        limit.role == "trigger" and limit.quantity.kind == "time" and limit.quantity.relation == "<="
    )
    return limit.role != "value" and not is_a_promise and not is_deadline


def _is_tried(scene: Scene, limit: Limit, cases: list[int]) -> bool:
    """At the limit, or right beside it."""
    bound = limit.quantity
    for case in (scene.cases[position] for position in cases):
        text = f"{case.title}\n{setup_of(case)}"
        values = [
            one for one in quantities_in(text) if not one.kind or measure_the_same(bound, one, scene.glossary)
        ]
        amounts = [amount_of(one) for one in (*values, *probes_of(case, bound, scene.glossary))]
        clocks = [one.amount for one in quantities_in(text) if one.kind == "clock"][:6]
        amounts += [abs(a - b) for a in clocks for b in clocks if bound.kind == "time"]
        if any(abs(amount - bound.amount) <= _step(bound) for amount in amounts) or _AT_THE_EDGE.search(
            fold(text)
        ):
            return True
    return False


def _step(bound: Quantity) -> float:
    if bound.kind in ("time", "clock"):
        return (
            next(unit for unit in (YEAR, DAY, HOUR, MINUTE, 1, 0) if bound.amount > 2 * unit or not unit)
            if bound.kind == "time"
            else MINUTE
        )
    unit = bound.amount / bound.number if bound.number else 1
    return unit * (1 if bound.number == int(bound.number) else 0.1) + 1e-3


def missing_negative_case(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    for name, text, cases in _tested(scene):
        own = unquoted(text)
        gates = [one for one in limits_in(text) if one.role == "gate" and _has_an_edge(one, text)]
        if not (gates or PROHIBITION.search(own) or EXCLUSIVE.search(own) or _DEMANDS_INPUT.search(own)):
            continue
        results = (result for position in cases for result in results_of(scene.cases[position]))
        if not any(
            outcome_of(result) not in ("accepted", "happens") or NEGATION.search(fold(result))
            for result in results
        ):
            yield _on(name, cases)


def undefined_value(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    for name, one in scene.requirements.items():
        if not one.to_confirm:
            continue
        words = "; ".join(one.to_confirm)
        yield _on(name, [], words=words)
        for position in scene.citing[name]:
            case, defined = scene.cases[position], {number.amount for number in quantities_in(one.text)}
            result, row = last_result(case)
            given = {number.amount for number in quantities_in(setup_of(case))}
            texts = [result, setup_of(case)] if outcome_of(result) == "refused" else [result]
            for text in texts:
                known = defined | (given if text is result else set())
                assumed = [
                    number
                    for number in quantities_in(text)
                    if number.amount not in known and (number.kind or number.noun)
                ]
                if assumed and len(scene.cited[position]) == 1:
                    values: dict[str, object] = {
                        "requirement": name,
                        "words": words,
                        "value": text[assumed[0].start : assumed[0].end].strip(),
                    }
                    yield Hit((Quote(position, text, row),), (name,), "assumed", values)
                    break


def conflicting_requirements(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    pairs = {
        frozenset((name, other)): (name, other)
        for name, one in reversed(scene.requirements.items())
        for other in one.conflicts_with
        if other in scene.requirements
    }
    for first, second in {frozenset(pair): pair for pair in sorted(pairs.values())}.values():
        yield Hit((), (first, second), values={"requirement": first, "other": second})
