"""Masks what a case showed, and keeps each failure."""

import json
import os
import re
import tempfile
import time
from collections.abc import Callable
from typing import Any

import msgspec

from truegreen.bundle.cases import Case
from truegreen.core import home
from truegreen.core.documents import to_json
from truegreen.core.errors import InputError
from truegreen.core.nested import texts_through
from truegreen.core.paths import replace_file, shown_path
from truegreen.core.redaction import MASK, Redactor, secrets_in
from truegreen.core.text import shorten
from truegreen.skills.evaluation.model import Evaluation, Failure, Result, Run

FORMAT_VERSION = 1
_LONGEST_TEXT = 20_000


def masked(result: Result, case: Case) -> Result:
    """What a sensitive-data case must not show is a secret, whatever it looks like."""
    redactor, given = Redactor(secrets_in(case.input)), msgspec.to_builtins(case)
    secrets = filter(None, case.expected.lacks * (case.kind == "sensitive-data"))
    spelt = sorted({spelling for one in secrets for spelling in (one, json.dumps(one)[1:-1])}, key=len)
    # A case may list only the start of a number or a token.
    rest = r"(?:[\w@-]|\.(?=\w)| (?=\d{3}))*"
    listed = re.compile(f"(?:{'|'.join(map(re.escape, reversed(spelt))) or '(?!)'}){rest}")

    def mask(text: str) -> str:
        return shorten(redactor.mask(listed.sub(MASK, text)), _LONGEST_TEXT)

    def each(runs: list[Run]) -> list[Run]:
        return msgspec.convert(texts_through(mask, msgspec.to_builtins(runs)), list[Run])

    given["input"] = _all_through(mask, case.input)
    runs, without = each(result.runs), each(result.runs_without_skill)
    return msgspec.structs.replace(
        result,
        reason=mask(result.reason),
        runs=runs,
        runs_without_skill=without,
        input=texts_through(mask, given) if result.status == "failed" else None,
    )


def keep_failures(evaluation: Evaluation, root: str) -> None:
    failed = [one for one in evaluation.cases if one.status == "failed"]
    if not failed:
        return
    top = os.path.join(root, home.NAME, "evals", _file_name(evaluation.skill))
    try:
        home.make_folder(top)
        folder = tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=top)
        for number, result in enumerate(failed, 1):
            path = os.path.join(folder, f"{number}-{_file_name(result.id)}.json")
            replace_file(
                path, to_json(Failure(FORMAT_VERSION, evaluation.skill, evaluation.versions, result))
            )
            result.kept = shown_path(path)
    except (OSError, InputError) as error:
        evaluation.warnings.append(f"The failures are kept in --format json alone. {error}")


def _file_name(text: str) -> str:
    return re.sub(r"[^\w-]+", "-", text)[:60]


def _all_through(change: Callable[[str], str], value: Any) -> Any:
    """Keys and numbers too."""
    if isinstance(value, dict):
        return {change(key): _all_through(change, inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_all_through(change, inner) for inner in value]
    return value if change(str(value)) == str(value) else change(str(value))
