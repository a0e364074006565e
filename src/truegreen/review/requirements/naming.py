"""Gives each rule its id: the document's own, or one that follows from its words alone."""

import re
import string
import unicodedata
from collections import Counter

from truegreen.core.text import digest, shorten
from truegreen.review.requirements.blocks import Place
from truegreen.review.requirements.found import Found
from truegreen.review.requirements.headings import Stance
from truegreen.review.requirements.model import Requirement
from truegreen.review.requirements.wording import is_title

# Spaces, hyphens and quotation marks differ between the formats of one document.
_MEANINGFUL = re.compile(r"[^\W_]|[<>=≤≥%+✓✔✗✘×√]|(?<=\d)[.,](?=\d)")


def named(found: list[Found]) -> tuple[list[Requirement], list[str]]:
    warnings = [_withdrawal(one) for one in found if _is_withdrawn(one)]
    rules = _without_mentions([one for one in found if not _is_withdrawn(one)])
    names = [one.id or f"R-{_letters(6, one.text)}" for one in rules]
    counts = Counter(names)
    first: dict[str, Found] = {}
    taken: Counter[str] = Counter()
    requirements = []
    for one, name in zip(rules, names, strict=True):
        original = first.setdefault(name, one)
        under = [parent for parent in dict.fromkeys(one.scope.under) if parent != one.id]
        if one.id and original is not one:
            name, under = f"{name}-{_letters(4, one.text)}", [*under, one.id]
            warnings.append(
                f"{one.id} is defined twice, at {_where(original.place)} and at {_where(one.place)}. "
                f"Both are kept, the later one as {name}."
            )
        elif not one.id and counts[name] > 1:
            name = f"{name}-{_letters(4, *one.scope.context, *map(_topic, one.scope.section[-2:]))}"
        taken[name] += 1
        if taken[name] > 1:  # nothing but their order tells these apart
            name += _letters(4, str(taken[name]))
        requirements.append(_requirement(one, name, under))
    return requirements, warnings


def _requirement(one: Found, name: str, under: list[str]) -> Requirement:
    return Requirement(
        id=name,
        text=one.text,
        section=" > ".join(one.scope.section),
        line=one.place.line,
        has_own_id=name == one.id,
        under=under,
        context=" > ".join(one.scope.context),
        page=one.place.page,
        sheet=one.place.sheet,
    )


def _without_mentions(rules: list[Found]) -> list[Found]:
    """An id that is defined elsewhere is only cited: after a sentence, or beside its title in an index."""
    defined = {one.id for one in rules if not one.is_cited and not is_title(one.text)}
    defined |= {name for one in rules for name in one.scope.under if name != one.id}
    kept = []
    seen = set()
    for one in rules:
        if one.is_cited and one.id in defined:
            one.id = ""
        is_repeated = (one.id, _normalised(one.text)) in seen
        if not one.id or not (is_repeated or (one.id in defined and is_title(one.text))):
            kept.append(one)
        seen.add((one.id, _normalised(one.text)))
    return kept


def _is_withdrawn(one: Found) -> bool:
    return one.is_withdrawn or one.scope.stance is Stance.WITHDRAWN


def _withdrawal(one: Found) -> str:
    name = one.id or f'"{shorten(one.text, 60)}"'
    return f"{name} at {_where(one.place)} is struck out or withdrawn, so it is no rule."


def _where(place: Place) -> str:
    if place.sheet is not None:
        return f"row {place.line} of sheet {place.sheet}"
    return f"line {place.line}" + (f" of page {place.page}" if place.page else "")


def _topic(heading: str) -> str:
    """Without its number, which changes when a section is added before it."""
    return re.sub(r"^(?:[\d.\s]+|[（(]?[一二三四五六七八九十]+[、）)])", "", heading)


def _letters(count: int, *texts: str) -> str:
    """No digits, since a reader could take them for a value from the document."""
    number = int(digest(*map(_normalised, texts)), 16)
    return "".join(string.ascii_lowercase[number // 26**place % 26] for place in range(count))


def _normalised(text: str) -> str:
    return "".join(_MEANINGFUL.findall(unicodedata.normalize("NFKC", text).casefold()))
