"""Runs each rule of a rulebook by its method."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack

from truegreen.bundle.folder import Bundle
from truegreen.core.errors import InputError
from truegreen.review.checklist import flat
from truegreen.review.language.words import any_of
from truegreen.review.layers.files import Layers
from truegreen.review.rulebook import ActiveRule
from truegreen.review.rules import (
    contradictions,
    declared,
    duplicates,
    form,
    gaps,
    knowledge,
    tracing,
    wording,
)
from truegreen.review.rules.model import Hit, Scene
from truegreen.review.store.scratch import scratch_store

# By the rule's name in the checklist.
CODE: dict[str, Callable[[Scene, ActiveRule], Iterable[Hit]]] = {
    "no-steps": form.no_steps,
    "no-expected-result": form.no_expected_result,
    "vague-expected-result": wording.vague_expected_result,
    "conditional-step": wording.conditional_step,
    "duplicate": duplicates.duplicate,
    "contradicts-requirement": contradictions.contradicts_requirement,
    "sensitive-data": form.sensitive_data,
    "missing-boundary": gaps.missing_boundary,
    "missing-negative-case": gaps.missing_negative_case,
    "undefined-value": gaps.undefined_value,
    "conflicting-requirements": gaps.conflicting_requirements,
    "unchecked-last-step": form.unchecked_last_step,
    "too-many-steps": form.too_many_steps,
    "several-actions-in-a-step": form.several_actions_in_a_step,
    "unknown-module": knowledge.unknown_module,
    "untested-term": knowledge.untested_term,
    "changed-requirement": knowledge.changed_requirement,
    "open-question": knowledge.open_question,
}
_AFTER_SQL = {"orphan": tracing.orphans, "uncovered-requirement": tracing.uncovered}
_NO_VERSION = "none"


def run_rules(scene: Scene, skill: Bundle, layers: Layers) -> Iterator[tuple[str, list[Hit] | None]]:
    """Each rule's hits, or None where it lacks what it needs. Judgement is left to `judging.py`."""
    version = layers.version or _NO_VERSION
    parameters = {"project_id": layers.project, "version": version}
    with ExitStack() as stack:
        store = None
        for rule in scene.book.rules.values():
            entry = rule.entry
            if scene.lacks_what_it_needs(rule):
                yield entry.id, None
            elif entry.method == "sql":
                store = store or stack.enter_context(scratch_store(scene.suite, layers.project, version))
                if rule.sql:
                    rows = store.text_rows(rule.sql, f"of {entry.id}", parameters)
                else:
                    rows = store.rows(skill, str(entry.query), parameters)
                hits = declared.by_rows(scene, rule, rows)
                weigh = _AFTER_SQL.get(str(entry.name))
                yield entry.id, _less_the_cleared(scene, rule, weigh(scene, hits) if weigh else hits)
            elif entry.method != "judgement":
                yield entry.id, _less_the_cleared(scene, rule, _check_of(rule)(scene, rule))


def _less_the_cleared(scene: Scene, rule: ActiveRule, hits: Iterable[Hit]) -> list[Hit]:
    """`unless` is looked for in what a hit quotes, and in the title of its case or the text of its rule."""
    if rule.hides_data or not rule.entry.unless:
        return list(hits)
    unless = any_of(flat(rule.entry.unless))

    def texts(hit: Hit) -> list[str]:
        if hit.is_of_requirement:
            return [scene.requirements[name].text for name in hit.requirements]
        return [hit.cases[0].text, scene.cases[hit.cases[0].case].title]

    return [hit for hit in hits if not any(map(unless.search, texts(hit)))]


def _check_of(rule: ActiveRule) -> Callable[[Scene, ActiveRule], Iterable[Hit]]:
    if rule.entry.method != "code":
        return declared.by_text
    if rule.entry.name not in CODE:
        raise InputError(
            f"{rule.where} gives {rule.entry.id} the method `code`, but this truegreen has no code for "
            f"{rule.entry.name}. Use words, pattern, sql or judgement, or upgrade truegreen."
        )
    return CODE[rule.entry.name]
