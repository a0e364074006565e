"""A table of text, whichever file it came from."""

import msgspec

IMAGE = "[image]"  # stands for a picture, so that its cell is not empty


class Sheet(msgspec.Struct, frozen=True):
    name: str  # empty for separated text
    rows: list[list[str]]  # rows[0] is the user's row 1, and rows[n][0] is in column A; they may be ragged
    merged: list[tuple[int, int, int, int]] = []  # top, left, bottom, right, from 0 and inclusive
    encoding: str | None = None
    is_hidden: bool = False
    pictures: list[tuple[int, int]] = []  # the row and column, from 0, in which each starts


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def column_index(letters: str) -> int:
    return sum((ord(one) - ord("A") + 1) * 26**place for place, one in enumerate(letters.upper()[::-1])) - 1
