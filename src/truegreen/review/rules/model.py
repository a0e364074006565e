"""What a rule gets, and what it yields."""

from collections.abc import Iterator
from functools import cached_property

import msgspec

from truegreen.core.findings import Status
from truegreen.review.cases.model import Case
from truegreen.review.checklist import Part
from truegreen.review.language.terms import Glossary
from truegreen.review.language.words import language_of
from truegreen.review.layers.fingerprints import Fingerprints
from truegreen.review.layers.model import Correction
from truegreen.review.linking import Index
from truegreen.review.requirements.model import Requirement
from truegreen.review.rulebook import ActiveRule, Rulebook
from truegreen.review.rules.likeness import Likeness
from truegreen.review.suite import Suite

_CASES_FOR_LANGUAGE = 200


class Quote(msgspec.Struct, frozen=True):
    case: int  # its position
    text: str = ""  # by default its title
    row: int | None = None  # by default its first


class Hit(msgspec.Struct, frozen=True):
    """It counts against its first case or, with `on_requirement` or no case, its first requirement."""

    cases: tuple[Quote, ...] = ()
    requirements: tuple[str, ...] = ()
    message: str = ""  # a key of the rule's `messages`; empty for its `message`
    values: dict[str, object] = {}
    status: Status | None = None  # by default the rule's
    on_requirement: bool = False
    text: str = ""  # a message that is worded already
    correction: Correction | None = None

    @property
    def is_of_requirement(self) -> bool:
        return self.on_requirement or not self.cases


class Scene:
    """Rules see only masked text, so nothing that they quote can leak. `secrets` is what each case lost."""

    def __init__(self, suite: Suite, book: Rulebook) -> None:
        self.masker = book.masker()
        self.suite, self.secrets = self.masker.apply(suite)
        self.fingerprints = Fingerprints(suite)
        self.cases, self.book = self.suite.cases, book
        some = self.cases[:: len(self.cases) // _CASES_FOR_LANGUAGE + 1]
        self.language = language_of(
            " ".join(text for case in some for text in (case.title, *case.actions, *case.results))
        )
        self.glossary = Glossary(self.language, book.terms)

    @cached_property
    def all_can_refer(self) -> bool:
        return all(case.can_refer or links for case, links in zip(self.cases, self.suite.links, strict=True))

    @cached_property
    def likely(self) -> Likeness:
        return Likeness(self.cases, self.requirements, self.cited, self.glossary)

    def lacks_what_it_needs(self, rule: ActiveRule) -> bool:
        return rule.entry.needs is not None and self.suite.requirements is None

    def named(self, reference: str) -> list[str]:
        """The requirements that a reference leads to."""
        return [link.requirement for link in self._index.resolve(reference) if link.requirement]

    @cached_property
    def _index(self) -> Index:
        return Index([*self.requirements.values()])

    @cached_property
    def requirements(self) -> dict[str, Requirement]:
        """Of two with one id, the first."""
        found: dict[str, Requirement] = {}
        for one in self.suite.requirements or ():
            found.setdefault(one.id, one)
        return found

    @cached_property
    def cited(self) -> list[list[str]]:
        """The requirements of each case."""
        return [
            [*dict.fromkeys(one.requirement for one in links if one.requirement)]
            for links in self.suite.links
        ]

    @cached_property
    def citing(self) -> dict[str, list[int]]:
        """The cases of each requirement."""
        found: dict[str, list[int]] = {name: [] for name in self.requirements}
        for position, names in enumerate(self.cited):
            for name in names:
                found[name].append(position)
        return found


def texts_of(case: Case, parts: "list[Part] | None" = None) -> Iterator[tuple[str, int | None]]:
    """Each filled text of these parts, or of all, with its row."""
    whole = {
        "title": case.title,
        "preconditions": case.preconditions,
        "description": case.description,
        "module": case.module,
        "priority": case.priority,
        "data": case.data,
    }
    texts = [(part, text, case.row) for part, text in whole.items()]
    for step in case.steps:
        of_step = (("steps", step.action), ("data", step.data), ("expected", step.expected))
        texts += [(part, text, step.row or case.row) for part, text in of_step]
    texts += [
        ("expected", case.expected, case.row),
        *(("others", text, case.row) for text in case.others.values()),
    ]
    return ((text, row) for part, text, row in texts if text and (parts is None or part in parts))
