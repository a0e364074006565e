"""The company's own invoices, and what customers paid."""

from dataclasses import replace

from ..firms import FIRMS, US, colleague
from ..goods import basket
from ..model import Invoice, Month, cents, day
from ..spelling import slug
from .deliver import attach, post, to_ksef
from .issue import correct, record
from .pay import transfer

# customer, day, by mail, KSeF schema, how it is paid ("" if not at all, or in a way told below)
SALES = [
    ("jagodnik", 2, True, 3, "split VAT"),
    ("jesionka", 3, True, 0, "exact number"),
    ("dzwonek", 4, True, 0, ""),
    ("moewenkorn", 5, True, 0, "exact number"),
    ("muzeum", 6, False, 3, "exact number"),
    ("kosmelia", 9, True, 0, ""),
    ("dzwonek", 10, True, 0, ""),
    ("agrotryb", 12, True, 0, ""),
    ("szprycha", 13, True, 0, "no number"),
    ("fjallglimt", 16, True, 0, ""),
    ("zrenica", 17, True, 0, "sloppy number"),
    ("jesionka", 19, False, 2, "exact number"),
    ("jagodnik", 23, True, 0, "split VAT"),
    ("moewenkorn", 24, True, 0, "exact number"),
    ("szprycha", 25, True, 0, "sloppy number"),
    ("muzeum", 27, True, 0, ""),
    ("kosmelia", 30, True, 0, "exact number"),
    ("agrotryb", 30, True, 0, ""),
]


def _issue(m: Month, serial: int, customer: str, n: int) -> Invoice:
    buyer, lines, layout = FIRMS[customer], basket(m.rng, "swietlik"), US.layout
    if buyer.country != "PL":
        lines, layout = [replace(x, price=cents(x.price / 4), rate="np") for x in lines], "bilingual"
    return record(m, Invoice(US, buyer, f"SE/{serial}/11/2026", day(n), lines, buyer.currency, layout, ""))


def _mail(m: Month, invoice: Invoice) -> None:
    body = "Dzień dobry,\n\ndziękujemy za współpracę. Dokument w załączniku.\n\nAnna Łabędzka"
    if invoice.buyer.country != "PL":
        body = "Hello,\n\nthank you for your order. Our invoice is attached.\n\nAnna"
    file = attach(invoice, "own mail in copy", f"{slug(invoice.number, '-').lower()}.pdf")
    to = [f"ap@{invoice.buyer.domain}"]
    post(m, "office", invoice.issued, colleague("anna"), f"Świetlik: {invoice.number}", body, file, to=to)


def tell(m: Month) -> None:
    sold = {}
    for serial, (customer, n, mailed, version, how) in enumerate(SALES, 1):
        invoice = sold[customer, n] = _issue(m, serial, customer, n)
        if mailed:
            _mail(m, invoice)
        if version:
            to_ksef(m, invoice, version)
        if how:
            transfer(m, invoice, how=how)

    pair = [sold["dzwonek", 4], sold["dzwonek", 10]]
    transfer(m, pair, 27, "combined", " i ".join(invoice.number for invoice in pair))

    stand = sold["kosmelia", 9]
    less = correct(m, stand, 18, "KOR/1/11/2026", "Uznana reklamacja")
    _mail(m, less)
    to_ksef(m, less)
    transfer(m, [stand, less], 24, "net of a correction", f"{stand.number} po korekcie")

    slow = sold["agrotryb", 12]
    part = cents(round(slow.gross * 4 / 10, -2))
    transfer(m, slow, 26, "instalment", f"{slow.number} częściowo", amount=part)
    transfer(m, slow, 45, "instalment", f"dopłata do {slow.number}", amount=slow.gross - part)

    north = sold["fjallglimt", 16]
    transfer(m, north, 32, "short by bank charges", amount=north.gross - 12)
