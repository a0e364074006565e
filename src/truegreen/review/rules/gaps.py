"""What the cases of a requirement leave untried, and what the requirement itself leaves open."""

from collections.abc import Iterator

from truegreen.review.cases.model import Case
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
from truegreen.review.requirements.model import Requirement
from truegreen.review.rulebook import ActiveRule
from truegreen.review.rules.model import Hit, Quote, Scene
from truegreen.review.rules.parts import instances_of, last_result, results_of, setup_of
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


# What a limit with no value would be measured in.
_MEASURED_IN = {
    "time": grammar(
        "time*|period|while|long|days|hours|minutes|seconds|czas*|okres*|termin*|dni|minut*",
        "时[间长限]|期限|天|分钟",
    ),
    "money": grammar("large|big|amount|value|kwot*|wartoś*|duż*", "金额|额度|大额"),
    "size": grammar("large|big|size|rozmiar*|wielkoś*|duż*", "大小"),
    "times": grammar("attempts|tries|times|prób*|razy", "次"),
}


def _tested(scene: Scene) -> Iterator[tuple[str, str, list[int]]]:
    """Each requirement that has cases, and is not in dispute."""
    for name, rule in scene.requirements.items():
        if scene.citing[name] and not rule.conflicts_with:
            yield name, rule.wording, scene.citing[name]


def _instances(scene: Scene, positions: list[int]) -> Iterator[Case]:
    return (case for position in positions for case in instances_of(scene.cases[position]))


def _on(name: str, cases: list[int], **values: object) -> Hit:
    quotes = tuple(map(Quote, cases[:_MOST_NAMED]))
    return Hit(quotes, (name,), "", {"requirement": name, **values}, on_requirement=True)


def missing_boundary(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    for name, text, cases in _tested(scene):
        limits = [one for one in limits_in(text) if _has_an_edge(one, text)]
        untried = [one.quantity for one in limits if not _is_tried(scene, one, cases)]
        if untried:
            yield _on(name, cases, limit=", ".join(one.written for one in untried))


def _has_an_edge(limit: Limit, text: str) -> bool:
    is_a_promise = limit.quantity.kind in ("time", "percent") and _DUTY_OF_THE_SYSTEM.search(fold(text))
    is_deadline = (
        limit.role == "trigger" and limit.quantity.kind == "time" and limit.quantity.relation == "<="
    )
    return limit.role != "value" and not is_a_promise and not is_deadline


def _is_tried(scene: Scene, limit: Limit, cases: list[int]) -> bool:
    """At the limit, or right beside it."""
    bound = limit.quantity
    for case in _instances(scene, cases):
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
        results = (result for case in _instances(scene, cases) for result in results_of(case))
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
        for position in (at for at in scene.citing[name] if len(scene.cited[at]) == 1):
            if found := _made_up(scene.cases[position], one):
                values: dict[str, object] = {"requirement": name, "words": words, "value": found[1].written}
                yield Hit((Quote(position, found[0]),), (name,), "assumed", values)


def _made_up(case: Case, rule: Requirement) -> tuple[str, Quantity] | None:
    """A number that it expects, or tries: of the limit's kind, or any if it expects a refusal."""
    result, setup = last_result(case)[0], setup_of(case)
    defined = {number.amount for number in quantities_in(rule.text)}
    given = [number for number in quantities_in(setup) if number.amount not in defined]
    known = defined | {number.amount for number in given}
    kinds = [kind for kind, words in _MEASURED_IN.items() if words.search(fold(" ".join(rule.to_confirm)))]
    found = [(result, number) for number in quantities_in(result) if number.amount not in known]
    found += [(setup, number) for number in given if number.kind in kinds or outcome_of(result) == "refused"]
    return next(((text, number) for text, number in found if number.kind or number.noun), None)


def conflicting_requirements(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    pairs = {
        frozenset((name, other)): (name, other)
        for name, one in reversed(scene.requirements.items())
        for other in one.conflicts_with
        if other in scene.requirements
    }
    for first, second in sorted(pairs.values()):
        yield Hit((), (first, second), values={"requirement": first, "other": second})
