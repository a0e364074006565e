"""Runs a whole month through Dovecot and rclone, and scores it against what its maker knows.

As a program it prints the figures and the misses, for the built-in month or a folder of the same form."""

import json
import sys
import tempfile
from collections import Counter
from decimal import Decimal
from pathlib import Path

from books import USER, Books
from dovecot import running_dovecot
from month import build


def run_month(data, books, dovecot):
    truth = json.loads((data / "truth.json").read_text(encoding="utf-8"))
    boxes = sorted((data / "mail").iterdir())
    for box in boxes:
        dovecot.deliver(box.name, [one.read_bytes() for one in sorted(box.iterdir())])
    books.env["RCLONE_CONFIG"] = str(books.folder.parent / "rclone.conf")
    Path(books.env["RCLONE_CONFIG"]).write_text(f"[drive]\ntype = alias\nremote = {books.folder}/remote\n")
    books.answer(
        *(dovecot.source(box.name, USER if box == boxes[0] else box.name) for box in boxes),
        {"name": "ksef", "kind": "ksef", "path": str(data / "ksef")},
        {"name": "downloads", "kind": "folder", "path": str(data / "inbox")},
        company=truth["company"],
        archive={"kind": "rclone", "remote": "drive:Faktury"},
    )
    for box in boxes[1:]:
        books("consent", box.name, "--by", box.name, "--how", "in person")
    runs = books.ready().collect()
    return truth, runs, books("match", *sorted((data / "statements").iterdir()))


def _facts(number, date, amount, currency, kind):
    return "".join(number.split()).upper(), str(date)[:10], Decimal(str(amount)), currency, kind


def score(truth, rows, lists):
    """An invoice counts if its number, date, amount, currency and kind are right, and it has one row."""
    fields = ("number", "date", "amount", "currency", "kind")
    keys = {_facts(*(one[name] for name in fields)): one["key"] for one in truth["invoices"]}
    key_of = {row["Id"]: keys.get(_facts(*(row[name.title()] for name in fields))) for row in rows}
    copies = Counter(key_of.values())
    found = {
        "invoices": truth["invoices"],
        "not filed": [one for one in truth["invoices"] if not copies[one["key"]]],
        "filed wrongly": [row for row in rows if not key_of[row["Id"]] or copies[key_of[row["Id"]]] > 1],
        "payable": [one for one in truth["transactions"] if one["expect"] == "payable"],
        **{
            name: []
            for name in ("not matched", "matched wrongly", "missing but doubtful", "needlessly listed")
        },
    }
    given = [(name, one) for name in ("matched", "missing", "doubtful") for one in lists[name]]
    assert len(given) == len(truth["transactions"])
    for wanted in truth["transactions"]:
        ((name, row),) = [
            (name, one)
            for name, one in given
            if (one["date"], Decimal(one["amount"]), one["currency"])
            == (wanted["date"], Decimal(wanted["amount"]), wanted["currency"])
        ]
        is_right = wanted["expect"] != "missing" and {key_of[one] for one in row["invoices"]} == {
            *wanted["invoices"]
        }
        if name == "matched" and not is_right:
            found["matched wrongly"].append((wanted, row))
        if wanted["expect"] == "payable" and not (name == "matched" and is_right):
            found["not matched"].append((wanted, name, row))
        elif wanted["expect"] == "no_invoice" and name != "matched":
            found["needlessly listed"].append((wanted, name, row))
        elif wanted["expect"] == "missing" and name == "doubtful":
            found["missing but doubtful"].append((wanted, row))
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, running_dovecot() as server:
        month = Path(sys.argv[1]).resolve() if sys.argv[1:] else Path(scratch, "month")
        if not sys.argv[1:]:
            build(month)
        workspace = Books(Path(scratch, "books"))
        known, _, result = run_month(month, workspace, server)
        figures = score(known, workspace.register(), result) | {"held": workspace("review")["documents"]}
    for kind, items in figures.items():
        print(f"{kind}: {len(items)}", *(() if kind in ("invoices", "payable") else items), sep="\n  ")
