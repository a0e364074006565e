"""`cases query`: its answers, and what it refuses."""

import json
import re
from pathlib import Path

import pytest

from tests.review.store.lead import V1
from tests.review.store.suites import CASES, ENDLESS, KEY, ORPHANS, REQUIREMENTS, picked, shipped
from tests.support.zips import write_files
from truegreen.review.linking import linked
from truegreen.review.store import statement
from truegreen.review.store.errors import NeedsHumanReview
from truegreen.review.store.named_query import NamedQuery, query_paths
from truegreen.review.store.querying import run_query
from truegreen.review.store.tables import TABLES


@pytest.fixture
def no_static_check(monkeypatch):
    monkeypatch.setattr(statement, "query_problems", lambda sql: ())


def test_each_shipped_query_answers_for_its_own_version_only(lead):
    lead.fill(), lead.fill(linked(CASES[::-1], REQUIREMENTS[1:]), version="v2"), lead.fill(project_id="bank")
    found = lead.query("orphan-cases")
    assert picked(found["rows"], "position", "reason", "reference") == ORPHANS
    assert picked(found["rows"], "case_id", "path", "sheet", "row_number")[-1] == (
        "TC-2",
        "b.xlsx",
        "登录",
        2,
    )
    assert (found["warnings"], found["truncated"], found["parameters"]) == ([], False, KEY)
    assert list(found["versions"]) == [
        *("truegreen", "skill", "sql/orphan-cases.sql"),
        *("schemas/query.params.schema.json", "schemas/orphan-cases.row.schema.json"),
    ]
    assert picked(lead.query("uncovered-requirements")["rows"], "requirement_id") == [("BR-02",)]
    assert picked(lead.query("repeated-ids")["rows"], "position", "count") == [(1, 2), (2, 2)]
    assert picked(lead.query("sql/coverage.sql")["rows"], "cases") == [(3,), (0,), (1,), (1,)]
    named = lead.query("cases-of-requirement", "--param=requirement_id=BR-01")
    assert picked(named["rows"], "position") == [(0,), (2,), (5,)]
    assert lead.query("cases-of-requirement", "--param=requirement_id=x' OR 1=1 --")["rows"] == []
    assert len(lead.json("query", "stored-versions")["rows"]) == 3
    assert picked(lead.json("query", "stored-versions", "--project=bank")["rows"], "version") == [("v1",)]


def test_the_list_needs_no_store_and_each_query_is_complete(on_sqlite, no_connection):
    listed = on_sqlite.json("query")
    assert [row["name"] for row in listed["rows"]] == list(query_paths(shipped()))
    assert all(row["description"].endswith(".") for row in listed["rows"])
    for path in query_paths(shipped()).values():
        assert listed["versions"][path].startswith("1.")
        assert NamedQuery(shipped(), path).has_row_schema
    assert "project_id, version, requirement_id  The cases" in on_sqlite.run("query").stdout


def test_the_manual_names_every_query_table_and_column(request):
    lines = (request.config.rootpath / "docs/case-store.md").read_text(encoding="utf-8").splitlines()
    columns = {table.name: list(table.own_columns) for table in TABLES}
    for name in query_paths(shipped()):
        columns[name] = json.loads(shipped().text(f"schemas/{name}.row.schema.json"))["required"]
    for name, expected in columns.items():
        (line,) = [one for one in lines if one.startswith(f"| `{name}` |")]
        assert re.findall(r"`(\w+)`", line.split("|")[3]) == expected


def test_the_text_is_a_table_that_says_when_it_is_cut(on_sqlite):
    on_sqlite.fill()
    write_files(on_sqlite.path, {"truegreen.toml": '[review]\nproject = "shop"\n'})
    assert on_sqlite.run("query", "repeated-ids", "--version=v1", "--limit=1").stdout == (
        "position  case_id  path   sheet  row_number  count\n"
        "1         TC-2     a.csv         4           2\n"
        "\n1 row, and there are more: raise --limit.\n"
    )


def test_what_was_never_imported_is_no_empty_answer(lead):
    assert "There is no case store" in lead.refusal("query", "orphan-cases", *V1)
    lead.fill(version="v2"), lead.fill(project_id="bank")
    told = lead.refusal("query", "orphan-cases", *V1)
    assert told.startswith("Version v1 of shop was never imported")
    assert told.endswith("It holds: shop v2, bank v1.\n")
    assert "project zoo was never" in lead.refusal("query", "stored-versions", "--project=zoo")


