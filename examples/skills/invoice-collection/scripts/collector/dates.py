"""Dates as people write them. 03/04/2026 has two readings, and both are kept."""

import datetime
import re
from contextlib import suppress
from typing import Literal, NamedTuple

from collector.words import fold

Order = Literal["dmy", "mdy"]

_MONTHS = (
    "jan|sty",
    "feb|lut|fev",
    "mar|maer|mrz|maart|mrt",
    "apr|kwi|avr",
    "may|maj|mai|mei",
    "jun|cze|juin",
    "jul|lip|juil",
    "aug|sie|aou",
    "sep|wrz",
    "oct|okt|paz",
    "nov|lis",
    "dec|dez|gru",
)
_NAME = rf"(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_DATE = re.compile(
    r"(?<![\w/])(?:(?P<y1>(?:19|20)\d\d)(?P<s1>[-./])(?P<m1>\d\d?)(?P=s1)(?P<d1>\d\d?)"
    r"|(?P<d2>\d\d?)(?P<s2>[-./]) ?(?P<m2>\d\d?)(?P=s2) ?(?P<y2>(?:19|20)?\d\d)"
    rf"|(?P<d3>\d\d?)(?:\.|st|nd|rd|th|er)?[ -]?(?P<m3>{_NAME}),?[ -]?(?P<y3>(?:19|20)\d\d|(?<=-)\d\d)"
    rf"|(?P<m4>{_NAME}) (?P<d4>\d\d?)(?:st|nd|rd|th)? ?,? (?P<y4>(?:19|20)\d\d))(?![\d/])"
)


class Written(NamedTuple):
    readings: dict[Order, datetime.date]
    start: int
    end: int
    has_slashes: bool

    def read(self, order: Order | None) -> datetime.date | None:
        days = set(self.readings.values())
        return days.pop() if len(days) == 1 else self.readings[order] if order else None


def dates_in(text: str) -> list[Written]:
    found = []
    for match in _DATE.finditer(fold(text)):
        form = next(one for one in "1234" if match[f"y{one}"])
        year, day, word = int(match[f"y{form}"]), int(match[f"d{form}"]), match[f"m{form}"]
        named = (number for number, names in enumerate(_MONTHS, 1) if re.match(names, word))
        month = next(named, 0) or int(word)
        pairs: dict[Order, tuple[int, int]] = {"dmy": (month, day)}
        if match["s2"] == "/":
            pairs["mdy"] = (day, month)
        readings = {}
        for order, pair in pairs.items():
            with suppress(ValueError):
                readings[order] = datetime.date(year + 2000 * (year < 100), *pair)
        if readings:
            found.append(Written(readings, match.start(), match.end(), match["s2"] == "/"))
    return found


def order_shown(dates: list[Written]) -> Order | None:
    """One date such as 25/11/2026 settles the others."""
    orders = {next(iter(one.readings)) for one in dates if one.has_slashes and len(one.readings) == 1}
    return orders.pop() if len(orders) == 1 else None


def months_in(text: str) -> set[int]:
    """Those that a title names in Polish, or as 11/2026."""
    stems = "stycz lut[ey] marz?[ce] kwie[ct] maja?\\b czerw lip[ic] sierp wrzes pazdz listopad grud".split()
    named = {
        number for number, stem in enumerate(stems, 1) if re.search(rf"\bza (?:\S+ )?{stem}", fold(text))
    }
    return named | {
        int(one)
        for one in re.findall(r"(?<![\w/.-])(?<!umowy )(?<!umowa )(?<!nr )(0?[1-9]|1[0-2])[/.]20\d\d\b", text)
    }
