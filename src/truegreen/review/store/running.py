"""Runs one statement so that the database itself refuses a write, and stops it in time."""

import math
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from decimal import Decimal
from time import monotonic
from typing import TYPE_CHECKING, Any

import msgspec

from truegreen.core.text import first_line, shorten
from truegreen.review.masking import mask
from truegreen.review.store.errors import QueryError, QueryTimeout
from truegreen.review.store.statement import Statement

if TYPE_CHECKING:
    import psycopg

Row = dict[str, Any]

_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
_STEPS_BETWEEN_LOOKS_AT_THE_CLOCK = 2_000


class Result(msgspec.Struct, frozen=True):
    columns: list[str]
    rows: list[Row]
    truncated: bool


def run_on_sqlite(
    database: sqlite3.Connection,
    statement: Statement,
    parameters: Mapping[str, object],
    limit: int,
    seconds: float,
) -> Result:
    values, deadline = statement.bound(parameters), monotonic() + seconds
    # A file that is opened read-only would still let ATTACH and VACUUM INTO write to other files.
    database.set_authorizer(_only_reading)
    database.set_progress_handler(lambda: monotonic() > deadline, _STEPS_BETWEEN_LOOKS_AT_THE_CLOCK)
    try:
        with closing(database.execute(statement.sql, values)) as cursor:
            columns = [column[0] for column in cursor.description or ()]
            return _result(statement, columns, cursor.fetchmany(limit + 1), limit)
    except (sqlite3.Error, OverflowError, UnicodeError) as error:
        if getattr(error, "sqlite_errorname", "") != "SQLITE_INTERRUPT":
            raise _failed(statement, error) from error
        if monotonic() > deadline:
            raise _too_slow(statement, seconds) from error
        raise KeyboardInterrupt from error  # the driver swallowed it inside the progress handler
    finally:
        database.set_progress_handler(None, 0)
        database.set_authorizer(None)


def _only_reading(action: int, table: str | None, *_: str | None) -> int:
    # SQLite asks this when it first sets up json_each(). No statement can change that table.
    is_bookkeeping = action == sqlite3.SQLITE_UPDATE and table == "sqlite_master"
    return sqlite3.SQLITE_OK if action in _READING or is_bookkeeping else sqlite3.SQLITE_DENY


def run_on_postgres(
    database: "psycopg.Connection[Any]",
    statement: Statement,
    parameters: Mapping[str, object],
    limit: int,
    seconds: float,
) -> Result:
    """Inside the caller's read-only transaction, which this ends."""
    import psycopg

    values = list(statement.bound(parameters).values())
    try:
        # Left alone, a cursor's plan favours its first rows, and may take quadratic time for all of them.
        database.execute("SET LOCAL cursor_tuple_fraction = 1")
        database.execute(f"SET LOCAL statement_timeout = {math.ceil(seconds * 1000)}")
        # The server declares a cursor for one statement only, so no COMMIT can end the transaction.
        with psycopg.RawServerCursor(database, "truegreen_query") as cursor:
            cursor.execute(statement.with_numbered_parameters(), values)
            columns = [column.name for column in cursor.description or ()]
            found = cursor.fetchmany(limit + 1)
        database.rollback()  # or a setting that it changed would outlive it behind a connection pooler
    except psycopg.errors.QueryCanceled as error:
        raise _too_slow(statement, seconds) from error
    except psycopg.Error as error:
        raise _failed(statement, error) from error
    return _result(statement, columns, found, limit)


def _result(statement: Statement, columns: list[str], found: Sequence[Sequence[Any]], limit: int) -> Result:
    if twice := [name for name in columns if columns.count(name) > 1]:
        raise QueryError(f"The query {statement.label} returns two columns named {twice[0]}. Rename one.")
    rows = [dict(zip(columns, map(_plain, values), strict=True)) for values in found[:limit]]
    return Result(columns, rows, len(found) > limit)


def _plain(value: object) -> object:
    """The same JSON from both databases: SQLite has no truth values and no decimals."""
    if value is None or type(value) in (str, int):
        return value
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, float | Decimal) and math.isfinite(value):
        return int(value) if value == int(value) else float(value)
    # As text, so that masking sees what a blob holds.
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _failed(statement: Statement, error: Exception) -> QueryError:
    cause = shorten(mask(first_line(str(error))), 300).rstrip(".")
    return QueryError(f"The database refused the query {statement.label}: {cause}. Nothing was changed.")


def _too_slow(statement: Statement, seconds: float) -> QueryTimeout:
    return QueryTimeout(f"The query {statement.label} was stopped at its time limit of {seconds:g} s.")
