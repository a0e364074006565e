"""Claude Code, headless. For a task it has no shell and loads no settings, so no hook runs."""

import json
import os
from typing import Any

import msgspec

from truegreen.agents.model import Reply, Task, Transcript, Trial, events_in, last_words, start, version_of

_MOST_TURNS = 40
_TURNS_TO_START = 4  # an agent may look around before it picks a skill
_TRIAL_TOOLS = "Bash,Read,Grep,Glob,Edit,Write,Skill"


class _Usage(msgspec.Struct):
    input_tokens: int = 0
    cache_creation_input_tokens: int = 0
    cache_read_input_tokens: int = 0
    output_tokens: int = 0


class _Result(msgspec.Struct):
    is_error: bool
    subtype: str = ""
    result: str | None = None
    structured_output: Any = None
    total_cost_usd: float | None = None
    usage: _Usage = msgspec.field(default_factory=_Usage)
    models: dict[str, Any] = msgspec.field(name="modelUsage", default_factory=dict)


class _Block(msgspec.Struct):
    type: str
    name: str = ""
    input: dict[str, Any] = {}
    content: Any = ""
    is_error: bool | None = None


class _Message(msgspec.Struct):
    content: list[_Block]


class _Event(msgspec.Struct):
    message: _Message


class Claude:
    skills_folder = ".claude/skills"

    def __init__(self, command: list[str], model: str) -> None:
        self.command, self.model = command or ["claude"], model

    def version(self) -> str | None:
        return version_of(self.command)

    def run(self, task: Task) -> Reply:
        # Both modes keep it inside its folder.
        mode, tools = (
            ("acceptEdits", "Read,Grep,Glob,Edit,Write") if task.may_edit else ("dontAsk", "Read,Grep,Glob")
        )
        words = [*self.command, "-p", "--output-format=json", f"--permission-mode={mode}", f"--tools={tools}"]
        words += [
            "--setting-sources=",
            "--strict-mcp-config",
            "--no-session-persistence",
            "--disable-slash-commands",
        ]
        words += [f"--max-turns={_MOST_TURNS}", f"--max-budget-usd={task.dollars:.4f}"]
        words += [f"--json-schema={json.dumps(task.schema)}", *[f"--model={self.model}"] * bool(self.model)]
        done = start(words, task.folder, task.seconds, task.prompt, "ANTHROPIC_API_KEY")
        try:
            result = msgspec.json.decode(done.output, type=_Result)
        except msgspec.DecodeError:
            return Reply(error=last_words(done))
        return Reply(result.structured_output, *_outcome(result))

    def try_out(self, trial: Trial) -> Transcript:
        name = os.path.basename(trial.skill or "")
        only_starts = bool(name) and not trial.starts_skill
        allowed = ["Skill", *(f"Bash({command} *)" for command in trial.commands)]
        settings = {"disableBundledSkills": True, "permissions": {"allow": allowed}}
        words = [*self.command, "-p", "--output-format=stream-json", "--verbose", f"--tools={_TRIAL_TOOLS}"]
        words += ["--permission-mode=acceptEdits", "--setting-sources=project", "--strict-mcp-config"]
        words += [f"--settings={json.dumps(settings)}", "--no-session-persistence"]
        words += [f"--max-turns={_TURNS_TO_START if only_starts else _MOST_TURNS}"]
        words += [f"--max-budget-usd={trial.dollars:.4f}", *[f"--model={self.model}"] * bool(self.model)]
        prompt = f"/{name} " * trial.starts_skill + trial.prompt
        done = start(words, trial.folder, trial.seconds, prompt, "ANTHROPIC_API_KEY")
        results = [one for one in events_in(done.output, _Result) if one.subtype]
        if not results:
            return Transcript(error=last_words(done))
        blocks = [block for event in events_in(done.output, _Event) for block in event.message.content]
        calls = [block for block in blocks if block.type == "tool_use"]
        if only_starts and results[-1].subtype == "error_max_turns":
            results[-1].is_error = False
        return Transcript(
            results[-1].result or "",
            *_outcome(results[-1]),
            [" ".join([call.name, *_values(call)]) for call in calls],
            [str(block.content) for block in blocks if block.is_error],
            any(call.name == "Skill" and str(call.input.get("skill")).lstrip("/") == name for call in calls),
        )


def _values(call: _Block) -> list[str]:
    """What it did, without the text that it wrote or its own words about it."""
    words = ("description", "content", "old_string", "new_string")
    return [str(value) for key, value in call.input.items() if key not in words]


def _outcome(result: _Result) -> tuple[str, str | None, int, int, float | None]:
    usage = result.usage
    return (
        # An API error has the subtype "success".
        (result.result or result.subtype) * result.is_error,
        next(iter(result.models), None),
        usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens,
        usage.output_tokens,
        result.total_cost_usd,
    )
