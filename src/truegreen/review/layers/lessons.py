"""Each correction as an eval case, in the format of a skill's evals/cases.jsonl."""

import json
import os
from typing import Any

import msgspec
from msgspec.structs import replace

from truegreen.bundle import cases as evals
from truegreen.bundle.data import DataError, read_json
from truegreen.bundle.folder import Bundle
from truegreen.core.errors import InputError
from truegreen.core.paths import replace_file, shown_path
from truegreen.history.project import Project
from truegreen.review.cases.model import Case
from truegreen.review.layers.files import (
    EVALS,
    layer_text,
    layers_folder,
    projects_in,
    read_corrections,
    write_corrections,
)
from truegreen.review.layers.fingerprints import fingerprint
from truegreen.review.layers.model import Correction
from truegreen.review.linking import linked
from truegreen.review.loading import Input, as_json
from truegreen.review.masking import Masker
from truegreen.review.requirements.model import Requirement

TOOL = "cases-review"
Lesson = dict[str, Any]


def lesson_of(correction: Correction, given: Input, was: str) -> Lesson:
    """`was` is the status that a wrong finding had."""
    rule = correction.rule
    expected = (
        {"no_findings": [f"{rule}={was}"]}
        if correction.verdict == "wrong"
        else {"findings": [f"{rule}=fail"]}
    )
    return {
        "format": evals.FORMAT_VERSION,
        "id": correction.id,
        "tool": TOOL,
        "input": as_json(given),
        "expected": expected,
    }


def known_in_eval(correction: Correction, subject: Case | Requirement) -> Correction:
    """`subject` is as its eval case has it."""
    mark = fingerprint(subject)
    return replace(correction, in_eval=None if mark == correction.fingerprint else mark)


def mask_again(folder: str, masker: Masker) -> None:
    """Earlier eval cases may hold what a new pattern finds."""
    lessons, corrections = read_lessons(folder), read_corrections(folder)
    for at, one in enumerate(corrections):
        if one.id in lessons:
            given = msgspec.convert(lessons[one.id]["input"], Input)
            suite = masker.apply(linked(given.cases, given.requirements))[0]
            lessons[one.id]["input"] = as_json(
                replace(given, cases=suite.cases, requirements=suite.requirements)
            )
            subjects: list[Case | Requirement] = [*suite.cases, *(suite.requirements or ())]
            subject = next((each for each in subjects if each.id == one.subject), None)
            corrections[at] = replace(
                known_in_eval(one, subject) if subject else one, reason=masker.mask(one.reason)
            )
    if lessons:
        write_corrections(folder, corrections)
        write_lessons(folder, lessons)


def read_lessons(folder: str) -> dict[str, Lesson]:
    """By the id of their correction."""
    path, lessons = os.path.join(folder, EVALS), {}
    for line, row in enumerate(layer_text(folder, EVALS).split("\n") if os.path.exists(path) else (), 1):
        try:
            if row.strip():
                lesson = read_json(row)
                if (
                    not isinstance(lesson, dict)
                    or "id" not in lesson
                    or not isinstance(lesson.get("input"), dict)
                ):
                    raise DataError("is no eval case with an `id` and an `input`")
                lessons[str(lesson["id"])] = lesson
        except DataError as error:
            raise InputError(f"{shown_path(path)}, line {line}, {error}.") from error
    return lessons


def write_lessons(folder: str, lessons: dict[str, Lesson]) -> None:
    rows = (json.dumps(lesson, ensure_ascii=False) + "\n" for lesson in lessons.values())
    replace_file(os.path.join(folder, EVALS), "".join(rows).encode())


def learned_cases(project: Project, skill: Bundle) -> list[evals.Case]:
    """Those of every project and version here, if this is the skill that they are for."""
    top, cases = layers_folder(project), []
    for own in (os.path.join(top, name) for name in projects_in(top) if skill.front.meta("tool") == TOOL):
        versions = os.path.join(own, "versions")
        for folder in (own, *(os.path.join(versions, name) for name in projects_in(versions))):
            try:
                cases += (
                    evals.read_inputs(skill, layer_text(folder, EVALS))
                    if os.path.exists(os.path.join(folder, EVALS))
                    else []
                )
            except DataError as error:
                raise InputError(
                    f"{shown_path(os.path.join(folder, EVALS))}, line {error.line}, {error}."
                ) from error
    return cases
