"""One operation, with as much of its schemas as fits."""

from collections.abc import Callable, Iterator
from functools import partial

from truegreen.api.browsing.listing import MOST_SERVERS, in_words, row_of
from truegreen.api.browsing.model import Answer, Content, Detail, Field
from truegreen.api.browsing.outline import EVERYTHING, Outliner, shape_of
from truegreen.api.document.model import Document, Operation, Parameter, Schema, is_json
from truegreen.api.document.showing import heading, shown
from truegreen.core.errors import InputError
from truegreen.core.text import listed

_USUAL_DEPTH = 3
_USUAL_FIELDS = 80  # of the request, and of the answers; the depth gives way until they fit
_MOST_NAMED = 30


def describe(
    document: Document, operation: Operation, depth: int | None, place: str | None, is_full: bool
) -> Detail:
    """`place` narrows it to one field, as in `200.owner.plan`."""
    row, description = row_of(operation), shown(operation.description, EVERYTHING if is_full else 400)
    detail = Detail(
        *heading(document),
        row,
        "" if description == row.summary else description,
        [shown(one) for one in (operation.servers or document.servers)[:MOST_SERVERS]],
        _auth(document, operation),
        depth=_USUAL_DEPTH if depth is None else depth,
        deeper=[],
    )
    outliner = Outliner(document, is_full)
    # The request has its own allowance, so that a long answer does not hide what must be sent.
    for add in [partial(_add_field, place, *_at(document, operation, place))] if place else _PARTS:
        for tried in range(_USUAL_DEPTH, 0, -1) if depth is None else [depth]:
            trial = outliner.copy()
            add(detail, operation, trial, tried)
            if trial.count - outliner.count <= _USUAL_FIELDS:
                break
        outliner, detail.depth = trial, min(detail.depth, tried)
    detail.deeper = outliner.deeper[:_MOST_NAMED]
    return detail


def _add_field(
    place: str, name: str, schema: Schema, detail: Detail, _: Operation, outliner: Outliner, depth: int
) -> None:
    detail.field = outliner.field(name, schema, place, depth)


def _add_request(detail: Detail, operation: Operation, outliner: Outliner, depth: int) -> None:
    detail.parameters = {}
    for one in operation.parameters:
        field = outliner.field(one.name, _schema_of(one), f"{one.place}.{one.name}", depth, one.required)
        detail.parameters.setdefault(one.place, []).append(_with_style(field, one))
    if body := operation.body:
        described = {"description": body.description} if body.description else {}
        detail.body = [
            Content(kinds, outliner.field("body", schema | described, place, depth, body.required))
            for place, kinds, schema in _contents("body", body.media_types)
        ]


def _add_responses(detail: Detail, operation: Operation, outliner: Outliner, depth: int) -> None:
    detail.responses = [
        Answer(
            status,
            shown(one.description, outliner.most(100)),
            [shown(name, 80) for name in one.headers],
            [
                Content(kinds, outliner.field(status, schema, place, depth))
                for place, kinds, schema in _contents(status, one.media_types)
            ],
        )
        for status, one in operation.responses.items()
    ]


_PARTS: list[Callable[[Detail, Operation, Outliner, int], None]] = [_add_request, _add_responses]


def _schema_of(parameter: Parameter) -> Schema:
    return parameter.schema | ({"description": parameter.description} if parameter.description else {})


def _with_style(field: Field, parameter: Parameter) -> Field:
    """Only a list or an object can be written in several ways."""
    if parameter.place == "query" and (field.type.startswith(("array", "object")) or field.fields):
        field.rules = field.rules | {"style": shown(parameter.style, 20), "explode": parameter.explode}
    return field


def _contents(name: str, media_types: dict[str, Schema]) -> list[tuple[str, list[str], Schema]]:
    """Media types that share a schema are one. JSON comes first, and a later place is like `200:text/csv`."""
    groups: list[tuple[list[str], Schema]] = []
    for kind, schema in sorted(media_types.items(), key=lambda pair: not is_json(pair[0])):
        same = next((kinds for kinds, other in groups if _bare(other) == _bare(schema)), None)
        if same is None:
            groups.append((same := [], schema))
        same.append(shown(kind, 100))
    return [(f"{name}:{kinds[0]}" if at else name, kinds, one) for at, (kinds, one) in enumerate(groups)]


def _bare(schema: Schema) -> Schema:
    return {key: value for key, value in schema.items() if key != "examples"}


def _auth(document: Document, operation: Operation) -> list[str] | None:
    if operation.security is None:
        return None
    worded = (
        " and ".join(in_words(document.schemes[name]) for name in names) for names in operation.security
    )
    return list(dict.fromkeys(one or "none" for one in worded))


def _at(document: Document, operation: Operation, place: str) -> tuple[str, Schema]:
    parts = {f"{one.place}.{one.name}": _schema_of(one) for one in operation.parameters}
    bodies = {"body": operation.body.media_types} if operation.body else {}
    bodies |= {status: one.media_types for status, one in operation.responses.items()}
    parts |= {at: one for name, media_types in bodies.items() for at, _, one in _contents(name, media_types)}
    rest, above = place.replace("[]", ""), "The operation"
    while True:
        # A field's own name may hold dots.
        name = max((one for one in parts if f"{rest}.".startswith(f"{one}.")), key=len, default=None)
        if name is None:
            names = listed([shown(one, 80) for one in parts], _MOST_NAMED) or "no fields"
            raise InputError(f"There is no field {shown(place)}. {above} has {names}.")
        if rest == name:
            return name, parts[name]
        rest, above, parts = rest[len(name) + 1 :], shown(name), dict(_inner(document, parts[name]))


def _inner(document: Document, schema: Schema) -> Iterator[tuple[str, Schema]]:
    shape = shape_of(document, schema)
    yield from ((str(number), one) for number, one in enumerate(shape.options, 1))
    yield from shape.properties.items()
