"""Records a small workspace as text, into the folder given. Record each stored version once, and keep it."""

import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

from books import INBOX, Books
from papers import invoice, pdf, statement

if __name__ == "__main__":
    target = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        books = Books(Path(scratch, "books")).drop(
            a=invoice("A/1", total="Do uregulowania  1,00 zł"), b=pdf("")
        )
        books.answer(INBOX).ready().collect()
        books("correct", books("review")["documents"][0]["id"], "--amount=1")
        (books.folder / "bank.csv").write_bytes(
            statement((4, "-1,00", "Papirus", "A/1"), (5, "-2,00", "Las", "dar"))
        )
        books("settle", books("match", "bank.csv")["missing"][0]["id"], "--no-invoice=a donation", "--always")
        books("missed", "bok@prad.example")
        mailbox = {
            "name": "piotr",
            "kind": "imap",
            "owner": "Piotr Wolski",
            "host": "127.0.0.1",
            "login": "piotr",
        }
        books.answer(mailbox | {"password_env": "IMAP"}, INBOX)(
            "consent", "piotr", "--by=Piotr Wolski", "--how=by mail"
        )
        target.mkdir()
        for name in ("invoices.toml", "rules.json", "cases.jsonl"):
            shutil.copy(books.folder / name, target)
        database = sqlite3.connect(books.folder / "state.sqlite")
        version = database.execute("PRAGMA user_version").fetchone()[0]
        lines = [*database.iterdump(), f"PRAGMA user_version = {version};\n"]
        (target / "state.dump").write_text("\n".join(lines), encoding="utf-8")
