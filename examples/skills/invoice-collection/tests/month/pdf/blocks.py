"""Parts that the law makes the same on every Polish invoice."""

from collections.abc import Callable

from ..ids import digits
from ..model import Invoice, Party
from ..spelling import money, percent
from .sheet import Sheet

ITEMS = (
    "Lp.:8r|Nazwa towaru lub usługi:56l|Ilość:12r|J.m.:12l|Cena netto:19r|Wartość netto:21r|VAT:11r"
    "|Kwota VAT:19r|Wartość brutto:22r"
)


def postal(party: Party) -> str:
    return f"{party.name}\n{party.street}\n{party.city}"


def registry(party: Party) -> str:
    return f"KRS 0000{digits(party.name, 6)}, kapitał zakładowy 250 000,00 zł"


def items(invoice: Invoice, cash: Callable = money) -> list[tuple]:
    return [
        (
            n,
            x.name,
            x.quantity,
            x.unit,
            cash(x.price),
            cash(x.net),
            percent(x.rate),
            cash(x.vat),
            cash(x.gross),
        )
        for n, x in enumerate(invoice.lines, 1)
    ]


def short_items(invoice: Invoice, cash: Callable) -> list[tuple]:
    return [(x.name, x.quantity, cash(x.price), cash(x.net)) for x in invoice.lines]


def vat_table(sheet: Sheet, y: float, invoice: Invoice, cash: Callable = money, total="Razem", **style):
    rows = [(percent(rate), cash(net), cash(vat), cash(net + vat)) for rate, net, vat in invoice.by_rate()]
    rows.append((total, cash(invoice.net), cash(invoice.vat), cash(invoice.gross)))
    return sheet.table(y, "Stawka:24l|Netto:24r|VAT:22r|Brutto:25r", rows, x=100, **style)


def signatures(sheet: Sheet, y: float) -> None:
    for x, verb in ((55, "wystawienia"), (155, "odbioru")):
        sheet.rule(y, x - 32, x + 32)
        sheet.text(x, y + 3, f"Podpis osoby upoważnionej do {verb} faktury", 6, align="c")
