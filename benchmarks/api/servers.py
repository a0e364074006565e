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
from typing import NamedTuple

import httpx
from installs import from_pypi

sys.path.insert(0, str(Path(__file__).parents[2]))
from tests.support.services import answering, free_port, gitea_in, new_home

_HERE = Path(__file__).resolve().parent
_PASSWORD = "Pass-0f-the-benchmark"


class Server(NamedTuple):
    # The document's paths are appended to it, so it ends with the document's base path.
    base_url: str
    document_url: str
    username: str
    password: str
    token: str = ""  # where its document has no log-in


@contextmanager
def kinto() -> Iterator[Server]:
    """Anyone may make an account, and only the administrator a bucket."""
    program, port = from_pypi("kinto", "kinto==26.5.0") / "kinto", free_port()
    url = f"http://127.0.0.1:{port}/v1"
    with new_home() as home:
        home.run(program, "init", "--backend", "memory", "--cache-backend", "memory", "--host", "127.0.0.1")
        with home.serving(program, "start", "--port", str(port), is_ready=answering(f"{url}/")):
            account = {"data": {"password": _PASSWORD}}
            httpx.put(f"{url}/accounts/admin", json=account, trust_env=False, timeout=60).raise_for_status()
            yield Server(url, f"{url}/__api__", "admin", _PASSWORD)


@contextmanager
def gitea() -> Iterator[Server]:
    with new_home(refuses_root=True) as home:
        # Each new repository runs three git hooks, which start Gitea again only to find nothing to do.
        home.env["BASH_ENV"] = str(home.write("hooks.sh", '[ "$GITEA_INTERNAL_PUSH" = true ] && exit 0\n'))
        with gitea_in(home, {"root": ["--admin"]}, _PASSWORD) as url:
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
        with home.serving(*command, is_ready=answering(server.document_url)):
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
        with home.serving(*command, is_ready=answering(server.document_url)):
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
        with home.serving(
            programs / "jupyter-server", *flags, files, is_ready=answering(server.document_url)
        ):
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
