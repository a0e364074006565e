"""A register in Google Sheets."""

import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any, ClassVar

from collector.files import configured_path
from collector.google_access import RETRIES, connect, google_errors
from collector.registers.interface import Cells, Grid, Register, RegisterSettings, Value

_DAY_ZERO = datetime.date(1899, 12, 30)


class Sheets(RegisterSettings, frozen=True, kw_only=True, tag="sheets"):
    scope: ClassVar[str] = "https://www.googleapis.com/auth/spreadsheets"

    spreadsheet: str  # the id in its address
    token_file: str
    endpoint: str = ""

    def open(self, workspace: Path) -> Register:
        token_file = configured_path(workspace, self.token_file)
        return _Spreadsheet(
            connect("sheets", "v4", token_file, self.scope, self.endpoint).spreadsheets(), self
        )


def _cell(value: Value) -> dict[str, Any]:
    """Typed, so that Sheets parses nothing: neither a formula nor a number such as 1/11/2026."""
    entered: dict[str, Any]
    if isinstance(value, Decimal):
        # A double holds an amount of up to 15 digits so that it prints as it was.
        entered, form = {"numberValue": float(value)}, {"type": "NUMBER", "pattern": "#,##0.00"}
    elif isinstance(value, datetime.date):
        entered, form = {"numberValue": (value - _DAY_ZERO).days}, {"type": "DATE", "pattern": "yyyy-mm-dd"}
    elif value:
        entered, form = {"stringValue": value}, {"type": "TEXT"}
    else:
        return {}
    return {"userEnteredValue": entered, "userEnteredFormat": {"numberFormat": form}}


class _Spreadsheet:
    def __init__(self, api: Any, settings: Sheets) -> None:
        self.api, self.id, self.title = api, settings.spreadsheet, settings.sheet

    def _update(self, requests: list[dict[str, Any]]) -> Any:
        call = self.api.batchUpdate(spreadsheetId=self.id, body={"requests": requests})
        return call.execute(num_retries=RETRIES)

    def _properties(self) -> dict[str, Any]:
        found = self.api.get(spreadsheetId=self.id, fields="sheets.properties").execute(num_retries=RETRIES)
        ours = [one for one in found["sheets"] if one["properties"]["title"] == self.title]
        if not ours:
            added = self._update([{"addSheet": {"properties": {"title": self.title}}}])
            ours = [added["replies"][0]["addSheet"]]
        return dict(ours[0]["properties"])

    def read(self) -> Grid:
        whole = "'" + self.title.replace("'", "''") + "'"
        with google_errors():
            self._properties()
            call = self.api.values().get(
                spreadsheetId=self.id, range=whole, valueRenderOption="UNFORMATTED_VALUE"
            )
            return list(call.execute(num_retries=RETRIES).get("values", []))

    def write(self, cells: Cells) -> None:
        """Cells go to fixed places and none is appended, so a request that is repeated adds no row twice."""
        with google_errors():
            sheet = self._properties()
            grid, sheet_id = sheet["gridProperties"], sheet.get("sheetId", 0)
            size = {
                "rowCount": max([grid["rowCount"], *(row + 1 for row, _ in cells)]),
                "columnCount": max([grid["columnCount"], *(column + 1 for _, column in cells)]),
            }
            grown = {"properties": {"sheetId": sheet_id, "gridProperties": size}}
            fields = "gridProperties.rowCount,gridProperties.columnCount"
            updates = [
                {
                    "start": {"sheetId": sheet_id, "rowIndex": row, "columnIndex": column},
                    "rows": [{"values": [_cell(value) for value in values]}],
                    "fields": "userEnteredValue,userEnteredFormat.numberFormat",
                }
                for (row, column), values in _runs(cells).items()
            ]
            self._update(
                [
                    {"updateSheetProperties": grown | {"fields": fields}},
                    *({"updateCells": one} for one in updates),
                ]
            )


def _runs(cells: Cells) -> dict[tuple[int, int], list[Value]]:
    """Neighbours in a row, by where they start."""
    runs: dict[tuple[int, int], list[Value]] = {}
    run: list[Value] = []
    for row, column in sorted(cells):
        if (row, column - 1) not in cells:
            run = runs[row, column] = []
        run.append(cells[row, column])
    return runs
