"""`cases import`."""

import pytest

from tests.review.store.lead import V1
from tests.review.store.suites import CASES, ORPHANS, REQUIREMENTS, SUITE, picked
from tests.review.store.writers import HALF_WAY, start
from tests.support.zips import write_files
from truegreen.history.database import reading
from truegreen.review.cases.model import Case, Step
from truegreen.review.linking import linked
from truegreen.review.requirements.model import Requirement
from truegreen.review.store import schema
from truegreen.review.store.stored import StoredVersion

ONE_WRITER = "import sys; from tests.review.store.suites import fill; fill(sys.argv[1], version=sys.argv[2])"


def orphans(lead):
    return picked(lead.query("orphan-cases")["rows"], "case_id", "reason")


def test_files_are_imported_and_a_second_import_says_what_it_replaced(lead):
    first = lead.json("import", "cases.csv", "-r", "rules.md", *V1)
    assert (first["cases"], first["warnings"]) == ({"effect": "imported", "count": 3, "before": None}, [])
    assert orphans(lead) == [("TC-2", "no_reference"), ("TC-3", "unknown_reference")]
    cases = lead.path / "cases.csv"
    cases.write_text("".join(cases.read_text().splitlines(keepends=True)[:3]))
    told = lead.run("import", "cases.csv", *V1).stdout
    assert "2 cases replaced the 3 stored before\n  2 requirements kept" in told
    assert orphans(lead) == [("TC-2", "no_reference")]


def test_requirements_alone_are_linked_to_the_stored_cases(lead):
    assert "has no requirements" in lead.json("import", "cases.csv", *V1)["warnings"][0]
    assert lead.json("import", "-r", "rules.md", *V1)["cases"] == {"effect": "kept", "count": 3, "before": 3}
    assert orphans(lead) == [("TC-2", "no_reference"), ("TC-3", "unknown_reference")]


def test_one_bad_file_among_several_changes_nothing(lead):
    write_files(lead.path, {"broken.xlsx": b"PK\x03\x04 no workbook"})
    assert "broken.xlsx" in lead.refusal("import", "cases.csv", "broken.xlsx", *V1)
    assert "There is no case store" in lead.refusal("query", "orphan-cases", *V1)
    lead.fill()
    before = lead.rows()
    assert "absent.md" in lead.refusal("import", "cases.csv", "-r", "absent.md", *V1)
    assert lead.rows() == before


@pytest.mark.parametrize("order", [1, -1])
def test_two_halves_in_either_order_store_what_the_whole_does(lead, order):
    for half in [linked(CASES, None), linked([], REQUIREMENTS)][::order]:
        lead.fill(half)
    with reading(lead.location, schema) as db:
        stored = StoredVersion(db, "shop", "v1")
        assert (stored.cases(), stored.requirements()) == (CASES, REQUIREMENTS)
    assert picked(lead.query("orphan-cases")["rows"], "position", "reason", "reference") == ORPHANS


def test_other_projects_and_versions_stay(lead):
    lead.fill(version="v2"), lead.fill(project_id="bank")
    before = lead.rows()
    lead.fill(), lead.fill(linked(CASES[:1], []))
    after = {name: [row for row in rows if row[:2] != ("shop", "v1")] for name, rows in lead.rows().items()}
    assert after == before
    assert lead.sql("SELECT COUNT(*) FROM truegreen_cases") == [(2 * len(CASES) + 1,)]


def test_awkward_text_is_stored_and_secrets_are_not(lead):
    long_id = "".join(chr(0x4E00 + n * 7919 % 20_000) for n in range(3_000))
    steps = (Step("Open https://ola:hunter2-secret@shop.example/a"),)
    case = Case(long_id, "a\0b\ud800 100% '); DROP TABLE x; --\x1b[31m", steps, others={"k\0": "v\0"})
    lead.fill(linked([case], [Requirement(long_id, "It\0 must hold.")]))
    assert picked(lead.query("orphan-cases")["rows"], "title") == [("ab 100% '); DROP TABLE x; --",)]
    assert "hunter2" not in str(lead.rows())


@pytest.mark.parametrize("is_the_first", [True, False])
def test_a_killed_import_leaves_what_was_there(lead, request, is_the_first):
    if not is_the_first:
        lead.fill()
    code = 2 if is_the_first else 0
    before = lead.run("query", "orphan-cases", *V1, code=code)
    with start(request, HALF_WAY, lead.path) as writer:
        line = writer.stdout.readline()
        writer.kill()
    assert line == "written\n"
    after = lead.run("query", "orphan-cases", *V1, code=code)
    assert (after.stdout, after.stderr) == (before.stdout, before.stderr)
    assert lead.fill().cases.effect == ("imported" if is_the_first else "replaced")


def test_writers_at_once_lose_nothing(lead, request):
    writers = [start(request, ONE_WRITER, lead.path, version) for version in ("v1", "v1", "v2")]
    assert [(one.communicate()[0], one.returncode) for one in writers] == [("", 0)] * 3
    rows = lead.json("query", "stored-versions")["rows"]
    assert sorted(picked(rows, "version", "case_count")) == [(v, len(SUITE.cases)) for v in ("v1", "v2")]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (V1, "nothing to import"),
        (("cases.csv", "--version=v1"), "--project"),
        (("cases.csv", "--project=Shop", "--version=v1"), "schema_rejected: --project"),
        (("cases.csv", "--project=shop", "--version=v1\n"), "schema_rejected: --version"),
        (("cases.csv", *V1, "-o", "cases.csv"), "would be overwritten"),
        (("cases.csv", *V1, "-o", ".truegreen/cases.sqlite"), "would be overwritten"),
    ],
)
def test_bad_arguments_make_no_store(on_sqlite, words, told):
    assert told in on_sqlite.refusal("import", *words)
    assert not (on_sqlite.path / ".truegreen").exists()
