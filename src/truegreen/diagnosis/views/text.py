"""The diagnosis for a terminal: groups first, a few lines each."""

import click

from truegreen.core.classes import CLASS_NAMES
from truegreen.core.evidence import Evidence
from truegreen.core.style import joined
from truegreen.core.terminal import LABEL_WIDTH, labelled, terminal_width, wrapped
from truegreen.core.text import counted, first_line, shorten
from truegreen.diagnosis.model import Diagnosis, Failure, Group
from truegreen.diagnosis.views import wording

_COLOURS = {"app_regression": "red", "test_problem": "yellow", "environment": "blue", "unknown": "magenta"}
_MOST_TESTS = 3
_MOST_HUNK_LINES = 4
_TELLING = ("request", "console", "output", "source", "report")


def to_text(diagnosis: Diagnosis, colour: bool, endings: dict[str, list[str]] | None = None) -> str:
    """`endings` are more lines for groups. Where they have a next step, the group's own is left out."""
    width = terminal_width()
    evidence, members = wording.evidence_by_id(diagnosis), wording.members(diagnosis)
    lines = [click.style(wording.headline(diagnosis), bold=True, fg=None if diagnosis.failures else "green")]
    lines += filter(None, [wording.comparison(diagnosis)])
    for group in diagnosis.groups:
        failures = members[group.id]
        cited = [evidence[number] for number in failures[0].evidence_ids]
        ending = (endings or {}).get(group.id, [])
        has_its_own = any(click.unstyle(line).startswith("    next") for line in ending)
        lines += ["", *_group(group, failures, cited, width), *ending]
        lines += [] if has_its_own else _next_steps(failures[0], width - 4 - LABEL_WIDTH)
    lines += ["", use] if endings is None and (use := wording.agent_use(diagnosis)) else []
    return joined(lines, colour)


def _group(group: Group, failures: list[Failure], cited: list[Evidence], width: int) -> list[str]:
    lead = failures[0]
    name = click.style(CLASS_NAMES[group.classification], fg=_COLOURS[group.classification], bold=True)
    size = f", {counted(len(failures), 'test')}" if len(failures) > 1 else ""
    lines = [f"{group.id}  {name}: {group.cause} ({group.confidence} confidence{size})"]
    lines += [f"    {line}" for line in wrapped(group.summary, width - 4)]
    room = width - 4 - LABEL_WIDTH
    tests = []
    for failure in (failure for failure in failures[:_MOST_TESTS] if failure.test):
        tests.append(shorten(_test(failure), room))
        tests += [shorten(f"  {failure.summary}", room)] * (failure.cause != group.cause)
    tests += [f"and {len(failures) - _MOST_TESTS:,} more"] * (len(failures) > _MOST_TESTS)
    lines += labelled("test" if len(tests) == 1 else "tests", tests)
    telling = [item for item in cited if item.kind in _TELLING][:1]
    hunk = next((item for item in cited if item.kind == "hunk"), None)
    for item in telling or ([] if hunk else cited[:1]):
        lines += labelled(item.kind, [shorten(first_line(item.excerpt), room)])
    for item in [item for item in cited if item.kind == "commit"][:1]:
        lines += labelled("commit", [shorten(f"{item.ref[:8]} {first_line(item.excerpt)}", room)])
    lines += labelled(
        "suspects", [", ".join(sha[:8] for sha in lead.suspect_commits[1:])] * (len(lead.suspect_commits) > 1)
    )
    if hunk:
        lines += labelled("hunk", [f"{hunk.path}:{hunk.line}", *_changed_lines(hunk, room)])
    told = [item.excerpt for item in cited if item.kind in ("correction", "rule")]
    past = [lead.history.summary] if lead.history else []
    lines += labelled(
        "history", [row for one in past + told if one not in group.summary for row in wrapped(one, room)]
    )
    tried = [first_line(item.excerpt) for item in cited if item.kind == "experiment"]
    lines += labelled("tried", [shorten(line, room) for line in tried])
    for item in [item for item in cited if item.kind == "divergence"]:
        lines += labelled("differs", [shorten(line, room) for line in item.excerpt.splitlines()[:5]])
    traces = [item.ref.rpartition(" step ")[0] for item in cited if item.kind == "step"]
    return lines + labelled("trace", traces[:1])


def _next_steps(lead: Failure, room: int) -> list[str]:
    lines = labelled("next", wrapped(lead.next_step, room))
    others = [option for option in lead.would_decide if option != lead.next_step]
    return lines + labelled("or", [line for option in others[:3] for line in wrapped(option, room)])


def _test(failure: Failure) -> str:
    return f"{wording.name_of(failure)}{' (flaky)' * failure.flaky}  {wording.place_of(failure)}"


def _changed_lines(hunk: Evidence, room: int) -> list[str]:
    rows = hunk.excerpt.splitlines()
    removed, added = ([row for row in rows if row.startswith(sign)] for sign in "-+")
    shown = removed[: max(_MOST_HUNK_LINES - len(added), _MOST_HUNK_LINES // 2)]
    shown += added[: _MOST_HUNK_LINES - len(shown)]
    return [
        click.style(shorten(f"{row[0]} {row[1:].strip()}", room), fg="red" if row[0] == "-" else "green")
        for row in shown
    ]
