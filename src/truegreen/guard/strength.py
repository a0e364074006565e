"""Whether one assertion proves all that another does."""

import operator
import re

from truegreen.core.text import one_line
from truegreen.guard.schemas import loosening
from truegreen.testcode import terms
from truegreen.testcode.checks import CONFORMS, observed
from truegreen.testcode.patterns import compiled, examples
from truegreen.testcode.schemas import schema_of
from truegreen.testcode.steps import Check
from truegreen.testcode.terms import Term, fields_of, is_literal, method_of, number_of, string_of

_ORDER = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_PARTS = ("contains", "starts with", "ends with")
_REORDERS = ("sort", "sorted", "reverse", "reversed")
_TYPES = {str: "String", int: "Number", float: "Number", bool: "Boolean"}


def implies(strong: Check, weak: Check) -> bool:
    """For checks of the same subject."""
    if (
        {strong.aspect, weak.aspect} <= {"status", "ok"}
        and (a := _statuses(strong))
        and (b := _statuses(weak))
    ):
        return a <= b
    if strong.negated and weak.negated:
        return _follows(weak, strong)
    if weak.negated:
        return _excludes(strong, weak)
    if strong.negated:
        is_set = strong.relation == "equals" and strong.expected.text in ("''", "null", "undefined")
        return (
            is_set and strong.aspect == weak.aspect and weak.relation == "is" and strong.expected.text == "''"
        )
    return _follows(strong, weak)


def _statuses(check: Check) -> set[int] | None:
    """All that a check of a status accepts."""
    every, numbers = set(range(100, 600)), [number_of(one) for one in terms.items_of(check.expected)]
    if check.aspect == "ok":
        accepted = set(range(200, 300))
    elif check.relation in ("equals", "is among") and None not in numbers:
        accepted = every.intersection(numbers)
    elif check.relation in _ORDER and (limit := number_of(check.expected)) is not None:
        accepted = {status for status in every if _ORDER[check.relation](status, limit)}
    else:
        return None
    return every - accepted if check.negated else accepted


def _follows(strong: Check, weak: Check) -> bool:
    if strong.aspect != weak.aspect:
        is_of_element = strong.subject.op == "locator" and (strong.aspect != "count" or _is_positive(strong))
        # That an element shows the right text or number counts as more than that it shows.
        shows = strong.aspect in ("text", "count", "value", "screenshot", "aria snapshot", "in the viewport")
        if weak.aspect == "attached" or (weak.aspect == "visible" and shows):
            return is_of_element
        if weak.aspect == "count" and strong.aspect in ("text", "") and strong.expected.op == "list":
            size = Check(strong.subject, "count", "equals", terms.const(len(strong.expected.parts)))
            return strong.relation == "equals" and _follows(size, weak)
        if (strong.aspect, weak.aspect, weak.relation) == ("count", "", "is"):
            return _is_positive(strong)
        if (weak.aspect, weak.relation, weak.expected.text) == ("", "equals", "[]"):
            return (strong.aspect, strong.relation, strong.expected.text) == ("count", "equals", "0")
        return False
    if strong.relation == "is" or weak.relation == "is":
        return weak.relation == "is" and (strong.relation == "is" or _is_positive(strong))
    if strong.relation == weak.relation == CONFORMS:
        return loosening(schema_of(weak.expected), schema_of(strong.expected)) is None
    if strong.aspect == "aria snapshot":
        return _is_subsequence(_lines(weak.expected), _lines(strong.expected))
    return _narrower(strong.relation, strong.expected, weak.relation, weak.expected, strong.aspect)


def _is_positive(check: Check) -> bool:
    if check.relation in (">", ">="):
        return (number := number_of(check.expected)) is not None and number >= (check.relation == ">=")
    return check.relation in ("equals", "matches", *_PARTS) and bool(
        check.expected.value or check.expected.op != "const"
    )


def _excludes(strong: Check, weak: Check) -> bool:
    """Does `strong` rule out what `weak` denies?"""
    if strong.aspect != weak.aspect:
        return weak.expected.text in ("null", "undefined") and (
            not weak.aspect or weak.subject.op != "locator"
        )
    if weak.relation == "equals" and weak.expected.text in ("null", "undefined", "''", "0"):
        return strong.relation == "is" or _is_positive(strong) or _differs(strong, weak)
    if weak.relation == "is":
        return strong.relation == "equals" and strong.expected.op == "const" and not strong.expected.value
    return _differs(strong, weak)


def _differs(strong: Check, weak: Check) -> bool:
    is_known = strong.relation == "equals" and is_literal(strong.expected) and is_literal(weak.expected)
    return is_known and not _narrower("equals", strong.expected, weak.relation, weak.expected, strong.aspect)


def _lines(term: Term) -> list[str]:
    return [line.strip() for line in (string_of(term) or term.text).splitlines() if line.strip()]


def _is_subsequence(few: list[str], many: list[str]) -> bool:
    rest = iter(many)
    return all(line in rest for line in few)


def _as_text(term: Term, aspect: str) -> str | None:
    text = term.text.strip("`") if term.op == "join" else string_of(term)
    text = f"${{{term.text}}}" if text is None and not is_literal(term) else text
    return one_line(text) if text is not None and aspect == "text" else text


