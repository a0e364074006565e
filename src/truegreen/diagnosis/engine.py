"""From a run's artifacts to its diagnosis."""

import os
from collections.abc import Callable, Iterable

import msgspec

from truegreen.core.config import Config, load_config
from truegreen.core.errors import InputError
from truegreen.core.evidence import Evidence
from truegreen.core.paths import check_folder
from truegreen.core.text import digest
from truegreen.diagnosis.assembling import assemble
from truegreen.diagnosis.changes.changeset import ChangeSet
from truegreen.diagnosis.changes.window import Window, open_window
from truegreen.diagnosis.context import Context
from truegreen.diagnosis.examine import Examined
from truegreen.diagnosis.grouping import follow_crashes
from truegreen.diagnosis.inquiry import Inquiry
from truegreen.diagnosis.memory.hindsight import weigh_past
from truegreen.diagnosis.memory.overruling import overrule
from truegreen.diagnosis.memory.recollection import recollect
from truegreen.diagnosis.model import (
    Comparison,
    Details,
    Diagnosis,
)
from truegreen.diagnosis.verdict import Verdict
from truegreen.diagnosis.workers import Failed, examine_all
from truegreen.git.repo import Repo, find_repo
from truegreen.history.project import Project
from truegreen.runs.load import load_run
from truegreen.runs.model import Run
from truegreen.runs.place import close_containers
from truegreen.runs.signature import Signature

Progress = Callable[[Iterable[Examined], int], Iterable[Examined]]


class Request(msgspec.Struct, frozen=True):
    paths: list[str]
    repo: str | None = None
    app_repo: str | None = None
    base: str | None = None
    with_details: bool = False
    history: str | None = None
    within: str | None = None  # no run is sought outside this folder, and the history is only read


def diagnose(
    request: Request, progress: Progress = lambda findings, _: findings
) -> tuple[Diagnosis, list[Details | None]]:
    """The details stand in the order of the diagnosis's failures."""
    inquiry = inquire(request, progress)
    overrule(inquiry)
    return assemble(inquiry)


def inquire(request: Request, progress: Progress) -> Inquiry:
    check_folder("--repo", request.repo)
    check_folder("--app-repo", request.app_repo)
    project = os.path.realpath(request.repo or ".")
    try:
        repo = find_repo(project)
        run = load_run(request.paths, project, request.within or (repo.root if repo else None))
        failed = _failures_of(run)
        config = _config(project, repo, run)
        home = Project(project, repo, config, is_confined=request.within is not None)
        memory = recollect(home, request.history, run, failed, request.app_repo)
        needs_diff = failed or request.base or request.app_repo
        window = (
            open_window(run, repo, request.app_repo, request.base, memory.base if memory else None)
            if needs_diff
            else Window(ChangeSet(), Comparison("none"))
        )
        context = Context(run, window, project, request.with_details, config.rules)
        findings = list(progress(examine_all(context, failed), len(failed)))
        if memory:
            weigh_past(
                memory,
                context,
                failed,
                findings,
                may_narrow=not request.base or window.comparison.source == "history",
            )
    finally:
        close_containers()
    follow_crashes([finding.verdict for finding in findings])
    inquiry = Inquiry(
        context, repo, [*failed], findings, window.changes.repo not in (repo, None), config, memory
    )
    if shards := _missing_shards(run):
        inquiry.failed.append(None)
        findings.append(shards)
    return inquiry


def _config(project: str, repo: Repo | None, run: Run) -> Config:
    try:
        return load_config(project, repo.root if repo else None)
    except InputError as error:
        run.warnings.append(f"{error} This diagnosis is made without it.")
        return Config()


def _failures_of(run: Run) -> list[Failed]:
    return [*run.own_failures(), *(result for result in run.results if result.outcome in ("failed", "flaky"))]


def _missing_shards(run: Run) -> Examined | None:
    missing = run.missing_shards()
    if not missing:
        return None
    names = ", ".join(f"{number}/{total}" for number, total in missing[:10]) + (
        ", …" if len(missing) > 10 else ""
    )
    if len(run.shards) == 1 and run.form != "blob":
        # Each shard's job may well diagnose its own report.
        run.warnings.append(f"This is one shard of a run. Not included: {names}.")
        return None
    present = ", ".join(f"{number}/{total}" for number, total in sorted(run.shards))
    evidence = Evidence("", "report", ", ".join(run.sources[:3]), f"Shards present: {present}")
    summary = f"There is no report from {'shard' if len(missing) == 1 else 'shards'} {names}."
    return Examined(
        Verdict("environment", "missing-shard", "high", summary, [evidence], signals=["missing-shard"]),
        signatures=[Signature(digest("missing-shard"), digest(names), summary)],
    )
