"""Bank statements into transactions. A new format is named here."""

from pathlib import Path

from collector.errors import Refusal
from collector.statements import bank_csv, camt, swift_mt940
from collector.statements.interface import Hints, Reader, Statement

# The first that knows the file reads it.
READERS: tuple[Reader, ...] = (camt.read, swift_mt940.read, bank_csv.read)


def read_statement(path: Path, data: bytes, hints: Hints) -> Statement:
    try:
        if data.startswith((b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")) or not data.strip():
            raise Refusal(
                "bad_file", "It is empty, or a PDF, workbook or archive. Export MT940, CAMT.053 or CSV."
            )
        return next(found for read in READERS if (found := read(data, hints)))
    except Refusal as error:
        raise Refusal(error.code, f"{path}: {error}") from error
