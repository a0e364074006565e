"""Layouts in English. The built-in fonts lack Polish letters, and so do many foreign invoices."""

from functools import partial

from ..model import ZLOTY_PER, Invoice
from ..spelling import english, long_american, money, plain, short_british, spaced
from .blocks import postal, short_items
from .sheet import Sheet


def _online(i: Invoice, title: str, facts: dict, headline: str, last: str) -> Sheet:
    s = Sheet("helvetica", (216, 279), f"{i.number} · Page {{page}} of 1")
    cash = partial(english, currency=i.currency)
    s.text(15, 22, title, 18, bold=True)
    s.pairs(15, 48, 32, facts, 9, align="l")
    s.text(15, 54, f"{postal(i.seller)}\nUnited States\nbilling@{i.seller.domain}", 9)
    s.text(100, 54, f"Bill to\n{plain(postal(i.buyer))}\nPoland\nPL VAT PL{i.buyer.tax_id}", 9)
    s.text(15, 92, headline, 14, bold=True)
    y = s.table(102, "Description:105l|Qty:15r|Unit price:30r|Amount:30r", short_items(i, cash), size=9)
    sums = {"Subtotal": cash(i.net), "Total": cash(i.gross), last: f"{cash(i.gross)} {i.currency}"}
    s.text(15, s.pairs(120, 194, y, sums, 9) + 8, "Tax to be paid on reverse charge basis", 8)
    return s


def saas(i: Invoice) -> Sheet:
    when = long_american(i.issued)
    facts = {"Invoice number": i.number, "Date of issue": when, "Date due": when}
    return _online(
        i, "Invoice", facts, f"{english(i.gross, i.currency)} {i.currency} due {when}", "Amount due"
    )


def receipt(i: Invoice) -> Sheet:
    """Comes along with the invoice, and is not a second one."""
    when = long_american(i.issued)
    facts = {"Invoice number": i.number, "Receipt number": f"2841-{i.order[:4]}", "Date paid": when}
    return _online(i, "Receipt", facts, f"{english(i.gross, i.currency)} paid on {when}", "Amount paid")


def leaders(i: Invoice) -> Sheet:
    s, cash = Sheet("helvetica"), partial(english, currency=i.currency)
    s.text(195, 18, f"{postal(i.seller)}\nIreland\nVAT number: {i.seller.tax_id}", align="r")
    s.text(15, 34, "Invoice", 22)
    s.text(15, 41, f"Invoice number: {i.number}", 9)
    s.text(15, 58, f"Bill to\nPiotr Grzeda\n{plain(postal(i.buyer))}\nVAT number: PL {i.buyer.tax_id}", 9)
    facts = {
        "Invoice number": i.number,
        "Invoice date": short_british(i.issued),
        "Billing ID": "6120-4478-0935",
    }
    s.pairs(15, 90, 98, {f"{label} {'.' * 24}": value for label, value in facts.items()})
    s.pairs(110, 195, 98, {"Total in EUR": cash(i.gross)}, 14)
    sums = {"Subtotal in EUR": cash(i.net), "VAT (0%)": cash(i.vat), "Total in EUR": cash(i.gross)}
    s.pairs(110, 195, 110, sums, labels_first=True)
    s.text(110, 128, f"For information: PLN {money(i.gross * ZLOTY_PER['EUR'], ',', '.')}", 7)
    s.text(15, 145, "Services subject to the reverse charge. You will be charged automatically.")
    s.table(s.turn(), "Subscription:105l|Quantity:20r|Price:25r|Amount:30r", short_items(i, cash), size=9)
    return s


def british(i: Invoice) -> Sheet:
    s, cash = (
        Sheet("helvetica", footer=f"Registered office: {i.seller.street}"),
        partial(money, group=",", point="."),
    )
    s.text(15, 40, "TAX INVOICE", 22)
    s.text(25, 50, f"{plain(postal(i.buyer))}\nPOLAND", 9)
    facts = {
        "Invoice Date": short_british(i.issued),
        "Invoice Number": i.number,
        "Reference": f"PO-{i.order}",
    }
    for n, (label, value) in enumerate((facts | {"VAT Number": i.seller.tax_id}).items()):
        s.text(112, s.text(112, 36 + n * 11, label, bold=True), value)
    s.text(148, 36, postal(i.seller), 9)
    columns = f"Description:100l|Quantity:22r|Unit Price:28r|Amount {i.currency}:30r"
    y = s.table(90, columns, short_items(i, cash), size=9)
    sums = {"Subtotal": cash(i.net), "TOTAL NO VAT": "0.00", f"TOTAL {i.currency}": cash(i.gross)}
    y = s.pairs(135, 194, y, sums, 9)
    s.text(15, y + 12, f"Due Date: {short_british(i.due)}\nIBAN {spaced(i.seller.iban)}", 9)
    return s


LAYOUTS = [saas, receipt, leaders, british]
