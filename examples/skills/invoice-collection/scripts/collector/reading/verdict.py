"""Whether a document is an invoice that can be filed, one to ask about, or something else."""

import datetime
import re
from decimal import Decimal
from typing import cast

from msgspec.structs import replace

from collector.money import money_in
from collector.names import is_company
from collector.reading.pdf_invoices import parts_of, read_pdf
from collector.reading.titles import RECEIPT, speaks_of_invoice, subject_is_other
from collector.reading.xml_invoices import read_xml
from collector.records import Company, Content, Invoice, Kind, Origin, Party, Reading
from collector.rules import ForDocument, ForIssuer, ForSender, Rule, covers
from collector.words import fold, shape, squash
from collector.xml_files import parse_xml

_UNRELATED = Reading("skipped", "nothing in it speaks of an invoice", is_unrelated=True)
_FOR_OTHERS = "the company is neither its seller nor its buyer"


def interpret(key: str, content: Content, origin: Origin, company: Company, rules: list[Rule]) -> Reading:
    """A pure function, so that an eval case can ask it again. A document's words never give it orders."""
    taught = [one for one in rules if isinstance(one, ForIssuer) and has_mark(one.mark, content, origin)]
    is_trusted = any(isinstance(one, ForSender) and covers(one.sender, origin.sender) for one in rules)
    reading, doubts = _as_read(content, origin, company, taught, is_trusted)

    values = {one.field: one.value for one in taught if one.value and _applies(one, reading, content)}
    given = {one.field: one.value for one in rules if isinstance(one, ForDocument) and one.id == key}
    if ignored := (given or values).get("ignore"):
        return Reading("skipped", ignored, reading.invoice)
    if not given and reading.status != "invoice":
        return reading
    invoice = _with_values(
        reading.invoice, {str(field): value for field, value in (values | given).items()}, company
    )
    if lacking := _lacking(invoice, doubts):
        return Reading("held", f"could not read {', '.join(lacking)}", invoice)
    return Reading("invoice", invoice=invoice)


def has_mark(mark: str, content: Content, origin: Origin) -> bool:
    return mark == origin.sender if "@" in mark else squash(mark) in squash(content.text or content.xml)


def heading_of(content: Content) -> str:
    return shape(next(iter(content.headlines), content.text.strip().partition("\n")[0]))


def _applies(rule: ForIssuer, reading: Reading, content: Content) -> bool:
    number = reading.invoice.number
    match rule.field:
        case "ignore":
            # Never by a heading such as "Invoice", which the issuer's next real one has too.
            is_other = reading.status != "invoice" and not speaks_of_invoice(heading_of(content))
            return rule.only == (heading_of(content) if is_other else squash(number))
        case "kind":
            return rule.only == shape(number)
        case "currency":
            return not reading.invoice.currency
    return rule.field == "party"


def _as_read(
    content: Content, origin: Origin, company: Company, taught: list[ForIssuer], is_trusted: bool
) -> tuple[Reading, dict[str, str]]:
    """An invoice here may still lack fields."""
    root = parse_xml(content.xml) if content.xml else None
    if root is not None and (found := read_xml(root)):
        return _structured(*found, company), {}
    is_expected = is_trusted or speaks_of_invoice(origin.name.rpartition(": ")[2]) or origin.is_announced
    if content.form == "mail":
        return _mail(content, origin, is_trusted), {}
    if content.problem or not content.text.strip():
        # Scanners and phones give a file no telling name.
        return Reading(
            "held", content.problem or "it has no text"
        ) if is_expected or content.form == "pdf" else _UNRELATED, {}

    parts = parts_of(content)
    invoices = [one for one in parts if one.title and one.title.is_invoice]
    if len(invoices) > 1:
        return Reading("held", f"it holds {len(invoices)} invoices; save each to a folder source"), {}
    part = (invoices or parts)[0]
    invoice, doubts, is_for_others = read_pdf(part, content, origin, company, taught)
    if invoices or any(one.field == "number" and invoice.number for one in taught if not part.title):
        return Reading("held", _FOR_OTHERS, invoice) if is_for_others else Reading(
            "invoice", "", invoice
        ), doubts
    if part.title and part.title.what == RECEIPT:
        return Reading(
            "held", "it is a receipt, and its invoice is not here", invoice, is_pointer=True
        ), doubts
    if part.title:
        return Reading("skipped", f"it is {part.title.what}", invoice), doubts
    if is_trusted or (money_in(content.text) and (is_expected or invoice.amount)):
        return Reading("held", "it does not call itself an invoice", invoice), doubts
    return _UNRELATED, {}


def _structured(what: str, invoice: Invoice, company: Company) -> Reading:
    if what != "invoice":
        return Reading("skipped", f"it is {what}", invoice)
    we_sell, we_buy = is_company(company, invoice.seller), is_company(company, invoice.buyer)
    if not we_sell and not we_buy:
        return Reading("held", _FOR_OTHERS, invoice)
    kind: Kind | None = None if we_sell and we_buy else "income" if we_sell else "cost"
    return Reading("invoice", invoice=replace(invoice, kind=kind))


def _mail(content: Content, origin: Origin, is_trusted: bool) -> Reading:
    has_link = re.search(r"https?://", content.text)
    says_ready = re.search(
        r"pobie?r|dostepn|gotow|wystawi|download|available|ready|view|bereit|abruf", fold(content.text)
    )
    is_notice = speaks_of_invoice(origin.subject) and has_link and says_ready
    if is_trusted or (is_notice and not subject_is_other(origin.subject)):
        return Reading("held", "the invoice is not attached; download it to a folder source", is_pointer=True)
    return _UNRELATED


def _with_values(invoice: Invoice, values: dict[str, str], company: Company) -> Invoice:
    other, kind = invoice.other_party, cast(Kind | None, values.get("kind")) or invoice.kind
    if "kind" in values and kind != invoice.kind:
        named = (invoice.buyer, invoice.seller) if kind == "income" else (invoice.seller, invoice.buyer)
        other = next((one for one in named if one != Party() and not is_company(company, one)), Party())
    if "party" in values or kind != invoice.kind:
        other, us = replace(other, name=values.get("party", other.name)), Party(company.name, company.tax_id)
        invoice = (
            replace(invoice, seller=us, buyer=other)
            if kind == "income"
            else replace(invoice, seller=other, buyer=us)
        )
    amount = Decimal(values["amount"]) if "amount" in values else invoice.amount
    return replace(
        invoice,
        number=values.get("number", invoice.number),
        date=datetime.date.fromisoformat(values["date"]) if "date" in values else invoice.date,
        amount=amount,
        payable=None if "amount" in values else invoice.payable,
        currency=values.get("currency", invoice.currency),
        kind=kind,
    )


def _lacking(invoice: Invoice, doubts: dict[str, str]) -> list[str]:
    known = {
        "number": invoice.number,
        "date": invoice.date,
        "amount": invoice.amount is not None,
        "currency": invoice.currency,
        "party": invoice.other_party != Party(),
    }
    lacking = [doubts.get(field) or f"the {field}" for field, value in known.items() if not value]
    return lacking + ["the kind (cost or income?)"] * (not invoice.kind)
