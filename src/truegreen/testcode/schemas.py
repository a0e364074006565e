"""The schemas that tests hold answers against, in files or in code, as JSON Schema."""

import json
import posixpath
from functools import lru_cache
from typing import Any

from truegreen.testcode import terms
from truegreen.testcode.terms import Term, method_of

UNREAD = "x-unread"  # the parts that we cannot read, each of which may demand anything
REMARKS = frozenset(
    "$schema $id id $comment title description default examples example deprecated readOnly writeOnly".split()
)
_TYPES = ("object", "array", "string", "number", "integer", "boolean", "null")
_TELLING = frozenset("$ref $defs definitions allOf anyOf oneOf".split())
_SHAPING = frozenset("properties required items additionalProperties".split())
_PLAIN = REMARKS | _TELLING | _SHAPING | {"type", "enum", "format"}
_BOUNDS = {"string": ("minLength", "maxLength"), "array": ("minItems", "maxItems")}
_ZOD_BOUNDS = {
    "positive": ("gt", 0),
    "nonnegative": ("min", 0),
    "negative": ("lt", 0),
    "nonempty": ("min", 1),
}
_NO_DEMAND = ("describe", "readonly", "brand", "meta", "strip")


@lru_cache(maxsize=1_024)
def schema_in_file(path: str, text: str) -> dict[str, Any] | None:
    """None for other data. A file of several schemas by name has them under `$defs`."""
    try:
        data = json.loads(text) if path.endswith(".json") else None
    except (ValueError, RecursionError):
        return None
    if not isinstance(data, dict):
        return None
    if _is_schema(data) or ("schema" in path.lower() and data.keys() <= _PLAIN):
        return data
    return {"$defs": data} if data and any(map(_is_schema, data.values())) and _is_named_so(path) else None


def _is_named_so(path: str) -> bool:
    return "schema" in path.lower() or posixpath.basename(path).startswith(("components", "definitions"))


def _is_schema(data: object) -> bool:
    if not isinstance(data, dict):
        return False
    is_typed = data.get("type") in _TYPES and bool(data.keys() & _SHAPING)
    return is_typed or "json-schema.org" in str(data.get("$schema")) or bool(data.keys() & _TELLING)


def is_zod(term: Term) -> bool:
    while term.op in ("call", "attribute"):
        term = term.parts[0]
    return term.text.partition("/")[0] == "zod"


def schema_of(term: Term) -> Any:
    if term.op == "call" and is_zod(term):
        return _of_zod(term)[0]
    if term.op == "object":
        return {key: schema_of(value) for key, value in terms.fields_of(term).items()}
    if term.op == "list":
        return [schema_of(item) for item in term.parts]
    return term.value if term.op == "const" else {UNREAD: [term.text]}


def _of_zod(term: Term) -> tuple[dict[str, Any], bool]:
    """The schema, and whether a field that has it may be left out."""
    if term.op != "call" or not is_zod(term):
        return {UNREAD: [term.text]}, False
    name, receiver, given = method_of(term), term.parts[0], term.parts[1:]
    if receiver.op != "call" and name in ("optional", "nullable", "nullish") and given:
        receiver, given = given[0], ()
    elif receiver.op != "call":
        return _zod_start(term, name, given)
    schema, is_optional = _of_zod(receiver)
    if name in ("optional", "default", "nullable", "nullish"):
        schema = {"anyOf": [schema, {"type": "null"}]} if name.startswith("null") else schema
        return schema, is_optional or name != "nullable"
    if name == "catch":
        return {}, True
    if name == "array":
        return {"type": "array", "items": schema}, False
    if name == "or" and given:
        return {"anyOf": [schema, _of_zod(given[0])[0]]}, is_optional
    return schema | (_zod_shape(schema, name, given) or _zod_demand(schema, name, given)), is_optional


def _zod_start(term: Term, name: str, given: tuple[Term, ...]) -> tuple[dict[str, Any], bool]:
    first = given[0] if given else terms.NOTHING
    if name in ("any", "unknown"):
        return {}, True
    if method_of(term.parts[0]) == "coerce":
        return {"format": f"coerced to {name}"}, False
    if name.endswith("object") and first.op == "object":
        fields = {key: _of_zod(value) for key, value in terms.fields_of(first).items()}
        return {
            "type": "object",
            "properties": {key: schema for key, (schema, _) in fields.items()},
            "required": [key for key, (_, is_optional) in fields.items() if not is_optional],
            "additionalProperties": name != "strictobject",
        }, False
    if name == "array":
        return {"type": "array", "items": _of_zod(first)[0]}, False
    if name in ("enum", "literal") and terms.is_literal(first):
        return {"enum": [schema_of(item) for item in terms.items_of(first)]}, False
    if name.endswith("union") and given and given[-1].op == "list":
        return {"anyOf": [_of_zod(item)[0] for item in given[-1].parts]}, False
    if name in ("email", "uuid", "url", "datetime"):
        return {"type": "string", UNREAD: [f"{name}()"]}, False
    return {"type": name} if name in _TYPES else {UNREAD: [term.text]}, False


def _zod_shape(schema: dict[str, Any], name: str, given: tuple[Term, ...]) -> dict[str, Any]:
    """What a method changes of an object's fields."""
    properties, required = schema.get("properties", {}), schema.get("required", [])
    named = terms.fields_of(given[0]) if given else {}
    if name in ("strict", "passthrough", "loose"):
        return {"additionalProperties": name != "strict"}
    if name == "partial":
        return {"required": [key for key in required if named and key not in named]}
    if name in ("omit", "pick"):
        kept = {key: one for key, one in properties.items() if (key in named) == (name == "pick")}
        return {"properties": kept, "required": [key for key in required if key in kept]}
    if name in ("extend", "merge") and given:
        more = (
            _zod_start(terms.call(terms.NOTHING, ""), "object", given)[0] if named else _of_zod(given[0])[0]
        )
        if added := more.get("properties"):
            stays = [key for key in required if key not in added]
            return {"properties": properties | added, "required": stays + more["required"]}
    return {}


def _zod_demand(schema: dict[str, Any], name: str, given: tuple[Term, ...]) -> dict[str, Any]:
    if name in _NO_DEMAND:
        return {}
    if name == "int":
        return {"type": "integer"}
    how, limit = _ZOD_BOUNDS.get(name, (name, terms.number_of(given[0]) if given else None))
    least, most = _BOUNDS.get(str(schema.get("type")), ("minimum", "maximum"))
    keys = {"min": least, "gte": least, "max": most, "lte": most}
    keys |= {"gt": "exclusiveMinimum", "lt": "exclusiveMaximum"}
    if how in keys and limit is not None:
        return {keys[how]: limit}
    return {UNREAD: [*schema.get(UNREAD, []), terms.call(terms.NOTHING, name, given[:1]).text]}
