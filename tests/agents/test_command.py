"""An agent behind a configured command. tests/repair/test_agents.py has Claude Code and Codex."""

import sys

import pytest

from truegreen.agents.model import Task
from truegreen.agents.registry import agent_named
from truegreen.core.config import AgentSettings
from truegreen.core.errors import InputError


def reply_of(code, folder):
    agent = agent_named(
        "ours", AgentSettings("ours", (sys.executable, "-c", f"import json, os, sys\n{code}"))
    )
    return agent.run(Task("Why?", {"type": "object"}, str(folder), False, 60, 1))


def test_it_gets_the_task_in_its_folder_and_no_forge_token(tmp_path, monkeypatch):
    for name, value in {"GITLAB_TOKEN": "x", "ANY_NAME": "ghp_" + "a" * 36, "MODEL_KEY": "x"}.items():
        monkeypatch.setenv(name, value)
    left = "{'GITLAB_TOKEN', 'ANY_NAME', 'MODEL_KEY'} & set(os.environ)"
    seen = f"[json.load(sys.stdin)['prompt'], os.getcwd(), *({left})]"
    reply = reply_of(f"print(json.dumps({{'answer': {seen}, 'dollars': 0.5}}))", tmp_path)
    assert (reply.answer, reply.dollars) == (["Why?", str(tmp_path), "MODEL_KEY"], 0.5)


@pytest.mark.parametrize(
    ("code", "error"), [("print('Done!')", "is no reply"), ("sys.exit('No credit')", "code 1: No credit")]
)
def test_what_is_no_reply_is_an_error(tmp_path, code, error):
    assert error in reply_of(code, tmp_path).error


def test_an_unknown_name_is_refused():
    with pytest.raises(InputError, match="There is no agent cladue"):
        agent_named("cladue", AgentSettings())
