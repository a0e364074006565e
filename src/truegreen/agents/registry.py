"""The agents by name."""

from collections.abc import Callable

from truegreen.agents.claude import Claude
from truegreen.agents.codex import Codex
from truegreen.agents.command import Command
from truegreen.agents.model import Agent
from truegreen.core.config import FILE_NAME, AgentSettings
from truegreen.core.errors import InputError

AGENTS: dict[str, Callable[[list[str], str], Agent]] = {"claude": Claude, "codex": Codex}


def agent_named(name: str, settings: AgentSettings) -> Agent:
    """The configured command and model belong to the configured agent, or to any if none is named."""
    is_configured = settings.name in ("", name)
    command, model = (list(settings.command), settings.model) if is_configured else ([], "")
    if name not in AGENTS and not command:
        known = dict.fromkeys([*AGENTS, *filter(None, [settings.name])])
        raise InputError(
            f"There is no agent {name}. Name {' or '.join(known)}, or set agent.command in {FILE_NAME}."
        )
    return AGENTS.get(name, Command)(command, model)
