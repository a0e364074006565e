"""Making invoices."""

from dataclasses import replace

from ..firms import FIRMS, US
from ..goods import basket
from ..ids import digits
from ..model import Invoice, Line, Month, day


def draft(m: Month, seller: str, n: int, lines: list[Line] | None = None, **changes) -> Invoice:
    """Shaped like an invoice of day `n`, but not among the answers."""
    firm, issued = FIRMS[seller], day(n)
    serial = int(digits(seller, 4)) + (n + 10) * 9 + m.rng.randrange(9)  # grows with the date
    number = firm.numbering.format(n=serial, s=issued.day * 2 + 3, d=issued)
    order = str(m.rng.randrange(100000, 999999))
    invoice = Invoice(
        firm, US, number, issued, lines or basket(m.rng, seller), firm.currency, firm.layout, order
    )
    return replace(invoice, **changes)


def record(m: Month, invoice: Invoice) -> Invoice:
    assert all((old.seller, old.number) != (invoice.seller, invoice.number) for old in m.invoices)
    invoice.key = f"{invoice.seller.domain.split('.')[0]}-{len(m.invoices) + 1:03}"
    m.invoices.append(invoice)
    return invoice


def cost(m: Month, seller: str, n: int, lines: list[Line] | None = None, **changes) -> Invoice:
    return record(m, draft(m, seller, n, lines, **changes))


def correct(m: Month, old: Invoice, n: int, number: str, reason: str, by: int = -1) -> Invoice:
    """Change the quantity of the first row."""
    layout = "correction" if old.seller.country == "PL" else old.layout
    new = replace(
        old, number=number, issued=day(n), lines=[replace(old.lines[0], quantity=by)], layout=layout
    )
    return record(m, replace(new, corrects=old, note=reason, routes=[]))
