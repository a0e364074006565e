"""The operations under a document's paths."""

import re
from collections.abc import Iterator

from truegreen.api.document import access
from truegreen.api.document.converting import Converter
from truegreen.api.document.model import METHODS, Body, Operation, Response, Schema
from truegreen.api.document.parameters import declared_in, path_and_parameters, schema_of, with_examples
from truegreen.api.document.references import Node, is_true, reference_in

_JSON = ("application/json",)
_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")


def operations_of(root: Node, converter: Converter) -> tuple[Operation, ...]:
    found: dict[str, Operation] = {}
    for path, method, holders in _written(root):
        operation = _operation(root, path, method, holders, converter)
        if found.setdefault(operation.key, operation) is not operation:
            holders[-1].warn(f"repeats {operation.key}, and was left out")
    return tuple(found.values())


def _written(root: Node) -> Iterator[tuple[str, str, list[Node]]]:
    """Each operation comes last, after the path items that it inherits from."""
    paths = root["paths"]
    for path in paths.names():
        if path.startswith("x-"):
            continue
        # The two halves of a path item may stand in different files, and refer to others from there.
        own = paths.raw(path)
        reference = reference_in(own.value)
        items = [own.holding({"$ref": reference}).followed(), own] if reference else [own]
        if own.value is not None and not isinstance(own.value, dict):
            own.warn("is not a path item, and was left out")
        methods = {key.upper(): item[key] for item in items for key in item.names() if key.upper() in METHODS}
        more = (pair for item in items for pair in item["additionalOperations"].items())
        methods |= {key.upper(): node for key, node in more if re.fullmatch("[A-Za-z-]+", key)}
        for method, node in methods.items():
            if isinstance(node.value, dict):
                yield path.strip(), method, [*items, node]
            else:
                node.warn("is not an operation, and was left out")


def _operation(root: Node, written: str, method: str, holders: list[Node], converter: Converter) -> Operation:
    node, declared = holders[-1], declared_in(*holders)
    path, parameters = path_and_parameters(written, declared, converter)
    security = access.security_in(node)
    consumes, produces = (node.texts(key) or root.texts(key) for key in ("consumes", "produces"))
    return Operation(
        method,
        path,
        id=node.text("operationId"),
        summary=node.text("summary") or holders[0].text("summary"),
        description=node.text("description") or holders[0].text("description"),
        tags=tuple(dict.fromkeys(node.texts("tags"))),
        is_deprecated=is_true(node.get("deprecated")),
        parameters=parameters,
        body=_body(node["requestBody"], converter) or _swagger_body(declared, consumes, converter),
        responses=dict(sorted(_responses(node["responses"], produces, converter), key=lambda pair: pair[0])),
        security=access.security_in(root) if security is None else security,
        extensions={key: node.get(key) for key in node.names() if key.startswith("x-")},
        servers=next(filter(None, map(access.servers_in, reversed(holders))), ()),
    )


def _media_types(node: Node, converter: Converter) -> dict[str, Schema]:
    return {
        kind.strip(): with_examples(converter.convert(media.raw("schema")), media)
        for kind, media in node["content"].items()
    }


def _body(node: Node, converter: Converter) -> Body | None:
    media_types = _media_types(node, converter)
    return Body(media_types, is_true(node.get("required")), node.text("description")) if media_types else None


def _swagger_body(declared: list[Node], consumes: tuple[str, ...], converter: Converter) -> Body | None:
    if node := next((one for one in declared if one.text("in").lower() == "body"), None):
        media_types = dict.fromkeys(consumes or _JSON, schema_of(node, converter))
        return Body(media_types, is_true(node.get("required")), node.text("description"))
    fields = {one.text("name"): one for one in declared if one.text("in").lower() == "formdata"}
    if not fields:
        return None
    properties: dict[str, Schema] = {
        name: schema_of(one, converter) | ({"description": text} if (text := one.text("description")) else {})
        for name, one in fields.items()
    }
    required = [name for name, one in fields.items() if is_true(one.get("required"))]
    schema = {"type": "object", "properties": properties, **({"required": required} if required else {})}
    has_file = any(one.get("items", one).get("format") == "binary" for one in properties.values())
    forms = _FORMS[1:] if has_file else _FORMS
    kinds = [one for one in consumes if one.lower().startswith(forms)] or forms[:1]
    return Body(dict.fromkeys(kinds, schema), bool(required))


def _responses(node: Node, produces: tuple[str, ...], converter: Converter) -> Iterator[tuple[str, Response]]:
    for key in node.names():
        status = "default" if key.lower() == "default" else key.strip().upper()
        if not re.fullmatch("default|[1-5](?:[0-9]{2}|XX)", status):
            if not key.startswith("x-"):
                node.raw(key).warn("is not a status, and was left out")
            continue
        one = node[key]
        media_types = _media_types(one, converter)
        if not media_types and one.get("schema") is not None:
            schema, examples = converter.convert(one.raw("schema")), one["examples"]
            media_types = {
                kind: with_examples(schema, one.holding({"example": examples.get(kind)}))
                for kind in produces or (("*/*",) if schema.get("format") == "binary" else _JSON)
            }
        headers = {name: schema_of(header, converter) for name, header in one["headers"].items()}
        description = one.value if isinstance(one.value, str) else one.text("description")
        yield status, Response(description, media_types, headers)
