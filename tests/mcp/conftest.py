import shutil
from pathlib import Path

import pytest

from tests.hooks.shop import SPEC, STRONG, WEAK
from tests.support.recordings import NEWEST
from truegreen.diagnosis import demo


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """The demo's checkout, with its red run."""
    with monkeypatch.context() as patch:
        patch.setattr("tempfile.tempdir", str(tmp_path))
        return Path(demo.unpack())


@pytest.fixture
def kiosk(recorded, tmp_path):
    """A recorded run in every form, in a folder that is no checkout."""
    return shutil.copytree(recorded(NEWEST), tmp_path / "kiosk")


@pytest.fixture
def weakened(git_repo):
    """A checkout whose working tree weakens its one test."""
    git_repo.commit("Start", {SPEC: STRONG})
    git_repo.write({SPEC: WEAK})
    return git_repo
