"""What every format is read into, so that one finder serves them all."""

import re
from bisect import bisect_right
from enum import Enum, auto

import msgspec

from truegreen.core.text import printable
from truegreen.review.language.words import HAN

_WIDE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")
_SPACES = re.compile(r"[^\S\n]+")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]")


class Kind(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    TABLE = auto()
    CODE = auto()


class Place(msgspec.Struct, frozen=True):
    line: int
    page: int | None = None
    sheet: str | None = None


class Row(msgspec.Struct):
    cells: list[str]  # a cell merged downwards is repeated; one merged sideways is followed by empty ones
    place: Place
    struck: str = ""


class Block(msgspec.Struct):
    kind: Kind
    text: str
    place: Place
    level: int = 0  # a heading's rank from 1; otherwise how far it is indented
    marker: str = ""  # a bullet or number that the format holds apart from the text
    struck: str = ""  # struck-out words, which `text` lacks
    is_bold: bool = False
    rows: list[Row] = []
    wraps: list[tuple[int, Place]] = []  # where in `text` each later line of the source starts
    box: int = 0  # the same for all blocks of one quotation, callout or frame

    def place_at(self, offset: int) -> Place:
        passed = bisect_right(self.wraps, offset, key=lambda wrap: wrap[0])
        return self.wraps[passed - 1][1] if passed else self.place


class Document(msgspec.Struct):
    blocks: list[Block]
    warnings: list[str] = []


def tidy(text: str) -> str:
    return printable(_SPACES.sub(" ", _INVISIBLE.sub("", text))).strip()


def width_of(text: str) -> int:
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def unwrapped(lines: list[str], *, is_typeset: bool = False) -> tuple[str, list[int]]:
    """Wrapped lines as one, and where each starts in it. Only a typesetter adds hyphens of its own."""
    pieces: list[str] = []
    starts = []
    length = 0
    for line in lines:
        if pieces and line:
            last = pieces[-1]
            is_broken_word = last.endswith("-") and last[-2:-1].isalnum()
            if is_broken_word and is_typeset and last[-3:-1].isalpha() and last[-2].islower():
                if line[0].islower():
                    pieces[-1] = last[:-1]
                    length -= 1
            elif not (is_broken_word or _WIDE.match(last[-1]) or _WIDE.match(line[0])):
                pieces.append(" ")
                length += 1
        starts.append(length)
        if line:
            pieces.append(line)
            length += len(line)
    return "".join(pieces), starts


def flat(cell: str) -> str:
    return unwrapped([line.strip() for line in cell.split("\n")])[0]


def block_of(kind: Kind, lines: list[tuple[str, Place]], *, is_typeset: bool = False) -> Block:
    text, starts = unwrapped([tidy(text) for text, _ in lines], is_typeset=is_typeset)
    places = [place for _, place in lines]
    return Block(kind, text, places[0], wraps=list(zip(starts, places, strict=True))[1:])
