"""Real API servers on loopback, each new and empty but for its administrator.

With a name, keeps that server running and prints its facts.
"""

import argparse
import json
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import httpx
from installs import from_pypi
from serving import Server, free_port, new_home

__all__ = ["SERVERS", "Server", "airflow", "gitea", "jupyter_server", "kinto", "shop"]

_HERE = Path(__file__).resolve().parent
_PASSWORD = "Pass-0f-the-benchmark"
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


@contextmanager
def kinto() -> Iterator[Server]:
    """Anyone may make an account, and only the administrator a bucket."""
    program, port = from_pypi("kinto", "kinto==26.5.0") / "kinto", free_port()
    url = f"http://127.0.0.1:{port}/v1"
    with new_home() as home:
        home.run(program, "init", "--backend", "memory", "--cache-backend", "memory", "--host", "127.0.0.1")
        with home.serving(program, "start", "--port", str(port), ready_url=f"{url}/"):
            account = {"data": {"password": _PASSWORD}}
            httpx.put(f"{url}/accounts/admin", json=account, trust_env=False, timeout=60).raise_for_status()
            yield Server(url, f"{url}/__api__", "admin", _PASSWORD)


@contextmanager
def gitea() -> Iterator[Server]:
    program, port = (_HERE.parents[1] / ".tools/services/bin/gitea").resolve(), free_port()
    if not program.exists():
        raise RuntimeError("Gitea is missing: run scripts/install-services.sh")
    url = f"http://127.0.0.1:{port}"
    with new_home(refuses_root=True) as home:
        config = home.path / "app.ini"
        config.write_text(_GITEA_SETTINGS.format(home=home.path, port=port))
        # Gitea adds its secrets to the file, and may run as another user.
        config.chmod(0o666)
        # Each new repository runs three git hooks, which start Gitea again only to find nothing to do.
        (home.path / "hooks.sh").write_text('[ "$GITEA_INTERNAL_PUSH" = true ] && exit 0\n')
        home.env["BASH_ENV"] = str(home.path / "hooks.sh")
        command = (program, "--config", config)
        home.run(*command, "migrate")
        account = ("--username", "root", "--password", _PASSWORD, "--email", "root@example.com", "--admin")
        home.run(*command, "admin", "user", "create", *account, "--must-change-password=false")
        with home.serving(*command, "web", ready_url=f"{url}/api/v1/version"):
            yield Server(f"{url}/api/v1", f"{url}/swagger.v1.json", "root", _PASSWORD)


@contextmanager
def shop(fault: str | None = None) -> Iterator[Server]:
    """`fault` is a name in shop/faults.py."""
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    server = Server(url, f"{url}/openapi.json", "admin", _PASSWORD)
    with new_home() as home:
        home.env.update(SHOP_ADMIN_USERNAME="admin", SHOP_ADMIN_PASSWORD=_PASSWORD, SHOP_FAULT=fault or "")
        command = (sys.executable, "-m", "uvicorn", "--app-dir", _HERE, "shop.app:app", "--port", str(port))
        with home.serving(*command, ready_url=server.document_url):
            yield server


@contextmanager
def airflow() -> Iterator[Server]:
    """Its API server alone, on SQLite. With no scheduler, nothing that a test makes is ever run."""
    program, port = from_pypi("airflow", "apache-airflow==3.3.2") / "airflow", free_port()
    url = f"http://127.0.0.1:{port}"
    server = Server(url, f"{url}/openapi.json", "admin", _PASSWORD)
    with new_home() as home:
        passwords = home.path / "passwords.json"
        passwords.write_text(json.dumps({server.username: server.password}))
        home.env.update(
            AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE=str(passwords),
            AIRFLOW__CORE__LOAD_EXAMPLES="false",
            AIRFLOW__API__BASE_URL=url,
        )
        home.run(program, "db", "migrate")
        command = (program, "api-server", "--host", "127.0.0.1", "--port", str(port))
        with home.serving(*command, ready_url=server.document_url):
            login = {"username": server.username, "password": server.password}
            answer = httpx.post(f"{url}/auth/token", json=login, trust_env=False, timeout=60)
            yield server._replace(token=answer.raise_for_status().json()["access_token"])


@contextmanager
def jupyter_server() -> Iterator[Server]:
    """It has a token, and no users."""
    programs = from_pypi("jupyter-server", "jupyter-server==2.21.1", "ipykernel==7.4.0")
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    server = Server(url, f"{url}/api/spec.yaml?token={_PASSWORD}", "", "", _PASSWORD)
    with new_home() as home:
        files = home.path / "files"
        files.mkdir()
        home.env.update(JUPYTER_TOKEN=_PASSWORD, PATH=f"{programs}:{home.env['PATH']}")
        flags = ("--ip=127.0.0.1", f"--port={port}", "--port-retries=0", "--no-browser", "--allow-root")
        with home.serving(programs / "jupyter-server", *flags, files, ready_url=server.document_url):
            yield server


SERVERS: dict[str, Callable[[], AbstractContextManager[Server]]] = {
    "kinto": kinto,
    "gitea": gitea,
    "shop": shop,
    "airflow": airflow,
    "jupyter_server": jupyter_server,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=SERVERS)
    parser.add_argument("--fault", help="one of the shop's faults")
    options = parser.parse_args()
    if options.fault and options.name != "shop":
        parser.error("only the shop has faults")
    # So that these end the server as Ctrl-C does.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    running = shop(options.fault) if options.fault else SERVERS[options.name]()
    with suppress(KeyboardInterrupt), running as server:
        print(json.dumps(server._asdict()), flush=True)
        signal.pause()


if __name__ == "__main__":
    main()
