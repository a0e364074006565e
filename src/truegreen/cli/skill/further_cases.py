"""The files of `skill eval --cases`: cases that stay outside the skill."""

import re
from collections.abc import Sequence

from truegreen.bundle.cases import Case, read_cases, read_inputs
from truegreen.bundle.data import DataError
from truegreen.bundle.expectations import Expected
from truegreen.bundle.folder import Bundle
from truegreen.core.errors import InputError
from truegreen.core.remarks import safe
from truegreen.core.text import decode

_FORMAT = "Write one case on each line, as in evals/cases.jsonl."


def further_cases(paths: Sequence[str], bundle: Bundle, learned: Sequence[Case]) -> list[Case]:
    """Held to the rules of the skill's own, which a shadow's inputs are not. Raises InputError."""
    taken, cases = {one.id for one in (*read_cases(bundle.whole())[0], *learned)}, []
    for path in dict.fromkeys(paths):
        for case in _read(path, bundle):
            name = safe(case.id, 200)
            if line := re.fullmatch(r"line-(\d+)", case.id):  # what the reader calls a case with no id
                raise InputError(f"{path}:{line[1]} needs an `id`, and an `input` or a `request`. {_FORMAT}")
            if case.expected == Expected():
                raise InputError(f"{path}: {name} expects nothing, so it cannot fail. Add `expected`.")
            if case.id in taken:
                raise InputError(f"{path}: another case has the id {name}. Give it an id of its own.")
            taken.add(case.id)
            cases.append(case)
    return cases


def _read(path: str, bundle: Bundle) -> list[Case]:
    try:
        with open(path, "rb") as file:
            cases = read_inputs(bundle, decode(file.read()))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except DataError as error:
        raise InputError(f"{path}:{error.line} {safe(str(error), 500).rstrip('.')}. {_FORMAT}") from error
    if not cases:
        raise InputError(f"{path} holds no case. {_FORMAT}")
    return cases
