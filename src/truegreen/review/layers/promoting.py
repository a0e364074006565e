"""`cases promote`: when a version ends, the entries that proved right move up to the project's layer."""

import json
import os
import re
from collections.abc import Iterator
from typing import Literal

import msgspec
from msgspec.structs import replace

from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.errors import InputError
from truegreen.core.home import make_folder
from truegreen.core.paths import replace_file, shown_path
from truegreen.history.project import Project
from truegreen.review.checklist import TERM_KINDS, Entry
from truegreen.review.language.words import any_of
from truegreen.review.layers import files
from truegreen.review.layers.lessons import Lesson, read_lessons, write_lessons
from truegreen.review.layers.model import Correction, OpenLayer
from truegreen.review.layers.overruling import standing
from truegreen.review.package import open_skill
from truegreen.review.rulebook import Rulebook, is_file, rulebook_of


class Decision(msgspec.Struct, frozen=True):
    kind: Literal["rules", "modules", "roles", "fields", "states", "corrections", "changes", "open_questions"]
    name: str
    moved: bool
    reason: str


class Promoted(msgspec.Struct):
    schema_version: int
    versions: dict[str, str]
    warnings: list[str]
    project: str
    version: str
    dry_run: bool
    entries: list[Decision]


def promote(project: Project, name: str | None, version: str, skill: str | None, dry_run: bool) -> Promoted:
    with files.alone_in_the_layers(project):
        layers = files.open_layers(project, name, version)
        upper, lower = layers.opened
        if not os.path.isdir(lower.folder):
            raise InputError(
                layers.warnings[-1]
                if layers.warnings
                else f"There is no version layer {shown_path(lower.folder)}."
            )
        bundle = open_skill(project, skill)
        book, above = rulebook_of(bundle, layers), rulebook_of(bundle, replace(layers, opened=[upper]))
        lessons, known = read_lessons(lower.folder), lower.knowledge
        rules = [
            (entry, _of_rule(entry, lower, book, above))
            for entry in known.rules
            if entry not in upper.promoted.rules
        ]
        entries = [decision for _, decision in rules]
        lasting = above.rules.keys() | {one.name for one in entries if one.moved}
        entries += _of_terms(lower, upper)
        entries += [_of_correction(one, lower, lasting, lessons) for one in lower.corrections]
        entries += [
            Decision("changes", one.requirement, False, "it belongs to this version") for one in known.changes
        ]
        entries += [
            Decision("open_questions", one.requirement, False, "it is still open")
            for one in known.open_questions
        ]
        if not dry_run:
            _raise_knowledge(lower, upper, [entry for entry, one in rules if one.moved], entries)
            _move_corrections(lower, upper, {one.name for one in entries if one.moved}, lessons)
    return Promoted(SCHEMA_VERSION, book.versions, [], layers.project, version, dry_run, entries)


def _of_rule(entry: Entry, layer: OpenLayer, book: Rulebook, above: Rulebook) -> Decision:
    # A finding of a common rule says nothing of what this version changed in it.
    is_new = entry.id not in above.rules | above.switched_off
    said = {one.verdict: one.id for one in standing(layer.corrections) if one.rule == entry.id and is_new}
    names = {entry.id, (book.rules | book.switched_off)[entry.id].entry.name}
    first = next(one for one in layer.knowledge.rules if one.id == entry.id)
    if entry.temporary or (is_new and first.temporary):
        return Decision("rules", entry.id, False, "it is temporary")
    if "wrong" in said:
        return Decision("rules", entry.id, False, f"{said['wrong']} found it wrong")
    if names & set(layer.knowledge.confirmed):
        return Decision("rules", entry.id, True, "it is listed under `confirmed`")
    if "right" in said:
        return Decision("rules", entry.id, True, f"{said['right']} confirmed a finding of it")
    return Decision("rules", entry.id, False, "nobody confirmed it")


