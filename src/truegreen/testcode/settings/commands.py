"""The commands that start the tests: in CI, package.json, a Makefile or a shell script."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from truegreen.testcode import terms
from truegreen.testcode.data_files import load_yaml
from truegreen.testcode.project import Project, within
from truegreen.testcode.settings.flags import command_of
from truegreen.testcode.settings.model import Command
from truegreen.testcode.settings.pytest_config import line_with
from truegreen.testcode.settings.shell import commands_in, words_of
from truegreen.testcode.terms import Site

CI_FILE = re.compile(
    r"\.(?:github|gitea|forgejo)/(?:workflows|actions)/.*\.ya?ml|(?:.*/)?(?:\.gitlab-ci|[\w.-]*-pipelines?|\.travis"
    r"|\.drone|\.woodpecker)\.ya?ml|\.(?:circleci|gitlab|buildkite|woodpecker|ci)/.*\.ya?ml|(?:.*/)?Jenkinsfile"
)
SCRIPT_FILE = re.compile(r"(?:.*/)?(?:package\.json|(?:GNU)?[Mm]akefile|[^/]*\.sh)")
_SCRIPT_KEYS = ("run", "script", "command", "commands", "bash", "pwsh", "cmd")
_LENIENT = ("continue-on-error", "allow_failure", "continueOnError", "soft_fail")
_CONDITIONS = ("if", "when", "rules", "only", "except", "condition", "enabled")
_ALWAYS = re.compile(
    r"(?:\$\{\{)?\s*(?:always\(\)|!\s*cancelled\(\)|success\(\)|True|always|on_success)\s*(?:\}\})?"
)


class Commands:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._manifests = [
            path for path in project.paths if SCRIPT_FILE.fullmatch(path) and not path.endswith(".sh")
        ]

    def by_occasion(self) -> dict[str, list[Command]]:
        """What CI runs on each event, over all its files, and what each named script runs."""
        found: dict[str, list[Command]] = {}
        for path in self.project.paths:
            if CI_FILE.fullmatch(path):
                for occasion, command in self._of_ci(path):
                    found.setdefault(occasion, []).append(command)
        for path in self._manifests:
            for name in self._scripts(path):
                if commands := list(self._of_script(path, name, [], 0)):
                    found[f"the script {name} of {path}"] = commands
        return found

    def _of_ci(self, path: str) -> Iterator[tuple[str, Command]]:
        text = self.project.text(path)
        data: Any = None
        if path.endswith("Jenkinsfile"):
            data = {
                "script": [
                    script
                    for _, script in re.findall(r"(?s)\b(?:sh|bat)\W{1,12}?('''|\"\"\"|['\"])(.*?)\1", text)
                ]
            }
        with suppress(ValueError):
            data = data or load_yaml(text)
        # YAML reads the key `on` as true.
        events = data.get(True, data.get("on")) if isinstance(data, dict) else None
        names = " ".join(map(str, events if isinstance(events, dict | list) else [events or "pull_request"]))
        on_changes = re.search(r"pull_request|merge_group|workflow_call|workflow_run|deployment", names)
        occasions = [
            "CI",
            *["CI on a change"] * bool(on_changes or "push" in names),
            *["CI on a pull request"] * bool(on_changes),
        ]
        for command in self._in_yaml(data, path, "."):
            yield from ((occasion, command) for occasion in occasions)

    def _in_yaml(self, node: Any, path: str, folder: str) -> Iterator[Command]:
        if isinstance(node, list):
            yield from (command for item in node for command in self._in_yaml(item, path, folder))
        if not isinstance(node, dict):
            return
        text = self.project.text(path)
        defaults = node.get("defaults", {}).get("run", {}) if isinstance(node.get("defaults"), dict) else {}
        folder = str(node.get("working-directory") or defaults.get("working-directory") or folder)
        for key, value in node.items():
            is_lines = isinstance(value, list) and all(isinstance(line, str) for line in value)
            if key in _SCRIPT_KEYS and (isinstance(value, str) or is_lines):
                # Only GitHub's default shell misses a failure before a pipe.
                sees_pipes = key != "run" or "shell" in node or "shell: bash" in text
                script = "\n".join(value) if is_lines else value
                found = self._in_shell(script, path, folder, [], 0, True, sees_pipes)
            else:
                found = self._in_yaml(value, path, folder)
            yield from (_as_configured(command, node, text, path) for command in found)

    def _scripts(self, path: str) -> dict[str, str]:
        if path.endswith(".json"):
            scripts = self.project.json(path).get("scripts")
            return {name: str(line) for name, line in scripts.items()} if isinstance(scripts, dict) else {}
        text = self.project.text(path).replace("\r\n", "\n")
        variables = dict(re.findall(r"(?m)^(\w+)\s*[:?]?=[ \t]*(.*)$", text))
        for _ in range(3):
            text = re.sub(r"\$[({](\w+)[)}]", lambda use: variables.get(use[1], use[0]), text).replace(
                "$(MAKE)", "make"
            )
        recipes = re.findall(r"(?m)^([\w./-]+)\s*:(?!=)(.*)\n((?:\t.*\n?)*)", text)
        return {
            name: "".join(f"make {need}\n" for need in needs.partition("#")[0].split())
            + re.sub(r"(?m)^\t@?-(.*)", r"\1 || true", recipe).replace("\t@", "")
            for name, needs, recipe in recipes
        }

    def _of_script(self, path: str, name: str, more: list[str], depth: int) -> Iterator[Command]:
        script, is_make = self._scripts(path).get(name, ""), not path.endswith(".json")
        for line in re.split(r"(?<!\\)\n", script) if is_make else [script]:
            yield from self._in_shell(line, path, posixpath.dirname(path), more, depth + 1, False, False)

    def _in_shell(
        self, script: str, path: str, folder: str, more: list[str], depth: int, stops: bool, sees_pipes: bool
    ) -> Iterator[Command]:
        if depth > 4 or not re.search(r"playwright|pytest|npm|yarn|bun|make|\.sh", script):
            return
        for simple in commands_in(script, stops, sees_pipes):
            if simple.words[0] == "cd" and len(simple.words) > 1:
                folder = within(folder, simple.words[1])
            for command in self._started_by(simple.words, more, (path, simple.line), folder, depth):
                site = line_with(
                    self.project.text(path), path, simple.line, simple.line[:30], simple.words[-1]
                )
                command = replace(command, ignored_at=site) if simple.is_ignored else command
                yield _repeated(command, site) if simple.is_repeated else command

    def _started_by(
        self, words: list[str], more: list[str], where: tuple[str, str], folder: str, depth: int
    ) -> Iterator[Command]:
        names = [posixpath.basename(word) for word in words]
        if names[0] in ("echo", "printf") or "install" in names or "add" in names:
            return
        for at, name in enumerate(names):
            is_playwright = name.startswith("playwright") and words[at + 1 : at + 2] == ["test"]
            if is_playwright or name in ("pytest", "py.test"):
                site = line_with(
                    self.project.text(where[0]),
                    where[0],
                    where[1],
                    where[1][:30],
                    " ".join(words[at : at + 2]),
                )
                yield command_of(words[at + 1 + is_playwright :] + more, not is_playwright, site)
                return
            if name in ("npm", "pnpm", "yarn", "bun", "make") and (
                called := self._script_called(words[at:], folder)
            ):
                rest = words[words.index(called[1], at) + 1 :] if name != "make" else []
                rest = rest[rest.index("--") + 1 :] if "--" in rest else [] if name == "npm" else rest
                for command in self._of_script(*called, rest + more, depth):
                    here = line_with(self.project.text(where[0]), where[0], where[1][:30])
                    yield _placed(command, rest, here)
                return
            if name.endswith(".sh") and (file := within(folder, words[at])) in self.project.paths:
                text = self.project.text(file)
                yield from self._in_shell(
                    text, file, folder, words[at + 1 :] * ("$@" in text), depth + 1, False, False
                )
                return
            if " " in words[at] and len(inner := words_of(words[at])) > 1:  # as in sh -c "..."
                yield from self._started_by(inner, more, where, folder, depth + 1)

    def _script_called(self, words: list[str], folder: str) -> tuple[str, str] | None:
        hints = [within(".", folder), *(within(folder, word.rpartition("=")[2]) for word in words[1:])]
        manifests = [path for path in self._manifests if path.endswith(".json") != words[0].endswith("make")]
        manifests.sort(
            key=lambda path: (posixpath.dirname(path) not in hints[1:], posixpath.dirname(path) != hints[0])
        )
        if "exec" in words[:4] or "playwright" in words[:2]:
            return None
        options = [(path, word) for path in manifests for word in words[1:6] if word in self._scripts(path)]
        is_elsewhere = any(
            word.startswith(("--filter", "--workspace", "-w", "-F", "workspace")) for word in words
        )
        starts_tests = [
            one for one in options if "playwright" in self._scripts(one[0])[one[1]]
        ] * is_elsewhere
        return next(iter(starts_tests + options), None)


def _placed(command: Command, added: list[str], site: Site) -> Command:
    """Flags that the caller added are reported where it added them."""
    filters = tuple(
        replace(one, site=site) if one.text.split()[-1] in " ".join(added) else one for one in command.filters
    )
    own = command_of(added, command.is_python, site).settings
    return replace(command, filters=filters, settings=command.settings | own)


def _repeated(command: Command, site: Site, times: int = 1) -> Command:
    return replace(command, settings=command.settings | {"reruns": terms.const(times, site)})


def _as_configured(command: Command, node: dict[Any, Any], text: str, path: str) -> Command:
    for key, value in node.items():
        if key in _LENIENT and value not in (False, "false", None):
            command = replace(command, ignored_at=line_with(text, path, f"{key}: {str(value).lower()}", key))
        elif key in _CONDITIONS and not _ALWAYS.fullmatch(str(value)):
            site = line_with(text, path, f"{key}: {value}", f"{key}: {str(value).lower()}", f"{key}:")
            command = replace(command, conditions=(*command.conditions, (f"{key}: {value}", site)))
            if "'allow_failure': True" in str(value):
                command = replace(command, ignored_at=line_with(text, path, "allow_failure"))
        elif key in ("retry", "max_attempts", "retryCountOnTaskFailure") and "script_failure" in _retried_on(
            value
        ):
            times = value.get("max", 1) if isinstance(value, dict) else value
            command = _repeated(command, line_with(text, path, key), times if isinstance(times, int) else 1)
    return command


def _retried_on(retry: object) -> str:
    reasons = str(retry.get("when", "always")) if isinstance(retry, dict) else "always"
    return reasons.replace("always", "script_failure")
