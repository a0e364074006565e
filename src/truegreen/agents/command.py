"""Any other agent: a command that reads the task as JSON, and prints the reply as JSON."""

from typing import TypeVar

import msgspec

from truegreen.agents.model import Reply, Task, Transcript, Trial, last_words, start

Answer = TypeVar("Answer", bound=Reply)


class Command:
    skills_folder = ".agents/skills"

    def __init__(self, command: list[str], model: str) -> None:
        self.command, self.model = command, model

    def version(self) -> str | None:
        return None

    def run(self, task: Task) -> Reply:
        return self._ask(task, Reply)

    def try_out(self, trial: Trial) -> Transcript:
        return self._ask(trial, Transcript)

    def _ask(self, task: Task | Trial, kind: type[Answer]) -> Answer:
        given = msgspec.json.encode(msgspec.to_builtins(task) | {"model": self.model or None}).decode()
        done = start(self.command, task.folder, task.seconds, given)
        try:
            return kind(error=last_words(done)) if done.code else msgspec.json.decode(done.output, type=kind)
        except msgspec.DecodeError as error:
            return kind(error=f"its output is no reply ({error})")
