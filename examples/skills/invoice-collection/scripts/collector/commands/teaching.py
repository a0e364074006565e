"""Corrections, and the cases that keep them."""

import re
import sys
from argparse import Namespace
from collections.abc import Sequence

import msgspec

from collector import gates, learning
from collector.cases import answer, load_cases, passes, read_question
from collector.collecting import noting, reconsider
from collector.commands.gathering import problem_rows
from collector.errors import Refusal
from collector.filing import bring_up_to_date
from collector.money import plain_amount
from collector.reports import document_row
from collector.rules import Field, Rule
from collector.views import Result
from collector.words import counted
from collector.workspace import open_workspace

_FIELDS: tuple[Field, ...] = ("number", "date", "amount", "currency", "party", "kind", "ignore")


def _values(options: Namespace) -> dict[Field, str]:
    values = {field: str(getattr(options, field)) for field in _FIELDS if getattr(options, field) is not None}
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
        general = learning.correct_document(space, document, _values(options))
        others = [one for one in space.documents.all.values() if one is not document]
        # Its copies were judged by its old fields.
        changed = reconsider(
            space, [document, *(one for one in others if general or one.same_as == document.id)]
        )
        with noting(problems, "filing"):
            bring_up_to_date(space)
    where = f" as {document.place}" if document.status == "filed" else f": {document.reason}"
    return {
        "status": document.status,
        "summary": f"{document.id} is {document.status}{where}. {_stored(general, 'document')}",
        "rules": msgspec.to_builtins(general),
        "also_changed": [
            {"status": one.status} | document_row(one) for one in changed if one is not document
        ],
        "problems": problem_rows(problems),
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
    with open_workspace(options.workspace) as space:
        general = learning.settle_transaction(
            space, options.id, options.invoice or [], options.no_invoice or ""
        )
    return {
        "status": "recorded",
        "summary": _stored(general, "transaction"),
        "rules": msgspec.to_builtins(general),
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
