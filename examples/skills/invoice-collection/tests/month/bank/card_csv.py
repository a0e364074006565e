"""CSV in the style of PKO BP: cp1250, newest first, the description spread over unnamed columns."""

import csv
import io
from decimal import Decimal

from ..ids import digits
from ..model import Booking
from ..spelling import domestic, money, plain

HEADER = "Data operacji,Data waluty,Typ transakcji,Kwota,Waluta,Saldo po transakcji,Opis transakcji,,,,"
COUNTRIES = {"PL": "POLSKA", "US": "STANY ZJEDNOCZONE", "IE": "IRLANDIA", "DE": "NIEMCY"}


def _description(booking: Booking) -> tuple[str, list[str]]:
    party = booking.party
    if booking.channel == "fee":
        return "Opłata", [booking.title]
    if booking.channel == "transfer":
        sender = [f"Rachunek nadawcy: {domestic(party.iban)}", f"Nazwa nadawcy: {party.name.upper()}"]
        return "Przelew na rachunek", [*sender, f"Tytuł: {booking.title}"]
    value, currency = booking.original
    return "Płatność kartą" if booking.amount < 0 else "Zwrot płatności kartą", [
        f"Tytuł: 000498849 74{digits(f'{booking.made}{value}', 21)}",
        f"Lokalizacja: Kraj: {COUNTRIES[party.country]} Miasto: {plain(party.town)} Adres: {booking.title}",
        f"Data i czas operacji: {booking.made}",
        f"Oryginalna kwota operacji: {money(value, '')} {currency}",
        "Numer karty: 425125******3807",
    ]


def render(bookings: list[Booking], opening: Decimal) -> bytes:
    rows, balance = [], opening
    for booking in bookings:
        balance += booking.amount
        kind, cells = _description(booking)
        dates = [booking.booked, booking.made or booking.booked]
        rows.append([*dates, kind, f"{booking.amount:+}", "PLN", f"{balance:+}", *(cells + [""] * 4)[:5]])
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows([HEADER.split(","), *reversed(rows)])
    return out.getvalue().encode("cp1250")
