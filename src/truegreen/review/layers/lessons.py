"""Each correction as an eval case, in the format of a skill's evals/cases.jsonl."""

import json
import os
from typing import Any

from truegreen.bundle.cases import FORMAT_VERSION, Case, read_inputs
from truegreen.bundle.data import DataError, read_json
from truegreen.bundle.folder import Bundle
from truegreen.core.errors import InputError
from truegreen.core.paths import replace_file, shown_path
from truegreen.history.location import Project
from truegreen.review.layers.files import EVALS, layer_text, layers_folder, projects_in
from truegreen.review.layers.model import Correction
from truegreen.review.loading import Input, as_json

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
        "format": FORMAT_VERSION,
        "id": correction.id,
        "tool": TOOL,
        "input": as_json(given),
        "expected": expected,
    }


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


def learned_cases(project: Project, skill: Bundle) -> list[Case]:
    """Those of every project and version here, if this is the skill that they are for."""
    top, cases = layers_folder(project), []
    for own in (os.path.join(top, name) for name in projects_in(top) if skill.front.meta("tool") == TOOL):
        versions = os.path.join(own, "versions")
        for folder in (own, *(os.path.join(versions, name) for name in projects_in(versions))):
            try:
                cases += (
                    read_inputs(skill, layer_text(folder, EVALS))
                    if os.path.exists(os.path.join(folder, EVALS))
                    else []
                )
            except DataError as error:
                raise InputError(
                    f"{shown_path(os.path.join(folder, EVALS))}, line {error.line}, {error}."
                ) from error
    return cases
