"""The fourth gate: each changed locator has its proof, and each changed expectation its commit."""

from collections.abc import Iterator
from contextlib import ExitStack

from truegreen.core.text import counted
from truegreen.diagnosis.examine import open_scene
from truegreen.diagnosis.experiments.lab import Selection, Trial
from truegreen.diagnosis.experiments.settling import Case
from truegreen.diagnosis.scene import Scene
from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Report
from truegreen.repair.model import GATES, Gate, Patch
from truegreen.repair.proof import Proof, changed_terms, prove
from truegreen.repair.sources import Sources, covers, sites_of
from truegreen.runs.rerun.commands import Selected
from truegreen.runs.trace.alignment import aligned
from truegreen.runs.trace.model import Step

_OF_LOCATORS = (Kind.LOCATOR_CHANGED.id, Kind.LOCATOR_WIDENED.id)
_RUNS_COMPARED = 3


class ProofGate:
    def __init__(self, case: Case, patch: Patch, report: Report, after: Sources) -> None:
        self.case, self.lab, self.patch, self.report, self.after = case, case.lab, patch, report, after
        self.findings = [one for one in report.findings if one.rule_id in _OF_LOCATORS]
        self.proofs: list[Proof] = []
        self._proven: set[int] = set()  # among the findings
        # An edit that only steps with no element have shown so far, such as a check that one is hidden.
        self._seen: dict[frozenset[str], str] = {}

    def check(self, runs: list[tuple[Selection, list[Trial]]]) -> Gate:
        """Tests beyond the group count only while something is open. Raises OutOfTime."""
        green = self.case.results.green
        for selection, trials in runs:
            if green and self._open():
                earlier = next(self.case.trials(green.commit, selection, "recording the green run"))
                if flaw := next(filter(None, self._flaws(selection, earlier, trials[:_RUNS_COMPARED])), ""):
                    return Gate(4, GATES[4], False, flaw)
        if unproven := self._open():
            return Gate(4, GATES[4], False, f"No green run shows the element for this change: {unproven}")
        told = [
            f"{counted(len(self.proofs), 'locator')} found the green run's element, with the same effect."
        ] * bool(self.proofs)
        told += [
            f"Commit {sha[:8]} announces the change that the test now follows."
            for sha in self.patch.commits()
        ]
        return Gate(4, GATES[4], True, " ".join(told) or "No locator and no expected value changed.")

    def _open(self) -> str:
        unproven = [one.message for at, one in enumerate(self.findings) if at not in self._proven]
        return next(filter(None, [*unproven, *self._seen.values()]), "")

    def _flaws(self, selection: Selection, green: Trial, patched: list[Trial]) -> Iterator[str]:
        for result in patched[0].run.results if patched[0].run else ():
            selected = next((one for one in selection if one.is_test(result.test)), None) or self.lab.select(
                result.test
            )
            with ExitStack() as stack:
                scenes = [self._scene(stack, trial, selected) for trial in (green, *patched)]
                if selected and scenes[0] and scenes[1]:
                    for new, old in aligned(scenes[1].steps, scenes[0].steps).items():
                        if new.selector and (numbers := self._findings_at(selected, old, new)):
                            yield self._judged(
                                prove(scenes[0], old, [*filter(None, scenes[1:])], new), numbers, old, new
                            )

    def _scene(self, stack: ExitStack, trial: Trial, selected: Selected | None) -> Scene | None:
        result = trial.result_of(selected) if selected else None
        is_green = result is not None and result.outcome == "passed"
        return (
            stack.enter_context(open_scene(self.lab.context_of(trial), result))
            if result and is_green
            else None
        )

    def _findings_at(self, selected: Selected, old: Step, new: Step) -> set[int]:
        steps, positions = (
            self.after.steps_of(selected),
            self.after.positions_at(selected, new.stack, self.lab.locate),
        )
        # A read is no step of its own: its locator stands in the check that uses the value.
        steps = [steps[at] for at in positions] or steps * (new.selector != old.selector)
        sites = [site for step in steps for site in sites_of(step)]
        return {
            number
            for number, finding in enumerate(self.findings)
            for item in self.report.cited(finding)
            if item.kind == "after" and any(covers(site, item.path or "", item.line or 0) for site in sites)
        }

    def _judged(self, proof: Proof | None, numbers: set[int], old: Step, new: Step) -> str:
        if proof is None:
            if old.selector != new.selector:
                self._seen.setdefault(changed_terms(old, new), self.lab.inquiry.redactor.mask(new.locator))
            return ""
        self._seen[changed_terms(old, new)] = ""
        self._proven |= numbers
        self.proofs += [proof] * all((one.old, one.new) != (proof.old, proof.new) for one in self.proofs)
        flaw = proof.flaw
        if not proof.has_twins and any(
            self.findings[at].rule_id == Kind.LOCATOR_WIDENED.id for at in numbers
        ):
            flaw = flaw or "it picks by position among elements that are no twins"
        if proof.is_relabelled and not self.patch.commits("intended-change"):
            flaw = flaw or "the element has other words now, and no commit announces that"
        return f"{proof.new} is not proven: {flaw}." * bool(flaw)
