"""One suite in the store's tables, in memory, for the SQL rules of a review."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager

from truegreen.bundle.folder import Bundle
from truegreen.review.store.errors import QueryError
from truegreen.review.store.flattening import rows_of
from truegreen.review.store.named_query import NamedQuery
from truegreen.review.store.running import Result, Row, run_on_sqlite
from truegreen.review.store.statement import Statement, checked_statement
from truegreen.review.store.tables import TABLES, Table
from truegreen.review.suite import Suite

SECONDS = 30.0
# Rows are never cut. A join that forgot its condition fails here, before it fills the memory.
_RUNAWAY_ROWS = 1_000_000


class ScratchStore:
    """Its methods raise InputError. Rows are as masked as the suite was."""

    def __init__(self, database: sqlite3.Connection, suite: Suite, project: str, version: str) -> None:
        self._database, self._suite, self._project, self._version = database, suite, project, version
        self._absent = {table.name: table for table in TABLES}

    def rows(self, skill: Bundle, path: str, parameters: Mapping[str, object]) -> list[Row]:
        query = NamedQuery(skill, path)
        result = self._run(query.statement(), {**query.defaults(), **parameters})
        query.check_result(result)
        return result.rows

    def text_rows(self, sql: str, label: str, parameters: Mapping[str, object]) -> list[Row]:
        return self._run(checked_statement(sql, label), parameters).rows

    def _run(self, statement: Statement, parameters: Mapping[str, object]) -> Result:
        # Only the tables that a query names: the steps alone cost more than all that our own queries read.
        for name in [name for name in self._absent if name in statement.sql.lower()]:
            self._load(self._absent.pop(name))
        values = {**parameters, "project_id": self._project, "version": self._version}
        result = run_on_sqlite(self._database, statement, values, _RUNAWAY_ROWS, SECONDS)
        if result.truncated:
            raise QueryError(f"The query {statement.label} returns more than {_RUNAWAY_ROWS:,} rows.")
        return result

    def _load(self, table: Table) -> None:
        columns = ", ".join(
            f"{name} {kind.rstrip('?').upper()}{'' if kind.endswith('?') else ' NOT NULL'}"
            for name, kind in table.columns.items()
        )
        run = self._database.execute
        run("PRAGMA query_only = OFF")
        with self._database:
            run(f"CREATE TABLE {table.name} ({columns}, PRIMARY KEY ({', '.join(table.key)}))")
            rows = rows_of(table, self._suite, self._project, self._version)
            self._database.executemany(table.insertion("?"), rows)
            for name, indexed in table.indexes.items():
                run(f"CREATE INDEX {name} ON {table.name} ({', '.join(indexed)})")
            # Without it the planner takes one version for a handful of rows, and scans it once for each.
            run(f"ANALYZE {table.name}")
        run("PRAGMA query_only = ON")


@contextmanager
def scratch_store(suite: Suite, project: str, version: str) -> Iterator[ScratchStore]:
    with closing(sqlite3.connect(":memory:")) as database:
        # No sort may leave the text of cases in a temporary file.
        database.execute("PRAGMA temp_store = MEMORY")
        database.execute("PRAGMA query_only = ON")
        yield ScratchStore(database, suite, project, version)
