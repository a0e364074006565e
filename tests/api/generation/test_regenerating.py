"""Generating over an earlier suite, and into a project that has files of its own."""

import json

import pytest

from tests.api.generation.making import NUMBER, failures, fields, generate, openapi, operation, plan_of, run
from tests.support.commands import truegreen

NOTE = fields("id", "title", id=NUMBER)
NOTES = {
    "POST /notes": operation(201, takes=fields("title"), gives=NOTE),
    "GET /notes/{id}": operation(200, 404, gives=NOTE),
}
SPEC, CLIENT, RECORD = (
    "tests/api/test_get_note.py",
    "tests/api/http/get_note_request.py",
    "tests/api/generated.json",
)


@pytest.fixture
def folder(tmp_path):
    generate(tmp_path, openapi(NOTES))
    return tmp_path


def changes(report):
    return {one["path"]: one["state"] for one in report["files"] if one["state"] != "unchanged"}


def texts(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def edit(path):
    path.write_text(path.read_text() + "# ours\n")
    return path.read_text()


def test_the_same_document_changes_nothing(folder):
    before = texts(folder)
    assert changes(generate(folder, "openapi.json")) == {}
    assert texts(folder) == before


def test_a_new_operation_is_added_and_renames_nothing(folder):
    rival = {"GET /note": operation()}
    report = generate(folder, openapi(rival | NOTES))
    assert plan_of(report, "GET /notes/{id}")["spec"] == SPEC
    assert changes(report) == {plan_of(report, "GET /note")[one]: "added" for one in ("spec", "client")}


def test_an_edit_is_kept_while_the_rest_follows_the_document(folder):
    edited = edit(folder / SPEC)
    moved = {key: operation(202, takes=fields("title"), gives=NOTE) for key in NOTES}
    report = generate(folder, openapi(moved))
    assert (folder / SPEC).read_text() == edited
    assert {"path": SPEC, "state": "kept", "is_behind": True} in report["files"]
    assert "== 202" in (folder / "tests/api/test_post_notes.py").read_text()
    assert changes(generate(folder, "openapi.json")) == {SPEC: "kept"}


def test_other_line_ends_are_no_edit(folder):
    (folder / SPEC).write_bytes(b"\xef\xbb\xbf" + (folder / SPEC).read_bytes().replace(b"\n", b"\r\n"))
    assert changes(generate(folder, "openapi.json")) == {}


def test_a_deleted_spec_stays_away_and_a_deleted_client_comes_back(folder):
    (folder / SPEC).unlink()
    (folder / CLIENT).unlink()
    assert changes(generate(folder, "openapi.json")) == {SPEC: "left_out", CLIENT: "added"}
    assert not (folder / SPEC).exists()


def test_the_files_of_an_operation_that_is_gone_go_too(folder):
    found = changes(generate(folder, openapi({"POST /notes": NOTES["POST /notes"]})))
    assert (found[SPEC], found[CLIENT]) == ("removed", "removed")
    assert not (folder / SPEC).exists()


def test_unless_an_edited_file_needs_them(folder):
    edit(folder / SPEC)
    generate(folder, openapi({"GET /health": operation()}))
    assert not (folder / "tests/api/test_post_notes.py").exists()
    problems = failures(run(folder, SPEC))
    assert len(problems) == 2
    assert all("ConnectError" in one for one in problems.values())


def test_only_writes_one_part_and_removes_nothing(folder, tmp_path_factory):
    assert changes(generate(folder, "openapi.json", "--only=POST /notes")) == {}
    part = tmp_path_factory.mktemp("part")
    generate(part, openapi(NOTES), "--only=GET /notes/*")
    assert [one.name for one in part.glob("tests/api/test_*")] == ["test_get_note.py"]
    assert (part / "tests/api/http/post_notes_request.py").exists()


def test_a_dry_run_writes_nothing(tmp_path):
    assert changes(generate(tmp_path, openapi(NOTES), "--dry-run"))[SPEC] == "added"
    assert [one.name for one in tmp_path.iterdir()] == ["openapi.json"]


def test_without_its_record_no_file_is_overwritten(folder):
    (folder / RECORD).unlink()
    edited = edit(folder / CLIENT)
    report = generate(folder, "openapi.json")
    assert (folder / CLIENT).read_text() == edited
    assert report["warnings"] == [f"{CLIENT} was already there, and is kept."]


@pytest.mark.parametrize(
    ("record", "said"),
    [
        ({"version": 2}, "newer than this truegreen"),
        ({"files": {"../other.txt": "0"}}, "is damaged"),
        ({"names": {"GET /notes/{id}": "../x"}}, "is damaged"),
        ([], "is damaged"),
    ],
)
def test_a_record_that_cannot_be_trusted_stops_it(folder, record, said):
    (folder / RECORD).write_text(json.dumps(record))
    before = texts(folder)
    assert said in truegreen(folder, "api", "generate", "openapi.json", code=2).stderr
    assert texts(folder) == before


def test_it_writes_through_no_link_out_of_the_root(tmp_path):
    (tmp_path / "other").mkdir()
    generate(tmp_path / "suite", openapi(NOTES), "--dry-run")
    (tmp_path / "suite/http").symlink_to(tmp_path / "other")
    assert "behind a link" in truegreen(tmp_path / "suite", "api", "generate", "openapi.json", code=2).stderr
    assert list((tmp_path / "other").iterdir()) == []


def test_a_projects_own_files_are_left_alone(tmp_path):
    own = {
        "package.json": '{"devDependencies": {"@playwright/test": "1"}}',
        "playwright.config.ts": "// ours",
    }
    for name, text in own.items():
        (tmp_path / name).write_text(text)
    report = generate(tmp_path, openapi(NOTES), framework="playwright")
    assert {name: (tmp_path / name).read_text() for name in own} == own
    assert report["next_commands"] == [
        "npm install --save-dev @faker-js/faker ajv @types/node",
        "npx playwright test --config playwright.api.config.ts",
    ]


def test_a_repository_sets_its_folders_names_and_comments(tmp_path):
    settings = """[api]
clients = "qa/clients"
specs = "qa/checks"
client_name = "{resource}_{method}.py"
spec_name = "test_{resource}_{method}.py"
comments = ["arrange", "act", "assert"]
"""
    generate(tmp_path, openapi(NOTES), settings=settings)
    text = (tmp_path / "qa/checks/test_note_get.py").read_text()
    assert "from ..clients.note_get import get_note_request" in text
    assert "# arrange" in text
    assert all("ConnectError" in one for one in run(tmp_path, "qa").values())
