"""Where something stands, in the reader's language. The JSON always says it in English."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from sys import maxsize

import msgspec

from truegreen.core.evidence import Evidence
from truegreen.core.text import path_parts, shorten
from truegreen.review.model import Review, ScoredCase
from truegreen.review.places import place_of
from truegreen.review.requirements.model import Requirement
from truegreen.review.views.wording import Wording, inline

# What `place_of` writes after the path. Evidence names its sheet and its page nowhere else.
_AFTER_PATH = re.compile(r"(?:, sheet (.*?))?(?:, page (\d+))?(?:, (row|line|paragraph) (\d+))?", re.DOTALL)
_FEW_FILES = 3


class Place(msgspec.Struct, frozen=True):
    path: str = ""
    sheet: str = ""
    page: str = ""
    unit: str = ""
    row: int | None = None


def place(item: Evidence | ScoredCase | Requirement) -> Place:
    if isinstance(item, Evidence):
        ref = item.ref
    elif isinstance(item, ScoredCase):
        ref = place_of(item.path, item.sheet, item.row)
    else:
        ref = place_of(item.path, item.sheet, item.line, item.page)
    found = _AFTER_PATH.fullmatch(ref.removeprefix(item.path) if item.path else f", {ref}")
    sheet, page, unit, row = found.groups("") if found else ("",) * 4
    return Place(item.path or "", sheet, page, unit, int(row) if row else None)


class Places:
    """Among a few files, a name alone tells them apart."""

    def __init__(self, say: Wording, paths: Iterable[str | None]) -> None:
        self.say = say
        names = {path: (path_parts(path) or [path])[-1] for path in set(paths) if path}
        self._names = names if len({*names.values()}) == len(names) <= _FEW_FILES else {}

    @classmethod
    def of(cls, review: Review, say: Wording) -> "Places":
        return cls(say, [*(one.path for one in review.sources), *(one.path for one in review.evidence)])

    def file(self, path: str) -> str:
        return self._names.get(path, path)

    def __call__(self, item: Evidence | ScoredCase | Requirement, with_file: bool = True) -> str:
        say, at = self.say, place(item)
        parts = (
            self.file(at.path) * with_file,
            at.sheet and say("place.sheet", name=at.sheet),
            at.page and say("place.page", number=at.page),
            at.unit and say(f"place.{at.unit}", number=at.row),
        )
        return inline(say.joined(parts))

    def named(self, item: Evidence) -> str:
        """Such as "TC-2 (cases.csv, row 3)"."""
        if item.kind == "correction":
            return self.say("correction", name=inline(item.ref))
        return self.say.aside(inline(item.subject), self(item)) if item.subject else self(item)

    def quotation(self, item: Evidence, longest: int | None = None) -> str:
        named, excerpt = self.named(item), self.say.quoted(shorten(inline(item.excerpt), longest or maxsize))
        return self.say.labelled(named, excerpt) if excerpt else named


class CaseFinder:
    """Evidence names a case by its id, which a file may use twice, and by the row of one of its steps."""

    def __init__(self, review: Review) -> None:
        self._starts: dict[tuple[str | None, str, str], list[tuple[int, int]]] = defaultdict(list)
        for position, case in enumerate(review.cases):
            self._starts[case.id, case.path, case.sheet or ""].append((case.row or 0, position))

    def position(self, item: Evidence) -> int | None:
        at = place(item)
        starts = self._starts.get((item.subject, at.path, at.sheet))
        if item.kind != "case" or not starts:
            return None
        return starts[max(bisect_right(starts, at.row or 0, key=lambda start: start[0]) - 1, 0)][1]
