"""`truegreen requirements`: the rules of some documents, with what is open in them and what conflicts."""

import os
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from truegreen import __version__
from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.errors import InputError
from truegreen.core.text import encodable
from truegreen.review.files.text import decode_text, read_bytes
from truegreen.review.language.terms import Glossary
from truegreen.review.language.words import is_in_another_language, language_of
from truegreen.review.masking import masked_requirement
from truegreen.review.requirements.conflicts import conflicts_in
from truegreen.review.requirements.finding import find_requirements
from truegreen.review.requirements.model import Requirement, Requirements
from truegreen.review.requirements.open_values import open_values


class _Saved(msgspec.Struct):
    requirements: list[Requirement]
    schema_version: int = SCHEMA_VERSION


def list_requirements(paths: Sequence[str], encoding: str | None = None) -> Requirements:
    rules, warnings = read_requirements(paths, encoding)
    return Requirements(SCHEMA_VERSION, {"truegreen": __version__}, warnings, rules)


def read_requirements(paths: Sequence[str], encoding: str | None) -> tuple[list[Requirement], list[str]]:
    """Our own JSON is taken as it stands, with whatever a person has corrected in it."""
    saved, found, warnings = list[Requirement](), list[Requirement](), list[str]()
    for path in dict.fromkeys(paths):
        if path.lower().endswith(".json"):
            saved += _saved_rules(path)
            continue
        rules, of_file = find_requirements(path, encoding)
        if not rules:
            raise InputError(
                f"No rule was found in {path}. If it has some, give each an id, such as BR-01, or list "
                "them under a heading such as “Requirements”."
            )
        found += [replace(rule, path=encodable(path)) for rule in rules]
        warnings += map(encodable, of_file)
        if is_in_another_language(" ".join(rule.text for rule in rules)):
            warnings.append(
                f"{encodable(path)} seems to be in none of English, Polish and Chinese, so its rules are "
                "found and compared poorly."
            )
    rules = [*map(masked_requirement, _told_apart([*found, *saved], warnings))]
    return [*examined(rules[: len(found)]), *rules[len(found) :]], warnings


def _told_apart(rules: list[Requirement], warnings: list[str]) -> list[Requirement]:
    """Two documents may each have a REQ-1. A reference leads to the first, and the other is not lost."""
    first: dict[str, Requirement] = {}
    for rule in rules:
        if (earlier := first.setdefault(rule.id, rule)) is not rule and earlier.text != rule.text:
            name = f"{os.path.basename(rule.path)}:{rule.id}"
            while name in first:
                name += "'"
            warnings.append(
                f"{rule.id} stands in {earlier.path} and in {rule.path}. The second is listed as {name}."
            )
            first[name] = replace(rule, id=name)
    return list(first.values())


def examined(rules: list[Requirement]) -> list[Requirement]:
    glossary = Glossary(language_of(" ".join(rule.text for rule in rules[:500])))
    marks = zip(rules, open_values(rules, glossary), conflicts_in(rules, glossary), strict=True)
    return [
        replace(rule, to_confirm=words, conflicts_with=[rules[other].id for other in others])
        for rule, words, others in marks
    ]


def _saved_rules(path: str) -> list[Requirement]:
    advice = "Make it with `truegreen requirements FILE --format json`."
    try:
        saved = msgspec.json.decode(decode_text(read_bytes(path), path).text, type=_Saved)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is no list of requirements: {error}. {advice}") from error
    if saved.schema_version > SCHEMA_VERSION:
        raise InputError(
            f"{path} has schema_version {saved.schema_version}, which is newer than this truegreen."
        )
    if not saved.requirements:
        raise InputError(f"{path} lists no requirement. {advice}")
    return [rule if rule.path else replace(rule, path=encodable(path)) for rule in saved.requirements]
