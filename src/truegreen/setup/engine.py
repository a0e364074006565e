"""Plans what a project needs, and writes it. An existing file changes only by an edit that was asked for."""

import difflib
import os
import re
from collections.abc import Callable

import msgspec

from truegreen import __version__
from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.errors import InputError
from truegreen.history.project import Project
from truegreen.setup import config_check, config_edit, gitlab_root, hooks
from truegreen.setup.model import Change, Outcome
from truegreen.setup.skills import our_skills
from truegreen.setup.source import install_source
from truegreen.setup.survey import CI, Files, Tests, default_branch, find_ci, find_tests
from truegreen.setup.workflows import GITLAB_OURS, GITLAB_ROOT, Wishes, workflows

_CI_NAMES: dict[CI, str] = {"github": "GitHub Actions", "gitlab": "GitLab CI"}
_WANTED = {
    "trace": "use.trace set to 'retain-on-failure'",
    "screenshot": "use.screenshot set to 'only-on-failure'",
    "json": "the json reporter",
    "html": "the html reporter",
}
_BOM = "\ufeff"


class Request(msgspec.Struct, frozen=True):
    ci: CI | None = None
    shards: int = 1
    agent: str | None = None
    hooks: bool = False
    source: str | None = None
    edits: bool = False
    config: str | None = None
    skills: bool = False


def plan(project: Project, request: Request) -> Outcome:
    files, warnings = Files(project), list[str]()
    tests, ci = find_tests(files, project, request.config), request.ci or find_ci(files, project)
    if ci is None:
        ci = "github"
        warnings.append(
            "Nothing shows which CI this project uses, so this is for GitHub Actions. --ci chooses."
        )
    if tests.is_python and request.shards > 1:
        raise InputError(
            "pytest has no shards of its own. Leave out --shards, and split the job with your plugin."
        )
    changes: list[Change] = []

    def amend(path: str, reason: str, edit: Callable[[str], str]) -> None:
        try:
            changes.append(_amended(files, path, reason, edit, request.edits))
        except InputError as error:
            warnings.append(str(error))

    lacks = lacked = config_check.lacking(files.suite(), tests.config) if tests.config else []
    if lacks:
        needs = f"It needs {', '.join(_WANTED[name] for name in lacks)}."
        amend(tests.config, needs, lambda text: _with_settings(files, tests, text, lacks, needs))
        lacks = [] if changes and changes[0].action == "edit" else lacks
    elif tests.config:
        changes.append(
            Change(
                tests.config, "unchanged", "It records all that a diagnosis needs.", files.text(tests.config)
            )
        )
    source, branch = install_source(request.source, warnings), default_branch(project.repo)
    wishes = Wishes(
        tests,
        lacks,
        branch,
        source,
        request.shards,
        request.agent,
        _version(files, tests),
        gitlab_root.stage_in(files.text(GITLAB_ROOT)),
    )
    before_edits = workflows(ci, msgspec.structs.replace(wishes, lacks=lacked))
    changes += [_ours(files, path, text, before_edits[path]) for path, text in workflows(ci, wishes).items()]
    if ci == "gitlab":
        amend(GITLAB_ROOT, "It includes the jobs.", lambda text: gitlab_root.with_our_jobs(text, warnings))
    if request.hooks:
        amend(hooks.CLAUDE_SETTINGS, "The guard checks what Claude Code changed.", hooks.with_claude_hooks)
        amend(hooks.PRE_COMMIT, "The guard checks each commit.", hooks.with_pre_commit_hook)
    found = (
        f"{'pytest-playwright' if tests.is_python else tests.config}, {_CI_NAMES[ci]}, the branch {branch}"
    )
    steps, skills = (
        _next_steps(ci, request, branch),
        our_skills(project, dry_run=True) if request.skills else [],
    )
    return Outcome(SCHEMA_VERSION, {"truegreen": __version__}, warnings, found, changes, steps, skills=skills)


