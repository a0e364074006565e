"""Payments whose title cites invoices."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations

from collector.matching.board import Board
from collector.matching.citations import citation, is_telling
from collector.matching.evidence import Bill, paid_in
from collector.records import Transaction

_MOST_PARTS = 12


def _cited(board: Board, payment: Transaction) -> list[Bill]:
    """Of the party that is paid. An unusual number needs no party: a factor or a service may collect it."""
    theirs = board.parties(payment)
    pool = list(theirs) or [one for one in board.allowed(payment) if _is_unique(one, payment)]
    found = {
        bill: at
        for bill in pool
        if (at := citation(bill.invoice.number, payment.title)) and (theirs or at.is_whole)
    }

    def is_within_another(bill: Bill) -> bool:
        """KOR/1/11 also holds the digits of FV/1/11."""
        at = found[bill]
        return any(
            other.start <= at.start and at.end <= other.end and other.end - other.start > at.end - at.start
            for other in found.values()
        )

    cited = [bill for bill in found if not is_within_another(bill)]
    # Of the same number in two years, the nearer one.
    cited.sort(key=lambda bill: -abs((payment.date - bill.date).days))
    return list({(bill.invoice.number, bill.invoice.is_correction): bill for bill in cited}.values())[::-1]


def _is_unique(bill: Bill, payment: Transaction) -> bool:
    """Money that comes in and cites one of our own numbers may come from the customer's private account."""
    is_ours = bill.invoice.kind == "income" and payment.amount > 0 and len(bill.invoice.number) >= 8
    return is_ours or is_telling(bill.invoice.number)


def groups_that_sum(bills: list[Bill], payment: Transaction, least: int = 1) -> Iterator[list[Bill]]:
    for size in range(least, min(len(bills), 6) + 1):
        for group in combinations(bills[:_MOST_PARTS], size):
            if adds_up([payment], list(group)):
                yield list(group)


def adds_up(payments: list[Transaction], bills: list[Bill]) -> bool:
    currencies = {one.invoice.currency for one in bills}
    amounts = [paid_in(one, next(iter(currencies))) for one in payments] if len(currencies) == 1 else [None]
    if None in amounts:
        return False
    paid = sum(filter(None, amounts), Decimal(0))
    return paid in bills[0].amounts if len(bills) == 1 else paid == sum(one.amount for one in bills)


def _how(board: Board, payment: Transaction, bills: list[Bill]) -> str:
    return ", ".join(filter(None, ("number", "amount", board.parties(payment).get(bills[0]))))


def match_by_number(board: Board) -> dict[Transaction, list[Bill]]:
    """Returns the payments that cite invoices and still do not add up."""
    citing = {one: bills for one in board.open_payments() if (bills := _cited(board, one))}
    for payment, bills in citing.items():
        if found := _paid_at_once(board, payment, board.unpaid(bills)):
            board.match([payment], found, "combined: " * (len(found) > 1) + _how(board, payment, found))
    for payment, bills in citing.items():
        if payment.id in board.outcomes:
            continue
        if board.unpaid(bills) != bills:
            if _is_the_advance(board, payment, bills):
                board.match([payment], bills, f"the advance: {_how(board, payment, bills)}")
        elif balance := _small_balance(payment, bills):
            board.match([payment], bills, f"{_how(board, payment, bills)}; with {balance} of earlier balance")
        else:
            _match_parts(board, payment, bills, citing)
    return {one: bills for one, bills in citing.items() if one.id not in board.outcomes}


def _paid_at_once(board: Board, payment: Transaction, cited: list[Bill]) -> list[Bill]:
    if not cited or adds_up([payment], cited):
        return cited
    # A refund's title also names the corrected invoice.
    fitting = list(groups_that_sum(cited, payment))
    # And a payment may be less a correction, or shorten its list to "FV 12, 13/11/2026".
    rest = [
        one for one in board.unpaid(board.parties(payment)) if one not in cited and one.date <= payment.date
    ]
    if not fitting:
        fitting = [group for group in groups_that_sum(cited + rest, payment, 2) if set(cited) <= set(group)]
    return fitting[0] if len(fitting) == 1 else []


def _small_balance(payment: Transaction, bills: list[Bill]) -> Decimal:
    """Interest or a remainder that the invoice asks for too. More than a tenth may be a missing invoice."""
    invoice = bills[0].invoice
    extra = (invoice.payable or 0) - (invoice.amount or Decimal(0))
    is_asked = (
        len(bills) == 1 and payment.currency == invoice.currency and payment.amount == bills[0].amount - extra
    )
    return extra if is_asked and 0 < extra * 10 <= -bills[0].amount else Decimal(0)


def _is_the_advance(board: Board, payment: Transaction, bills: list[Bill]) -> bool:
    """The invoice asks only for the rest, and that is paid."""
    bill = bills[0]
    others = [one for one in board.outcomes.values() if one.status == "matched" and bill in one.bills]
    if len(bills) > 1 or [one.bills for one in others] != [(bill,)]:
        return False
    amounts = [paid_in(one, bill.invoice.currency) for one in (payment, others[0].payment)]
    return None not in amounts and sum(filter(None, amounts)) == bill.amount


def _match_parts(
    board: Board, payment: Transaction, bills: list[Bill], citing: dict[Transaction, list[Bill]]
) -> None:
    """Instalments: first those that cite it, and then also the party's payments that cite nothing."""
    open_ones = [one for one in board.open_payments() if one != payment]
    fellows = [one for one in open_ones if set(citing.get(one, ())) & set(bills)]
    silent = [one for one in open_ones if one not in citing and bills[0] in board.parties(one)]
    others = (fellows + silent)[:_MOST_PARTS]
    groups = [[payment, *some] for size in range(1, 6) for some in combinations(others, size)]
    for group in sorted(groups, key=lambda group: any(one in silent for one in group)):
        paid = list(dict.fromkeys(bill for one in group for bill in citing.get(one, ())))
        if board.unpaid(paid) == paid and adds_up(group, paid):
            for part in group:
                own = citing.get(part, paid)
                board.match([part], own, f"one of {len(group)} parts: {_how(board, payment, own)}")
            return


def explain(board: Board, payment: Transaction, bills: list[Bill]) -> None:
    numbers = ", ".join(one.invoice.number for one in bills)
    if paid := [board.paid[one.id] for one in bills if one.id in board.paid]:
        why = f"{numbers} was already paid on {paid[0].date}: paid twice, or refunded?"
    elif paid_in(payment, bills[0].invoice.currency) is None:
        why = f"it cites {numbers}, which is in {bills[0].invoice.currency}, so the amount cannot be compared"
    else:
        why = (
            f"it cites {numbers}, but that comes to {sum(one.amount for one in bills)} "
            f"{bills[0].invoice.currency}"
        )
    board.doubt(payment, bills, why)
