"""Payments that cite no invoice. Party, amount and date must fit, and nothing else may fit as well."""

from itertools import combinations

from collector.matching.board import Board
from collector.matching.by_number import adds_up, groups_that_sum
from collector.matching.citations import echoes
from collector.matching.evidence import (
    Bill,
    is_by_card,
    lateness,
    objection,
    paid_in,
    payee_of,
    shares_reference,
)
from collector.records import Transaction

_CLEARLY_NEARER = 3  # days


def _candidates(board: Board, payment: Transaction, latest: int) -> list[Bill]:
    def is_timely(bill: Bill) -> bool:
        late = lateness(payment, bill)
        return late is not None and (late <= latest or echoes(bill.invoice.number, payment.title))

    return [
        one for one in board.unpaid(board.parties(payment)) if is_timely(one) and not objection(payment, one)
    ]


def match_by_amount(board: Board, payments: list[Transaction]) -> None:
    for latest in (0, 1):
        while _match_singles(board, [one for one in payments if one.id not in board.outcomes], latest):
            pass
    for payment in payments:
        if payment.id not in board.outcomes and not _match_in_order(board, payment, payments):
            _match_group(board, payment, payments)


def _match_singles(board: Board, payments: list[Transaction], latest: int) -> bool:
    pairs = [
        (one, bill) for one in payments for bill in _candidates(board, one, latest) if adds_up([one], [bill])
    ]
    clear = [
        (payment, bill)
        for payment, bill in pairs
        if all(
            _beats((payment, bill), rival) for rival in pairs if (rival[0] == payment) != (rival[1] == bill)
        )
    ]
    for payment, bill in clear:
        board.match([payment], [bill], f"amount, date, {board.parties(payment)[bill]}")
    return bool(clear)


def _beats(pair: tuple[Transaction, Bill], rival: tuple[Transaction, Bill]) -> bool:
    """By an order's number, or for a card by its day: a transfer may pay the older invoice first."""
    if shares_reference(*pair) != shares_reference(*rival):
        return shares_reference(*pair)
    near, far = (abs((payment.date - bill.date).days) for payment, bill in (pair, rival))
    return is_by_card(pair[0]) and near + _CLEARLY_NEARER <= far


def _match_in_order(board: Board, payment: Transaction, payments: list[Transaction]) -> bool:
    """Equal card payments, such as tickets there and back, where each has its own invoice on its own day."""
    alike = [
        one
        for one in payments
        if one.id not in board.outcomes
        and (one.amount, payee_of(one)) == (payment.amount, payee_of(payment))
        and abs((one.date - payment.date).days) <= 10
    ]
    fitting = {bill: None for one in alike for bill in _candidates(board, one, 0) if adds_up([one], [bill])}
    bills = sorted(fitting, key=lambda bill: bill.date)
    is_clear = (
        len(alike) == len(bills) == len({one.date for one in alike}) == len({one.date for one in bills})
    )
    pairs = list(zip(alike, bills, strict=False))
    if not (
        is_clear and is_by_card(payment) and all(bill in _candidates(board, one, 0) for one, bill in pairs)
    ):
        return False
    for one, bill in pairs:
        board.match([one], [bill], f"amount, date, {board.parties(one)[bill]}")
    return True


def _match_group(board: Board, payment: Transaction, payments: list[Transaction]) -> None:
    """One payment of several invoices, or several of one."""
    by_card = is_by_card(payment)  # then one order that was sent in parts
    bills = [
        one for one in _candidates(board, payment, 0 if by_card else 2) if by_card or one.date <= payment.date
    ]
    if any(adds_up([payment], [one]) for one in bills):
        return
    ways = [([payment], group) for group in groups_that_sum(bills, payment, 2)]
    for bill in [] if by_card else _candidates(board, payment, 1):
        others = [one for one in payments if one != payment and one.id not in board.outcomes]
        others = [one for one in others if bill in _candidates(board, one, 2)][:10]
        groups = ([payment, *some] for size in (1, 2, 3) for some in combinations(others, size))
        ways += [(group, [bill]) for group in groups if adds_up(group, [bill])]
    if len(ways) == 1:
        paying, paid = ways[0]
        kind = "combined" if len(paid) > 1 else f"one of {len(paying)} parts"
        board.match(paying, paid, f"{kind}: amount, date, {board.parties(payment)[paid[0]]}")
    elif ways:
        board.doubt(payment, ways[0][1], "several groups of their invoices and payments add up")


def near_miss(board: Board, payment: Transaction) -> tuple[list[Bill], str]:
    """Unpaid invoices that a person should look at before the document is called missing."""
    theirs = [one for one in board.unpaid(board.parties(payment)) if lateness(payment, one) is not None]
    if equal := [one for one in theirs if adds_up([payment], [one])]:
        reason = objection(payment, equal[0]) or (
            "the date is far from it" if lateness(payment, equal[0]) == 2 else "another payment fits as well"
        )
        return equal, "several of their invoices fit" if len(
            equal
        ) > 1 else f"party and amount fit, but {reason}"
    timely = [
        one for one in theirs if lateness(payment, one) == 0 and (one.amount < 0) == (payment.amount < 0)
    ]
    timely = [one for one in timely if not objection(payment, one)]
    if foreign := [one for one in timely if paid_in(payment, one.invoice.currency) is None]:
        return foreign, "party and date fit, but the currency differs"
    if timely and not is_by_card(payment):
        return timely, "party and date fit, but the amount differs"
    anyones = [one for one in board.unpaid(board.allowed(payment)) if lateness(payment, one) == 0]
    equal = [one for one in anyones if adds_up([payment], [one]) and not objection(payment, one)]
    return equal, "amount and date fit, but the name differs"
