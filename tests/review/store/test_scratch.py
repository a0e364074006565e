"""The store in memory, on which a review runs its SQL rules."""

import subprocess
import sys

import pytest

from tests.review.store.suites import CASES, ENDLESS, ORPHANS, SUITE, large_suite, picked, shipped
from truegreen.core.errors import InputError
from truegreen.review.linking import linked
from truegreen.review.store import scratch, statement
from truegreen.review.store.errors import NeedsHumanReview, QueryError, QueryTimeout
from truegreen.review.store.named_query import query_paths
from truegreen.review.store.scratch import scratch_store

COUNT = "SELECT COUNT(*) AS n FROM truegreen_cases"


@pytest.fixture
def store():
    with scratch_store(SUITE, "shop", "v1") as opened:
        yield opened


def test_each_orphan_has_its_reason(store):
    rows = store.rows(shipped(), "sql/orphan-cases.sql", {})
    assert picked(rows, "position", "reason", "reference") == ORPHANS


def test_without_requirements_no_reference_is_unknown():
    with scratch_store(linked(CASES, None), "", "") as store:
        rows = store.rows(shipped(), "sql/orphan-cases.sql", {})
    assert picked(rows, "position", "reason") == [
        (1, "no_reference"),
        (3, "no_reference_column"),
        (4, "no_reference"),
    ]


def test_a_teams_rule_reads_any_table_with_bound_parameters(store):
    sql = """SELECT s.action, j.value FROM TRUEGREEN_STEPS AS s JOIN truegreen_tags USING (position)
             JOIN json_each('[7]') AS j WHERE tag = :tag AND s.version = :version AND s.expected = ''"""
    assert store.text_rows(sql, "TCR-900", {"tag": "smoke", "spare": 1}) == [{"action": "Pay", "value": 7}]
    assert store.text_rows(sql, "TCR-900", {"tag": "x' OR 1=1 --"}) == []
    with pytest.raises(QueryError, match="TCR-900 has the parameter :tag"):
        store.text_rows(sql, "TCR-900", {})


@pytest.mark.parametrize(
    "sql",
    ["DELETE FROM truegreen_cases", "PRAGMA query_only = OFF", "ATTACH '{}' AS other", "VACUUM INTO '{}'"],
)
def test_a_write_is_refused_with_and_without_the_static_check(store, monkeypatch, tmp_path, sql):
    sql = sql.format(tmp_path / "other.db")
    with pytest.raises(NeedsHumanReview):
        store.text_rows(sql, "TCR-900", {})
    monkeypatch.setattr(statement, "query_problems", lambda sql: ())
    with pytest.raises(QueryError, match="The database refused"):
        store.text_rows(sql, "TCR-900", {})
    assert (store.text_rows(COUNT, "count", {}), list(tmp_path.iterdir())) == ([{"n": len(CASES)}], [])


def test_a_runaway_query_is_stopped_and_the_next_one_runs(store, monkeypatch):
    monkeypatch.setattr(scratch, "_RUNAWAY_ROWS", 1_000)
    with pytest.raises(QueryError, match="more than 1,000 rows"):
        store.text_rows(f"{ENDLESS} SELECT i FROM n", "TCR-900", {})
    monkeypatch.setattr(scratch, "SECONDS", 0.05)
    with pytest.raises(QueryTimeout):
        store.text_rows(f"{ENDLESS} SELECT MAX(i) FROM n", "TCR-900", {})
    assert store.text_rows(COUNT, "count", {}) == [{"n": len(CASES)}]


def test_a_path_resolves_inside_the_skill_only(store):
    with pytest.raises(InputError, match="not a file inside the skill"):
        store.rows(shipped(), "../test-case-review/sql/coverage.sql", {})


@pytest.mark.parametrize("path", query_paths(shipped()).values())
def test_ten_times_the_cases_take_about_ten_times_the_work(monkeypatch, path):
    """The clock is read once in so many of SQLite's steps, which counts them on any machine."""
    looks = []
    monkeypatch.setattr("truegreen.review.store.running._STEPS_BETWEEN_LOOKS_AT_THE_CLOCK", 100)
    monkeypatch.setattr("truegreen.review.store.running.monotonic", lambda: looks.append(1) or 0)
    work = []
    for count in (500, 5_000):
        looks.clear()
        with scratch_store(large_suite(count), "shop", "v1") as store:
            assert store.rows(shipped(), path, {"requirement_id": "BR-2"})
        work.append(len(looks))
    assert work[1] <= 12 * work[0]


def test_it_loads_no_database_library():
    script = "import sys, truegreen.review.store.scratch; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"sqlalchemy", "alembic", "psycopg"} & set(loaded.split())
