"""Opens the history or the case store, on SQLite or PostgreSQL, whose differences stay here."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

import sqlalchemy as sa
from sqlalchemy.pool import NullPool

from truegreen.core.errors import InputError
from truegreen.core.home import make_folder
from truegreen.core.limits import MIB
from truegreen.core.redaction import Redactor
from truegreen.core.text import first_line
from truegreen.history import schema
from truegreen.history.location import Location

_WAIT_SECONDS = 120  # for another writer
_CONNECT_SECONDS = 10
_WRITERS_LOCK = 0x7472756567726E  # any number that no other program takes
# A full check reads the whole file. In a larger one, damage is found where it is read.
_CHECKED_WHOLE_BYTES = 4 * MIB
_SQLITE_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
_POSTGRES_DAMAGE = ("XX001", "XX002", "42703", "42P01")


class DatabaseError(InputError):
    pass


class Layout(Protocol):
    """A module such as `schema.py`."""

    VERSION: str
    VERSION_TABLE: str
    MIGRATIONS: str
    metadata: sa.MetaData


@contextmanager
def reading(location: Location, layout: Layout = schema) -> Iterator[sa.Connection | None]:
    """One consistent view, or None where nothing was ever recorded. It creates nothing."""
    if not location.may_exist():
        yield None
        return
    with _transaction(location, writes=False) as connection:
        version = _version(connection, location, layout)
        if version in (None, layout.VERSION):
            yield connection if version else None
            return
    if location.is_read_only:
        raise DatabaseError(
            f"The {_named(location)} has an older schema, and is only read here. Run `truegreen "
            f"{location.purpose.command}` once to bring it up to date."
        )
    with writing(location, layout=layout) as connection:
        yield connection


@contextmanager
def writing(location: Location, checks_all: bool = False, layout: Layout = schema) -> Iterator[sa.Connection]:
    """Writers take turns, and each one's work is stored whole or not at all."""
    if location.path:
        make_folder(os.path.dirname(location.path))
    with _transaction(location, writes=True) as connection:
        if _version(connection, location, layout, checks_all) != layout.VERSION:
            migrate(connection, layout.VERSION, layout=layout)
        yield connection


def migrate(connection: sa.Connection, to: str = schema.VERSION, *, layout: Layout = schema) -> None:
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", layout.MIGRATIONS.replace("%", "%%"))
    command.upgrade(settings, to)


def shrink(location: Location) -> None:
    """SQLite reuses freed pages but keeps its size, and CI copies the file around."""
    if location.path:
        with _connected(location) as connection:
            free, pages = (
                connection.exec_driver_sql(f"PRAGMA {name}").scalar_one()
                for name in ("freelist_count", "page_count")
            )
            if free * 4 > pages:
                connection.exec_driver_sql("VACUUM")


@contextmanager
def _transaction(location: Location, writes: bool) -> Iterator[sa.Connection]:
    with _connected(location) as connection:
        if location.path:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
        elif writes:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{_WAIT_SECONDS}s'")
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_WRITERS_LOCK)))
        else:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield connection
        connection.commit()


@contextmanager
def _connected(location: Location) -> Iterator[sa.Connection]:
    url, options = _address(location)
    try:
        with sa.create_engine(url, connect_args=options, poolclass=NullPool).connect() as connection:
            yield connection
    except sa.exc.DBAPIError as error:
        cause = Redactor([url.password or ""]).mask(first_line(str(error.orig))).rstrip(".")
        code = getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", None) or ""
        if code.startswith((*_SQLITE_DAMAGE, *_POSTGRES_DAMAGE)):
            raise _damaged(location, cause) from error
        raise DatabaseError(f"Cannot use the {_named(location)}: {cause}. Nothing was changed.") from error


def _address(location: Location) -> tuple[sa.URL, dict[str, object]]:
    if location.path:
        # We begin transactions ourselves, or the driver would leave table changes outside them.
        options: dict[str, object] = {"timeout": _WAIT_SECONDS, "isolation_level": None}
        if location.is_read_only:
            # Otherwise even a reader rolls back what a killed writer left.
            query = {"mode": "ro", "uri": "true"}
            return sa.URL.create("sqlite", database=Path(location.path).as_uri(), query=query), options
        return sa.URL.create("sqlite", database=location.path), options
    noun = location.purpose.noun
    if find_spec("psycopg") is None:
        raise DatabaseError(f"A PostgreSQL {noun} needs the extra “postgres”: install truegreen[postgres].")
    try:
        url = sa.make_url(location.url).set(drivername="postgresql+psycopg")
    except (sa.exc.ArgumentError, ValueError):
        url = None
    if url is None or "@" in (url.host or ""):
        raise DatabaseError(
            f"The {noun}'s address is not valid. Write it as postgresql://user:password@host:5432/name, "
            "with signs such as @ in the password percent-encoded."
        )
    # No prepared statements, which a connection pooler may not keep.
    patience = {} if "connect_timeout" in url.query else {"connect_timeout": _CONNECT_SECONDS}
    return url, {"prepare_threshold": None, **patience}


def _version(
    connection: sa.Connection, location: Location, layout: Layout, checks_all: bool = False
) -> str | None:
    """None for a database with none of our tables yet."""
    names = set(sa.inspect(connection).get_table_names())
    if layout.VERSION_TABLE not in names:
        if names & set(layout.metadata.tables):
            raise _damaged(location, "it has no version")
        if names and location.path:
            whose = "holds other data of truegreen" if _are_ours(names) else "is another program's database"
            raise DatabaseError(f"{location} {whose}. Name another file with {location.purpose.option}.")
        return None
    found = connection.exec_driver_sql(f"SELECT version_num FROM {layout.VERSION_TABLE}")
    version = " ".join(map(str, found.scalars()))
    if not (version.isdecimal() and int(version) <= int(layout.VERSION)):
        if not version:
            raise _damaged(location, "it has no version")
        raise DatabaseError(
            f"The {_named(location)} has schema version {version}, which is newer than this truegreen's "
            f"{layout.VERSION}. It was left untouched. Upgrade truegreen."
        )
    if version == layout.VERSION and (lost := set(layout.metadata.tables) - names):
        raise _damaged(location, f"the table {min(lost)} is missing")
    is_small = bool(location.path) and os.path.getsize(location.path) <= _CHECKED_WHOLE_BYTES
    if location.path and (is_small or checks_all or version != layout.VERSION):
        verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one()
        if verdict != "ok":
            raise _damaged(location, verdict.splitlines()[-1])
    return version


def _are_ours(tables: set[str]) -> bool:
    return all(name.startswith("truegreen_") for name in tables)


def _named(location: Location) -> str:
    return f"{location.purpose.noun} {location}"


def _damaged(location: Location, cause: str) -> DatabaseError:
    return DatabaseError(
        f"The {_named(location)} is damaged ({cause}). It was left untouched. Restore it from a backup, "
        "or move it away to start a new one."
    )
