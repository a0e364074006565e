"""Steps and values in words, for messages."""

from truegreen.core.redaction import Redactor
from truegreen.testcode import terms
from truegreen.testcode.addresses import endpoint_of
from truegreen.testcode.http_calls import is_answer
from truegreen.testcode.locators import links_of
from truegreen.testcode.steps import Check, Step
from truegreen.testcode.terms import Term

_LONG = 70
_RELATIONS = {
    "equals": ("is", "is not"),
    "contains": ("contains", "lacks"),
    "matches": ("matches", "does not match"),
    "fits": ("matches", "does not match"),
    "near": ("is about", "is not about"),
    ">": ("is above",) * 2,
    ">=": ("is at least",) * 2,
    "<": ("is below",) * 2,
    "<=": ("is at most",) * 2,
}


def _spelled(term: Term) -> str:
    if term.op == "locator":
        return term.text.replace("page.", "", 1)
    return repr(term.value) if terms.string_of(term) else "nothing" if term is terms.UNDEFINED else term.text


def shown(term: Term) -> str:
    """Between marks, so that the report can mask it first and shorten it afterwards."""
    text = _spelled(term)
    # How a helper came by an id would push the endpoint out of sight.
    for answer in (one for one in terms.inside(term) if one.op == "call" and is_answer(one)):
        if len(answer.text) > _LONG and (route := endpoint_of(answer.parts[1])):
            text = text.replace(answer.text, f"request.{answer.value}({route!r})")
    return f"\x02{text}\x03"


def thing(check: Check) -> str:
    is_worked_out = check.subject.op in ("choice", "list") and len(check.subject.text) > _LONG
    if is_worked_out and (
        answer := next(
            (one for one in terms.inside(check.subject) if one.op == "call" and is_answer(one)), None
        )
    ):
        return f"what is worked out from {shown(answer)}"
    if not check.aspect or check.relation == "is":
        return shown(check.subject)
    aspect = "URL" if check.aspect == "url" else check.aspect
    return f"the {aspect} of {'the page' if check.subject.text == 'page' else shown(check.subject)}"


def claim(check: Check) -> str:
    if check.relation == "is":
        return f"{thing(check)} is {'not ' * check.negated}{check.aspect or 'true'}"
    if check.aspect in ("screenshot", "snapshot"):
        return f"{thing(check)} matches its baseline"
    other = (check.relation, f"fails “{check.relation}”")
    expected = check.expected.parts[0] if check.relation == "near" else check.expected
    return f"{thing(check)} {_RELATIONS.get(check.relation, other)[check.negated]} {shown(expected)}"


def action(step: Step) -> str:
    """Of a long locator only the end, so that what is done stays in sight."""
    if step.answer:
        return shown(step.answer)
    subject, links = step.subject, links_of(step.subject)[1]
    if len(subject.text) > _LONG and len(links) > 1:
        subject = terms.name(
            f"…{subject.text[len(links[-2].text) :]}" if subject.text.startswith(links[-2].text) else "…"
        )
    return shown(terms.name(terms.call(subject, step.name, step.arguments).text.removeprefix("page.")))


def apart(old: Term, new: Term) -> list[str]:
    """Both values. Long ones are shown from near where they part."""
    a, b = (Redactor().mask(_spelled(one)) for one in (old, new))
    same = next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    near = max(same - 15, 0) if max(len(a), len(b)) > _LONG else 0
    start = max(a.rfind(" ", 0, near), a.rfind(").", 0, near) + 1)
    return [shown(terms.name(f"…{text[start:]}" if start > 0 else text)) for text in (a, b)]


def contrast(old: Term, new: Term) -> str:
    return "from {} to {}".format(*apart(old, new))


def proof(step: Step) -> str:
    return claim(step.check) if step.check else f"{action(step)} works"


def lost(step: Step) -> str:
    return f"The test no longer proves that {proof(step)}."


def duration(term: Term) -> str:
    number = terms.number_of(term)
    return (
        shown(term) if number is None else f"{number / 1000:g} s" if 0 < number < float("inf") else "no limit"
    )


def shown_name(text: str) -> str:
    return shown(terms.name(text))
