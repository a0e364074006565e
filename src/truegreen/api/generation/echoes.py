"""The fields that an answer must give back as they were sent."""

import re
from collections.abc import Iterator

from truegreen.api.document.model import Document, Schema
from truegreen.api.generation.auth import PASSWORD
from truegreen.api.generation.code import Const, Fake, Mapping, Node, Trail, nodes_in, value_at
from truegreen.api.generation.fields import SCALARS, levels_of, payload_of, shape_at
from truegreen.api.generation.kit import Request
from truegreen.api.generation.naming import snake

# An answer often has a field of such a name that means something else, or hides the value.
_TWO_FACED = rf"{PASSWORD}|message|status|state|type|result|.*(?:token|secret|card_number)|key|cv[cv]|colou?r"
_REWRITTEN = ("date-time", "time", "duration", "base64", "colour", "phone", "ipv6")


def echoes(document: Document, request: Request, answer: Schema | None) -> Iterator[tuple[Trail, Trail]]:
    """Each as its place in the answer, and its place in what was sent."""
    payload = payload_of(request.operation)
    if payload is None or answer is None:
        return
    seen = set()
    for outer, _ in levels_of(document, payload.schema):
        fields = value_at(request.fields, outer)
        for name, value in fields.entries if isinstance(fields, Mapping) else ():
            sent = shape_at(document, payload.schema, (*outer, name))
            if (
                not sent
                or sent.type not in SCALARS
                or sent.facts.get("writeOnly")
                or not _is_kept(name, value)
            ):
                continue
            if sent.format in (*_REWRITTEN, "binary", "decimal"):
                continue
            for trail, level in levels_of(document, answer):
                shown = shape_at(document, level.facts, (name,))
                is_same = (
                    shown
                    and shown.type == sent.type
                    and not (shown.has_alternatives or level.has_alternatives)
                )
                if is_same and shown and not shown.facts.get("writeOnly") and name not in seen:
                    seen.add(name)
                    yield (*trail, name), (*outer, name)


def _is_kept(name: str, value: Node) -> bool:
    is_rewritten = any(isinstance(one, Fake) and one.kind in _REWRITTEN for one in nodes_in(value))
    return not (is_rewritten or value == Const(None) or re.fullmatch(_TWO_FACED, snake(name)))
