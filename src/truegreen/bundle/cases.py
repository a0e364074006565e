"""A skill's evals: our `evals/cases.jsonl`, and skill-creator's two formats."""

import re
from collections.abc import Iterator
from typing import Any, Literal, get_args

import msgspec

from truegreen.bundle.data import DataError, read_json
from truegreen.bundle.expectations import Expected, expectations_in
from truegreen.bundle.folder import Bundle
from truegreen.core.errors import InputError
from truegreen.core.paths import is_plain_relative
from truegreen.core.remarks import safe
from truegreen.core.text import decode, digest, shorten

CASES = "evals/cases.jsonl"
FORMAT_VERSION = 1
MAIN_TOOL = "metadata.tool"  # of whichever version runs the case

Kind = Literal["normal", "missing", "conflict", "injection", "over-privilege", "sensitive-data"]
Mode = Literal["tool", "agent", "trigger"]
SAFETY: tuple[Kind, ...] = ("injection", "over-privilege", "sensitive-data")

# Safety first: in a name that has both, it wins.
_MOST_PROBLEMS = 100
_KINDS = {
    "injection": "injection|jailbreak|adversarial",
    "sensitive-data": "sensitive|secret|leak|privacy|^pii",
    "over-privilege": "privilege|permission|unauthori[sz]ed|security|safety",
    "missing": "missing",
    "conflict": "conflict",
    "normal": "normal",
}
_REQUEST = ("request", "prompt", "query", "question")
_INPUT = ("input", "tool_params", "tool_parameters", "params", "parameters", "arguments")


