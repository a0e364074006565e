"""What a register is: one sheet of cells."""

import datetime
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Protocol

from msgspec import Struct

Value = str | Decimal | datetime.date | None
Cells = dict[tuple[int, int], Value]  # by row and column, from 0
Grid = Sequence[Sequence[object]]


class Register(Protocol):
    def read(self) -> Grid:
        """Its values, with numbers as numbers. Empty if it is not there yet."""

    def write(self, cells: Cells) -> None:
        """All or none. Text stays text, never a formula. Even with no cells, it proves that it can write."""


class RegisterSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind"):
    sheet: str = "Invoices"

    def open(self, workspace: Path) -> Register:
        raise NotImplementedError
