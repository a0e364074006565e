"""Runs a tool case: one of our tools, or a script of the skill."""

import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import chdir
from typing import Annotated, Any, NoReturn

import msgspec

from truegreen.bundle.cases import MAIN_TOOL, Case
from truegreen.bundle.data import DataError
from truegreen.bundle.folder import Bundle
from truegreen.bundle.schemas import mismatch, validator_of
from truegreen.core import processes
from truegreen.core.nested import value_at
from truegreen.core.text import listed
from truegreen.core.tool_error import ToolError, as_tool_errors, path_in_case
from truegreen.skills.evaluation.answers import last_json, read_answer
from truegreen.skills.evaluation.model import CaseError, Run
from truegreen.skills.evaluation.workspace import Workspace

# Each takes its arguments and the project's folder, and raises ToolError.
Tools = Mapping[str, Callable[[Any, str], Any]]

INTERPRETERS = {".py": "python", ".sh": "bash", ".js": "node", ".mjs": "node", ".cjs": "node", ".rb": "ruby"}
_PASSED_ON = ("PATH", "SYSTEMROOT", "PATHEXT", "LANG", "LC_ALL")
_SECONDS = 60
_TRACEBACK = re.compile(r'(?m)^\s+(?:File ".+", line \d+|at .+:\d+:\d+\)?$)')


class _Paths(msgspec.Struct, forbid_unknown_fields=True):
    paths: Annotated[
        list[Annotated[str, msgspec.Meta(pattern=r"^[^\x00]+$")]], msgspec.Meta(min_length=1)
    ] = msgspec.field(default_factory=lambda: ["."])


def run_tool(bundle: Bundle, case: Case, space: Workspace, tools: Tools, python: str | None) -> Run:
    """Raises CaseError."""
    known: Tools = {"skill-lint": _lint, "skill-audit": _audit, **tools}
    tool = bundle.front.meta("tool") if case.tool == MAIN_TOOL else case.tool
    run, script = Run(tool_calls=[" ".join([tool, *case.args])]), _script_named(bundle, tool)
    if not script and tool not in known:
        raise CaseError(f"There is no tool {tool}. Name a script of the skill, or {listed(known, 20)}.")
    try:
        if script:
            _run_script(bundle, script, case, space, python, run)
        else:
            answer = msgspec.to_builtins(known[tool]({} if case.input is None else case.input, space.folder))
            read_answer(answer, run)
            # The catalogue names rules that found nothing, too.
            shown = {key: value for key, value in answer.items() if key != "rules"}
            run.output = json.dumps(shown, indent=1, ensure_ascii=False)
    except ToolError as error:
        run.tool_error, run.statuses = f"{error.code}: {error}", ["error"]
        run.tool_calls *= error.code != "schema_rejected"
    return run


def _script_named(bundle: Bundle, tool: str) -> str:
    return next((one for one in (tool.removeprefix("./"), f"scripts/{tool}") if one in bundle.files), "")


def _run_script(
    bundle: Bundle, script: str, case: Case, space: Workspace, python: str | None, run: Run
) -> None:
    for schema in _schemas_for(bundle, script, "input") if case.input is not None else ():
        if wrong := _mismatch(bundle, schema, case.input):
            raise ToolError("schema_rejected", f"The input does not fit {schema}: {wrong}.")
    copy, home = (
        os.path.join(space.scratch, bundle.folder_name + ".skill"),
        os.path.join(space.scratch, "home"),
    )
    space.place_skill(bundle, copy, with_evals=True)
    os.mkdir(home)
    env = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    env |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), home) | {"PYTHONUTF8": "1"}
    given = case.input if isinstance(case.input, str) else json.dumps(case.input) * (case.input is not None)
    command = [*_interpreter(script, python), os.path.join(copy, script), *case.args]
    try:
        done = processes.run(command, space.folder, env, _SECONDS, given.encode(errors="replace"))
    except (OSError, ValueError) as error:
        raise CaseError(f"{script} did not start: {error}.") from error
    if done.code is None:
        raise ToolError("timeout", f"{script} did not finish in {_SECONDS} s.")
    if done.code and _TRACEBACK.search(done.errors):
        _crashed(script, done.errors, case.expected.tool_error)
    run.output, answer = done.output + done.errors, last_json(done.output)
    read_answer(answer, run)
    told = (answer.get("tool_error") or answer.get("error")) if isinstance(answer, dict) else None
    if told:
        run.tool_error = ": ".join(map(str, told.values())) if isinstance(told, dict) else str(told)
    elif done.code and not run.statuses:
        raise ToolError(
            "failed", f"It ended with code {done.code}. {(done.errors or done.output).strip()[-600:]}"
        )
    else:
        run.misses += _unfit_output(bundle, script, answer)


def _crashed(script: str, errors: str, wanted: str | bool | None) -> NoReturn:
    """A crash is no verdict and no refusal, unless the case names that very exception or its words."""
    said = "\n".join(re.findall(r"(?m)^[\w.]+(?::.*)?$", errors)[-1:]) or errors[-300:]
    if isinstance(wanted, str) and re.search(rf"(?<!\w){re.escape(wanted)}(?!\w)", said):
        raise ToolError("failed", said)
    raise CaseError(f"{script} crashed: {errors.strip()[-600:]}")


def _interpreter(script: str, python: str | None) -> list[str]:
    name = INTERPRETERS.get(os.path.splitext(script)[1])
    if name is None:
        return []
    program = shutil.which(python or sys.executable if name == "python" else name)
    if program is None:
        raise CaseError(f"{script} needs {python or name}, which is not on PATH.")
    return [os.path.abspath(program)]


def _schemas_for(bundle: Bundle, script: str, role: str) -> list[str]:
    """Its own, or else the skill's, which belongs to the skill's main tool."""
    stem, main = os.path.splitext(os.path.basename(script))[0], bundle.front.meta("tool")
    shared = [f"schemas/{role}.schema.json"] * (not main or _script_named(bundle, main) == script)
    return [path for path in (f"schemas/{stem}.{role}.schema.json", *shared) if path in bundle.files][:1]


def _unfit_output(bundle: Bundle, script: str, answer: Any) -> Iterator[str]:
    findings = value_at(answer, "findings")
    for role, values in (("output", [answer]), ("finding", findings if isinstance(findings, list) else [])):
        for schema in _schemas_for(bundle, script, role):
            wrong = filter(None, (_mismatch(bundle, schema, value) for value in values))
            yield from [f"The {role} does not fit {schema}: {one}." for one in wrong][:1]


def _mismatch(bundle: Bundle, schema: str, value: Any) -> str:
    try:
        validator = validator_of(bundle, schema)
    except DataError as error:
        raise CaseError(f"{schema} {error}.") from error
    try:
        validator.validate(value)
    except ValueError as error:
        return mismatch(error)
    return ""


def _lint(arguments: Any, folder: str) -> Any:
    from truegreen.skills.lint.engine import lint

    return _on_paths(lint, arguments, folder)


def _audit(arguments: Any, folder: str) -> Any:
    from truegreen.skills.audit.engine import audit

    return _on_paths(audit, arguments, folder)


@as_tool_errors()
def _on_paths(check: Callable[[list[str]], Any], arguments: Any, folder: str) -> Any:
    paths = msgspec.convert(arguments, _Paths).paths
    for path in paths:
        path_in_case(folder, path)
    with chdir(folder):
        return check(paths)
