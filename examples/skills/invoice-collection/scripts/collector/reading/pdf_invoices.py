"""The fields of a text PDF, by its labels and by what corrections have taught."""

import re
from decimal import Decimal
from typing import NamedTuple, cast

from collector.dates import Order
from collector.reading import numbers, totals
from collector.reading.page import Page
from collector.reading.parties import brands_of, find_parties
from collector.reading.titles import INVOICE, Title, title_of
from collector.records import Company, Content, Invoice, Origin, Party
from collector.rules import ForIssuer
from collector.words import account_key, accounts_in, references_in, squash


class Part(NamedTuple):
    """Pages that are one document."""

    page: Page
    title: Title | None


class PdfInvoice(NamedTuple):
    invoice: Invoice
    doubts: dict[str, str]  # by field, where there is more to say than that it is missing
    is_for_others: bool


def parts_of(content: Content) -> list[Part]:
    """A reminder may have the invoice on its second page, and one file may hold several invoices."""
    texts: list[str] = []
    seen: set[str] = set()
    is_cover = False
    for at, text in enumerate(content.text.split("\f")):
        page = Page(text)
        title = title_of(page, content.headlines if at == 0 else ())
        number = squash(numbers.find_number(page, title)) if title and title.is_invoice else ""
        has_parties = re.search(r"sprzedawca|nabywca|bill to|seller|buyer|nip\b", page.folded)
        is_new = title and number and number not in seen and has_parties and numbers.written_date(page, title)
        if at == 0 or (is_new and not is_cover):
            texts.append(text)
        else:
            texts[-1] += f"\n{text}"
        is_cover = not title and (at == 0 or is_cover)
        seen.add(number)
    pages = [Page(text) for text in texts]
    return [Part(page, title_of(page, content.headlines if at == 0 else ())) for at, page in enumerate(pages)]


def read_pdf(
    part: Part, content: Content, origin: Origin, company: Company, rules: list[ForIssuer]
) -> PdfInvoice:
    page = part.page
    title = part.title or Title(INVOICE, page.cells[0], ".")
    taught = {rule.field: list(page.labels(re.escape(rule.label))) for rule in rules if rule.label}
    orders = [cast(Order, rule.value) for rule in rules if rule.field == "date_order"]

    issued = next(numbers.dates_at(page, taught.get("date", [])), None) or numbers.written_date(page, title)
    order = orders[-1] if orders else numbers.date_order(page, issued, origin.received)
    due = numbers.due_date(page)
    total = totals.find_total(page, title.what)
    if stated := totals.amounts_at(page, taught.get("amount", [])):
        is_negative = any(rule.field == "amount" and rule.value == "-" for rule in rules)
        amount: Decimal = -abs(stated[-1].amount) if is_negative else stated[-1].amount
        total = totals.Total(amount, totals.currency_of(page, stated[-1]))

    parties = find_parties(page, company, content.headlines, origin.sender)
    us = Party(company.name, company.tax_id) if parties.kind else Party()
    ours = set(map(account_key, company.accounts))
    invoice = Invoice(
        number=next(iter(numbers.numbers_at(page, taught.get("number", []))), "")
        or numbers.find_number(page, title, origin.name),
        date=issued.read(order) if issued else None,
        seller=us if parties.kind == "income" else parties.other,
        buyer=parties.other if parties.kind == "income" else us,
        amount=total.amount,
        currency=total.currency,
        kind=parties.kind,
        due=due.read(order) if due else None,
        payable=total.payable,
        is_correction=title.is_invoice and title.what != INVOICE,
        accounts=tuple(one for one in accounts_in(page.text) if one not in ours),
        references=references_in(f"{origin.name} {page.text}")[:60],
        brands=brands_of(page, company, origin.sender) if parties.kind == "cost" else (),
    )
    either = " or ".join(map(str, issued.readings.values())) if issued else ""
    doubts = {"amount": total.doubt, "date": either and f"the date ({either})"}
    return PdfInvoice(invoice, doubts, parties.is_for_others)
