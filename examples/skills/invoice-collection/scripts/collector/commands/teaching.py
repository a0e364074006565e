"""Corrections, and the cases that keep them."""

import re
import sys
from argparse import Namespace
from collections.abc import Sequence

import msgspec

from collector import gates, learning
from collector.cases import answer, load_cases, passes, read_question
from collector.collecting import noting, reconsider
from collector.commands.problems import problems_and_warnings
from collector.errors import Refusal
from collector.matching.by_number import adds_up
from collector.money import plain_amount
from collector.outputs import bring_up_to_date
from collector.reports import document_row, outcome_row, outcomes_in
from collector.rules import Field, Rule
from collector.views import Result
from collector.words import counted
from collector.workspace import open_workspace

_FIELDS: tuple[Field, ...] = ("number", "date", "amount", "currency", "party", "kind", "ignore")


def _values(options: Namespace) -> dict[Field, str]:
    values = {field: str(getattr(options, field)) for field in _FIELDS if getattr(options, field) is not None}
    values |= {"ignore": "private"} if options.private else {}
    if not values or ("ignore" in values and len(values) > 1):
        raise Refusal(
            "bad_input", "Give the right fields, such as --amount 1230.00, or else --ignore REASON."
        )
    if "amount" in values:
        if (amount := plain_amount(re.sub(r",(?=\d\d?$)", ".", values["amount"]))) is None:
            raise Refusal("bad_input", f"--amount {values['amount']} is not plain. Write it as 1230.00.")
        values["amount"] = str(amount)
    if "currency" in values:
        if not re.fullmatch(r"[A-Za-z]{3}", values["currency"]):
            raise Refusal("bad_input", f"--currency {values['currency']} is no code such as PLN.")
        values["currency"] = values["currency"].upper()
    return values


def _stored(general: Sequence[Rule], one: str) -> str:
    reach = (
        f"{counted(len(general), 'rule')} for others like it" if general else f"a rule for this {one} alone"
    )
    return f"Stored {reach}, and an eval case."


def correct(options: Namespace) -> Result:
    problems: dict[str, Refusal] = {}
    with open_workspace(options.workspace) as space:
        document = space.document(options.id)
        gates.check_outputs_probed(space)
        values, notes = _values(options), []
        if options.private:
            learning.forget_content(space, document)
        general = learning.correct_document(space, document, values)
        # Its copies, and held namesakes, were judged by its old fields.
        others = [
            one
            for one in space.documents.all.values()
            if general or one.same_as == document.id or one.status == "held"
        ]
        changed = reconsider(space, [document, *(one for one in others if one is not document)])
        with noting(problems, "filing"):
            notes = bring_up_to_date(space)
    if document.status == "held":
        problems[document.id] = Refusal("still_held", f"It is still held: {document.reason}.")
    where = f" as {document.place}" if document.status == "filed" else f": {document.reason}"
    return {
        "status": document.status,
        "summary": f"{document.id} is {document.status}{where}. {_stored(general, 'document')}",
        "rules": msgspec.to_builtins(general),
        "also_changed": [
            {"status": one.status} | document_row(one) for one in changed if one is not document
        ],
        **problems_and_warnings(problems, notes),
    }


def missed(options: Namespace) -> Result:
    if not re.fullmatch(r"[^@\s<>]*@[^@\s<>]+", sender := options.sender.strip().lower()):
        raise Refusal("bad_input", f"{options.sender} is neither an address nor @domain.")
    with open_workspace(options.workspace) as space:
        again = learning.trust_sender(space, sender)
    elsewhere = (
        "No message of theirs was seen. It may be in spam, or in a folder or mailbox that is not listed."
    )
    return {
        "status": "recorded",
        "summary": (
            f"Stored a rule and an eval case: what {sender} sends is filed or held, not passed over unread."
        ),
        "warnings": [elsewhere] * (not again),
        "next": f"`invoices.py collect` reads their {counted(again, 'message')} again." * bool(again),
    }


def settle(options: Namespace) -> Result:
    if options.always and not options.no_invoice:
        raise Refusal("bad_input", "--always goes with --no-invoice.")
    with open_workspace(options.workspace) as space:
        before = {one.payment.id: (one.status, one.bills) for one in outcomes_in(space)}
        general = learning.settle_transaction(
            space, options.id, options.invoice or [], options.no_invoice or "", options.always
        )
        after = {one.payment.id: one for one in outcomes_in(space)}
    settled = after.pop(options.id)
    is_odd = settled.bills and not adds_up([settled.payment], list(settled.bills))
    owed = " + ".join(f"{one.amount} {one.invoice.currency}" for one in settled.bills)
    return {
        "status": "recorded",
        "summary": _stored(general, "transaction"),
        "rules": msgspec.to_builtins(general),
        "also_changed": [
            {"status": one.status} | outcome_row(one, [])
            for key, one in after.items()
            if before[key] != (one.status, one.bills)
        ],
        "warnings": [f"It is {settled.payment.amount}, against {owed}. If that is a slip, settle it again."]
        * bool(is_odd),
        "next": "`invoices.py match` gives the lists again.",
    }


def recheck(options: Namespace) -> Result:
    with open_workspace(options.workspace) as space:
        cases = load_cases(space.folder)
        failed = [name for name, case in cases.items() if not passes(case, space.rules)]
    return {
        "status": "failed" if failed else "passed" if cases else "not_run",
        "summary": f"{len(cases) - len(failed)} of {len(cases)} cases pass."
        if cases
        else "There is no case yet.",
        "problems": [f"{name} no longer gets its corrected answer" for name in failed],
    }


def replay(options: Namespace) -> Result:
    return answer(read_question(sys.stdin.buffer.read()))
