"""Layouts of sole traders: a web app, a word processor, a program from the nineties."""

from functools import partial

from ..model import Invoice
from ..spelling import dashed, domestic, in_words, long_polish, money, percent, plain
from .blocks import ITEMS, items, postal, short_items, signatures, vat_table
from .sheet import Sheet


def minimal(i: Invoice) -> Sheet:
    s = Sheet(footer="Wystawiono w serwisie fakturka.example")
    s.box(0, 0, 210, 4, "#2a7ab0")
    s.text(120, 22, "Faktura", 20)
    s.text(120, 29, f"Nr: {i.number}", 10)
    dates = {"Wystawiona w dniu": f"{i.issued:%d-%m-%Y}", "Data wykonania usługi": f"{i.sold:%d-%m-%Y}"}
    s.pairs(120, 195, 37, dates)
    for x, label, party in ((15, "NABYWCA", i.buyer), (110, "SPRZEDAWCA", i.seller)):
        s.text(x, 56, label, 7, bold=True)
        s.text(x, 62, f"{postal(party)}\nNIP: {party.tax_id}")
    y = vat_table(s, s.table(86, ITEMS, items(i)), i)
    s.box(15, y, 180, 20, "#e8f2f9")
    s.text(20, y + 6, "Sposób płatności", 7)
    s.text(75, y + 6, "Termin płatności", 7)
    s.text(190, y + 6, "Do zapłaty", 7, align="r")
    s.text(20, y + 14, i.paid or "przelew", 10)
    s.text(75, y + 14, f"{i.due:%d-%m-%Y}", 10)
    s.text(190, y + 14, f"{money(i.left)} zł", 13, bold=True, align="r")
    s.text(15, y + 28, f"Numer konta: {domestic(i.seller.iban)}\n{i.note}")
    return s


def homemade(i: Invoice) -> Sheet:
    s, cash = Sheet("serif"), partial(money, group=".")
    s.text(190, 24, f"{i.seller.town}, dnia {long_polish(i.issued)}", 10, align="r")
    s.text(105, 44, f"FAKTURA NR {i.number}", 15, align="c")
    s.text(22, 60, f"Sprzedawca:\n{postal(i.seller)}\nNIP {dashed(i.seller.tax_id)}", 10)
    s.text(22, 92, f"Nabywca:\n{postal(i.buyer)}\nNIP {dashed(i.buyer.tax_id)}", 10)
    columns = "Nazwa usługi:90l|Ilość:18r|Cena:28r|Wartość:30r"
    y = s.table(122, columns, short_items(i, cash), x=22, size=9, grid=True)
    s.text(22, y + 2, f"Należność ogółem: {cash(i.gross)} zł\n(słownie: {in_words(i.gross, 'zł')})", 10)
    terms = f"Płatne przelewem w ciągu {i.terms} dni na konto:\n{domestic(i.seller.iban)}"
    s.text(22, y + 18, "Zapłacono gotówką." if i.paid else terms, 10)
    s.text(
        22, y + 34, "Zwolnienie z VAT na podstawie art. 113 ust. 1 ustawy o podatku od towarów i usług.", 8
    )
    signatures(s, y + 62)
    return s


def legacy_lines(i: Invoice) -> list[str]:
    cash, bar = partial(money, group="", point="."), "-" * 88
    sides = [
        [label, *postal(party).upper().split("\n"), f"NIP {dashed(party.tax_id)}"]
        for label, party in (("SPRZEDAWCA:", i.seller), ("NABYWCA:", i.buyer))
    ]
    lines = [f"{i.seller.town.upper()}, dn. {i.issued:%d.%m.%y}".rjust(88), ""]
    lines += [f"F A K T U R A   V A T   Nr {i.number}".center(88), "ORYGINAL / KOPIA".center(88), ""]
    lines += [f"{left:46}{right}" for left, right in zip(*sides, strict=True)]
    lines += [bar, f"|Lp|{'Nazwa':30}|Ilosc|Jm  |{'Cena':>8}|{'Netto':>9}|St.|{'VAT':>8}|{'Brutto':>9}|", bar]
    for n, x in enumerate(i.lines, 1):
        sums = f"{cash(x.net):>9}|{percent(x.rate):>3}|{cash(x.vat):>8}|{cash(x.gross):>9}|"
        lines.append(f"|{n:2}|{x.name.upper():30}|{x.quantity:5}|{x.unit:4}|{cash(x.price):>8}|{sums}")
    lines += [bar, f"RAZEM: {cash(i.net):>9}     {cash(i.vat):>8} {cash(i.gross):>9}".rjust(87), ""]
    lines += [f"DO ZAPLATY: ****{cash(i.gross)} zl", f"Slownie: {in_words(i.gross, 'zl')}"]
    lines += [
        f"Platnosc: {i.paid or 'przelew'}, termin {i.due:%d.%m.%y}",
        f"Konto: {domestic(i.seller.iban)}",
    ]
    return [plain(line) for line in lines]


def legacy(i: Invoice) -> Sheet:
    s = Sheet("courier")
    s.text(14, 20, "\n".join(legacy_lines(i)), 9.5)
    return s


LAYOUTS = [minimal, homemade, legacy]
