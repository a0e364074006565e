"""Turns an inquiry into the diagnosis: numbered, masked, and with a warning for each gap."""

from collections import Counter

import msgspec

from truegreen import __version__
from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.evidence import Evidence, Ledger
from truegreen.core.redaction import Redactor
from truegreen.core.text import counted
from truegreen.diagnosis.causes import next_step
from truegreen.diagnosis.changes.window import Window
from truegreen.diagnosis.examine import Examined
from truegreen.diagnosis.inquiry import Inquiry
from truegreen.diagnosis.model import (
    Details,
    Diagnosis,
    Experiment,
    Failure,
    Group,
    Totals,
)
from truegreen.runs.model import Run, TestId, TestResult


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
    result: TestResult | None, finding: Examined, group_id: str, ledger: Ledger, redactor: Redactor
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
            "with --base, or leave that out to search the newest commits."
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
