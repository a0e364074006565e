"""A scenario: commits to the small app in app/, a test that then fails, and the right diagnosis."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from textwrap import dedent, indent

APP = Path(__file__).parent / "app"
SPEC = "e2e/hire.spec.js"
CONFIG = "playwright.config.js"
# The recorder replaces these with loopback ports that it holds: one refuses connections, one accepts them.
CLOSED_PORT, TAKEN_PORT = "CLOSED_PORT", "TAKEN_PORT"


@dataclass(frozen=True)
class Edit:
    """With no `old`, `new` is the whole file."""

    path: str
    old: str | None
    new: str


@dataclass(frozen=True)
class Commit:
    message: str
    edits: tuple[Edit, ...]
    is_culprit: bool = False


@dataclass(frozen=True)
class Answer:
    """What a server says for reasons outside the repository. `status` may be "hang" or "drop"."""

    status: int | str
    body: str = ""
    times: int = 1_000


@dataclass(frozen=True, eq=False)
class Scenario:
    name: str
    tests: str
    expect: str  # the class, the cause and each signal that leads in one of the failures
    commits: tuple[Commit, ...] = ()
    given: tuple[Edit, ...] = ()  # how the app differs from app/ at the last green commit
    answers: dict[str, Answer] = field(default_factory=dict)
    quiet: str = ""  # the signals that this is a near miss for
    notes: str = ""  # the signals that only add evidence
    says: str = ""  # a part of the summary
    failures: int = 1
    lacks: str = ""  # the sources of evidence that the run did not record

    @property
    def leading_signal(self):
        return self.expect.split()[2]

    def but(self, name, expect, **changes):
        """Scenarios that end with the same files share one recording, so another history costs little."""
        return replace(self, name=name, expect=expect, **{"quiet": "", "notes": "", "says": "", **changes})

    def saying(self, message, name, expect, **changes):
        """The same edits under another message."""
        commits = [replace(c, message=message) if c.is_culprit else c for c in self.commits]
        return self.but(name, expect, commits=commits, **changes)

    def with_no_commit(self, name, expect, **changes):
        """The same failure, though nothing that bears on it changed since the last green commit."""
        edits = [edit for commit in self.commits for edit in commit.edits]
        return self.but(name, expect, given=[*self.given, *edits], commits=(), **changes)

    def history(self):
        """Each commit with the files after it. Unrelated commits stand before and after the scenario's."""
        files = {p.relative_to(APP).as_posix(): p.read_text("utf-8") for p in APP.rglob("*") if p.is_file()}
        files[SPEC] = f"const {{ test, expect }} = require('@playwright/test');\n\n{self.tests}"
        for step in (commit("Start the app", *self.given), _BEFORE, *self.commits, _AFTER):
            files = _edited(files, step.edits)
            yield step, files

    def files(self):
        return list(self.history())[-1][1]


def edit(path, old, new):
    return Edit(path, old, new)


def write(path, text):
    return Edit(path, None, dedent(text).lstrip("\n"))


def commit(message, *edits):
    return Commit(message, edits)


def culprit(message, *edits):
    """The commit that the diagnosis must name first."""
    return Commit(message, edits, is_culprit=True)


def it(title, body, fixtures="page"):
    steps = indent(dedent(body).strip(), "  ")
    return f"test('{title}', async ({{ {fixtures} }}) => {{\n{steps}\n}});\n\n"


def _edited(files, edits):
    files = dict(files)
    for change in edits:
        if change.old is None:
            files[change.path] = change.new
        else:
            assert change.old in files[change.path], f"{change.path} has no {change.old!r}"
            files[change.path] = files[change.path].replace(change.old, change.new)
    return files


_BEFORE = commit(
    "Add a page about the team", write("public/team.html", "<h1>Team</h1>\n<p>We are four.</p>\n")
)
_AFTER = commit(
    "Welcome a new colleague",
    edit("public/team.html", "We are four.", "We are five."),
    write("README.md", "Hire a bike: see the total, book, and find stations.\n"),
)
