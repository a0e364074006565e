"""Reads one version's records back, and writes them, inside the caller's transaction."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

import sqlalchemy as sa

from truegreen.review.cases.model import Case, Step
from truegreen.review.requirements.model import Requirement
from truegreen.review.store import schema, tables
from truegreen.review.store.flattening import Values, rows_of
from truegreen.review.suite import Suite

_BATCH_ROWS = 5_000


class StoredVersion:
    def __init__(self, db: sa.Connection, project_id: str, version: str) -> None:
        self._db, self._key = db, {"project_id": project_id, "version": version}

    def summary(self) -> Any:
        """Its row of `truegreen_suites`, or None where it was never imported."""
        return self._rows(tables.SUITES).first()

    def cases(self) -> list[Case]:
        steps, tags, fields, references = map(
            self._by_case, (tables.STEPS, tables.TAGS, tables.FIELDS, tables.REFERENCES)
        )
        return [
            Case(
                id=row.case_id,
                title=row.title,
                steps=tuple(Step(s.action, s.expected, s.data, s.row_number) for s in steps[row.position]),
                expected=row.expected,
                preconditions=row.preconditions,
                data=row.data,
                description=row.description,
                references=tuple(one.reference for one in references[row.position]),
                module=row.module,
                priority=row.priority,
                tags=tuple(one.tag for one in tags[row.position]),
                kind=row.kind,
                others={one.name: one.value for one in fields[row.position]},
                has_own_id=row.has_own_id,
                can_refer=row.can_refer,
                path=row.path,
                sheet=row.sheet,
                row=row.row_number,
            )
            for row in self._rows(tables.CASES)
        ]

    def requirements(self) -> list[Requirement]:
        return [
            Requirement(
                id=row.requirement_id,
                text=row.text,
                section=row.section,
                line=row.line,
                to_confirm=row.to_confirm.splitlines(),
                conflicts_with=row.conflicts_with.splitlines(),
                has_own_id=row.has_own_id,
                under=row.other_names.splitlines(),
                context=row.context,
                page=row.page,
                sheet=row.sheet or None,
            )
            for row in self._rows(tables.REQUIREMENTS)
        ]

    def replace(self, suite: Suite) -> None:
        for table in tables.TABLES:
            self._db.execute(schema.of(table).delete().filter_by(**self._key))
            self._insert(table, rows_of(table, suite, **self._key))
            # Without it both planners take a new version for a handful of rows, and scan it once for each.
            self._db.exec_driver_sql(f"ANALYZE {table.name}")

    def _insert(self, table: tables.Table, rows: Iterator[Values]) -> None:
        insertion = table.insertion("?" if self._db.dialect.name == "sqlite" else "%s")
        while batch := list(islice(rows, _BATCH_ROWS)):
            self._db.exec_driver_sql(insertion, batch)

    def _rows(self, table: tables.Table) -> Any:
        described = schema.of(table)
        return self._db.execute(described.select().filter_by(**self._key).order_by(*described.primary_key))

    def _by_case(self, table: tables.Table) -> dict[int, list[Any]]:
        found = defaultdict(list)
        for row in self._rows(table):
            found[row.position].append(row)
        return found
