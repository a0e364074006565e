"""One session of Claude Code, with its hooks."""

import json
import subprocess
from dataclasses import dataclass

from tests.support.agent_clients import environment, program
from tests.support.model_server import ModelServer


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
    command = [program("claude"), "-p", "--output-format=stream-json", "--verbose", "--include-hook-events"]
    command += ["--permission-mode=dontAsk", "--tools=Bash,Read,Edit", "--allowedTools=Bash,Read,Edit"]
    command += ["--setting-sources=project"]
    with ModelServer(steps) as model:
        env = environment(home, model) | {"TMPDIR": str(home), "GIT_CEILING_DIRECTORIES": str(home.parent)}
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
