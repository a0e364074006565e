"""An invoice as a PDF in its seller's layout."""

from ..model import Invoice
from . import bills, english, facturx, german, programs, retail, small_firms

LAYOUTS = {
    layout.__name__: layout
    for module in (programs, small_firms, bills, retail, english, german)
    for layout in module.LAYOUTS
}


def render(invoice: Invoice, stamp: str = "") -> bytes:
    """A `stamp` makes a second rendering of the same invoice, with other bytes and other text."""
    sheet = LAYOUTS[invoice.layout](invoice)
    if stamp:
        sheet.text(15, 9, stamp, 9, bold=True)
    data = sheet.finish()
    return facturx.embed(data, invoice) if invoice.layout == "factur_x" else data
