"""A Word document as blocks. Its paragraphs and table rows are counted as lines."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from truegreen.review.cases.blocks import Block, Heading, Line, Tabular
from truegreen.review.files.content import Archive
from truegreen.review.files.grid import IMAGE, Sheet
from truegreen.review.files.markup import Element, name_of, parse_part

_SIGNS = {"br": "\n", "cr": "\n", "tab": " ", "drawing": IMAGE, "pict": IMAGE}


def word_blocks(archive: Archive) -> list[Block]:
    styles = (
        parse_part(archive, "word/styles.xml").iter("{*}style") if "word/styles.xml" in archive.names else ()
    )
    style_names = {_attribute(style, "styleId"): _value(style, "{*}name").lower() for style in styles}
    blocks: list[Block] = []
    line, counts = 1, Counter[str]()
    for element in _children(parse_part(archive, "word/document.xml"), "p", "tbl"):
        if name_of(element) == "tbl":
            sheet = _sheet(element, style_names)
            blocks.append(Tabular(sheet, list(range(line, line + len(sheet.rows)))))
            line += len(sheet.rows)
            continue
        style = style_names.get(_value(element, "{*}pPr/{*}pStyle"), "")
        if heading := re.fullmatch(r"heading (\d)", style):
            blocks.append(Heading(_text(element), line, int(heading[1])))
        elif not style.startswith("toc"):
            runs = takewhile(lambda run: run.find("{*}rPr/{*}b") is not None, element.iter("{*}r"))
            bold = "".join(map(_raw_text, runs)).strip().partition("\n")[0].strip()
            texts = _numbered(element, style_names, counts).split("\n")
            blocks += [Line(text, line, "" if at else bold) for at, text in enumerate(texts) if text.strip()]
        line += 1
    return blocks


def _children(parent: Element, *names: str) -> Iterator[Element]:
    """Looks through content controls and other wrappers."""
    for child in parent:
        yield from [child] if name_of(child) in names else _children(child, *names)


def _attribute(element: Element, name: str) -> str:
    return next((str(value) for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _value(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else _attribute(found, "val")


def _raw_text(run: Element) -> str:
    return "".join(one.text or "" if name_of(one) == "t" else _SIGNS.get(name_of(one), "") for one in run)


def _text(paragraph: Element) -> str:
    lines = "".join(map(_raw_text, paragraph.iter("{*}r"))).strip().split("\n")
    return "\n".join(map(str.strip, lines))


def _numbered(paragraph: Element, style_names: dict[str, str], counts: Counter[str]) -> str:
    """Word keeps a list's numbers out of its text."""
    style = style_names.get(_value(paragraph, "{*}pPr/{*}pStyle"), "")
    name = _value(paragraph, "{*}pPr/{*}numPr/{*}numId").strip("0") or style * style.startswith("list number")
    text = _text(paragraph)
    if not name or not text:
        counts.clear()
        return text
    if _value(paragraph, "{*}pPr/{*}numPr/{*}ilvl") not in ("", "0"):
        return f"   - {text}"
    counts[name] += 1
    return f"{counts[name]}. {text}"


def _sheet(table: Element, style_names: dict[str, str]) -> Sheet:
    rows: list[list[str]] = []
    tops: dict[int, int] = {}
    bottoms: dict[tuple[int, int], int] = {}
    for line in _children(table, "tr"):
        row: list[str] = []
        for cell in _children(line, "tc"):
            is_merged = cell.find("{*}tcPr/{*}vMerge") is not None
            if is_merged and _value(cell, "{*}tcPr/{*}vMerge") != "restart" and len(row) in tops:
                bottoms[tops[len(row)], len(row)] = len(rows)
            else:
                tops[len(row)] = len(rows)
            counts, span = Counter[str](), _value(cell, "{*}tcPr/{*}gridSpan")
            row.append("\n".join(_numbered(one, style_names, counts) for one in _children(cell, "p")))
            row += [""] * (int(span[:2]) - 1 if span.isdecimal() else 0)
        rows.append(row)
    return Sheet("", rows, [(top, left, bottom, left) for (top, left), bottom in bottoms.items()])
