import json
import re
import subprocess
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.api.document.made import loaded, ref
from truegreen.api.document.patterns import portable
from truegreen.api.document.schemas import flattened, for_responses, optional_may_be_null
from truegreen.core.api_settings import ApiSettings

TEXT, NULL, PET = {"type": "string"}, {"type": "null"}, {"$ref": "#/$defs/Pet"}
CONVERSIONS = [
    (TEXT | {"nullable": True, "enum": ["a", "a"]}, {"type": ["string", "null"], "enum": ["a", None]}),
    (TEXT | {"x-nullable": True}, {"type": ["string", "null"]}),
    ({"nullable": True}, {}),
    (
        ref("Pet") | {"nullable": True, "readOnly": True, "type": "array"},
        {"anyOf": [PET, NULL], "readOnly": True},
    ),
    (
        {"type": "object", "allOf": [ref("Pet")], "nullable": True},
        {"anyOf": [{"type": "object", "allOf": [PET]}, NULL]},
    ),
    (
        {"minimum": 1, "exclusiveMinimum": True, "maximum": "9", "exclusiveMaximum": False},
        {"exclusiveMinimum": 1, "maximum": 9},
    ),
    ({"type": "file"}, TEXT | {"format": "binary"}),
    (TEXT | {"contentMediaType": "image/png"}, TEXT | {"contentMediaType": "image/png", "format": "binary"}),
    ({"type": "Long", "default": "5", "example": 7}, {"type": "integer", "default": 5, "examples": [7]}),
    ({"type": "Money", "enum": [], "multipleOf": 0, "minLength": -1, "required": True, "allOf": []}, {}),
    (
        {"properties": {"a": {"required": True}, "required": TEXT, "$ref": TEXT}, "required": [1, 1]},
        {"properties": {"a": {}, "required": TEXT, "$ref": TEXT}, "required": ["1", "a"]},
    ),
    ({"$id": "x", "$schema": "y", "id": "z", "xml": {}, "x-go": 1, "externalDocs": {}, "then": TEXT}, {}),
    ({"oneOf": [ref("Pet"), TEXT], "discriminator": {"propertyName": "kind"}}, {"anyOf": [PET, TEXT]}),
    ({"items": [TEXT, {}], "additionalItems": False}, {"prefixItems": [TEXT, {}], "items": {"not": {}}}),
    ({"items": "string", "additionalProperties": False}, {"items": TEXT, "additionalProperties": False}),
    (
        {"dependencies": {"a": ["b"], "c": TEXT}},
        {"dependentRequired": {"a": ["b"]}, "dependentSchemas": {"c": TEXT}},
    ),
    (
        {"examples": {"one": {"value": 1}}, "default": {"$ref": "data"}},
        {"examples": [1], "default": {"$ref": "data"}},
    ),
    ({"pattern": "\\p{L}+"}, {}),
    ({"patternProperties": {"(": TEXT}, "additionalProperties": False}, {}),
]
PATTERNS = {
    r"^[\w-.]+\@x\_\-$": r"^[\w\-.]+@x_-$",
    r"/^\d{2,3}?$/": r"^\d{2,3}?$",
    r"\A(?P<a>x)(?<b>y)\z": "^(x)(y)$",
    r"{id}]": r"\{id\}\]",
    r"[[:alpha:]\-\u00e0-\u00ff[]": r"[A-Za-z\-\u00e0-\u00ff\[]",
    **dict.fromkeys((r"\p{L}", "(?i)a", "a++", "(?>a)", "a{,2}", "(", "[z-a]", "(?=a)*", "[a&&[^b]]", "a\\")),
}
_AJV = """
const Ajv = require('ajv/dist/2020');
const { $defs, patterns } = JSON.parse(require('fs').readFileSync(0));
const ajv = new Ajv({ validateFormats: false, strictTypes: false, strictTuples: false });
for (const name in $defs) ajv.compile({ $defs, $ref: `#/$defs/${name}` });
console.log(patterns.map((one) => new RegExp(one, 'u')).length);
"""


