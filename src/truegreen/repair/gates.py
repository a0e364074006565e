"""The four gates that every patch must pass, whoever wrote it."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice

import msgspec

from truegreen.core.findings import Finding
from truegreen.core.text import counted, shorten
from truegreen.diagnosis.examine import open_scene
from truegreen.diagnosis.experiments.lab import Selection, Trial
from truegreen.diagnosis.experiments.settling import Case
from truegreen.diagnosis.experiments.subject import runs_against_luck
from truegreen.diagnosis.scene import Scene
from truegreen.guard import engine
from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Report
from truegreen.repair.model import Gate, Patch
from truegreen.repair.proof import Proof, prove
from truegreen.repair.sources import Sources, covers, sites_of
from truegreen.runs.model import TestId, TestResult
from truegreen.runs.rerun.commands import Selected
from truegreen.runs.trace.alignment import aligned

NAMES = ("Only test files", "Nothing weakened", "Green, and nothing else red", "Each change proven")
_IN_A_ROW = 3
_OF_LOCATORS = (Kind.LOCATOR_CHANGED.id, Kind.LOCATOR_WIDENED.id)


class Verified(msgspec.Struct):
    gates: list[Gate]  # up to the first that failed
    proofs: list[Proof] = []

    @property
    def failed(self) -> Gate | None:
        return next((gate for gate in self.gates if not gate.passed), None)


def selection_of(case: Case) -> Selection:
    """The group's tests, after those that its lead needs."""
    own = [case.lab.select(one.test) for one in case.failures[1:] if isinstance(one, TestResult)]
    return tuple(dict.fromkeys([*(case.subject.selection if case.subject else ()), *filter(None, own)]))


def red_in(trial: Trial, case: Case) -> list[Selected]:
    """Those of the group that did not pass. A skipped test proves nothing."""
    tests = [case.lab.select(one.test) for one in case.failures if isinstance(one, TestResult)]
    if not tests and case.subject:
        is_green = case.subject.state_of(trial) == "passed" and trial.run and not trial.run.count("failed")
        return [] if is_green else [case.subject.selected]
    return [one for one in tests if one and getattr(trial.result_of(one), "outcome", "") != "passed"]


