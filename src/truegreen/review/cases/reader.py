"""Reads the cases of all the files and folders of one run."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from truegreen.core.errors import InputError
from truegreen.core.text import listed
from truegreen.review.cases.columns import AmbiguousColumnsError
from truegreen.review.cases.formats import SUFFIXES, JsonReader, Request, read_file
from truegreen.review.cases.mapping import Mapping
from truegreen.review.cases.model import Case, Reading
from truegreen.review.cases.notes import MOST_LISTED, NoCasesError, extend
from truegreen.review.files.text import check_encoding

_NEVER_CASES = ("node_modules", "venv", "__pycache__")
_UNREAD_DOCUMENTS = (".pdf", ".doc", ".txt", ".html", ".odt", ".zip")
# These have no column for references, so only the team's habit shows whether one is expected.
_FREE_FORMATS = ("Gherkin", "XMind", "Markdown", "Word")


def read_cases(
    paths: Sequence[str],
    mapping: Sequence[str] = (),
    sheets: Sequence[str] = (),
    encoding: str | None = None,
    json_reader: JsonReader | None = None,
) -> Reading:
    """`mapping` holds the values of `--map`. Raises InputError."""
    if encoding:
        check_encoding(encoding)
    request = Request(Mapping(mapping), sheets, encoding, json_reader)
    reading, seen = Reading(), set[str]()
    try:
        for path in paths:
            if os.path.isdir(path):
                extend(reading, _read_folder(path, request, seen))
            elif _is_new(path, seen):
                extend(reading, read_file(path, request))
    except (AmbiguousColumnsError, NoCasesError):
        # A slip in --map is the likelier cause.
        request.mapping.check_met(only_if_tried=True)
        raise
    request.check_sheets()
    request.mapping.check_met()
    if not reading.cases:
        raise NoCasesError("No test cases were given. Name a file or a folder that holds some.")
    reading.cases = _with_unique_places(_with_habit_of_referring(reading))
    return reading


def _is_new(path: str, seen: set[str]) -> bool:
    count = len(seen)
    seen.add(os.path.realpath(path))
    return len(seen) > count


def _read_folder(folder: str, request: Request, seen: set[str]) -> Reading:
    reading, passed, has_known = Reading(), [], False
    for path in _files_under(folder):
        name = os.path.relpath(path, folder).replace(os.sep, "/")
        if path.lower().endswith(_UNREAD_DOCUMENTS) or not os.path.getsize(path):
            passed.append(name)
        elif not _is_new(path, seen):
            has_known = True
        else:
            try:
                extend(reading, read_file(path, request))
            except NoCasesError:
                passed.append(name)
            except InputError as error:
                # Most JSON in a folder is some other tool's.
                if not path.lower().endswith(".json"):
                    raise
                reading.warnings.append(f"Passed over: {error}")
    if not reading.cases and not has_known and not request.sheets:
        tried = f" Name one of {listed(passed, MOST_LISTED)} to learn why." if passed else ""
        raise NoCasesError(f"No test cases found under {folder}.{tried or ' Name a folder of case files.'}")
    if passed:
        reading.warnings.append(f"{folder}: found no cases in {listed(passed, 50)}. Name one to learn why.")
    return reading


def _files_under(folder: str) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}. Check its permissions.") from error

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _NEVER_CASES)
        for name in sorted(names):
            path = os.path.join(parent, name)
            # Office keeps a lock file, ~$name, beside each open document.
            is_wanted = name.lower().endswith(SUFFIXES + _UNREAD_DOCUMENTS) and not name.startswith(
                (".", "~$")
            )
            if is_wanted and os.path.isfile(path):
                yield path


def _with_habit_of_referring(reading: Reading) -> list[Case]:
    formats = {source.path: source.format for source in reading.sources if source.format in _FREE_FORMATS}
    referring = {formats[case.path] for case in reading.cases if case.references and case.path in formats}
    return [
        replace(case, can_refer=True) if formats.get(case.path) in referring else case
        for case in reading.cases
    ]


def _with_unique_places(cases: list[Case]) -> list[Case]:
    """Where cases with no id come from several sheets or files, each place says which."""
    homes = {(case.path, case.sheet) for case in cases if not case.has_own_id}
    if len(homes) < 2:
        return cases
    paths = {path for path, _ in homes}
    names = Counter(os.path.basename(path) for path in paths)
    sheets = Counter(path for path, _ in homes)
    prefixes = {}
    for path, sheet in homes:
        name = os.path.basename(path) if names[os.path.basename(path)] == 1 else path
        prefixes[path, sheet] = " ".join(filter(None, [name * (len(paths) > 1), sheet * (sheets[path] > 1)]))
    return [
        case if case.has_own_id else replace(case, id=f"{prefixes[case.path, case.sheet]} {case.id}")
        for case in cases
    ]
