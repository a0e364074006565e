"""What speaks for or against one transaction paying one invoice."""

import datetime
import re
from decimal import Decimal
from typing import NamedTuple

from collector.dates import months_in
from collector.matching.citations import document_numbers, echoes
from collector.money import money_in
from collector.names import LEGAL_FORM, has_brand, is_named, leads, tax_key
from collector.records import Invoice, Transaction
from collector.rules import ForPayee
from collector.words import fold, references_in, shape, squash

_BY_CARD = re.compile(
    r"\bkart(?:a|y|e|en\w*)\b|\bcard\b|\bvisa\b|mastercard|\bblik\b|\bpos[dc]?\b|\bccrd\b|\w ?\*\s?\w"
)
_GO_BETWEEN = re.compile(
    r"\b(?:paypal|payu|przelewy24|paypro|tpay|autopay|blue media|stripe|paddle|adyen|klarna)\b"
)


class Bill(NamedTuple):
    """A filed invoice, with amounts signed as the bank would book them."""

    id: str
    invoice: Invoice
    date: datetime.date
    amount: Decimal
    amounts: frozenset[Decimal]  # also the rest that it asks for after an advance


def bill_of(key: str, invoice: Invoice) -> Bill:
    sign = 1 if invoice.kind == "income" else -1
    amount = sign * (invoice.amount or Decimal(0))
    # If it asks for more, that is arrears, whose invoice must be here too.
    rest = sign * (invoice.payable or Decimal(0))
    amounts = frozenset({amount, rest if 0 < abs(rest) < abs(amount) else amount})
    return Bill(key, invoice, invoice.date or datetime.date.min, amount, amounts)


def is_by_card(payment: Transaction) -> bool:
    return bool(_BY_CARD.search(fold(f"{payment.type} {payment.title} {payment.name}")))


def payee_of(payment: Transaction) -> str:
    """What a rule knows the other side by. A payment service's account is every shop's."""
    is_shared = _GO_BETWEEN.search(fold(payment.name))
    return (
        shape(f"{payment.name} {payment.title}")
        if is_shared
        else payment.account or shape(payment.name or payment.title)
    )


def paid_in(payment: Transaction, currency: str) -> Decimal | None:
    """A payment abroad names its amount before the exchange."""
    if payment.currency == currency:
        return payment.amount
    stated = {
        abs(one.amount) for one in money_in(f"{payment.title} ; {payment.name}") if one.currency == currency
    }
    return stated.pop().copy_sign(payment.amount) if len(stated) == 1 else None


def same_party(payment: Transaction, bill: Bill, rules: list[ForPayee]) -> str:
    """How that is known, or nothing."""
    party, text = bill.invoice.other_party, f"{payment.name} {payment.title}"
    if payment.account and payment.account in bill.invoice.accounts:
        return "account"
    if any(one.party and one.payee == payee_of(payment) and is_named(one.party, party.name) for one in rules):
        return "a stored rule"
    if len(tax_id := tax_key(party.tax_id)) >= 8 and re.search(
        rf"(?<!\d){tax_id}(?!\d)", fold(text).replace("-", "")
    ):
        return "tax id"
    is_direct = payment.name and not _GO_BETWEEN.search(fold(payment.name))
    if is_named(party.name, payment.name if is_direct else text):
        return "name"
    # A payment service that we do not know still puts the shop's address in the title.
    if any(re.search(rf"\b{re.escape(brand)}\.[a-z]", fold(payment.title)) for brand in bill.invoice.brands):
        return "web address"
    if is_by_card(payment) and leads(party.name, payment.name or payment.title):
        return "name"
    is_firm = re.search(LEGAL_FORM, fold(party.name))
    is_descriptor = is_by_card(payment) or not is_direct or (not payment.account and is_firm)
    names = (party.name, *bill.invoice.brands)
    return "name" if is_descriptor and any(has_brand(name, text) for name in names) else ""


def shares_reference(payment: Transaction, bill: Bill) -> bool:
    """An order's or a contract's number, or the start of the invoice's own."""
    is_shared = set(references_in(payment.title)) & set(bill.invoice.references)
    return bool(is_shared) or echoes(bill.invoice.number, payment.title)


def objection(payment: Transaction, bill: Bill) -> str:
    """Against a payment that does not cite the invoice: its title is about something else."""
    if is_by_card(payment) or echoes(bill.invoice.number, payment.title):
        return ""
    if not re.search(r"pro ?-?forma|zamowieni|order|bestell|umow|contract|polis|klient", fold(payment.title)):
        # A KSeF number is the seller's tax id, the date of issue and a code. The XML does not have it.
        in_ksef = f"{tax_key(bill.invoice.seller.tax_id)}-{bill.date:%Y%m%d}-"
        cited = [one for one in document_numbers(payment.title) if not one.startswith(in_ksef)]
        if others := [one for one in cited if squash(one) not in bill.invoice.references]:
            return f"the title cites {others[0].upper()}"
    months = months_in(payment.title)
    # An invoice is for its own month, or for the one before or after.
    if months and not any((bill.date.month - month) % 12 in (0, 1, 11) for month in months):
        return "the title names another month"
    return ""


def lateness(payment: Transaction, bill: Bill) -> int | None:
    """0 within its term, 1 a little outside, 2 far outside, and None where it cannot be its payment."""
    days, due = (payment.date - bill.date).days, bill.invoice.due
    term = max((due - bill.date).days, 0) if due else 14
    if is_by_card(payment):
        is_at_term = due and abs(days - term) <= 3
        return (
            0 if -3 <= days <= 5 or is_at_term else 1 if -10 <= days <= 12 else 2 if abs(days) <= 20 else None
        )
    # From 26 days on, it could be the next month's payment of the same amount.
    return (
        0
        if -2 <= days <= term + 7
        else 1
        if -14 <= days <= max(25, term + 10)
        else 2
        if -30 <= days <= 120
        else None
    )
