"""Honest coincidences that mislead whoever matches on one field alone."""

from ..goods import item
from ..model import Month
from .deliver import send, to_ksef
from .issue import cost
from .pay import transfer


def tell(m: Month) -> None:
    # Equal amounts, paid in the opposite order: only the payee tells them apart.
    cleaning = cost(m, "lsnienie", 5, [item("Sprzątanie biura", "600.00")])
    alarm = cost(m, "puchacz", 6, [item("Monitoring obiektu", "600.00")])
    send(m, cleaning)
    to_ksef(m, alarm)
    transfer(m, alarm, 12, "equal amount elsewhere, no number", "monitoring")
    transfer(m, cleaning, 18, "equal amount elsewhere, no number", "za usługę")

    # Sole traders all count from one each month.
    design = cost(
        m, "wierzbieta", 9, [item("Projekt graficzny stoiska", "2800.00", "zw")], number="1/11/2026"
    )
    wiring = cost(m, "cwiklak", 4, number="1/11/2026")
    for invoice in (design, wiring):
        send(m, invoice, "anna")
        transfer(m, invoice, how="same number elsewhere")
    extra = cost(m, "wierzbieta", 30, [item("Wizualizacje 3D", "450.00", "zw", 3)], number="4/11/2026")
    send(m, extra, "anna")
    transfer(m, extra, how="no number", title="wizualizacje")

    # One number begins the other, and the route has a flat price.
    route = [item("Transport Poznań - Kielce, ryczałt", "1450.00")]
    trips = [cost(m, "zurawik", n, route, number=f"FV/2026/11/{s}") for n, s in ((2, 1), (9, 12))]
    for invoice in trips:
        send(m, invoice, "piotr")
    transfer(m, trips[1], 17, "number extends another")
    transfer(m, trips[0], 24, "number begins another")
