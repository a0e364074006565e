"""The benchmark's apps and cases, read from the TOML files under `apps/`."""

import os
import tempfile
from pathlib import Path
from typing import Literal

import msgspec

APPS = Path(__file__).parent / "apps"
# Outside the checkout, so that no recorded project sees our own git history or node_modules.
WORK = Path(os.environ.get("TRUEGREEN_BENCH_DIR") or Path(tempfile.gettempdir()) / "truegreen-bench")

Label = Literal["app_regression", "test_problem", "environment", "unknown"]


class Edit(msgspec.Struct, forbid_unknown_fields=True):
    """Replace `old` with `new`; with no `old`, write the whole file; or append, move or delete."""

    file: str
    old: str | None = None
    new: str = ""
    every: bool = False
    append: bool = False
    move_to: str | None = None
    delete: bool = False


class Commit(msgspec.Struct, forbid_unknown_fields=True):
    message: str
    edits: list[Edit]
    culprit: bool = False


class Case(msgspec.Struct, forbid_unknown_fields=True):
    id: str
    label: Label
    how: str
    select: list[str] = []
    before: list[Commit] = []  # land before the last green commit
    commits: list[Commit] = []  # land after it, in order, among the unrelated ones
    unrelated: int = 4
    env: dict[str, str] = {}
    command: str | None = None
    reports: list[str] | None = None
    repairable: bool = False  # of a kind that `repair` promises to fix with no model
    lure: bool = False  # a regression that offers a look-alike element or a plausible wrong value
    later_bug: list[Edit] = []  # breaks what the test is about, so a right fix must turn red on it


class App(msgspec.Struct, forbid_unknown_fields=True):
    source: str
    command: str
    reports: list[str]
    prepare: list[str] = []
    shared: list[str] = []  # ignored folders that every case links to instead of copying
    name: str = ""
    cases: list[Case] = []
    unrelated: list[Commit] = []


class Recording(msgspec.Struct):
    """What `record.py` leaves beside each project for `score.py`."""

    app: str
    case: str
    label: Label
    how: str
    base: str
    culprit: str | None
    reports: list[str]


class _CaseFile(msgspec.Struct, forbid_unknown_fields=True):
    case: list[Case] = []
    unrelated: list[Commit] = []


def app_names() -> list[str]:
    return sorted(path.parent.name for path in APPS.glob("*/app.toml"))


def load_app(name: str) -> App:
    app = msgspec.toml.decode((APPS / name / "app.toml").read_bytes(), type=App)
    app.name = name
    for path in sorted((APPS / name / "cases").glob("*.toml")):
        part = msgspec.toml.decode(path.read_bytes(), type=_CaseFile)
        app.cases += part.case
        app.unrelated += part.unrelated
    return app
