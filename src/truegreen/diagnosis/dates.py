"""Dates as pages and tests write them."""

import re
from contextlib import suppress
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(_MONTHS)})(?:r?uary|ch|il|e|y|ust|t|(?:t?em|o)?ber)?\b\.?"


def dates_in(text: str, today: date, years: bool = True) -> set[date]:
    """Both readings of 03/04/2026. What a date leaves out is taken from today."""
    if not any(map(str.isdigit, text)):
        return set()
    text = text[:20_000].lower()
    found = [
        (int(y), int(m), int(d))
        for y, m, d in re.findall(r"(?<!\d)(\d{4})[-/](\d\d?)[-/](\d\d?)(?!\d)", text)
    ]
    for a, b, year in re.findall(r"(?<![\d.])(\d\d?)[./-](\d\d?)[./-](\d{4})\b", text):
        found += [(int(year), int(a), int(b)), (int(year), int(b), int(a))]
    if any(month in text for month in _MONTHS):
        spelled = re.findall(rf"\b{_MONTH} (\d\d?)(?:st|nd|rd|th)?\b(?:,? (\d{{4}}))?", text)
        spelled += [
            (m, d, y)
            for d, m, y in re.findall(rf"\b(\d\d?)(?:st|nd|rd|th|\.)? {_MONTH}(?:,? (\d{{4}}))?", text)
        ]
        found += [
            (int(year or today.year), _MONTHS.index(month) + 1, int(day)) for month, day, year in spelled
        ]
    if not found and years:
        found = [
            (int(year), today.month, min(today.day, 28))
            for year in re.findall(r"(?<![\d.,$€£#-])20[1-4]\d(?![\d]|[.,]\d)", text)
        ]
    days = set()
    for parts in found:
        with suppress(ValueError):
            days.add(date(*parts))
    return days
