"""`cases correct`: records an expert's word on a finding, and makes an eval case of it."""

import datetime
import os
from typing import Literal

import msgspec
from msgspec.structs import replace

from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path
from truegreen.core.text import digest, one_line
from truegreen.history.project import Project
from truegreen.review.checking import run_rules
from truegreen.review.engine import Request
from truegreen.review.layers import files
from truegreen.review.layers.lessons import (
    Lesson,
    known_in_eval,
    lesson_of,
    mask_again,
    read_lessons,
    write_lessons,
)
from truegreen.review.layers.model import Correction, OpenLayer
from truegreen.review.layers.overruling import is_about, standing
from truegreen.review.loading import Input
from truegreen.review.masking import is_the_value
from truegreen.review.model import Layer
from truegreen.review.package import open_skill
from truegreen.review.rulebook import ActiveRule, Rulebook, rulebook_of
from truegreen.review.rules.model import Hit, Scene
from truegreen.review.sensitive.model import Secret

_MOST_CASES = 20


class Opinion(msgspec.Struct, frozen=True):
    rule: str
    subject: str
    verdict: Literal["wrong", "missed", "right"]
    reason: str
    by: str = ""
    words: tuple[str, ...] = ()
    pattern: str | None = None
    temporary: bool = False
    row: int | None = None


class Corrected(msgspec.Struct):
    schema_version: int
    versions: dict[str, str]
    warnings: list[str]
    correction: Correction
    layer: Layer
    path: str
    evals: str | None  # null where no eval case can hold it


def correct(project: Project, request: Request, opinion: Opinion) -> Corrected:
    with files.alone_in_the_layers(project):
        skill = open_skill(project, request.skill)
        loaded = request.load(skill)
        layers = request.layers(project, loaded)
        scene = Scene(loaded.suite, rulebook_of(skill, layers))
        rule, subject = _rule_named(scene.book, opinion.rule), _subject_named(scene, opinion)
        hits = dict(run_rules(scene, skill, layers)).get(rule.entry.id) or []
        hit = next((one for one in hits if is_about(one, subject)), None)
        draft = _draft(opinion, scene, rule, subject, hit, layers.version)

        # The lesson may change what is masked.
        layer = layers.opened[-1]
        taught = replace(layer, corrections=[*layer.corrections, draft])
        after = Scene(loaded.suite, rulebook_of(skill, replace(layers, opened=[*layers.opened[:-1], taught])))
        is_new_data = rule.hides_data and draft.verdict == "missed"
        if (
            is_new_data
            and isinstance(subject, int)
            and not any(one.is_real for one in after.secrets[subject])
        ):
            raise InputError(
                f"Nothing in {opinion.subject} matches --pattern, so its data would stay unmasked."
            )
        masked = after.cases[subject] if isinstance(subject, int) else after.requirements[subject]
        correction = replace(draft, subject=masked.id, reason=after.masker.mask(one_line(opinion.reason)))
        correction = known_in_eval(correction, masked)

        # Masked data is found no more, and no agent runs in a tool case, so these could not pass or not fail.
        has_eval = (rule.hides_data, draft.verdict) != (True, "right") and (
            rule.entry.method,
            draft.verdict,
        ) != ("judgement", "wrong")
        was = (hit and hit.status) or rule.entry.status or "fail"
        lesson = lesson_of(correction, _what_it_takes(after, subject, hit, layers), was) if has_eval else None
        replaced = _store(layer, correction, lesson, rule)
        for one in layers.opened if is_new_data else ():
            mask_again(one.folder, after.masker)
    warnings = [
        *map(after.masker.mask, [*loaded.warnings, *layers.warnings]),
        *(f"It replaces {one}." for one in replaced),
    ]
    path, evals = (shown_path(os.path.join(layer.folder, one)) for one in (files.CORRECTIONS, files.EVALS))
    return Corrected(
        SCHEMA_VERSION,
        scene.book.versions,
        warnings,
        correction,
        layer.layer,
        path,
        evals if lesson else None,
    )


def _draft(
    opinion: Opinion, scene: Scene, rule: ActiveRule, subject: int | str, hit: Hit | None, version: str | None
) -> Correction:
    mark, name, words = scene.fingerprints.of(subject), rule.entry.id, [*opinion.words]
    said = [one for one in standing(scene.book.corrections) if (one.rule, one.fingerprint) == (name, mark)]
    is_experts = bool(said) and said[0].verdict == "missed"
    if is_experts and opinion.verdict == "right":
        raise InputError(f"That finding is an expert's already, from {said[0].id}. Nothing was recorded.")
    _check(opinion, rule, bool(hit) or (is_experts and opinion.verdict == "wrong"))
    if rule.hides_data and opinion.verdict == "wrong" and isinstance(subject, int):
        words = _harmless(opinion, [one for one in scene.secrets[subject] if one.is_real])
    return Correction(
        "correction-" + digest(name, mark, opinion.verdict, version or "", *words)[:8],
        name,
        opinion.subject,
        mark,
        opinion.verdict,
        "",
        datetime.date.today().isoformat(),
        opinion.by,
        words,
        opinion.pattern,
        opinion.temporary,
    )


