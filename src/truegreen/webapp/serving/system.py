"""All that differs between Linux, macOS and Windows."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

_SET_CHILD_SUBREAPER = 36

# For Popen: out of reach of the terminal's Ctrl-C, so that the command stops before its servers do.
APART: dict[str, Any]
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    APART = {"start_new_session": True}


@contextmanager
def adopting_orphans() -> Iterator[None]:
    """On Linux a daemon becomes our child. nginx and Redis overwrite their environment, and so our mark."""
    _reap_for_init(True)
    try:
        yield
    finally:
        _reap_for_init(False)


def _reap_for_init(wanted: bool) -> None:
    if sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):
            import ctypes

            ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (wanted, 0, 0, 0)))


def has_terminal() -> bool:
    if sys.platform != "win32":
        try:
            os.close(os.open("/dev/tty", os.O_RDONLY | os.O_NOCTTY))
        except OSError:
            return False
    return True


def pass_on(number: int, child: subprocess.Popen[bytes], shares_terminal: bool) -> None:
    """Exactly once: a test runner takes a second Ctrl-C as an order to skip its teardown."""
    with suppress(OSError):
        if sys.platform != "win32" and not shares_terminal:
            os.killpg(child.pid, number)
        elif number != signal.SIGINT:  # the terminal has sent that to the command too
            child.send_signal(number)


def ending(code: int) -> str:
    with suppress(ValueError):
        if code < 0:
            return f"was ended by {signal.Signals(-code).name}"
    return f"exited with code {code}"
