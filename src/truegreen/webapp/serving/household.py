"""Starts processes, keeps track of all that they start, and ends them."""

import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import psutil

from truegreen.core.processes import Family, is_alive
from truegreen.webapp.serving.keeper import Keeper
from truegreen.webapp.serving.system import adopting_orphans

Child = subprocess.Popen[bytes]


class Household:
    def __init__(self) -> None:
        self._strangers = set(psutil.Process().children())
        self._keeper = Keeper()
        self._started: list[tuple[Child, Family]] = []

    def start(self, command: str | list[str], env: Mapping[str, str], **options: Any) -> tuple[Child, Family]:
        """A string is for the shell."""
        family = Family()
        self._keeper.keep(family)
        child = family.start(command, env, **options)
        self._started.append((child, family))
        return child, family

    def look(self) -> None:
        """Notes who has been started, while the line of parents still shows it."""
        for child, family in self._started:
            if child.poll() is None:
                family.follow(child.pid)
        for orphan in self._orphans():
            if not is_alive(orphan):
                with suppress(psutil.Error):
                    orphan.wait(0)  # as init would have
                continue
            families = [family for _, family in self._started]
            owners = (one for one in families if orphan in one.members or one.is_marked(orphan))
            next(owners, families[-1]).follow(orphan.pid)
        for _, family in self._started:
            self._keeper.keep(family)

    def end(self, grace: float) -> None:
        """The last one first: a front end stops before the database that it uses."""
        for child, family in reversed(self._started):
            self.look()
            family.end(grace)
            if child.stdin:
                child.stdin.close()
        # What was started while its parent ended has come to us only now.
        self.look()
        for _, family in self._started:
            if any(map(is_alive, family.members)):
                family.end(0)
        self.look()
        self._keeper.dismiss()

    def _orphans(self) -> list[psutil.Process]:
        own = {self._keeper.pid, *(child.pid for child, _ in self._started if child.returncode is None)}
        children = psutil.Process(os.getpid()).children() if self._started else []
        return [one for one in children if one.pid not in own and one not in self._strangers]


@contextmanager
def household(grace: float) -> Iterator[Household]:
    with adopting_orphans():
        home = Household()
        try:
            yield home
        finally:
            home.end(grace)
