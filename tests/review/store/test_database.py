"""Where the store is, its format, and databases that must be refused."""

import shutil
import sqlite3
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.history.team import Team
from tests.mcp.calls import refusal
from tests.review.store.lead import V1
from tests.review.store.suites import KEY, ORPHANS, SUITE
from tests.support.postgres import PASSWORD
from tests.support.services import free_port
from tests.support.zips import write_files
from truegreen.core.errors import InputError
from truegreen.core.secret_variables import OURS
from truegreen.history import database
from truegreen.review.store import schema, tables
from truegreen.review.store.scratch import scratch_store

NEXT_MIGRATION = """
from alembic import op

revision, down_revision = "0002", "0001"

def upgrade():
    op.create_index("by_tag", "truegreen_tags", ["tag"])
"""


def refusals(lead):
    with pytest.raises(InputError) as raised:
        lead.fill()
    of_the_tool = refusal(lead.path, "query_orphan_test_cases", **KEY)
    return [str(raised.value), lead.refusal("query", "orphan-cases", *V1), of_the_tool]


def test_the_migrations_make_the_tables_that_the_code_reads(lead):
    with database.writing(lead.location, layout=schema) as db:
        context = MigrationContext.configure(db, opts={"version_table": schema.VERSION_TABLE})
        assert compare_metadata(context, schema.metadata) == []
    assert max(path.name[:4] for path in Path(schema.MIGRATIONS).glob("versions/*.py")) == schema.VERSION


def test_a_review_has_the_very_same_tables_in_memory(lead):
    lead.fill()
    every = [table for table in tables.TABLES if table is not tables.SUITES]  # which tells the time
    with scratch_store(SUITE, "shop", "v1") as store:
        for name, stored in lead.rows(every).items():
            rows = store.text_rows(f"SELECT * FROM {name}", name, {})
            assert sorted((tuple(row.values()) for row in rows), key=repr) == stored != []


def test_the_command_migrates_an_older_store_and_the_tool_does_not(lead, monkeypatch, tmp_path):
    lead.fill()
    before = lead.rows()
    newer = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    write_files(newer, {"versions/0002_next.py": NEXT_MIGRATION})
    monkeypatch.setattr(schema, "MIGRATIONS", str(newer))
    monkeypatch.setattr(schema, "VERSION", "0002")
    assert "`truegreen cases query stored-versions`" in refusal(lead.path, "query_orphan_test_cases", **KEY)
    assert lead.sql("SELECT * FROM truegreen_cases_version") == [("0001",)]
    assert len(lead.json("query", "stored-versions")["rows"]) == 1
    assert (lead.sql("SELECT * FROM truegreen_cases_version"), lead.rows()) == ([("0002",)], before)


@pytest.mark.parametrize(
    ("statement", "told"),
    [
        ("UPDATE truegreen_cases_version SET version_num = '0099'", "newer than this truegreen"),
        ("DROP TABLE truegreen_cases_version", "is damaged (it has no version)"),
        ("DROP TABLE truegreen_requirements", "truegreen_requirements is missing"),
    ],
)
def test_a_newer_or_damaged_store_is_refused_and_left_untouched(lead, statement, told):
    lead.fill()
    lead.sql(statement)
    before = lead.rows(tables.TABLES[:-1])
    assert [told in one and "case store" in one and PASSWORD not in one for one in refusals(lead)] == [
        True
    ] * 3
    assert lead.rows(tables.TABLES[:-1]) == before


@pytest.mark.parametrize("damage", [lambda data: b"text\n" * 99, lambda data: data[:-8_192] + bytes(8_192)])
def test_a_damaged_file_keeps_every_byte(on_sqlite, damage):
    on_sqlite.fill()
    file = Path(on_sqlite.location.path)
    file.write_bytes(damaged := damage(file.read_bytes()))
    assert ["is damaged" in one for one in refusals(on_sqlite)] == [True] * 3
    assert file.read_bytes() == damaged


@pytest.mark.parametrize(
    ("table", "told"), [("orders", "another program's"), ("truegreen_runs", "other data")]
)
def test_a_file_with_other_tables_is_refused(on_sqlite, table, told):
    file = write_files(on_sqlite.path, {"truegreen.toml": '[review]\nstore = "shop.db"\n'}) / "shop.db"
    sqlite3.connect(file).execute(f"CREATE TABLE {table} (id)").connection.close()
    before = file.read_bytes()
    assert [told in one and "--store" in one for one in refusals(on_sqlite)] == [True] * 3
    assert file.read_bytes() == before


def test_the_store_and_the_history_share_a_postgresql_database(on_postgres, git_repo, monkeypatch):
    monkeypatch.setenv("TRUEGREEN_HISTORY_URL", on_postgres.location.url)
    team = Team(git_repo)
    team.record({"pays": 100})
    assert PASSWORD not in str(on_postgres.fill())
    assert (len(team.show()["runs"]), len(on_postgres.query("orphan-cases")["rows"])) == (1, len(ORPHANS))


def test_the_flag_beats_the_variable_which_beats_the_config(on_sqlite, monkeypatch):
    def sought(*words):
        return on_sqlite.refusal("query", "stored-versions", *words).split()[6].rstrip(":")

    assert sought() == ".truegreen/cases.sqlite"
    write_files(on_sqlite.path, {"truegreen.toml": '[review]\nstore = "data/a.db"\n'})
    assert sought() == "data/a.db"
    monkeypatch.setenv("TRUEGREEN_CASES_URL", "b.db")
    assert (sought(), sought("--store=c.db")) == ("b.db", "c.db")
    assert sorted(path.name for path in on_sqlite.path.iterdir()) == [
        "cases.csv",
        "rules.md",
        "truegreen.toml",
    ]
    assert "TRUEGREEN_CASES_URL" in OURS


def test_no_message_shows_a_password(on_sqlite, postgres):
    for url, told in {
        postgres.new_database().replace(PASSWORD, "wrong-one-99"): "password authentication failed",
        f"postgres://team@127.0.0.1:{free_port()}/x?password=wrong-one-99": "refused",
        "postgresql://team:wrong-one-99@@127.0.0.1:x/x": "case store's address is not valid",
        "mysql://team:wrong-one-99@127.0.0.1/x": "postgresql://",
    }.items():
        error = on_sqlite.refusal("query", "stored-versions", "--store", url)
        assert (told in error, "wrong-one-99" in error) == (True, False), error
