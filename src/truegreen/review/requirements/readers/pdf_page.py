"""One page of a PDF: its lines of text and its ruled tables, from the top down."""

import re
import unicodedata
from collections import Counter
from typing import Any

import msgspec
from pdfplumber.page import Page
from pdfplumber.utils.text import chars_to_textmap, extract_text

from truegreen.review.language.words import HAN
from truegreen.review.requirements.blocks import tidy
from truegreen.review.requirements.readers.lines import is_monospaced

Character = dict[str, Any]
Box = tuple[float, float, float, float]

_SPACING: dict[str, Any] = {"x_tolerance_ratio": 0.15, "y_tolerance": 4}
_BETWEEN_HAN = re.compile(f"(?<=[{HAN}，。；：、（）]) (?=[{HAN}，。；：、（）])")
_RADICAL = re.compile("[\u2f00-\u2fdf]")  # fonts share a glyph between these and ordinary characters
_UNMAPPED = re.compile(r"\(cid:\d+\)")
_BOLD = re.compile("bold|black|heavy|CMBX", re.IGNORECASE)


class Piece(msgspec.Struct):
    """A line of text, or a row of a table."""

    page: int
    box: Box  # left, top, right, bottom
    text: str
    struck: str = ""
    size: float = 0
    is_bold: bool = False
    is_code: bool = False
    cells: list[str] | None = None
    starts_table: bool = False
    is_in_margin: bool = False
    line: int = 0


def pieces_of(page: Page) -> list[Piece]:
    characters = _characters(page)
    strokes = [one for one in (*page.lines, *page.rects) if one["height"] < 1.6 and one["width"] > 4]
    strikes = {id(one) for one in strokes if _strikes(one, characters)}
    pieces: list[Piece] = []
    for table in page.filter(lambda one: id(one) not in strikes).find_tables():
        if len(table.columns) > 1:
            inside = [one for one in characters if _is_in(one, table.bbox)]
            characters = [one for one in characters if not _is_in(one, table.bbox)]
            pieces += _rows(table.rows, inside, page.page_number)
    for line in chars_to_textmap(characters, **_SPACING).extract_text_lines() if characters else ():
        pieces.append(_line(line, page.page_number))
    pieces = sorted((one for one in pieces if one.text or one.struck), key=lambda piece: piece.box[1])
    for number, piece in enumerate(pieces, 1):
        piece.line = number
        piece.is_in_margin = piece.box[3] < page.height * 0.12 or piece.box[1] > page.height * 0.86
    return pieces


def _characters(page: Page) -> list[Character]:
    """Without a slanted watermark, and without the second print that fakes a bold font."""
    level = (
        one for one in page.chars if one["upright"] and abs(one["matrix"][1]) < 0.1 * abs(one["matrix"][0])
    )
    return list({(one["text"], round(one["x0"]), round(one["top"])): one for one in level}.values())


def _strikes(stroke: dict[str, Any], characters: list[Character]) -> bool:
    """Marks the characters that it runs through."""
    crossed = [
        one
        for one in characters
        if one["top"] + one["height"] * 0.3 < stroke["top"] < one["top"] + one["height"] * 0.7
        and stroke["x0"] <= (one["x0"] + one["x1"]) / 2 <= stroke["x1"]
    ]
    if sum(one["width"] for one in crossed) < stroke["width"] * 0.7:
        return False
    for one in crossed:
        one["is_struck"] = True
    return True


def _is_in(character: Character, box: Box) -> bool:
    x, y = (character["x0"] + character["x1"]) / 2, (character["top"] + character["bottom"]) / 2
    return bool(box[0] <= x < box[2] and box[1] <= y < box[3])


def _texts(characters: list[Character]) -> tuple[str, str]:
    kept = [one for one in characters if "is_struck" not in one]
    struck = [one for one in characters if "is_struck" in one]
    return _clean(extract_text(kept, **_SPACING)), _clean(extract_text(struck, **_SPACING))


def _clean(text: str) -> str:
    text = _UNMAPPED.sub("", re.sub(r"^\(cid:\d+\) ", "• ", text))
    text = _RADICAL.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _BETWEEN_HAN.sub(
        "", tidy(text.replace("\xad\n", "").removesuffix("\xad") + "-" * text.endswith("\xad"))
    )


def _line(line: dict[str, Any], page: int) -> Piece:
    characters = line["chars"]
    text, struck = (
        _texts(characters) if any("is_struck" in one for one in characters) else (_clean(line["text"]), "")
    )
    fonts = {str(one["fontname"]) for one in characters if one["text"].isalnum()}
    return Piece(
        page,
        (line["x0"], line["top"], line["x1"], line["bottom"]),
        text,
        struck,
        size=Counter(round(one["size"] * 2) / 2 for one in characters).most_common(1)[0][0],
        is_bold=bool(fonts) and all(map(_BOLD.search, fonts)),
        is_code=bool(fonts) and all(map(is_monospaced, fonts)),
    )


def _rows(rows: list[Any], characters: list[Character], page: int) -> list[Piece]:
    pieces: list[Piece] = []
    reaching: dict[int, tuple[str, float]] = {}  # each column's last cell, and how far down it goes
    for row in rows:
        piece = Piece(page, row.bbox, "", starts_table=not pieces)
        piece.cells = []
        for column, box in enumerate(row.cells):
            if box is not None:
                text, struck = _texts([one for one in characters if _is_in(one, box)])
                reaching[column] = (text, box[3])
                piece.struck += struck and f"{struck} "
            text, bottom = reaching.get(column, ("", 0))
            piece.cells.append(text if bottom > row.bbox[1] + 1 else "")
        piece.text = " ".join(piece.cells).strip()
        # A shaded cell is drawn as a box for each of its lines, which makes rows that say nothing new.
        if piece.struck or any(cell and box for cell, box in zip(piece.cells, row.cells, strict=True)):
            pieces.append(piece)
    return pieces
