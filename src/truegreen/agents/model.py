"""The one interface to an agent: a task goes in, and a reply comes out. Nothing in a reply is trusted."""

import os
import re
import shutil
from contextlib import suppress
from typing import Any, Protocol, TypeVar

import msgspec

from truegreen.core import processes
from truegreen.core.secret_variables import AGENT_KEY, OURS
from truegreen.core.text import one_line

Event = TypeVar("Event")

_OF_A_FORGE = re.compile(
    r"(?i)(?:GH|GITHUB|GITLAB|GLAB|GITEA|FORGEJO|BITBUCKET|ACTIONS|GIT)_.*|(?:GL|FORGE|TRUEGREEN\w*)_TOKEN"
    r"|CI_\w*(?:TOKEN|PASSWORD|JWT\w*|REPOSITORY_URL)|SYSTEM_ACCESSTOKEN|SSH_(?:AUTH_SOCK|ASKPASS)"
)
_A_FORGES_TOKEN = re.compile(r"gh[pousr]_\w{20}|github_pat_\w{20}|glpat-[\w-]{10}")


class AgentError(Exception):
    """The agent gave no answer. The message is a clause that says why."""


class Task(msgspec.Struct, frozen=True):
    prompt: str
    schema: dict[str, Any]  # of the answer
    folder: str  # the worktree
    may_edit: bool
    seconds: float
    dollars: float


class Reply(msgspec.Struct, frozen=True):
    """With an `error` there is no answer, but there may be a cost."""

    answer: Any = None
    error: str = ""
    model: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    dollars: float | None = None


class Trial(msgspec.Struct, frozen=True):
    """A user's request, in a throwaway folder that holds one skill or none."""

    prompt: str
    folder: str
    skill: str | None  # the folder of its copy, inside the agent's `skills_folder`
    starts_skill: bool  # as a user does by name; otherwise the agent decides
    commands: list[str]  # the starts of the commands that it needs
    seconds: float
    dollars: float


class Transcript(Reply, frozen=True):
    calls: list[str] | None = None  # each tool's name and input, also where the call was denied
    call_errors: list[str] = []
    used_skill: bool | None = None
    settings: dict[str, str] = {}  # of the client, where they shape the result


class Agent(Protocol):
    skills_folder: str

    def run(self, task: Task) -> Reply: ...

    def try_out(self, trial: Trial) -> Transcript: ...

    def version(self) -> str | None: ...


def is_of_a_forge(variable: str) -> bool:
    return bool(_OF_A_FORGE.fullmatch(variable) or _A_FORGES_TOKEN.search(os.environ.get(variable, "")))


def start(
    command: list[str], folder: str, seconds: float, given: str = "", key_variable: str = AGENT_KEY
) -> processes.Finished:
    """With no way to write to a forge in its environment, and our key as `key_variable`. Raises
    AgentError."""
    program = shutil.which(command[0])
    if program is None:
        raise AgentError(f"{command[0]} is not installed, or not on PATH")
    env = {name: value for name, value in os.environ.items() if not (is_of_a_forge(name) or name in OURS)}
    env |= {"PWD": folder} | ({key_variable: key} if (key := os.environ.get(AGENT_KEY)) else {})
    try:
        done = processes.run(
            [os.path.abspath(program), *command[1:]], folder, env, seconds, given.encode(errors="replace")
        )
    except OSError as error:
        raise AgentError(f"{command[0]} did not start: {error.strerror}") from error
    if done.code is None:
        raise AgentError(f"it did not finish in {seconds:g} s")
    return done


def version_of(command: list[str]) -> str | None:
    found = re.search(r"\d+\.\d+[\w.-]*", start([*command, "--version"], ".", 30).output)
    return found[0] if found else None


def events_in(output: str, kind: type[Event]) -> list[Event]:
    """Lines of another shape are passed over."""
    events = []
    for line in output.split("\n"):
        with suppress(msgspec.DecodeError):
            events.append(msgspec.json.decode(line, type=kind))
    return events


def last_words(done: processes.Finished) -> str:
    return f"it ended with code {done.code}: {one_line((done.errors or done.output)[-300:]) or 'no output'}"
