"""What lint and audit say of skills, and how that becomes findings."""

import os
from collections.abc import Iterable
from enum import Enum

import msgspec

from truegreen import __version__
from truegreen.bundle.folder import Bundle
from truegreen.bundle.page import line_at, row_at
from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.errors import InputError
from truegreen.core.evidence import Evidence, Ledger
from truegreen.core.findings import LONGEST_MESSAGE, Finding, Findings, Rule, Severity, Status, verdict_of
from truegreen.core.paths import shown_path
from truegreen.core.redaction import Redactor
from truegreen.core.text import one_line, shorten, visible

_LONGEST_EXCERPT = 240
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


class Checked(Findings):
    summary: str
    skills: int


def safe(text: str, limit: int) -> str:
    return shorten(_MASK(visible(one_line(text))), limit)


def place(bundle: Bundle, path: str, line: int | None = None, excerpt: str | None = None) -> Evidence:
    """With no `excerpt`, the line is quoted."""
    if excerpt is None:
        excerpt = "".join(bundle.text(path).split("\n", line)[line - 1 : line])[:2000] if line else ""
    return evidence_at(os.path.join(bundle.root, path), bundle.name, line, excerpt)


def place_at(bundle: Bundle, path: str, position: int) -> Evidence:
    return place_in(os.path.join(bundle.root, path), bundle.name, bundle.text(path), position)


def place_in(file: str, skill: str, text: str, position: int) -> Evidence:
    """Of a long line, the part at this position is quoted."""
    row = visible(row_at(text, position))
    before = len(visible(text[max(position - 600, 0) : position].rpartition("\n")[2]))
    if len(row) > _LONGEST_EXCERPT and before > 120:
        row = _MASK(row)  # before it is cut
        row = f"…{row[min(before - 80, max(len(row) - 160, 0)) :]}"
    return evidence_at(file, skill, line_at(text, position), row)


def evidence_at(file: str, skill: str, line: int | None, excerpt: str) -> Evidence:
    shown = visible(shown_path(os.path.normpath(file)))
    ref = f"{shown}:{line}" if line else shown
    return Evidence(
        "", "file", ref, safe(excerpt, _LONGEST_EXCERPT), shown, line, shorten(visible(skill), 100)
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


def listed(items: Iterable[str], most: int = 5) -> str:
    names = list(items)
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)
