"""The project's own copies of the agent CLIs, cut off from the developer's account and settings."""

import os
import shutil
import sysconfig
from pathlib import Path

_TOOLS = Path(__file__).parents[1] / "tools/node_modules"
# Claude Code's program has this name on every system.
_PROGRAMS = {"claude": "@anthropic-ai/claude-code/bin/claude.exe", "codex": "@openai/codex/bin/codex.js"}
_CODEX_CONFIG = """
model = "gpt-5.5"
model_provider = "scripted"
[model_providers.scripted]
name = "scripted"
base_url = "{url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
[analytics]
enabled = false
[features]
plugins = false
"""


def program(name):
    path = _TOOLS / _PROGRAMS[name]
    assert path.exists(), f"{name} is not installed in tests/tools. Run `make test-slow`."
    return str(path)


def environment(home, model):
    """The whole of it, for either client."""
    (home / ".codex").mkdir(parents=True, exist_ok=True)
    (home / ".codex/config.toml").write_text(_CODEX_CONFIG.format(url=model.url))
    folders = [os.path.dirname(shutil.which(name)) for name in ("git", "node")]
    return {
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), *folders, os.defpath]),
        "HOME": str(home),
        "GIT_CONFIG_NOSYSTEM": "1",
        "ANTHROPIC_BASE_URL": model.url,
        "ANTHROPIC_API_KEY": "invented",
        "SCRIPTED_KEY": "invented",
        "HTTPS_PROXY": model.url,
        "NO_PROXY": "127.0.0.1",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_MAX_RETRIES": "0",
    }
