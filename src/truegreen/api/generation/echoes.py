"""The fields that an answer must give back as they were sent."""

import re
from collections.abc import Iterator

from truegreen.api.document.model import Document, Schema
from truegreen.api.generation.auth import PASSWORD
from truegreen.api.generation.code import (
    Const,
    ExpectAmount,
    ExpectFields,
    Fake,
    Lookup,
    Mapping,
    Node,
    Trail,
    nodes_in,
    value_at,
)
from truegreen.api.generation.fields import SCALARS, Shape, levels_of, payload_of, shape_at
from truegreen.api.generation.kit import Request
from truegreen.api.generation.naming import snake
from truegreen.api.generation.resources import VERSIONS

# An answer often has a field of such a name that means something else, or hides the value.
_TWO_FACED = rf"{PASSWORD}|message|status|state|type|result|.*(?:token|secret|card_number)|key|cv[cv]|colou?r"
_REWRITTEN = ("date-time", "time", "duration", "base64", "colour", "phone", "ipv6")
_UNSTEADY = (*_REWRITTEN, "binary")


def echo_checks(
    document: Document,
    request: Request,
    sent: Node,
    answer: Schema | None,
    of: Node,
    known: dict[Trail, Node],
) -> list[Node]:
    """`sent` holds the request's body, and `of` the response. `known` are further fields to expect."""
    found = list(_echoes(document, request, answer))
    fields = known | {shown: Lookup(sent, place) for shown, place, is_text in found if not is_text}
    amounts = [ExpectAmount(shown, Lookup(sent, place), of) for shown, place, is_text in found if is_text]
    return [*([ExpectFields(tuple(fields.items()), of)] if fields else []), *amounts]


def _echoes(
    document: Document, request: Request, answer: Schema | None
) -> Iterator[tuple[Trail, Trail, bool]]:
    """Each as its place in the answer and in what was sent, and whether a number comes back as text."""
    payload = payload_of(request.operation)
    if payload is None or answer is None:
        return
    for outer, _ in levels_of(document, payload.schema):
        fields = value_at(request.fields, outer)
        for name, value in fields.entries if isinstance(fields, Mapping) else ():
            sent = shape_at(document, payload.schema, (*outer, name))
            if not sent or not _is_plain(sent) or sent.format in _UNSTEADY or not _is_kept(name, value):
                continue
            for trail, level in levels_of(document, answer):
                shown = shape_at(document, level.facts, (name,))
                if not shown or not _is_plain(shown) or shown.has_alternatives or level.has_alternatives:
                    continue
                is_text = sent.type == "number" and shown.type == "string"
                if is_text or (shown.type == sent.type and (sent.type, sent.format) != ("string", "decimal")):
                    yield (*trail, name), (*outer, name), is_text
                    break


def _is_plain(shape: Shape) -> bool:
    return shape.type in SCALARS and not shape.facts.get("writeOnly")


def _is_kept(name: str, value: Node) -> bool:
    is_rewritten = any(isinstance(one, Fake) and one.kind in _REWRITTEN for one in nodes_in(value))
    is_rewritten = is_rewritten or snake(name) in VERSIONS
    return not (is_rewritten or value == Const(None) or re.fullmatch(_TWO_FACED, snake(name)))
