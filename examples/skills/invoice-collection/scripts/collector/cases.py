"""Eval cases from corrections, in truegreen's format. They hold real invoices, so stay in the workspace."""

import json
from pathlib import Path

import msgspec

from collector.decoding import decode
from collector.errors import Refusal
from collector.files import write_whole
from collector.matching.engine import match
from collector.reading.verdict import interpret
from collector.records import Company, Content, Invoice, Origin, Reading, Transaction
from collector.rules import Rule
from collector.views import Result, as_json

FILE_NAME = "cases.jsonl"


class Question(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """About a document, or about the last of some transactions."""

    company: Company
    rules: list[Rule] = []
    id: str = ""
    content: Content | None = None
    origin: Origin = Origin()
    transactions: list[Transaction] = []
    invoices: dict[str, Invoice] = {}


class Expected(msgspec.Struct, omit_defaults=True):
    status: str | list[str]
    contains: list[str] = []


class Case(msgspec.Struct):
    id: str
    input: Question
    expected: Expected
    tool: str = "scripts/invoices.py"
    args: tuple[str, ...] = ("replay",)
    format: int = 1


def fields_of(reading: Reading) -> dict[str, str]:
    invoice = reading.invoice
    values = {"number": invoice.number, "date": invoice.date, "party": invoice.other_party.name}
    values |= {"amount": None if invoice.amount is None else str(invoice.amount)}
    values |= {"currency": invoice.currency, "kind": invoice.kind}
    return {field: str(value or "") for field, value in values.items()}


def answer(question: Question) -> Result:
    if question.content:
        reading = interpret(question.id, question.content, question.origin, question.company, question.rules)
        return {"status": reading.status, "reason": reading.reason, **fields_of(reading)}
    if not question.transactions:
        raise Refusal("bad_input", "A case needs `content` or `transactions`.")
    outcomes = match(question.transactions, question.invoices, question.company, question.rules)
    last = next(one for one in outcomes if one.payment == question.transactions[-1])
    return {
        "status": last.status,
        "why": last.why,
        "invoices": " ".join(sorted(one.id for one in last.bills)),
    }


def expecting(status: str | list[str], **values: str) -> Expected:
    return Expected(
        status, [f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in values.items()]
    )


def passes(case: Case, rules: list[Rule]) -> bool:
    result = answer(msgspec.structs.replace(case.input, rules=rules))
    wanted = case.expected
    statuses = [wanted.status] if isinstance(wanted.status, str) else wanted.status
    return result["status"] in statuses and all(text in as_json(result) for text in wanted.contains)


def read_question(data: bytes) -> Question:
    try:
        return msgspec.json.decode(data, type=Question)
    except msgspec.DecodeError as error:
        raise Refusal("bad_input", f"Standard input is not a case's input: {error}.") from error


def load_cases(folder: Path) -> dict[str, Case]:
    path = folder / FILE_NAME
    cases: dict[str, Case] = {}
    for number, line in enumerate(decode(path.read_bytes()).split("\n") if path.exists() else [], 1):
        try:
            case = msgspec.json.decode(line, type=Case) if line.strip() else None
        except msgspec.DecodeError as error:
            raise Refusal("bad_state", f"{path}, line {number}: {error}.") from error
        cases |= {case.id: case} if case else {}
    return cases


def save_cases(folder: Path, cases: dict[str, Case]) -> None:
    write_whole(folder / FILE_NAME, msgspec.json.Encoder().encode_lines(cases.values()))
