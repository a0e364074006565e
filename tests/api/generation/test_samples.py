"""Made data fits its schema, and each fault breaks it. Both are judged by running the printed code."""

import base64
from importlib.resources import files

import jsonschema_rs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.api.generation.making import fields
from truegreen.api.document.model import Body, Document, Operation
from truegreen.api.generation.code import Let
from truegreen.api.generation.faults import tables_of
from truegreen.api.generation.kit import Request
from truegreen.api.generation.printing.python import Python
from truegreen.api.generation.samples import sample
from truegreen.api.project import Layout

DOCUMENT = Document("", "3.1", "", "", (), (), {}, {})
LAYOUT = Layout("pytest", "", "tests/http", "tests/api", "", "")
RUNTIME = {"b64encode": base64.b64encode}
exec((files("truegreen.api.generation") / "templates/pytest/values.py.in").read_text(), RUNTIME)

spans = st.tuples(st.integers(0, 40), st.integers(0, 40)).map(lambda pair: (pair[0], sum(pair) + 1))
texts = spans.map(lambda span: {"type": "string", "minLength": span[0], "maxLength": span[1]})
formats = st.sampled_from("email uuid date date-time uri ipv4 ipv6 hostname duration".split())
numbers = st.builds(
    lambda kind, low, high, start, span: {"type": kind, low: start, high: start + span},
    st.sampled_from(["integer", "number"]),
    st.sampled_from(["minimum", "exclusiveMinimum"]),
    st.sampled_from(["maximum", "exclusiveMaximum"]),
    st.integers(-300, 300),
    st.integers(2, 300),
)
scalars = st.one_of(
    texts,
    numbers,
    formats.map(lambda one: {"type": "string", "format": one}),
    st.sampled_from(
        [
            {"type": "boolean"},
            {"enum": ["a", "b"]},
            {"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1},
            {"type": "integer", "multipleOf": 7, "minimum": 8},
        ]
    ),
)
names = st.sampled_from(
    "name title city zip password description price stock quantity thing first_name".split()
)


def objects(inner):
    return st.dictionaries(names, inner, min_size=1, max_size=4).map(lambda found: fields(*found, **found))


schemas = objects(
    st.recursive(
        scalars,
        lambda inner: st.one_of(
            objects(inner),
            inner.map(lambda one: {"anyOf": [one, {"type": "null"}]}),
            st.builds(
                lambda one, least: {"type": "array", "items": one, "minItems": least, "maxItems": 3},
                inner,
                st.integers(0, 2),
            ),
        ),
        max_leaves=5,
    )
)


def value_of(node):
    found = dict(RUNTIME)
    exec("\n".join(Python(LAYOUT, (), "tests/api/a.py").statement(Let("value", node), "")), found)
    return found["value"]


@given(schemas)
def test_a_sample_is_valid_and_no_fault_is(schema):
    validator, valid = jsonschema_rs.validator_for(schema, validate_formats=True), sample(DOCUMENT, schema)
    validator.validate(value_of(valid))
    operation = Operation("POST", "/", body=Body({"application/json": schema}, True))
    tables = tables_of(DOCUMENT, Request(operation, "none", {}, valid, valid), 3, 100)
    faults = [one for table in tables for one in table.faults]
    assert faults
    assert [one.label for one in faults if validator.is_valid(value_of(one.applied_to(valid)))] == []


@pytest.mark.parametrize(
    "pattern",
    [
        r"^[A-Z]{2}\d{2}(?: \d{4}){3}$",
        r"^[a-z0-9]+(-[a-z0-9]+)*$",
        r"^(v|V)\d+\.\d+$",
        r"^[^\s/]{3,5}$",
        r"\w+",
        r"^#?[0-9a-f]{6}$",
    ],
)
def test_text_fits_its_pattern_and_differs(pattern):
    schema = {"type": "string", "pattern": pattern, "maxLength": 20}
    made = {value_of(sample(DOCUMENT, schema, "code")) for _ in range(20)}
    assert len(made) > 1
    assert all(jsonschema_rs.is_valid(schema, one) for one in made)


def test_only_optional_fields_that_mean_the_same_everywhere_are_sent():
    text = {"type": "string"}
    schema = fields(
        "id", "kind", id=text | {"readOnly": True}, description=text, template=text, parent_id=text
    )
    assert list(value_of(sample(DOCUMENT, schema))) == ["kind", "description"]
