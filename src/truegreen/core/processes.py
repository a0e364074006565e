"""Runs other people's programs, and leaves none of their processes behind."""

import os
import secrets
import signal
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from time import monotonic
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


def run(
    command: list[str] | str, folder: str, env: Mapping[str, str], seconds: float, given: bytes = b""
) -> Finished:
    """A string is for the shell. Raises OSError if the program cannot be started."""
    mark, start = secrets.token_hex(8), monotonic()
    # Files, since a pipe stays open for as long as any grandchild lives.
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        stdin.write(given)
        stdin.seek(0)
        family: dict[psutil.Process, list[str]] = {}
        child = None
        try:
            child = subprocess.Popen(
                command,
                shell=isinstance(command, str),
                cwd=folder,
                env={**env, _MARK: mark},
                stdin=stdin,
                stdout=out,
                stderr=err,
                start_new_session=True,
            )
            code = _watch(child, family, start + seconds)
        finally:
            with undisturbed():
                _end(child, set(family), mark)
        places = frozenset(place for many in family.values() for place in many)
        return Finished(code, _text(out), _text(err), monotonic() - start, places)


def _watch(
    child: subprocess.Popen[bytes], family: dict[psutil.Process, list[str]], deadline: float
) -> int | None:
    while monotonic() < deadline:
        with suppress(psutil.Error):
            for process in psutil.Process(child.pid).children(recursive=True):
                family.setdefault(process, [])
                with suppress(psutil.Error):
                    family[process] = [process.cwd(), *process.cmdline()[1:]]
        with suppress(subprocess.TimeoutExpired):
            return child.wait(min(_LOOK_SECONDS, max(deadline - monotonic(), 0)))
    return None


def _end(child: subprocess.Popen[bytes] | None, family: set[psutil.Process], mark: str) -> None:
    if child and child.poll() is None:
        # A test runner stops its servers and containers on Ctrl-C, and not on a kill.
        with suppress(OSError, ValueError, subprocess.TimeoutExpired):
            os.killpg(child.pid, signal.SIGINT) if hasattr(os, "killpg") else child.terminate()
            child.wait(_GRACE_SECONDS)
        child.kill()
        child.wait()
    for stop in (psutil.Process.terminate, psutil.Process.kill, psutil.Process.kill):
        left = [one for one in family | set(_marked(mark)) if _is_alive(one)]
        if not left:
            return
        for process in left:
            with suppress(psutil.Error):
                stop(process)
        deadline = monotonic() + _GRACE_SECONDS
        while monotonic() < deadline and any(map(_is_alive, left)):
            psutil.wait_procs(left, 0.05)


def _marked(mark: str) -> Iterator[psutil.Process]:
    since = psutil.Process().create_time()
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.create_time() >= since and process.environ().get(_MARK) == mark:
                yield process


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _text(file: IO[bytes]) -> str:
    file.seek(max(file.seek(0, os.SEEK_END) - limits.OUTPUT_BYTES, 0))
    return strip_ansi(decode(file.read()))


@contextmanager
def _handled_by(handler: Any) -> Iterator[None]:
    numbers = _ENDING if threading.current_thread() is threading.main_thread() else []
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
def undisturbed() -> Iterator[None]:
    """Ctrl-C waits until the block ends."""
    heard = []
    with _handled_by(lambda number, frame: heard.append(number)):
        yield
    if heard:
        raise KeyboardInterrupt
