"""The commands that start the tests: in CI, a named script or a shell script."""

import posixpath
import re
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from truegreen.testcode import terms
from truegreen.testcode.project import Project, within
from truegreen.testcode.settings import ci_files, task_files
from truegreen.testcode.settings.flags import command_of
from truegreen.testcode.settings.model import Command, line_with
from truegreen.testcode.settings.shell import commands_in, words_of
from truegreen.testcode.terms import Site

_KEEP_THEIR_FLAGS = ("npm", "make", "tox", "nox", "task", "compose", "docker-compose")
_MAY_START_TESTS = re.compile("|".join(["playwright", "pytest", r"\.sh", *task_files.CALLERS]))
_DEEPEST = 5


def may_start_tests(path: str) -> bool:
    return path.endswith(".sh") or bool(task_files.callers_of(path) or ci_files.NAME.fullmatch(path))


class _Place(msgspec.Struct, frozen=True):
    """Where a script stands and runs. `more` are the arguments that its caller appends."""

    path: str
    folder: str
    more: tuple[str, ...] = ()
    depth: int = 0


class Commands:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._scripts = {
            path: task_files.scripts_in(project.text(path), path, {})
            for path in project.paths
            if task_files.callers_of(path)
        }

    def by_occasion(self) -> dict[str, list[Command]]:
        """What CI runs on each event, over all its files, and what each named script runs."""
        found: dict[str, list[Command]] = {}
        for path in filter(ci_files.NAME.fullmatch, self.project.paths):
            occasions, scripts = ci_files.scripts_in(self.project.text(path), path)
            commands = [command for script in scripts for command in self._of_ci(script, path)]
            for occasion in occasions if commands else ():
                found.setdefault(occasion, []).extend(commands)
        for path, named in self._scripts.items():
            for name in named:
                found[f"the script {name} of {path}"] = list(self._of_script(path, name, (), 0))
        return found

    def _of_ci(self, script: ci_files.Script, path: str) -> Iterator[Command]:
        text = self.project.text(path)
        more = tuple(words_of(script.variables.get("PYTEST_ADDOPTS", "")))
        for command in self._in_shell(
            script.text, _Place(path, script.folder, more), True, script.sees_pipes
        ):
            variables = {
                name: terms.const(value, line_with(text, path, name))
                for name, value in script.variables.items()
            }
            command = replace(command, conditions=script.conditions, variables=variables | command.variables)
            command = replace(command, ignored_at=command.ignored_at or script.ignored_at)
            yield _repeated(command, *script.reruns) if script.reruns else command

    def _of_script(
        self, path: str, name: str, more: tuple[str, ...], depth: int, variables: dict[str, str] | None = None
    ) -> Iterator[Command]:
        scripts = (
            task_files.scripts_in(self.project.text(path), path, variables)
            if variables
            else self._scripts[path]
        )
        place = _Place(path, posixpath.dirname(path), more, depth + 1)
        for line in [scripts[name]] if path.endswith(".json") else re.split(r"(?<!\\)\n", scripts[name]):
            yield from self._in_shell(line, place, False, False)

    def _through(
        self, words: list[str], path: str, script: str, place: _Place, site: Site
    ) -> Iterator[Command]:
        """`words` call a named script."""
        caller, rest = posixpath.basename(words[0]), words[words.index(script) + 1 :]
        variables = dict(word.split("=", 1) for word in words if caller == "make" and re.match(r"\w+=", word))
        rest = rest[rest.index("--") + 1 :] if "--" in rest else [] if caller in _KEEP_THEIR_FLAGS else rest
        is_ignored = caller == "make" and not {"-i", "--ignore-errors"}.isdisjoint(words)
        for command in self._of_script(path, script, (*rest, *place.more), place.depth, variables):
            command = _placed(command, rest + words_of(" ".join(variables.values())), site)
            yield replace(command, ignored_at=site) if is_ignored else command

    def _in_shell(self, script: str, place: _Place, stops: bool, sees_pipes: bool) -> Iterator[Command]:
        if place.depth > _DEEPEST or not _MAY_START_TESTS.search(script):
            return
        for simple in commands_in(script, stops, sees_pipes):
            words = simple.words
            if words[0] == "cd" and len(words) > 1:
                place = replace(place, folder=within(place.folder, words[1]))
            hints = (
                simple.line,
                simple.line[:30],
                *(" ".join(words[at : at + 2]) for at in range(len(words))),
            )
            site = line_with(self.project.text(place.path), place.path, *hints)
            given = dict(word.split("=", 1) for word in words if re.match(r"[A-Z]\w*=", word))
            here = replace(place, more=(*place.more, *words_of(given.get("PYTEST_ADDOPTS", ""))))
            for command in self._started_by(words, here, site):
                variables = {name: terms.const(value, site) for name, value in given.items()}
                command = replace(command, variables=variables | command.variables)
                command = replace(command, ignored_at=site) if simple.is_ignored else command
                yield _repeated(command, 1, site) if simple.is_repeated else command

    def _started_by(self, words: list[str], place: _Place, site: Site) -> Iterator[Command]:
        names = [posixpath.basename(word) for word in words]
        if names[0] in ("echo", "printf") or "install" in names or "add" in names:
            return
        for at, name in enumerate(names):
            is_playwright = name.startswith("playwright") and words[at + 1 : at + 2] == ["test"]
            if is_playwright or name in ("pytest", "py.test"):
                command = command_of([*words[at + 1 + is_playwright :], *place.more], not is_playwright, site)
                yield _with_built_filters(command, self.project.text(place.path), place.path)
                return
            if name in task_files.CALLERS and (called := self._script_called(words[at:], place.folder)):
                yield from self._through(words[at:], *called, place, site)
                return
            if name.endswith(".sh") and (file := within(place.folder, words[at])) in self.project.paths:
                text = self.project.text(file)
                inner = _Place(
                    file, place.folder, (*words[at + 1 :], *place.more) * ("$@" in text), place.depth + 1
                )
                yield from self._in_shell(text, inner, bool(re.match(r"#!.* -\w*e", text)), False)
                return
            if (
                " " in words[at] and "=" not in name.split()[0] and place.depth < _DEEPEST
            ):  # as in sh -c "..."
                yield from self._in_shell(words[at], replace(place, depth=place.depth + 1), False, False)

    def _script_called(self, words: list[str], folder: str) -> tuple[str, str] | None:
        if "exec" in words[:4] or "playwright" in words[:2]:
            return None
        named = [within(folder, word.rpartition("=")[2]) for word in words[1:]]

        def distance(path: str) -> tuple[bool, bool]:
            return posixpath.dirname(path) not in named, posixpath.dirname(path) != within(".", folder)

        manifests = sorted(
            (path for path in self._scripts if posixpath.basename(words[0]) in task_files.callers_of(path)),
            key=distance,
        )
        options = [
            (path, word)
            for path in manifests
            for word in words[1:8] + words[:1]
            if word in self._scripts[path]
        ]
        is_elsewhere = any(
            word.startswith(("--filter", "--workspace", "-w", "-F", "workspace")) for word in words
        )
        starts_tests = [
            (path, name)
            for path, name in options
            if is_elsewhere and "playwright" in self._scripts[path][name]
        ]
        return next(iter(starts_tests + options), None)


def _with_built_filters(command: Command, text: str, path: str) -> Command:
    """A script that builds its `-m` in a variable may exclude each mark that it writes after a `not`."""
    if not any(one.admits is None and one.text.startswith("-m") for one in command.filters):
        return command
    built = re.findall(r"""(?m)\w=["'][^"'\n]*?\b(not \w+)""", text)
    filters = [
        command_of(["-m", one], True, line_with(text, path, one)).filters[0] for one in dict.fromkeys(built)
    ]
    return replace(command, built_filters=tuple(filters))


def _placed(command: Command, added: list[str], site: Site) -> Command:
    """Flags that the caller added are reported where it added them."""
    filters = [
        replace(one, site=site) if one.text.split()[-1] in " ".join(added) else one for one in command.filters
    ]
    own = command_of(added, command.is_python, site).settings
    return replace(command, filters=tuple(filters), settings=command.settings | own)


def _repeated(command: Command, times: int, site: Site) -> Command:
    return replace(command, settings=command.settings | {"reruns": terms.const(times, site)})
