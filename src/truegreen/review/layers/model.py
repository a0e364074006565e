"""A project's layer, or a version's. People edit these files and commit them."""

from typing import Any, Literal

import msgspec

from truegreen.review.checklist import FORMAT_VERSION, Entry, RuleId
from truegreen.review.model import Layer

# Names alone, or each with its other spellings.
Terms = list[str] | dict[str, list[str] | str | None]


class Change(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    requirement: str
    note: str = ""


class Question(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    requirement: str
    question: str


class Correction(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An expert's word on one rule and one case or requirement, for as long as its text stays the same."""

    id: str
    rule: RuleId
    subject: str
    fingerprint: str
    verdict: Literal["wrong", "missed", "right"]
    reason: str
    date: str
    by: str = ""
    words: list[str] = []  # that carry the lesson over to other cases
    pattern: str | None = None
    temporary: bool = False
    in_eval: str | None = None  # the fingerprint of its eval case, where more is masked there


class Corrections(msgspec.Struct, forbid_unknown_fields=True):
    format: int = FORMAT_VERSION
    corrections: list[Correction] = []


class Knowledge(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    format: int = FORMAT_VERSION
    version: Any = None
    modules: Terms = []
    roles: Terms = []
    fields: Terms = []
    states: Terms = []
    rules: list[Entry] = []
    changes: list[Change] = []
    open_questions: list[Question] = []
    confirmed: list[str] = []  # the rules and terms that a person has found right

    def terms(self, kind: str) -> dict[str, list[str]]:
        given: Terms = getattr(self, kind)
        pairs = given.items() if isinstance(given, dict) else ((name, None) for name in given)
        return {name: [others] if isinstance(others, str) else others or [] for name, others in pairs}


class OpenLayer(msgspec.Struct, frozen=True):
    layer: Layer
    folder: str
    knowledge: Knowledge
    promoted: Knowledge  # what came up from versions
    corrections: list[Correction]
    versions: dict[str, str]  # of the files that exist
