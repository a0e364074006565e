"""Layouts of sales that are paid on the spot."""

from datetime import timedelta

from ..model import Invoice
from ..spelling import dashed, dotted, money, percent
from .blocks import postal, registry, vat_table
from .sheet import Sheet


def till(i: Invoice) -> Sheet:
    s = Sheet(size=(80, 190))
    y = s.text(40, 15, f"{postal(i.seller)}\nNIP {dashed(i.seller.tax_id)}", 7, align="c")
    y = s.pairs(4, 76, y + 2, {f"{i.issued:%d-%m-%Y}": f"nr wydr. {i.order}"}, 7)
    y = s.text(40, y + 3, f"FAKTURA\nnr: {i.number}", 9, bold=True, align="c")
    y = s.text(4, y + 2, f"Nabywca:\n{postal(i.buyer).upper()}\nNIP nabywcy: {i.buyer.tax_id}", 7) + 3
    for x in i.lines:
        y = s.text(4, y, x.name.upper(), 7)
        y = s.text(
            76, y, f"{x.quantity} {x.unit} x{money(x.gross / x.quantity)}  {money(x.gross)}A", 7, align="r"
        )
    s.rule(y, 4, 76)
    sums = {"Sprzedaż opodatk. A": i.gross, "Wartość netto": i.net, "PTU A 23%": i.vat, "SUMA PTU": i.vat}
    y = s.pairs(4, 76, y + 5, {label: money(value, "") for label, value in sums.items()}, 7)
    y = s.pairs(4, 76, y + 3, {"SUMA PLN": money(i.gross, "")}, 11)
    s.pairs(4, 76, y + 2, {i.paid.upper(): money(i.gross, ""), "Kasa 2": "Kasjer 14"}, 7)
    return s


def shop(i: Invoice) -> Sheet:
    s = Sheet(footer=registry(i.seller))
    s.text(15, 22, i.seller.domain, 16, bold=True)
    s.text(15, 34, f"Zamówienie nr {i.order} z dnia {dotted(i.issued - timedelta(1))}")
    s.text(195, 20, f"Faktura sprzedaży\n{i.number}", 11, bold=True, align="r")
    s.text(195, 34, f"Data wystawienia: {dotted(i.issued)}", align="r")
    s.text(15, 48, f"Sprzedający\n{postal(i.seller)}\nNIP: {i.seller.tax_id}", 7.5)
    s.text(78, 48, f"Kupujący\n{postal(i.buyer)}\nNIP: {i.buyer.tax_id}", 7.5)
    s.text(142, 48, f"Adres dostawy\nAnna Łabędzka\n{i.buyer.street}\n{i.buyer.city}", 7.5)
    rows = [
        (x.name, x.quantity, percent(x.rate), f"{money(x.gross / x.quantity)} zł", f"{money(x.gross)} zł")
        for x in i.lines
    ]
    columns = "Produkt:90l|Ilość:15r|VAT:15r|Cena brutto:30r|Wartość brutto:30r"
    y = vat_table(s, s.table(74, columns, rows, fill="#e6f4e6"), i)
    s.pairs(125, 195, y, {"Zapłacono:": f"{money(i.settled)} zł", "Do zapłaty:": f"{money(i.left)} zł"}, 10)
    s.text(15, y, "Forma płatności: karta (płatność online)\nDarmowa dostawa od 199,00 zł")
    return s


def hotel(i: Invoice) -> Sheet:
    s, nights = Sheet("serif"), i.lines[0].quantity
    s.text(105, 20, i.seller.name, 14, align="c")
    s.text(105, 27, f"{i.seller.street}, {i.seller.city}, NIP {i.seller.tax_id}", align="c")
    s.text(15, 45, f"{postal(i.buyer)}\nNIP/Tax ID: {i.buyer.tax_id}\n\nGość/Guest: Piotr Grzęda")
    stay = {
        "Pokój/Room": "214",
        "Przyjazd/Arrival": dotted(i.issued - timedelta(nights)),
        "Wyjazd/Departure": dotted(i.issued),
        "Rezerwacja/Conf. no.": i.order,
        "Data wystawienia/Date": dotted(i.issued),
    }
    s.pairs(125, 195, 45, stay)
    s.text(15, 80, f"FAKTURA VAT / INVOICE No. {i.number}", 11)
    rows = [(f"{x.name} x {x.quantity}", money(x.gross), "") for x in i.lines]
    rows.append(("Karta Visa ****3807", "", money(i.gross)))
    y = s.table(85, "Opis/Description:100l|Obciążenia/Charges:40r|Wpłaty/Credits:40r", rows)
    y = vat_table(s, y, i, total="Razem/Total")
    s.pairs(125, 195, y, {"Saldo/Balance": "0,00 PLN"}, 10)
    return s


LAYOUTS = [till, shop, hotel]
