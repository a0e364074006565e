"""Schemas of any dialect as JSON Schema 2020-12, with only the keywords that it defines."""

import re
from typing import Any
from urllib.parse import unquote

from truegreen.api.document.keywords import plain_keywords
from truegreen.api.document.loops import break_loops
from truegreen.api.document.model import REFERENCE, Schema
from truegreen.api.document.patterns import portable
from truegreen.api.document.references import Node, is_true, reference_in, text_of
from truegreen.api.document.schemas import ANNOTATIONS, BRANCHES, ONE_SCHEMA, or_null, unused_name

_DEEPEST = 60  # schemas in schemas, without a reference; validators and our own walks recurse
_MAY_BE_BOOLEAN = ("additionalProperties", "unevaluatedProperties", "unevaluatedItems")
_NULLABLE = ("nullable", "x-nullable")
_BESIDE_A_REFERENCE = {*ANNOTATIONS, *_NULLABLE, "example", "$ref"}
_NESTING = {*BRANCHES, *ONE_SCHEMA, "prefixItems"} | set(
    "properties patternProperties required dependencies dependentRequired dependentSchemas".split()
)


class Converter:
    def __init__(self, named: Node, has_full_references: bool) -> None:
        """Before 3.1, what stands beside a `$ref` does not constrain the value."""
        self._has_full_references = has_full_references
        self._names: dict[tuple[str, tuple[str, ...]], str] = {}
        self._nodes: dict[str, Node] = {}
        self._waiting: list[str] = []
        # A name that needs no mending must not lose its place to one that was mended.
        for key in sorted(named.names(), key=lambda key: _legal(key) != key):
            self._name(named.raw(key), key)
        for name, node in list(self._nodes.items()):
            self._adopt(name, node)
        self._root = named.resolver.root

    def convert(self, node: Node, depth: int = 0) -> Schema:
        raw = node.value
        if not isinstance(raw, dict):
            return self._odd(node)
        if depth > _DEEPEST:
            node.resolver.sources.warn(f"Schemas that nest more than {_DEEPEST} levels deep were cut there.")
            return {}
        reference = reference_in(raw) or text_of(raw.get("$dynamicRef"))
        if reference and not self._has_full_references and len(raw) > 1:
            raw = {key: value for key, value in raw.items() if key in _BESIDE_A_REFERENCE}
        schema = self._reference(node, reference) if reference else {}
        schema |= plain_keywords(raw, node.warn)
        if not _NESTING.isdisjoint(raw):
            self._add_properties(schema, node, depth + 1)
            self._add_subschemas(schema, node, depth + 1)
        if "contains" not in schema:
            schema.pop("minContains", None)
            schema.pop("maxContains", None)
        return or_null(schema) if is_true(raw.get("nullable")) or is_true(raw.get("x-nullable")) else schema

    def named_schemas(self) -> dict[str, Schema]:
        """Call it last: converting finds more of them."""
        schemas = {}
        for name in self._waiting:
            schemas[name] = self.convert(self._nodes[name])
        for name in break_loops(schemas):
            self._root.resolver.sources.warn(
                f"The schema {name} is defined by itself, and that part was left out."
            )
        return schemas

    def _name(self, node: Node, wanted: str) -> str:
        key = node.file, node.steps
        if key not in self._names:
            name = self._names[key] = unused_name(_legal(wanted), self._nodes)
            self._nodes[name] = node
            self._waiting.append(name)
        return self._names[key]

    def _adopt(self, name: str, node: Node) -> None:
        """`Pet: {$ref: pet.yaml}` gives that file its name."""
        reference = reference_in(node.value)
        target = node.resolver.target(node, reference) if reference and len(node.value) == 1 else None
        if target and (target.file, target.steps) not in self._names:
            self._names[target.file, target.steps], self._nodes[name] = name, target

    def _reference(self, node: Node, reference: str) -> Schema:
        if (target := node.resolver.target(node, reference)) is None:
            return {}
        name = self._names.get((target.file, target.steps)) or self._name(target, _name_for(target))
        return {"$ref": REFERENCE + name}

    def _odd(self, node: Node) -> Schema:
        if node.value is False:
            return {"not": {}}
        if isinstance(node.value, str) and node.value.isalpha():  # `items: string`
            return plain_keywords({"type": node.value}, node.warn)
        if node.value not in (None, True, []):
            node.warn("is not a schema, so any value fits")
        return {}

    def _add_properties(self, schema: Schema, node: Node, depth: int) -> None:
        listed = node.get("required")
        required = [text_of(one) for one in listed] if isinstance(listed, list) else []
        if isinstance(node.get("properties"), dict):
            properties = node["properties"]
            schema["properties"] = {
                key: self.convert(properties.raw(key), depth) for key in properties.names()
            }
            required += [key for key in properties.names() if is_true(properties.raw(key).get("required"))]
        if any(required):
            schema["required"] = list(dict.fromkeys(filter(None, required)))
        for keyword in ("dependencies", "dependentRequired", "dependentSchemas"):
            for key in node.raw(keyword).names() if keyword in node.value else ():
                one = node.raw(keyword).raw(key)
                if isinstance(one.value, list):
                    names = list(dict.fromkeys(map(text_of, one.value)))
                    schema.setdefault("dependentRequired", {})[key] = names
                else:
                    schema.setdefault("dependentSchemas", {})[key] = self.convert(one, depth)

    def _add_subschemas(self, schema: Schema, node: Node, depth: int) -> None:
        raw = node.value
        for key, value in raw.items():
            if key in _MAY_BE_BOOLEAN and (isinstance(value, bool) or value in ("true", "false")):
                schema[key] = is_true(value)
            elif key == "items" and isinstance(value, list):
                # OpenAPI has no tuples before 3.1, and who writes one item there means them all.
                if len(value) == 1 and "additionalItems" not in raw:
                    schema[key] = self._convert_each(node.raw(key), depth)[0]
                elif value:
                    schema["prefixItems"] = self._convert_each(node.raw(key), depth)
                    schema[key] = self.convert(node.raw("additionalItems"), depth)
            elif key in ONE_SCHEMA and value is not None:
                schema[key] = self.convert(node.raw(key), depth)
            elif (key in BRANCHES or key == "prefixItems") and value and isinstance(value, list | dict):
                schema[key] = self._convert_each(node.raw(key), depth)
            elif key == "patternProperties":
                self._add_patterned(schema, node.raw(key), depth)
        if any(portable(one) is None for one in node.raw("patternProperties").names()):
            schema.pop("additionalProperties", None)
        if schema.get("not") == {} and raw["not"] not in ({}, True):
            del schema["not"]  # it was not read, and would refuse every value
        if "if" not in schema or not ("then" in schema or "else" in schema):
            for key in ("if", "then", "else"):
                schema.pop(key, None)
        # A discriminator tells apart what the schemas alone do not, and all values fit one that was not read.
        if "oneOf" in schema and "anyOf" not in schema and ("discriminator" in raw or {} in schema["oneOf"]):
            schema["anyOf"] = schema.pop("oneOf")

    def _add_patterned(self, schema: Schema, node: Node, depth: int) -> None:
        for pattern in node.names():
            if (written := portable(pattern)) is None:
                plain_keywords({"pattern": pattern}, node.warn)
            else:
                schema.setdefault("patternProperties", {})[written] = self.convert(node.raw(pattern), depth)

    def _convert_each(self, node: Node, depth: int) -> list[Schema]:
        values: list[Any] = node.value if isinstance(node.value, list) else [node.value]
        return [self.convert(node.holding(one, str(at)), depth) for at, one in enumerate(values)]


def _legal(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.-]+", "_", name).strip("_.")[:200] or "Schema"


def _name_for(node: Node) -> str:
    skipped = ("schema", "schemas", "properties", "content", "components", "definitions", "$defs", "paths")
    steps = [one for one in node.steps if one not in skipped and not re.match(r"[\w*-]+/", one)]
    if node.steps[-2:-1] in (("schemas",), ("definitions",), ("$defs",)):
        return node.steps[-1]
    stem = unquote(node.file.partition("?")[0].rpartition("/")[2]).rsplit(".", 1)[0]
    return ".".join(steps[-3:]) or stem
