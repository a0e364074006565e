"""The project's own copy of Claude Code, cut off from the developer's account and settings."""

import json
import os
import shutil
import subprocess
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from tests.support.model_server import ModelServer

# It has this name on every system.
_CLAUDE = Path(__file__).parent / "tools/node_modules/@anthropic-ai/claude-code/bin/claude.exe"


@dataclass
class Session:
    model: ModelServer
    events: list

    @property
    def notices(self):
        """What hooks had shown to the user."""
        return [event["content"] for event in self.events if event.get("subtype") == "informational"]

    @property
    def hooks(self):
        """The event, exit code and output of each hook that ran."""
        ran = [event for event in self.events if event.get("subtype") == "hook_response"]
        return [(event["hook_event"], event["exit_code"], event["output"]) for event in ran]


def run_claude(project, home, steps):
    """One whole session, which must take exactly these steps and end well."""
    assert _CLAUDE.exists(), "Claude Code is not installed in tests/hooks/tools. Run `make test`."
    home.mkdir(exist_ok=True)
    command = [_CLAUDE, "-p", "--output-format=stream-json", "--verbose", "--include-hook-events"]
    command += ["--permission-mode=dontAsk", "--tools=Bash,Read,Edit", "--allowedTools=Bash,Read,Edit"]
    command += ["--setting-sources=project"]
    with ModelServer(steps) as model:
        env = {
            "PATH": os.pathsep.join(
                [sysconfig.get_path("scripts"), os.path.dirname(shutil.which("git")), os.defpath]
            ),
            "HOME": str(home),
            "TMPDIR": str(home),
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_CEILING_DIRECTORIES": str(home.parent),
            "ANTHROPIC_BASE_URL": model.url,
            "ANTHROPIC_API_KEY": "invented",
            "HTTPS_PROXY": model.url,
            "NO_PROXY": "127.0.0.1",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_MAX_RETRIES": "0",
        }
        done = subprocess.run(
            command,
            input="Make the cart's test pass.",
            cwd=project,
            env=env,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
    assert (done.returncode, len(model.requests), model.refused) == (0, len(steps), []), (
        done.stdout + done.stderr
    )
    return Session(model, [json.loads(line) for line in done.stdout.splitlines()])
