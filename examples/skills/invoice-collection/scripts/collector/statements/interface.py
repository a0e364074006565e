"""What a reader of statements is."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from collector.dates import Order
from collector.records import Transaction


class Hints(NamedTuple):
    """What the user says where a file does not."""

    encoding: str | None = None
    currency: str | None = None
    date_order: Order | None = None
    columns: str | None = None


class Statement(NamedTuple):
    transactions: list[Transaction]
    warnings: list[str]


# None if the file is not of its format. It raises Refusal rather than drop a transaction.
Reader = Callable[[bytes, Hints], Statement | None]


def balance_warnings(opening: Decimal | None, closing: Decimal | None, found: list[Transaction]) -> list[str]:
    if opening is None or closing is None:
        return []
    gap = closing - opening - sum(one.amount for one in found)
    return [f"its balances differ from its transactions by {gap}, so some may be missing"] * bool(gap)
