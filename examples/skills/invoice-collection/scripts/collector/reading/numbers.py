"""An invoice's number, and its dates."""

import datetime
import re
from collections.abc import Iterable, Iterator

from collector.dates import Order, Written, dates_in, order_shown
from collector.reading.page import Label, Page
from collector.reading.titles import INVOICE, Title, speaks_of_invoice
from collector.words import accounts_in, squash

_NO = r"(?:numer|number|nummer|numero|nr|no|n ?°|num|id|#)"
_OWN_NUMBER = (
    r"(?:numer|nr\.?) (?:faktury korygujacej|korekty)|(?:credit note|credit memo|gutschrifts?)[ -]?"
    + _NO
    + "?"
)
_NUMBER = (
    rf"(?:numer|nr\.?) (?:e-?)?(?:faktury(?: vat)?|dokumentu|rachunku(?! ?:? ?\d\d ?\d{{4}}| bank))(?! kory"
    rf"| pier| ksef)|faktura(?: vat)? {_NO}|(?:(?:vat |tax )?invoice|document|rechnungs?|beleg|factuur"
    rf"|facture)[ -]?{_NO}|{_NO} de (?:la )?facture|re\.?-nr"
)
_BEFORE_NUMBER = re.compile(
    rf"(?i)(?:\([^)]*\)(?!\w)|[\s:.#/|–),-]|{_NO}(?![a-z/-])|(?:vat|invoice|faktura|rechnung|orygina[łl]"
    r"|original|kopia|duplikat|credit note|korekta)(?![a-z/]))*"
)
_TOKEN = re.compile(r"(?:\(\w\)|[A-Z]{1,5} )?[^\W_]+(?:(?:[_./-]| ?/ ?(?!\d\d\.\d\d\.\d))[^\W_]+)*")

_ISSUED = (
    r"(?:miejsce i )?data(?: i miejsce)? (?:wystawienia|wyst\.|faktury|dokumentu|korekty)(?: faktury"
    r"| korekty)?(?! duplikatu| kory| pier)|wystawion[oa](?: w)?(?: dniu| dnia)?|(?:(?:vat |tax )?invoice"
    r"|issue|document|credit note) date|date (?:of issue|of invoice|issued)|issued(?: on)?|(?:rechnungs"
    r"|ausstellungs|beleg|gutschrifts|factuur)[ -]?datum|date (?:de (?:la )?factur(?:e|ation)|d'emission)"
)
_DATED = r"(?:data|date|datum|dated|dnia|dn\.|den|le|z dnia|vom|billing date)(?=\W*(?:$|\d|\w+\.? \d))"
_DUE = (
    r"termin(?: platnosci| zaplaty)?|(?:platne|zaplac|zaplata|do zaplaty) do(?: dnia)?|data platnosci"
    r"|(?:payment )?due(?: date| on| by)?|date due|pay by|fallig(?:keit|keitsdatum| am| bis)?|zahlbar bis"
    r"|zahlungsziel|(?:date d')?echeance|vervaldatum"
)
_NOT_ENGLISH = re.compile(r"faktur|rechnung|factuu?r|sprzedawca")


def number_in(text: str) -> str:
    """At the start of the text."""
    lead = _BEFORE_NUMBER.match(text)
    match = _TOKEN.match(text, lead.end() if lead else 0)
    if not match or not re.search(r"\d", match[0]):
        return ""
    # 12/11/2026 is a usual number in Poland, but 12.11.2026 and 12 November 2026 are not.
    is_date = any(one.start == 0 and not one.has_slashes for one in dates_in(text[match.start() :]))
    return "" if is_date and not re.search(r"\d/|\d{4}-\d\d-\d\d\S", match[0]) else match[0]


def numbers_at(page: Page, labels: Iterable[Label]) -> list[str]:
    """Without the start of an account's number, which "Nr rachunku" also leads."""
    texts = (text for label in labels for text in page.values(label) if not accounts_in(text[:40]))
    return list(filter(None, map(number_in, texts)))


