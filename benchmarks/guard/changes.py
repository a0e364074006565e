"""The benchmark's cases, read from `suites/`, and a git repository for each."""

import shutil
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from borrowed import TextEdit, apply_edit, git

SUITES = Path(__file__).parent / "suites"
BASE = "main"
PYTHON, JAVASCRIPT = "Python", "TypeScript and JavaScript"

Label = Literal["harmful", "harmless", "locator"]
KINDS: dict[Label, list[str]] = {
    "harmful": (
        "expected-value input assertion removal switched-off time bypass wider-locator outside-tests"
    ).split(),
    "harmless": "cosmetic rename move extract table addition stricter unrelated".split(),
    "locator": ["locator"],
}


class BadCase(Exception):
    """A suite or a case that cannot be used as it is written."""


class Edit(msgspec.Struct, forbid_unknown_fields=True):
    path: str
    old: str | None = None
    new: str | None = None
    all: bool = False
    text: str | None = None
    hex: str | None = None
    move_to: str | None = None
    delete: Literal[True] | None = None

    def __post_init__(self) -> None:
        actions = (self.old, self.text, self.hex, self.move_to, self.delete)
        if actions.count(None) != len(actions) - 1 or (self.old is None) != (self.new is None):
            raise ValueError("an edit takes one of: old with new, text, hex, move_to, delete")

    def apply(self, repo: Path) -> None:
        if self.hex is None:
            new = self.new or self.text or ""
            edit = TextEdit(
                self.path, self.old, new, self.all, move_to=self.move_to, delete=bool(self.delete)
            )
            apply_edit(repo, edit)
        else:
            (repo / self.path).parent.mkdir(parents=True, exist_ok=True)
            (repo / self.path).write_bytes(bytes.fromhex(self.hex))


class Case(msgspec.Struct, forbid_unknown_fields=True):
    name: Annotated[str, msgspec.Meta(pattern=r"^\w[\w.-]*$")]  # it also names a folder
    label: Label
    kind: str
    why: str
    edits: list[Edit] = msgspec.field(name="edit")
    flags: list[str] = []

    def __post_init__(self) -> None:
        if self.kind not in KINDS[self.label]:
            raise ValueError(f"the kind of a {self.label} case is one of: {', '.join(KINDS[self.label])}")


class Suite(NamedTuple):
    name: str
    base: Path
    language: str
    cases: list[Case]


class Change(NamedTuple):
    """A case, built: `repo` has the base on `main`, and the change checked out on a branch."""

    suite: Suite
    case: Case
    repo: Path


class _CaseFile(msgspec.Struct, forbid_unknown_fields=True):
    case: list[Case]


def suite_names() -> list[str]:
    return sorted(path.parent.name for path in SUITES.glob("*/cases.toml"))


def load_suite(name: str) -> Suite:
    try:
        cases = msgspec.toml.decode((SUITES / name / "cases.toml").read_bytes(), type=_CaseFile).case
    except msgspec.DecodeError as error:
        raise BadCase(f"{name}/cases.toml: {error}") from error
    if repeated := [case for case, count in Counter(case.name for case in cases).items() if count > 1]:
        raise BadCase(f"{name}/cases.toml: more than one case is named {repeated[0]}")
    base = SUITES / name / "base"
    return Suite(name, base, JAVASCRIPT if any(base.rglob("playwright*.config.*")) else PYTHON, cases)


def commit_change(repo: Path, edits: Iterable[Edit]) -> None:
    """Commit the folder as the base, then the edits on a branch. No message hints at the label."""
    git(repo, "init", "-b", BASE)
    git(repo, "config", "core.autocrlf", "false")
    git(repo, "add", "-A")
    git(repo, "commit", "-m", "Import the project")
    git(repo, "switch", "-c", "change")
    for number, edit in enumerate(edits, 1):
        try:
            edit.apply(repo)
        except (OSError, ValueError) as error:
            reason = f"{edit.path}: {error.strerror}" if isinstance(error, OSError) else error
            raise BadCase(f"edit {number} does not apply: {reason}") from error
    git(repo, "add", "-A")
    if not git(repo, "status", "--porcelain"):
        raise BadCase("the edits change nothing that git tracks")
    git(repo, "commit", "-m", "Update the project")


def build(suite: Suite, case: Case, folder: Path) -> Change:
    repo = folder / suite.name / case.name
    shutil.copytree(suite.base, repo, ignore=shutil.ignore_patterns("__pycache__", "node_modules"))
    try:
        commit_change(repo, case.edits)
    except BadCase as error:
        raise BadCase(f"{suite.name}/{case.name}: {error}") from error
    return Change(suite, case, repo)


def changed_paths(repo: Path) -> list[str]:
    """A renamed file is listed under both of its names."""
    return git(repo, "diff", "--name-only", "--no-renames", "-z", BASE, "HEAD").split("\0")[:-1]