def _harmless(opinion: Opinion, secrets: list[Secret]) -> list[str]:
    """They are stored in clear, so the expert must have meant each."""
    kinds = ", ".join(one.kind for one in secrets)
    if not opinion.words and len(secrets) > 1:
        raise InputError(
            f"{opinion.subject} holds several values ({kinds}). Give each harmless one with --words."
        )
    if not all(any(is_the_value(word, one.value) for one in secrets) for word in opinion.words):
        raise InputError(f"--words must be a whole value that is reported in {opinion.subject} ({kinds}).")
    return [*opinion.words] or [one.value for one in secrets]


def _store(layer: OpenLayer, correction: Correction, lesson: Lesson | None, rule: ActiveRule) -> list[str]:
    """Returns the ids of the corrections that it replaces."""
    earlier = [
        one
        for one in layer.corrections
        if (one.rule, one.fingerprint) == (correction.rule, correction.fingerprint)
    ]
    # Clearing a second value of one case does not undo the first.
    adds_up = rule.hides_data and correction.verdict != "right"
    replaced = [
        one
        for one in earlier
        if one.id == correction.id or not (adds_up and one.verdict == correction.verdict)
    ]
    lessons = {
        name: one
        for name, one in read_lessons(layer.folder).items()
        if name not in {one.id for one in earlier}
    }
    files.write_corrections(
        layer.folder, [*(one for one in layer.corrections if one not in replaced), correction]
    )
    write_lessons(layer.folder, lessons | ({correction.id: lesson} if lesson else {}))
    return [one.id for one in replaced if one.id != correction.id]


def _rule_named(book: Rulebook, name: str) -> ActiveRule:
    if rule := book.named(name):
        return rule
    names = ", ".join(str(one.entry.name) for one in book.rules.values())
    raise InputError(f"No rule {name} is in force. Name one of {names}.")


def _subject_named(scene: Scene, opinion: Opinion) -> int | str:
    name = opinion.subject
    positions = [
        at for at, case in enumerate(scene.cases) if case.id == name and opinion.row in (None, case.row)
    ]
    if len({*map(scene.fingerprints.of, positions)}) > 1:
        rows = ", ".join(str(scene.cases[at].row) for at in positions)
        raise InputError(
            f"Different cases have the id {name}, in rows {rows}. Choose one with --row or --sheet."
        )
    if not positions and name not in scene.requirements:
        raise InputError(f"These files have no case or requirement {name}. Use the id that the review shows.")
    return positions[0] if positions else name


def _check(opinion: Opinion, rule: ActiveRule, is_found: bool) -> None:
    name, is_missed = rule.entry.name, opinion.verdict == "missed"
    if not opinion.reason.strip():
        raise InputError("A correction needs a --reason, for whoever reads the next review.")
    if is_missed and is_found:
        raise InputError(
            f"The review finds {name} on {opinion.subject} already. To confirm it, pass --as right."
        )
    if not is_missed and not is_found and rule.entry.method != "judgement":
        raise InputError(f"The review finds no {name} on {opinion.subject}. If it should, pass --as missed.")
    takes_words = rule.takes_words if is_missed else rule.entry.method != "judgement"
    if (opinion.words or opinion.pattern) and (not takes_words or opinion.verdict == "right"):
        raise InputError(
            f"{name} learns no words from --as {opinion.verdict}. Leave out --words and --pattern."
        )
    if opinion.pattern and not is_missed:
        raise InputError("--pattern goes with --as missed. To clear a text, pass --words.")
    if rule.hides_data and is_missed and (opinion.words or not opinion.pattern):
        raise InputError(
            "Give the shape of the data with --pattern, as in 'EMP-\\d{6}'. The data itself must not be "
            "stored."
        )


def _what_it_takes(scene: Scene, subject: int | str, hit: Hit | None, layers: files.Layers) -> Input:
    """The few cases and requirements on which the same rule says the same."""
    if isinstance(subject, int):
        positions = sorted({subject, *(quote.case for quote in (hit.cases if hit else ()))})
        names = [name for position in positions for name in scene.cited[position]]
    else:
        positions, names = scene.citing[subject][:_MOST_CASES] or [0], [subject]
    names += hit.requirements if hit else ()
    rules = [scene.requirements[name] for name in dict.fromkeys(names or [*scene.requirements][:1])]
    cases = [replace(scene.cases[position], others={}) for position in positions]
    return Input(cases, rules or None, layers.project, layers.version)
