"""Keeps transactions between runs, so that an invoice paid last month is not paid again this month."""

from difflib import SequenceMatcher

import msgspec
from msgspec.structs import replace

from collector.records import Transaction
from collector.words import short_hash, squash
from collector.workspace import Table


def add_statement(ledger: Table[Transaction], transactions: list[Transaction]) -> int:
    """Returns how many were new. Statements may overlap, also across formats; twins within one are two."""
    earlier: dict[object, list[Transaction]] = {}
    for one in ledger.all.values():
        earlier.setdefault((one.date, one.amount, one.currency), []).append(one)
    new = 0
    for one in transactions:
        alike = earlier.get((one.date, one.amount, one.currency), [])
        known = max(alike, key=lambda other: _likeness(one, other), default=None)
        if known and _likeness(one, known) >= 0.8:
            alike.remove(known)
            # A second reading, such as with the right encoding, replaces the first.
            if len(one.title + one.name) >= len(known.title + known.name):
                ledger.put(known.id, replace(one, id=known.id))
            continue
        keys = (f"t-{short_hash(msgspec.json.encode([one, count]))}" for count in range(len(transactions)))
        key = next(key for key in keys if key not in ledger.all)
        ledger.put(key, replace(one, id=key))
        new += 1
    return new


def _likeness(one: Transaction, other: Transaction) -> float:
    if one.own_account and other.own_account and one.own_account != other.own_account:
        return 0
    if one.account and other.account and one.account != other.account:
        return 0
    short, long = sorted((squash(one.title), squash(other.title)), key=len)
    shared = sum(block.size for block in SequenceMatcher(None, short, long, False).get_matching_blocks())
    is_same_account = bool(one.own_account and other.own_account)
    return (shared / len(short) if short else float(not long)) + is_same_account
