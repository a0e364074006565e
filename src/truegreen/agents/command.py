"""Any other agent: a command that reads the task as JSON, and prints the reply as JSON."""

import msgspec

from truegreen.agents.model import Reply, Task, last_words, start


class Command:
    def __init__(self, command: list[str], model: str) -> None:
        self.command, self.model = command, model

    def version(self) -> str | None:
        return None

    def run(self, task: Task) -> Reply:
        given = msgspec.json.encode(msgspec.to_builtins(task) | {"model": self.model or None}).decode()
        done = start(self.command, task.folder, task.seconds, given)
        try:
            return (
                Reply(error=last_words(done)) if done.code else msgspec.json.decode(done.output, type=Reply)
            )
        except msgspec.DecodeError as error:
            return Reply(error=f"its output is no reply ({error})")