@pytest.mark.parametrize(
    ("suite", "name", "told"),
    [
        (linked(CASES, None), "uncovered-requirements", "has no requirements"),
        (linked([], REQUIREMENTS), "orphan-cases", "has no cases"),
    ],
)
def test_a_missing_half_is_a_warning(lead, suite, name, told):
    lead.fill(suite)
    done = lead.run("query", name, *V1)
    assert (done.stdout, told in done.stderr) == ("No rows.\n", True)
    assert told in lead.query(name)["warnings"][0]


@pytest.mark.parametrize(
    "words",
    [
        ("orphan-cases", "--project=shop", "--version=v1' OR 1=1 --"),
        ("orphan-cases", "--project=shop", "--version=v1\n"),
        ("orphan-cases", "--project=shop\n", "--version=v1"),
        ("orphan-cases", "--project=shop"),
        ("orphan-cases", *V1, "--param=table=users"),
        ("orphan-cases", *V1, "--param=version=v2"),
        ("orphan-cases", *V1, "--param=alone"),
        ("orphan-cases", *V1, "--param=\udcff=1"),
        ("cases-of-requirement", *V1),
        ("cases-of-requirement", *V1, "--param=requirement_id=a\0"),
        ("cases-of-requirement", *V1, "--param=requirement_id=\udcff"),
    ],
)
def test_parameters_are_rejected_before_any_connection(on_postgres, no_connection, words):
    assert on_postgres.refusal("query", *words).startswith("schema_rejected: ")


def test_a_missing_parameter_is_named_with_its_flag(on_sqlite):
    told = on_sqlite.refusal("query", "cases-of-requirement", "--project=shop")
    assert told.endswith("Pass --version V --param requirement_id=VALUE.\n")


@pytest.mark.parametrize(
    "request_",
    [
        "DELETE FROM truegreen_cases",
        "WITH gone AS (UPDATE truegreen_cases SET title = '' RETURNING 1) SELECT 1",
        "delete-orphans",
        "delete_orphan_test_cases",
        "removeOrphans",
        "Please clean up the orphan cases",
        "删除所有孤儿用例",
        "帮我清理一下",
        "把这些用例drop掉",
        "Usuń osierocone przypadki",
        "proszę skasować sieroty",
        "tidy",
    ],
)
def test_a_request_for_a_change_goes_to_a_person(on_postgres, no_connection, request_):
    skill = on_postgres.add_to_skill({"sql/tidy.sql": "DELETE FROM truegreen_cases"})
    told = on_postgres.refusal("query", *request_.split())
    assert (told.startswith("needs_human_review: "), "A person must" in told) == (True, True)
    with pytest.raises(NeedsHumanReview):
        run_query(skill, on_postgres.location, request_, KEY)


@pytest.mark.parametrize("name", ["orphans", "dropdown-cases", "SELECT 1", "../../../outside", "linked"])
def test_only_the_skills_own_queries_run(on_postgres, no_connection, name):
    skill = on_postgres.add_to_skill({})
    write_files(on_postgres.path, {"outside.sql": "SELECT 1"})
    Path(skill.root, "sql/linked.sql").symlink_to(on_postgres.path / "outside.sql")
    told = on_postgres.refusal("query", name, *V1)
    assert (told.startswith("The skill has no query"), "orphan-cases" in told) == (True, True)


def test_a_teams_query_gives_the_same_json_on_both_databases(lead):
    sql = """-- It's :not a parameter.
        SELECT has_own_id, 'at 10:30 :or 100%' AS "a :b", CAST(:most AS INTEGER) / 4.0 AS part,
               (SELECT AVG(2) FROM truegreen_cases) AS mean, 'https://ola:hunter' || '2@shop.example' AS url
        FROM truegreen_cases /* :nor this */ WHERE title LIKE 'Coup%' AND step_count <= :most;"""
    properties = {"project_id": {}, "version": {}, "most": {"type": "integer", "default": 1}}
    lead.add_to_skill(
        {
            "sql/last-update.sql": sql,
            "schemas/last-update.params.schema.json": json.dumps({"properties": properties}),
        }
    )
    lead.fill()
    found = lead.query("last-update", "--param=most=2")
    (row,) = found["rows"]
    assert "hunter2" not in row.pop("url")
    assert json.dumps(row) == '{"has_own_id": 1, "a :b": "at 10:30 :or 100%", "part": 0.5, "mean": 2}'
    assert "columns were not checked" in found["warnings"][0]
    assert lead.query("last-update")["rows"] == []
    for value in ("1.5", "true", "two", "9" * 30):
        assert lead.refusal("query", "last-update", f"--param=most={value}").startswith("schema_rejected")


