"""Tells the proxy which test of pytest is running, through a plugin that only the measured command sees."""

import os
from contextlib import suppress
from pathlib import Path

from truegreen.api.coverage.traffic.model import Role

_MODULE = "truegreen_test_names"
_PLUGIN = """\
import os

import pytest


def _noting(phase):
    @pytest.hookimpl(hookwrapper=True)
    def hook(item):
        path = os.path.join(os.path.dirname(__file__), "running", str(os.getpid()))
        with open(path, "w", encoding="utf-8", errors="replace") as file:
            file.write(phase + " " + item.nodeid)
        yield
        open(path, "w").close()

    return hook


pytest_runtest_setup = _noting("setup")
pytest_runtest_call = _noting("call")
pytest_runtest_teardown = _noting("teardown")
"""


class TestNames:
    def __init__(self, folder: str) -> None:
        """An entry point, since a plugin named in PYTEST_PLUGINS stops a suite that resets PYTHONPATH."""
        self._folder = Path(folder)
        self.was_parallel = False
        for name, text in {
            f"{_MODULE}.py": _PLUGIN,
            f"{_MODULE}-1.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {_MODULE}\nVersion: 1\n",
            f"{_MODULE}-1.dist-info/entry_points.txt": f"[pytest11]\n{_MODULE} = {_MODULE}\n",
        }.items():
            (self._folder / name).parent.mkdir(exist_ok=True)
            (self._folder / name).write_text(text, encoding="utf-8")
        (self._folder / "running").mkdir()

    def variables(self) -> dict[str, str]:
        return {
            "PYTHONPATH": os.pathsep.join(filter(None, (os.environ.get("PYTHONPATH"), str(self._folder))))
        }

    def current(self) -> tuple[str, Role]:
        """No name where several tests run at once: a wrong one would be worse."""
        running = []
        with suppress(OSError):
            notes = (
                one.read_text(encoding="utf-8", errors="replace") for one in self._folder.glob("running/*")
            )
            running = [one.partition(" ") for one in notes if one]
        self.was_parallel |= len(running) > 1
        is_setup = bool(running) and all(phase != "call" for phase, _, _ in running)
        return running[0][2] if len(running) == 1 else "", "setup" if is_setup else "test"
