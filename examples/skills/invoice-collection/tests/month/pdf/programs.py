"""Layouts in the manner of Polish invoicing programs."""

from dataclasses import replace
from functools import partial

from ..firms import ACCOUNTS
from ..ksef import reference
from ..model import EURO, ZLOTY_PER, Invoice
from ..spelling import dashed, domestic, dotted, in_words, money, spaced
from .blocks import ITEMS, items, postal, registry, short_items, signatures, vat_table
from .sheet import Sheet


def cloud(i: Invoice) -> Sheet:
    s = Sheet()
    s.text(15, 22, f"{i.title or 'Faktura'} numer {i.number}", 12, bold=True)
    s.text(15, 30, f"Data wystawienia: {i.seller.town}, {i.issued}\nData sprzedaży: {i.sold}")
    s.text(15, 38.5, f"Termin płatności: {i.due}\nPłatność: {i.paid or 'przelew'}")
    s.rule(49)
    for x, label, party in ((15, "Sprzedawca", i.seller), (110, "Nabywca", i.buyer)):
        s.text(x, 56, label, bold=True)
        s.text(x, 61, f"{postal(party)}\nNIP {party.tax_id}")
    s.text(15, 80, f"Rachunek: {domestic(i.seller.iban)}")
    y = s.table(88, ITEMS, items(i), grid=True, fill="#eeeeee")
    sums = {"Wartość netto": i.net, "Wartość VAT": i.vat, "Wartość brutto": i.gross}
    y = s.pairs(135, 195, y, {label: f"{money(value)} PLN" for label, value in sums.items()})
    s.rule(y + 2)
    owed = {"Kwota opłacona": f"{money(i.settled)} PLN", "Do zapłaty": f"{money(i.left)} PLN"}
    y = s.pairs(15, 48, y + 9, owed | {"Słownie": in_words(i.left)}, align="l")
    s.prose(15, y + 5, i.note)
    return s


def boxed(i: Invoice) -> Sheet:
    s = Sheet(footer=f"Magazynier GT 1.74   {i.number}   Strona {{page}}")
    cash = partial(money, group="\xa0")
    heads = {"Miejsce wystawienia": i.seller.town, "Data zakończenia dostawy/usług": i.sold}
    for n, (label, value) in enumerate((heads | {"Data wystawienia": i.issued}).items()):
        s.box(135, 12 + n * 11, 60, 5, "#dddddd")
        s.text(165, 15.6 + n * 11, label, 7.5, align="c")
        s.text(165, 21 + n * 11, str(value), bold=True, align="c")
    for x, label, party in ((15, "Sprzedawca", i.seller), (108, "Nabywca", i.buyer)):
        s.box(x, 48, 87, 5, "#dddddd")
        s.text(x + 43, 51.6, label, align="c")
        s.text(x + 1, 58, f"{postal(party)}\nNIP: {dashed(party.tax_id)}")
    s.text(16, 75, domestic(i.seller.iban))
    s.text(105, 87, f"Faktura VAT {i.number} oryginał", 12, bold=True, align="c")
    y = s.room(s.table(93, ITEMS, items(i, cash), grid=True, fill="#dddddd"), 85)
    y = vat_table(s, y, i, cash, "Razem:", grid=True)
    s.box(100, y - 2, 95, 7, "#dddddd")
    s.pairs(101, 194, y + 3, {"Razem do zapłaty:": cash(i.gross)}, 11)
    s.text(195, y + 10, f"Słownie: {in_words(i.gross)}", 7.5, align="r")
    how = f"Zapłacono ({i.paid}):" if i.paid else "Pozostało do zapłaty:"
    s.text(15, y + 18, f"{how} {cash(i.gross)}\nW terminie: {i.due}\nDokument magazynowy: WZ {i.order}/2026")
    signatures(s, y + 46)
    return s


def erp(i: Invoice) -> Sheet:
    s = Sheet(footer=f"{registry(i.seller)}\nOptimus ERP, wersja 2026.5.1    Strona: {{page}}")
    s.text(15, 18, f"{postal(i.seller)}\nNIP: {dashed(i.seller.tax_id)}")  # a letterhead, with no label
    s.box(115, 13, 80, 14, "#e4e4e4")
    s.text(155, 19, f"{i.title or 'Faktura VAT'}\nnr {i.number}", 10.5, bold=True, align="c")
    dates = {"Data wystawienia:": dotted(i.issued), "Data dostawy / wykonania usługi:": dotted(i.sold)}
    s.pairs(116, 194, 33, dates, 8, labels_first=True)
    s.text(15, 44, f"Nr rachunku: {domestic(i.seller.iban)}")
    s.text(15, 55, f"Nabywca:\n{postal(i.buyer)}\nNIP: PL {i.buyer.tax_id}")
    s.text(115, 55, f"Odbiorca:\n{postal(i.buyer)}")
    columns = "Lp.:9r|Nazwa towaru/usługi:81l|Ilość:14r|J.m.:14l|VAT:14r|Cena netto:23r|Wartość netto:25r"
    y = s.table(82, columns, [(*row[:4], row[6], *row[4:6]) for row in items(i)], fill="#e4e4e4")
    s.table(y, "Forma płatności:30l|Termin:24l|Kwota:24r", [("przelew", dotted(i.due), money(i.gross))])
    y = vat_table(s, y, i, total="Razem:")
    s.text(15, y + 3, f"Razem do zapłaty   {money(i.gross)} PLN", 11, bold=True)
    s.text(15, y + 9, f"Słownie: {in_words(i.gross)}")
    s.text(15, y + 15, f"Zapłacono: {money(i.settled)} PLN        Pozostaje: {money(i.left)} PLN")
    s.prose(15, y + 23, i.note)
    signatures(s, y + 50)
    return s