def test_each_dialect_becomes_what_both_validators_take(tmp_path):
    written = {f"S{at}": raw for at, (raw, _) in enumerate(CONVERSIONS)}
    schemas = loaded(tmp_path, schemas=written | {"Pet": {"type": "object"}}).schemas
    assert [schemas[name] for name in written] == [expected for _, expected in CONVERSIONS]
    validator = jsonschema.Draft202012Validator
    validator.check_schema({"$defs": schemas}, format_checker=validator.FORMAT_CHECKER)
    given = json.dumps({"$defs": schemas, "patterns": list(filter(None, PATTERNS.values()))})
    runner = Path(__file__).parents[1] / "runner"
    done = subprocess.run(["node", "-e", _AJV], input=given, cwd=runner, capture_output=True, text=True)
    assert done.stdout == "5\n", done.stderr


def test_only_3_1_constrains_beside_a_reference(tmp_path):
    schemas = {"Pet": {}, "Named": ref("Pet") | {"required": ["name"]}}
    assert loaded(tmp_path, schemas=schemas).schemas["Named"] == PET
    assert loaded(tmp_path, schemas=schemas, version="3.1.0").schemas["Named"] == PET | {"required": ["name"]}


@pytest.mark.parametrize(("pattern", "expected"), PATTERNS.items())
def test_a_pattern_is_mended_or_dropped(pattern, expected):
    assert portable(pattern) == expected


@pytest.mark.filterwarnings("ignore::FutureWarning")
@given(st.text(r"ab\dw[]^-(){}1,*+?|.", max_size=8), st.text("ab1-]{", max_size=4))
def test_a_mended_pattern_matches_what_it_did(pattern, text):
    try:
        expected = bool(re.search(pattern, text))
    except re.error:
        return
    assert (mended := portable(pattern)) is None or bool(re.search(mended, text)) == expected


def test_flattening_merges_to_the_strictest(tmp_path):
    base = {"type": ["number", "null"], "description": "far", "minimum": 1, "maximum": 9, "enum": [1, 2, 3]}
    base |= {"required": ["a"], "properties": {"a": TEXT, "self": ref("Base")}}
    more = {"type": "integer", "minimum": 2, "maximum": 10, "enum": [2, 3, 4], "required": ["b"]}
    more |= {"properties": {"a": {"minLength": 1}}}
    document = loaded(
        tmp_path, schemas={"Base": base, "S": {"description": "near", "allOf": [ref("Base"), more]}}
    )
    assert flattened(document, {"$ref": "#/$defs/S"}) == {
        "description": "near",
        "type": "integer",
        "minimum": 2,
        "maximum": 9,
        "enum": [2, 3],
        "required": ["a", "b"],
        "properties": {"a": {"allOf": [TEXT, {"minLength": 1}]}, "self": {"$ref": "#/$defs/Base"}},
    }


@pytest.mark.parametrize("may_be_null", [False, True])
def test_an_answer_needs_no_secret_and_may_have_nulls(tmp_path, may_be_null):
    schemas = {
        "Password": TEXT | {"writeOnly": True},
        "Base": {"properties": {"password": ref("Password"), "boss": ref("User")}},
        "User": {
            "type": "object",
            "allOf": [ref("Base"), {"properties": {"id": TEXT}}],
            "required": ["id", "password"],
        },
    }
    document = loaded(tmp_path, schemas=schemas)
    before = json.dumps(document.schemas)
    named = {name: for_responses(document, one, may_be_null) for name, one in document.schemas.items()}
    fits = jsonschema.Draft202012Validator({"$ref": "#/$defs/User", "$defs": named}).is_valid
    assert fits({"id": "1"}) and not fits({}) and not fits({"id": None})
    assert fits({"id": "1", "boss": None}) == may_be_null
    assert json.dumps(document.schemas) == before


def test_only_swagger_allows_nulls_unasked(tmp_path):
    old, new = loaded(tmp_path, version="2.0"), loaded(tmp_path)
    assert optional_may_be_null(old, ApiSettings()) and not optional_may_be_null(new, ApiSettings())
    assert not optional_may_be_null(old, ApiSettings(optional_may_be_null=False))
