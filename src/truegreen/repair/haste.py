"""A last experiment where a test looks only once: is the app as right and as fast as it was?"""

from contextlib import ExitStack

from truegreen.diagnosis.examine import open_scene
from truegreen.diagnosis.experiments.settling import Case
from truegreen.diagnosis.intent.message import read_message
from truegreen.diagnosis.scene import Scene
from truegreen.diagnosis.signals.slowness import slower_app
from truegreen.diagnosis.verdict import Verdict
from truegreen.repair.mending import Mended, cite_trial, mend, spot_in
from truegreen.repair.sources import Sources
from truegreen.runs.trace.model import Step

_OF_A_VALUE = ("wrong-value", "value-drift", "value-changed")
_SLOWER = 1.5  # times as long,
_NOISE_MS = 300  # and this much more


def settle_read(case: Case, sources: Sources) -> Mended | None:
    """A commit may show something at once, and so end a test's luck. Raises OutOfTime."""
    verdict, results, subject = case.verdict, case.results, case.subject
    # What a commit announces may be a passing text, such as "Loading", which no test should come to expect.
    is_meant = verdict.cause == "intended-change"
    if not (subject and results.reds and results.culprits and (is_meant or verdict.cause in _OF_A_VALUE)):
        return None
    with ExitStack() as stack:
        spot = spot_in(stack, case, results.reds[0], subject.selected, sources)
        if not (spot and spot.green and spot.red.reading) or spot.red.symptom.waits:
            return None
        if not (is_meant or _looked_too_early(spot.red, spot.red.reading)):
            return None
        took = _time_in_requests(spot.green)
    summary = "The test looks once, too early. An assertion that waits finds the expected value."
    hasty = Verdict("test_problem", "race", "medium", summary, verdict.evidence, verdict.suspect_commits)
    mended = mend(case, sources, hasty)
    if mended.gates is None or not mended.is_green:
        return None
    trial = cite_trial(case, mended.gates, "with an assertion that waits")
    if result := trial.result_of(subject.selected):
        with open_scene(case.lab.context_of(trial), result) as patched:
            is_as_fast = _time_in_requests(patched) <= took * _SLOWER + _NOISE_MS
        if is_meant or (is_as_fast and not mended.gates.verified.failed):
            hasty.signals = ["experiments"]
            case.decide(hasty)
    return mended


def _looked_too_early(scene: Scene, read: Step) -> bool:
    """A commit that promises to change nothing may not change when the page answers either."""
    is_busy = any(one.is_data and one.open_at(read.end or read.start) for one in scene.recent_requests)
    only_tidies = any(read_message(one.message).restructures for one in scene.changes.commits)
    return is_busy and not only_tidies and slower_app(scene) is None


def _time_in_requests(scene: Scene) -> float:
    return sum(one.duration or 0 for one in scene.requests if one.is_data and scene.is_of_the_site(one.host))
