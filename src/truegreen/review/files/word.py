"""A Word document's paragraphs and tables, as they read with every tracked change accepted."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from truegreen.review.files.content import Archive
from truegreen.review.files.grid import IMAGE
from truegreen.review.files.markup import Element, name_of, parse_part, parse_xml
from truegreen.review.files.text import raised
from truegreen.review.files.word_styles import Numbering, Styles, W, number_in, value_of

_STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
_UNSEEN = ("del", "moveFrom", "pPr", "Fallback")  # the last repeats its neighbour for old programs
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DRAWN = ("drawing", "pict", "AlternateContent")
_ON = ("1", "true", "on")
_WIDEST_SPAN = 63


class Run(NamedTuple):
    text: str
    is_bold: bool = False
    is_struck: bool = False
    font: str = ""
    is_drawn: bool = False  # a picture, or the text of a box that floats beside the paragraph


class Paragraph(NamedTuple):
    runs: list[Run]
    style: str = ""  # its name, in lower case
    marker: str = ""  # the number that Word puts before it, or - for any bullet
    list_id: str = ""
    list_level: int = 0
    indent: int = 0  # in twips
    outline_level: int | None = None
    is_contents: bool = False
    frame: int = 0  # the number of the one-cell table that it stands in


class Cell(NamedTuple):
    contents: "list[Paragraph | Table]"
    continues_above: bool = False

    @property
    def paragraphs(self) -> list[Paragraph]:
        """Also those of a table within it."""
        return [
            paragraph
            for part in self.contents
            for paragraph in ([part] if isinstance(part, Paragraph) else part.paragraphs)
        ]


class Table(NamedTuple):
    rows: list[list[Cell]]  # a wide cell is followed by empty ones, and a deleted row has none

    @property
    def paragraphs(self) -> list[Paragraph]:
        return [paragraph for row in self.rows for cell in row for paragraph in cell.paragraphs]


def read_body(archive: Archive) -> list[Paragraph | Table]:
    name = _main_part(archive)
    styles, numbering = (
        _part(archive, one) if one in archive.names else None
        for one in ("word/styles.xml", "word/numbering.xml")
    )
    return list(_Reader(Styles(styles), Numbering(numbering)).contents(_part(archive, name)))


def _main_part(archive: Archive) -> str:
    """Word on the web calls it document2.xml."""
    links = list(parse_part(archive, "_rels/.rels")) if "_rels/.rels" in archive.names else []
    targets = (one.get("Target", "") for one in links if one.get("Type", "").endswith("/officeDocument"))
    return next(targets, "word/document.xml").lstrip("/")


def _part(archive: Archive, name: str) -> Element:
    text = archive.read(name).decode("utf-8-sig", "replace")
    return parse_xml(text.replace(f'="{_STRICT}"', f'="{W[1:-1]}"'), archive.path)


def _within(parent: Element, *names: str) -> Iterator[Element]:
    """Also through content controls, links and insertions, which only wrap what they hold."""
    for child in parent:
        name = name_of(child)
        if name in names:
            yield child
        elif name not in _UNSEEN and not (name == "sdt" and value_of(child, "sdtPr/showingPlcHdr") in _ON):
            yield from _within(child, *names)


def _is_in_contents(paragraph: Element) -> bool:
    return any(
        value_of(control, "sdtPr/docPartObj/docPartGallery") == "Table of Contents"
        for control in paragraph.iterancestors(f"{W}sdt")
    ) or any("PAGEREF _Toc" in (one.text or "") for one in paragraph.iter(f"{W}instrText"))


def _text_of(run: Element) -> str:
    return "".join(
        one.text or "" if name_of(one) == "t" else _CHARACTERS.get(name_of(one), "") for one in run
    )


def _drawn_text(drawing: Element) -> str:
    boxed = ("".join(map(_text_of, _within(one, "r"))) for one in _within(drawing, "p"))
    is_shape = name_of(drawing) == "AlternateContent" and drawing.find(".//{*}pic") is None
    return "".join(f"{line}\n" for line in boxed if line) or ("" if is_shape else IMAGE)


class _Reader:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles, self._numbering = styles, numbering
        self._frames = count(1)

    def contents(self, parent: Element, frame: int = 0) -> Iterator[Paragraph | Table]:
        for element in _within(parent, "p", "tbl"):
            if name_of(element) == "p":
                yield self._paragraph(element)._replace(frame=frame)
            elif len(cells := list(element.iter(f"{W}tc"))) == 1:  # a frame around ordinary text
                yield from self.contents(cells[0], next(self._frames))
            else:
                yield Table([self._row(row) for row in _within(element, "tr")])

    def _row(self, row: Element) -> list[Cell]:
        if value_of(row, "trPr/del"):
            return []
        cells = [Cell([])] * min(number_in(value_of(row, "trPr/gridBefore"), 0), _WIDEST_SPAN)
        for cell in _within(row, "tc"):
            cells.append(Cell([*self.contents(cell)], value_of(cell, "tcPr/vMerge") in ("1", "continue")))
            cells += [Cell([])] * (min(number_in(value_of(cell, "tcPr/gridSpan"), 1), _WIDEST_SPAN) - 1)
        return cells

    def _paragraph(self, paragraph: Element) -> Paragraph:
        style_id = value_of(paragraph, "pPr/pStyle")
        runs = [run for element in _within(paragraph, "r") for run in self._runs(element, style_id)]
        if value_of(paragraph, "pPr/rPr/del") and not any(run.text.strip() for run in runs):
            return Paragraph([])  # it takes no number
        style = (self._styles.inherited(style_id, "name") or "").lower()
        list_id = self._styles.of_paragraph(paragraph, "pPr/numPr/numId") or "0"
        level = number_in(self._styles.of_paragraph(paragraph, "pPr/numPr/ilvl"), 0)
        outline = number_in(self._styles.of_paragraph(paragraph, "pPr/outlineLvl"), 9)
        return Paragraph(
            runs,
            style,
            self._numbering.next_marker(list_id, level),
            list_id,
            int(style[-1]) - 1 if re.fullmatch(r"list (?:bullet|number) [1-9]", style) else level,
            number_in(value_of(paragraph, "pPr/ind", "left"), 0),
            outline if outline < 9 else None,
            bool(re.fullmatch(r"toc \d|table of figures", style)) or _is_in_contents(paragraph),
        )

    def _runs(self, run: Element, style_id: str | None) -> Iterator[Run]:
        is_hidden, is_bold, *strikes = (
            self._styles.of_run(run, style_id, f"rPr/{name}") in _ON
            for name in ("vanish", "b", "strike", "dstrike")
        )
        if is_hidden:
            return
        if text := _text_of(run):
            font = self._styles.of_run(run, style_id, "rPr/rFonts", "ascii") or ""
            is_raised = self._styles.of_run(run, style_id, "rPr/vertAlign") == "superscript"
            yield Run(raised(text) if is_raised else text, is_bold, any(strikes), font)
        yield from (Run(_drawn_text(one), is_drawn=True) for one in run if name_of(one) in _DRAWN)
