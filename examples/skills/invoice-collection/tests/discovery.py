"""Holds requests and replies to the discovery documents that ship with Google's client library."""

import json
import re
from urllib.parse import unquote

import jsonschema
from googleapiclient.discovery_cache import get_static_doc


def _methods(resource):
    yield from resource.get("methods", {}).values()
    for inner in resource.get("resources", {}).values():
        yield from _methods(inner)


def _strict(schema):
    """As JSON Schema. Google refuses a field that it does not know, and so does this."""
    if "$ref" in schema:
        return {"$ref": f"#/$defs/{schema['$ref']}"}
    made = {key: schema[key] for key in ("type", "enum") if schema.get(key, "any") != "any"}
    if "items" in schema:
        made["items"] = _strict(schema["items"])
    if schema.get("type") == "object":
        made["properties"] = {name: _strict(one) for name, one in schema.get("properties", {}).items()}
        made["additionalProperties"] = "additionalProperties" in schema and _strict(
            schema["additionalProperties"]
        )
    return made


class Api:
    def __init__(self, name, version):
        self.document = json.loads(get_static_doc(name, version))
        self.schemas = {name: _strict(one) for name, one in self.document["schemas"].items()}

    def method(self, verb, path):
        """The method, and the parameters in the path."""
        for method in _methods(self.document):
            pattern = re.sub(r"\{\+?(\w+)\}", r"(?P<\1>[^/:]+)", method["path"])
            if method["httpMethod"] == verb and (match := re.fullmatch(f"/{pattern}", path)):
                return method, {name: unquote(value) for name, value in match.groupdict().items()}
        return None

    def check_request(self, method, parameters, body):
        known = self.document["parameters"] | method["parameters"]
        assert (
            {name for name, one in known.items() if one.get("required")} <= parameters.keys() <= known.keys()
        )
        for name, value in parameters.items():
            assert value in known[name].get("enum", [value]), f"{name}={value}"
            assert re.fullmatch(
                {"integer": r"\d+", "boolean": "true|false"}.get(known[name]["type"], ".*"), value
            )
        assert (body is None) == ("request" not in method)
        if body is not None:
            self.check(method["request"], body)

    def check(self, schema, value):
        jsonschema.Draft202012Validator({"$defs": self.schemas, **_strict(schema)}).validate(value)
