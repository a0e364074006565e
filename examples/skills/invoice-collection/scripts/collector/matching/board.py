"""The transactions and invoices of one matching, and what has been decided of each."""

import functools
from typing import Literal, NamedTuple

from collector.matching.evidence import Bill, same_party
from collector.records import Transaction
from collector.rules import ForPayee, ForTransaction, Rule


class Outcome(NamedTuple):
    payment: Transaction
    status: Literal["matched", "missing", "doubtful"]
    why: str
    bills: tuple[Bill, ...] = ()  # matched with none means that it needs none


class Board:
    def __init__(self, payments: list[Transaction], bills: list[Bill], rules: list[Rule]) -> None:
        self.payments, self.bills = sorted(payments, key=lambda one: one.date), bills
        self.payee_rules = [one for one in rules if isinstance(one, ForPayee)]
        self.decisions = {one.id: one for one in rules if isinstance(one, ForTransaction)}
        self.outcomes: dict[str, Outcome] = {}
        self.paid: dict[str, Transaction] = {}
        self.parties = functools.cache(self._parties)

    def _parties(self, payment: Transaction) -> dict[Bill, str]:
        """The invoices of the one who is paid, and how that is known."""
        found = ((bill, same_party(payment, bill, self.payee_rules)) for bill in self.allowed(payment))
        return {bill: how for bill, how in found if how}

    def allowed(self, payment: Transaction) -> list[Bill]:
        refused = self.decisions[payment.id].not_invoices if payment.id in self.decisions else ()
        return [
            one for one in self.bills if one.id not in refused and abs((payment.date - one.date).days) <= 400
        ]

    def open_payments(self) -> list[Transaction]:
        return [one for one in self.payments if one.id not in self.outcomes]

    def unpaid(self, bills: list[Bill] | dict[Bill, str]) -> list[Bill]:
        return [one for one in bills if one.id not in self.paid]

    def match(self, payments: list[Transaction], bills: list[Bill], why: str) -> None:
        self.outcomes |= {one.id: Outcome(one, "matched", why, tuple(bills)) for one in payments}
        self.paid |= {bill.id: payments[-1] for bill in bills}

    def doubt(self, payment: Transaction, bills: list[Bill], why: str) -> None:
        self.outcomes[payment.id] = Outcome(payment, "doubtful", why, tuple(bills))
