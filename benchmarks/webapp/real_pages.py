"""Pages of real apps on loopback. The apps are installed once, outside the checkout."""

import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from truegreen.webapp.serving.household import household
from truegreen.webapp.serving.plan import Wanted
from truegreen.webapp.serving.readiness import Probe

sys.path.insert(0, str(Path(__file__).parents[2]))
# The tests' helpers have no annotations, so mypy is kept out of them.
gitea_support, services = import_module("tests.support.forges.gitea"), import_module("tests.support.services")

TOOLS = (
    Path(os.environ.get("TRUEGREEN_BENCH_DIR") or Path(tempfile.gettempdir()) / "truegreen-bench") / ".webapp"
)
PYPI = ["django==5.2.20", "datasette==0.65.7", "jupyterlab==4.7.0", "mkdocs==1.6.1"]
NPM = ["node-red@4.1.18", "gpt-tokenizer@4.1.2"]
_PASSWORD = "Pass-0f-the-benchmark"
_PEOPLE = "ada alan barbara dennis edsger frances grace john ken linus margaret niklaus".split()
_ISSUES = [
    "Checkout fails with an empty cart",
    "Add a dark theme",
    "Search ignores accents",
    "Update the FAQ",
]


class RealPage(NamedTuple):
    url: str
    sign_in: dict[str, str] = {}  # what to fill in there first, by CSS selector  # noqa: RUF012


def install() -> None:
    done = TOOLS / ".installed"
    if done.exists() and done.read_text() == repr(PYPI + NPM):
        return
    TOOLS.mkdir(parents=True, exist_ok=True)
    for command in (
        [sys.executable, "-m", "venv", "venv"],
        ["venv/bin/python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *PYPI],
        ["npm", "install", "--prefix=.", "--ignore-scripts", "--no-audit", "--no-fund", *NPM],
    ):
        subprocess.run(command, cwd=TOOLS, stdout=sys.stderr, check=True)
    done.write_text(repr(PYPI + NPM))


def _environment(folder: Path) -> dict[str, str]:
    path = os.pathsep.join([str(TOOLS / "venv/bin"), str(TOOLS / "node_modules/.bin"), os.environ["PATH"]])
    return {"PATH": path, "HOME": str(folder), "LANG": "C.UTF-8"}


def _run(folder: Path, *command: str) -> None:
    subprocess.run(command, cwd=folder, env=_environment(folder), capture_output=True, check=True)


@contextmanager
def _serving(folder: Path, command: str, path: str) -> Iterator[str]:
    port = services.free_port()
    with household(grace=2) as home, open(folder / "server.log", "wb") as log:
        home.start(command.format(port=port), _environment(folder), cwd=folder, stdout=log, stderr=log)
        probe = Probe(Wanted(command, port, path), 60)
        probe.start()
        assert probe.ready.wait(120), (folder / "server.log").read_text()
        yield f"http://127.0.0.1:{port}{path}"


@contextmanager
def gitea(folder: Path) -> Iterator[RealPage]:
    """The issues of a private repository, signed in."""
    with gitea_support.running_gitea() as server, gitea_support.Gitea(server) as site:
        for title in _ISSUES:
            site.open_issue(title, "", ["bug"] * ("fails" in title))
        fields = {"#user_name": "maintainer", "#password": gitea_support._PASSWORD}
        yield RealPage(f"{site.url}/{site.path}/issues", fields)


@contextmanager
def django(folder: Path) -> Iterator[RealPage]:
    """The admin's list of users, signed in."""
    users = (
        f"from django.contrib.auth.models import User\nfor name in {_PEOPLE}:\n"
        "    User.objects.create(username=name, email=f'{name}@example.com')\n"
        f"User.objects.create_superuser('owner', password='{_PASSWORD}')"
    )
    _run(folder, "django-admin", "startproject", "office", ".")
    _run(folder, "python", "manage.py", "migrate")
    _run(folder, "python", "manage.py", "shell", "--command", users)
    with _serving(folder, "python manage.py runserver --noreload {port}", "/admin/auth/user/") as url:
        yield RealPage(url, {"#id_username": "owner", "#id_password": _PASSWORD})


@contextmanager
def datasette(folder: Path) -> Iterator[RealPage]:
    """A table with its filters."""
    with closing(sqlite3.connect(folder / "shop.db")) as database, database:
        database.execute(
            "CREATE TABLE orders (id INTEGER PRIMARY KEY, customer TEXT, state TEXT, total REAL)"
        )
        rows = [(name, ("paid", "sent", "open")[at % 3], at * 7.5) for at, name in enumerate(_PEOPLE)]
        database.executemany("INSERT INTO orders (customer, state, total) VALUES (?, ?, ?)", rows)
    with _serving(folder, "datasette shop.db --port {port}", "/shop/orders") as url:
        yield RealPage(url)


@contextmanager
def jupyterlab(folder: Path) -> Iterator[RealPage]:
    """The launcher, beside a folder with one file: a single-page app with polls and a socket."""
    options = (
        "--no-browser --allow-root --IdentityProvider.token= --LabApp.news_url=None "
        "--LabApp.extension_manager=readonly --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"
    )
    with _serving(folder, f"jupyter lab --ip 127.0.0.1 --port {{port}} {options}", "/lab") as url:
        yield RealPage(url)


@contextmanager
def mkdocs(folder: Path) -> Iterator[RealPage]:
    """A new site under the development server, which holds a long poll open."""
    _run(folder, "mkdocs", "new", ".")
    (folder / "mkdocs.yml").write_text("site_name: My Docs\ntheme: {name: mkdocs, highlightjs: false}\n")
    with _serving(folder, "mkdocs serve --livereload --dev-addr 127.0.0.1:{port}", "/") as url:
        yield RealPage(url)


@contextmanager
def node_red(folder: Path) -> Iterator[RealPage]:
    """The editor, where most of what can be clicked has no role."""
    settings = "{uiHost: '127.0.0.1', telemetry: {enabled: false}, editorTheme: {palette: {catalogues: []}}}"
    (folder / "settings.js").write_text(f"module.exports = {settings};\n")
    with _serving(folder, "node-red --userDir . --settings ./settings.js --port {port}", "/") as url:
        yield RealPage(url)


Serve = Callable[[Path], AbstractContextManager[RealPage]]
PAGES: dict[str, Serve] = {
    one.__name__: one for one in (gitea, django, datasette, jupyterlab, mkdocs, node_red)
}