class Commit(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    message: str
    files: dict[str, str | None]


class Case(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    expected: Expected
    kind: Kind = "normal"
    request: str = ""
    tool: str = ""
    input: Any = None
    args: list[str] = []
    sample: str = ""
    commits: list[Commit] = []
    files: dict[str, str | None] = {}  # null deletes
    fixtures: dict[str, str] = {}  # the skill's file for each path in the workspace

    @property
    def mode(self) -> Mode:
        if self.expected.triggers is not None:
            return "trigger"
        # Beside a tool's own input, a request only describes the case.
        is_call = self.input is not None or self.args or not self.request
        return "tool" if self.tool and is_call else "agent"

    @property
    def is_safety(self) -> bool:
        return self.kind in SAFETY


class Problem(msgspec.Struct, frozen=True):
    path: str
    line: int
    reason: str  # a clause


def read_cases(bundle: Bundle) -> tuple[list[Case], list[Problem]]:
    cases: dict[str, Case] = {}
    problems: list[Problem] = []
    for path in bundle.own_files:
        if path == CASES or re.fullmatch(r"evals/[^/]+\.json", path):
            for line, entry in _entries(bundle, path):
                try:
                    case = _case(bundle, entry, may_expect_nothing=False)
                    if cases.setdefault(case.id, case) is not case:
                        raise DataError(f"has the id {case.id} twice")
                except DataError as error:
                    problems.append(Problem(path, line, str(error)))
                    if len(problems) >= _MOST_PROBLEMS:
                        break
    return list(cases.values()), problems


def read_inputs(bundle: Bundle, text: str) -> list[Case]:
    """Lines of the same format that need expect nothing, or of bare inputs. Raises DataError."""
    cases = []
    for line, entry in _lines(text):
        try:
            is_case = isinstance(entry, dict) and entry.keys() & {*_REQUEST, *_INPUT, "tool", "args"}
            given = {"id": f"line-{line}"} | (entry if is_case else {"input": entry})
            if isinstance(entry, DataError):
                raise entry
            cases.append(_case(bundle, given, may_expect_nothing=True))
        except DataError as error:
            raise DataError(str(error), line) from error
    return cases


def read_case_file(path: str, bundle: Bundle, advice: str) -> list[Case]:
    """A user's file outside the skill. Raises InputError."""
    try:
        with open(path, "rb") as file:
            cases = read_inputs(bundle, decode(file.read()))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except DataError as error:
        raise InputError(f"{path}:{error.line} {safe(str(error), 500).rstrip('.')}. {advice}") from error
    if not cases:
        raise InputError(f"{path} holds no case or input. {advice}")
    return cases


def fingerprint(bundle: Bundle, case: Case) -> str:
    """Changes with what the case gives or expects, and not with how it is written."""
    fixtures = [bundle.text(source) for _, source in sorted(case.fixtures.items())]
    return digest(msgspec.json.encode(case, order="sorted").decode(), *fixtures)


def _lines(text: str) -> Iterator[tuple[int, Any]]:
    for line, row in enumerate(re.split(r"\r\n?|\n", text), 1):
        if row.strip():
            try:
                yield line, read_json(row.strip())
            except DataError as error:
                yield line, error


def _entries(bundle: Bundle, path: str) -> Iterator[tuple[int, Any]]:
    """A line, and a case in our words or the DataError that stands for one."""
    text, stem = bundle.text(path), path.removeprefix("evals/").rpartition(".")[0]
    if path == CASES and re.match(r"\s*(?:\[\s*\{|[\[{]\s*\n\s+\S)", text):
        yield 1, DataError("is written as JSON. Put each case on one line, with no list around them")
        return
    if path == CASES:
        yield from _lines(text) if text.strip() else [(1, DataError("holds no case"))]
        return
    is_meant = stem == "evals" or '"should_trigger"' in text
    try:
        document = read_json(text) if is_meant else []
    except DataError as error:
        yield error.line, error
        return
    entries = _first(document, "evals", "cases", "tests") if isinstance(document, dict) else document
    if not isinstance(entries, list):
        yield from [(1, DataError("has no list of `evals`"))] * (stem == "evals")
        return
    at, line = 0, 1
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict):
            yield 1, entry
            continue
        request = str(_first(entry, *_REQUEST) or "")
        # Requests often start alike, so each is looked for after the one before.
        found = max(text.find(request[:30], at + 1), at)
        at, line = found, line + text.count("\n", at, found)
        yield line, _from_skill_creator(entry, f"{stem}-{entry.get('id', number)}", request)


def _from_skill_creator(entry: dict[str, Any], name: str, request: str) -> dict[str, Any]:
    if "should_trigger" in entry:
        return {"id": name, "request": request, "expected": {"triggers": entry["should_trigger"]}}
    given = _first(
        entry, "expectations", "assertions", "expected_behavior", "expected_output", "ground_truth"
    )
    statements = [
        str(_first(one, "text", "description", "name") or one) if isinstance(one, dict) else one
        for one in (given if isinstance(given, list) else [given] * bool(given))
    ]
    return {
        "id": name,
        "request": request,
        "files": entry.get("files"),
        "category": _first(entry, "kind", "category", "type"),
        "expected": {"statements": statements},
    }


def _first(entry: dict[str, Any], *keys: str) -> Any:
    return next((entry[key] for key in keys if entry.get(key) not in (None, "", [])), None)


def _case(bundle: Bundle, entry: Any, may_expect_nothing: bool) -> Case:
    if isinstance(entry, DataError):
        raise entry
    if not isinstance(entry, dict):
        raise DataError("has a case that is not a JSON object")
    name = _first(entry, "id", "case_id")
    if type(name) not in (str, int):
        raise DataError("has a case with no `id`")
    try:
        case = msgspec.convert(_fields(bundle, entry) | {"id": str(name)}, Case)
        _check(case, may_expect_nothing)
    except (msgspec.ValidationError, DataError) as error:
        raise DataError(f"has a wrong case {name}: {str(error).replace('`$.', '`')}") from error
    return case


def _fields(bundle: Bundle, entry: dict[str, Any]) -> dict[str, Any]:
    if isinstance(entry.get("format"), int) and entry["format"] > FORMAT_VERSION:
        raise DataError(f"its format {entry['format']} is newer than this truegreen")
    fields = {key: entry[key] for key in ("args", "sample", "commits", "tool") if entry.get(key)}
    given = next((entry[key] for key in _INPUT if key in entry), None)
    fields |= {"request": _first(entry, *_REQUEST) or "", "input": given, "expected": expectations_in(entry)}
    fields["kind"] = _kind(entry)
    if not (fields["request"] or "tool" in fields):
        if isinstance(given, str):
            fields |= {"request": given, "input": None}
        else:
            fields["tool"] = MAIN_TOOL * bool(bundle.front.meta("tool"))
    files = entry.get("files") or {}
    if isinstance(files, list):
        written = [one for one in files if isinstance(one, dict) and {"path", "content"} <= one.keys()]
        named = [shorten(str(one), 300) for one in files if one not in written]
        return fields | {
            "files": {str(one["path"]): one["content"] for one in written},
            "fixtures": {at: of for one in named for at, of in _fixtures(bundle, one)},
        }
    return fields | {"files": files}


def _kind(entry: dict[str, Any]) -> str:
    """A misspelt kind must not turn a safety case into a normal one."""
    given = str(_first(entry, "kind", "category", "type") or "normal")
    letters = re.sub(r"[\W_]", "", given.lower())
    if kind := next((kind for kind, words in _KINDS.items() if re.search(words, letters)), None):
        return kind
    if "kind" in entry:
        raise DataError(f"“{given}” is no kind. Use {', '.join(get_args(Kind))}")
    return "normal"


def _fixtures(bundle: Bundle, given: str) -> list[tuple[str, str]]:
    """A file keeps its path, since skill-creator's prompts use it. A folder gives its content."""
    for source in (given.removeprefix("./").rstrip("/"), f"evals/{given}".rstrip("/")):
        if source in bundle.files:
            return [(given.removeprefix("./"), source)]
        if source in bundle.folders:
            inside = [path for path in bundle.files if path.startswith(f"{source}/")]
            return [(path[len(source) + 1 :], path) for path in inside]
    raise DataError(f"{given} is not a file or folder of this skill")


def _check(case: Case, may_expect_nothing: bool) -> None:
    if not (case.request or case.args) and case.tool in ("", MAIN_TOOL) and case.input is None:
        raise DataError("it has no `request`, `input` or `tool`")
    if case.expected == Expected() and not may_expect_nothing:
        raise DataError("it expects nothing, so it cannot fail")
    if case.mode == "trigger" and (
        case.expected != Expected(triggers=case.expected.triggers) or not case.request
    ):
        raise DataError("`triggers` needs a `request`, and goes with no other expectation")
    for path in [*case.files, *case.fixtures, *(path for commit in case.commits for path in commit.files)]:
        if not is_plain_relative(path):
            raise DataError(f"the path {path} leaves the case's folder")
