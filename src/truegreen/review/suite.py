"""Cases, requirements, and what leads from the one to the other."""

import msgspec

from truegreen.review.cases.model import Case
from truegreen.review.requirements.model import Requirement


class Link(msgspec.Struct, frozen=True):
    reference: str  # as the case has it
    requirement: str | None  # None where it names nothing that is known


class Suite(msgspec.Struct, frozen=True):
    cases: list[Case]
    requirements: list[Requirement] | None  # None where no document was given
    links: list[tuple[Link, ...]]  # of each case