def _of_terms(layer: OpenLayer, upper: OpenLayer) -> Iterator[Decision]:
    for kind in TERM_KINDS:
        raised = upper.promoted.terms(kind)
        for name, others in layer.knowledge.terms(kind).items():
            if name in raised and set(others) <= set(raised[name]):
                continue
            is_confirmed = name in layer.knowledge.confirmed
            yield Decision(
                kind,
                name,
                is_confirmed,
                "it is listed under `confirmed`" if is_confirmed else "nobody confirmed it",
            )


def _of_correction(
    one: Correction, layer: OpenLayer, lasting: set[str], lessons: dict[str, Lesson]
) -> Decision:
    opposed = (
        other
        for other in layer.corrections
        if other.rule == one.rule and (other.verdict == "wrong") != (one.verdict == "wrong")
    )
    finders = [any_of(one.words), *map(re.compile, filter(None, [one.pattern]))]
    texts = {
        other.id: json.dumps(lessons.get(other.id, {}).get("input", {}).get("cases"), ensure_ascii=False)
        for other in opposed
    }
    against = [name for name, text in texts.items() if any(finder.search(text) for finder in finders)]
    reasons = (
        (one.temporary, "it is temporary"),
        (one.rule not in lasting, f"its rule {one.rule} ends with this version"),
        (one not in standing(layer.corrections) and not one.words, "a later correction replaced it"),
        (bool(against), f"{', '.join(against)} says the opposite of a case with its words"),
    )
    reason = next((text for holds, text in reasons if holds), "")
    return Decision("corrections", one.id, not reason, reason or "an expert made it, and it stood to the end")


def _raise_knowledge(lower: OpenLayer, upper: OpenLayer, rules: list[Entry], entries: list[Decision]) -> None:
    """Into a file of its own, so that no file that people wrote, and no comment in one, is touched."""
    terms = {kind: upper.promoted.terms(kind) for kind in TERM_KINDS}
    for kind, held in terms.items():
        for name in (one.name for one in entries if one.moved and one.kind == kind):
            held[name] = [*dict.fromkeys([*held.get(name, []), *lower.knowledge.terms(kind)[name]])]
    _copy_queries(
        [one.query for one in rules if one.query and is_file(one.query)], lower.folder, upper.folder
    )
    if any(one.moved and one.kind != "corrections" for one in entries):
        filled = {kind: held for kind, held in terms.items() if held}
        files.write_layer_file(
            upper.folder,
            files.PROMOTED,
            replace(upper.promoted, rules=upper.promoted.rules + rules, **filled),
        )


def _copy_queries(names: list[str], source: str, target: str) -> None:
    texts = {name: files.layer_text(source, name) for name in names}
    for name, text in texts.items():
        if os.path.exists(os.path.join(target, name)) and files.layer_text(target, name) != text:
            raise InputError(
                f"{shown_path(target)} has another {name} already. Rename one. Nothing was moved."
            )
    for name, text in texts.items():
        make_folder(os.path.dirname(os.path.join(target, name)))
        replace_file(os.path.join(target, name), text.encode())


def _move_corrections(
    lower: OpenLayer, upper: OpenLayer, names: set[str], lessons: dict[str, Lesson]
) -> None:
    moved = [one for one in lower.corrections if one.id in names]
    if not moved:
        return
    about = {(one.rule, one.fingerprint) for one in moved}
    outdated = {one.id for one in upper.corrections if (one.rule, one.fingerprint) in about}
    # The later word on that case wins anyway, and the words still hold for the others.
    kept = [
        one
        for one in upper.corrections
        if one.id not in outdated or (one.id not in names and (one.words or one.pattern))
    ]
    raised = {name: one for name, one in read_lessons(upper.folder).items() if name not in outdated}
    for name in (one.id for one in moved if one.id in lessons):
        raised[name] = lessons.pop(name)
        raised[name]["input"].pop("version", None)
    files.write_corrections(upper.folder, [*kept, *moved])
    write_lessons(upper.folder, raised)
    files.write_corrections(lower.folder, [one for one in lower.corrections if one not in moved])
    write_lessons(lower.folder, lessons)
