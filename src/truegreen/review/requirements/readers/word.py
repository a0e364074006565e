"""Word documents, as they read with every tracked change accepted."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from lxml import etree
from lxml.etree import _Element as Element

from truegreen.core.errors import InputError
from truegreen.review.files.content import OLD_OFFICE, Archive
from truegreen.review.requirements.blocks import Block, Document, Kind, Place, Row, tidy, width_of
from truegreen.review.requirements.readers.lines import Line, is_monospaced, paragraphs_of
from truegreen.review.requirements.readers.word_styles import Numbering, Styles, W, number_in, value_of
from truegreen.review.requirements.wording import ends_sentence

_GONE = (f"{W}del", f"{W}moveFrom", f"{W}pPr")
_CHARACTERS = {f"{W}tab": " ", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_ON = ("1", "true", "on")
_TWIPS_PER_LEVEL = 360
_WIDEST_SPAN = 63


def read_word(data: bytes, path: str) -> Document:
    if data.startswith(OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError(f"{path} is encrypted. Open it in Word and save a copy without the password.")
    if data.startswith(OLD_OFFICE) or (path.lower().endswith(".doc") and not data.startswith(b"PK")):
        raise InputError(f"{path} is in Word's old .doc format. Open it in Word and save it as .docx.")
    Archive(data, path)  # holds it to our limits before python-docx unpacks it
    try:
        document = docx.Document(io.BytesIO(data))
        parts = {
            link.reltype: link.target_part for link in document.part.rels.values() if not link.is_external
        }
        numbering = getattr(parts.get(RELATIONSHIP_TYPE.NUMBERING), "element", None)
        reader = _Reader(Styles(document.styles.element), Numbering(numbering))
        body = document.element.body
    except (
        zipfile.BadZipFile,
        zlib.error,
        OpcError,
        etree.LxmlError,
        KeyError,
        ValueError,
        EOFError,
        AttributeError,
        RuntimeError,
    ) as error:
        raise InputError(
            f"{path} is damaged or is no Word document. Open it and save it again as .docx."
        ) from error
    blocks = _without_false_code(list(reader.blocks(body)))
    if not blocks:
        raise InputError(f"{path} has no text. If its pages are pictures, run text recognition (OCR) first.")
    return Document(blocks)


def _without_false_code(blocks: list[Block]) -> list[Block]:
    """A document that is typed in Courier throughout is no listing."""
    if sum(block.kind is Kind.CODE for block in blocks) * 2 > len(blocks):
        for block in blocks:
            block.kind = Kind.PARAGRAPH if block.kind is Kind.CODE else block.kind
    return blocks


def _within(parent: Element, *names: str) -> Iterator[Element]:
    """Also through content controls, links and insertions, which only wrap what they hold."""
    tags = [W + name for name in names]
    for child in parent.iterchildren(f"{W}*"):
        if child.tag in tags:
            yield child
        elif child.tag not in _GONE and not _is_filler(child):
            yield from _within(child, *names)


def _is_filler(control: Element) -> bool:
    is_contents = value_of(control, "sdtPr/docPartObj/docPartGallery") == "Table of Contents"
    return is_contents or value_of(control, "sdtPr/showingPlcHdr") in _ON


class _Reader:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles, self._numbering = styles, numbering
        self._count = 0

    def blocks(self, body: Element) -> Iterator[Block]:
        for element in _within(body, "p", "tbl"):
            if element.tag == f"{W}p":
                yield from self._paragraph(element)
            elif len(cells := list(element.iter(f"{W}tc"))) == 1:  # a frame around ordinary text
                yield from self.blocks(cells[0])
            elif rows := list(self._rows(element)):
                yield Block(Kind.TABLE, "", rows[0].place, rows=rows)

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        lines, is_code = self._lines(paragraph)
        if not lines and value_of(paragraph, "pPr/rPr/del"):
            return
        marker, level = self._marker(paragraph)
        name = (self._styles.inherited(value_of(paragraph, "pPr/pStyle"), "name") or "").lower()
        is_contents = any("PAGEREF _Toc" in (one.text or "") for one in paragraph.iter(f"{W}instrText"))
        if not lines or is_contents or re.fullmatch(r"toc \d|table of figures|caption", name):
            return
        text, place = tidy(" ".join(line.text for line in lines)), lines[0].place
        rank = self._rank(paragraph, name)
        if rank and not (ends_sentence(text) and len(text) > 20):
            yield Block(Kind.HEADING, text, place, rank, marker, lines[0].struck)
        elif is_code or re.search(r"\bcode\b|preformatted", name):
            yield Block(Kind.CODE, "\n".join(line.text for line in lines), place)
        else:
            for block in paragraphs_of(lines):
                block.level = level
                if marker:
                    block.kind, block.marker, marker, level = Kind.ITEM, marker, "", level + 1
                yield block

    def _rank(self, paragraph: Element, name: str) -> int:
        if found := re.fullmatch(r"heading (\d)|title", name):
            return int(found[1] or 0) + 1
        outline = number_in(self._styles.of_paragraph(paragraph, "pPr/outlineLvl"), 9)
        return outline + 2 if outline < 9 else 0

    def _marker(self, paragraph: Element) -> tuple[str, int]:
        list_id = self._styles.of_paragraph(paragraph, "pPr/numPr/numId") or "0"
        level = number_in(self._styles.of_paragraph(paragraph, "pPr/numPr/ilvl"), 0)
        name = self._styles.inherited(value_of(paragraph, "pPr/pStyle"), "name") or ""
        by_style = re.fullmatch(r"List (?:Bullet|Number) (\d)", name)
        indent = number_in(value_of(paragraph, "pPr/ind", "left"), 0) // _TWIPS_PER_LEVEL
        marker = self._numbering.next_marker(list_id, level)
        return marker, (int(by_style[1]) - 1 if by_style else level) if marker else indent

    def _lines(self, paragraph: Element) -> tuple[list[Line], bool]:
        self._count += 1
        place, style_id = Place(self._count), value_of(paragraph, "pPr/pStyle")
        lines = [Line("", place, is_bold=True)]
        is_code = True
        for run in _within(paragraph, "r"):
            text = "".join(
                (one.text or "") if one.tag == f"{W}t" else _CHARACTERS.get(str(one.tag), "") for one in run
            )
            is_hidden, is_bold, *strikes = (
                self._styles.of_run(run, style_id, f"rPr/{name}") in _ON
                for name in ("vanish", "b", "strike", "dstrike")
            )
            if is_hidden:
                continue
            if text.strip():
                is_code = is_code and is_monospaced(
                    self._styles.of_run(run, style_id, "rPr/rFonts", "ascii") or ""
                )
            for index, piece in enumerate(text.split("\n")):
                if index:
                    lines.append(Line("", place, is_bold=True))
                if any(strikes):
                    lines[-1].struck += piece
                elif piece:
                    lines[-1].text += piece
                    lines[-1].is_bold &= is_bold or piece.isspace()
        lines = [line for line in lines if line.text.strip() or line.struck]
        # The font of Latin letters says nothing of a Chinese line.
        return lines, is_code and all(width_of(line.text) == len(line.text) for line in lines[:1])

    def _rows(self, table: Element) -> Iterator[Row]:
        above: list[str] = []
        for element in _within(table, "tr"):
            if value_of(element, "trPr/del"):
                continue
            skipped = min(number_in(value_of(element, "trPr/gridBefore"), 0), _WIDEST_SPAN)
            row = Row([""] * skipped, Place(self._count + 1))
            for cell in _within(element, "tc"):
                text = "\n".join(self._cell_lines(cell, row))
                if value_of(cell, "tcPr/vMerge") in ("1", "continue") and len(row.cells) < len(above):
                    text = above[len(row.cells)]
                span = min(number_in(value_of(cell, "tcPr/gridSpan"), 1), _WIDEST_SPAN)
                row.cells += [text] + [""] * (span - 1)
            above = row.cells
            yield row

    def _cell_lines(self, cell: Element, row: Row) -> Iterator[str]:
        for paragraph in _within(cell, "p"):
            lines, marker = self._lines(paragraph)[0], self._marker(paragraph)[0]
            row.struck += "".join(f"{line.struck} " for line in lines if line.struck)
            text = "\n".join(tidy(line.text) for line in lines)
            # Ids are often automatic numbers in cells that are otherwise empty.
            if text or marker not in ("", "-"):
                yield text or marker
