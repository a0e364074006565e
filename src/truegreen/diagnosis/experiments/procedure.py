"""The experiments for one failure, each chosen by the results of those before it."""

import re
from typing import Literal

import msgspec

from truegreen.core.addresses import leads_to_this_machine
from truegreen.diagnosis.experiments import target
from truegreen.diagnosis.experiments.bisecting import bisect
from truegreen.diagnosis.experiments.lab import OutOfTime, Trial
from truegreen.diagnosis.experiments.subject import Series, State, Subject, runs_against_luck
from truegreen.runs.model import TestResult
from truegreen.testcode.roles import side_of

Side = Literal["app", "tests", "both"]
_AGAIN = 3
_AGAIN_IF_FLAKY = 6
_RECENT = 10
_LOCKS = re.compile(
    r"(?:.*/)?(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|[^/]*\.lockb?|requirements[^/]*\.txt"
    r"|\.gitmodules)"
)


class Results(msgspec.Struct):
    """What is None or empty was not tried, or not found."""

    at_red: State | None = None
    reds: list[Trial] = []  # where it failed as in the red run
    passes: int = 0  # at the red commit
    needs_others: bool = False  # it passes alone, and fails after other tests
    fixed_app: str = ""  # why the app could not be varied
    other_address: str = ""  # where the red run went, if the experiments went elsewhere
    at_base: State | None = None
    is_base_sure: bool = False
    has_no_commits: bool = False  # the base is the red commit, and no run shows that it was green
    stale_dependencies: str = ""  # a lock file that changed, while all runs had today's packages
    culprits: list[str] = []
    side: Side | None = None
    green: Trial | None = None  # the nearest to the red commit
    first_red: Trial | None = None  # the nearest to that
    trouble: str = ""
    ran_out: bool = False


def investigate(subject: Subject, suspects: list[str]) -> Results:
    results = Results()
    try:
        _reproduce(subject, results)
        if results.reds and not results.fixed_app:
            _compare_commits(subject, results, suspects)
    except OutOfTime:
        results.ran_out = True
    return results


def _reproduce(subject: Subject, results: Results) -> None:
    lab, where = subject.lab, f"again at {subject.lab.name_of(subject.lab.red)}"
    is_test = isinstance(subject.failed, TestResult)
    series = subject.run("again", lab.red, f"{where}, alone" if is_test else where, _AGAIN if is_test else 1)
    if series.state == "flaky" or (series.state == "passed" and subject.was_flaky):
        subject.log.pop()
        series = subject.run("again", lab.red, f"{where}, alone", _AGAIN_IF_FLAKY)
    _note_the_target(subject, series.trials[0], results)
    _take(series, subject, results)
    for selection in subject.with_those_before() if series.state in ("passed", "differs") else ():
        subject.selection = selection
        in_order = subject.run("in-order", lab.red, f"{where}, after the {len(selection) - 1} before it", 1)
        if in_order.state == "failed":
            results.needs_others = series.state == "passed"
            _take(in_order, subject, results)
            return
    if not results.reds:
        subject.selection = (subject.selected,)
    elif series.state == "flaky":
        subject.repeats = runs_against_luck(len(results.reds) + 1, results.passes)


def _take(series: Series, subject: Subject, results: Results) -> None:
    results.at_red, results.passes = series.state, series.states.count("passed")
    results.reds = [
        trial for trial, state in zip(series.trials, series.states, strict=True) if state == "failed"
    ]
    results.trouble = subject.trouble_in(series.trials[-1])


def _note_the_target(subject: Subject, trial: Trial, results: Results) -> None:
    lab, failed = subject.lab, subject.failed
    theirs = target.address_in(lab.inquiry.context, failed if isinstance(failed, TestResult) else None)
    ours = target.address_in(lab.context_of(trial), trial.result_of(subject.selected))
    is_local = theirs is not None and leads_to_this_machine(theirs.hostname or "")
    results.fixed_app = target.why_fixed(lab, trial, ours or (theirs if is_local else None))
    if theirs and ours and theirs.netloc != ours.netloc:
        results.other_address = theirs.netloc.rpartition("@")[2]


