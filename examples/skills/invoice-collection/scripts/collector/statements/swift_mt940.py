"""MT940. The library reads the tags; the :86: field is each bank's own."""

import datetime
import io
import logging
import re
from typing import Any

from collector.decoding import decode
from collector.errors import Refusal
from collector.money import with_cents
from collector.records import Transaction
from collector.statements.details import Details, labelled_details
from collector.statements.interface import Hints, Statement, balance_warnings
from collector.words import account_key, accounts_in, one_line

logging.getLogger("mt940").setLevel(logging.CRITICAL)


def read(data: bytes, hints: Hints) -> Statement | None:
    # Decoded here: the library takes every 8-bit file for cp852.
    text = re.sub(r"\r\n?", "\n", decode(data, hints.encoding))
    if not re.search(r"(?m)^:(?:20|25|6[0-4][FM]?):", text):
        return None
    if not re.search(r"(?m)^:(?:60[FM]|61):", text):
        raise Refusal("bad_file", "It is a piece of MT940, with no opening balance and no transaction.")
    statements = _parsed(re.sub(r"(?m)(?<=\{4:):20:|^\W*:20:", "\n:20:", text))
    found = Statement([], [])
    for statement in statements:
        head = statement.data
        own = next(iter(accounts_in(head.get("account_identification") or "")), "")
        transactions = [_transaction(one.data, own, hints) for one in statement if "amount" in one.data]
        found.transactions.extend(transactions)
        found.warnings.extend(
            balance_warnings(_balance(head, "opening"), _balance(head, "closing"), transactions)
        )
    if (entries := len(re.findall(r"(?m)^\s*:61:", text))) != len(found.transactions):
        raise Refusal(
            "bad_file", f"It has {entries} :61: lines, but {len(found.transactions)} could be read."
        )
    return found


def _parsed(text: str) -> list[Any]:
    import mt940
    from mt940 import tags

    # Some banks write longer references than the standard allows.
    for dialect in (tags.Statement(), tags.StatementGLS(), tags.StatementASNB()):
        try:
            return mt940.parse_statements(
                io.StringIO(text if "\n:20:" in text else f":20:-\n{text}"),
                processors={"post_transaction_details": []},
                tags={dialect.id: dialect},
                options=mt940.Options.all(),
            )
        except (RuntimeError, ValueError, ArithmeticError) as error:
            reason = re.sub(r"<mt940.*?> from ", "", one_line(str(error.args[0])))[:200]
    raise Refusal("bad_file", f"It is not valid MT940: {reason}.")


def _balance(head: dict[str, Any], end: str) -> Any:
    found = (head.get(f"{kind}{end}_balance") for kind in ("final_", "intermediate_", ""))
    return next((one.amount.amount for one in found if one), None)


def _transaction(entry: dict[str, Any], own: str, hints: Hints) -> Transaction:
    day, raw = entry.get("entry_date") or entry["date"], entry.get("transaction_details") or ""
    if not (currency := entry["amount"].currency or hints.currency):
        raise Refusal("bad_file", "It has no balance that names its currency. Give --currency.")
    details = _numbered(raw) or _slashed(raw) or labelled_details(_unwrapped(raw))
    return Transaction(
        datetime.date(day.year, day.month, day.day),
        with_cents(entry["amount"].amount),
        currency,
        title=one_line(details.title),
        name=one_line(details.name),
        account=account_key(details.account),
        type=one_line(f"{entry.get('id') or ''} {details.type} {entry.get('extra_details') or ''}"),
        own_account=own,
    )


def _unwrapped(raw: str) -> str:
    """A full line of 65 letters was cut in the middle of a word. The first also holds the tag."""
    lines = raw.split("\n")
    return "".join(line + " " * (len(line) not in (65, 65 - 4 * (at == 0))) for at, line in enumerate(lines))


def _numbered(raw: str) -> Details | None:
    """Subfields such as ~20 or ?20, as most Polish and German banks write them."""
    mark = re.search(r"([~?^<>])(?:00|10|20)", raw.replace("\n", "")[:12])
    if not mark:
        return None
    pieces = re.split(rf"{re.escape(mark[1])}(\d\d)", raw.replace("\n", "").replace("˙", "").replace("ÿ", ""))
    fields = {int(code): text for code, text in zip(pieces[1::2], pieces[2::2], strict=True)}

    def joined(*codes: int) -> str:
        # A full subfield was cut in the middle of a word.
        texts = (fields.get(code, "") for code in codes)
        return "".join(text + " " * (len(text) not in (27, 35)) for text in texts if text)

    is_german = mark[1] == "?"
    title = joined(*range(20, 30), *range(60, 64)) if is_german else joined(*range(20, 27))
    # Pekao and Santander have the name in 27 or 32, and ING an account in 29.
    name = joined(32, 33) or ("" if is_german else joined(27, 28))
    accounts = [one for code in (38, 31, 29) for one in accounts_in(fields.get(code, ""))]
    return Details(title, name, next(iter(accounts), ""), joined(0))


def _slashed(raw: str) -> Details | None:
    """/NAME/.../REMI/..., as Dutch banks and SWIFT write it."""
    pieces = re.split(
        r"/(TRTP|IBAN|BIC|NAME|REMI|EREF|MARF|CSID|CNTP|ORDP|BENM|ADDR|ISDT|PURP)/", raw.replace("\n", "")
    )
    fields: dict[str, str] = dict(zip(pieces[1::2], pieces[2::2], strict=True))
    if not fields.keys() & {"REMI", "NAME", "CNTP"}:
        return None
    account, _, name = f"{fields.get('CNTP', '')}//".split("/")[:3]
    title = re.sub(r"^U?STRD?/+|^USTD/+", "", fields.get("REMI", "")).strip("/")
    return Details(
        title, fields.get("NAME", name).strip("/"), fields.get("IBAN", account), fields.get("TRTP", "")
    )
