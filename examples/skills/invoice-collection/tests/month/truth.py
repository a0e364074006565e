"""The answers."""

import json

from .firms import ACCOUNTS, US
from .model import EURO, Booking, Invoice, Month


def _invoice(invoice: Invoice) -> dict:
    assert invoice.routes, f"{invoice.key} is nowhere in the data"
    return {
        "key": invoice.key,
        "number": invoice.number,
        "date": invoice.issued.isoformat(),
        "seller": invoice.seller.name,
        "buyer": invoice.buyer.name,
        "seller_tax_id": invoice.seller.tax_id,
        "amount": str(invoice.gross),
        "currency": invoice.currency,
        "kind": "cost" if invoice.buyer == US else "income",
        "form": f"{invoice.layout}: {' + '.join(invoice.routes)}",
        "readable": invoice.readable,
    }


def _transaction(booking: Booking) -> dict:
    return {
        "statement": booking.statement,
        "date": booking.booked.isoformat(),
        "amount": str(booking.amount),
        "currency": "EUR" if booking.statement == EURO else "PLN",
        "title": booking.title,
        "invoices": [invoice.key for invoice in booking.invoices],
        "expect": booking.expect,
        "how": booking.how,
    }


def render(month: Month) -> bytes:
    bookings = sorted(month.bookings, key=lambda booking: (booking.statement, booking.booked))
    answers = {
        "company": {"name": US.name, "tax_id": US.tax_id, "accounts": list(ACCOUNTS.values())},
        "invoices": [_invoice(invoice) for invoice in month.invoices],
        "transactions": [_transaction(booking) for booking in bookings],
    }
    return json.dumps(answers, ensure_ascii=False, indent=1).encode()
