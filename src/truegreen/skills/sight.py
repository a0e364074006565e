"""Where each client looks for skills, and which of its settings hide one. Tests ask the real clients."""

import json
import os
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from truegreen.bundle.finding import has_main, skill_folders
from truegreen.core.nested import mapping_at
from truegreen.core.text import decode
from truegreen.history.project import Project
from truegreen.skills.clients import FOLDERS, Client, Scope


class Found(msgspec.Struct, frozen=True):
    folder: str
    scope: Scope
    plugin: str = ""


def home_of(client: Client) -> str:
    variable, usual = ("CLAUDE_CONFIG_DIR", "~/.claude") if client == "claude" else ("CODEX_HOME", "~/.codex")
    return os.path.abspath(os.environ.get(variable) or os.path.expanduser(usual))


def user_folder(client: Client) -> str:
    if client == "claude":
        return os.path.join(home_of(client), "skills")
    return os.path.join(os.path.expanduser("~"), *FOLDERS[client].split("/"))


def claude_settings(project: Project, key: str, warnings: list[str]) -> dict[str, Any]:
    """One table, with the project's entries over the user's."""
    files = [Path(home_of("claude"), "settings.json")]
    files += [Path(project.folder, ".claude", name) for name in ("settings.json", "settings.local.json")]
    tables = (mapping_at(_read(file, json.loads, warnings), key) for file in files)
    return {name: value for table in tables for name, value in table.items()}


def codex_config(warnings: list[str]) -> dict[str, Any]:
    return _read(Path(home_of("codex"), "config.toml"), tomllib.loads, warnings)


def claude_folders(project: Project, warnings: list[str]) -> Iterator[Found]:
    """In the order in which they win a name."""
    yield from (Found(one, "user") for one in _children(user_folder("claude")))
    for above in _up_to_root(project):
        yield from (Found(one, "project") for one in _children(os.path.join(above, ".claude", "skills")))
    enabled = claude_settings(project, "enabledPlugins", warnings)
    record = _read(Path(home_of("claude"), "plugins", "installed_plugins.json"), json.loads, warnings)
    for name, installs in mapping_at(record, "plugins").items():
        for one in installs if isinstance(installs, list) and enabled.get(name) else []:
            if isinstance(one, dict) and one.get("projectPath") in (None, project.folder, project.root):
                folders = _children(os.path.join(str(one.get("installPath")), "skills"))
                scope: Scope = "project" if one.get("projectPath") else "user"
                yield from (Found(folder, scope, name.partition("@")[0]) for folder in folders)


def codex_folders(project: Project | None) -> Iterator[Found]:
    tops: list[tuple[str, Scope]] = [(user_folder("codex"), "user")]
    tops.append((os.path.join(home_of("codex"), "skills"), "user"))
    for above in _up_to_root(project) if project else []:
        tops += [(os.path.join(above, name, "skills"), "project") for name in (".agents", ".codex")]
    for top, scope in tops:
        for folder in skill_folders(top):
            if not any(part.startswith(".") for part in Path(folder).relative_to(top).parts):
                yield Found(folder, scope)


def _up_to_root(project: Project) -> list[str]:
    here = Path(project.folder)
    return [str(one) for one in (here, *here.parents) if one.is_relative_to(project.root)]


def _children(top: str) -> list[str]:
    try:
        return sorted(entry.path for entry in os.scandir(top) if has_main(entry.path))
    except OSError:
        return []


def _read(file: Path, parse: Callable[[str], Any], warnings: list[str]) -> dict[str, Any]:
    try:
        value = parse(decode(file.read_bytes())) if file.is_file() else {}
    except (OSError, ValueError, RecursionError) as error:
        warnings.append(f"{file} cannot be read ({error}), so its settings are left out.")
        return {}
    return value if isinstance(value, dict) else {}
