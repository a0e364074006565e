"""A server's process, in a folder of its own, on a free loopback port."""

import os
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import httpx

_NOBODY = 65_534
_START_SECONDS = 180


class Server(NamedTuple):
    # The document's paths are appended to it, so it ends with the document's base path.
    base_url: str
    document_url: str
    username: str
    password: str
    token: str = ""  # where its document has no log-in


def free_port() -> int:
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return int(free.getsockname()[1])


def _answers(url: str) -> bool:
    try:
        return httpx.get(url, trust_env=False, timeout=30).is_success
    except httpx.HTTPError:
        return False


class Home:
    """Its programs get none of the caller's environment but PATH, so no proxy and no secret."""

    def __init__(self, path: Path, user: Mapping[str, Any]) -> None:
        self.path = path
        self.env = {"HOME": str(path), "PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"}
        self._options = {"cwd": path, "env": self.env, "stdin": subprocess.DEVNULL, **user}

    def run(self, *command: str | Path) -> str:
        done = subprocess.run(command, capture_output=True, text=True, **self._options)
        if done.returncode:
            raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
        return str(done.stdout)

    @contextmanager
    def serving(self, *command: str | Path, ready_url: str) -> Iterator[None]:
        """The server leads a process group of its own, so that its children end with it."""
        log = self.path / "log"
        with log.open("ab") as file:
            process = subprocess.Popen(command, stdout=file, stderr=file, process_group=0, **self._options)
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not _answers(ready_url):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()[-4000:]}")
                time.sleep(0.1)
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@contextmanager
def new_home(*, refuses_root: bool = False) -> Iterator[Home]:
    with tempfile.TemporaryDirectory(prefix="api-server-", dir="/tmp", ignore_cleanup_errors=True) as name:
        is_nobody = refuses_root and os.geteuid() == 0
        if is_nobody:
            os.chown(name, _NOBODY, _NOBODY)
        home = Home(Path(name), {"user": _NOBODY, "group": _NOBODY, "extra_groups": []} if is_nobody else {})
        home.env["USER"] = "nobody" if is_nobody else os.environ.get("USER", "")
        yield home
