"""What the MCP server's tool list costs a model in tokens, beside what the shipped skills cost."""

import argparse
import asyncio
import json
import subprocess
import sys
import tempfile

from mcp import Client, StdioServerParameters

from truegreen.bundle.finding import shipped_skills
from truegreen.bundle.folder import Bundle
from truegreen.core.tokens import tokens
from truegreen.skills.clients import description_for

Texts = dict[str, str]


async def served(folder: str) -> tuple[str, Texts]:
    """The instructions and each tool's JSON, as the official client receives them from the real command."""
    command = StdioServerParameters(command=sys.executable, args=["-m", "truegreen", "mcp", "--repo", folder])
    async with Client(command) as client:
        listed = (await client.list_tools()).tools
        dumped = {tool.name: tool.model_dump(by_alias=True, exclude_none=True) for tool in listed}
        compact = {name: json.dumps(tool, separators=(",", ":")) for name, tool in dumped.items()}
        return client.instructions or "", compact


def tables() -> dict[str, Texts]:
    with tempfile.TemporaryDirectory() as folder:
        instructions, tools = asyncio.run(served(folder))
    skills = {name: Bundle(folder) for name, folder in shipped_skills().items()}
    return {
        "MCP, before a tool is loaded": {
            "instructions": instructions,
            "names": "\n".join(f"mcp__truegreen__{name}" for name in tools),
        },
        "MCP, the tool list": tools,
        "Skills, list entries": {
            name: f"- {name}: {description_for(skill, 'claude')}" for name, skill in skills.items()
        },
        "Skills, bodies": {
            name: skill.text(skill.main)[skill.front.body_start :].strip() for name, skill in skills.items()
        },
    }


def counted_by(command: str, text: str) -> int:
    return int(
        subprocess.run(command, shell=True, input=text.encode(), capture_output=True, check=True).stdout
    )


def row(name: str, characters: int, estimate: int, real: int = 0) -> str:
    beside = f"{real:>9,}{estimate / real - 1:>+8.0%}" if real else ""
    return f"  {name:<30}{characters:>11,}{estimate:>10,}{beside}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--counter", metavar="COMMAND", help="a real tokenizer: reads a text on stdin, and prints its tokens"
    )
    counter = parser.parse_args().counter
    for title, texts in tables().items():
        print(
            f"{title:<32}{'characters':>11}{'estimate':>10}" + f"{'counted':>9}{'error':>8}" * bool(counter)
        )
        costs = [(len(t), tokens(t), counted_by(counter, t) if counter else 0) for t in texts.values()]
        for name, cost in zip(texts, costs, strict=True):
            print(row(name, *cost))
        print(row("all", *map(sum, zip(*costs, strict=True))), end="\n\n")


if __name__ == "__main__":
    main()
