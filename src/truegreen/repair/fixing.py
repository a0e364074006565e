"""Finds a patch for a test problem, by rule and then by agent, and takes it through the gates."""

import msgspec

from truegreen.agents.model import is_of_a_forge
from truegreen.diagnosis.consulting.consultant import Consultant
from truegreen.diagnosis.experiments.conclusions import TIMING
from truegreen.diagnosis.experiments.lab import OutOfTime
from truegreen.diagnosis.experiments.settling import Case
from truegreen.repair.gates import Gates, Verified
from truegreen.repair.mending import Mended, meant_by, mend
from truegreen.repair.model import Patch
from truegreen.repair.sources import Sources

_ATTEMPTS = 2
_OUT_OF_TIME = "The time budget ran out before a patch was proven. Raise it with --budget."
_TASK = (
    "This is a test problem. Make the smallest edit to the tests that mends it, where the locator or value "
    "is defined, in the file's own style. You cannot run the tests; they are run for you afterwards. If you "
    "find that the app is at fault, edit nothing and say so."
)


class Fixed(msgspec.Struct):
    """`why_not` is empty for a patch that passed all gates."""

    why_not: str
    patch: Patch | None = None
    verified: Verified | None = None


def fix(case: Case, sources: Sources, mended: Mended | None, consultant: Consultant | None) -> Fixed:
    results = case.results
    if case.verdict.cause == "feature-removed":
        return Fixed(
            "The test is obsolete: its feature was removed on purpose. Deleting it is a person's decision."
        )
    if results.at_red in (None, "broken", "differs", "absent"):
        return Fixed("The test could not be run again here, so no patch could be proven.")
    if results.at_red == "passed" and not _may_be_luck(case):
        return Fixed("The failure did not come back here, so a green run would prove nothing about a patch.")
    result = Fixed("")
    try:
        result = _by_rule(case, mended or mend(case, sources, case.verdict))
        return _by_agent(case, sources, consultant, result) if consultant and result.why_not else result
    except OutOfTime:
        warnings = case.lab.inquiry.warnings
        warnings += [_OUT_OF_TIME] * (_OUT_OF_TIME not in warnings)
        return msgspec.structs.replace(result, why_not=f"{result.why_not} {_OUT_OF_TIME}".strip())


def _may_be_luck(case: Case) -> bool:
    return case.verdict.cause in TIMING or getattr(case.failures[0], "outcome", "") == "flaky"


def _by_rule(case: Case, mended: Mended) -> Fixed:
    if mended.gates is None:
        lacks_a_green_run = case.verdict.cause.startswith("locator-") and case.results.green is None
        if lacks_a_green_run:
            return Fixed("No green run shows which element the test used, so none can be proven the same.")
        gone = next(
            (one.excerpt.rpartition("\nNow ")[2] for one in case.verdict.evidence if one.kind == "element"),
            "",
        )
        return Fixed(
            f"No element is provably the same: {gone}"
            if "\n" not in gone and gone
            else "No rule repairs this."
        )
    return _gated(mended.gates)


def _gated(gates: Gates) -> Fixed:
    verified = gates.verified
    failed = verified.failed
    why_not = f"The patch failed gate {failed.number}, “{failed.name}”: {failed.detail}" if failed else ""
    return Fixed(why_not, gates.patch, verified)


def _by_agent(case: Case, sources: Sources, consultant: Consultant, result: Fixed) -> Fixed:
    task, tried = _TASK, []
    case.lab.withheld = is_of_a_forge  # its code is about to run
    for _ in range(_ATTEMPTS):
        opinion = consultant.ask(case, task, may_edit=True)
        if opinion is None or opinion.files in tried:
            break
        if not opinion.files or opinion.answer.classification != "test_problem":
            answer = opinion.answer
            said = f"{consultant.name} proposes no patch, and says {answer.classification}: {answer.summary}"
            return msgspec.structs.replace(result, why_not=f"{result.why_not} {said}")
        tried.append(opinion.files)
        # Only the rules say what was meant, or an agent could justify any value that a bug brought in.
        patch = Patch(
            opinion.files, (opinion.answer.proposed_change,), meant_by(case.verdict), consultant.name
        )
        result = _gated(Gates(case, patch, sources))
        if not result.why_not:
            break
        task = f"{_TASK} This is your last attempt. Your first one was undone. {result.why_not}"
    return result
