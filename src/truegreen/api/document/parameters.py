"""An operation's parameters, and the path that they stand in."""

import re
from typing import Literal

from msgspec.structs import replace

from truegreen.api.document.converting import Converter
from truegreen.api.document.keywords import as_typed
from truegreen.api.document.model import TEMPLATE, Parameter, Schema
from truegreen.api.document.references import Node, is_true

_PLACES: dict[str, Literal["path", "query", "header", "cookie"]] = {
    "path": "path",
    "query": "query",
    "header": "header",
    "cookie": "cookie",
}
_COLLECTIONS = {"ssv": "spaceDelimited", "pipes": "pipeDelimited", "tsv": "tabDelimited"}
_NOT_OF_ITS_SCHEMA = ("required", "description", "example", "examples", "x-example", "deprecated")
_SLASH_MARKS = ("x-multi-segment", "x-ms-skip-url-encoding", "allowReserved")
# Frameworks leave their own syntax in: {rest+}, {*rest}, {rest:path}, {id:[0-9]{3}}, {name=shelves/*}.
_WRITTEN = r"\{([+*]*)([^{}:=]+?)([+*?]?)(?:([:=](?:[^{}]|\{[^{}]*\})*))?\}"


def declared_in(*holders: Node) -> list[Node]:
    """An operation's own override those of its path."""
    found: dict[tuple[str, str], Node] = {}
    for node in (one for holder in holders for one in holder["parameters"].elements()):
        name, place = node.text("name"), node.text("in").lower()
        if place == "body" or (name and place in (*_PLACES, "formdata")):
            found[place, name.lower() if place == "header" else "" if place == "body" else name] = node
        elif node.value is not None:
            node.warn("is a parameter without a name or a known place, and was left out")
    return list(found.values())


def path_and_parameters(
    written: str, declared: list[Node], converter: Converter
) -> tuple[str, tuple[Parameter, ...]]:
    all_given = [_parameter(one, converter) for one in declared if one.text("in").lower() in _PLACES]
    in_path = {one.name: one for one in all_given if one.place == "path"}
    greedy = set()

    def plain(match: re.Match[str]) -> str:
        name = match[0][1:-1] if match[0][1:-1] in in_path and "{" not in match[0][1:] else match[2].strip()
        if match[1] or match[3] in ("+", "*") or re.search(r"^:path$|\.[*+]|\*\*|=.*/", match[4] or ""):
            greedy.add(name)
        return f"{{{name}}}"

    path = re.sub(
        r"(?<=/):(\w+)", lambda match: f"{{{match[1]}}}" if match[1] in in_path else match[0], written
    )
    path = re.sub(_WRITTEN, plain, path if path.startswith("/") else f"/{path}")
    parameters = []
    for name in dict.fromkeys(re.findall(TEMPLATE, path)):
        one = in_path.get(name) or Parameter(name, "path", True, {"type": "string"}, "", "simple", False)
        parameters.append(replace(one, holds_slashes=True) if name in greedy else one)
    # The media types say what these two are.
    others = (
        one
        for one in all_given
        if one.place != "header" or one.name.lower() not in ("accept", "content-type")
    )
    return path, (*parameters, *(one for one in others if one.place != "path"))


def _parameter(node: Node, converter: Converter) -> Parameter:
    place = _PLACES[node.text("in").lower()]
    style = node.text("style") or ("form" if place in ("query", "cookie") else "simple")
    explode = style in ("form", "deepObject") if node.get("explode") is None else is_true(node.get("explode"))
    if node.get("type") == "array" and node.get("style") is None:
        style = _COLLECTIONS.get(node.text("collectionFormat"), style)
        explode = node.text("collectionFormat") == "multi"
    return Parameter(
        node.text("name"),
        place,
        place == "path" or is_true(node.get("required")),
        schema_of(node, converter),
        node.text("description"),
        style,
        explode,
        place == "path" and any(is_true(node.get(mark)) for mark in _SLASH_MARKS),
    )


def schema_of(node: Node, converter: Converter) -> Schema:
    """Of a parameter or a header. In Swagger 2.0, its keywords stand on the parameter itself."""
    if node.get("schema") is not None:
        schema = converter.convert(node.raw("schema"))
    elif media := next((one for _, one in node["content"].items()), None):
        schema = with_examples(converter.convert(media.raw("schema")), media)
    else:
        own = {key: node.get(key) for key in node.names() if key not in _NOT_OF_ITS_SCHEMA}
        schema = converter.convert(node.holding(own))
    if schema.get("type") == "array" and any(not isinstance(one, list) for one in schema.get("enum", ())):
        # The choices were meant for each item.
        schema["items"] = {"enum": schema.pop("enum")} | schema.get("items", {})
    return with_examples(schema, node)


def with_examples(schema: Schema, node: Node) -> Schema:
    """Those of a parameter or a media type come before the schema's own."""
    found = [node.get(key) for key in ("example", "x-example")]
    if listed := node.get("examples"):
        found += (
            listed if isinstance(listed, list) else [one.get("value") for _, one in node["examples"].items()]
        )
    examples = [as_typed(one, schema) for one in found if one is not None]
    return {**schema, "examples": examples + schema.get("examples", [])} if examples else schema
