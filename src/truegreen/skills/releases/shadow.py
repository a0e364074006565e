"""Runs two versions on the same inputs, and says where they differ."""

import difflib
from collections import Counter
from collections.abc import Iterator, Sequence

from truegreen.bundle.cases import read_case_file, read_cases
from truegreen.core.errors import InputError
from truegreen.core.text import first_line, shorten
from truegreen.skills.document import head
from truegreen.skills.evaluation.engine import Means, run_cases
from truegreen.skills.evaluation.model import Result, Run
from truegreen.skills.releases.model import Difference, Shadowed
from truegreen.skills.releases.store import Store

_MOST_DIFF_LINES = 60
_FORMAT = 'Give one on each line, such as {"input": {"id": 7}}.'


def shadow(store: Store, inputs: str | None, means: Means) -> Shadowed:
    """On the file of inputs, or else on the cases of both."""
    store.check_exists()
    state = store.state()
    if state.shadow is None:
        raise InputError(f"{store.name} has no release in shadow. `truegreen skill release PATH` makes one.")
    if state.stable is None:
        raise InputError(
            f"{store.name} has no stable release to compare {state.shadow} with. Promote it first."
        )
    with store.unpacked(state.stable) as old, store.unpacked(state.shadow) as new:
        own = read_case_file(inputs, new, _FORMAT) if inputs else read_cases(new)[0]
        dropped = (
            [] if inputs else [one for one in read_cases(old)[0] if one.id not in {case.id for case in own}]
        )
        before, after = (
            run_cases(bundle, own, means, source=new) + run_cases(bundle, dropped, means, source=old)
            for bundle in (old, new)
        )
    not_run = [two.id for one, two in zip(before, after, strict=True) if not _can_compare(one, two)]
    failures, versions = (
        [one for one in after if one.status == "failed"],
        means.trials.versions if means.trials else {},
    )
    compared = len(after) - len(not_run)
    return Shadowed(
        *head([], versions),
        store.name,
        state.stable,
        state.shadow,
        compared,
        not_run,
        differences(before, after),
        failures,
    )


def differences(before: Sequence[Result], after: Sequence[Result]) -> list[Difference]:
    found = []
    for old, new in zip(before, after, strict=True):
        if not _can_compare(old, new):
            continue
        changes = list(_changes(old.runs, new.runs))
        # An agent never words an answer the same way twice.
        outputs = [one.runs[0].output.splitlines() if one.mode == "tool" else [] for one in (old, new)]
        rows = list(difflib.unified_diff(outputs[0], outputs[1], lineterm="", n=1))[2 : 2 + _MOST_DIFF_LINES]
        if changes or rows or old.status != new.status:
            found.append(
                Difference(new.id, old.status, new.status, changes, "".join(f"{row}\n" for row in rows))
            )
    return found


def _can_compare(old: Result, new: Result) -> bool:
    """Two runs that both came to nothing do not agree."""
    has_shown = any(not run.error for run in (*old.runs, *new.runs))
    return has_shown and all(
        one.status != "not_run" or (one.mode == "tool" and one.runs) for one in (old, new)
    )


def _changes(old: list[Run], new: list[Run]) -> Iterator[str]:
    before, after = [_facts(run) for run in old], [_facts(run) for run in new]
    for label in before[0]:
        was, now = (Counter(facts[label] for facts in runs).most_common(1)[0][0] for runs in (before, after))
        if was != now:
            yield f"{label}: {was or 'none'} → {now or 'none'}"


def _facts(run: Run) -> dict[str, str]:
    return {
        "status": ", ".join(run.statuses),
        "findings": ", ".join(run.findings or []),
        "error": shorten(first_line(run.error or run.tool_error), 200),
        "changed files": ", ".join(run.changed_files),
        "triggered": "" if run.triggered is None else "yes" if run.triggered else "no",
    }
