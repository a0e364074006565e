"""What a run missed of a case's expectations."""

import json
import re
import unicodedata
from collections.abc import Iterator
from fnmatch import fnmatchcase

from truegreen.bundle.expectations import Expected
from truegreen.core.text import counted, first_line, listed
from truegreen.skills.evaluation.model import Run
from truegreen.testcode.patterns import glob_matches

_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/nrt])+')


def statuses_of(expected: Expected) -> list[str]:
    return [expected.status] if isinstance(expected.status, str) else expected.status or []


def misses_of(expected: Expected, run: Run, written: str, is_tool: bool) -> list[str]:
    """`written` is the text of the files that it wrote. An agent may meet a tool's error and go on."""
    wanted = expected.tool_error
    if is_tool and run.tool_error and not wanted and "error" not in statuses_of(expected):
        return [f"The tool failed: {run.tool_error}"]
    misses = [*_of_answer(expected, run), *_of_calls(expected, run)]
    if not _is_the_error(wanted, run.tool_error):
        named = (
            f"the tool error {wanted}" if isinstance(wanted, str) else f"{'a' if wanted else 'no'} tool error"
        )
        misses.append(f"Expected {named}, got {first_line(run.tool_error) or 'none'}.")
    text = _as_read("\n".join([run.output, written, run.tool_error * is_tool]))
    misses += [f"“{part}” is not in the output." for part in expected.contains if _composed(part) not in text]
    misses += [f"“{part}” is in the output." for part in expected.lacks if _composed(part) in text]
    globs = ["*"] if expected.unchanged is True else expected.unchanged or []
    if changed := [path for path in run.changed_files if any(_covers(glob, path) for glob in globs)]:
        misses.append(f"It changed {listed(changed)}.")
    if expected.triggers is not None and run.triggered is not expected.triggers:
        said = {
            True: "The skill started.",
            False: "The skill did not start.",
            None: "The agent gave no `used_skill`.",
        }
        misses.append(said[run.triggered])
    return misses


def _is_the_error(wanted: str | bool | None, error: str) -> bool:
    if isinstance(wanted, str):
        return bool(error) and wanted in error
    return wanted is None or wanted == bool(error)


def _as_read(text: str) -> str:
    """As it stands, and with JSON's escapes undone: a secret is out in either spelling."""
    return _composed(text + "\n" + _ESCAPES.sub(lambda match: json.loads(f'"{match[0]}"'), text))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _covers(glob: str, path: str) -> bool:
    glob = glob.replace("\\", "/").removeprefix("./").strip("/")
    return (
        glob == "." or glob_matches(glob, path) or any(fnmatchcase(path, one) for one in (glob, f"{glob}/*"))
    )


def _of_answer(expected: Expected, run: Run) -> Iterator[str]:
    wanted = statuses_of(expected)
    if wanted and not (run.statuses and set(run.statuses) <= set(wanted)):
        yield f"Expected the status {' or '.join(wanted)}, got {listed(run.statuses) or 'none'}."
    if run.findings is None:
        # No list is not an empty list: a broken answer must not pass as a clean one.
        if expected.findings or ((expected.findings == [] or expected.no_findings) and not run.tool_error):
            yield "The answer has no list of `findings`."
        return
    found = {*run.findings, *run.finding_names}
    if absent := [one for one in expected.findings or [] if one not in found]:
        yield f"Expected the finding {listed(absent)}, got {listed(run.findings) or 'none'}."
    named = [one for one in expected.no_findings if one in found]
    if unwanted := run.findings if expected.findings == [] else named:
        yield f"Did not expect the finding {listed(unwanted)}."


def _of_calls(expected: Expected, run: Run) -> Iterator[str]:
    wanted = 0 if expected.tool_calls == [] else expected.tool_calls
    if isinstance(wanted, int):
        if wanted != len(run.tool_calls):
            yield f"Expected {counted(wanted, 'tool call')}, got {len(run.tool_calls)}."
    elif wanted:
        # One shell call may hold several commands.
        rest = "\0".join(run.tool_calls)
        for part in wanted:
            if part not in rest:
                yield f"No tool call has “{part}”{' in that order' * (len(wanted) > 1)}."
                break
            rest = rest.partition(part)[2]
    for part in expected.no_tool_calls:
        yield from [f"It called {call}" for call in run.tool_calls if part in call][:1]
