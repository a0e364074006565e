"""Real servers on loopback, each in a folder of its own. The benchmarks start theirs with this too."""

import os
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

from truegreen.core.processes import Family

PROGRAMS = (Path(__file__).parents[2] / ".tools/services/bin").resolve()
_NOBODY = 65_534
_START_SECONDS = 180
# Migrations, mirrors and webhooks are off, since a test's made-up address would be contacted. The API can
# start the update check even when it is off, so that asks this server.
_GITEA_SETTINGS = """
WORK_PATH = {home}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = {home}/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$100$32
DISABLE_WEBHOOKS = true
[repository]
DISABLE_MIGRATIONS = true
[mirror]
ENABLED = false
[cron.update_checker]
ENABLED = false
HTTP_ENDPOINT = http://127.0.0.1:{port}/api/v1/version
[log]
LEVEL = Warn
"""


def free_port() -> int:
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return int(free.getsockname()[1])


def program(name: str) -> str:
    assert (PROGRAMS / name).exists(), "run scripts/install-services.sh"
    return str(PROGRAMS / name)


def answering(url: str) -> Callable[[], bool]:
    def is_ready() -> bool:
        try:
            return httpx.get(url, trust_env=False, timeout=30).is_success
        except httpx.HTTPError:
            return False

    return is_ready


class Home:
    """Its programs get none of the caller's environment but PATH, so no proxy and no secret."""

    def __init__(self, path: Path, is_nobodys: bool) -> None:
        self.path, self._is_nobodys = path, is_nobodys
        self.env = {
            "HOME": str(path),
            "PATH": os.environ["PATH"],
            "LC_ALL": "C.UTF-8",
            "USER": os.environ.get("USER", ""),
        }
        self._options: dict[str, Any] = {"cwd": path, "stdin": subprocess.DEVNULL}
        if is_nobodys:
            os.chown(path, _NOBODY, _NOBODY)
            # The caller's PATH may start with programs that only root can read.
            self.env |= {"USER": "nobody", "PATH": f"{os.defpath}:{os.environ['PATH']}"}
            self._options |= {"user": _NOBODY, "group": _NOBODY, "extra_groups": []}

    def write(self, name: str, text: str) -> Path:
        (self.path / name).write_text(text)
        if self._is_nobodys:
            os.chown(self.path / name, _NOBODY, _NOBODY)
        return self.path / name

    def run(self, *command: str | Path) -> None:
        done = subprocess.run(command, capture_output=True, text=True, env=self.env, **self._options)
        if done.returncode:
            raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")

    @contextmanager
    def serving(
        self, *command: str | Path, is_ready: Callable[[], bool], ending: int = signal.SIGKILL
    ) -> Iterator[None]:
        log, family = self.path / "log", Family()
        with log.open("ab") as file:
            server = family.start(
                list(map(str, command)), self.env, stdout=file, stderr=file, **self._options
            )
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not is_ready():
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()[-4000:]}")
                time.sleep(0.1)
            yield
        finally:
            family.follow(server.pid)
            server.send_signal(ending)
            server.wait(60)
            family.end(0)


@contextmanager
def new_home(*, refuses_root: bool = False) -> Iterator[Home]:
    with tempfile.TemporaryDirectory(prefix="service-", dir="/tmp", ignore_cleanup_errors=True) as name:
        yield Home(Path(name), refuses_root and os.geteuid() == 0)


@contextmanager
def gitea_in(
    home: Home, users: Mapping[str, Sequence[str]], password: str, settings: str = ""
) -> Iterator[str]:
    """Its address. Each user has their flags for `gitea admin user create`."""
    port = free_port()
    config = home.write("app.ini", _GITEA_SETTINGS.format(home=home.path, port=port) + settings)
    command, url = (program("gitea"), "--config", config), f"http://127.0.0.1:{port}"
    home.run(*command, "migrate")
    for user, flags in users.items():
        account = ("--username", user, "--password", password, "--email", f"{user}@example.com", *flags)
        home.run(*command, "admin", "user", "create", *account, "--must-change-password=false")
    with home.serving(*command, "web", is_ready=answering(f"{url}/api/v1/version")):
        yield url
