"""Bookings that need no invoice, and bookings whose document never came."""

from dataclasses import replace
from decimal import Decimal

from ..firms import ACCOUNTS, FIRMS, US, payee
from ..goods import item
from ..model import CARD, EURO, MAIN, Booking, Month, cents, day
from .deliver import link_only
from .issue import draft
from .pay import book, by_card, transfer


def _no_invoice(m: Month) -> None:
    def entry(statement, n, amount, title, party, how):
        channel = "transfer" if party else "fee"
        book(m, Booking(statement, day(n), cents(amount), title, party, "no_invoice", how, channel=channel))

    office, zus = payee("Urząd Skarbowy Centrum Rozliczeniowe"), payee("Zakład Ubezpieczeń Społecznych")
    for n, form, low in ((20, "PIT-4", 1900), (25, "VAT-7", 9000)):
        entry(
            MAIN, n, -m.rng.randint(low, low + 900), f"/TI/N{US.tax_id}/OKR/26M10/SFP/{form}", office, "tax"
        )
    for n, month in ((13, 10), (45, 11)):
        entry(
            MAIN, n, -Decimal(m.rng.randint(880000, 940000)) / 100, f"Składki {month}/2026", zus, "insurance"
        )
    for name, wage in (
        ("Anna Łabędzka", "6412.38"),
        ("Piotr Grzęda", "6188.04"),
        ("Igor Trzósło", "4706.91"),
    ):
        entry(MAIN, 27, f"-{wage}", "Wynagrodzenie za listopad 2026", payee(name), "wages")
    entry(MAIN, 30, "-45.00", "Opłata za prowadzenie rachunku", None, "fee")
    entry(MAIN, 30, "-31.50", "Prowizja za przelewy ELIXIR 11/2026", None, "fee")
    entry(EURO, 30, "-6.00", "Opłata za prowadzenie rachunku walutowego", None, "fee")
    entry(CARD, 30, "-9.00", "Opłata miesięczna za kartę 425125******3807", None, "fee")
    for source, target, n, out, into, title in (
        (MAIN, CARD, 16, "5000.00", "5000.00", "Zasilenie karty"),
        (EURO, MAIN, 24, "2000.00", "8471.40", "Przewalutowanie EUR/PLN kurs 4,2357"),
    ):
        entry(source, n, f"-{out}", title, replace(US, iban=ACCOUNTS[target]), "own transfer")
        entry(target, n, into, title, replace(US, iban=ACCOUNTS[source]), "own transfer")


def _missing(m: Month) -> None:
    for descriptor, city, n, price in (
        ("RESTAURACJA POD LIPKA", "81-340 Gdynia", 18, "231.71"),
        ("PARKING TARGI P2", "25-672 Kielce", 4, "56.91"),
        ("PAYLO*kolejbilet", "00-905 Warszawa", 25, "145.53"),
    ):
        shop = replace(payee(descriptor, city=city), descriptor=descriptor)
        by_card(m, replace(draft(m, "naftella", n, [item("", price)]), seller=shop), "card, no document")
    by_card(m, draft(m, "naftella", 22, [item("", "5.07", quantity=27)]), "card, known supplier")

    link_only(m, FIRMS["wyzyna"], 17, "Faktura W/2291/2026 na kwotę 1 131,60 zł jest do pobrania w panelu.")
    for seller, n, price, title, how in (
        ("wyzyna", 26, "920.00", "Faktura W/2291/2026", "link only"),
        ("slojewicz", 20, "2150.00", "fv 14/2026 lada recepcyjna", "never sent"),
        ("lsnienie", 44, "600.00", "FV 9/12/2026", "recurring amount, later invoice"),
    ):
        transfer(m, draft(m, seller, n, [item("", price)]), n, how, title, invoices=[], expect="missing")
    title, how = "Zapłata za SE/14/10/2026", "customer pays an October invoice"
    book(m, Booking(MAIN, day(5), cents("7915.05"), title, FIRMS["jesionka"], "missing", how))


def tell(m: Month) -> None:
    _no_invoice(m)
    _missing(m)
