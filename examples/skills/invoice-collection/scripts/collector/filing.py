"""Decides what becomes of a document, and where it belongs."""

import re

from collector.matching.citations import cites_whole
from collector.names import are_one
from collector.records import Document, Invoice
from collector.words import fold, squash


def decide(document: Document, filed: list[Document]) -> None:
    """Sets its status from its reading, and from what is filed already."""
    reading, invoice = document.reading, document.reading.invoice
    others = [one for one in filed if one.id != document.id]
    document.same_as, document.reason = "", reading.reason
    document.status = "filed" if reading.status == "invoice" else reading.status
    if reading.status == "skipped":
        return
    namesakes = [one for one in others if _share_number(invoice, one.reading.invoice)]
    twins = [one for one in namesakes if _agree(invoice, one.reading.invoice)]
    if reading.is_pointer:
        twins = [one for one in others if _points_to(document, one.reading.invoice)]
    if twins:
        document.status, document.same_as = "duplicate", twins[0].id
        document.reason = f"it is {twins[0].reading.invoice.number} again"
    elif namesakes and reading.status == "invoice":
        there = namesakes[0].reading.invoice
        document.status = "held"
        document.reason = (
            f"{namesakes[0].id} has its number, with {there.amount} {there.currency} on {there.date}; "
            "`correct --ignore` the one that is void"
        )


def _share_number(invoice: Invoice, other: Invoice) -> bool:
    """Many firms start their numbers again each year."""
    if not invoice.number or _number_key(invoice.number) != _number_key(other.number):
        return False
    is_other_year = invoice.date and other.date and invoice.date.year != other.date.year
    is_same_side = invoice.kind == other.kind and invoice.is_correction == other.is_correction
    return not is_other_year and is_same_side and are_one(invoice.other_party, other.other_party)


def _number_key(number: str) -> list[str]:
    """1/11 and 11/1 differ, but FV 1/11 and FV/1/11 do not."""
    return re.findall(r"\d+|[^\W\d_]+", fold(number))


def _agree(invoice: Invoice, other: Invoice) -> bool:
    return (invoice.amount, invoice.currency) == (other.amount, other.currency) and invoice.date in (
        None,
        other.date,
    )


def _points_to(document: Document, invoice: Invoice) -> bool:
    text = f"{document.origin.subject} {document.content.text}"
    is_telling = len(squash(invoice.number)) >= 8 and not re.fullmatch(
        r"(?:fv?)?\W*\d+/\d+/\d+", fold(invoice.number)
    )
    is_theirs = squash(invoice.other_party.name)[:6] in squash(f"{document.origin.sender} {text}")
    return invoice.kind == "cost" and (is_telling or is_theirs) and cites_whole(invoice.number, text)


def place_of(document: Document) -> str:
    """Only ASCII letters, digits and hyphens of its fields, and an extension of our own choice."""
    if document.status != "filed":
        return document.place and f"withdrawn/{document.place.rpartition('/')[2]}"
    invoice = document.reading.invoice
    party = invoice.other_party.name or invoice.other_party.tax_id
    words = (re.sub(r"[^a-z0-9]+", "-", fold(text))[:40].strip("-") for text in (party, invoice.number))
    name = "_".join([str(invoice.date), str(invoice.kind), *words, document.id])
    return f"{invoice.date:%Y/%m}/{name}.{document.extension}"