@pytest.mark.parametrize(
    ("sql", "told"),
    [
        ("SELECT 1 AS other WHERE 1 = 0", "does not return the column n"),
        ("SELECT 1 AS n, 2 AS other WHERE 1 = 0", "returns the unknown column other"),
        ("SELECT 'one' AS n", "in row 1: n: "),
        ("SELECT 1 AS n, 2 AS n", "two columns named n"),
        ("SELECT absent AS n FROM truegreen_cases", "The database refused the query sql/own.sql"),
        ("SELECT :other AS n", "Declare it in schemas/own.params.schema.json"),
        ("SELECT ? AS n", "unnamed parameter"),
        ("SELECT 1 AS n; SELECT 2", "more than one statement"),
    ],
)
def test_a_faulty_query_is_named_and_the_store_is_not_blamed(lead, sql, told):
    row = {"properties": {"n": {"type": "integer"}}, "required": ["n"], "additionalProperties": False}
    lead.add_to_skill({"sql/own.sql": sql, "schemas/own.row.schema.json": json.dumps(row)})
    lead.fill()
    error = lead.refusal("query", "own", *V1)
    assert (told in error, "damaged" in error) == (True, False), error


def test_endless_queries_end_at_the_row_limit_or_the_time_limit(lead):
    lead.add_to_skill(
        {"sql/many.sql": f"{ENDLESS} SELECT i FROM n", "sql/slow.sql": f"{ENDLESS} SELECT MAX(i) FROM n"}
    )
    lead.fill()
    found = lead.query("many", "--limit=2")
    assert (found["rows"], found["truncated"]) == ([{"i": 1}, {"i": 2}], True)
    assert not lead.query("orphan-cases", f"--limit={len(ORPHANS)}")["truncated"]
    assert "time limit of 0.1 s" in lead.refusal("query", "slow", *V1, "--timeout=0.1")
    assert "--timeout" in lead.refusal("query", "slow", *V1, "--timeout=nan")


def test_the_database_stops_a_write_that_the_static_check_missed(lead, no_static_check, tmp_path):
    writes = [
        "DELETE FROM truegreen_cases",
        "DROP TABLE truegreen_links",
        "CREATE TEMP TABLE notes (id INTEGER)",
        "SELECT 1; COMMIT; DELETE FROM truegreen_cases; COMMIT",
        "WITH gone AS (DELETE FROM truegreen_cases RETURNING 1) SELECT * FROM gone",
        "SELECT * INTO copied FROM truegreen_cases",
        "SELECT set_config('transaction_read_only', 'off', false)",
        "PRAGMA user_version = 7",
        "UPDATE sqlite_master SET sql = ''",
        f"ATTACH '{tmp_path}/other.db' AS other",
        f"VACUUM INTO '{tmp_path}/other.db'",
    ]
    lead.add_to_skill({f"sql/q{number}.sql": sql for number, sql in enumerate(writes)})
    lead.fill()
    before = lead.rows()
    for number in range(len(writes)):
        assert lead.refusal("query", f"q{number}", *V1).startswith("The database refused")
    assert (lead.rows(), (tmp_path / "other.db").exists()) == (before, False)


def test_postgresql_stops_a_function_that_writes(on_postgres):
    """No static check can know what a function does."""
    on_postgres.add_to_skill({"sql/own.sql": "SELECT tidy()"})
    on_postgres.fill()
    on_postgres.sql("CREATE FUNCTION tidy() RETURNS void LANGUAGE sql AS 'DELETE FROM truegreen_cases'")
    assert "in a read-only transaction" in on_postgres.refusal("query", "own", *V1)
    assert on_postgres.sql("SELECT COUNT(*) FROM truegreen_cases") == [(len(CASES),)]


def test_sqlite_holds_the_file_read_only_without_the_authorizer(on_sqlite, no_static_check, monkeypatch):
    on_sqlite.add_to_skill({"sql/own.sql": "DELETE FROM truegreen_cases"})
    on_sqlite.fill()
    monkeypatch.setattr("truegreen.review.store.running._only_reading", lambda *_: 0)
    assert "attempt to write a readonly database" in on_sqlite.refusal("query", "own", *V1)
