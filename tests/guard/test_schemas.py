"""What counts as a looser schema."""

import pytest

from truegreen.guard.schemas import loosening

TEXT, NUMBER, NULL = ({"type": kind} for kind in ("string", "number", "null"))


def having(**fields):
    return {"type": "object", "properties": fields}


def tree(name):
    node = having(name=name, children={"type": "array", "items": {"$ref": "#/$defs/node"}})
    return {"$ref": "#/$defs/node", "$defs": {"node": node}}


# The stricter one, the looser one, and what is said of the step from the first to the second.
STEPS = [
    (having(total=NUMBER), having(), "total may now be anything"),
    (having(total={"type": "integer"}), having(total=NUMBER), "total may now be number"),
    (having(note=TEXT), having(note=TEXT | {"nullable": True}), "note may now be null"),
    (having(note=TEXT), having(note={"anyOf": [TEXT, NULL]}), "note may now be null"),
    ({"anyOf": [TEXT, NULL]}, {"oneOf": [TEXT, NULL, NUMBER]}, "the body may now be number"),
    ({"const": "open"}, {"enum": ["open", "paid"]}, 'the body may now be "paid"'),
    ({"enum": ["open"]}, TEXT, "the body may now be anything"),
    ({"minimum": 1}, {"minimum": 0}, "the body is no longer held to minimum 1"),
    ({"exclusiveMaximum": 5}, {"maximum": 5}, "the body is no longer held to exclusiveMaximum 5"),
    (TEXT | {"pattern": "^a"}, TEXT, 'the body is no longer held to pattern "^a"'),
    ({"additionalProperties": False}, {}, "any other field of the body is now allowed"),
    ({"items": {"required": ["id"]}}, {"items": {}}, "[].id is no longer required"),
    ({"allOf": [{"required": ["id"]}, having()]}, {"allOf": [having()]}, "id is no longer required"),
    ({"$ref": "Order.json"}, {}, 'the body is no longer held to $ref "Order.json"'),
    (tree(TEXT), tree({}), "name may now be anything"),
]


@pytest.mark.parametrize(("strict", "loose", "said"), STEPS, ids=[said for *_, said in STEPS])
def test_only_the_step_to_the_looser_schema_counts(strict, loose, said):
    assert loosening(strict, loose) == said
    assert loosening(loose, strict) is None
    assert loosening(strict, strict | {"description": "The same."}) is None


def test_a_part_may_move_behind_a_reference():
    moved = having(total={"$ref": "#/$defs/money"}) | {"$defs": {"money": NUMBER}}
    assert loosening(having(total=NUMBER), moved) is None


@pytest.mark.parametrize(
    "broken", [{"properties": 5}, {"$ref": "#/$defs/a", "$defs": {"a": {"$ref": "#/$defs/a"}}}]
)
def test_what_is_no_schema_is_not_shown_to_be_as_strict(broken):
    assert loosening(having(total=NUMBER), broken | {"type": "object"})
