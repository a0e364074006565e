"""A skill's JSON Schemas. A reference resolves inside the skill, and never over the network."""

import posixpath
import re
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote

from truegreen.bundle.data import DataError, read_json
from truegreen.bundle.folder import Bundle
from truegreen.core.text import first_line, shorten

if TYPE_CHECKING:
    from jsonschema_rs import Validator

_BASE = "skill://folder/"


def is_schema(path: str) -> bool:
    return path.endswith(".schema.json") or re.fullmatch(r"schemas/[^/]+\.json", path) is not None


def validator_of(bundle: Bundle, path: str, mask: str | None = None) -> "Validator":
    """`mask` stands for the value in its messages. Raises DataError."""
    import jsonschema_rs

    absent: list[str] = []

    def retrieve(address: str) -> Any:
        # Under an `$id`, a sibling's address starts with that id's host.
        beside = posixpath.join(posixpath.dirname(path), posixpath.basename(unquote(address)))
        inside = next(
            (one for one in (unquote(address.removeprefix(_BASE)), beside) if one in bundle.files), ""
        )
        inside = inside or next((one for one in bundle.files if _has_id(bundle, one, address)), "")
        if not inside:
            absent.append(address.removeprefix(_BASE))
            raise LookupError(address)
        return read_json(bundle.text(inside))

    schema = read_json(bundle.text(path))
    if not isinstance(schema, dict | bool):
        raise DataError("is not a JSON object")
    try:
        return jsonschema_rs.validator_for(
            schema, mask=mask, retriever=retrieve, base_uri=_BASE + quote(path, errors="replace")
        )
    except ValueError as error:
        if absent:
            raise DataError(f"refers to {absent[0]}, which is not a file of this skill") from error
        raise DataError(f"is not a valid schema: {mismatch(error)}".replace(_BASE, "")) from error


def _has_id(bundle: Bundle, path: str, address: str) -> bool:
    declared = is_schema(path) and re.search(r'"\$id"\s*:\s*"([^"#]*)', bundle.text(path))
    return bool(declared and declared[1] == address)


def mismatch(error: ValueError) -> str:
    place = "/".join(map(str, getattr(error, "instance_path", [])))
    return f"at {place}, " * bool(place) + shorten(first_line(str(error)), 250)
