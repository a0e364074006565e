"""Putting payments on the statements."""

import re
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from ..firms import US
from ..model import CARD, EURO, MAIN, ZLOTY_PER, Booking, Invoice, Month, cents, day
from ..spelling import money

CARD_MARGIN = Decimal("1.035")


def _closed(when: date) -> bool:
    return when.weekday() > 4 or when == day(11)  # Independence Day


def book(m: Month, booking: Booking) -> None:
    """Move on to a day when the bank works and has no equal entry, which keeps the answers unambiguous."""
    taken = {b.booked for b in m.bookings if (b.statement, b.amount) == (booking.statement, booking.amount)}
    while booking.booked in taken or (booking.statement != CARD and _closed(booking.booked)):
        booking.booked += timedelta(1)
    assert day(1) <= booking.booked <= day(50), booking
    m.bookings.append(booking)


def _title(m: Month, invoice: Invoice, how: str) -> str:
    number = invoice.number
    if how == "split VAT":  # the fixed form of the Polish split payment
        return f"/VAT/{money(invoice.vat, '')}/IDC/{invoice.seller.tax_id}/INV/{number}/TXT/zapłata"
    if how == "sloppy number":
        bare = re.sub(r"^[A-Z]+[ /-]?", "", number).lstrip("0")
        forms = [f"fv {bare}", f"fa {re.sub('[/-]', ' ', bare)}", f"f-ra{bare.replace('/', '-').lower()}"]
        return m.rng.choice([form for form in forms if number not in form] or [f"fv {bare[:-5]}"])
    if how == "no number":
        return m.rng.choice(["zapłata za fakturę", "Przelew", "faktura listopad", "wg zamówienia"])
    if invoice.currency != "PLN":
        return m.rng.choice([number, f"Invoice {number}"])
    return m.rng.choice([number, f"Faktura {number}", f"Zapłata za fakturę nr {number}", f"FV nr {number}"])


def transfer(m: Month, paid: Invoice | list[Invoice], n: int = 0, how="exact number", title="", **changes):
    """Settle on day `n`, or about when due. `changes` overrides fields of the booking."""
    invoices = paid if isinstance(paid, list) else [paid]
    first = invoices[0]
    sign, party = (-1, first.seller) if first.buyer == US else (1, first.buyer)
    when = day(n) if n else min(first.due - timedelta(m.rng.randint(0, 4)), day(47))
    amount = sign * sum(invoice.gross for invoice in invoices)
    statement = MAIN if first.currency == "PLN" else EURO
    booking = Booking(
        statement, when, amount, title or _title(m, first, how), party, "payable", how, invoices
    )
    book(m, replace(booking, **changes))


def by_card(m: Month, invoice: Invoice, how: str = "card", early: int = 0) -> None:
    """An invoice that is not on record leaves its payment without a document."""
    foreign = invoice.currency != "PLN"
    made = invoice.issued - timedelta(early)
    drift = 1 + Decimal(m.rng.randint(-60, 60)) / 10000
    rate = ZLOTY_PER[invoice.currency] * CARD_MARGIN * drift if foreign else 1
    booking = Booking(
        CARD,
        made + timedelta(m.rng.randint(1, 2)),
        -cents(invoice.gross * rate),
        invoice.seller.descriptor,
        invoice.seller,
        "payable" if invoice.key else "missing",
        f"{how}, foreign currency" if foreign else how,
        [invoice] if invoice.key else [],
        "card",
        made,
        (abs(invoice.gross), invoice.currency),
    )
    book(m, booking)
