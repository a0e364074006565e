"""`cases query`: one of the skill's named queries. All that can be refused is, before a connection opens."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import msgspec

from truegreen.bundle.folder import Bundle
from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.errors import InputError
from truegreen.core.text import printable, shorten
from truegreen.history.location import Location
from truegreen.review.package import versions_of
from truegreen.review.store import gaps, tables
from truegreen.review.store.changes import refuse_a_change
from truegreen.review.store.documents import Queried
from truegreen.review.store.named_query import NamedQuery, query_paths
from truegreen.review.store.output import masked
from truegreen.review.store.running import run_on_postgres, run_on_sqlite

if TYPE_CHECKING:
    import sqlalchemy as sa


def list_queries(skill: Bundle) -> Queried:
    queries = [NamedQuery(skill, path) for path in query_paths(skill).values()]
    columns = ["name", "parameters", "description"]
    described = ((one.name, ", ".join(one.parameter_names), one.description) for one in queries)
    rows = [masked(dict(zip(columns, values, strict=True))) for values in described]
    versions = versions_of(skill, *(query.path for query in queries))
    return Queried(SCHEMA_VERSION, versions, [], None, {}, columns, rows, False)


def run_query(
    skill: Bundle,
    location: Location,
    name: str,
    parameters: Mapping[str, object],
    limit: int = 200,
    seconds: float = 10,
) -> Queried:
    """`parameters` has `project_id` and `version` too. Raises InputError, or a kind of it in `errors.py`."""
    query = _named(skill, name)
    statement = query.statement()
    values = query.accepted(parameters)
    used = statement.bound(values)
    with _held_read_only(location) as db:
        warnings = _gaps(db, location, used.get("project_id"), used.get("version"))
        driver: Any = db.connection.driver_connection
        result = (run_on_sqlite if location.path else run_on_postgres)(
            driver, statement, used, limit, seconds
        )
    query.check_result(result)
    if not query.has_row_schema:
        warnings.append(f"The columns were not checked: the skill has no {query.row_schema}.")
    return Queried(
        SCHEMA_VERSION,
        versions_of(skill, *query.assets),
        warnings,
        query.name,
        masked(used),
        list(map(printable, result.columns)),
        masked(result.rows),
        result.truncated,
    )


def _named(skill: Bundle, name: str) -> NamedQuery:
    paths = query_paths(skill)
    if path := paths.get(name.removeprefix("sql/").removesuffix(".sql")):
        return NamedQuery(skill, path)
    refuse_a_change(name)
    raise InputError(
        f"The skill has no query “{shorten(masked(name), 80)}”, and only its named queries run: "
        f"{', '.join(paths) or 'it has none'}."
    )


@contextmanager
def _held_read_only(location: Location) -> "Iterator[sa.Connection]":
    from truegreen.history.database import DatabaseError, reading
    from truegreen.review.store import schema

    if not location.is_read_only:
        # A connection of its own migrates an older store, and rolls back what a killed import left.
        with reading(location, schema):
            pass
    try:
        with reading(msgspec.structs.replace(location, is_read_only=True), schema) as db:
            if db is None:
                raise gaps.no_store(location)
            yield db
    except DatabaseError as error:
        cause = getattr(error.__cause__, "orig", None)
        if getattr(cause, "sqlite_errorname", "") != "SQLITE_READONLY_ROLLBACK":
            raise
        raise DatabaseError(
            f"An import into {location} was cut short, and the store is only read here. Run `truegreen "
            f"{location.purpose.command}` once to undo it."
        ) from error


def _gaps(db: "sa.Connection", location: Location, project_id: object, version: object) -> list[str]:
    """Raises InputError for what was never imported. None stands for any project, or any version."""
    held = db.exec_driver_sql(
        f"SELECT project_id, version, case_count, requirement_count FROM {tables.SUITES.name} "
        "ORDER BY imported_at DESC, project_id, version"
    ).all()
    if not held:
        raise gaps.no_store(location)
    asked = [one for one in held if project_id in (None, one.project_id) and version in (None, one.version)]
    if not asked:
        raise gaps.never_imported(location, project_id, version, [(one[0], one[1]) for one in held])
    return [gap for one in asked for gap in gaps.gaps_of(*one)] if version else []
