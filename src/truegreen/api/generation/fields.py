"""What a schema asks for, with references, `allOf` and alternatives out of the way."""

from typing import Any, Literal

import msgspec

from truegreen.api.document.model import Document, Operation, Schema, is_json
from truegreen.api.document.schemas import flattened, types_of
from truegreen.api.generation.code import Trail

Encoding = Literal["json", "form", "multipart", "raw"]
SCALARS = ("string", "integer", "number", "boolean")
_ENCODINGS: dict[str, Encoding] = {
    "application/x-www-form-urlencoded": "form",
    "multipart/form-data": "multipart",
}


class Shape(msgspec.Struct, frozen=True):
    type: str  # empty where anything goes
    facts: Schema
    may_be_null: bool = False
    has_alternatives: bool = False  # `facts` are those of the first, so breaking them may still be valid

    @property
    def properties(self) -> dict[str, Schema]:
        found = self.facts.get("properties")
        return {key: one if isinstance(one, dict) else {} for key, one in (found or {}).items()}

    @property
    def required(self) -> list[str]:
        return list(self.facts.get("required") or [])

    @property
    def items(self) -> Schema:
        return items if isinstance(items := self.facts.get("items"), dict) else {}

    @property
    def format(self) -> str:
        return str(self.facts.get("format", "")).lower()

    @property
    def options(self) -> list[Any]:
        listed = [self.facts["const"]] if "const" in self.facts else self.facts.get("enum", [])
        return [one for one in listed if one is not None]


class Payload(msgspec.Struct, frozen=True):
    encoding: Encoding
    media_type: str
    schema: Schema


def shape_in(document: Document, schema: Schema, depth: int = 0) -> Shape:
    facts = dict(flattened(document, schema))
    types = types_of(facts)
    offered = [one for key in ("oneOf", "anyOf") for one in facts.pop(key, []) if isinstance(one, dict)]
    real = [one for one in offered if one.get("type") != "null"]
    may_be_null = "null" in types or len(real) < len(offered)
    if real and depth < 5:
        first = shape_in(document, {"allOf": [facts, real[0]]}, depth + 1)
        is_open = first.has_alternatives or len(real) > 1
        return Shape(first.type, first.facts, may_be_null or first.may_be_null, is_open)
    types = [one for one in types if one != "null"]
    implied = (
        "object" if "properties" in facts or "required" in facts else "array" if "items" in facts else ""
    )
    return Shape(types[0] if types else implied, facts, may_be_null, len(types) > 1)


def shape_at(document: Document, schema: Schema | None, trail: Trail) -> Shape | None:
    for step in trail:
        if schema is not None:
            shape = shape_in(document, schema)
            schema = shape.items if isinstance(step, int) else shape.properties.get(step)
    return None if schema is None else shape_in(document, schema)


def parameter_shape(document: Document, operation: Operation, name: str) -> Shape:
    """Of one in the path."""
    schemas = (one.schema for one in operation.parameters if one.place == "path" and one.name == name)
    return shape_in(document, next(schemas, {}))


def payload_of(operation: Operation) -> Payload | None:
    """JSON where there is a choice."""
    if not operation.body or not operation.body.media_types or operation.method in ("GET", "HEAD"):
        return None
    offered = [
        Payload("json" if is_json(kind) else _ENCODINGS.get(kind.partition(";")[0], "raw"), kind, schema)
        for kind, schema in operation.body.media_types.items()
    ]
    order = ["json", "form", "multipart", "raw"]
    return min(offered, key=lambda one: (order.index(one.encoding), one.media_type != "application/json"))


def successes_of(operation: Operation) -> list[int]:
    """The documented ones, or else its redirects."""
    listed = sorted(int(one) for one in operation.responses if one.isdigit())
    return [one for one in listed if 200 <= one < 300] or [
        one for one in listed if one in (301, 302, 303, 307, 308)
    ]


def answer_of(operation: Operation) -> Schema | None:
    """The schema of its success, where that has one."""
    statuses = sorted(successes_of(operation) or [200], key=lambda status: status != 201)
    responses = [operation.response_to(status) for status in statuses]
    return next((one.json_schema for one in responses if one and one.json_schema), None)


def levels_of(document: Document, schema: Schema | None) -> list[tuple[Trail, Shape]]:
    """An object, and then what it wraps, as in `{"data": {...}}` or `{"user": {...}}`."""
    top = shape_in(document, schema or {})
    inner = {key: shape_in(document, one) for key, one in top.properties.items()}
    objects = [key for key, one in inner.items() if one.type == "object"]
    is_wrapper = len(objects) == 1 and len(inner) <= 3 and "id" not in inner
    wrapped = [key for key in objects if is_wrapper or key in ("data", "result", "payload")]
    return [((), top), *(((key,), inner[key]) for key in wrapped)]


def first_item(document: Document, schema: Schema | None) -> list[tuple[Trail, Shape]]:
    """Of a list, bare or wrapped. Empty where there is no list."""
    top = shape_in(document, schema or {})
    inner: dict[Trail, Shape] = {(key,): shape_in(document, one) for key, one in top.properties.items()}
    lists = [(trail, one) for trail, one in ({(): top} | inner).items() if one.type == "array"]
    return [((*trail, 0), shape_in(document, one.items)) for trail, one in lists[:1]]
