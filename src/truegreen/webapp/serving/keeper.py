"""A small process that ends the servers if `app run` is killed, as an agent's or a CI job's timeout does.

It is told each mark and process on its input. The end of that input means that `app run` is gone.
"""

import subprocess
import sys
from contextlib import suppress

import psutil

from truegreen.core.processes import Family
from truegreen.webapp.serving.system import APART


class Keeper:
    def __init__(self) -> None:
        self._told: set[str] = set()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],  # -P: a project's own modules must not shadow ours
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            **APART,
        )
        self.pid = self._process.pid

    def keep(self, family: Family) -> None:
        lines = {f"{family.mark}\n"}
        for one in family.members:
            with suppress(psutil.Error):
                lines.add(f"{family.mark} {one.pid} {one.create_time()}\n")
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.write("".join(lines - self._told).encode())
        self._told |= lines

    def dismiss(self) -> None:
        self._process.kill()
        self._process.communicate()


def _keep() -> None:
    families: dict[str, Family] = {}
    for mark, *member in map(str.split, sys.stdin):
        family = families.setdefault(mark, Family(mark))
        with suppress(psutil.Error):
            # A number alone may have gone to another process since.
            if member and (process := psutil.Process(int(member[0]))).create_time() == float(member[1]):
                family.members.add(process)
    for family in reversed(families.values()):
        family.end()


if __name__ == "__main__":
    _keep()
