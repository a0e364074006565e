"""The keywords of a schema that hold plain values, as 2020-12 wants them."""

import json
import math
from collections.abc import Callable
from typing import Any

from truegreen.api.document.model import Schema
from truegreen.api.document.patterns import portable
from truegreen.api.document.references import is_true, text_of

_TYPES = {name: name for name in ("string", "integer", "number", "boolean", "array", "object", "null")} | {
    alias: name
    for name, aliases in {
        "string": "str text file date datetime date-time uuid",
        "integer": "int int32 int64 long",
        "number": "float double decimal",
        "boolean": "bool",
        "array": "list",
        "object": "dict map",
    }.items()
    for alias in aliases.split()
}
_TEXTS = {"title", "description", "format", "contentEncoding", "contentMediaType"}
_FLAGS = {"readOnly", "writeOnly", "deprecated", "uniqueItems"}
_COUNTS = {end + what for end in ("min", "max") for what in ("Length", "Items", "Properties", "Contains")}
_BOUNDS = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}


def plain_keywords(raw: dict[str, Any], warn: Callable[[str], None]) -> Schema:
    schema: Schema = {}
    for key, value in raw.items():
        if key == "type":
            schema |= _type(value, warn)
        elif key in _TEXTS:
            if text := text_of(value):
                schema.setdefault(key, text)
        elif key in _FLAGS:
            if is_true(value):
                schema[key] = True
        elif key in _COUNTS or key in _BOUNDS:
            schema |= _limit(key, value, warn)
        elif key in ("const", "default"):
            schema[key] = value
        elif key == "pattern" and (pattern := text_of(value)):
            if (written := portable(pattern)) is None:
                warn(
                    f"has a pattern that is not checked, since Python or JavaScript cannot read it: {pattern}"
                )
            else:
                schema[key] = written
    for bound_name, exclusive in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if bound_name in schema and is_true(raw.get(exclusive)):
            schema[exclusive] = schema.pop(bound_name)
    if isinstance(choices := raw.get("enum"), list) and choices:
        _add_choices(schema, choices)
    if "default" in schema:
        schema["default"] = as_typed(schema["default"], schema)
    if examples := _examples(raw):
        schema["examples"] = [as_typed(one, schema) for one in examples]
    if "contentMediaType" in schema and _is_file(schema):
        schema |= {"type": schema.get("type", "string"), "format": "binary"}
    return schema


def as_typed(value: Any, schema: Schema) -> Any:
    """YAML makes a number of `enum: [1]` under `type: string`, and generators quote what is none."""
    kind = schema.get("type")
    if kind == "string" and type(value) in (int, float, bool):
        return json.dumps(value)
    if isinstance(value, str) and kind in ("integer", "number") and (number := _number(value)) is not None:
        return number
    if isinstance(value, str) and kind == "boolean" and value.lower() in "true false yes no on off".split():
        return is_true(value)
    return value


def _type(value: Any, warn: Callable[[str], None]) -> Schema:
    if value is None:
        return {}
    names = ["null" if one is None else text_of(one).lower() for one in _listed(value)]
    if not names or not all(name in _TYPES for name in names):
        if names != ["any"]:
            warn(f"has a type that JSON Schema does not know, so any value fits: {', '.join(names)}")
        return {}
    kinds = list(dict.fromkeys(_TYPES[name] for name in names))
    return {
        "type": kinds if len(kinds) > 1 else kinds[0],
        **({"format": "binary"} if "file" in names else {}),
    }


def _limit(key: str, value: Any, warn: Callable[[str], None]) -> Schema:
    number = _number(value)
    if number is not None and (number >= 0 if key in _COUNTS else key != "multipleOf" or number > 0):
        return {key: int(number) if key in _COUNTS else number}
    if value is not None and not key.startswith("exclusive"):  # which was a flag before 3.1
        warn(f"has a {key} that cannot be one, and is not checked")
    return {}


def _number(value: Any) -> int | float | None:
    if isinstance(value, str):
        try:
            value = json.loads(value) if len(value) < 40 else None
        except ValueError:
            return None
    is_number = type(value) is float or (type(value) is int and value.bit_length() < 1000)
    return value if is_number and math.isfinite(value) else None


def _add_choices(schema: Schema, choices: list[Any]) -> None:
    typed = (as_typed(one, schema) for one in choices)
    schema["enum"] = list({repr(one): one for one in typed}.values())


def _examples(raw: dict[str, Any]) -> list[Any]:
    many = raw.get("examples")
    if isinstance(many, dict):
        many = [one["value"] for one in many.values() if isinstance(one, dict) and "value" in one]
    own = [raw[key] for key in ("example", "x-example") if raw.get(key) is not None]
    return own + many if isinstance(many, list) else own


def _is_file(schema: Schema) -> bool:
    is_text = schema["contentMediaType"].startswith("text/") or "json" in schema["contentMediaType"]
    return not is_text and "contentEncoding" not in schema and schema.get("type", "string") == "string"


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