def official(i: Invoice) -> Sheet:
    """What KSeF's own viewer prints."""
    s = Sheet()
    s.text(15, 20, "Krajowy System e-Faktur", 14)
    s.text(195, 18, "Numer Faktury:", align="r")
    s.text(195, 25, i.number, 14, bold=True, align="r")
    s.text(195, 31, f"Faktura podstawowa\nNumer KSeF: {reference(i)}", align="r")
    s.rule(40)
    for x, label, party in ((15, "Sprzedawca", i.seller), (110, "Nabywca", i.buyer)):
        s.text(x, 47, label, 10, bold=True)
        s.text(x, 53, f"NIP: {party.tax_id}\nNazwa: {party.name}\n\nAdres\n{party.street}\n{party.city}", 8)
    s.text(15, 85, "Szczegóły", 10, bold=True)
    s.prose(15, 91, f"Data wystawienia, z zastrzeżeniem art. 106na ust. 1 ustawy: {dotted(i.issued)}", 80, 8)
    s.prose(110, 91, f"Data dokonania lub zakończenia dostawy towarów: {dotted(i.sold)}", 80, 8)
    y = s.table(104, ITEMS, items(i, partial(money, group="")), grid=True)
    s.text(195, y, f"Kwota należności ogółem: {money(i.gross, '')} PLN", 10, bold=True, align="r")
    s.text(15, y + 12, f"Płatność\nForma płatności: Przelew\nTermin płatności: {dotted(i.due)}")
    s.text(110, y + 12, f"Numer rachunku bankowego\n{i.seller.iban[2:]}")
    return s


def correction(i: Invoice) -> Sheet:
    s, old = Sheet(), i.corrects
    s.text(195, 16, f"{i.seller.town}, {dotted(i.issued)}", align="r")
    s.text(105, 27, f"Faktura korygująca nr {i.number}", 13, bold=True, align="c")
    s.text(105, 34, f"do faktury nr {old.number} z dnia {dotted(old.issued)}", align="c")
    for x, label, party in ((15, "Sprzedawca:", i.seller), (110, "Nabywca:", i.buyer)):
        s.text(x, 46, f"{label}\n{postal(party)}\nNIP: {party.tax_id}")
    y = s.text(15, 72, f"Data wystawienia korekty: {dotted(i.issued)}\nPrzyczyna korekty: {i.note}") + 4
    change = {line.name: line.quantity for line in i.lines}
    after = replace(old, lines=[replace(x, quantity=x.quantity + change.get(x.name, 0)) for x in old.lines])
    for label, state in (("Przed korektą", old), ("Po korekcie", after)):
        s.text(15, y, label, bold=True)
        y = s.table(y + 2, ITEMS, items(state), grid=True)
        y = s.text(195, y - 1, f"Razem {label.lower()}: {money(state.gross)}", align="r")
    y = vat_table(s, y + 2, i, total="Różnica", grid=True)
    label = "Do zwrotu" if i.gross < 0 else "Do zapłaty"
    s.text(195, y + 2, f"{label}: {money(abs(i.gross))} PLN", 11, bold=True, align="r")
    return s


def bilingual(i: Invoice) -> Sheet:
    s = Sheet()
    s.text(15, 22, f"Faktura / Invoice {i.number}", 13, bold=True)
    dates = {"Data wystawienia / Issue date:": i.issued, "Data sprzedaży / Sale date:": i.sold}
    s.pairs(115, 195, 30, dates | {"Termin płatności / Due date:": i.due})
    s.text(15, 52, f"Sprzedawca / Seller\n{postal(i.seller)}\nNIP / VAT ID: PL{i.seller.tax_id}")
    s.text(110, 52, f"Nabywca / Buyer\n{postal(i.buyer)}\nNIP / VAT ID: {i.buyer.tax_id}")
    columns = "Nazwa / Description:90l|Ilość / Qty:24r|Cena / Unit price:32r|Wartość / Net value:34r"
    y = s.table(80, columns, short_items(i, money), grid=True, fill="#eeeeee")
    s.text(195, y, f"Do zapłaty / Total due: {money(i.gross)} EUR", 10, bold=True, align="r")
    rate = ZLOTY_PER["EUR"]
    s.text(15, y + 12, f"Kurs NBP / Exchange rate: 1 EUR = {rate} PLN ({money(i.gross * rate)} PLN)")
    s.text(15, y + 18, f"Odwrotne obciążenie / Reverse charge\nIBAN: {spaced(ACCOUNTS[EURO])}")
    return s


LAYOUTS = [cloud, boxed, erp, official, correction, bilingual]
