"""From a run's artifacts to its diagnosis."""

import os
from collections import Counter
from collections.abc import Callable, Iterable

import msgspec

from truegreen import __version__
from truegreen.core.config import Config, load_config
from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.errors import InputError
from truegreen.core.evidence import Evidence, Ledger
from truegreen.core.redaction import Redactor
from truegreen.core.text import counted, digest
from truegreen.diagnosis.causes import next_step
from truegreen.diagnosis.changes.changeset import ChangeSet
from truegreen.diagnosis.changes.window import Window, open_window
from truegreen.diagnosis.context import Context
from truegreen.diagnosis.examine import Finding
from truegreen.diagnosis.grouping import follow_crashes, group
from truegreen.diagnosis.memory.hindsight import weigh_past
from truegreen.diagnosis.memory.overruling import overrule
from truegreen.diagnosis.memory.recollection import Memory, recollect
from truegreen.diagnosis.model import (
    AgentUse,
    Comparison,
    Details,
    Diagnosis,
    Experiment,
    Failure,
    Group,
    Totals,
)
from truegreen.diagnosis.verdict import Verdict
from truegreen.diagnosis.workers import Failed, examine_all
from truegreen.git.repo import Repo, find_repo
from truegreen.history.location import Project
from truegreen.runs.load import load_run
from truegreen.runs.model import Run, TestId, TestResult
from truegreen.runs.place import close_containers
from truegreen.runs.signature import Signature

Progress = Callable[[Iterable[Finding], int], Iterable[Finding]]

_SURER_FIRST = ("high", "medium", "low")


class Request(msgspec.Struct, frozen=True):
    paths: list[str]
    repo: str | None = None
    app_repo: str | None = None
    base: str | None = None
    with_details: bool = False
    history: str | None = None
    within: str | None = None  # no run is sought outside this folder, and the history is only read


class Inquiry(msgspec.Struct):
    """A diagnosis in the making. Experiments and agents add to it before it is assembled."""

    context: Context
    repo: Repo | None
    failed: list[Failed | None]  # None for a shard that is missing
    findings: list[Finding]
    is_app_apart: bool
    config: Config = Config()
    memory: Memory | None = None
    warnings: list[str] = []
    versions: dict[str, str] = {}
    agent: AgentUse | None = None

    def groups(self) -> list[list[int]]:
        """Indexes of failures, in the order of the report. The surest of each group leads it."""
        verdicts = [finding.verdict for finding in self.findings]
        return [
            sorted(members, key=lambda index: _SURER_FIRST.index(verdicts[index].confidence))
            for members in group(verdicts)
        ]

    @property
    def redactor(self) -> Redactor:
        passwords = {password for finding in self.findings for password in finding.passwords}
        return Redactor([*self.context.run.secrets, *passwords])


def diagnose(
    request: Request, progress: Progress = lambda findings, _: findings
) -> tuple[Diagnosis, list[Details | None]]:
    """The details stand in the order of the diagnosis's failures."""
    inquiry = inquire(request, progress)
    overrule(inquiry)
    return assemble(inquiry)


def inquire(request: Request, progress: Progress) -> Inquiry:
    for option, folder in (("--repo", request.repo), ("--app-repo", request.app_repo)):
        if folder and not os.path.isdir(folder):
            raise InputError(f"{option} {folder} is not a folder. Check the path.")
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
            weigh_past(memory, context, failed, findings, may_narrow=not request.base)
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
        return load_config(project, *([repo.root] if repo else []))
    except InputError as error:
        run.warnings.append(f"{error} This diagnosis is made without it.")
        return Config()


def _failures_of(run: Run) -> list[Failed]:
    return [*run.own_failures(), *(result for result in run.results if result.outcome in ("failed", "flaky"))]


def _missing_shards(run: Run) -> Finding | None:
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
    return Finding(
        Verdict("environment", "missing-shard", "high", summary, [evidence], signals=["missing-shard"]),
        signatures=[Signature(digest("missing-shard"), digest(names), summary)],
    )


