"""Which changes to a schema break its users."""

import jsonschema_rs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from truegreen.skills.releases.breaking import breaks

TEXT, NUMBER = {"type": "string"}, {"type": "number"}


def of(required=(), **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


def linked(inner):
    return {"$defs": {"node": of(next={"$ref": "#/$defs/node"}, value=inner)}, "$ref": "#/$defs/node"}


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (of(a=TEXT), of(["a"], a=TEXT), "a is now required"),
        (of(a=TEXT), of(b=TEXT), "a is gone"),
        (of(a=NUMBER), of(a={"type": "integer"}), "a no longer takes the type number"),
        (of(a={"items": {"enum": [1, 2]}}), of(a={"items": {"const": 1}}), "a[] no longer takes 2"),
        (TEXT, TEXT | {"enum": ["a"]}, "the top level now takes only listed values"),
        (TEXT, TEXT | {"pattern": "^a"}, "the top level has another pattern"),
        ({"minimum": 0}, {"minimum": 1}, "the top level has a stricter minimum: 1"),
        (of(), of() | {"additionalProperties": False}, "* is no longer allowed"),
        (linked(TEXT), linked(NUMBER), "value no longer takes the type string"),
        ({"anyOf": [TEXT, NUMBER]}, {"anyOf": [TEXT]}, "the top level no longer takes one of its forms"),
        ({"allOf": [TEXT]}, {"allOf": [TEXT, {"minLength": 2}]}, "the top level has a new condition"),
    ],
)
def test_refusing_what_it_took_breaks(old, new, told):
    assert told in breaks(old, new, "input.schema.json")


@pytest.mark.parametrize("path", ["input.schema.json", "finding.schema.json"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (of(a=TEXT), of(a=TEXT | {"description": "New words"}, b=NUMBER) | {"$id": "v2", "x-owner": "us"}),
        ({"enum": ["a"], "maxLength": 5}, {"enum": ["a", "b"], "maxLength": 9, "minLength": 0}),
        (of(a=TEXT), of(a={"$ref": "#/$defs/text"}) | {"$defs": {"text": TEXT}}),
        (linked(TEXT), linked(TEXT) | {"title": "List"}),
        (of(["a", "b"]), of(["b", "a"])),
    ],
)
def test_adding_and_rearranging_does_not(old, new, path):
    assert breaks(old, new, path) == []


@pytest.mark.parametrize("new", [of(a=TEXT), of(["a"], a={"type": ["string", "null"]})])
def test_promising_less_breaks_only_results(new):
    assert [len(breaks(of(["a"], a=TEXT), new, f"{name}.schema.json")) for name in ("input", "output")] == [
        0,
        1,
    ]


SMALL = st.integers(0, 2)
VALUES = [None, 0, 1, 1.5, 2, "", "a", "aa", [], [0], ["a", "a"], {}, {"a": 0}, {"a": "a"}, {"a": "", "b": 1}]
SCHEMAS = st.recursive(
    st.fixed_dictionaries(
        {},
        optional={
            "type": st.sampled_from(["string", "integer", "number", "array", "object"]),
            "minimum": SMALL,
            "maxLength": SMALL,
            "required": st.just(["a"]),
        },
    ),
    lambda inner: st.fixed_dictionaries(
        {"properties": st.fixed_dictionaries({"a": inner})},
        optional={
            "items": inner,
            "anyOf": st.lists(inner, min_size=1, max_size=2),
            "additionalProperties": st.booleans(),
        },
    ),
    max_leaves=3,
)


def is_deep(schema):
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", []), schema.get("items", {})]
    return any("properties" in one for one in inner)


@settings(max_examples=300)
@given(SCHEMAS, SCHEMAS)
def test_a_value_that_is_now_refused_is_always_a_break(old, new):
    # Describing a property that was free is the one narrowing that counts as an addition.
    old = {"properties": {"a": {}}} | old
    if not is_deep(new) and any(
        jsonschema_rs.is_valid(old, one) > jsonschema_rs.is_valid(new, one) for one in VALUES
    ):
        assert breaks(old, new, "input.schema.json")
