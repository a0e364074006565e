"""The three statements."""

from decimal import Decimal

from ..model import CARD, EURO, MAIN, Booking
from . import camt, card_csv, mt940

WRITERS = {MAIN: (mt940, "148306.52"), EURO: (camt, "12874.19"), CARD: (card_csv, "9412.77")}


def statements(bookings: list[Booking]) -> dict[str, bytes]:
    files = {}
    for name, (writer, opening) in WRITERS.items():
        own = sorted((b for b in bookings if b.statement == name), key=lambda b: b.booked)
        files[f"statements/{name}"] = writer.render(own, Decimal(opening))
    return files
