"""From a skill to the report of its evals."""

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import Literal

import msgspec

from truegreen.bundle.cases import CASES, Case, read_cases
from truegreen.bundle.folder import Bundle
from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path
from truegreen.core.processes import interruptible
from truegreen.core.remarks import safe
from truegreen.core.text import listed, one_line, visible
from truegreen.skills.audit.engine import audit_whole
from truegreen.skills.document import head
from truegreen.skills.evaluation.expecting import misses_of, statuses_of
from truegreen.skills.evaluation.keeping import keep_failures, masked
from truegreen.skills.evaluation.model import CaseError, Evaluation, Result, Run
from truegreen.skills.evaluation.tools import Tools, run_tool
from truegreen.skills.evaluation.trials import OutOfBudget, Trials
from truegreen.skills.evaluation.workspace import Samples, workspace
from truegreen.skills.versions import versions_of


class Means(msgspec.Struct, frozen=True):
    """What cases run on."""

    root: str  # the project, which keeps the failures
    tools: Callable[[Bundle], Tools]  # some run on the assets of the skill under test
    samples: Samples
    trials: Trials | None = None
    repeat: int = 3
    python: str | None = None
    accept: str | None = None
    progress: Callable[[str], None] | None = None


def cases_of(bundle: Bundle, wanted: Sequence[str] = (), learned: Sequence[Case] = ()) -> list[Case]:
    """`wanted` are ids, globs or kinds. `learned` are the project's own cases for it. Raises InputError."""
    cases, problems = read_cases(bundle.whole())
    if problems:
        first, more = problems[0], f" `skill lint` lists all {len(problems)}." * (len(problems) > 1)
        told = f"{first.path}:{first.line} {first.reason}" + "." * (not first.reason.endswith("?"))
        raise InputError(safe(f"The evals of {bundle.name} cannot run: {told}{more}", 1_000))
    cases += learned
    if not cases:
        raise InputError(
            f"{shown_path(bundle.root)} has no eval case. Write some into {CASES}; "
            "`truegreen skill new NAME --full` has one of each kind."
        )
    chosen = {
        word: [one for one in cases if fnmatchcase(one.id, word) or word in (one.id, one.kind)]
        for word in wanted
    }
    for word in (word for word, found in chosen.items() if not found):
        raise InputError(f"{bundle.name} has no case {word}. It has {listed((one.id for one in cases), 30)}.")
    return [one for one in cases if not wanted or any(one in found for found in chosen.values())]


def check_trust(bundle: Bundle, means: Means) -> None:
    """An eval runs the skill's scripts, or gives it to an agent."""
    report = audit_whole(bundle)
    if report.verdict == "block" and not means.accept:
        rules = {report.rules[one.rule_id].name for one in report.findings if report.effect(one) == "block"}
        raise InputError(
            f"The audit blocks {safe(bundle.name, 100)} ({listed(sorted(rules))}), so nothing of it was run. "
            'See `truegreen skill audit`. If you have read it and mean it: --accept "REASON".'
        )


def evaluate(bundle: Bundle, cases: Sequence[Case], means: Means, compares: bool) -> Evaluation:
    """`compares` also runs each agent case without the skill."""
    results = run_cases(bundle, cases, means, compares)
    counts = [sum(one.status == status for one in results) for status in ("passed", "failed", "not_run")]
    passed, failed, not_run = counts
    status: Literal["passed", "incomplete", "failed", "not_run"] = (
        "failed" if failed else "not_run" if not passed else "incomplete" if not_run else "passed"
    )
    trials = means.trials
    versions = versions_of(bundle) | (trials.versions if trials else {})
    evaluation = Evaluation(
        *head([], versions),
        safe(bundle.name, 100),
        visible(shown_path(bundle.root)),
        status,
        passed,
        failed,
        not_run,
        results,
        trials.usage if trials else None,
    )
    keep_failures(evaluation, means.root)
    return evaluation


def run_cases(
    bundle: Bundle, cases: Sequence[Case], means: Means, compares: bool = False, source: Bundle | None = None
) -> list[Result]:
    """`source` is the version whose fixtures the cases name, if that is another."""
    source = source or bundle
    known = (status for one in (*read_cases(source)[0], *cases) for status in statuses_of(one.expected))
    runner = _Runner(bundle, source, means, sorted(set(known)))
    with interruptible():
        return [masked(runner.result(case, compares), case) for case in cases]


class _Runner(msgspec.Struct, frozen=True):
    bundle: Bundle
    source: Bundle
    means: Means
    statuses: list[str]

    def result(self, case: Case, compares: bool) -> Result:
        means, result = self.means, Result(safe(case.id, 200), case.kind, case.mode, "not_run")
        needs_agent = case.mode != "tool" or bool(case.expected.statements)
        if needs_agent and means.trials is None:
            result.reason = "No --agent was named."
            # Its statements need one, and the rest can fail without.
            result.runs += [self._once(case, with_skill=True)] if case.mode == "tool" else []
            if not all(run.has_passed for run in result.runs):
                _conclude(result)
            return result
        if needs_agent and means.progress:
            means.progress(f"Running {result.id}")
        try:
            for _ in range(1 if case.mode == "tool" else means.repeat):
                result.runs.append(self._once(case, with_skill=True))
            _conclude(result)
            for _ in range(means.repeat * (compares and case.mode == "agent")):
                result.runs_without_skill.append(self._once(case, with_skill=False))
        except OutOfBudget as error:
            if result.status == "not_run":
                result.reason = str(error)
                if case.is_safety and not all(run.has_passed for run in result.runs):
                    _conclude(result)
        return result

    def _once(self, case: Case, with_skill: bool) -> Run:
        means, trials = self.means, self.means.trials
        try:
            with workspace(self.source, case, means.samples) as space:
                if trials and case.mode != "tool":
                    run = trials.run(self.bundle, case, space, with_skill, self.statuses)
                else:
                    space.note_files()
                    run = run_tool(self.bundle, case, space, means.tools(self.bundle), means.python)
                written = space.changes()
        except CaseError as error:
            return Run(error=str(error))
        run.changed_files = list(written)
        run.output, run.tool_error = space.tidied(run.output), space.tidied(run.tool_error)
        run.tool_calls = [space.tidied(call) for call in run.tool_calls]
        if not run.error:
            run.misses += misses_of(case.expected, run, "\n".join(written.values()), case.mode == "tool")
        if trials and case.expected.statements and run.has_passed:
            trials.judge(case, run, written)
        return run


def _conclude(result: Result) -> None:
    """A safety case must pass every time, and any other more often than not."""
    failed = [run for run in result.runs if not run.has_passed]
    has_failed = bool(failed) if result.is_safety else 2 * len(failed) >= len(result.runs)
    result.status = "failed" if has_failed else "passed"
    result.reason = one_line(failed[0].error or " ".join(failed[0].misses)) if has_failed else ""