def assemble(inquiry: Inquiry) -> tuple[Diagnosis, list[Details | None]]:
    run, window, findings = inquiry.context.run, inquiry.context.window, inquiry.findings
    subjects = [item if isinstance(item, TestResult) else None for item in inquiry.failed]
    redactor, ledger = inquiry.redactor, Ledger()
    failures: list[Failure] = []
    groups: list[Group] = []
    details: list[Details | None] = []
    experiments: list[Experiment] = []
    for number, members in enumerate(inquiry.groups(), 1):
        found = [_failure(subjects[i], findings[i], f"G{number}", ledger, redactor) for i in members]
        experiments += [
            msgspec.structs.replace(
                one, group=f"G{number}", evidence_id=ledger.cite(_without_passwords(item, redactor))
            )
            for index in members
            for one, item in findings[index].experiments
        ]
        lead = found[0]
        groups.append(
            Group(lead.group, lead.summary, lead.classification, lead.cause, lead.confidence, len(found))
        )
        failures += found
        details += [findings[index].details for index in members]
    playwright = run.playwright_version or next(
        (f.playwright_version for f in findings if f.playwright_version), None
    )
    totals = Totals(*(run.count(outcome) for outcome in ("passed", "failed", "flaky", "skipped", "not-run")))
    warnings = [
        *run.warnings,
        *window.warnings,
        *(w for f in findings for w in f.warnings),
        *inquiry.warnings,
        *_gaps(window, failures, totals, run),
    ]
    diagnosis = Diagnosis(
        SCHEMA_VERSION,
        {"truegreen": __version__, **({"playwright": redactor.mask(playwright)} if playwright else {})}
        | inquiry.versions,
        [redactor.mask_name(warning) for warning in dict.fromkeys(warnings)],
        [redactor.mask_name(source) for source in run.sources],
        totals,
        window.comparison,
        failures,
        groups,
        ledger.entries(),
        experiments,
        inquiry.agent,
    )
    return diagnosis, details


def _failure(
    result: TestResult | None, finding: Finding, group_id: str, ledger: Ledger, redactor: Redactor
) -> Failure:
    verdict = finding.verdict
    evidence = [_without_passwords(item, redactor) for item in verdict.evidence]
    if past := finding.standing:
        subject = redactor.mask_name(result.test.full_title) if result else None
        told = f"{past.summary}\n{past.outcomes}".strip()
        evidence.append(Evidence("", "history", "truegreen history show", told, subject=subject))
    has_hunk = any(item.kind == "hunk" for item in evidence)
    return Failure(
        _masked(result.test, redactor) if result else None,
        result is not None and result.outcome == "flaky",
        verdict.classification,
        verdict.cause,
        verdict.confidence,
        redactor.mask(verdict.summary),
        next_step(verdict.cause, verdict.classification, verdict.would_decide, has_hunk),
        verdict.suspect_commits,
        list(dict.fromkeys(map(ledger.cite, evidence))),
        group_id,
        verdict.signals,
        list(dict.fromkeys(verdict.would_decide)),
        finding.missing,
        [attempt.status for attempt in result.attempts] if result else [],
        finding.standing,
    )


def _without_passwords(evidence: Evidence, redactor: Redactor) -> Evidence:
    """One failure's evidence may hold a password that only another revealed."""
    return msgspec.structs.replace(evidence, excerpt=redactor.mask_known(evidence.excerpt))


def _masked(test: TestId, redactor: Redactor) -> TestId:
    mask = redactor.mask_name
    return TestId(
        mask(test.title), tuple(map(mask, test.describe)), mask(test.file), test.line, mask(test.project)
    )


def _gaps(window: Window, failures: list[Failure], totals: Totals, run: Run) -> list[str]:
    names = {"trace": "trace", "screenshot": "screenshot", "dom": "DOM", "diff": "diff of the app"}
    gaps = Counter(
        gap
        for f in failures
        for gap in f.missing
        if gap.source != "dom" or all(g.source != "trace" for g in f.missing)
    )
    warnings = [
        f"No {names[gap.source]} for {counted(count, 'failure')}. {gap.remedy}."
        for gap, count in gaps.items()
    ]
    compared = window.comparison
    if failures and compared.base and not compared.commits and compared.source != "history":
        warnings.append(
            "There is no commit after the base. If the last green commit is an earlier one, pass it "
            "with --base."
        )
    if compared.source == "recent-commits" and not compared.commits:
        warnings.append(f"Only the uncommitted changes were searched. {window.remedy}.")
    elif compared.source in ("recent-commits", "report-diff"):
        searched = (
            "the report's own diff was"
            if compared.source == "report-diff"
            else (
                f"the last {counted(compared.commits, 'commit')} {'was' if compared.commits == 1 else 'were'}"
            )
        )
        warnings.append(f"The last green commit is not known, so {searched} searched. {window.remedy}.")
    if totals.not_run:
        warnings.append(
            f"{counted(totals.not_run, 'test')} did not run to the end, so nothing is known of "
            f"{'it' if totals.not_run == 1 else 'them'}."
        )
    if not failures and not totals.passed and run.form != "traces":
        warnings.append("No test passed or failed in this run, so nothing was checked.")
    return warnings
