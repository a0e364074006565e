"""Serves the table of tools, and the shipped skills, over stdio."""

import asyncio
import gc
import multiprocessing
import os
import signal
from typing import Any, NoReturn

from mcp import MCPError, types
from mcp.server import Server, apply_extensions
from mcp.server.stdio import stdio_server

from truegreen import __version__
from truegreen.core.text import shorten
from truegreen.core.tool_error import ToolError
from truegreen.mcp.messages import answered, listed, refused
from truegreen.mcp.resources import skills_extension
from truegreen.mcp.scope import Scope
from truegreen.mcp.tools import INSTRUCTIONS, TOOLS


def build_server(scope: Scope) -> Server[Any]:
    """The low-level server, since the other one derives open schemas from signatures."""

    async def list_tools(_: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[listed(tool) for tool in TOOLS.values()])

    async def call_tool(_: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        if params.name not in TOOLS:
            told = f"There is no tool {shorten(params.name, 100)}. There are {', '.join(TOOLS)}."
            raise MCPError(types.INVALID_PARAMS, told)
        try:
            # It blocks the loop on purpose: calls then run in the main thread, one at a time.
            return answered(TOOLS[params.name].call_in(params.arguments or {}, scope))
        except ToolError as error:
            return refused(error)
        finally:
            gc.unfreeze()  # work on all cores freezes the heap, which would then grow with every call

    server = Server(
        "truegreen",
        version=__version__,
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    apply_extensions(server, [skills_extension()])
    return server


def serve(scope: Scope) -> None:
    """Until stdin closes. Meanwhile the transport turns all other output, a child's too, to stderr."""
    server = build_server(scope)

    async def run() -> None:
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    asyncio.run(run())


def _stop(number: int, _: object) -> NoReturn:
    """An orderly exit would wait for the thread that reads stdin, and there is nothing to save."""
    for worker in multiprocessing.active_children():
        worker.kill()
    os._exit(128 + number)
