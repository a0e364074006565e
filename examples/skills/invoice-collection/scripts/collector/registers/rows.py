"""One row for each invoice. People may sort the register, move its columns and add their own."""

from collector.errors import Refusal
from collector.records import Document
from collector.registers.interface import Cells, Grid, Value

Row = dict[str, Value]

COLUMNS = (
    *("Id", "Date", "Number", "Kind", "Seller", "Seller's tax id", "Buyer", "Buyer's tax id"),
    *("Amount", "Currency", "Due", "File", "Sources", "Note"),
)


def row_of(document: Document, copies: list[Document]) -> Row:
    invoice, is_filed = document.reading.invoice, document.status == "filed"
    sources = dict.fromkeys(source for one in (document, *copies) for source in one.sources)
    return {
        "Id": document.id,
        "Date": invoice.date,
        "Number": invoice.number,
        "Kind": invoice.kind if is_filed else "withdrawn",
        "Seller": invoice.seller.name,
        "Seller's tax id": invoice.seller.tax_id,
        "Buyer": invoice.buyer.name,
        "Buyer's tax id": invoice.buyer.tax_id,
        "Amount": invoice.amount if is_filed else None,
        "Currency": invoice.currency,
        "Due": invoice.due,
        "File": document.place,
        "Sources": ", ".join(sources),
        "Note": document.reason or "correction" * invoice.is_correction,
    }


class Sheet:
    """The register as it is now."""

    def __init__(self, grid: Grid) -> None:
        filled = [at for at, line in enumerate(grid) if any(cell not in (None, "") for cell in line)]
        top = max(filled, key=lambda at: len(set(COLUMNS) & set(grid[at])), default=0)
        self.header, self.end = list(grid[top] if filled else COLUMNS), max(filled, default=0)
        if lost := [name for name in COLUMNS if name not in self.header]:
            advice = "Put that heading back, or name another `sheet` in invoices.toml."
            raise Refusal("no_access", f"The register has no column {lost[0]}. {advice}")
        self.new: Cells = {} if filled else {(0, at): name for at, name in enumerate(COLUMNS)}
        named = ((at, dict(zip(self.header, grid[at], strict=False))) for at in filled)
        self.rows = {row.get("Id"): (at, row) for at, row in named}

    def cells_for(self, rows: list[Row]) -> Cells:
        """Each row replaces the one with its Id, or goes at the end."""
        cells, end = dict(self.new), self.end
        for row in rows:
            at = self.rows[row["Id"]][0] if row["Id"] in self.rows else (end := end + 1)
            cells |= {(at, self.header.index(name)): value for name, value in row.items()}
        return cells

    def edits_in(self, row: Row) -> list[str]:
        """The columns that matching relies on, where the sheet says something else."""
        there = self.rows[row["Id"]][1]
        ours = {"Amount": float(str(row["Amount"])) if row["Amount"] is not None else None}
        return [
            name
            for name in ("Number", "Kind", "Amount", "Currency")
            if (there.get(name) or None) != ((ours[name] if name in ours else row[name]) or None)
        ]
