"""Suites, their cases and requirements, and the links between those."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _columns(kind: Any, names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=nullable) for name in names.split()]


def _create(name: str, key: str, *columns: sa.Column[Any], indexed: str = "") -> None:
    op.create_table(
        name,
        *_columns(sa.Text, "project_id version"),
        *_columns(sa.Integer, key),
        *columns,
        sa.PrimaryKeyConstraint("project_id", "version", *key.split()),
    )
    if indexed:
        op.create_index(f"{name}_by_{indexed}", name, ["project_id", "version", indexed])


def upgrade() -> None:
    _create(
        "truegreen_suites",
        "",
        *_columns(sa.Integer, "case_count requirement_count"),
        *_columns(sa.Boolean, "has_requirements"),
        *_columns(sa.Text, "imported_at"),
    )
    _create(
        "truegreen_cases",
        "position",
        *_columns(sa.Text, "case_id title module priority kind description preconditions data expected"),
        *_columns(sa.Text, "path sheet"),
        *_columns(sa.Integer, "row_number", nullable=True),
        *_columns(sa.Integer, "step_count"),
        *_columns(sa.Boolean, "has_own_id can_refer"),
        indexed="case_id",
    )
    _create(
        "truegreen_steps",
        "position number",
        *_columns(sa.Text, "action expected data"),
        *_columns(sa.Integer, "row_number", nullable=True),
    )
    _create("truegreen_tags", "position number", *_columns(sa.Text, "tag"))
    _create("truegreen_fields", "position number", *_columns(sa.Text, "name value"))
    _create("truegreen_references", "position number", *_columns(sa.Text, "reference"))
    _create(
        "truegreen_links",
        "position number",
        *_columns(sa.Text, "reference"),
        *_columns(sa.Text, "requirement_id", nullable=True),
        indexed="requirement_id",
    )
    _create(
        "truegreen_requirements",
        "position",
        *_columns(sa.Text, "requirement_id text section context to_confirm conflicts_with other_names sheet"),
        *_columns(sa.Integer, "page line", nullable=True),
        *_columns(sa.Boolean, "has_own_id"),
        indexed="requirement_id",
    )
