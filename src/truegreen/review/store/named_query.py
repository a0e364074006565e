"""A query file of the skill, with the schemas of its parameters and of its rows."""

import posixpath
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import msgspec

from truegreen.bundle.data import DataError, read_json
from truegreen.bundle.folder import Bundle
from truegreen.bundle.schemas import validator_of
from truegreen.core.text import first_line, shorten
from truegreen.review.masking import mask
from truegreen.review.package import asset_text
from truegreen.review.store.errors import QueryError, SchemaRejected
from truegreen.review.store.running import Result
from truegreen.review.store.statement import Statement, checked_statement

if TYPE_CHECKING:
    from jsonschema_rs import Validator

_COMMON_PARAMETERS = "schemas/query.params.schema.json"
_FLAGS = {"project_id": "--project ID", "version": "--version V"}


def query_paths(skill: Bundle) -> dict[str, str]:
    """By name."""
    found = (re.fullmatch(r"sql/([^/]+)\.sql", path) for path in sorted(skill.files))
    return {one[1]: one[0] for one in found if one}


class _Schema:
    def __init__(self, skill: Bundle, path: str) -> None:
        self.path = path
        try:
            written = read_json(asset_text(skill, path))
            self.validator: Validator = validator_of(skill, path)
        except DataError as error:
            raise QueryError(f"The skill's {path} {error}.") from error
        top = written if isinstance(written, dict) else {}
        self.properties: dict[str, dict[str, Any]] = {
            name: one if isinstance(one, dict) else {} for name, one in top.get("properties", {}).items()
        }
        self.required: list[str] = top.get("required", [])
        self.is_closed = top.get("additionalProperties") is False and "patternProperties" not in top


class NamedQuery:
    """Only a query that passes the static check gives its `statement`."""

    def __init__(self, skill: Bundle, path: str) -> None:
        self.path, self.name = path, posixpath.basename(path).removesuffix(".sql")
        self._sql = asset_text(skill, path)
        own, of_rows = (f"schemas/{self.name}.{part}.schema.json" for part in ("params", "row"))
        self._parameters = next(
            (_Schema(skill, one) for one in (own, _COMMON_PARAMETERS) if one in skill.files), None
        )
        self._row = _Schema(skill, of_rows) if of_rows in skill.files else None
        self.own_parameter_schema, self.row_schema = own, of_rows

    def statement(self) -> Statement:
        return checked_statement(self._sql, self.path)

    @property
    def description(self) -> str:
        line = first_line(self._sql)
        return line.lstrip("- ") if line.startswith("--") and not line.startswith("-- version:") else ""

    @property
    def parameter_names(self) -> list[str]:
        return Statement(self._sql, self.path).names

    @property
    def assets(self) -> list[str]:
        return [self.path, *(schema.path for schema in (self._parameters, self._row) if schema)]

    @property
    def has_row_schema(self) -> bool:
        return self._row is not None

    def defaults(self) -> dict[str, object]:
        """An optional parameter with no default is NULL."""
        if self._parameters is None:
            return {}
        declared, required = self._parameters.properties, self._parameters.required
        return {name: one.get("default") for name, one in declared.items() if name not in required}

    def accepted(self, given: Mapping[str, object]) -> dict[str, object]:
        """Raises SchemaRejected. A text becomes a number or a truth value where the schema asks for one."""
        if self._parameters is None:
            raise QueryError(f"The skill has no schema of the parameters. Add {self.own_parameter_schema}.")
        declared = self._parameters.properties
        typed = {name: _typed(value, declared.get(name, {})) for name, value in given.items()}
        takes = f"{self.name} takes {', '.join(declared) or 'no parameters'}."
        for name, value in typed.items():
            if not _can_be_bound(value):
                raise SchemaRejected(f"{mask(shorten(name, 80))} is no plain text or number. {takes}")
        if lacking := [name for name in self._parameters.required if name not in typed]:
            flags = (_FLAGS.get(name, f"--param {name}=VALUE") for name in lacking)
            raise SchemaRejected(f"{self.name} needs {', '.join(lacking)}. Pass {' '.join(flags)}.")
        try:
            self._parameters.validator.validate(typed)
        except ValueError as error:
            raise SchemaRejected(f"{_told(error)}. {takes}") from error
        values = self.defaults() | typed
        if absent := [name for name in self.parameter_names if name not in values]:
            raise QueryError(f"{self.path} uses :{absent[0]}. Declare it in {self.own_parameter_schema}.")
        return values

    def check_result(self, result: Result) -> None:
        """The names are checked on their own, since there may be no row."""
        if self._row is None:
            return
        unfit = f"The query {self.path} does not fit {self._row.path}"
        if absent := [name for name in self._row.required if name not in result.columns]:
            raise QueryError(f"{unfit}: it does not return the column {absent[0]}.")
        others = [name for name in result.columns if name not in self._row.properties]
        if others and self._row.is_closed:
            raise QueryError(f"{unfit}: it returns the unknown column {others[0]}.")
        for number, row in enumerate(result.rows, 1):
            try:
                self._row.validator.validate(row)
            except ValueError as error:
                raise QueryError(f"{unfit} in row {number}: {_told(error)}.") from error


def _typed(value: object, schema: dict[str, Any]) -> object:
    kinds = schema.get("type", "string")
    if isinstance(value, str) and "string" not in ([kinds] if isinstance(kinds, str) else kinds):
        with suppress(ValueError, msgspec.DecodeError):
            return msgspec.json.decode(value, type=int | float | bool)
    return value


def _can_be_bound(value: object) -> bool:
    if isinstance(value, str):
        return re.search("[\0\ud800-\udfff]", value) is None
    return value is None or (isinstance(value, int | float) and abs(value) < 2**63)


def _told(error: ValueError) -> str:
    """Masked before it is shortened: half a secret no longer matches."""
    place = "".join(f"{part}: " for part in getattr(error, "instance_path", ()))
    return shorten(mask(place + first_line(str(error))), 300)
