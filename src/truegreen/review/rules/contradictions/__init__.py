"""Cases that expect what their requirement rules out. Each test here gives up where it is unsure."""

from collections.abc import Callable, Iterator

from truegreen.core.findings import Status
from truegreen.review.cases.model import Case
from truegreen.review.requirements.model import Requirement
from truegreen.review.rulebook import ActiveRule
from truegreen.review.rules.contradictions import bounds, names, permissions, roles, values
from truegreen.review.rules.contradictions.trial import Found, Trial
from truegreen.review.rules.model import Hit, Quote, Scene
from truegreen.review.rules.parts import instances_of, last_result, setup_of

_MOST_RULES = 6
_TESTS: tuple[Callable[[Trial], Found], ...] = (
    bounds.beyond_a_limit,
    values.another_number,
    values.another_tier,
    permissions.approval_skipped,
    bounds.on_the_wrong_side,
    names.another_status,
    names.another_message,
    names.another_choice,
    names.another_format,
    roles.another_role,
    permissions.forbidden_deed,
    permissions.demand_left_out,
)


def contradicts_requirement(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    undecided = {name for one in scene.book.questions for name in scene.named(one.requirement)}
    for position, written in enumerate(scene.cases):
        cited = scene.cited[position]
        guessed = None if scene.suite.links[position] else scene.likely.of_case(position)
        rules = [scene.requirements[name] for name in cited or filter(None, [guessed])]
        cases = [case for case in instances_of(written) if rules and last_result(case)[0]]
        trials = ((case, one) for case in cases for one in _closest(scene, case, rules))
        for case, one in trials:
            trial = Trial(scene.glossary, case, one, rules)
            if found := next(filter(None, (test(trial) for test in _TESTS)), None):
                is_open = one.conflicts_with or one.id in undecided
                status: Status | None = "needs_human_review" if is_open else None if cited else "unknown"
                quote = Quote(position, *last_result(case))
                yield Hit((quote,), (one.id,), found[0], found[1] | {"requirement": one.id}, status)
                break


def _closest(scene: Scene, case: Case, rules: list[Requirement]) -> list[Requirement]:
    """A story's id stands for all its criteria, and the case is about one of them."""
    if len(rules) <= max(len(case.references), 1):
        return rules[:_MOST_RULES]
    terms = scene.glossary.terms(f"{case.title}\n{setup_of(case)}\n{last_result(case)[0]}")
    return [max(rules, key=lambda one: len(terms & (own := scene.glossary.terms(one.text))) / (len(own) + 2))]
