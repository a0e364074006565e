"""One term for expressions that mean the same, as those before and after a linter's fix do."""

import re
from http import HTTPStatus

from truegreen.core.text import one_line
from truegreen.testcode import terms
from truegreen.testcode.terms import Site, Term, fields_of, is_operation, method_of, number_of, string_of

# These only give a value, so that a call of one is never a step.
ONLY_COMPUTES = frozenset(
    "number parseint parsefloat string boolean date now int float trim strip replace split slice "
    "join map filter includes tolowercase touppercase lower upper tofixed abs round match test "
    "search some every find keys values entries stringify at concat tostring".split()
)
_SAME_METHOD = {"substring": "slice", "replaceAll": "replace", "toSorted": "sort"}
_STATUS_NAMES = ("HTTPStatus", "httpx.codes", "requests.codes", "StatusCodes", "HttpStatus")
_EMPTY = ("''", "[]")


def call(receiver: Term, method: str, arguments: list[Term], site: Site) -> Term:
    if receiver.text == "Number" and method.startswith("parse"):
        receiver = terms.NOTHING
    if method == "parseInt" and len(arguments) == 2 and number_of(arguments[1]) == 10:
        arguments = arguments[:1]
    if method == "getTime" and receiver.text == "Date()":
        receiver, method = terms.name("Date"), "now"
    if method == "at" and len(arguments) == 1:
        return element(receiver, arguments[0])
    if method == "replaceAll" and arguments and (text := string_of(arguments[0])) is not None:
        source = re.sub(r"[\\^$.*+?()\[\]{}|]", r"\\\g<0>", text)
        arguments = [terms.pattern(source, "", arguments[0].site), *arguments[1:]]
    if method in ("read_text", "read_bytes") and method_of(receiver) == "path" and len(receiver.parts) == 2:
        return terms.call(terms.call(terms.NOTHING, "open", receiver.parts[1:]), "read", (), site)
    if method == "open":  # the mode and encoding
        arguments = arguments[:1] if receiver is terms.NOTHING else arguments
    if (
        method == "get"
        and len(arguments) == 1
        and (key := string_of(arguments[0]))
        and ".json()" in receiver.text
    ):
        return terms.attribute(receiver, key)
    if method == "fulfill" and arguments:
        arguments = [_response(arguments[-1])]
    return terms.call(receiver, _SAME_METHOD.get(method, method), arguments, site)


def element(many: Term, index: Term) -> Term:
    if (
        is_operation(index, "-")
        and index.parts[0].text == f"{many.text}.length"
        and (back := number_of(index.parts[1]))
    ):
        index = terms.const(-back, index.site)
    return terms.operation("at", many, index)


def operation(symbol: str, operands: list[Term], site: Site | None = None) -> Term:
    first, last = operands[0] if operands else terms.NOTHING, operands[-1] if operands else terms.NOTHING
    if len(operands) == 1 and symbol == "+":
        return terms.call(terms.NOTHING, "Number", operands, site)
    if method_of(first) == "indexof" and (symbol, last.text) in (
        ("!=", "-1"),
        (">", "-1"),
        (">=", "0"),
        ("==", "-1"),
    ):
        found = terms.call(first.parts[0], "includes", first.parts[1:], site)
        return terms.negation(found) if symbol == "==" else found
    if symbol == "+" and len(operands) == 2 and is_operation(last, "+") and len(last.parts) == 2:
        return operation("+", [operation("+", [first, last.parts[0]], site), last.parts[1]], site)
    # Both only keep a type checker quiet about a value that may be null.
    if symbol == "or" and (first.moment is not None or first.op == "attribute") and last.text in _EMPTY:
        return first
    if symbol == "and" and last.text.startswith(f"{first.text}."):
        return last
    return terms.operation(symbol, *operands, site=site)


def attribute(base: Term, name: str) -> Term:
    if base.text.endswith(_STATUS_NAMES) and name.upper() in HTTPStatus.__members__:
        return terms.const(HTTPStatus[name.upper()].value)
    if base.text.endswith("status") and (numbered := re.match(r"HTTP_(\d{3})_", name)):
        return terms.const(int(numbered[1]))
    return (
        terms.attribute(base.parts[0], "UTC")
        if (base.text, name) == ("datetime.timezone", "utc")
        else terms.attribute(base, name)
    )


def script(code: Term) -> Term:
    """Code for the browser, without its layout."""
    if (text := string_of(code)) is None:
        return code
    tidy = re.sub(r"(?<=[(\[{]) |[;, ]+(?=[)\]}]|$)", "", one_line(text))
    return code if tidy == text else terms.const(tidy, code.site)


def _response(options: Term) -> Term:
    fields = {terms.canonical(key): value for key, value in fields_of(options).items()}
    if is_operation(fields.get("body", terms.NOTHING), "json"):
        fields["json"] = fields.pop("body").parts[0]
    usual = (("status", "200"), ("contenttype", "'application/json'"))
    kept = {key: value for key, value in fields.items() if (key, value.text) not in usual}
    return terms.record(kept, options.site) if fields else options


def as_object(term: Term) -> Term:
    """`cond ? {a} : {}` and `cond && {a}` as one object whose fields depend on the condition."""
    if is_operation(term, "and") and term.parts[1].op == "object":
        term = terms.choice(term.parts[0], term.parts[1], terms.record({}))
    if term.op != "choice":
        return term
    branches = [as_object(part) for part in term.parts[1:]]
    if not any(one.op == "object" for one in branches) or not all(
        one.op == "object" or (one.value is None and one.op == "const") for one in branches
    ):
        return term
    then, otherwise = map(fields_of, branches)
    fields = {
        key: terms.choice(term.parts[0], then.get(key, terms.UNDEFINED), otherwise.get(key, terms.UNDEFINED))
        for key in then | otherwise
    }
    return terms.record(fields, term.site or branches[1].site)
