"""Writes a Markdown document again as text, Word or PDF. It shares no code with the readers."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

import docx
from lxml import html
from markdown_it import MarkdownIt

Runs = list[tuple[str, bool, bool]]  # text, bold, struck out
_HAN = re.compile("[\u3400-\u9fff]")
_BLOCKS = ("p", "ul", "ol", "pre", "table", "blockquote", "div")
_LATIN_FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")


@dataclass
class Part:
    tag: str
    runs: Runs = field(default_factory=list)
    depth: int = 0
    marker: str = ""
    rows: list[list[Runs]] = field(default_factory=list)


def render(markdown: str, target: Path) -> Path:
    body = re.sub(r"\A---\n.*?\n---\n", "", markdown, flags=re.DOTALL)
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(body)
    root = html.fragment_fromstring(page, create_parent="div", parser=html.HTMLParser(remove_comments=True))
    {".txt": _text, ".docx": _word, ".pdf": _pdf}[target.suffix](list(_parts(root, 0)), target)
    return target


def _parts(parent: Any, depth: int) -> Iterator[Part]:
    for element in parent:
        if element.tag in ("ul", "ol"):
            for number, item in enumerate(element, int(element.get("start", 1))):
                first = item[0] if len(item) and item[0].tag == "p" else item
                yield Part("li", _runs(first), depth, f"{number}." if element.tag == "ol" else "•")
                yield from _parts([one for one in item if one is not first and one.tag in _BLOCKS], depth + 1)
        elif element.tag == "table":
            yield Part("table", rows=[[_runs(cell) for cell in row] for row in element.iter("tr")])
        elif element.tag == "pre":
            yield Part("pre", [(element.text_content().rstrip(), False, False)])
        elif element.tag in ("blockquote", "div", "details"):
            yield from _parts(element, depth)
        elif element.text_content().strip():
            yield Part(element.tag, _runs(element), depth)


def _runs(element: Any, bold: bool = False, struck: bool = False) -> Runs:
    bold, struck = bold or element.tag in ("strong", "b"), struck or element.tag in ("s", "del")
    runs = [("\n" if element.tag == "br" else element.text or "", bold, struck)]
    for child in element:
        runs += [] if child.tag in _BLOCKS else _runs(child, bold, struck)
        runs.append(((child.tail or "").removeprefix("\n" * (child.tag == "br")), bold, struck))
    # A line break in the middle of a sentence is only the source's wrapping.
    text = [re.sub(r"(?<=[\w,])\n(?=[a-ząćęłńóśźż])", " ", text).replace("**", "") for text, _, _ in runs]
    return [(shown, *run[1:]) for shown, run in zip(text, runs, strict=True) if shown]


def _plain(runs: Runs) -> str:
    return "".join(f"~~{text}~~" if struck else text for text, _, struck in runs).strip()


def _text(parts: list[Part], target: Path) -> None:
    lines: list[str] = []
    for index, part in enumerate(parts):
        text = _plain(part.runs)
        if not (part.tag == "li" and parts[index - 1].tag == "li"):
            lines.append("")
        if part.tag[0] == "h":
            lines += [text, "=-~*__"[int(part.tag[1]) - 1] * max(3, len(text))]
        elif part.tag == "table":
            lines += [" | ".join(_plain(cell).replace("\n", " ") for cell in row) for row in part.rows]
        elif part.tag == "pre":
            lines += textwrap.indent(text, "    ").split("\n")
        else:
            lead = "   " * part.depth + (part.marker.replace("•", "-") + " " if part.marker else "")
            for line in text.split("\n"):
                lines += _wrapped(line, lead)
                lead = " " * len(lead)
    target.write_text("\n".join(lines) + "\n", encoding="utf-8")


def _wrapped(text: str, lead: str) -> list[str]:
    lines = [lead]
    for word in re.findall(r"\s*(?:[!-ſ„”–]+|\S)[，。；：、）”]*", text):
        if sum(1 + (unicodedata.east_asian_width(one) in "WF") for one in lines[-1] + word) > 76:
            lines.append(" " * len(lead) + word.lstrip())
        else:
            lines[-1] += word
    return lines


def _word(parts: list[Part], target: Path) -> None:
    document = docx.Document()
    for part in parts:
        if part.tag == "table":
            table = document.add_table(len(part.rows), max(map(len, part.rows)))
            for row, cells in zip(table.rows, part.rows, strict=True):
                for cell, runs in zip(row.cells, cells, strict=False):
                    _fill(cell.paragraphs[0], runs)
            continue
        style = f"Heading {part.tag[1]}" if part.tag[0] == "h" else None
        if part.marker:
            style = ("List Bullet" if part.marker == "•" else "List Number") + ("", " 2", " 3")[
                min(part.depth, 2)
            ]
        paragraph = document.add_paragraph(style=style)
        if part.depth and not part.marker:
            paragraph.paragraph_format.left_indent = docx.shared.Twips(360 * part.depth)
        _fill(paragraph, part.runs, "Consolas" if part.tag == "pre" else None)
    document.save(str(target))


def _fill(paragraph: Any, runs: Runs, font: str | None = None) -> None:
    for text, bold, struck in runs:
        run = paragraph.add_run(text)
        run.bold, run.font.strike, run.font.name = bold or None, struck or None, font


def _pdf(parts: list[Part], target: Path) -> None:
    from reportlab import platypus  # type: ignore[import-untyped]
    from reportlab.lib.styles import ParagraphStyle  # type: ignore[import-untyped]

    is_chinese = any(_HAN.search(_plain(part.runs)) for part in parts)
    font = _font(is_chinese)

    def paragraph(runs: Runs, size: float = 10, depth: int = 0, marker: str = "") -> Any:
        style = ParagraphStyle(
            "", fontName=font, fontSize=size, leading=size * 1.4, spaceAfter=2 if marker else 7
        )
        style.leftIndent, style.bulletIndent = 20 * (depth + bool(marker)), 20 * depth
        style.wordWrap, style.bulletFontName = "CJK" if is_chinese else None, font
        shown = [(escape(text).replace("\n", "<br/>"), bold, struck) for text, bold, struck in runs]
        text = "".join(
            f"<strike>{text}</strike>" if struck else f"<b>{text}</b>" if bold else text
            for text, bold, struck in shown
        )
        return platypus.Paragraph(
            text.removesuffix("<br/>"),
            style,
            bulletText=marker.replace("•", "●" if is_chinese else "•") or None,
        )

    story = []
    for part in parts:
        if part.tag == "table":
            width = max(map(len, part.rows))
            rows = [row + [[]] * (width - len(row)) for row in part.rows]
            shares = [min(40, 9 + max(len(_plain(row[column])) for row in rows)) for column in range(width)]
            widths = [460 * share / sum(shares) for share in shares]
            cells = [[paragraph(cell, 8) for cell in row] for row in rows]
            grid = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
            story.append(platypus.Table(cells, widths, style=grid, repeatRows=1, spaceAfter=10))
        elif part.tag == "pre":
            style = ParagraphStyle(
                "", fontName="Courier" if _plain(part.runs).isascii() else font, fontSize=8
            )
            story.append(platypus.Preformatted(_plain(part.runs), style))
        else:
            size = max(11, 20 - 2.5 * int(part.tag[1])) if part.tag[0] == "h" else 10
            story.append(paragraph(part.runs, size, part.depth, part.marker))

    def margins(canvas: Any, document: Any) -> None:
        canvas.drawString(72, 810, "Internal: copies must not leave the company")
        canvas.drawString(280, 30, f"Page {document.page}")

    platypus.SimpleDocTemplate(str(target)).build(story, onFirstPage=margins, onLaterPages=margins)


def _font(is_chinese: bool) -> str:
    from reportlab.pdfbase import cidfonts, pdfmetrics, ttfonts  # type: ignore[import-untyped]

    if is_chinese:
        pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("STSong-Light"))
        return "STSong-Light"
    if not has_polish_font():
        return "Helvetica"
    if "Sans" not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(ttfonts.TTFont("Sans", _LATIN_FONT))
        pdfmetrics.registerFont(ttfonts.TTFont("Sans-Bold", _LATIN_FONT.with_stem("DejaVuSans-Bold")))
        pdfmetrics.registerFontFamily("Sans", "Sans", "Sans-Bold")
    return "Sans"


def has_polish_font() -> bool:
    return _LATIN_FONT.exists()
