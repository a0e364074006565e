"""CAMT.053, in any version.

pycamt gives the first amount in an entry's details, which may be the instructed one in another currency."""

import datetime
from collections.abc import Iterator
from decimal import Decimal

from collector.errors import Refusal
from collector.money import plain_amount
from collector.records import Transaction
from collector.statements.interface import Hints, Statement, balance_warnings
from collector.words import account_key
from collector.xml_files import Element, every, first, parse_xml, texts


def read(data: bytes, hints: Hints) -> Statement | None:
    if not data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"<"):
        return None
    root = parse_xml(data)
    if root is None or not (statements := every(root, ".//BkToCstmrStmt/Stmt")):
        raise Refusal(
            "bad_file", "Its XML is damaged." if root is None else "It is XML, but no CAMT.053 statement."
        )
    found = Statement([], [])
    for statement in statements:
        own = account_key(first(statement, "Acct/Id/IBAN", "Acct/Id/Othr/Id"))
        booked = [one for one in every(statement, "Ntry") if first(one, "Sts/Cd", "Sts") in ("BOOK", "")]
        transactions = [one for entry in booked for one in _transactions(entry, own)]
        balances = {first(one, "Tp/CdOrPrtry/Cd"): _amount(one, "Amt") for one in every(statement, "Bal")}
        opening = balances.get("OPBD", balances.get("PRCD"))
        found.transactions.extend(transactions)
        found.warnings.extend(balance_warnings(opening, balances.get("CLBD"), transactions))
        if pending := len(every(statement, "Ntry")) - len(booked):
            found.warnings.append(f"entries that are not booked yet are left out: {pending}")
    return found


def _amount(element: Element, *paths: str, direction: str = "") -> Decimal | None:
    amount = plain_amount(first(element, *paths))
    return -amount if amount and (first(element, "CdtDbtInd") or direction) == "DBIT" else amount


def _transactions(entry: Element, own: str) -> Iterator[Transaction]:
    amount, day = _amount(entry, "Amt"), first(entry, "BookgDt/*", "ValDt/*")[:10]
    try:
        date = datetime.date.fromisoformat(day)
    except ValueError:
        date = None
    if amount is None or date is None:
        raise Refusal("bad_file", f"The entry in line {entry.sourceline} has no usable amount or date.")
    currency, details = every(entry, "Amt")[0].get("Ccy", ""), every(entry, "NtryDtls/TxDtls")
    shares = [
        _amount(one, "Amt", "AmtDtls/TxAmt/Amt", direction=first(entry, "CdtDbtInd")) for one in details
    ]
    # A batch is split only where its parts add up to what was booked.
    is_batch = len(details) > 1 and None not in shares and sum(filter(None, shares)) == amount
    for part, share in (
        zip(([one] for one in details), shares, strict=True) if is_batch else [(details, amount)]
    ):
        is_out = ((share or 0) < 0) != (first(entry, "RvslInd") == "true")
        side = "RltdPties/Cdtr" if is_out else "RltdPties/Dbtr"
        said = (
            "RmtInf/Ustrd",
            "RmtInf/Strd/RfrdDocInf/Nb",
            "RmtInf/Strd/CdtrRefInf/Ref",
            "RmtInf/Strd/AddtlRmtInf",
        )
        title = _joined(part, *said) or _joined(part, "AddtlTxInf") or first(entry, "AddtlNtryInf")
        ordered = [one for detail in part for one in every(detail, "AmtDtls/InstdAmt/Amt")]
        foreign = [f"({one.text} {one.get('Ccy')})" for one in ordered if one.get("Ccy") != currency]
        yield Transaction(
            date,
            share or Decimal("0.00"),
            currency,
            title=" ".join([title, *foreign]).strip(),
            name=_joined(part, f"{side}/Nm", f"{side}/Pty/Nm"),
            account=account_key(_joined(part[:1], f"{side}Acct/Id/IBAN", f"{side}Acct/Id/Othr/Id")),
            type=" ".join(texts(entry, "BkTxCd/Domn/Fmly/*", "BkTxCd/Prtry/Cd")),
            own_account=own,
        )


def _joined(details: list[Element], *paths: str) -> str:
    return " ".join(dict.fromkeys(text for one in details for text in texts(one, *paths)))
