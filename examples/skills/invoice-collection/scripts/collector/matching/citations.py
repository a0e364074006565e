"""An invoice's number in a payment's title, however it was typed."""

import functools
import re
from typing import NamedTuple

from collector.dates import dates_in
from collector.words import fold, squash

_MONTHS = {name: at for at, name in enumerate("i ii iii iv v vi vii viii ix x xi xii".split(), 1)}


class Citation(NamedTuple):
    start: int
    end: int
    is_whole: bool  # with the letters of its series


@functools.cache
def _patterns(number: str) -> list[re.Pattern[str]]:
    """The whole number, and then the number without the letters that lead it."""
    parts = re.findall(r"\d+|[^\W\d_]+", fold(number))
    bare = parts[next((at for at, part in enumerate(parts) if part.isdigit()), 0) :]
    return [_pattern(parts), *([_pattern(bare)] if bare != parts and len("".join(bare)) >= 3 else [])]


def _pattern(parts: list[str]) -> re.Pattern[str]:
    # Banks break a title's lines anywhere, and people drop zeros.
    spelled = ["(?:0 ?)*" * part.isdigit() + " ?".join(part.lstrip("0") or "0") for part in parts]
    apart = r"[\W_]{0,3}".join(spelled)
    start = r"(?<!\d)(?<!\d[/.-])" if parts and parts[0].isdigit() else r"(?:(?<![a-z])|(?<=fv)|(?<=nr))"
    end = r"(?!\d|[/-]\d|[.,]\d\d\b(?![/-]))" if parts and parts[-1].isdigit() else r"(?![a-z]|[/-]\d)"
    return re.compile(f"{start}{apart}{end}" if parts else r"(?!)")


def citation(number: str, title: str) -> Citation | None:
    text = fold(title)
    wanted = [one.lstrip("0") for one in re.findall(r"\d+", number)]
    for at, pattern in enumerate(_patterns(number)):
        for match in pattern.finditer(text):
            # 1/11/2026 is not 11/1/2026, though both may be typed as 1112026.
            typed = [one.lstrip("0") for one in re.findall(r"\d+", match[0].replace(" ", ""))]
            is_regrouped = len(typed) == len(wanted) and typed != wanted
            is_date = not re.search(r"[a-z/]", match[0]) and dates_in(match[0]) and match[0] != number
            is_introduced = re.search(r"(?:f-?r[ay]|fv|faktur\w*|invoice|nr)\W*$", text[: match.start()])
            if not is_regrouped and (is_introduced or not is_date):
                return Citation(match.start(), match.end(), at == 0)
    return None


def _groups(text: str) -> list[str]:
    """Its numbers, with a Roman month as digits and a year in two."""
    parts = re.findall(r"\d+|(?<=[/-])[ivx]+(?=[/-])", fold(text))
    return [str(_MONTHS.get(one) or re.sub(r"^20(?=\d\d$)", "", one).lstrip("0")) for one in parts]


def echoes(number: str, title: str) -> bool:
    """A shortened number, as "fv 3005" is of 3005/MAG/2026. It counts only beside party and amount."""
    wanted = _groups(number)
    words = re.findall(
        r"(?:^|(?:\bf\.|f-?r[ay]|\bf[avs]|faktur\w*|invoice|\bnr)[\s.:/-]*)(\d[\w/-]*)", fold(title)
    )
    typed = map(_groups, [*words, *document_numbers(title)])
    return any(one and one in (wanted[: len(one)], wanted[-len(one) :] * (len(one[0]) >= 3)) for one in typed)


def cites_whole(number: str, text: str) -> bool:
    return bool((found := citation(number, text)) and found.is_whole)


def is_telling(number: str) -> bool:
    """So unusual that two firms would hardly both use it. FV/12/11/2026 is not."""
    rest = re.sub(r"20\d\d|^f[avs]*t?|^inv|^re", "", fold(number))
    return len(squash(rest)) >= 7


def document_numbers(title: str) -> list[str]:
    """What looks like the number of some document, and is no date or month."""
    text = fold(title)
    for date in (one for one in dates_in(text) if not one.has_slashes):
        text = text[: date.start] + " " * (date.end - date.start) + text[date.end :]
    numbers = re.findall(
        r"(?<![\w/-])[a-z0-9]+(?:[/-][a-z0-9]+)+|(?<=faktura )\d+|(?<=invoice )\d+|(?<=fv )\d+", text
    )
    month = r"(?:\d\d?|[ivx]+)[/-]20\d\d|20\d\d[/-]\d\d|\d\d-\d{3}"
    return [one for one in numbers if len(re.findall(r"\d", one)) >= 3 and not re.fullmatch(month, one)]