def carry_out(project: Project, outcome: Outcome) -> None:
    for change in (one for one in outcome.changes if one.action in ("create", "edit")):
        path = os.path.join(project.root, change.path)
        try:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "xb" if change.action == "create" else "wb") as file:
                file.write(change.content.encode())
        except OSError as error:
            raise InputError(
                f"Cannot write {change.path}: {error.strerror}. Mend that, and run init again."
            ) from error
    if outcome.skills:
        outcome.skills = our_skills(project, dry_run=False)
    outcome.is_written = True


def _ours(files: Files, path: str, text: str, before_edits: str) -> Change:
    if files.raw(path) is None:
        return Change(path, "create", "", text)
    if (old := files.text(path)) == text:
        return Change(path, "unchanged", "", text)
    if old == before_edits:
        return Change(path, "edit", "It need no longer make up for the config.", text, _diff(path, old, text))
    return Change(
        path,
        "keep",
        "It differs from what init would write; --dry-run shows how.",
        text,
        _diff(path, old, text),
    )


def _amended(files: Files, path: str, reason: str, edit: Callable[[str], str], may_edit: bool) -> Change:
    """The file keeps its line ends and its byte order mark."""
    raw, old = files.raw(path), files.text(path)
    new = edit(old)
    if raw is None or new == old:
        return Change(path, "create" if raw is None else "unchanged", reason, new)
    try:
        exact = raw.decode()
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not saved as UTF-8, so it is left alone. {reason}") from error
    content = _BOM * exact.startswith(_BOM) + (new.replace("\n", "\r\n") if "\r\n" in exact else new)
    return Change(path, "edit" if may_edit else "offer", reason, content, _diff(path, old, new))


def _diff(path: str, old: str, new: str) -> str:
    rows = difflib.unified_diff(
        old.splitlines(), new.splitlines(), f"a/{path}", f"b/{path}", lineterm="", n=2
    )
    return "\n".join(rows) + "\n"


def _with_settings(files: Files, tests: Tests, text: str, lacks: list[str], needs: str) -> str:
    """An edit is offered only if the config then reads as it should."""
    path = tests.config
    new = config_edit.edited(
        text, path.rpartition(".")[2], lacks, config_check.reporters(files.suite(), path)
    )
    if config_check.lacking(files.suite({path: new}), path):
        raise InputError(f"{path} takes its settings from elsewhere, so no edit is offered. {needs}")
    return new


def _version(files: Files, tests: Tests) -> str:
    pattern, usual = (r"3\.\d+", "3.13") if tests.is_python else (r"\d\d", "22")
    named = (
        re.match(rf"v?({pattern})", files.text(tests.version_file).strip()) if tests.version_file else None
    )
    return named[1] if named else usual


def _next_steps(ci: CI, request: Request, branch: str) -> list[str]:
    if ci == "github":
        steps = [
            "In Settings > Actions > General, allow GitHub Actions to create pull requests.",
            f"Protect {branch}: require a review, and the Test and Guard checks. The token that pushes a "
            "fix could push anywhere else.",
            "A pull request made with the default token starts no workflows. Close and reopen it to run "
            "them, or set the secret TRUEGREEN_TOKEN.",
        ]
        steps += [f"Set the secret TRUEGREEN_AGENT_KEY to an API key for {request.agent}."] * bool(
            request.agent
        )
    else:
        steps = [
            f"Add the CI variables that the top of {GITLAB_OURS} lists, each with its environment scope.",
            f"Protect {branch} so that Developers can neither push nor merge, and require pipelines to "
            "succeed.",
            "For a nightly run, add a schedule in Build > Pipeline schedules.",
        ]
    steps += [
        "The hooks need truegreen on PATH. Turn on the commit hook with: pre-commit install"
    ] * request.hooks
    steps.append(
        "Have git ignore what a run leaves: test-results/, playwright-report/ and the JSON or JUnit report."
    )
    return [*steps, "Commit the files, and push."]
