"""Keeps transactions between runs, so that an invoice paid last month is not paid again this month."""

from difflib import SequenceMatcher

import msgspec
from msgspec.structs import replace

from collector.records import Transaction
from collector.words import short_hash, squash
from collector.workspace import Table, Workspace


def add_statement(space: Workspace, data: bytes, transactions: list[Transaction]) -> int:
    """Returns how many were new. Reading a file again replaces what it alone gave before."""
    file, known = short_hash(data), set(space.transactions.all)
    before = space.statements.all.get(file, [])
    space.statements.put(file, _merge(space.transactions, transactions))
    for key in set(before).difference(*space.statements.all.values()):
        space.transactions.forget(key)
    return len(space.transactions.all.keys() - known)


def _merge(ledger: Table[Transaction], transactions: list[Transaction]) -> list[str]:
    """Statements may overlap, also across formats. Twins within one are two."""
    earlier: dict[object, list[Transaction]] = {}
    for one in ledger.all.values():
        earlier.setdefault((one.date, one.amount, one.currency), []).append(one)
    ids = []
    for one in transactions:
        alike = earlier.get((one.date, one.amount, one.currency), [])
        known = max(alike, key=lambda other: _likeness(one, other), default=None)
        if known and _likeness(one, known) >= 0.8:
            alike.remove(known)
            # A second reading, such as with the right encoding, replaces the first.
            if len(one.title + one.name) >= len(known.title + known.name):
                ledger.put(known.id, replace(one, id=known.id))
            ids.append(known.id)
            continue
        keys = (f"t-{short_hash(msgspec.json.encode([one, count]))}" for count in range(len(transactions)))
        key = next(key for key in keys if key not in ledger.all)
        ledger.put(key, replace(one, id=key))
        ids.append(key)
    return ids


def _likeness(one: Transaction, other: Transaction) -> float:
    if one.own_account and other.own_account and one.own_account != other.own_account:
        return 0
    if one.account and other.account and one.account != other.account:
        return 0
    short, long = sorted((squash(one.title), squash(other.title)), key=len)
    shared = sum(block.size for block in SequenceMatcher(None, short, long, False).get_matching_blocks())
    is_same_account = bool(one.own_account and other.own_account)
    return (shared / len(short) if short else float(not long)) + is_same_account
