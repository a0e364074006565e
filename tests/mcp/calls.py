"""Calls to the table, with no server between."""

import msgspec
import pytest

from truegreen.core.tool_error import ToolError
from truegreen.mcp.paging import PAGE_BYTES
from truegreen.mcp.tools import TOOLS

SAVES = "test-results/kiosk-cart-saves-chromium/trace.zip"
SHIPPING = "test-results/cart-cart-adds-shipping-and-tax-to-the-total-chromium/trace.zip"


def call(root, tool, **arguments):
    """The page, which must be within the bound. A picture has a bound of its own."""
    page = TOOLS[tool].call(arguments, str(root))
    assert len(msgspec.json.encode(page | {"screenshot": 0} if "screenshot" in page else page)) <= PAGE_BYTES
    return page


def refusal(root, tool, **arguments):
    """As `code: message`."""
    with pytest.raises(ToolError) as raised:
        TOOLS[tool].call(arguments, str(root))
    return f"{raised.value.code}: {raised.value}"


def pages(root, tool, **arguments):
    found = [call(root, tool, **arguments)]
    while "next_offset" in found[-1]:
        found.append(call(root, tool, **arguments, offset=found[-1]["next_offset"]))
    return found


def rows(many, name):
    return [row for page in many for row in page[name]]
