"""The tables as this release reads them. They are plain data, so that a review loads no SQLAlchemy."""

from typing import Literal

import msgspec

# Only the kinds with a question mark may be NULL.
ColumnKind = Literal["text", "text?", "integer", "integer?", "boolean"]

SUITE_KEY = ("project_id", "version")


class Table(msgspec.Struct, frozen=True):
    name: str
    own_columns: dict[str, ColumnKind]
    own_key: tuple[str, ...] = ()
    indexed: str = ""

    @property
    def columns(self) -> dict[str, ColumnKind]:
        return {"project_id": "text", "version": "text", **self.own_columns}

    @property
    def key(self) -> tuple[str, ...]:
        return (*SUITE_KEY, *self.own_key)

    @property
    def indexes(self) -> dict[str, tuple[str, ...]]:
        return {f"{self.name}_by_{self.indexed}": (*SUITE_KEY, self.indexed)} if self.indexed else {}

    def insertion(self, placeholder: str) -> str:
        values = ", ".join([placeholder] * len(self.columns))
        return f"INSERT INTO {self.name} ({', '.join(self.columns)}) VALUES ({values})"


def _of_each_case(name: str, columns: dict[str, ColumnKind], indexed: str = "") -> Table:
    own: dict[str, ColumnKind] = {"position": "integer", "number": "integer", **columns}
    return Table(name, own, ("position", "number"), indexed)


SUITES = Table(
    "truegreen_suites",
    {
        "case_count": "integer",
        "requirement_count": "integer",
        "has_requirements": "boolean",
        "imported_at": "text",
    },
)
CASES = Table(
    "truegreen_cases",
    {
        "position": "integer",
        "case_id": "text",
        "title": "text",
        "module": "text",
        "priority": "text",
        "kind": "text",
        "description": "text",
        "preconditions": "text",
        "data": "text",
        "expected": "text",
        "path": "text",
        "sheet": "text",
        "row_number": "integer?",
        "step_count": "integer",
        "has_own_id": "boolean",
        "can_refer": "boolean",
    },
    ("position",),
    "case_id",
)
STEPS = _of_each_case(
    "truegreen_steps", {"action": "text", "expected": "text", "data": "text", "row_number": "integer?"}
)
TAGS = _of_each_case("truegreen_tags", {"tag": "text"})
FIELDS = _of_each_case("truegreen_fields", {"name": "text", "value": "text"})
REFERENCES = _of_each_case("truegreen_references", {"reference": "text"})
LINKS = _of_each_case("truegreen_links", {"reference": "text", "requirement_id": "text?"}, "requirement_id")
REQUIREMENTS = Table(
    "truegreen_requirements",
    {
        "position": "integer",
        "requirement_id": "text",
        "text": "text",
        "section": "text",
        "context": "text",
        "to_confirm": "text",
        "conflicts_with": "text",
        "other_names": "text",
        "sheet": "text",
        "page": "integer?",
        "line": "integer?",
        "has_own_id": "boolean",
    },
    ("position",),  # not its id, which a document may repeat
    "requirement_id",
)
TABLES = (SUITES, CASES, STEPS, TAGS, FIELDS, REFERENCES, LINKS, REQUIREMENTS)
