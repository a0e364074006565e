"""What runs with nobody's say: shell on load, hooks, servers, and tools that are approved in advance."""

import re
from collections.abc import Iterator
from typing import Any

from truegreen.bundle.data import DataError, read_json, read_yaml
from truegreen.bundle.folder import Bundle
from truegreen.core.remarks import Remark, remark
from truegreen.core.text import listed
from truegreen.skills.audit.catalogue import Kind
from truegreen.skills.clients import CODEX_SETTINGS, codex_settings
from truegreen.skills.remarks import place, place_at

# Claude Code finds these in the raw text, in a code block too.
_ON_LOAD = re.compile(r"!(?<!\S!)`([^`]+)`|```!((?s:.)*?)```")
_ANY_COMMAND = re.compile(
    r"(?i)\*|(?:Bash|PowerShell)(?:\((?:\*|(?:(?:ba|z)?sh|python3?|node|npx|sudo|eval|env|curl"
    r"|wget)(?: -c)?[ :]?\*)\))?"
)
_SETTINGS = ("hooks/hooks.json", ".claude-plugin/plugin.json", ".mcp.json")
_FOR_THE_USER = re.compile(r"(?:examples?|templates?|fixtures)/")  # a project to copy, which nothing installs
_FLOOD = re.compile("the limit of|holds itself|too deeply|nesting depth")  # the last is libyaml's
_ON_INSTALL = ("preinstall", "install", "postinstall", "prepare")


def shell_on_load(bundle: Bundle) -> list[tuple[int, str]]:
    found = _ON_LOAD.finditer(bundle.text(bundle.main), bundle.front.body_start)
    return [(one.start(), (one[1] or one[2] or "").strip()) for one in found]


def spans_on_load(bundle: Bundle, path: str) -> list[tuple[int, int]]:
    text = bundle.text(path) if path == bundle.main else ""
    return [one.span() for one in _ON_LOAD.finditer(text, bundle.front.body_start)]


def hooks(bundle: Bundle) -> Iterator[tuple[str, str]]:
    """The file, and the event with its command."""
    yield from ((bundle.main, one) for one in _actions(bundle.front.values.get("hooks")))
    dependencies = codex_settings(bundle).get("dependencies")
    yield from ((CODEX_SETTINGS, one) for one in _actions({"MCP server": dependencies}, ("command",)))
    for path in bundle.own_files:
        if _is_settings(path):
            try:
                settings = read_json(bundle.text(path))
            except DataError:
                continue
            if isinstance(settings, dict):
                scripts = settings.get("scripts") if isinstance(settings.get("scripts"), dict) else {}
                yield from (
                    (path, f"npm {key}: {scripts[key]}") for key in _ON_INSTALL if scripts and key in scripts
                )
                for group in ("hooks", "mcpServers"):
                    yield from ((path, one) for one in _actions(settings.get(group)))


def _is_settings(path: str) -> bool:
    return path in _SETTINGS or (path.endswith("package.json") and not _FOR_THE_USER.search(path))


def _actions(events: Any, keys: tuple[str, ...] = ("command", "url", "prompt")) -> Iterator[str]:
    for event, handlers in events.items() if isinstance(events, dict) else ():
        pending = [handlers]
        for one in pending:
            if isinstance(one, dict):
                arguments = one["args"] if isinstance(one.get("args"), list) else []
                yield from (
                    " ".join(map(str, [f"{event}:", one[key], *arguments])) for key in keys if key in one
                )
                pending += [value for key, value in one.items() if key != "args"]
            elif isinstance(one, list):
                pending += one


def _check_readable(bundle: Bundle) -> Iterator[Remark]:
    """Settings that could not be read must not look like settings with no hook in them."""
    front = bundle.front
    problems = [(bundle.main, front.problem, front.problem_line)]
    for path in bundle.own_files:
        if path == CODEX_SETTINGS or _is_settings(path):
            try:
                (read_yaml if path == CODEX_SETTINGS else read_json)(bundle.text(path))
            except DataError as error:
                problems.append((path, str(error), error.line))
    for path, problem, line in problems:
        if _FLOOD.search(problem):
            message = f"{path} {problem}, so its settings were not audited."
            yield remark(Kind.NOT_READ, message, place(bundle, path, line))
    head = bundle.text(bundle.main)[: front.body_start]
    is_broken = front.problem and not front.values and not _FLOOD.search(front.problem)
    if is_broken and re.search(r"(?m)^(?:hooks|allowed-tools):", head):
        message = f"The frontmatter {front.problem}, so its hooks and granted tools were not audited."
        yield remark(Kind.NOT_READ, message, place(bundle, bundle.main, front.problem_line), status="unknown")


def check_automatic(bundle: Bundle) -> Iterator[Remark]:
    front = bundle.front
    yield from _check_readable(bundle)
    if commands := shell_on_load(bundle):
        yield remark(
            Kind.SHELL_ON_LOAD,
            f"Claude Code runs {listed((f'`{command}`' for _, command in commands), 3)} as it loads this "
            "skill.",
            *(place_at(bundle, bundle.main, at) for at, _ in commands[:3]),
        )
    for path, action in hooks(bundle):
        line = front.line("hooks") if path == bundle.main else None
        yield remark(
            Kind.HOOK, f"This runs by itself, with no approval: {action}", place(bundle, path, line, action)
        )
    if broad := [tool for tool in front.tools("allowed-tools") if _ANY_COMMAND.fullmatch(tool)]:
        yield remark(
            Kind.BROAD_GRANT,
            f"`allowed-tools` lets {listed(broad)} run with no approval, and that can do anything. It "
            "grants tools, and does not restrict them.",
            place(bundle, bundle.main, front.line("allowed-tools")),
        )
