"""Runs other people's programs, and leaves none of their processes behind."""

import os
import secrets
import signal
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from time import monotonic, sleep
from typing import IO, Any

import msgspec
import psutil

from truegreen.core import limits
from truegreen.core.text import decode, strip_ansi

_MARK = "TRUEGREEN_STARTED"  # in the environment, it finds even a daemon whose parent is gone
_LOOK_SECONDS = 0.25
_GRACE_SECONDS = 3
_ENDING = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Finished(msgspec.Struct, frozen=True):
    code: int | None  # None if its time ran out
    output: str
    errors: str
    seconds: float
    places: frozenset[str]  # the working folders and arguments of its descendants


class Family:
    """All that one program starts: what is seen below it, and what carries its mark."""

    def __init__(self, mark: str | None = None) -> None:
        self.mark = mark or secrets.token_hex(8)
        self.members: set[psutil.Process] = set()

    def start(
        self, command: list[str] | str, env: Mapping[str, str], **options: Any
    ) -> subprocess.Popen[bytes]:
        """A string is for the shell. The marks of those who started us stay, so they find this family too."""
        marks = " ".join([*os.environ.get(_MARK, "").split(), self.mark])
        return subprocess.Popen(command, shell=isinstance(command, str), env={**env, _MARK: marks}, **options)

    def follow(self, pid: int) -> list[psutil.Process]:
        """Takes in a process and all below it, and returns those below."""
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            self.members.add(process)
            below = process.children(recursive=True)
            self.members.update(below)
            return below
        return []

    def is_marked(self, process: psutil.Process) -> bool:
        with suppress(psutil.Error, OSError):
            is_young = process.create_time() >= psutil.Process().create_time()
            return is_young and self.mark in process.environ().get(_MARK, "").split()
        return False

    def living(self) -> list[psutil.Process]:
        known = self.members | set(filter(self.is_marked, psutil.process_iter()))
        self.members = set(filter(is_alive, known))
        for process in list(self.members):
            with suppress(psutil.Error):
                if process.parent() not in known:
                    self.follow(process.pid)
        return list(filter(is_alive, self.members))

    def end(self, grace: float = _GRACE_SECONDS) -> None:
        kill = (psutil.Process.kill, _GRACE_SECONDS)
        for stop, seconds in ((psutil.Process.terminate, grace), kill, kill):
            if not (left := self.living()):
                return
            for process in left:
                with suppress(psutil.Error):
                    stop(process)
            deadline = monotonic() + seconds
            while monotonic() < deadline and any(map(is_alive, left)):
                sleep(0.02)


def run(
    command: list[str] | str, folder: str, env: Mapping[str, str], seconds: float, given: bytes = b""
) -> Finished:
    """A string is for the shell. Raises OSError if the program cannot be started."""
    family, start = Family(), monotonic()
    # Files, since a pipe stays open for as long as any grandchild lives.
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        stdin.write(given)
        stdin.seek(0)
        seen: dict[psutil.Process, list[str]] = {}
        child = None
        try:
            child = family.start(
                command, env, cwd=folder, stdin=stdin, stdout=out, stderr=err, start_new_session=True
            )
            code = _watch(child, family, seen, start + seconds)
        finally:
            with undisturbed():
                _interrupt(child)
                family.end()
        places = frozenset(place for many in seen.values() for place in many)
        return Finished(code, _text(out), _text(err), monotonic() - start, places)


def _watch(
    child: subprocess.Popen[bytes], family: Family, seen: dict[psutil.Process, list[str]], deadline: float
) -> int | None:
    while monotonic() < deadline:
        for process in family.follow(child.pid):
            with suppress(psutil.Error):
                seen[process] = [process.cwd(), *process.cmdline()[1:]]
        with suppress(subprocess.TimeoutExpired):
            return child.wait(min(_LOOK_SECONDS, max(deadline - monotonic(), 0)))
    return None


def _interrupt(child: subprocess.Popen[bytes] | None) -> None:
    if child and child.poll() is None:
        # A test runner stops its servers and containers on Ctrl-C, and not on a kill.
        with suppress(OSError, ValueError, subprocess.TimeoutExpired):
            os.killpg(child.pid, signal.SIGINT) if hasattr(os, "killpg") else child.terminate()
            child.wait(_GRACE_SECONDS)
        child.kill()
        child.wait()


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _text(file: IO[bytes]) -> str:
    file.seek(max(file.seek(0, os.SEEK_END) - limits.OUTPUT_BYTES, 0))
    return strip_ansi(decode(file.read()))


@contextmanager
def _handled_by(handler: Any, numbers: list[int] = _ENDING) -> Iterator[None]:
    numbers = numbers if threading.current_thread() is threading.main_thread() else []
    earlier = [signal.signal(number, handler) for number in numbers]
    try:
        yield
    finally:
        for number, was in zip(numbers, earlier, strict=True):
            signal.signal(number, was)


@contextmanager
def interruptible() -> Iterator[None]:
    """SIGTERM and a closed terminal act as Ctrl-C does, so that cleaning up happens."""
    with _handled_by(signal.default_int_handler):
        yield


@contextmanager
def noting_signals() -> Iterator[list[int]]:
    """The signals to end that have come, for a caller that looks at them when it suits it."""
    heard: list[int] = []
    # Under nohup, a closed terminal is no reason to end.
    numbers = [one for one in _ENDING if one == signal.SIGINT or signal.getsignal(one) != signal.SIG_IGN]
    with _handled_by(lambda number, frame: heard.append(number), numbers):
        yield heard


@contextmanager
def undisturbed() -> Iterator[None]:
    """Ctrl-C waits until the block ends."""
    heard = []
    with _handled_by(lambda number, frame: heard.append(number)):
        yield
    if heard:
        raise KeyboardInterrupt
