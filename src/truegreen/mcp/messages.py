"""The table's tools, results and refusals, in the protocol's shapes."""

import msgspec
from mcp import types

from truegreen.core.tool_error import ToolError
from truegreen.mcp.paging import Json
from truegreen.mcp.tool import Tool

# Codex asks for approval of each call to a tool without the first hint.
_HINTS = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)


def listed(tool: Tool) -> types.Tool:
    return types.Tool(
        name=tool.name, description=tool.description, input_schema=tool.input_schema, annotations=_HINTS
    )


def answered(page: Json) -> types.CallToolResult:
    """As text alone: with structured content beside it, the page would travel twice."""
    picture = page.get("screenshot")
    content: list[types.ContentBlock] = [_text({k: v for k, v in page.items() if k != "screenshot"})]
    if picture:
        content.append(types.ImageContent(**picture))
    return types.CallToolResult(content=content)


def refused(error: ToolError) -> types.CallToolResult:
    """A result and no protocol error, so that the model reads it and can mend its call."""
    return types.CallToolResult(content=[_text({"error": error.code, "message": str(error)})], is_error=True)


def _text(document: Json) -> types.TextContent:
    return types.TextContent(text=msgspec.json.encode(document).decode())
