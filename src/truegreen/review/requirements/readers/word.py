"""Word documents."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from truegreen.core.errors import InputError
from truegreen.review.files.content import OLD_OFFICE, Archive
from truegreen.review.files.word import Cell, Paragraph, Table, read_body
from truegreen.review.requirements.blocks import Block, Document, Kind, Place, Row, tidy, width_of
from truegreen.review.requirements.readers.lines import Line, is_monospaced, paragraphs_of
from truegreen.review.requirements.wording import ends_sentence

_TWIPS_PER_LEVEL = 360


def read_word(data: bytes, path: str) -> Document:
    if data.startswith(OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError(f"{path} is encrypted. Open it in Word and save a copy without the password.")
    if data.startswith(OLD_OFFICE) or (path.lower().endswith(".doc") and not data.startswith(b"PK")):
        raise InputError(f"{path} is in Word's old .doc format. Open it in Word and save it as .docx.")
    archive = Archive(data, path)
    if not any(name.startswith("word/") for name in archive.names):
        raise InputError(f"{path} is damaged or is no Word document. Open it and save it again as .docx.")
    blocks = _without_false_code(list(_Reader().blocks(read_body(archive))))
    if not blocks:
        raise InputError(f"{path} has no text. If its pages are pictures, run text recognition (OCR) first.")
    return Document(blocks)


def _without_false_code(blocks: list[Block]) -> list[Block]:
    """A document that is typed in Courier throughout is no listing."""
    if sum(block.kind is Kind.CODE for block in blocks) * 2 > len(blocks):
        for block in blocks:
            block.kind = Kind.PARAGRAPH if block.kind is Kind.CODE else block.kind
    return blocks


def _rank(paragraph: Paragraph) -> int:
    if found := re.fullmatch(r"heading (\d)|title", paragraph.style):
        return int(found[1] or 0) + 1
    return 0 if paragraph.outline_level is None else paragraph.outline_level + 2


def _is_code(paragraph: Paragraph, first_line: str) -> bool:
    fonts = (run.font for run in paragraph.runs if run.text.strip() and not run.is_drawn)
    # The font of Latin letters says nothing of a Chinese line.
    is_typed = all(map(is_monospaced, fonts)) and width_of(first_line) == len(first_line)
    return is_typed or bool(re.search(r"\bcode\b|preformatted", paragraph.style))


class _Reader:
    def __init__(self) -> None:
        self._count = 0

    def blocks(self, body: list[Paragraph | Table]) -> Iterator[Block]:
        for part in body:
            if isinstance(part, Paragraph):
                yield from (replace(one, box=part.frame) for one in self._paragraph(part))
            elif rows := list(self._rows(part)):
                yield Block(Kind.TABLE, "", rows[0].place, rows=rows)

    def _paragraph(self, paragraph: Paragraph) -> Iterator[Block]:
        lines, marker = self._lines(paragraph), paragraph.marker
        if not lines or paragraph.is_contents or paragraph.style == "caption":
            return
        text, place, rank = tidy(" ".join(line.text for line in lines)), lines[0].place, _rank(paragraph)
        if rank and not (ends_sentence(text) and len(text) > 20):
            yield Block(Kind.HEADING, text, place, rank, marker, lines[0].struck)
        elif _is_code(paragraph, lines[0].text):
            yield Block(Kind.CODE, "\n".join(line.text for line in lines), place)
        else:
            level = paragraph.list_level if marker else paragraph.indent // _TWIPS_PER_LEVEL
            for block in paragraphs_of(lines):
                block.level = level
                if marker:
                    block.kind, block.marker, marker, level = Kind.ITEM, marker, "", level + 1
                yield block

    def _lines(self, paragraph: Paragraph) -> list[Line]:
        self._count += 1
        place = Place(self._count)
        lines = [Line("", place, is_bold=True)]
        for run in (one for one in paragraph.runs if not one.is_drawn):
            for index, piece in enumerate(run.text.split("\n")):
                if index:
                    lines.append(Line("", place, is_bold=True))
                if run.is_struck:
                    lines[-1].struck += piece
                elif piece:
                    lines[-1].text += piece
                    lines[-1].is_bold &= run.is_bold or piece.isspace()
        return [line for line in lines if line.text.strip() or line.struck]

    def _rows(self, table: Table) -> Iterator[Row]:
        above: list[str] = []
        for cells in filter(None, table.rows):
            row = Row([], Place(self._count + 1))
            for column, cell in enumerate(cells):
                text = "\n".join(self._cell_lines(cell, row))
                row.cells.append(above[column] if cell.continues_above and column < len(above) else text)
            above = row.cells
            yield row

    def _cell_lines(self, cell: Cell, row: Row) -> Iterator[str]:
        for paragraph in cell.paragraphs:
            lines = self._lines(paragraph)
            row.struck += "".join(f"{line.struck} " for line in lines if line.struck)
            text = "\n".join(tidy(line.text) for line in lines)
            # Ids are often automatic numbers in cells that are otherwise empty.
            if text or paragraph.marker not in ("", "-"):
                yield text or paragraph.marker
