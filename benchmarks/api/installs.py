"""Other people's servers and tools at pinned versions, installed once, outside the checkout."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

_WORK = Path(os.environ.get("TRUEGREEN_BENCH_DIR") or Path(tempfile.gettempdir()) / "truegreen-bench")
INSTALLED = _WORK.resolve() / ".api"


def _install(folder: Path, *commands: list[str]) -> None:
    """Anew whenever the last command, which names the versions, has changed."""
    done = folder / ".installed"
    INSTALLED.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if done.exists() and done.read_text() == repr(commands[-1]):
            return
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for command in commands:
            subprocess.run(command, cwd=folder, stdout=sys.stderr, check=True)
        done.write_text(repr(commands[-1]))


def from_pypi(name: str, *requirements: str) -> Path:
    """The folder of programs of a new virtual environment."""
    folder = INSTALLED / name
    pip = [str(folder / "bin/pip"), "install", "--quiet", "--disable-pip-version-check"]
    _install(folder, [sys.executable, "-m", "venv", str(folder)], [*pip, *requirements])
    return folder / "bin"


def from_npm(name: str, version: str) -> Path:
    """The package's program."""
    folder = INSTALLED / name
    npm = ["npm", "install", "--prefix=.", "--ignore-scripts", "--no-audit", "--no-fund"]
    _install(folder, [*npm, f"{name}@{version}"])
    return folder / "node_modules/.bin" / name
