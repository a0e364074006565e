"""Drawing on a page, in millimetres from its top left corner."""

import io
from collections.abc import Iterable, Sequence
from functools import cache

from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

FONT_FOLDER = "/usr/share/fonts/truetype/dejavu"
FAMILIES = {
    "sans": ("DejaVuSans", "DejaVuSans-Bold"),
    "serif": ("DejaVuSerif", "DejaVuSerif"),
    "helvetica": ("Helvetica", "Helvetica-Bold"),
    "times": ("Times-Roman", "Times-Bold"),
    "courier": ("Courier", "Courier-Bold"),
}


@cache
def _font(name: str) -> str:
    if name.startswith("DejaVu"):
        pdfmetrics.registerFont(TTFont(name, f"{FONT_FOLDER}/{name}.ttf"))
    return name


class Sheet:
    def __init__(self, family: str = "sans", size: tuple[int, int] = (210, 297), footer: str = ""):
        self.buffer = io.BytesIO()
        self.canvas = Canvas(self.buffer, pagesize=(size[0] * mm, size[1] * mm), invariant=True)
        self.family, self.height, self.footer = FAMILIES[family], size[1], footer

    def text(self, x: float, y: float, text: str, size: float = 8.5, bold=False, align="l") -> float:
        """Draw one line or several, and return the y of the next."""
        canvas = self.canvas
        canvas.setFont(_font(self.family[bold]), size)
        draw = {"l": canvas.drawString, "r": canvas.drawRightString, "c": canvas.drawCentredString}[align]
        for line in text.split("\n"):
            if line:
                draw(x * mm, (self.height - y) * mm, line)
            y += size * 0.5
        return y

    def wrap(self, text: str, width: float, size: float) -> str:
        font = _font(self.family[0])
        return "\n".join("\n".join(simpleSplit(line, font, size, width * mm)) for line in text.split("\n"))

    def prose(self, x: float, y: float, text: str, width: float = 175, size: float = 8.5) -> float:
        return self.text(x, y, self.wrap(text, width, size), size)

    def pairs(self, x: float, to: float, y: float, rows: dict, size=8.5, align="r", labels_first=False):
        """Labels at `x`, values at `to`. Form printers draw all the labels before any value."""
        if labels_first:
            self.text(x, y, "\n".join(rows), size)
            return self.text(to, y, "\n".join(map(str, rows.values())), size, align=align)
        for label, value in rows.items():
            self.text(x, y, label, size)
            y = self.text(to, y, str(value), size, align=align)
        return y

    def box(self, x: float, y: float, width: float, height: float, fill: str = "") -> None:
        self.canvas.saveState()
        self.canvas.setLineWidth(0.4)
        self.canvas.setFillColor(fill or "white")
        bottom = (self.height - y - height) * mm
        self.canvas.rect(x * mm, bottom, width * mm, height * mm, stroke=not fill, fill=bool(fill))
        self.canvas.restoreState()

    def rule(self, y: float, x: float = 15, to: float = 195) -> None:
        self.box(x, y, to - x, 0.15, "#777777")

    def table(self, y: float, columns: str, rows: Iterable[Sequence], x=15, size=7.5, grid=False, fill=""):
        """`columns` reads "Name:60l|Price:20r". A long table runs on, with its heading repeated."""
        heads, specs = zip(*(column.rsplit(":", 1) for column in columns.split("|")), strict=True)

        def draw(y: float, row: Sequence, shade: str = "") -> float:
            cells = [self.wrap(str(c), int(spec[:-1]) - 2, size) for c, spec in zip(row, specs, strict=True)]
            height, left = (max(cell.count("\n") for cell in cells) + 1) * size * 0.5 + 2, x
            for cell, spec in zip(cells, specs, strict=True):
                width, align = int(spec[:-1]), spec[-1]
                if shade:
                    self.box(left, y, width, height, shade)
                if grid:
                    self.box(left, y, width, height)
                self.text(left + (1 if align == "l" else width - 1), y + 3.8, cell, size, align=align)
                left += width
            if not grid:
                self.rule(y + height, x, left)
            return y + height

        y = draw(y, heads, fill)
        for row in rows:
            if y > self.height - 30:
                y = draw(self.turn(), heads, fill)
            y = draw(y, row)
        return y + 6

    def room(self, y: float, needed: float) -> float:
        return y if y + needed < self.height - 18 else self.turn()

    def turn(self) -> float:
        self.text(15, self.height - 13, self.footer.format(page=self.canvas.getPageNumber()), 6.5)
        self.canvas.showPage()
        return 22

    def finish(self) -> bytes:
        self.turn()
        self.canvas.save()
        return self.buffer.getvalue()
