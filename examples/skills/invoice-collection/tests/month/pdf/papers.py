"""Files that are not invoices, and invoices that cannot be read as text."""

import io
import re
from functools import cache

from PIL import Image, ImageDraw, ImageFont
from pypdf import PdfWriter
from reportlab.lib.utils import ImageReader

from ..firms import US
from ..model import Invoice, Party
from ..spelling import dotted, money
from .blocks import ITEMS, items, postal
from .sheet import FONT_FOLDER, Sheet
from .small_firms import legacy_lines


def paper(sender: Party, title: str, text: str, priced: Invoice | None = None, pages: int = 1) -> bytes:
    """A letter. With `priced` it has rows and a total, as an offer or an order has."""
    s = Sheet(footer="Strona {page}")
    s.text(15, 20, f"{postal(sender)}\nNIP {sender.tax_id}")
    s.text(115, 42, f"{postal(US)}\nNIP {US.tax_id}")
    s.text(105, 72, title, 12, bold=True, align="c")
    y = s.prose(15, 84, text)
    if priced:
        s.text(195, 20, f"Data: {dotted(priced.issued)}", align="r")
        y = s.table(y + 4, ITEMS, items(priced), grid=True)
        s.text(195, y, f"Razem brutto: {money(priced.gross)} PLN", 10, bold=True, align="r")
    for n in range(2, pages + 1):
        s.prose(15, s.turn(), f"Rozdział {n}\n{text}")
    return s.finish()


def _saved(image: Image.Image, kind: str) -> bytes:
    out = io.BytesIO()
    image.save(out, kind)
    return out.getvalue()


@cache
def picture(label: str, kind: str = "PNG", size: tuple[int, int] = (180, 48)) -> bytes:
    image = Image.new("RGB", size, (30 + len(label) * 9 % 150, 90, 140))
    ImageDraw.Draw(image).text((10, 16), label, fill="white")
    return _saved(image, kind)


def scan(invoice: Invoice) -> bytes:
    """A slightly crooked picture of the page, with no text layer."""
    image = Image.new("L", (1240, 1754), 244)
    draw, font = ImageDraw.Draw(image), ImageFont.truetype(f"{FONT_FOLDER}/DejaVuSans.ttf", 17)
    for row, line in enumerate(legacy_lines(invoice)):
        for column, letter in enumerate(line):
            if letter != " ":
                draw.text((90 + column * 12, 130 + row * 30), letter, 40, font, anchor="ms")
    s = Sheet()
    jpeg = _saved(image.rotate(0.7, Image.Resampling.BILINEAR, fillcolor=244), "JPEG")
    s.canvas.drawImage(ImageReader(io.BytesIO(jpeg)), 0, 0, 595, 842)
    return s.finish()


def locked(pdf: bytes, password: str) -> bytes:
    """An empty password gives a file that anyone can open but not edit."""
    writer, out = PdfWriter(clone_from=io.BytesIO(pdf)), io.BytesIO()
    writer.encrypt(password, "issuer", algorithm="RC4-128")  # AES would need a package and a random salt
    writer.write(out)
    # pypdf draws the second half of the file's ID at random. Only the first half enters the key.
    return re.sub(rb"/ID \[ (<\w+>) <\w+> \]", rb"/ID [ \1 \1 ]", out.getvalue())