def _narrower(relation: str, value: Term, wider: str, bound: Term, aspect: str) -> bool:
    if relation == wider and value.text == bound.text:
        return True
    if value.op == bound.op == "list" and relation in ("equals", "contains", "fits") and wider != "near":
        return _list_fits(relation, value, wider, bound, aspect)
    if wider in (*_ORDER, "near", "is among"):
        return _in_range(relation, value, wider, bound)
    if relation == "equals" and (value.op in ("object", "list") or bound.op == "call"):
        return (
            any(_accepts(bound, item) for item in value.parts)
            if wider == "contains"
            else _accepts(bound, value)
        )
    samples = _texts_allowed(relation, value, aspect)
    if wider == "matches":
        pattern = compiled(bound) if bound.op == "pattern" else None
        return bool(samples and pattern and all(pattern.search(sample) for sample in samples))
    text = _as_text(bound, aspect)
    tests = {
        "equals": str.__eq__,
        "contains": str.__contains__,
        "starts with": str.startswith,
        "ends with": str.endswith,
    }
    if wider == "equals" and relation == "equals" and (value.op == "const") != (bound.op == "const"):
        return False
    return (
        bool(samples)
        and text is not None
        and wider in tests
        and all(tests[wider](one, text) for one in samples)
    )


def _texts_allowed(relation: str, value: Term, aspect: str) -> list[str]:
    if relation == "matches":
        pattern = compiled(value) if value.op == "pattern" else None
        return examples(pattern) if pattern else []
    if (text := _as_text(value, aspect)) is None:
        return []
    before, after = ("~1", "1~")
    shapes = {
        "equals": [text],
        "contains": [text, before + text + after],
        "starts with": [text, text + after],
    }
    return (shapes | {"ends with": [text, before + text]}).get(relation, [])


def _list_fits(relation: str, value: Term, wider: str, bound: Term, aspect: str) -> bool:
    def fits(item: Term, limit: Term) -> bool:
        if aspect != "text":
            return _accepts(limit, item)
        own, other = (
            "matches" if one.op == "pattern" else plain for one, plain in ((item, relation), (limit, wider))
        )
        return _narrower(own, item, other, limit, aspect)

    if wider == "contains":
        rest = iter(value.parts)
        return all(any(fits(item, limit) for item in rest) for limit in bound.parts)
    is_as_exact = relation in ("equals", wider) and len(value.parts) == len(bound.parts)
    return is_as_exact and wider in ("equals", "fits") and all(map(fits, value.parts, bound.parts))


def _accepts(shape: Term, value: Term) -> bool:
    """For deep equality, where `shape` may hold expect.any and its kin."""
    if shape.text == value.text:
        return True
    method, inner = method_of(shape), shape.parts[-1] if shape.parts else shape
    if shape.op == "call" and shape.parts[0].text == "expect":
        given = value.parts[-1] if method_of(value) == method else value
        if method == "any":
            return _TYPES.get(type(value.value)) == inner.text and value.op == "const"
        if method == "objectcontaining":
            return all(
                _accepts(part, fields_of(given).get(key, terms.UNDEFINED))
                for key, part in fields_of(inner).items()
            )
        if method == "arraycontaining":
            return all(any(_accepts(part, item) for item in given.parts) for part in inner.parts)
        relation = {"stringcontaining": "contains", "stringmatching": "matches"}.get(method)
        return method == "anything" or (
            relation is not None and _narrower("equals", given, relation, inner, "")
        )
    is_alike = shape.op == value.op and shape.op in ("object", "list") and shape.value == value.value
    return is_alike and len(shape.parts) == len(value.parts) and all(map(_accepts, shape.parts, value.parts))


def _in_range(relation: str, value: Term, wider: str, bound: Term) -> bool:
    if wider == "is among":
        allowed = {part.text for part in bound.parts}
        return relation in ("equals", wider) and all(one.text in allowed for one in terms.items_of(value))
    if wider == "near":
        centre, within = value.parts if relation == "near" else (value, terms.const(0))
        given, limit = number_of(within), number_of(bound.parts[1])
        is_tighter = given is not None and limit is not None and given <= limit
        return relation in ("equals", "near") and centre.text == bound.parts[0].text and is_tighter
    if value.text == bound.text:
        return wider[-1] == "=" and relation in ("equals", wider[0])
    number, limit = number_of(value), number_of(bound)
    if number is None or limit is None or (relation != "equals" and relation[0] != wider[0]):
        return False
    is_whole = isinstance(number, int) and isinstance(limit, int)
    nearest = number + {">": 1, "<": -1}.get(relation, 0) * is_whole
    return bool(_ORDER[wider](nearest, limit))


def cannot_fail(check: Check) -> bool:
    subject, expected = check.subject, check.expected
    if is_literal(subject) or any(
        terms.is_operation(subject, "or") and part.value is True for part in subject.parts
    ):
        return True
    is_always_there = (
        subject.op == "locator"
        or (subject.op == "list" and check.relation == "is" and "maybe" not in subject.text)
        or terms.is_operation(subject, "promise", "function")
    )
    if is_always_there and not check.aspect:
        return check.relation == "is" or (check.negated and expected.text in ("null", "undefined"))
    # A sorted copy of what was read can differ from it.
    reads = (observed(part) for part in terms.inside(expected) if method_of(expected) not in _REORDERS)
    reads_itself = any((one.text, aspect) == (subject.text, check.aspect) for one, aspect in reads)
    if (expected.text == subject.text or (reads_itself and check.aspect)) and len(set(check.stale)) < 2:
        # A listener may have changed the value between two looks.
        return not check.negated and subject.op != "choice"
    if check.relation == "matches" and expected.op == "pattern":
        return (
            not check.negated
            and bool(re.fullmatch(r"\^?(?:\(?\.\*\)?|\(\?:\))?\$?", expected.value[0]))
            and expected.value[0] != "^$"
        )
    is_any_count = check.aspect == "count" and (check.relation, number_of(expected)) in ((">=", 0), (">", -1))
    return is_any_count or (check.relation in _PARTS and expected.text == "''" and not check.negated)
