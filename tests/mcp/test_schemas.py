"""What a tool takes."""

import jsonschema_rs
import pytest

from tests.mcp.calls import SHIPPING, call, refusal
from truegreen.core.tool_error import ToolError
from truegreen.mcp.tools import TOOLS


@pytest.mark.parametrize("name", TOOLS)
def test_a_schema_is_valid_closed_and_bounded(name):
    schema = TOOLS[name].input_schema
    assert jsonschema_rs.meta.is_valid(schema)
    assert schema["additionalProperties"] is False
    for field in schema["properties"].values():
        assert field["type"] != "array" or "maxItems" in field
        item = field.get("items", field)
        assert item["type"] in ("integer", "boolean") or {"maxLength", "enum"} & set(item)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        # What the commands can do and the tools must not.
        ("diagnose", {"rerun": True}),
        ("diagnose", {"agent": "claude"}),
        ("diagnose", {"repo": ".."}),
        ("guard", {"accept": "It is fine"}),
        ("trace", {"path": "trace.zip", "output": "shot.png"}),
        ("history", {"history": "other.sqlite"}),
        # Options of git's.
        ("diagnose", {"base": "--output=written"}),
        ("guard", {"head": "-p"}),
        ("guard", {"justified_by": ["--all"]}),
        # Wrong shapes.
        ("trace", {}),
        ("trace", {"path": ""}),
        ("trace", {"path": "trace.zip", "view": "source"}),
        ("trace", {"path": "trace.zip", "step": 0}),
        ("diagnose", {"paths": "results.json"}),
        ("diagnose", {"paths": ["a"] * 51}),
        ("diagnose", {"offset": -1}),
        ("guard", {"base": ""}),
        ("guard", {"staged": "yes"}),
        ("history", {"days": True}),
        ("history", {"test": "x" * 100_000}),
    ],
)
def test_a_rejection_is_short_and_says_what_the_tool_takes(tmp_path, tool, arguments):
    told = refusal(tmp_path, tool, **arguments)
    assert told.startswith("schema_rejected: ")
    assert told.endswith(f"{tool} takes {', '.join(TOOLS[tool].input_schema['properties'])}.")
    assert len(told) < 500


@pytest.mark.parametrize("arguments", [None, [], "guard", {"base": object()}, {"base": "\ud800"}])
def test_arguments_must_be_a_json_object(tmp_path, arguments):
    with pytest.raises(ToolError) as raised:
        TOOLS["guard"].call(arguments, str(tmp_path))
    assert raised.value.code == "schema_rejected"


def test_a_whole_number_may_be_written_with_a_fraction(shop):
    assert call(shop, "trace", path=SHIPPING, step=2.0, offset=1.0)["steps"][0]["number"] == 2


@pytest.mark.parametrize("tool", ["diagnose", "guard", "history"])
def test_an_enormous_offset_is_past_the_end(shop, tool):
    assert "past the end" in refusal(shop, tool, offset=10**18)
