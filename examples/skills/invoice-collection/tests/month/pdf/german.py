"""Layouts in German."""

from functools import partial

from ..model import Invoice
from ..spelling import dotted, long_german, money, plain, spaced
from .blocks import postal, short_items
from .sheet import Sheet

cash = partial(money, group=".")


def _addressed(i: Invoice, family: str) -> Sheet:
    firm = i.seller
    s = Sheet(
        family, footer=f"{firm.name} · USt-IdNr. {firm.tax_id}\nIBAN {spaced(firm.iban)} · Seite {{page}}"
    )
    s.text(195, 22, firm.name, 15, bold=True, align="r")
    s.text(20, 48, postal(firm).replace("\n", " · "), 6.5)
    s.text(20, 55, f"{plain(postal(i.buyer))}\nPOLEN", 10)
    return s


def din(i: Invoice) -> Sheet:
    s, old = _addressed(i, "helvetica"), i.corrects
    facts = {
        "Belegnummer:" if old else "Rechnungs-Nr.:": i.number,
        "Datum:" if old else "Rechnungsdatum:": dotted(i.issued),
        "Lieferdatum:": dotted(i.sold),
        "Kunden-Nr.:": "20417",
        "Ihre USt-IdNr.:": f"PL{i.buyer.tax_id}",
    }
    s.pairs(130, 195, 52, facts, 9)
    s.text(20, 95, f"Gutschrift zur Rechnung {old.number}" if old else "Rechnung", 14, bold=True)
    s.text(20, 104, f"Sehr geehrte Damen und Herren,\n{i.note or 'wir berechnen Ihnen wie folgt:'}", 9)
    columns = "Bezeichnung:95l|Menge:20r|Einzelpreis €:30r|Gesamtpreis €:30r"
    y = s.table(115, columns, short_items(i, cash), x=20, size=9, fill="#e8e8e8")
    sums = {"Summe netto": i.net, "zzgl. 0 % USt.": i.vat, "Gesamtbetrag": i.gross}
    y = s.pairs(130, 194, y, {label: f"{cash(value)} €" for label, value in sums.items()}, 9.5)
    terms = "Der Betrag wird Ihnen erstattet." if old else f"Zahlbar ohne Abzug bis zum {dotted(i.due)}."
    s.text(20, y + 8, f"Steuerschuldnerschaft des Leistungsempfängers.\n{terms}", 9)
    return s


def factur_x(i: Invoice) -> Sheet:
    """The same letter, to which the XML is added afterwards."""
    return din(i)


def strip(i: Invoice) -> Sheet:
    s = _addressed(i, "times")
    s.text(20, 90, "RECHNUNG", 16, bold=True)
    row = ("K0418277", i.number, long_german(i.issued), f"PL{i.buyer.tax_id}")
    s.table(95, "Kundennummer:40l|Rechnungsnummer:45l|Datum:45l|USt-ID Kunde:45l", [row], x=20, size=10)
    y = s.table(116, "Leistung:100l|Anzahl:20r|Preis:25r|Netto:30r", short_items(i, cash), 20, 10, grid=True)
    sums = {"Zwischensumme": i.net, "MwSt. (Reverse Charge)": i.vat, "Rechnungsbetrag": i.gross}
    y = s.pairs(120, 194, y, {label: f"EUR {cash(value)}" for label, value in sums.items()}, 10)
    s.text(20, y + 10, f"Bitte überweisen Sie den Betrag innerhalb von {i.terms} Tagen.", 10)
    return s


LAYOUTS = [din, factur_x, strip]
