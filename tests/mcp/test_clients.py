"""Claude Code and Codex, set up as docs/mcp.md says, with a scripted model."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.mcp.calls import SHIPPING, call
from tests.review.store.suites import KEY, fill
from tests.support.agent_clients import environment, program
from tests.support.model_server import ModelServer, say, use
from tests.support.reports import absent, report
from truegreen.bundle.finding import shipped_skills
from truegreen.mcp.paging import PAGE_BYTES
from truegreen.mcp.tools import INSTRUCTIONS, TOOLS

SKILL = "e2e-failure-triage"
ASKED = [
    ("diagnose", {"base": "last-green"}),
    ("trace", {"path": SHIPPING, "view": "dom", "selector": "dd"}),
    ("guard", {}),
    ("history", {}),
    ("query_orphan_test_cases", KEY),
    ("diagnose", {"paths": [".runs/many.json"]}),
]


def steps(resource_reader):
    return [
        *(use(f"mcp__truegreen__{name}", **arguments) for name, arguments in ASKED),
        use("mcp__truegreen__trace", path=SHIPPING, view="screenshot"),
        use("mcp__truegreen__trace", path="../trace.zip"),
        use(resource_reader, server="truegreen", uri=f"skill://{SKILL}/SKILL.md"),
        say("Done."),
    ]


@pytest.fixture
def shop(shop):
    """With a report that fills a page. It is hidden, or it would be the newest run."""
    (shop / ".runs").mkdir()
    (shop / ".runs/many.json").write_text(report({f"case {n}": absent(f"hook-{n}") for n in range(60)}))
    fill(shop)
    return shop


def runner(name, project, home, model):
    # On a busy machine Claude Code would ask the model before our server is up.
    env = environment(home, model) | {"TMPDIR": str(home), "CLAUDE_CODE_MCP_STARTUP_WAIT_MS": "60000"}

    def run(*words):
        command = [program(name), *words]
        done = subprocess.run(
            command, input="Why is it red?", cwd=project, env=env, capture_output=True, text=True, timeout=180
        )
        assert done.returncode == 0, done.stdout + done.stderr

    return run


def check_what_the_model_got(shop, model, outputs):
    """`outputs` has a list of blocks for each call."""
    assert (model.steps, model.refused) == ([], [])
    assert INSTRUCTIONS in json.dumps(model.requests[0])
    *texts, _, refusal, skill = ["".join(block.get("text", "") for block in blocks) for blocks in outputs]
    for text, (name, arguments) in zip(texts, ASKED, strict=True):
        assert json.JSONDecoder().raw_decode(text, text.index("{"))[0] == call(shop, name, **arguments)
    assert len(texts[-1].encode()) > 0.95 * PAGE_BYTES
    assert any("image" in block["type"] for block in outputs[-3])
    assert "outside_project" in refusal
    body = Path(shipped_skills()[SKILL], "SKILL.md").read_text(encoding="utf-8")
    assert json.JSONDecoder().raw_decode(skill, skill.index("{"))[0]["contents"][0]["text"] == body


def blocks_of(output):
    return [{"type": "text", "text": output}] if isinstance(output, str) else output


def test_claude_code(shop, tmp_path):
    with ModelServer(steps("ReadMcpResourceTool")) as model:
        claude = runner("claude", shop, tmp_path / "home", model)
        claude("mcp", "add", "truegreen", "--", "truegreen", "mcp")
        claude(
            "-p", "--permission-mode=dontAsk", "--tools=ReadMcpResourceTool", "--allowedTools=mcp__truegreen"
        )
    offered = {tool["name"]: tool["input_schema"] for tool in model.requests[0]["tools"]}
    for name, tool in TOOLS.items():
        assert offered[f"mcp__truegreen__{name}"] == tool.input_schema
    blocks = [block for message in model.requests[-1]["messages"] for block in blocks_of(message["content"])]
    results = [blocks_of(block["content"]) for block in blocks if block["type"] == "tool_result"]
    check_what_the_model_got(shop, model, results)


def test_codex(shop, tmp_path):
    with ModelServer(steps("read_mcp_resource")) as model:
        codex = runner("codex", shop, tmp_path / "home", model)
        codex("mcp", "add", "truegreen", "--", "truegreen", "mcp")
        with (tmp_path / "home/.codex/config.toml").open("a") as settings:
            settings.write("required = true\n")
        codex("exec")
    items = model.requests[-1]["input"]
    results = [blocks_of(item["output"]) for item in items if item.get("type") == "function_call_output"]
    check_what_the_model_got(shop, model, results)