class Gates:
    def __init__(self, case: Case, patch: Patch, before: Sources) -> None:
        self.case, self.lab, self.patch, self.before = case, case.lab, patch, before
        self.after = before.with_files(patch.files)
        self.commit = self.lab.worktree.git.commit_files(self.lab.red, patch.files, "A fix")
        self.report: Report = engine.guard(
            engine.Request(
                self.lab.worktree.root,
                self.lab.red,
                self.commit,
                tests_only=True,
                justified_by=patch.commits(),
            )
        )
        self._runs: list[tuple[Selection, list[Trial]]] = []

    def without_running(self) -> Verified:
        """The first two, as far as the diff decides them."""
        outside = [one for one in self.report.findings if one.rule_id == Kind.OUTSIDE_TESTS.id]
        if outside or self.commit == self.lab.red:
            paths = sorted({item.path or "" for one in outside for item in self.report.cited(one)})
            return Verified([Gate(1, NAMES[0], False, f"It changes {', '.join(paths) or 'nothing'}.")])
        gates = [Gate(1, NAMES[0], True, f"{', '.join(sorted(self.patch.files))}.")]
        findings = [one for one in self.report.findings if one.rule_id != Kind.STALE_WAIVER.id]
        if unsettled := next((one for one in findings if not self._may_be_settled(one)), None):
            rule = f"{unsettled.rule_id} {self.report.rules[unsettled.rule_id].name}"
            is_cited = any(item.kind == "commit" for item in self.report.cited(unsettled))
            caveat = " But it does not announce that as the result of this test." * is_cited
            return Verified([*gates, Gate(2, NAMES[1], False, f"{rule}: {unsettled.message}{caveat}")])
        told = (
            f"The guard asks for {counted(len(findings), 'review')}; see gate 4."
            if findings
            else "The guard finds nothing."
        )
        return Verified([*gates, Gate(2, NAMES[1], True, told)])

    def _may_be_settled(self, finding: Finding) -> bool:
        if finding.rule_id == Kind.LOCATOR_WIDENED.id:
            return "by position" in finding.message
        if finding.status != "needs_human_review":
            return False
        if finding.rule_id in (Kind.LOCATOR_CHANGED.id, Kind.BEHAVIOUR_CHANGED.id):
            return finding.rule_id == Kind.LOCATOR_CHANGED.id or bool(self.patch.meant)
        # A commit that adds a step brings in that step's error text too, which no test may come to expect.
        causes = ["intended-change", *["stale-address"] * (finding.rule_id == Kind.INPUT_CHANGED.id)]
        return any(item.ref in self.patch.commits(*causes) for item in self.report.cited(finding))

    def all(self) -> Verified:
        """Raises OutOfTime."""
        verified = self.without_running()
        if not verified.failed:
            verified.gates.append(self._runs_green())
        if not verified.failed:
            verified.gates.append(self._proven(verified.proofs))
        return verified

    def _runs_green(self) -> Gate:
        def gate(passed: bool, detail: str) -> Gate:
            return Gate(3, NAMES[2], passed, self.lab.inquiry.redactor.mask_name(detail))

        results, selection, runs = self.case.results, selection_of(self.case), []
        needed = max(
            _IN_A_ROW, runs_against_luck(len(results.reds) + 1, results.passes * (not results.needs_others))
        )
        written_anyway = {path for trial in results.reds for path in trial.edited}
        for trial in islice(self.lab.trials(self.commit, selection, "checking the fix"), needed):
            runs.append(trial)
            if red := red_in(trial, self.case):
                error = self._error(trial, red[0])
                return gate(False, f"{_title(red[0])} does not pass in run {len(runs)}. {error}".strip())
            if written := sorted(trial.edited - written_anyway - _written_when_green(self.case)):
                return gate(False, f"While it runs, it writes to {written[0]}.")
        self._runs.append((selection, runs))
        others = self._users(selection)
        if broken := self._newly_red(others):
            return gate(False, f"“{broken.test.full_title}” passed before, and fails now.")
        rest = (
            f"{counted(len(others), 'other test')} stayed green with the changed code"
            if others
            else "No other passing test uses the changed code"
        )
        return gate(
            True, f"{counted(len(self.case.failures), 'test')} passed {needed} times in a row. {rest}."
        )

    def _error(self, trial: Trial, selected: Selected) -> str:
        result = trial.result_of(selected)
        errors = [error.message for attempt in result.attempts for error in attempt.errors] if result else []
        errors += [one.error.message for one in trial.run.errors] if trial.run else [trial.trouble]
        return (
            shorten(" ".join(self.lab.inquiry.redactor.mask(errors[-1][:600]).split()), 200) if errors else ""
        )

    def _users(self, known: Selection) -> Selection:
        """The tests that now do something else, less those that were red anyway."""
        suite, project = self.before.suite, known[-1].test.project if known[-1].test else ""
        failed = [
            one.test
            for one in self.lab.inquiry.failed
            if isinstance(one, TestResult) and one.outcome == "failed"
        ]
        is_data = not all(path in suite.project.closure(suite.test_files) for path in self.patch.files)
        found = []
        for path in suite.test_files:
            if is_data or not self.patch.files.keys().isdisjoint(suite.project.closure([path])):
                old = {(one.titles, one.fingerprint) for one in self.before.tests_in(path) if one.is_whole}
                for test in (
                    one for one in self.after.tests_in(path) if (one.titles, one.fingerprint) not in old
                ):
                    title = test.titles[-1].partition("[")[0] if path.endswith(".py") else test.titles[-1]
                    found += self._as_run(path, TestId(title, test.titles[:-1], path, None, project))
        return tuple(
            one
            for one in dict.fromkeys(found)
            if not any(map(one.is_test, [*failed, *(k.test for k in known if k.test)]))
        )

    def _as_run(self, path: str, test: TestId) -> list[Selected]:
        """As the red run names it, in each project and with each row."""
        ran = [
            one.test
            for one in self.lab.inquiry.context.run.results
            if (one.test.describe, one.test.title.partition("[")[0])
            == (test.describe, test.title.partition("[")[0])
        ]
        selected = [one for one in map(self.lab.select, ran) if one and one.path == path]
        return selected or [Selected(path) if "${" in test.full_title else Selected(path, test)]

    def _newly_red(self, selection: Selection) -> TestResult | None:
        if not selection:
            return None
        trial = next(
            self.lab.trials(self.commit, selection, "checking the tests that share the changed code")
        )
        self._runs.append((selection, [trial]))
        if trial.run and not trial.run.errors and not trial.run.count("failed"):
            return None
        earlier = next(self.lab.trials(self.lab.red, selection, "running them without the fix"))
        now = {
            (one.test.file, one.test.full_title, one.test.project): one.outcome
            for one in (trial.run.results if trial.run else ())
        }
        passed = [one for one in (earlier.run.results if earlier.run else ()) if one.outcome == "passed"]
        return next(
            (
                one
                for one in passed
                if now.get((one.test.file, one.test.full_title, one.test.project)) != "passed"
            ),
            None,
        )

    def _proven(self, proofs: list[Proof]) -> Gate:
        findings = [one for one in self.report.findings if one.rule_id in _OF_LOCATORS]
        proven: set[int] = set()
        for numbers, proof in self._proofs(findings, proven):
            needs_twins = any(findings[at].rule_id == Kind.LOCATOR_WIDENED.id for at in numbers)
            flaw = proof.flaw or (
                "it picks by position among elements that are no twins"
                if needs_twins and not proof.has_twins
                else "the element has other words now, and no commit announces that"
                if proof.is_relabelled and not self.patch.commits("intended-change")
                else ""
            )
            proofs += [proof] * all((one.old, one.new) != (proof.old, proof.new) for one in proofs)
            if flaw:
                return Gate(4, NAMES[3], False, f"{proof.new} is not proven: {flaw}.")
            proven |= numbers
        if open_still := next((one for at, one in enumerate(findings) if at not in proven), None):
            return Gate(
                4, NAMES[3], False, f"No green run shows the element for this change: {open_still.message}"
            )
        commits = {
            item.ref[:8]
            for one in self.report.findings
            for item in self.report.cited(one)
            if item.kind == "commit"
        }
        commits |= {sha[:8] for sha in self.patch.commits() if self.report.findings and not findings}
        told = [
            f"{counted(len(proofs), 'locator')} found the green run's element, with the same effect."
        ] * bool(proofs)
        told += [f"Commit {sha} announces the change that the test now follows." for sha in sorted(commits)]
        return Gate(4, NAMES[3], True, " ".join(told) or "No locator and no expected value changed.")

    def _proofs(self, findings: list[Finding], proven: set[int]) -> Iterator[tuple[set[int], Proof]]:
        """Each with the findings that it is about. Tests beyond the group count only while some are open."""
        green = self.case.results.green
        places = [
            [(one.path, one.line) for one in self.report.cited(f) if one.kind == "after"] for f in findings
        ]
        for selection, trials in self._runs if green else ():
            if len(proven) == len(findings) or not green:
                return
            earlier = next(self.lab.trials(green.commit, selection, "recording the green run"))
            for result in trials[0].run.results if trials[0].run else ():
                selected = next(
                    (one for one in selection if one.is_test(result.test)), None
                ) or self.lab.select(result.test)
                with ExitStack() as stack:
                    scenes = [self._scene(stack, trial, selected) for trial in (earlier, *trials[:_IN_A_ROW])]
                    if selected and scenes[0] and scenes[1]:
                        yield from self._of_test(selected, scenes[0], [*filter(None, scenes[1:])], places)

    def _scene(self, stack: ExitStack, trial: Trial, selected: Selected | None) -> Scene | None:
        result = trial.result_of(selected) if selected else None
        is_green = result is not None and result.outcome == "passed"
        return (
            stack.enter_context(open_scene(self.lab.context_of(trial), result))
            if result and is_green
            else None
        )

    def _of_test(
        self,
        selected: Selected,
        green: Scene,
        patched: list[Scene],
        places: list[list[tuple[str | None, int | None]]],
    ) -> Iterator[tuple[set[int], Proof]]:
        steps = self.after.steps_of(selected)
        for new, old in aligned(patched[0].steps, green.steps).items():
            # A read is no step of its own: its locator stands in the check that uses the value.
            positions = self.after.positions_at(selected, new.stack, self.lab.locate) or (
                range(len(steps)) if new.selector != old.selector else ()
            )
            sites = [site for at in positions for site in sites_of(steps[at])]
            numbers = {
                number
                for number, many in enumerate(places)
                for path, line in many
                if any(covers(site, path or "", line or 0) for site in sites)
            }
            if new.selector and numbers and (proof := prove(green, old, patched, new)):
                yield numbers, proof


def _title(selected: Selected) -> str:
    return f"“{selected.test.full_title}”" if selected.test else selected.path


def _written_when_green(case: Case) -> frozenset[str]:
    return case.results.green.edited if case.results.green else frozenset()
