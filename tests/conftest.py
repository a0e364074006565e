"""Fixtures for every test: recorded runs and throwaway git repositories."""

import os
import re
import shutil
import tarfile

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from tests.support.forges.gitea import running_gitea
from tests.support.postgres import running_postgres
from tests.support.recordings import RECORDINGS
from tests.support.repos import GitRepo
from tests.support.slow import is_slow
from truegreen.runs.place import close_containers

OF_A_FORGE_OR_CI = r"(?:GITHUB|GH|GITLAB|GL|GITEA|FORGEJO|CI)_|TRUEGREEN_(?!RECORDINGS)|BRANCH_NAME$"

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in filter(is_slow, items):
        item.add_marker("slow")


@pytest.fixture(scope="session")
def recorded(tmp_path_factory):
    """`recorded(name)` is the folder of a real run. Tests share it, so copy it before changing it."""
    root = tmp_path_factory.mktemp("recorded")

    def unpack(name):
        folder = root / name
        if not folder.exists():
            with tarfile.open(RECORDINGS / f"{name}.tar.xz") as archive:
                # Python 3.11.0 to 3.11.3 have no `filter` argument.
                archive.extraction_filter = getattr(tarfile, "data_filter", None)
                archive.extractall(folder)
        return folder

    return unpack


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM_PATH") or shutil.which("chromium")
        )


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(scope="session")
def gitea_server():
    with running_gitea() as server:
        yield server


@pytest.fixture
def git_repo(tmp_path):
    """An empty repository on branch main."""
    return GitRepo.create(tmp_path / "repo")


@pytest.fixture(autouse=True)
def _isolated(monkeypatch):
    """Keeps the developer's git settings and tokens out of a test, and one test's open archives out of the
    next."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for name in [name for name in os.environ if re.match(OF_A_FORGE_OR_CI, name)]:
        monkeypatch.delenv(name)
    yield
    close_containers()
