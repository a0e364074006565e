"""HTML, which Markdown documents use for tables with merged cells."""

from collections.abc import Iterator
from typing import Any

from lxml import etree, html

from truegreen.core.text import one_line
from truegreen.review.files.markup_tables import html_rows, html_sheet
from truegreen.review.files.text import raised
from truegreen.review.requirements.blocks import Block, Kind, Place, Row, tidy

_STRUCK = ("s", "del", "strike")
_UNSEEN = ("script", "style", "head", "nav")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = (
    *_HEADINGS,
    "p",
    "li",
    "ul",
    "ol",
    "div",
    "table",
    "pre",
    "blockquote",
    "section",
    "details",
    "summary",
)
_LONGEST_SPAN = 100


def blocks_in_html(source: str, first_line: int) -> list[Block]:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        root = html.document_fromstring(source.encode(errors="replace"), parser=parser)
    except etree.ParserError:  # nothing but comments
        return []
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    return [block for block in _blocks(root, first_line - 1, 0) if block.text or block.rows or block.struck]


def _blocks(element: html.HtmlElement, offset: int, depth: int) -> Iterator[Block]:
    place = Place(offset + (element.sourceline or 1))
    if element.tag == "table":
        yield Block(Kind.TABLE, "", place, rows=_rows(element, offset))
        return
    if element.tag == "pre":
        yield Block(Kind.CODE, element.text_content(), place)
        return
    inner = [
        child for child in element if child.tag in _BLOCKS or next(child.iter(*_BLOCKS), None) is not None
    ]
    text, struck = _text(element, inner)
    text = one_line(text)
    if element.tag in _HEADINGS:
        yield Block(Kind.HEADING, text, place, _HEADINGS.index(str(element.tag)) + 1, struck=struck)
    elif element.tag == "li":
        if not text and inner and inner[0].tag == "p":
            text, struck = _text(inner.pop(0), [])
        yield Block(Kind.ITEM, one_line(text), place, depth, "-", struck)
    else:
        yield Block(Kind.PARAGRAPH, text, place, depth, struck=struck)
    for child in inner:
        for block in _blocks(child, offset, depth + (element.tag == "li")):
            block.box = -place.line if element.tag == "blockquote" else block.box  # apart from Markdown's
            yield block


def _text(element: html.HtmlElement, left_out: list[html.HtmlElement]) -> tuple[str, str]:
    """What it shows, with a line for each block in it, and what is struck out."""
    kept, struck = [(element.text or "").replace("\n", " ")], []
    skipped = set(left_out)
    for child in element:
        if child.tag in _STRUCK:
            struck.append(child.text_content())
        elif child not in skipped:
            text, gone = _text(child, [])
            text = raised(text) if child.tag == "sup" else text
            kept.append(f"\n{text}\n" if child.tag in (*_BLOCKS, "br", "td") else text)
            struck.append(gone)
        kept.append((child.tail or "").replace("\n", " "))
    return "".join(kept), "".join(struck)


def _rows(table: html.HtmlElement, offset: int) -> list[Row]:
    rows = {line: Row([], Place(offset + (line.sourceline or 1))) for line in html_rows(table)}

    def shown(cell: Any) -> str:
        text, struck = _text(cell, [])
        rows[cell.getparent()].struck += struck and f"{struck} "
        return "\n".join(filter(None, map(tidy, text.split("\n"))))

    sheet = html_sheet(table, text_of=shown, longest_span=_LONGEST_SPAN)
    for top, left, bottom, right in sheet.merged:
        for cells in sheet.rows[top + 1 : bottom + 1]:
            cells += [""] * (right + 1 - len(cells))
            cells[left] = sheet.rows[top][left]
    for row, cells in zip(rows.values(), sheet.rows, strict=True):
        row.cells = cells
    return list(rows.values())
