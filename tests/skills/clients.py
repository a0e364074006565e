"""The real Claude Code and Codex in a project, with a scripted model."""

import json
import os
import subprocess
from contextlib import contextmanager
from unittest import mock

from tests.support.agent_clients import environment, program
from tests.support.model_server import ModelServer, say

_SESSION = {
    "claude": ["-p", "--permission-mode=dontAsk", "--allowedTools=Skill,Read,Edit,Write,Bash"],
    "codex": ["exec", "--json", "--skip-git-repo-check", "-"],
}


def run(client, project, env, *words, prompt=""):
    done = subprocess.run(
        [program(client), *words],
        input=prompt,
        cwd=project,
        env=env,
        capture_output=True,
        text=True,
        timeout=180,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def session(client, project, home, prompt="Hello.", steps=(), config=""):
    """The model, after one whole session that took exactly these steps."""
    with ModelServer([*steps, say("Done.")]) as model:
        run(client, project, environment_with(home, model, config), *_SESSION[client], prompt=prompt)
    assert (model.steps, model.refused) == ([], [])
    return model


def environment_with(home, model, config=""):
    """`config` continues Codex's, whose last table is `features`."""
    env = environment(home, model)
    with open(home / ".codex/config.toml", "a", encoding="utf-8") as file:
        file.write(config)
    return env


@contextmanager
def as_agent(client, project, home, steps, config=""):
    """Inside, `--agent CLIENT` is our copy of it, and the model is this script."""
    (project / "truegreen.toml").write_text(f"[agent]\ncommand = [{json.dumps(program(client))}]\n")
    with (
        ModelServer(steps) as model,
        mock.patch.dict(os.environ, environment_with(home, model, config), clear=True),
    ):
        yield model
    assert model.refused == []


def text_of(request):
    """Every string in it."""
    if isinstance(request, dict):
        return text_of(list(request.values()))
    return "\n".join(map(text_of, request)) if isinstance(request, list) else str(request)
