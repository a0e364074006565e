"""The official client, talking to the real command."""

import asyncio
import json
import sys

from mcp import Client, StdioServerParameters
from mcp.extensions.skills.client import SkillsClientExtension

COMMAND = ("-m", "truegreen", "mcp")


def talk(folder, conversation, *options, mode="auto"):
    async def run():
        server = StdioServerParameters(command=sys.executable, args=[*COMMAND, *options], cwd=folder)
        extensions = [SkillsClientExtension()]
        async with Client(server, mode=mode, extensions=extensions, read_timeout_seconds=120) as client:
            await conversation(client)

    asyncio.run(run())


def page_of(result):
    return json.loads(result.content[0].text)
