"""What the steps of an API test say of its requests: their credentials, and the statuses that they expect."""

import re
from collections.abc import Iterable

from truegreen.testcode import terms
from truegreen.testcode.steps import Check, Step
from truegreen.testcode.terms import Term, method_of, number_of

REFUSALS = frozenset((401, 403))
_SIGNS_IN = r"(?i)auth|token|key|cookie|session|secret|credential|storagestate"


def parts_of(request: Step, option: str) -> dict[str, Term]:
    """Of `headers`, `params` or a body. What is no object is under the empty name."""
    value = request.options.get(option)
    return {} if value is None else terms.fields_of(value) if value.op == "object" else {"": value}


def credentials_of(request: Step) -> dict[str, Term]:
    """By the header, parameter or option that carries them. Headers that we cannot read may."""
    found = {key: value for key, value in request.options.items() if re.search(_SIGNS_IN, key)}
    for option in ("headers", "params"):
        for key, value in parts_of(request, option).items():
            if re.search(_SIGNS_IN, key) or (option == "headers" and not key.strip(".")):
                found[key or option] = value
    return {key: value for key, value in found.items() if value.text != "''" and "idempot" not in key}


def answers_in(term: Term, requests: Iterable[Step]) -> list[Step]:
    """The requests whose answers a value is from. One that only supplied another's address is left out."""
    by_answer = {id(one.answer): one for one in requests}
    found, pending, seen = [], [term], set()
    while pending:
        if id(term := pending.pop()) in seen:
            continue
        seen.add(id(term))
        if id(term) in by_answer:
            found.append(by_answer[id(term)])
        elif term.op != "const":
            pending += term.parts
    return found


def is_of_status(check: Check) -> bool:
    """As against a field of the body that is called so."""
    if check.aspect in ("status", "ok"):
        return is_answer(check.subject)
    return any(
        method_of(part) in ("status", "statuscode", "ok", "issuccess", "iserror", "isclienterror")
        and is_answer(part.parts[0])
        for part in terms.inside(check.subject)
    )


def is_answer(term: Term) -> bool:
    if term.op == "choice":
        return any(map(is_answer, term.parts[1:]))
    return term.op == "call" and term.parts[0].text == "request" and term.moment is not None


def statuses_in(check: Check) -> tuple[int, ...]:
    """Those that a check of a status names as right. A bound, or any success, names none."""
    if check.negated or check.relation not in ("equals", "is among", "contains"):
        return ()
    numbers = map(number_of, terms.items_of(check.expected))
    return tuple(int(one) for one in numbers if one is not None and 100 <= one <= 599)


def status_checks(request: Step, steps: Iterable[Step]) -> list[Check]:
    checks = (step.check for step in steps if step.check)
    return [check for check in checks if answers_in(check.subject, [request]) and is_of_status(check)]
