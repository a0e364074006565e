"""What a rule says of a place in a file, and how that becomes findings."""

import os
from collections.abc import Iterable
from enum import Enum

import msgspec

from truegreen import __version__
from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.errors import InputError
from truegreen.core.evidence import Evidence, Ledger
from truegreen.core.findings import LONGEST_MESSAGE, Finding, Findings, Rule, Severity, Status, verdict_of
from truegreen.core.paths import shown_path
from truegreen.core.redaction import Redactor
from truegreen.core.text import one_line, shorten, visible

LONGEST_EXCERPT = 240
_MASK = Redactor().mask


class Catalogue(Enum):
    """A member's name is its rule's, up to a double underscore."""

    def __init__(self, rule_id: str, severity: Severity, summary: str) -> None:
        self.id = rule_id
        self.rule = Rule(self.name.partition("__")[0].lower().replace("_", "-"), severity, summary)

    @classmethod
    def ids_named(cls, names: Iterable[str]) -> set[str]:
        ids = set()
        for name in names:
            if not (named := {kind.id for kind in cls if name in (kind.id, kind.rule.name)}):
                known = ", ".join(dict.fromkeys(kind.rule.name for kind in cls))
                raise InputError(f"There is no rule {name}. The rules are: {known}.")
            ids |= named
        return ids


class Remark(msgspec.Struct, frozen=True):
    rule_id: str
    message: str
    places: tuple[Evidence, ...]
    status: Status = "fail"


class Summarised(Findings):
    summary: str


def safe(text: str, limit: int) -> str:
    return shorten(_MASK(visible(one_line(text))), limit)


def evidence_at(file: str, subject: str, line: int | None, excerpt: str) -> Evidence:
    shown = visible(shown_path(os.path.normpath(file)))
    ref = f"{shown}:{line}" if line else shown
    return Evidence(
        "", "file", ref, safe(excerpt, LONGEST_EXCERPT), shown, line, shorten(visible(subject), 100) or None
    )


def remark(kind: Catalogue, message: str, *places: Evidence, status: Status = "fail") -> Remark:
    return Remark(kind.id, safe(message, LONGEST_MESSAGE), places, status)


def to_findings(remarks: Iterable[Remark], catalogue: type[Catalogue], warnings: list[str]) -> Findings:
    rules, ledger = {kind.id: kind.rule for kind in catalogue}, Ledger()
    findings = [
        Finding(one.rule_id, one.status, [ledger.cite(place) for place in one.places], one.message)
        for one in remarks
    ]
    verdict = verdict_of(findings, rules)
    return Findings(
        SCHEMA_VERSION, {"truegreen": __version__}, warnings, verdict, findings, rules, ledger.entries()
    )
