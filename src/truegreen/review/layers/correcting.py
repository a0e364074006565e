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
from truegreen.history.location import Project
from truegreen.review.checking import run_rules
from truegreen.review.engine import Request
from truegreen.review.layers import files
from truegreen.review.layers.lessons import lesson_of, read_lessons, write_lessons
from truegreen.review.layers.model import Correction
from truegreen.review.layers.overruling import fingerprint, is_about
from truegreen.review.loading import Input
from truegreen.review.model import Layer
from truegreen.review.package import open_skill
from truegreen.review.rulebook import ActiveRule, Rulebook, rulebook_of
from truegreen.review.rules.model import Hit, Scene

_LEARN_WORDS = ("vague-expected-result", "conditional-step", "sensitive-data")
_FORGET_WORDS = (*_LEARN_WORDS, "duplicate", "contradicts-requirement", "several-actions-in-a-step")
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


class Corrected(msgspec.Struct):
    schema_version: int
    versions: dict[str, str]
    warnings: list[str]
    correction: Correction
    layer: Layer
    path: str
    evals: str


def correct(project: Project, request: Request, opinion: Opinion) -> Corrected:
    skill = open_skill(project, request.skill)
    loaded = request.load(skill)
    layers = request.layers(project, loaded)
    scene = Scene(loaded.suite, rulebook_of(skill, layers))
    rule, subject = _rule_named(scene.book, opinion.rule), _subject_named(scene, opinion.subject)
    hits = dict(run_rules(scene, skill, layers)).get(rule.entry.id) or []
    hit = next((one for one in hits if is_about(one, subject)), None)
    _check(opinion, rule, hit)

    words = [*opinion.words]
    if rule.hides_data and opinion.verdict == "wrong" and not words and isinstance(subject, int):
        words = [one.value for one in scene.secrets[subject] if one.is_real]
    today = datetime.date.today().isoformat()
    draft = Correction(
        "",
        rule.entry.id,
        opinion.subject,
        "",
        opinion.verdict,
        "",
        today,
        opinion.by,
        words,
        opinion.pattern,
        opinion.temporary,
    )
    # The lesson may change what is masked, and so the text that the correction is known by.
    layer = layers.opened[-1]
    taught = replace(
        layers, opened=[*layers.opened[:-1], replace(layer, corrections=[*layer.corrections, draft])]
    )
    after = Scene(loaded.suite, rulebook_of(skill, taught))
    if (
        rule.hides_data
        and opinion.verdict == "missed"
        and isinstance(subject, int)
        and not any(one.is_real for one in after.secrets[subject])
    ):
        raise InputError(f"Nothing in {opinion.subject} matches --pattern, so its data would stay unmasked.")
    mark = fingerprint(after.cases[subject] if isinstance(subject, int) else after.requirements[subject])
    name = "correction-" + digest(rule.entry.id, mark, opinion.verdict, layers.version or "", *words)[:8]
    correction = replace(draft, id=name, fingerprint=mark, reason=after.masker.mask(one_line(opinion.reason)))

    earlier = {one.id for one in layer.corrections if (one.rule, one.fingerprint) == (correction.rule, mark)}
    lessons = {key: one for key, one in read_lessons(layer.folder).items() if key not in earlier}
    was = (hit and hit.status) or rule.entry.status or "fail"
    lessons[name] = lesson_of(correction, _what_it_takes(after, subject, hit, layers), was)
    # Clearing a second value of one case does not undo the first.
    kept = [
        one
        for one in layer.corrections
        if one.id not in earlier or (rule.hides_data and one.verdict == opinion.verdict and one.id != name)
    ]
    files.write_corrections(layer.folder, [*kept, correction])
    write_lessons(layer.folder, lessons)
    warnings = [
        *loaded.warnings,
        *(f"It replaces {one}." for one in sorted(earlier - {name} - {one.id for one in kept})),
    ]
    paths = (shown_path(os.path.join(layer.folder, one)) for one in (files.CORRECTIONS, files.EVALS))
    return Corrected(SCHEMA_VERSION, scene.book.versions, warnings, correction, layer.layer, *paths)


def _rule_named(book: Rulebook, name: str) -> ActiveRule:
    if rule := book.named(name):
        return rule
    names = ", ".join(str(one.entry.name) for one in book.rules.values())
    raise InputError(f"No rule {name} is in force. Name one of {names}.")


def _subject_named(scene: Scene, name: str) -> int | str:
    positions = [position for position, case in enumerate(scene.cases) if case.id == name]
    if len({fingerprint(scene.cases[position]) for position in positions}) > 1:
        raise InputError(
            f"{len(positions)} different cases have the id {name}. Pass only its file and --sheet, or give "
            "it an id of its own."
        )
    if not positions and name not in scene.requirements:
        raise InputError(f"These files have no case or requirement {name}. Use the id that the review shows.")
    return positions[0] if positions else name


def _check(opinion: Opinion, rule: ActiveRule, hit: Hit | None) -> None:
    name, is_missed = rule.entry.name, opinion.verdict == "missed"
    if not opinion.reason.strip():
        raise InputError("A correction needs a --reason, for whoever reads the next review.")
    if is_missed and hit:
        raise InputError(
            f"The review finds {name} on {opinion.subject} already. To confirm it, pass --as right."
        )
    if not is_missed and not hit and rule.entry.method != "judgement":
        raise InputError(f"The review finds no {name} on {opinion.subject}. If it should, pass --as missed.")
    takes_words = rule.entry.method in ("words", "pattern") or name in (
        _LEARN_WORDS if is_missed else _FORGET_WORDS
    )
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
