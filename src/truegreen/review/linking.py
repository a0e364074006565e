"""Which requirements each case names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from rapidfuzz import fuzz, process

from truegreen.review.cases.model import Case
from truegreen.review.requirements.model import Requirement
from truegreen.review.suite import Link, Suite

_ID = r"[A-Za-z][A-Za-z_-]{0,20}[-_.~ ]?\d+(?:[._-](?:[A-Za-z]{1,4}[-_]?)?\d+)*[a-z]?"
_NAME = re.compile(
    rf"(?<![A-Za-z\d])(?:[a-z]{{1,12}}~[\w.-]{{1,80}}~\d+|R-[a-z]{{6}}(?:-[a-z]+)?|{_ID}|\d+(?:\.\d+)*)"
    r"(?![A-Za-z\d])"
)
_RANGE = re.compile(r"(.*?)(\d+) ?(?:\.{2,3}|[–—~～…至到]| to | do | - ) ?(?:\1)?(\d+)")
_LONGEST_RANGE, _A_CHAPTER = 200, 12


def key_of(name: str) -> str:
    """The same for BR-01, br 1 and BR_001, but not for 1.10 and 11.0."""
    parts = re.findall(r"\d+|[^\W\d_]+", unicodedata.normalize("NFKC", name).casefold())
    return ".".join(part.lstrip("0") or "0" if part.isdecimal() else part for part in parts)


class Index:
    def __init__(self, requirements: list[Requirement]) -> None:
        self.ids: dict[str, list[str]] = defaultdict(list)
        self.titles: dict[str, list[str]] = defaultdict(list)
        above: dict[str, list[str]] = defaultdict(list)
        for one in requirements:
            self.ids[key_of(one.id)].append(one.id)
            for name in dict.fromkeys(map(key_of, one.under)):
                above[name].append(one.id)
            headings = [re.sub(r"^[\d.、\s]+", "", heading) for heading in one.section.split(" > ")]
            for name in dict.fromkeys(map(key_of, (one.text, *headings))):
                self.titles[name].append(one.id)
        self.ids = above | self.ids
        self._texts = {one.id: one.text for one in requirements}
        self._choices: dict[str, list[str]] = {}
        self.ids.pop("", None)
        self.titles.pop("", None)
        self._resolved: dict[str, list[Link]] = {}

    def resolve(self, reference: str) -> list[Link]:
        if reference not in self._resolved:
            self._resolved[reference] = list(self._links(reference))
        return self._resolved[reference]

    def narrowed(self, reference: str, case: Case) -> list[Link]:
        """One case does not test a whole chapter, so there it leads to the rule that it reads most like."""
        links = self.resolve(reference)
        if len(links) <= _A_CHAPTER or self._in_range(reference):
            return links
        if reference not in self._choices:
            self._choices[reference] = [
                self._texts.get(link.requirement or "", "").casefold() for link in links
            ]
        words = " ".join([case.title, *case.results]).casefold()
        closest = process.extractOne(words, self._choices[reference], scorer=fuzz.ratio)
        return [links[closest[2] if closest else 0]]

    def _links(self, reference: str) -> Iterator[Link]:
        whole = key_of(reference)
        if found := self.ids.get(whole) or self._in_range(reference) or self.titles.get(whole):
            yield from (Link(reference, one) for one in found)
            return
        names = _NAME.findall(unicodedata.normalize("NFKC", reference))
        # "Section 3.2" is a number, while in "BR-07 (at most 5 tries)" the 5 is none.
        names = [
            re.sub(r"^[A-Za-z]+ ", "", one) if key_of(one) not in self.ids and _is_prose(one) else one
            for one in names
        ]
        lettered = [one for one in names if not one[0].isdigit()]
        for name in lettered or names[:1]:
            yield from [Link(name, one) for one in self.ids.get(key_of(name), ())] or [Link(name, None)]
        if not names:
            yield Link(reference, None)

    def _in_range(self, reference: str) -> list[str]:
        found = _RANGE.fullmatch(reference.strip())
        if not found or not 0 < int(found[3]) - int(found[2]) <= _LONGEST_RANGE:
            return []
        names = [key_of(f"{found[1]}{number}") for number in range(int(found[2]), int(found[3]) + 1)]
        is_known = names[0] in self.ids and names[-1] in self.ids
        return [one for name in names for one in self.ids.get(name, ())] if is_known else []

    def mentioned(self, case: Case) -> list[Link]:
        """Ids in its title, tags or description. A bare number there is too likely something else."""
        names = _NAME.findall(" ".join([case.title, *case.tags, case.description, case.module]))
        known = [name for name in names if not name[0].isdigit() and not _is_prose(name)]
        return [Link(name, one) for name in known for one in self.ids.get(key_of(name), ())]


def _is_prose(name: str) -> bool:
    return re.match(r"[A-Za-z][a-z]+ \d", name) is not None


def linked(cases: list[Case], requirements: list[Requirement] | None) -> Suite:
    index = Index(requirements or [])
    links = []
    for case in cases:
        if requirements is None:
            found = [Link(reference, None) for reference in case.references]
        else:
            found = [link for reference in case.references for link in index.narrowed(reference, case)]
        links.append(tuple(dict.fromkeys(found or index.mentioned(case))))
    return Suite(cases, requirements, links)