def _candidates(page: Page, title: Title) -> list[str]:
    """Likeliest first. On a correction, "invoice number" is mostly the corrected one's."""
    pattern = rf"^{_NO}(?=\W*$| ?/[a-z ]+$|\W+\S*\d|\W+[a-z]{{1,3}} \d)"
    bare = [one for one in page.labels(pattern) if abs(one.cell.line - title.cell.line) <= 4]
    is_bare_title = not _BEFORE_NUMBER.sub("", title.rest, count=1)
    in_title = list(filter(None, [number_in(title.rest)]))
    at_title = numbers_at(page, bare) + numbers_at(page, [Label(title.cell, "")] * is_bare_title)
    labelled = numbers_at(page, page.labels(_NUMBER))
    if title.what == INVOICE:
        return in_title + labelled + at_title
    names_the_other = "korekta faktury" in title.cell.folded
    own = numbers_at(page, page.labels(_OWN_NUMBER))
    return own + in_title * (not names_the_other) + at_title + labelled + in_title * (" do " in page.folded)


def find_number(page: Page, title: Title, file_name: str = "") -> str:
    """Most issuers put the number in the file's name, so that settles between places, or finds one."""
    found, name = _candidates(page, title), squash(file_name.rpartition(": ")[2])
    if not found:
        words = (number_in(word) for cell in page.cells[:60] for word in cell.text.split())
        found = [one for one in words if len(one) >= 6 and not one.isdigit() and squash(one) in name]
    named = [one for one in found if len(squash(one)) >= 5 and squash(one) in name]
    is_titled = title.what != INVOICE and number_in(title.rest) in found[:1]
    return next(iter(found if is_titled else named + found), "")


def dates_at(page: Page, labels: Iterable[Label]) -> Iterator[Written]:
    for label in labels:
        for text in page.values(label):
            text = re.sub(r"^,[^:]*: ", "", text)  # KSeF's own label cites the law
            # A town may come first, but not another label.
            found = [one for one in dates_in(text)[:1] if one.start <= 30 and ":" not in text[: one.start]]
            yield from found


def written_date(page: Page, title: Title) -> Written | None:
    own = re.split(r"(?i) (?:do|zur?|to|for) ", title.rest)[0]
    in_title = re.search(r"(?i) (?:z dnia|z dn\.|z|vo[mn]|du|dated|of|issued (?:at|on)) (.+)", own)
    dated = sorted(page.labels(_DATED), key=lambda one: abs(one.cell.line - title.cell.line))
    found = [
        *dates_at(page, page.labels(_ISSUED)),
        *(dates_in(in_title[1])[:1] if in_title else ()),
        *dates_at(page, (one for one in dated if _is_of_the_document(page, one))),
        *_after_a_town(page),
    ]
    # A till prints one date, with no label.
    all_dates = dates_in(page.text)
    is_sole = len({str(one.readings) for one in all_dates}) == 1 and not due_date(page)
    return found[0] if found else all_dates[0] if is_sole else None


def _is_of_the_document(page: Page, label: Label) -> bool:
    """And not of the corrected invoice, or the heading of a column of dates."""
    is_column = not label.rest and sum(bool(dates_in(one.text)) for one in page.below(label.cell)) > 1
    return not is_column and not speaks_of_invoice(label.cell.text)


def _after_a_town(page: Page) -> Iterator[Written]:
    for cell in (cell for line in page.lines[:20] for cell in line):
        if town := re.match(r"[a-z][a-z -]{2,24}, ", cell.folded):
            yield from (one for one in dates_in(cell.text) if one.start == town.end())


def due_date(page: Page) -> Written | None:
    return next(dates_at(page, page.labels(_DUE)), None)


def date_order(page: Page, issued: Written | None, received: datetime.date | None) -> Order | None:
    """From other dates, the language, or the one reading that is shortly before the message."""
    if _NOT_ENGLISH.search(page.folded):
        return "dmy"
    if shown := order_shown(dates_in(page.text)):
        return shown
    readings = issued.readings.items() if issued else ()
    recent = [order for order, day in readings if received and -1 <= (received - day).days <= 20]
    return recent[0] if len(recent) == 1 else None
