"""Records all selected scenarios in one Playwright run, and gives each test its own git repository."""

import os
from pathlib import Path

import pytest

from tests.diagnosis.case import Case
from tests.diagnosis.recorder import Recorder


@pytest.fixture(scope="session")
def recorder(request, tmp_path_factory):
    """Set TRUEGREEN_RECORDINGS to a folder to keep the recordings while you work on a rule."""
    kept = os.environ.get("TRUEGREEN_RECORDINGS")
    recorder = Recorder(Path(kept).resolve() if kept else tmp_path_factory.mktemp("recordings"))
    parameters = (item.callspec.params for item in request.session.items if hasattr(item, "callspec"))
    recorder.record([given["scenario"] for given in parameters if "scenario" in given])
    return recorder


@pytest.fixture
def case_of(recorder, tmp_path):
    return lambda scenario: Case(scenario, recorder, tmp_path)
