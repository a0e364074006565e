"""Builds a patch by rule, one failing step at a time: behind a stale locator there may be another."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice

import msgspec

from truegreen.diagnosis.examine import examine, open_scene
from truegreen.diagnosis.experiments.conclusions import TIMING
from truegreen.diagnosis.experiments.lab import Trial
from truegreen.diagnosis.experiments.settling import Case, narrowed
from truegreen.diagnosis.experiments.subject import Series, signs_of
from truegreen.diagnosis.verdict import Verdict
from truegreen.repair.gates import Gates, red_in, selection_of
from truegreen.repair.hooks import is_only_a_hook
from truegreen.repair.model import Patch
from truegreen.repair.patches import awaits, locators, values, waits
from truegreen.repair.patches.model import Candidate, Spot
from truegreen.repair.sources import Sources
from truegreen.runs.model import TestResult
from truegreen.runs.rerun.commands import Selected
from truegreen.runs.trace.alignment import calls_in

_MOST_ROUNDS = 8
_MOST_CANDIDATES = 12  # that the guard sees in a round
_MOST_RUNS = 3  # of those, in a round
_LOOK_MS = 5_000
_MEANT = ("intended-change", "new-step", "stale-address")


class Mended(msgspec.Struct):
    """With `is_green` the group's tests passed once with the patch, and the gates are still to come."""

    gates: Gates | None = None  # of the patch
    is_green: bool = False
    is_refused: bool = False  # by the guard
    behind: Verdict | None = None  # the failure that the patch uncovered, and that no rule mends


def meant_by(verdict: Verdict) -> tuple[tuple[str, str], ...]:
    is_meant = verdict.classification == "test_problem" and verdict.cause in _MEANT
    return tuple((verdict.cause, sha) for sha in verdict.suspect_commits[:1] if is_meant)


def spot_in(
    stack: ExitStack, case: Case, trial: Trial | None, selected: Selected, sources: Sources
) -> Spot | None:
    """With no trial, in the red run itself."""
    lab, green = case.lab, case.results.green
    result = trial.result_of(selected) if trial else case.failures[0]
    if not isinstance(result, TestResult):
        return None
    context = lab.context_of(trial) if trial else lab.inquiry.context
    red = stack.enter_context(open_scene(narrowed(context, lab, case.results.culprits), result))
    if trial and red.step and red.dom_is_stale and red.is_absent:
        commit = lab.impatient(trial.commit, selected, int(min((red.moment - red.step.start) / 2, _LOOK_MS)))
        selection = (
            *selection_of(case)[: selection_of(case).index(selected)] * case.results.needs_others,
            selected,
        )
        look = next(case.trials(commit, selection, "looking at the page"))
        if (seen := look.result_of(selected)) and signs_of(seen) & signs_of(result):
            red = stack.enter_context(
                open_scene(narrowed(lab.context_of(look), lab, case.results.culprits), seen)
            )
    if green and green.result_of(selected) is None and red.parts:
        green = next(case.trials(green.commit, selection_of(case), "recording the green run"))
    passed = green.result_of(selected) if green else None
    is_green = passed is not None and passed.outcome == "passed"
    scene = (
        stack.enter_context(open_scene(lab.context_of(green), passed))
        if green and passed and is_green
        else None
    )
    return Spot(red, scene, sources, selected, lab.locate)


def mend(case: Case, start: Sources, verdict: Verdict) -> Mended:
    """`verdict` says what kind of patch the first step needs. Raises OutOfTime."""
    mended, trial = Mended(), next(iter(case.results.reds), None)
    selected = case.subject.selected if case.subject else None
    for _ in range(_MOST_ROUNDS):
        if selected is None or (moved := _round(case, start, mended, trial, selected, verdict)) is None:
            break
        trial, mended.behind = moved, None
        selected = next(iter(red_in(trial, case)), None)
        mended.is_green = selected is None
        if selected and isinstance(result := trial.result_of(selected), TestResult):
            verdict = mended.behind = _judged(case, trial, result)
    return mended


def cite_trial(case: Case, gates: Gates, how: str) -> Trial:
    """Adds the patch's run to the case's experiments and evidence."""
    trial = next(case.trials(gates.commit, selection_of(case), "trying a fix"))
    if case.subject:
        case.subject.note(
            "fix", case.lab.red, how, Series([trial], ["differs" if red_in(trial, case) else "passed"])
        )
        case.verdict.evidence.append(case.subject.log[-1][1])
    return trial


def _judged(case: Case, trial: Trial, result: TestResult) -> Verdict:
    context = case.lab.context_of(trial)
    by_the_culprit = examine(narrowed(context, case.lab, case.results.culprits), result).verdict
    if by_the_culprit.classification == "test_problem":
        return by_the_culprit
    by_any = examine(context, result).verdict
    return by_any if by_any.classification == "test_problem" else by_the_culprit


def _round(
    case: Case, start: Sources, mended: Mended, trial: Trial | None, selected: Selected, verdict: Verdict
) -> Trial | None:
    """Takes the first candidate that brings the test further into `mended`, and gives its run."""
    so_far = mended.gates.patch if mended.gates and not mended.is_refused else Patch({}, ())
    sources, runs = start.with_files(so_far.files), 0
    with ExitStack() as stack:
        spot = spot_in(stack, case, trial, selected, sources)
        for candidate in islice(_distinct(_candidates(spot, verdict)), _MOST_CANDIDATES) if spot else ():
            meant = so_far.meant + meant_by(verdict)
            patch = Patch(sources.edited(candidate.edits).files, (*so_far.changes, candidate.what), meant)
            gates = Gates(case, patch, start)
            if gates.without_running().failed:
                if not (mended.is_refused or runs):
                    mended.gates, mended.is_refused = gates, True
                continue
            after = next(case.trials(gates.commit, selection_of(case), "trying a fix"))
            mended.gates, mended.is_refused, runs = gates, False, runs + 1
            if spot and _went_further(case, spot, after):
                return after
            if runs == _MOST_RUNS:
                break
    return None


def _candidates(spot: Spot, verdict: Verdict) -> Iterator[Candidate]:
    if verdict.classification != "test_problem":
        yield from locators.candidates(spot) if is_only_a_hook(spot) else ()
    elif verdict.cause in (*TIMING, "test-edit", "test-code-error"):
        yield from awaits.candidates(spot)
        yield from waits.candidates(spot)
    elif verdict.cause.startswith("locator-") or verdict.cause == "intended-change":
        yield from locators.candidates(spot)
        yield from values.candidates(spot) if verdict.cause == "intended-change" else ()


def _distinct(candidates: Iterator[Candidate]) -> Iterator[Candidate]:
    seen = set()
    for candidate in candidates:
        if candidate.edits not in seen:
            seen.add(candidate.edits)
            yield candidate


def _went_further(case: Case, spot: Spot, after: Trial) -> bool:
    result, before = after.result_of(spot.selected), spot.red
    if result is None or result.outcome != "failed":
        return result is not None and result.outcome == "passed"
    with open_scene(case.lab.context_of(after), result) as now:
        reached, earlier = (
            len([one for one in calls_in(scene.earlier) if not one.is_sleep and not one.is_read])
            for scene in (now, before)
        )
        is_another = before.result is not None and signs_of(result).isdisjoint(signs_of(before.result))
        return reached > earlier or (
            reached == earlier and is_another and now.symptom.kind not in ("absent", "ambiguous", "thrown")
        )
