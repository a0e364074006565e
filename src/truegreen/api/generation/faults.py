"""Input that the document forbids, each with one thing wrong."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

import msgspec

from truegreen.api.document.model import Document, Schema
from truegreen.api.generation.code import Const, Listing, Mapping, Node, Trail, runtime, value_at
from truegreen.api.generation.fields import SCALARS, Shape, payload_of, shape_in
from truegreen.api.generation.kit import Request
from truegreen.api.generation.samples import NoSample, bounds_of, sample
from truegreen.api.generation.statuses import listed

Sort = Literal["missing", "type", "limit"]
_SORTS: dict[Sort, str] = {"missing": "missing", "type": "of the wrong type", "limit": "out of bounds"}
_LARGEST = 10**9  # beyond it, a bound is only that of the type
_LONGEST = 100_000
_MOST_ITEMS = 21
_CHECKED_FORMATS = {"email": "an email", "uuid": "a UUID", "date": "a date", "date-time": "a time"}


class Fault(msgspec.Struct, frozen=True):
    sort: Sort
    label: str
    trail: Trail
    value: Node | None  # None leaves the field out

    def applied_to(self, valid: Node) -> Node:
        place = Const(self.trail[0] if len(self.trail) == 1 else list(self.trail))
        return (
            runtime("changed", valid, place, self.value) if self.value else runtime("without", valid, place)
        )


class Table(msgspec.Struct, frozen=True):
    """The faults of one test."""

    place: Literal["body", "query", "headers"]
    faults: list[Fault]

    @property
    def title(self) -> str:
        sorts = dict.fromkeys(_SORTS[one.sort] for one in self.faults)
        return f"refuses a value that is {' or '.join(sorts)}" + f" in the {self.place}" * (
            self.place != "body"
        )


def tables_of(document: Document, request: Request, most: int, room: int) -> list[Table]:
    """One for each sort of fault in each place. Where those are too many, sorts share one."""
    operation, found = request.operation, []
    if (payload := payload_of(operation)) and payload.encoding != "raw" and request.fields:
        is_text = payload.encoding != "json"
        found.append(Table("body", list(_faults_of(document, payload.schema, request.fields, is_text))))
    # A server may ignore a bad parameter, unless its document says that it refuses one.
    asked = operation.parameters if listed(operation, 400, 422) else ()
    query = [one for one in asked if one.place == "query"]
    schema = {
        "properties": {one.name: one.schema for one in query},
        "required": [one.name for one in query if one.required],
    }
    found.append(Table("query", list(_faults_of(document, schema, request.query or Mapping(()), True))))
    needed = [one.name for one in asked if one.place == "header" and one.required]
    missing = [
        Fault("missing", f"no {one}", (one,), None) for one in needed if value_at(request.headers, (one,))
    ]
    tables = [
        Table(one.place, faults[:room])
        for one in (*found, Table("headers", missing))
        for sort in _SORTS
        if (faults := [fault for fault in one.faults if fault.sort == sort])
    ]
    while len(tables) > most and (
        twins := [at for at in range(1, len(tables)) if tables[at].place == tables[at - 1].place]
    ):
        second = tables.pop(twins[0])
        tables[twins[0] - 1].faults.extend(second.faults)
    return tables[:most]


def _faults_of(
    document: Document, schema: Schema, valid: Node, is_text: bool, trail: Trail = ()
) -> Iterator[Fault]:
    """`is_text` is for a query or a form, where every value is a string."""
    shape = shape_in(document, schema)
    if shape.has_alternatives:
        return
    if isinstance(valid, Listing) and valid.items:
        yield from _faults_of(document, shape.items, valid.items[0], is_text, (*trail, 0))
    if not isinstance(valid, Mapping):
        return
    present = dict(valid.entries)
    for key, inner in shape.properties.items():
        field, place = shape_in(document, inner), (*trail, key)
        name = ".".join(step for step in place if isinstance(step, str))
        if field.facts.get("readOnly"):
            continue
        if key in shape.required and key in present and "default" not in field.facts:
            yield Fault("missing", f"no {name}", place, None)
        if not field.has_alternatives and not field.facts.get("deprecated"):
            if wrong := _of_another_type(field, is_text):
                yield Fault("type", f"{name} as {wrong[0]}", place, Const(wrong[1]))
            yield from (
                Fault("limit", f"{name} {how}", place, value) for how, value in _beyond(document, field)
            )
        if key in present:
            yield from _faults_of(document, inner, present[key], is_text, place)


def _of_another_type(shape: Shape, is_text: bool) -> tuple[str, object] | None:
    """One that no lenient server would convert."""
    if shape.type in ("integer", "number", "boolean") or (shape.type == "object" and not is_text):
        return "text", "wrong"
    return ("an object", {"wrong": True}) if shape.type in ("string", "array") and not is_text else None


def _beyond_a_list(document: Document, shape: Shape) -> Iterator[tuple[str, Node]]:
    item, least = shape_in(document, shape.items), int(shape.facts.get("minItems", 0))
    if least:
        yield "empty", Const([])
    if item.type not in SCALARS or item.has_alternatives:
        return
    if least <= 1:
        yield from ((f"with an item {how}", Listing((one,))) for how, one in _beyond(document, item))
    if (most := int(shape.facts.get("maxItems", _MOST_ITEMS))) < _MOST_ITEMS:
        with suppress(NoSample):
            yield "too long", Listing((sample(document, shape.items, "item"),) * (most + 1))


def _beyond(document: Document, shape: Shape) -> Iterator[tuple[str, Node]]:
    facts = shape.facts
    if shape.options:
        if all(isinstance(one, str) for one in shape.options):
            yield "not in its list", Const("not-in-the-list")
    elif shape.type in ("integer", "number"):
        for bound, side, way in zip(bounds_of(shape), ("low", "high"), (-1, 1), strict=True):
            if bound is not None and abs(bound) < _LARGEST:
                edge = facts.get("exclusiveMinimum" if way < 0 else "exclusiveMaximum")
                beyond = (
                    (math.ceil(bound) - 1 if way < 0 else math.floor(bound) + 1) if edge is None else edge
                )
                yield f"too {side}", Const(int(beyond) if beyond == int(beyond) else beyond)
    elif shape.type == "array":
        yield from _beyond_a_list(document, shape)
    elif shape.type == "string" and shape.format != "binary":
        if 0 < (least := int(facts.get("minLength", 0))) < _LONGEST:
            yield "too short", runtime("text_of_length", least - 1) if least > 1 else Const("")
        if (most := int(facts.get("maxLength", _LONGEST))) < _LONGEST:
            yield "too long", runtime("text_of_length", most + 1)
        odd = ("!" * max(least, 1), "a" * max(least, 1)) if least < 100 else ()
        if misfit := next((one for one in odd if not re.search(facts.get("pattern", ""), one)), None):
            yield "against its pattern", Const(misfit)
        elif shape.format in _CHECKED_FORMATS:
            yield f"not {_CHECKED_FORMATS[shape.format]}", Const("wrong")
