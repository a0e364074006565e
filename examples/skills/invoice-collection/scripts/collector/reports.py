"""Documents and transactions as rows, and the accountant's workbook."""

from pathlib import Path

from collector.cases import fields_of
from collector.errors import Refusal
from collector.matching.board import Outcome
from collector.matching.engine import match
from collector.records import Document
from collector.registers.interface import Value
from collector.registers.workbook import dress, save, set_cell
from collector.views import Result
from collector.words import short_hash
from collector.workspace import Workspace

LISTS = {"missing": "Missing a document", "doubtful": "Doubtful", "matched": "Matched"}


def document_row(document: Document) -> Result:
    origin = document.origin
    row: Result = {"id": document.id, "reason": document.reason}
    row |= {} if document.reading.is_unrelated else fields_of(document.reading)
    return row | {"name": origin.name[:80], "sender": origin.sender, "subject": origin.subject[:80]}


def outcomes_in(space: Workspace) -> list[Outcome]:
    invoices = {one.id: one.reading.invoice for one in space.with_status("filed")}
    return match(list(space.transactions.all.values()), invoices, space.config.company, space.rules)


def outcome_row(outcome: Outcome, held: list[Document]) -> Result:
    payment, why = outcome.payment, outcome.why
    printed = {account for one in outcome.bills for account in one.invoice.accounts}
    if payment.amount < 0 and payment.account and printed and payment.account not in printed:
        why += "; NOTE: paid to an account that is on none of their invoices"
    if outcome.status == "missing":
        alike = [one.id for one in held if one.reading.invoice.amount == abs(payment.amount)]
        why = f"the held document {alike[0]} has this amount" if alike else ""
    return {
        "id": payment.id,
        "date": payment.date,
        "amount": payment.amount,
        "currency": payment.currency,
        "name": payment.name,
        "title": payment.title,
        "numbers": [one.invoice.number for one in outcome.bills],
        "invoices": [one.id for one in outcome.bills],
        "why": why,
    }


def write_workbook(space: Workspace, path: Path, lists: dict[str, list[Result]]) -> None:
    import openpyxl

    if path.suffix.lower() != ".xlsx":
        raise Refusal("bad_input", "--output must end in .xlsx.")
    if path.exists() and f"written/{short_hash(path.read_bytes())}" not in space.facts.all:
        raise Refusal(
            "bad_input", f"{path} has been edited, or is someone else's, so it stays. Choose another name."
        )
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    keys = ("date", "amount", "currency", "name", "title", "numbers", "why", "id")
    for status, title in LISTS.items():
        sheet = book.create_sheet(title)
        table: list[list[Value]] = [[*(key.capitalize() for key in keys), "Files"]]
        for row in lists[status]:
            cells = (", ".join(row[key]) if key == "numbers" else row[key] for key in keys)
            table.append([*cells, ", ".join(space.document(key).place for key in row["invoices"])])
        for at, values in enumerate(table):
            for column, value in enumerate(values):
                set_cell(sheet, at, column, value)
        dress(sheet)
    save(book, path)
    space.facts.put(f"written/{short_hash(path.read_bytes())}", path.name)
    space.commit()
