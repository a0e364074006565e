"""The files of `skill eval --cases`: cases that stay outside the skill."""

import re
from collections.abc import Sequence

from truegreen.bundle.cases import Case, read_case_file, read_cases
from truegreen.bundle.expectations import Expected
from truegreen.bundle.folder import Bundle
from truegreen.core.errors import InputError
from truegreen.core.remarks import safe

_FORMAT = "Write one case on each line, as in evals/cases.jsonl."


def further_cases(paths: Sequence[str], bundle: Bundle, learned: Sequence[Case]) -> list[Case]:
    """Held to the rules of the skill's own, which a shadow's inputs are not. Raises InputError."""
    taken, cases = {one.id for one in (*read_cases(bundle.whole())[0], *learned)}, []
    for path in dict.fromkeys(paths):
        for case in read_case_file(path, bundle, _FORMAT):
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
