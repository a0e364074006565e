"""The result of `skill eval`."""

import os

from truegreen.core.style import indented, joined, marked, table
from truegreen.core.text import counted, shorten
from truegreen.skills.evaluation.model import Evaluation, Result, Run


def tally(evaluation: Evaluation) -> str:
    return f"{evaluation.passed} passed, {evaluation.failed} failed, {evaluation.not_run} not run"


def evaluation_text(evaluation: Evaluation, colour: bool) -> str:
    status, cases = evaluation.status.replace("_", " "), evaluation.cases
    title = f"{evaluation.skill} {evaluation.versions.get('skill', '')}".strip()
    lines = [
        marked(status, f"{status.capitalize()}: {title}: {tally(evaluation)}."),
        f"In {evaluation.path}",
        "",
    ]
    columns = 6 if any(one.runs and one.mode != "tool" for one in cases) else 4
    rows = [
        [
            marked(one.status.replace("_", " ")),
            one.id,
            one.kind,
            one.mode,
            _rate(one.runs),
            _rate(one.runs_without_skill),
        ]
        for one in cases
    ]
    lines += table(
        [row[:columns] for row in (["result", "case", "kind", "run by", "with skill", "without"], *rows)]
    )
    lines += failure_lines(cases)
    idle = [
        one.id for one in cases if one.runs_without_skill and _passes(one.runs_without_skill) == len(one.runs)
    ]
    notes = [f"{counted(len(idle), 'case')} also passed every time without the skill."] * bool(idle)
    for reason in dict.fromkeys(one.reason for one in cases if one.status == "not_run"):
        count = sum(one.status == "not_run" and one.reason == reason for one in cases)
        notes.append(f"{counted(count, 'case')} did not run. {reason}")
    if usage := evaluation.agent:
        cost = "" if usage.dollars is None else f", ${usage.dollars:.2f}"
        tokens = usage.input_tokens + usage.output_tokens
        notes.append(
            f"{evaluation.versions['agent']}: {counted(usage.calls, 'run')}, {tokens:,} tokens{cost}."
        )
    return joined([*lines, "", *notes], colour)


def failure_lines(cases: list[Result]) -> list[str]:
    lines = []
    for one in (one for one in cases if one.status == "failed"):
        lines += ["", f"{marked('failed')}  {one.id}", *indented(shorten(one.reason, 600))]
    for folder in {os.path.dirname(one.kept) for one in cases if one.kept}:
        lines += ["", f"Each failure's input, versions and output are in {folder}"]
    return lines


def _passes(runs: list[Run]) -> int:
    return sum(run.has_passed for run in runs)


def _rate(runs: list[Run]) -> str:
    return f"{_passes(runs)}/{len(runs)}" if runs else "-"
