"""The order of the passes: the strongest evidence first."""

from msgspec.structs import replace

from collector.matching import by_amount, by_number
from collector.matching.board import Board, Outcome
from collector.matching.evidence import bill_of
from collector.matching.exempt import WAGES, exemption
from collector.names import tax_key
from collector.records import Company, Invoice, Transaction
from collector.rules import Rule


def match(
    payments: list[Transaction], invoices: dict[str, Invoice], company: Company, rules: list[Rule]
) -> list[Outcome]:
    """A pure function, so that an eval case can ask it again."""
    bills = {key: bill_of(key, invoice) for key, invoice in _with_all_known(invoices).items()}
    board = Board(payments, list(bills.values()), rules)
    for payment in (one for one in board.payments if one.id in board.decisions):
        decision = board.decisions[payment.id]
        if decision.no_invoice or (decision.invoices and set(decision.invoices) <= bills.keys()):
            board.match(
                [payment], [bills[key] for key in decision.invoices], decision.no_invoice or "settled by hand"
            )

    unexplained = by_number.match_by_number(board)
    for payment, cited in unexplained.items():
        by_number.explain(board, payment, cited)
    # Not in one pass with the numbers: a fee for a transfer repeats that transfer's title.
    exempt = {one: why for one in board.payments if (why := exemption(one, company, board.payee_rules))}
    # Someone who sends invoices is no employee, whatever the title says.
    exempt = {one: why for one, why in exempt.items() if why != WAGES or not board.parties(one)}
    by_amount.match_by_amount(board, [one for one in board.open_payments() if one not in exempt])

    for payment in board.payments:
        outcome = board.outcomes.get(payment.id)
        if (
            payment in exempt
            and (not outcome or outcome.status == "doubtful")
            and not _is_refused(board, payment)
        ):
            board.match([payment], [], exempt[payment])
        elif not outcome:
            near, why = by_amount.near_miss(board, payment)
            board.outcomes[payment.id] = (
                Outcome(payment, "doubtful", why, tuple(near[:3]))
                if near
                else Outcome(payment, "missing", "")
            )
    return [board.outcomes[one.id] for one in board.payments]


def _is_refused(board: Board, payment: Transaction) -> bool:
    """A person has said that it does need a document."""
    return payment.id in board.decisions and not board.decisions[payment.id].no_invoice


def _with_all_known(invoices: dict[str, Invoice]) -> dict[str, Invoice]:
    """An account or a brand on one of a party's invoices holds for the others."""
    by_party: dict[str, list[Invoice]] = {}
    for key, invoice in invoices.items():
        by_party.setdefault(tax_key(invoice.other_party.tax_id) or key, []).append(invoice)
    completed = {}
    for key, invoice in invoices.items():
        theirs = [one for one in by_party[tax_key(invoice.other_party.tax_id) or key] if one.kind == "cost"]
        accounts = tuple({account for one in theirs for account in one.accounts})
        completed[key] = replace(
            invoice, accounts=accounts, brands=tuple({b for one in theirs for b in one.brands})
        )
    return completed
