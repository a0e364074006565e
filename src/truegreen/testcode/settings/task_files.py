"""Files that give names to commands, such as package.json and a Makefile, each as shell scripts by name."""

import ast
import posixpath
import re
import shlex
import tomllib
from collections.abc import Callable, Iterator
from typing import Any

from truegreen.core.nested import mapping_at
from truegreen.testcode.data_files import load_json_with_comments, load_yaml

Scripts = dict[str, str]
_IGNORED = " || true"


def callers_of(path: str) -> tuple[str, ...]:
    """The programs that read this file; none for any other file."""
    return _KINDS.get(_kind(path), ((), None))[0]


def scripts_in(text: str, path: str, variables: dict[str, str]) -> Scripts:
    """`variables` are those that the caller sets, as in `make test ARGS=-x`."""
    try:
        return _of_make(text, variables) if _kind(path) == "makefile" else _KINDS[_kind(path)][1](text)
    except (ValueError, SyntaxError, RecursionError):
        return {}


def _kind(path: str) -> str:
    name = posixpath.basename(path).lower().removeprefix("gnu").removeprefix(".").replace(".yaml", ".yml")
    return "compose.yml" if "compose" in name and name.endswith(".yml") else name


def _of_npm(text: str) -> Scripts:
    return {name: str(line) for name, line in mapping_at(load_json_with_comments(text), "scripts").items()}


def _of_make(text: str, given: dict[str, str] | None = None) -> Scripts:
    variables = dict(re.findall(r"(?m)^(\w+)\s*[:?]?=[ \t]*(.*)$", text)) | {"MAKE": "make"} | (given or {})
    for _ in range(3):
        text = re.sub(r"\$[({](\w+)[)}]", lambda use: variables.get(use[1], use[0]), text)
    return _recipes("make", re.findall(r"(?m)^([\w./-]+)\s*:(?!=)(.*)\n((?:\t.*\n?)*)", text))


def _of_just(text: str) -> Scripts:
    text = re.sub(r"\{\{.*?\}\}", "{args}", text)
    return _recipes("just", re.findall(r"(?m)^@?([\w-]+)[^:\n]*:(?!=)(.*)\n((?:[ \t].*\n?)*)", text))


def _recipes(program: str, rules: list[tuple[str, str, str]]) -> Scripts:
    return {
        name: "".join(f"{program} {need}\n" for need in needs.partition("#")[0].split())
        + _without_marks(recipe)
        for name, needs, recipe in rules
    }


def _without_marks(lines: str) -> str:
    """In make, just, tox and hatch, a leading dash ignores a command's failure."""
    marked = r"(?m)(?<!\\\n)^[ \t]*@?-(?![\w-]*=|-)((?:.*\\\n)*.*)"
    return re.sub(r"(?m)^[ \t]*@", "", re.sub(marked, rf"\1{_IGNORED}", lines))


def _of_tox(text: str) -> Scripts:
    found = {}
    for name, section in re.findall(r"(?m)^\[testenv:?(.*)\]\n((?:(?!\[).*\n?)*)", text):
        if commands := re.search(r"(?m)^commands *=(.*(?:\n[ \t].*)*)", section):
            lines = _without_marks(re.sub(r"\{posargs:(.*?)\}", r"\1", commands[1]))
            is_ignored = re.search(r"(?mi)^ignore_outcome *= *true", section)
            found[name or "tox"] = re.sub(r"(?m)(?<=[^\s\\])$", _IGNORED, lines) if is_ignored else lines
    return found


def _of_nox(text: str) -> Scripts:
    sessions = [
        node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef) and node.decorator_list
    ]
    found = {session.name: "\n".join(_runs_in(session)) for session in sessions}
    return found | {"nox": "\n".join(found.values())}


def _runs_in(session: ast.FunctionDef) -> Iterator[str]:
    for node in ast.walk(session):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "run":
            words = [
                shlex.quote(str(one.value)) if isinstance(one, ast.Constant) else "{args}"
                for one in node.args
            ]
            codes = [ast.unparse(one.value) for one in node.keywords if one.arg == "success_codes"]
            yield " ".join(words) + _IGNORED * any(re.search(r"\b1\b", one) for one in codes)


def _lines(task: Any) -> str:
    if isinstance(task, dict):
        lines = "\n".join(_lines(task[key]) for key in ("cmd", "cmds", "shell", "sequence") if key in task)
        return lines + _IGNORED * bool(task.get("ignore_error") or task.get("ignore_fail"))
    return "\n".join(map(_lines, task)) if isinstance(task, list) else _without_marks(str(task))


def _of_pyproject(text: str) -> Scripts:
    tools = mapping_at(tomllib.loads(text), "tool")
    tables = [
        mapping_at(tools, *keys) for keys in (("poe", "tasks"), ("pdm", "scripts"), ("taskipy", "tasks"))
    ]
    tables += [mapping_at(one, "scripts") for one in mapping_at(tools, "hatch", "envs").values()]
    return {name: _lines(task) for table in tables for name, task in table.items()}


def _of_taskfile(text: str) -> Scripts:
    tasks = mapping_at(load_yaml(text), "tasks")
    return {str(name): re.sub(r"\{\{.*?\}\}", "{args}", _lines(task)) for name, task in tasks.items()}


def _of_compose(text: str) -> Scripts:
    commands = {
        name: mapping_at(one).get("command") for name, one in mapping_at(load_yaml(text), "services").items()
    }
    return {
        str(name): shlex.join(map(str, one)) if isinstance(one, list) else str(one)
        for name, one in commands.items()
        if one
    }


_KINDS: dict[str, tuple[tuple[str, ...], Callable[[str], Scripts]]] = {
    "package.json": (("npm", "pnpm", "yarn", "bun"), _of_npm),
    "makefile": (("make",), _of_make),
    "justfile": (("just",), _of_just),
    "tox.ini": (("tox",), _of_tox),
    "noxfile.py": (("nox",), _of_nox),
    "pyproject.toml": (("poe", "pdm", "hatch", "task"), _of_pyproject),
    "taskfile.yml": (("task",), _of_taskfile),
    "compose.yml": (("compose", "docker-compose"), _of_compose),
}
CALLERS = frozenset(name for names, _ in _KINDS.values() for name in names)
