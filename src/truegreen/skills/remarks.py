"""The places in a skill that lint and audit speak of."""

import os

from truegreen.bundle.folder import Bundle
from truegreen.bundle.page import line_at, row_at
from truegreen.core.evidence import Evidence
from truegreen.core.redaction import Redactor
from truegreen.core.remarks import LONGEST_EXCERPT, Summarised, evidence_at
from truegreen.core.text import visible


class Checked(Summarised):
    skills: int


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
    if len(row) > LONGEST_EXCERPT and before > 120:
        row = Redactor().mask(row)  # before it is cut
        row = f"…{row[min(before - 80, max(len(row) - 160, 0)) :]}"
    return evidence_at(file, skill, line_at(text, position), row)
