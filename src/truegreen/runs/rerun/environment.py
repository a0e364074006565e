"""The variables and the Python for a run in a worktree, such that the code under test is the worktree's."""

import os
import re
import shutil
import sys
from contextlib import suppress
from functools import cache

from truegreen.core import processes
from truegreen.core.errors import InputError
from truegreen.runs.rerun.belongings import Mover, is_virtual_environment, moved
from truegreen.runs.rerun.commands import folders_up

_ASK_SECONDS = 60
_HAS_THE_PLUGIN = """
from importlib.util import find_spec
assert find_spec("pytest_playwright") or find_spec("pytest_playwright_asyncio")
"""
# setuptools serves an editable install from a table in a module, and other builders from the path.
_IMPORTS_FROM = """
import os, sys
finders = [module for name, module in list(sys.modules.items()) if name.startswith("__editable__")]
mapped = [os.path.dirname(path) for one in finders for path in getattr(one, "MAPPING", {}).values()]
for path in sys.path + mapped:
    print("path", os.fsencode(path).hex())
"""


def environment_for(given: dict[str, str], home: str, worktree: str, checkout: str) -> dict[str, str]:
    def relocated(piece: str) -> str:
        there = moved(piece, checkout, worktree)
        if there != piece and os.path.isfile(piece) and not os.access(piece, os.X_OK):  # such as a database
            Mover(checkout, worktree).bring(os.path.relpath(piece, checkout))
        # Such as a browser in an ignored folder, which was not brought along.
        return piece if os.path.exists(piece) and not os.path.exists(there) else there

    env = {name: os.pathsep.join(map(relocated, value.split(os.pathsep))) for name, value in given.items()}
    tools = [os.path.join(folder, "node_modules", ".bin") for folder in folders_up(home, worktree)]
    env["PATH"] = os.pathsep.join([*tools, env.get("PATH", os.defpath)])
    editable = [
        moved(path, checkout, worktree)
        for python in _active_pythons(worktree, checkout, home)
        for path in _import_paths(python)
        if moved(path, checkout, worktree) != path and "site-packages" not in path
    ]
    if paths := [*filter(None, [env.get("PYTHONPATH")]), *dict.fromkeys(editable)]:
        env["PYTHONPATH"] = os.pathsep.join(paths)
    # Or `uv run` would install the worktree into an environment that the checkout shares.
    return env | {"PWD": home, "UV_NO_SYNC": "1"}


def _active_pythons(worktree: str, checkout: str, home: str) -> list[str]:
    """Those outside the checkout, if the project could be installed in one."""
    manifests = (
        os.path.join(one, name)
        for one in folders_up(home, worktree)
        for name in ("pyproject.toml", "setup.py")
    )
    if not any(map(os.path.isfile, manifests)):
        return []
    return [one for one in _on_the_path() if moved(one, checkout, worktree) == one]


def _on_the_path() -> list[str]:
    pytest = shutil.which("pytest")
    beside_pytest = pytest and shutil.which("python", path=os.path.dirname(pytest))
    return list(dict.fromkeys(filter(None, [beside_pytest, shutil.which("python"), shutil.which("python3")])))


def _import_paths(python: str) -> list[str]:
    """They come as hex, since a path need not be text."""
    told = re.findall(r"(?m)^path ([0-9a-f]+)", _ask(python, _IMPORTS_FROM) or "")
    return [os.fsdecode(bytes.fromhex(one)) for one in told]


@cache
def _ask(python: str, script: str) -> str | None:
    with suppress(OSError):
        done = processes.run([python, "-B", "-c", script], ".", os.environ, _ASK_SECONDS)
        return done.output if done.code == 0 else None
    return None


def python_for(home: str, worktree: str, checkout: str) -> str:
    """The project's own environment if it has one, else the active one."""
    own = [
        os.path.join(entry.path, "Scripts/python.exe" if os.name == "nt" else "bin/python")
        for folder in folders_up(home, worktree)
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name)
        if is_virtual_environment(entry.path)
    ]
    for python in (*own, *_on_the_path(), sys.executable):
        if _ask(python, _HAS_THE_PLUGIN) is not None:
            there = moved(python, checkout, worktree)
            return there if os.path.exists(there) else python
    raise InputError(
        "Found no Python with pytest-playwright. Activate the project's environment, or set "
        "experiments.command in truegreen.toml."
    )
