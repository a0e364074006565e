"""`tables.py` for SQLAlchemy. `migrations/` makes the tables, and a test compares the two."""

import os
from typing import Any

import sqlalchemy as sa

from truegreen.review.store.tables import TABLES, Table

VERSION = "0001"
VERSION_TABLE = "truegreen_cases_version"  # not the history's, so that the two can share a database
MIGRATIONS = os.path.join(os.path.dirname(__file__), "migrations")

_TYPES: dict[str, Any] = {"text": sa.Text, "integer": sa.Integer, "boolean": sa.Boolean}


def _described() -> sa.MetaData:
    described = sa.MetaData()
    for table in TABLES:
        sa.Table(
            table.name,
            described,
            *(
                sa.Column(name, _TYPES[kind.rstrip("?")], nullable=kind.endswith("?"))
                for name, kind in table.columns.items()
            ),
            sa.PrimaryKeyConstraint(*table.key),
            *(sa.Index(name, *columns) for name, columns in table.indexes.items()),
        )
    return described


metadata = _described()


def of(table: Table) -> sa.Table:
    return metadata.tables[table.name]
