"""The user's word on which column holds which part."""

import re
from collections.abc import Sequence

from truegreen.core.errors import InputError
from truegreen.core.text import listed
from truegreen.review.cases.headers import exact_meaning, key_of
from truegreen.review.cases.notes import quoted
from truegreen.review.files.grid import column_index, column_letter

PARTS = (
    "id title steps expected data preconditions description references module priority tags type step-number"
).split()


class Mapping:
    """One mapping serves every table of a run. A table that lacks a named column does without it."""

    def __init__(self, options: Sequence[str] = ()) -> None:
        self.columns: dict[str, str] = {}
        for option in options:
            name, sign, column = (piece.strip() for piece in option.partition("="))
            meaning = exact_meaning(name)
            part = name.lower() if name.lower() in PARTS else meaning.part if meaning else ""
            if not sign or part not in PARTS:
                raise InputError(
                    f"--map {quoted(option)} names no part of a case. Write PART=COLUMN, as in expected=F. "
                    f"The parts are {', '.join(PARTS)}."
                )
            if self.columns.setdefault(part, column) != column:
                raise InputError(f"--map names two columns for {part}. Keep one.")
        self._parts_by_key = {
            key_of(column): part for part, column in self.columns.items() if len(column) > 1
        }
        self._unmet = {part for part, column in self.columns.items() if column}
        self._last_header: Sequence[str] = ()

    def part_named(self, header: str) -> str | None:
        return self._parts_by_key.get(key_of(header)) if self._parts_by_key and header else None

    def resolve(self, header: Sequence[str]) -> dict[str, list[int]]:
        """The column of each mapped part that this table has. A header's text goes before a letter."""
        self._last_header = header
        found: dict[str, list[int]] = {}
        for part, column in self.columns.items():
            named = [index for index, name in enumerate(header) if name == column]
            named = named or [i for i, name in enumerate(header) if key_of(name) == key_of(column) != ""]
            if not column:
                found[part] = []
            elif named:
                found[part] = named[:1]
            elif re.fullmatch("[A-Za-z]{1,2}", column) and column_index(column) < len(header):
                found[part] = [column_index(column)]
        self._unmet -= found.keys()
        return found

    def fits(self, header: Sequence[str]) -> bool:
        """A cover sheet has a column A too, but seldom all that were named."""
        found = self.resolve(header)
        return any(found.values()) and len(found) == len(self.columns)

    def check_met(self, only_if_tried: bool = False) -> None:
        if only_if_tried and not self._last_header:
            return
        for part in sorted(self._unmet):
            option = f"--map {part}={quoted(self.columns[part])}"
            if not self._last_header:
                raise InputError(f"{option} names a column, and no table of cases was found. Leave it out.")
            columns = named_columns(self._last_header, range(len(self._last_header)))
            raise InputError(f"{option} names no column. Give the header or the letter of one of {columns}.")


def named_columns(header: Sequence[str], indexes: Sequence[int]) -> str:
    return listed([f"{column_letter(index)} {quoted(header[index])}" for index in indexes], 30)
