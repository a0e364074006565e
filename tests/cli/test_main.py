import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.recordings import NEWEST
from truegreen.cli import main, output
from truegreen.diagnosis import engine, signals

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "command", [[], *([name] for name in main.truegreen.commands), ["skill", "lint"], ["skill", "release"]]
)
def test_help_loads_no_parser(truegreen, command):
    done = truegreen(*command, "--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = set(re.findall(r"\| +([\w.]+)$", done.stderr, re.MULTILINE))
    assert done.stdout.startswith("Usage: truegreen")
    assert "click" in loaded
    assert (
        loaded
        & {
            "msgspec",
            "lxml",
            "jinja2",
            "tree_sitter",
            "truegreen.runs",
            "truegreen.diagnosis",
            "truegreen.guard",
        }
        == set()
    )


def test_our_own_bug_is_exit_3_with_the_traceback_in_a_log(monkeypatch, capsys):
    monkeypatch.setattr(engine, "diagnose", lambda *_: 1 / 0)
    assert main.run(["diagnose"]) == 3
    (line,) = capsys.readouterr().err.splitlines()
    log = Path(re.search(r"traceback is in (.*)\.$", line)[1])
    assert "ZeroDivisionError: division by zero" in log.read_text()
    log.unlink()


def test_a_bug_in_one_failure_costs_no_other(monkeypatch, recorded, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setitem(signals.SIGNALS, "faulty", lambda scene: 1 / 0 if "throws" in scene.title else None)
    diagnosis, _ = engine.diagnose(engine.Request([str(recorded(NEWEST))], str(tmp_path)))
    causes = {failure.test.title: failure.cause for failure in diagnosis.failures}
    assert (causes["throws"], causes["saves"]) == ("unexplained", "server-error")
    assert any(warning.startswith("Could not examine throws") for warning in diagnosis.warnings)


def test_long_work_shows_progress_and_short_work_does_not(monkeypatch, capsys):
    assert list(output.with_progress("abc", 3)) == ["a", "b", "c"]
    assert capsys.readouterr().err == ""
    clock = iter(range(0, 1_000, 10))
    monkeypatch.setattr(output, "monotonic", lambda: next(clock))
    list(output.with_progress("abc", 3))
    assert capsys.readouterr().err == "Diagnosed 1 of 3 failures\nDiagnosed 2 of 3 failures\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
@pytest.mark.parametrize(("settings", "coloured"), [({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour(recorded, tmp_path, settings, coloured):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "truegreen", "diagnose", recorded(NEWEST)]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=theirs, stderr=subprocess.DEVNULL, env={**os.environ, **settings}
    ):
        shown = b""
        while b"G6" not in shown:
            shown += os.read(ours, 65_536)
    os.close(ours)
    os.close(theirs)
    assert (b"\x1b[31m" in shown) == coloured


def test_the_shipped_schemas_are_current():
    script = runpy.run_path(str(ROOT / "scripts/write_schemas.py"))
    for name, document in script["DOCUMENTS"].items():
        assert (script["FOLDER"] / f"{name}.schema.json").read_bytes() == script["schema_of"](document), (
            "make generated"
        )
