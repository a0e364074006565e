"""Coverage as one self-contained page."""

from collections import defaultdict
from importlib.resources import files

from truegreen.api.coverage.model import Coverage, OperationCoverage
from truegreen.api.coverage.views import wording
from truegreen.core.pages import render

_STATES = {
    "succeeded": "Tested with success",
    "refused": "Tested, never with success",
    "setup-only": "Only in set-up",
    "untouched": "Not tested",
}


def to_html(coverage: Coverage) -> str:
    by_tag: dict[str, list[OperationCoverage]] = defaultdict(list)
    for one in coverage.operations:
        by_tag[one.tag].append(one)
    return render(
        files("truegreen.api.coverage.views"),
        f"API coverage of {coverage.document.name}",
        coverage=coverage,
        wording=wording,
        evidence={one.id: one for one in coverage.evidence},
        by_tag=by_tag,
        states=_STATES,
        state_of=_state_of,
        counts={state: sum(_state_of(one) == state for one in coverage.operations) for state in _STATES},
    )


def _state_of(operation: OperationCoverage) -> str:
    if operation.state != "tested":
        return operation.state
    return "succeeded" if operation.has_succeeded else "refused"
