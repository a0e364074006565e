"""Codex, headless and in its own sandbox, which has no network. It reports tokens but no cost."""

import json
import os
import re
import tempfile
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from truegreen.agents.model import Reply, Task, Transcript, Trial, events_in, last_words, start, version_of
from truegreen.core.processes import Finished

_SETTINGS = (
    'approval_policy="never"',
    "sandbox_workspace_write.network_access=false",
    "sandbox_workspace_write.writable_roots=[]",
    # The worktree that the gates use is in the temporary folder too.
    "sandbox_workspace_write.exclude_slash_tmp=true",
    "sandbox_workspace_write.exclude_tmpdir_env_var=true",
    'shell_environment_policy.inherit="core"',
)


class _Part(msgspec.Struct):
    type: str = ""
    text: str = ""
    message: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    command: str = ""
    aggregated_output: str = ""
    exit_code: int | None = None
    changes: list[dict[str, Any]] = []


class _Event(msgspec.Struct):
    type: str
    item: _Part | None = None
    usage: _Part | None = None
    error: _Part | None = None


class Codex:
    skills_folder = ".agents/skills"

    def __init__(self, command: list[str], model: str) -> None:
        self.command, self.model = command or ["codex"], model

    def version(self) -> str | None:
        return version_of(self.command)

    def run(self, task: Task) -> Reply:
        with tempfile.TemporaryDirectory() as folder:
            schema = Path(folder, "answer.json")
            schema.write_text(json.dumps(task.schema), encoding="utf-8")
            words = [*self._words(task.may_edit, []), f"--output-schema={schema}", "-"]
            done = start(words, task.folder, task.seconds, task.prompt, "CODEX_API_KEY")
        items, outcome = self._read(done)
        said = [one.text for one in items if one.type == "agent_message"]
        answer: object = said[-1] if said else None
        with suppress(ValueError):  # the client does not check the answer against the schema
            answer = json.loads(said[-1]) if said else None
        return Reply(answer, *outcome)

    def try_out(self, trial: Trial) -> Transcript:
        name, config = os.path.basename(trial.skill or ""), _config()
        prompt = f"${name} " * trial.starts_skill + trial.prompt
        done = start(
            [*self._words(True, _alone(config)), "-"], trial.folder, trial.seconds, prompt, "CODEX_API_KEY"
        )
        items, outcome = self._read(done)
        commands = [one for one in items if one.type == "command_execution"]
        calls = [
            f"exec_command {one.command}"
            if one.command
            else " ".join(["apply_patch", *(str(change.get("path")) for change in one.changes)])
            for one in items
            if one.command or one.changes
        ]
        is_terse = _table(config, "features").get("omit_skill_descriptions", True)
        return Transcript(
            next((one.text for one in reversed(items) if one.type == "agent_message"), ""),
            *outcome,
            None,
            calls,
            [one.aggregated_output for one in commands if one.exit_code],
            # It has no event for a skill: it just reads the file.
            any(f"{name}/SKILL.md" in re.sub(r"\\+", "/", one.command) for one in commands),
            {"omit_skill_descriptions": str(is_terse).lower()},
        )

    def _words(self, may_edit: bool, settings: list[str]) -> list[str]:
        words = [*self.command, "exec", "--json", "--ephemeral", "--skip-git-repo-check"]
        words += [f"--sandbox={'workspace-write' if may_edit else 'read-only'}"]
        words += [word for setting in (*_SETTINGS, *settings) for word in ("-c", setting)]
        return words + [f"--model={self.model}"] * bool(self.model)

    def _read(self, done: Finished) -> tuple[list[_Part], tuple[str, str | None, int, int]]:
        events = events_in(done.output, _Event)
        errors = [one.error.message for one in events if one.error] or [last_words(done)] * bool(done.code)
        usage = [one.usage for one in events if one.usage]
        tokens = sum(one.input_tokens for one in usage), sum(one.output_tokens for one in usage)
        # Its events do not name the model.
        model = self.model or str(_config().get("model") or "") or None
        items = [one.item for one in events if one.item and one.type == "item.completed"]
        return items, (next(iter(errors), ""), model, *tokens)


def _alone(config: dict[str, Any]) -> list[str]:
    """The user's config stays, for the provider and the login. Their skills, servers and hooks go."""
    tops = (Path.home() / ".agents/skills", _home() / "skills")
    mains = [main for top in tops for inner in top.glob("*") for main in inner.rglob("SKILL.md")]
    off = ",".join(
        f"{{path={json.dumps(str(main.resolve()), ensure_ascii=False)},enabled=false}}" for main in mains
    )
    return [
        f"skills.config=[{off}]",
        "skills.bundled.enabled=false",
        "features.plugins=false",
        "features.hooks=false",
        'web_search="disabled"',
        "allow_login_shell=false",  # a login shell resets PATH
        *(f"mcp_servers.{server}.enabled=false" for server in _table(config, "mcp_servers")),
    ]


def _home() -> Path:
    return Path(os.environ.get("CODEX_HOME") or os.path.expanduser("~/.codex"))


def _config() -> dict[str, Any]:
    with suppress(OSError, ValueError), open(_home() / "config.toml", "rb") as file:
        return tomllib.load(file)
    return {}


def _table(config: dict[str, Any], key: str) -> dict[str, Any]:
    return table if isinstance(table := config.get(key), dict) else {}
