"""What a register is. People may sort it, move its columns and add their own."""

import datetime
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from collector.errors import Refusal

Value = str | Decimal | datetime.date | None
Row = dict[str, Value]

COLUMNS = (
    *("Id", "Date", "Number", "Kind", "Seller", "Seller's tax id", "Buyer", "Buyer's tax id"),
    *("Amount", "Currency", "Due", "File", "Sources", "Note"),
)


class Register(Protocol):
    def probe(self) -> str:
        """Proves that it can be written."""

    def write(self, rows: list[Row]) -> None:
        """Each row replaces the one with its Id, or is added. Text stays text, never a formula."""


class RegisterSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind"):
    sheet: str = "Invoices"

    def open(self, workspace: Path) -> Register:
        raise NotImplementedError


def cells_to_write(table: Sequence[Sequence[object]], rows: list[Row]) -> dict[tuple[int, int], Value]:
    """By row and column, from 0, for a sheet that now holds `table`."""
    filled = [at for at, line in enumerate(table) if any(cell not in (None, "") for cell in line)]
    top = next((at for at in filled if {"Id", "Number"} <= set(table[at])), None)
    if top is None and filled:
        raise Refusal(
            "no_access", "The register's sheet has other data and no Id column. Name another `sheet`."
        )
    header: list[object] = [] if top is None else list(table[top])
    cells: dict[tuple[int, int], Value] = {}
    for name in COLUMNS:
        if name not in header:
            header += [None] * (max(map(len, table), default=0) - len(header) if filled else 0)
            cells[top or 0, len(header)] = name
            header.append(name)
    key = header.index("Id")
    places = {table[at][key]: at for at in filled if len(table[at]) > key}
    end = max(filled, default=0)
    for row in rows:
        if row["Id"] not in places:
            end = places[row["Id"]] = end + 1
        cells |= {(places[row["Id"]], header.index(name)): value for name, value in row.items()}
    return cells