def _compare_commits(subject: Subject, results: Results, suspects: list[str]) -> None:
    lab, worktree = subject.lab, subject.lab.worktree
    window = lab.inquiry.context.window
    is_told = window.comparison.source in ("option", "report") and not window.is_base_red
    results.is_base_sure = is_told or subject.last_green is not None
    base = (
        subject.last_green
        or lab.base
        or worktree.repo.text("rev-list", "--first-parent", f"-n{_RECENT + 1}", lab.head).split()[-1]
    )
    if (fork := worktree.repo.text("merge-base", base, lab.red) or base) != base:
        # The branch has moved on, so what is green there may have been mended since.
        base, results.is_base_sure = fork, False
    if base == lab.red:
        results.has_no_commits = subject.last_green is None
        results.at_base = results.at_red if results.is_base_sure else None
        return
    changed = worktree.git.changed(base, lab.red)
    if not lab.settings.setup:
        results.stale_dependencies = next(filter(_LOCKS.fullmatch, changed), "")
    name = "the last green commit" if results.is_base_sure else "the base"
    at_base = subject.run("at-base", base, f"at {name} {base[:8]}", subject.repeats)
    results.at_base, results.green = at_base.state, at_base.first("passed")
    results.trouble = subject.trouble_in(at_base.trials[-1])
    if at_base.state in ("failed", "flaky"):
        return
    holds_tests = tests_moved = False
    if _side_of(subject, changed) == "both":
        old_tests = worktree.mixed(lab.red, base, lab.is_test_file)
        new_tests = worktree.mixed(base, lab.red, lab.is_test_file)
        on_new_app = subject.run(
            "old-tests", old_tests, "with the old tests on the new app", subject.repeats, lab.red
        )
        on_old_app = subject.run(
            "new-tests", new_tests, "with the new tests on the old app", subject.repeats, base
        )
        holds_tests = on_old_app.state == "passed"
        tests_moved = (on_new_app.state, on_old_app.state) == ("passed", "failed")
        results.green = on_old_app.trials[0] if holds_tests else results.green
    suspect = next((one for one in suspects[:1] if worktree.repo.is_ancestor(base, lab.parent_of(one))), None)
    if (
        at_base.state == "absent"
        and not holds_tests
        and suspect
        and _side_of(subject, _touched(subject, suspect)) == "app"
    ):
        # The test may be older than its title, and its feature newer than the base.
        parent = lab.parent_of(suspect)
        mixture = worktree.mixed(parent, lab.red, lab.is_test_file)
        ahead = subject.run(
            "new-tests", mixture, f"with the new tests at {parent[:8]}", subject.repeats, parent
        )
        if ahead.state == "passed":
            base, holds_tests, results.green = parent, True, ahead.trials[0]
    if not holds_tests and at_base.state not in ("passed", "absent"):
        return

    def is_bad(commit: str) -> bool | None:
        tried = worktree.mixed(commit, lab.red, lab.is_test_file) if holds_tests else commit
        series = subject.run("bisect", tried, f"at {commit[:8]}", subject.repeats, commit)
        results.green = series.trials[0] if series.state == "passed" else results.green
        results.first_red = series.first("failed") or results.first_red
        return {"passed": False, "absent": False, "failed": True, "flaky": True}.get(series.state)

    found = bisect(worktree.repo, base, lab.red, suspects, is_bad)
    results.ran_out = found.ran_out
    results.culprits = [sha for sha in dict.fromkeys(suspects) if sha in found.candidates]
    results.culprits += [sha for sha in found.candidates if sha not in suspects]
    touched = [path for sha in found.candidates[:20] for path in _touched(subject, sha)]
    side = "app" if holds_tests else _side_of(subject, touched)
    results.side = "tests" if side == "both" and tests_moved and len(found.candidates) > 1 else side


def _touched(subject: Subject, commit: str) -> list[str]:
    return subject.lab.worktree.git.changed(subject.lab.parent_of(commit), commit)


def _side_of(subject: Subject, paths: list[str]) -> Side:
    sides = {subject.lab.is_test_file(path) for path in paths if side_of(path, frozenset()) != "other"}
    return "both" if len(sides) == 2 else "tests" if sides == {True} else "app"
