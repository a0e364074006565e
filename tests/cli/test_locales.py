"""Terminals without UTF-8, and paths with spaces and letters beyond ASCII."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.cli.terminal import Terminal
from truegreen.cli.streams import legible
from truegreen.diagnosis import demo

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs pseudo-terminals and glibc's locales")

TRUEGREEN = [sys.executable, "-m", "truegreen"]
BARE_C = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
RULES = "# Rules\n\n- BR-1 Hasło „żółw” musi mieć co najmniej 8 znaków → zawsze.\n"
DOCUMENT = {
    "openapi": "3.0.0",
    "info": {"title": "Żółw", "version": "1"},
    "paths": {"/pets": {"get": {"summary": "Żółwie", "responses": {"200": {"description": "ok"}}}}},
}


def settings_with(folder, locale):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("LC_", "LANG"))}
    for name in ("PYTHONUTF8", "PYTHONIOENCODING", "CLAUDE_CONFIG_DIR", "CODEX_HOME"):
        kept.pop(name, None)
    return kept | {"HOME": str(folder), "TMPDIR": str(folder), "NO_COLOR": "1"} | locale


def on_terminal(folder, locale, *words):
    with Terminal([*TRUEGREEN, *words], folder, settings_with(folder, locale)) as terminal:
        return terminal.read()


@pytest.fixture(scope="module")
def latin2(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    command = ["localedef", "-i", "C", "-f", "ISO-8859-2", folder / "pl_PL.ISO-8859-2"]
    if not shutil.which("localedef") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("needs the sources of glibc's locales")
    return {"LOCPATH": str(folder), "LANG": "pl_PL.ISO-8859-2"}


@pytest.mark.parametrize(
    ("locale", "shown"),
    [
        ({"LANG": "C"}, b'Haslo "zolw" musi miec co najmniej 8 znakow -> zawsze.'),
        (BARE_C, b'Haslo "zolw" musi'),
        ({"LANG": "C.UTF-8", "PYTHONIOENCODING": "ascii"}, b'Haslo "zolw" musi'),
        ({"PYTHONIOENCODING": "latin-1"}, 'Haslo "zólw" musi'.encode("latin-1")),
        ({"PYTHONIOENCODING": "cp437"}, 'Haslo "zólw" musi'.encode("cp437")),
        ({"PYTHONIOENCODING": "cp1250"}, "„żółw” musi mieć co najmniej 8 znaków ->".encode("cp1250")),
        ({"LANG": "C.UTF-8"}, "znaków → zawsze".encode()),
        ({"LANG": "C", "PYTHONIOENCODING": "utf-8"}, "znaków → zawsze".encode()),
        ({"LANG": "xx_XX.UTF-8"}, "znaków → zawsze".encode()),
        ({}, "znaków → zawsze".encode()),
    ],
)
def test_a_terminal_gets_what_it_can_show(tmp_path, locale, shown):
    (tmp_path / "spec.md").write_text(RULES, "utf-8")
    assert shown in on_terminal(tmp_path, locale, "requirements", "spec.md")


@pytest.mark.parametrize("name", ["żółw.md".encode(), "żółw.md".encode("iso-8859-2")])
def test_a_locale_of_one_byte_opens_names_in_either_encoding(tmp_path, latin2, name):
    (tmp_path / os.fsdecode(name)).write_text(RULES, "utf-8")
    assert 'Hasło "żółw" musi'.encode("iso-8859-2") in on_terminal(tmp_path, latin2, "requirements", name)


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("demo", b"cart > adds shipping"),
        ("trace --help", b"Examples:"),
        ("diagnose żółw.zip", b"error: zolw.zip does not exist."),
        ("guard --żółw", b"--zolw"),
        ("history show --history none", b'turned off with "none"'),
    ],
)
def test_results_help_and_errors_are_ascii_in_the_c_locale(tmp_path, words, shown):
    output = on_terminal(tmp_path, BARE_C, *words.split())
    assert shown in output
    assert output.isascii()


def test_json_files_and_pipes_stay_utf8(tmp_path):
    (tmp_path / "spec.md").write_text(RULES, "utf-8")
    locale = {"LANG": "C", "PYTHONIOENCODING": "latin-1"}
    assert "żółw".encode() in on_terminal(tmp_path, locale, "requirements", "spec.md", "--format=json")
    on_terminal(tmp_path, locale, "requirements", "spec.md", "-o", "rules.txt")
    assert "żółw" in (tmp_path / "rules.txt").read_text("utf-8")
    for name in ("spec.md", "żółw.md"):
        command = [*TRUEGREEN, "requirements", name]
        done = subprocess.run(command, cwd=tmp_path, env=settings_with(tmp_path, locale), capture_output=True)
        assert "żółw".encode() in done.stdout + done.stderr


def test_what_has_no_stand_in_stays_distinct():
    assert legible("“支付” ≥ 5 €…", "ascii") == rb'"\u652f\u4ed8" >= 5 EUR...'


@pytest.mark.parametrize("locale", [{"LANG": "C.UTF-8"}, BARE_C], ids=["utf-8", "c"])
def test_every_job_works_in_a_folder_with_spaces_and_other_letters(tmp_path, monkeypatch, locale):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    project = tmp_path / "mój sklep 商店"
    shutil.move(demo.unpack(), project)
    (project / "results.json").rename(project / "zły wynik.json")
    (project / "moje reguły.md").write_text(RULES, "utf-8")
    (project / "moje żółwie.csv").write_text(
        "Id,Title,Steps,Expected\nTC-1,Żółw,Open it,It shows 8\n", "utf-8"
    )
    (project / "opis żółwi.json").write_text(json.dumps(DOCUMENT))
    spec = "import { test } from '@playwright/test';\ntest.only('żółw', async () => {});\n"
    (project / "e2e/żółty test.spec.ts").write_text(spec, "utf-8")

    def run(*words, code=0):
        command, settings = [*TRUEGREEN, *words, "--format=json"], settings_with(tmp_path, locale)
        done = subprocess.run(command, cwd=project, env=settings, capture_output=True, encoding="utf-8")
        assert done.returncode == code, done.stderr
        return done.stdout

    run("diagnose", "zły wynik.json", "--base", demo.BASE, "-o", "nowy raport/żółw.json")
    diagnosis = json.loads((project / "nowy raport/żółw.json").read_text("utf-8"))
    assert diagnosis["groups"][0]["cause"] == "value-drift"
    assert "zły wynik.json" in diagnosis["inputs"]
    assert "cart" in run("trace", next(project.glob("test-results/cart-*/trace.zip")))
    assert "e2e/żółty test.spec.ts" in run("guard", "--base", "HEAD", code=1)
    assert '"recorded"' in run("history", "record", "zły wynik.json")
    assert "cart" in run("history", "show", "adds shipping")
    run("init", "--ci", "github", "--source", f"https://example.test/truegreen.git@{'a' * 40}")
    assert list(project.glob(".github/workflows/*"))
    assert "Hasło" in run("requirements", "moje reguły.md")
    assert "moje żółwie.csv" in run("cases", "review", "moje żółwie.csv", "-r", "moje reguły.md")
    run("api", "generate", "opis żółwi.json", "--framework", "pytest", "--out", "żółte api")
    assert list(project.glob("żółte api/tests/api/test_*.py"))
    run("skill", "new", "moje żółwie/refunds", "--full")
    assert '"passed"' in run("skill", "eval", "moje żółwie/refunds")
    run("skill", "add", "moje żółwie/refunds", "--yes")
    assert "moje żółwie/refunds" in str(json.loads((project / "truegreen-skills.lock").read_text("utf-8")))
