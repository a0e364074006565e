"""Layouts of firms that bill by the thousand."""

from datetime import timedelta
from functools import partial
from random import Random

from ..ids import digits
from ..model import Invoice
from ..spelling import dashed, domestic, dotted, in_words, long_polish, money
from .blocks import ITEMS, items, postal, registry, vat_table
from .sheet import Sheet


def _small_print(i: Invoice) -> str:
    firm = i.seller
    return f"{firm.name}, {firm.street}, {firm.city}, NIP {dashed(firm.tax_id)}\n{registry(firm)}"


def telecom(i: Invoice) -> Sheet:
    s, rng = Sheet(footer=_small_print(i) + "    strona {page}"), Random(i.number)
    start = i.issued - timedelta(31)
    s.text(15, 24, i.seller.name.split()[0].lower(), 22, bold=True)
    s.text(115, 50, postal(i.buyer).upper())
    s.text(15, 72, "Dzień dobry, oto Twoje rozliczenie", 13)
    facts = {
        "numer konta klienta": digits(i.seller.name, 9),
        "okres rozliczeniowy": f"{dotted(start)} - {dotted(i.issued - timedelta(1))}",
        "numer faktury": i.number,
        "data wystawienia": dotted(i.issued),
    }
    s.pairs(15, 60, 81, facts, align="l")
    s.box(15, 103, 180, 32, "#fdeedd")
    sums = {"Kwota bieżącej faktury": i.gross, "Zaległość z poprzednich okresów": i.arrears}
    s.pairs(20, 190, 111, {label: f"{money(value)} zł" for label, value in sums.items()}, 9)
    s.pairs(20, 190, 124, {"Razem do zapłaty": f"{money(i.gross + i.arrears)} zł"}, 12)
    s.text(20, 131, f"Zapłać do {dotted(i.due)} na rachunek {domestic(i.seller.iban)}")
    s.text(15, 150, "Dobierz drugi numer za 29,99 zł miesięcznie. Oferta ważna do 31.12.2026.")
    s.text(15, s.turn(), f"FAKTURA VAT nr {i.number}", 11, bold=True)
    s.text(15, 32, f"Sprzedawca\n{postal(i.seller)}\nNIP {dashed(i.seller.tax_id)}")
    s.text(110, 32, f"Nabywca\n{postal(i.buyer)}\nNIP {i.buyer.tax_id}")
    y = vat_table(s, s.table(58, ITEMS, items(i), fill="#fdeedd"), i, total="Suma")
    calls = [
        (
            dotted(start + timedelta(n * 2 // 3)),
            f"60{n % 10} xxx {rng.randint(100, 999)}",
            n * 7 % 23 + 1,
            "0,00",
        )
        for n in range(44)
    ]
    s.table(y, "Data:35l|Numer:65l|Minuty:40r|Opłata:40r", calls)
    return s


def energy(i: Invoice) -> Sheet:
    s, cash = Sheet(footer=_small_print(i)), partial(money, group=".")
    s.text(15, 18, f"{postal(i.seller)}\nNIP {dashed(i.seller.tax_id)}", 8)
    s.text(115, 34, f"Nabywca:\n{postal(i.buyer)}\nNIP {i.buyer.tax_id}")
    s.text(15, 62, f"Rozliczenie za energię elektryczną - Faktura VAT nr {i.number}", 10, bold=True)
    s.text(15, 68, f"z dnia {i.issued:%d/%m/%Y}, za okres od 01/10/2026 do 31/10/2026")
    used = i.lines[0].quantity
    columns = "Licznik:35l|Data odczytu:35l|Wskazanie poprzednie:40r|Wskazanie bieżące:40r|Zużycie kWh:30r"
    y = s.table(75, columns, [("71840266", "31/10/2026", 48211, 48211 + used, used)], grid=True)
    y = vat_table(s, s.table(y, ITEMS, items(i, cash), grid=True), i, cash, "Ogółem")
    s.text(15, y + 3, f"Należność do zapłaty: {cash(i.gross)} zł     Termin: {i.due:%d/%m/%Y}", 10, bold=True)
    slip = {
        "nazwa odbiorcy": i.seller.name,
        "nr rachunku odbiorcy": domestic(i.seller.iban),
        "kwota": f"PLN {money(i.gross, '')}",
        "nazwa zleceniodawcy": i.buyer.name,
        "tytułem": i.number,
    }
    s.text(15, 205, "Polecenie przelewu / wpłata gotówkowa", 7)
    for n, (label, value) in enumerate(slip.items()):
        s.box(15, 208 + n * 11, 130, 10)
        s.text(16, 211 + n * 11, label, 5.5)
        s.text(18, 216 + n * 11, value, 9)
    return s


def courier(i: Invoice) -> Sheet:
    s, cash = Sheet(size=(297, 210), footer=_small_print(i)), partial(money, group="", point=".")
    s.text(15, 20, "FAKTURA VAT", 15, bold=True)
    columns = "Numer faktury:55l|Nr klienta:40l|Data sprzedaży:43l|Data wystawienia:43l|Termin zapłaty:43l"
    row = (i.number, "418822", *(f"{when:%Y.%m.%d}" for when in (i.sold, i.issued, i.due)))
    s.table(26, columns, [row], size=8.5, grid=True, fill="#ffe9a8")
    s.text(15, 50, f"Sprzedawca:\n{postal(i.seller)}\nNIP PL{i.seller.tax_id}")
    s.text(150, 50, f"Płatnik:\n{postal(i.buyer)}\nNIP {i.buyer.tax_id}")
    y = vat_table(s, s.table(76, ITEMS, items(i, cash)), i, cash)
    s.text(15, y + 4, f"Kwota do zapłaty PLN {cash(i.gross)}", 11, bold=True)
    s.text(15, y + 11, f"Indywidualny rachunek: {i.seller.iban[2:]}")
    s.text(15, s.turn(), f"Specyfikacja do faktury {i.number}", 10, bold=True)
    first = i.lines[0]
    rows = [(digits(f"{i.number}{n}", 13), first.name, cash(first.price)) for n in range(first.quantity)]
    s.table(27, "List przewozowy:60l|Usługa:120l|Netto:40r", rows)
    return s


def letter(i: Invoice) -> Sheet:
    s = Sheet(footer=_small_print(i))
    s.text(15, 20, i.seller.name.upper(), 12, bold=True)
    s.rule(24)
    s.text(120, 44, f"{postal(i.buyer)}\nNIP nabywcy: {i.buyer.tax_id}")
    facts = {
        "Dokument": "FAKTURA",
        "Numer": i.number,
        "Data wystawienia": long_polish(i.issued),
        "Umowa nr": f"{digits(i.seller.name, 5)}/PO/24",
        "Data umowy": "18 marca 2024 r.",
    }
    s.pairs(15, 48, 44, facts, align="l", labels_first=True)
    y = vat_table(s, s.table(78, ITEMS, items(i), grid=True), i, total="OGÓŁEM", grid=True)
    request = (
        f"Prosimy o wpłatę kwoty {money(i.gross)} zł (słownie: {in_words(i.gross, 'zł')}) do dnia "
        f"{long_polish(i.due)} na rachunek {domestic(i.seller.iban)}. Za opóźnienie naliczamy odsetki."
    )
    s.prose(15, y + 5, request)
    return s


LAYOUTS = [telecom, energy, courier, letter]
