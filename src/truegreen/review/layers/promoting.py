"""`cases promote`: when a version ends, the entries that proved right move up to the project's layer."""

import io
import json
import os
from collections.abc import Iterator
from typing import Any, Literal

import msgspec
from msgspec.structs import replace
from ruamel.yaml import YAML

from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.errors import InputError
from truegreen.core.home import make_folder
from truegreen.core.paths import replace_file, shown_path
from truegreen.history.location import Project
from truegreen.review.checklist import FORMAT_VERSION, Entry
from truegreen.review.language.words import any_of
from truegreen.review.layers import files
from truegreen.review.layers.lessons import Lesson, read_lessons, write_lessons
from truegreen.review.layers.model import TERM_KINDS, Correction, OpenLayer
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
    entries = [_of_rule(entry, lower, book, above) for entry in known.rules]
    lasting = above.rules.keys() | {one.name for one in entries if one.moved}
    entries += _of_terms(lower)
    entries += [_of_correction(one, lower, lasting, lessons) for one in lower.corrections]
    entries += [
        Decision("changes", one.requirement, False, "it belongs to this version") for one in known.changes
    ]
    entries += [
        Decision("open_questions", one.requirement, False, "it is still open") for one in known.open_questions
    ]
    if not dry_run:
        _move_knowledge(lower, upper, entries)
        _move_corrections(lower, upper, {one.name for one in entries if one.moved}, lessons)
    return Promoted(SCHEMA_VERSION, book.versions, [], layers.project, version, dry_run, entries)


def _of_rule(entry: Entry, layer: OpenLayer, book: Rulebook, above: Rulebook) -> Decision:
    said = {one.verdict: one.id for one in standing(layer.corrections) if one.rule == entry.id}
    names = {entry.id, (book.rules | book.switched_off)[entry.id].entry.name}
    is_new = entry.id not in above.rules | above.switched_off
    if entry.temporary or (is_new and not entry.name):
        return Decision(
            "rules",
            entry.id,
            False,
            "it is temporary" if entry.temporary else "it changes a rule of this version",
        )
    if "wrong" in said:
        return Decision("rules", entry.id, False, f"{said['wrong']} found it wrong")
    if names & set(layer.knowledge.confirmed):
        return Decision("rules", entry.id, True, "it is listed under `confirmed`")
    # A right finding of a common rule says nothing of what this version changed in it.
    if is_new and "right" in said:
        return Decision("rules", entry.id, True, f"{said['right']} confirmed a finding of it")
    return Decision("rules", entry.id, False, "nobody confirmed it")


def _of_terms(layer: OpenLayer) -> Iterator[Decision]:
    for kind in TERM_KINDS:
        for name in layer.knowledge.terms(kind):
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
    words = any_of(one.words)
    against = [
        other.id
        for other in opposed
        if words.search(
            json.dumps(lessons.get(other.id, {}).get("input", {}).get("cases"), ensure_ascii=False)
        )
    ]
    reasons = (
        (one.temporary, "it is temporary"),
        (one.rule not in lasting, f"its rule {one.rule} ends with this version"),
        (one not in standing(layer.corrections) and not one.words, "a later correction replaced it"),
        (bool(against), f"{', '.join(against)} says the opposite of a case with its words"),
    )
    reason = next((text for holds, text in reasons if holds), "")
    return Decision("corrections", one.id, not reason, reason or "an expert made it, and it stood to the end")


def _move_knowledge(lower: OpenLayer, upper: OpenLayer, entries: list[Decision]) -> None:
    """With its comments. The upper file is written first, so a crash between the two loses nothing."""
    rules = [at for at, one in enumerate(entries) if one.kind == "rules" and one.moved]
    terms = [one for one in entries if one.kind in TERM_KINDS and one.moved]
    if not rules and not terms:
        return
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 110
    yaml.indent(mapping=2, sequence=4, offset=2)
    source, target = (
        (
            os.path.exists(os.path.join(one.folder, files.RULES))
            and yaml.load(files.layer_text(one.folder, files.RULES))
        )
        or {"format": FORMAT_VERSION}
        for one in (lower, upper)
    )
    queries = [query for at in rules if (query := lower.knowledge.rules[at].query) and is_file(query)]
    _copy_queries(queries, lower.folder, upper.folder)
    for at in rules:
        if lower.knowledge.rules[at] not in upper.knowledge.rules:
            target.setdefault("rules", []).append(source["rules"][at])
    for at in reversed(rules):
        del source["rules"][at]
    for one in terms:
        _add_term(target, one.kind, one.name, lower.knowledge.terms(one.kind)[one.name])
        held = source[one.kind]
        del held[one.name if isinstance(held, dict) else [*map(str, held)].index(one.name)]
    for layer, document in ((upper, target), (lower, source)):
        # Comments of a list that has lost its items would be written where YAML allows none.
        for key in [key for key, value in document.items() if value in ([], {})]:
            del document[key]
        text = io.StringIO()
        yaml.dump(document, text)
        replace_file(os.path.join(layer.folder, files.RULES), text.getvalue().encode())


def _add_term(document: Any, kind: str, name: str, others: list[str]) -> None:
    held = document.setdefault(kind, [])
    if isinstance(held, list) and not others:
        held += [name] * (name not in held)
        return
    if isinstance(held, list):
        held = document[kind] = {one: [] for one in held}
    held[name] = [*dict.fromkeys([*(held.get(name) or []), *others])]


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
    raised = {name: one for name, one in read_lessons(upper.folder).items() if name not in outdated}
    for name in (one.id for one in moved if one.id in lessons):
        raised[name] = lessons.pop(name)
        raised[name]["input"].pop("version", None)
    files.write_corrections(
        upper.folder, [*(one for one in upper.corrections if one.id not in outdated), *moved]
    )
    write_lessons(upper.folder, raised)
    files.write_corrections(lower.folder, [one for one in lower.corrections if one not in moved])
    write_lessons(lower.folder, lessons)
