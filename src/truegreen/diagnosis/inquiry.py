"""A diagnosis in the making. Experiments and agents add to it before it is assembled."""

import msgspec

from truegreen.core.config import Config
from truegreen.core.redaction import Redactor
from truegreen.diagnosis.context import Context
from truegreen.diagnosis.examine import Examined
from truegreen.diagnosis.grouping import group
from truegreen.diagnosis.memory.recollection import Memory
from truegreen.diagnosis.model import (
    AgentUse,
)
from truegreen.diagnosis.workers import Failed
from truegreen.git.repo import Repo

_SURER_FIRST = ("high", "medium", "low")


class Inquiry(msgspec.Struct):
    context: Context
    repo: Repo | None
    failed: list[Failed | None]  # None for a shard that is missing
    findings: list[Examined]
    is_app_apart: bool
    config: Config = Config()
    memory: Memory | None = None
    warnings: list[str] = []
    versions: dict[str, str] = {}
    agent: AgentUse | None = None

    def groups(self) -> list[list[int]]:
        """Indexes of failures, in the order of the report. The surest of each group leads it."""
        verdicts = [finding.verdict for finding in self.findings]
        return [
            sorted(members, key=lambda index: _SURER_FIRST.index(verdicts[index].confidence))
            for members in group(verdicts)
        ]

    @property
    def redactor(self) -> Redactor:
        passwords = {password for finding in self.findings for password in finding.passwords}
        return Redactor([*self.context.run.secrets, *passwords])
