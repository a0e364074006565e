"""From one corrected value to rules that might read the issuer's next invoice rightly."""

import re
from collections.abc import Iterator
from decimal import Decimal

from collector.dates import dates_in
from collector.money import money_in
from collector.reading.page import Cell, Page
from collector.reading.parties import other_tax_id
from collector.reading.verdict import heading_of
from collector.records import Company, Document
from collector.rules import Field, ForIssuer
from collector.words import shape, squash


def mark_of(document: Document, company: Company, party: str) -> str:
    """Best the issuer's tax id: a sender may be a colleague, or a service that mails for many."""
    text = document.content.text or document.content.xml
    tax_id = document.reading.invoice.other_party.tax_id or other_tax_id(Page(document.content.text), company)
    in_text = (one for one in (tax_id, party) if len(squash(one)) >= 5 and squash(one) in squash(text))
    return next(in_text, "" if not text else document.origin.sender)


def rules_to_try(
    document: Document, field: Field, value: str, mark: str, number: str
) -> Iterator[list[ForIssuer]]:
    """The caller keeps the first that gives the value."""
    page = Page(document.content.text)
    match field:
        case "ignore":
            for only in (squash(number), heading_of(document.content)):
                yield from [[ForIssuer(mark=mark, field=field, value=value, only=only)]] * bool(only)
        case "kind":
            yield [ForIssuer(mark=mark, field=field, value=value, only=shape(number))]
        case "party":
            yield from [[ForIssuer(mark=mark, field=field, value=value)]] * ("@" not in mark)
        case "currency":
            yield [ForIssuer(mark=mark, field=field, value=value)]
        case _:
            orders = [ForIssuer(mark=mark, field="date_order", value=one) for one in ("dmy", "mdy")] * (
                field == "date"
            )
            yield from ([one] for one in orders)
            sign = "-" * (field == "amount" and value.startswith("-"))
            for label in dict.fromkeys(_labels(page, field, value)):
                rule = ForIssuer(mark=mark, field=field, label=label, value=sign)
                yield from ([rule, *order] for order in ([], *([one] for one in orders)))


def _start_of(field: Field, value: str, cell: Cell) -> int | None:
    if field == "amount":
        return next(
            (one.start for one in money_in(cell.text) if abs(one.amount) == abs(Decimal(value))), None
        )
    if field == "date":
        return next(
            (one.start for one in dates_in(cell.text) if value in map(str, one.readings.values())), None
        )
    return at if (at := cell.text.find(value)) >= 0 else None


def _labels(page: Page, field: Field, value: str) -> Iterator[str]:
    """The words to the left of the value, or above it. A total stands last, and other fields first."""
    for cell in page.cells[:: -1 if field == "amount" else 1]:
        if (start := _start_of(field, value, cell)) is None:
            continue
        left = [one.folded for one in page.lines[cell.line] if one.column < cell.column][::-1]
        above = [
            one.folded for one in page.cells if 0 < cell.line - one.line <= 2 and cell in page.below(one)
        ]
        for text in (cell.folded[:start], *left, *above):
            # Digits differ from one invoice to the next.
            if len(label := re.split(r"\d", text)[-1].strip(" :.#,;-")) >= 2:
                yield label
