"""The tables as this release reads them. `migrations/` makes them, and a test compares the two."""

import os

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    Integer,
    MetaData,
    PrimaryKeyConstraint,
    SmallInteger,
    Table,
    Text,
)

VERSION = "0002"
VERSION_TABLE = "truegreen_version"
MIGRATIONS = os.path.join(os.path.dirname(__file__), "migrations")

metadata = MetaData()
runs = Table(
    "truegreen_runs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("started", Double, nullable=False, index=True),
    Column("finished", Double, nullable=False),
    Column("commit", Text),
    Column("app_commit", Text),
    Column("branch", Text),
    Column("is_dirty", Boolean, nullable=False),
    Column("ci_run", Text),
    Column("ci_url", Text),
    Column("form", Text, nullable=False),
    Column("shards", Text, nullable=False),
    Column("digest", Text, nullable=False, index=True),
    Column("passed", Integer, nullable=False),
    Column("failed", Integer, nullable=False),
    Column("flaky", Integer, nullable=False),
    Column("is_broken", Boolean, nullable=False),
)
tests = Table(
    "truegreen_tests",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("project", Text, nullable=False),
    Column("file", Text, nullable=False),
    Column("title", Text, nullable=False),
)
# The key starts with the run, so recording only appends and a year costs no more than a month.
results = Table(
    "truegreen_results",
    metadata,
    Column("run_id", Integer, nullable=False),
    Column("test_id", Integer, nullable=False),
    Column("outcome", SmallInteger, nullable=False),
    Column("duration", Integer),
    PrimaryKeyConstraint("run_id", "test_id"),
    sqlite_with_rowid=False,
)
# Only of results that are more than one plain pass or skip.
attempts = Table(
    "truegreen_attempts",
    metadata,
    Column("run_id", Integer, nullable=False),
    Column("test_id", Integer, nullable=False),
    Column("number", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("duration", Integer),
    Column("error_kind", Text),
    Column("error_exact", Text),
    Column("error_text", Text),
    PrimaryKeyConstraint("run_id", "test_id", "number"),
    sqlite_with_rowid=False,
)
proposals = Table(
    "truegreen_proposals",
    metadata,
    Column("url", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("classification", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("is_edited", Boolean),
    Column("red_at", Double, nullable=False),
    Column("opened_at", Double, nullable=False),
    Column("closed_at", Double),
    Column("green_at", Double),
)
corrections = Table(
    "truegreen_corrections",
    metadata,
    Column("subject", Text, nullable=False),  # an item's address, or a test and its error
    Column("test_key", Text, nullable=False),
    Column("error_kind", Text, nullable=False),
    Column("errors", Text, nullable=False),
    Column("cause", Text, nullable=False),
    Column("classification", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("commit", Text),
    Column("made_at", Double, nullable=False),
    PrimaryKeyConstraint("subject", "test_key", "error_kind"),
)
