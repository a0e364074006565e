"""Views of a schema that has been read. None of them changes the schema that it is given."""

from collections.abc import Container
from itertools import count
from typing import Any

from truegreen.api.document.model import REFERENCE, Document, Schema
from truegreen.core.api_settings import ApiSettings

ANNOTATIONS = ("title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly")
BRANCHES = ("allOf", "anyOf", "oneOf")
_INNER = ("items", "contains", "additionalProperties", "unevaluatedProperties", "unevaluatedItems")
ONE_SCHEMA = (*_INNER, "propertyNames", "not", "if", "then", "else")
_BEYOND_TYPE = {"$ref", "const", "not", "if", *BRANCHES}
_NULL = {"type": "null"}


def name_of(schema: Schema) -> str:
    """Of the schema that this one refers to, or empty."""
    return str(schema.get("$ref", "")).removeprefix(REFERENCE)


def types_of(schema: Schema) -> list[str]:
    kinds = schema.get("type", [])
    return kinds if isinstance(kinds, list) else [kinds]


def unused_name(wanted: str, taken: Container[str]) -> str:
    return (
        wanted if wanted not in taken else next(n for at in count(2) if (n := f"{wanted}_{at}") not in taken)
    )


def or_null(schema: Schema) -> Schema:
    if _BEYOND_TYPE.isdisjoint(schema):
        widened, kinds = dict(schema), types_of(schema)
        if kinds and "null" not in kinds:
            widened["type"] = [*kinds, "null"]
        if None not in schema.get("enum", [None]):
            widened["enum"] = [*schema["enum"], None]
        return widened
    notes = {key: value for key, value in schema.items() if key in ANNOTATIONS}
    rest = {key: value for key, value in schema.items() if key not in ANNOTATIONS}
    choices = rest["anyOf"] if list(rest) == ["anyOf"] else [rest]
    return {"anyOf": choices if _NULL in choices else [*choices, dict(_NULL)], **notes}


def optional_may_be_null(document: Document, settings: ApiSettings) -> bool:
    chosen = settings.optional_may_be_null
    return document.dialect == "2.0" if chosen is None else chosen


def for_responses(document: Document, schema: Schema, optional_may_be_null: bool) -> Schema:
    """As an answer must fit it. References stay, so give each of `document.schemas` to this as well."""

    def relaxed(one: Any, around: tuple[frozenset[str], frozenset[str]] = (frozenset(), frozenset())) -> Any:
        if not isinstance(one, dict):
            return one
        result = dict(one)
        if any(key in one for key in ("properties", "required", *BRANCHES)):
            # One part of an allOf may require what another describes.
            whole = flattened(document, one)
            hidden = around[0] | {
                name for name, part in whole.get("properties", {}).items() if _is_write_only(document, part)
            }
            required = (around[1] | set(whole.get("required", ()))) - hidden
            if "required" in one:
                result["required"] = [name for name in one["required"] if name not in hidden]
            if "properties" in one:
                result["properties"] = {
                    name: or_null(relaxed(part))
                    if optional_may_be_null and name not in required
                    else relaxed(part)
                    for name, part in one["properties"].items()
                }
            around = hidden, required
        for key, value in one.items():
            if key in BRANCHES or key == "prefixItems":
                result[key] = [relaxed(part, around) if key in BRANCHES else relaxed(part) for part in value]
            elif key in ("then", "else"):
                result[key] = relaxed(value, around)
            elif key in _INNER:
                result[key] = relaxed(value)
            elif key in ("patternProperties", "dependentSchemas"):
                result[key] = {name: relaxed(part) for name, part in value.items()}
        return result

    return dict(relaxed(schema))


def _is_write_only(document: Document, schema: Schema) -> bool:
    return any(part.get("writeOnly") for part in _parts(document, schema))


def flattened(document: Document, schema: Schema) -> Schema:
    """The top level, with `$ref` followed and `allOf` merged. Of two descriptions, the nearer one stays."""
    if "$ref" not in schema and "allOf" not in schema:
        return dict(schema)
    merged: Schema = {}
    for part in _parts(document, schema):
        for key, value in part.items():
            if key not in ("$ref", "allOf"):
                merged[key] = _both(key, merged[key], value) if key in merged else value
    return merged


def _parts(document: Document, schema: Schema) -> list[Schema]:
    parts, waiting, seen = [], [schema], set()
    while waiting:
        part = waiting.pop()
        parts.append(part)
        waiting += reversed(part.get("allOf", ()))
        if "$ref" in part and (name := name_of(part)) not in seen:
            seen.add(name)
            waiting.append(document.schemas.get(name, {}))
    return parts


def _both(key: str, first: Any, second: Any) -> Any:
    if first == second:
        return first
    if key == "properties":
        shared = {name: _both("items", first[name], one) for name, one in second.items() if name in first}
        return first | second | shared
    if key == "required":
        return list(dict.fromkeys([*first, *second]))
    if key == "enum":
        return [one for one in first if one in second] or first
    if key == "type":
        one, other = types_of({key: first}), types_of({key: second})
        kinds = [kind for kind in one if kind in other or (kind == "integer" and "number" in other)]
        kinds += ["integer"] * ("number" in one and "integer" in other and "integer" not in kinds)
        return kinds if len(kinds) > 1 else kinds[0] if kinds else first
    if key in ("items", "additionalProperties"):
        if isinstance(first, dict) and isinstance(second, dict):
            return {"allOf": [first, second]}
        return second if first is True or second is False else first
    if key.startswith(("min", "exclusiveMin")):
        return max(first, second)
    return min(first, second) if key.startswith(("max", "exclusiveMax")) else first
