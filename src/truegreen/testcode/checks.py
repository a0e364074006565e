"""Every spelling of an assertion as one Check: `toHaveText(x)` is like `assert text_content() == x`."""

import re

from msgspec.structs import replace

from truegreen.testcode import elements, terms
from truegreen.testcode.locators import is_handle
from truegreen.testcode.steps import Check
from truegreen.testcode.terms import Term, canonical, is_literal, is_operation, method_of, string_of

_STATES = {state: (state, False) for state in "visible attached enabled checked editable focused ok".split()}
_STATES |= {"hidden": ("visible", True), "disabled": ("enabled", True), "detached": ("attached", True)}
_STATES |= {"inviewport": ("in the viewport", False)}
_READS = dict.fromkeys(("textcontent", "innertext", "alltextcontents", "allinnertexts"), "text")
_READS |= {"inputvalue": "value", "count": "count", "url": "url", "title": "title", "status": "status"}
_READS |= {"statuscode": "status"}
_NAMED = {"tohaveattribute": "attribute", "tohavecss": "css", "tohavejsproperty": "property"}
_RELATIONS = {
    **dict.fromkeys(("tobe", "toequal", "tostrictequal"), "equals"),
    **dict.fromkeys(("tocontain", "tocontainequal"), "contains"),
    "tomatch": "matches",
    "tomatchobject": "fits",
    "tobegreaterthan": ">",
    "tobelessthan": "<",
    "tobegreaterthanorequal": ">=",
    "tobelessthanorequal": "<=",
}
_OF_VALUES = ("tohavelength", "tohaveproperty")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_STRING_TESTS = {"includes": "contains", "startswith": "starts with", "endswith": "ends with"}
_OF_AN_ELEMENT = r"(?:function\(\[(?:\[\(\$0 maybe )?|\(?\w+\)? => )%s\)?\]?\]?\)?"
_SCRIPTED_READS = (
    (_OF_AN_ELEMENT % r"(?:each\(\$0\)|[$\w]+)\.(?:textContent|innerText)(?:\.trim\(\))?", "text"),
    (_OF_AN_ELEMENT % r"[$\w]+\.value", "value"),
    (_OF_AN_ELEMENT % r"(?:window\.)?getComputedStyle\([$\w]+\)\.([a-z]+)", r"css '\1'"),
)
CONFORMS = "conforms to"  # a schema
PRESENCE = ("visible", "attached", "count", "in the viewport")


def polls(matcher: str) -> bool:
    """Does this matcher wait, and so need an await?"""
    matcher = canonical(matcher)
    of_pages = matcher.startswith("tohave") and matcher not in _OF_VALUES
    others = ("tocontaintext", "tocontainclass", "tomatchariasnapshot", "tobeempty", "topass")
    return of_pages or matcher in others or matcher.removeprefix("tobe") in _STATES


def of_state(subject: Term, state: str, negated: bool = False) -> Check:
    aspect, flipped = _STATES.get(state, (state, False))
    return Check(subject, aspect, "is", negated=negated != flipped, polls=True)


def of_matcher(
    subject: Term, matcher: str, arguments: list[Term], options: dict[str, Term], negated: bool
) -> list[Check]:
    """Takes from `options` those that say what is expected."""
    name, first = canonical(matcher), arguments[0] if arguments else terms.NOTHING
    if polls(name):
        return [_tidied(replace(_of_page(subject, name, arguments, options, negated), polls=True))]
    if name in ("tobetruthy", "tobefalsy"):
        return of_condition(subject, negated != (name == "tobefalsy"))
    if name in ("tobedefined", "tobeundefined"):
        return related(subject, "equals", terms.UNDEFINED, negated != (name == "tobedefined"))
    if name == "tobenull":
        return related(subject, "equals", terms.NULL, negated)
    if name == "tohavelength":
        return related(terms.attribute(subject, "length"), "equals", first, negated)
    if name == "tohaveproperty" and (path := string_of(first)):
        for member in path.split("."):
            subject = terms.attribute(subject, member)
        is_bare = len(arguments) < 2
        return related(subject, "equals", terms.UNDEFINED if is_bare else arguments[1], negated != is_bare)
    if name == "tobecloseto":
        digits = terms.number_of(arguments[1]) if len(arguments) > 1 else 2
        within = (
            arguments[1] if digits is None else terms.const(10 ** -max(digits, -99) / 2, arguments[-1].site)
        )
        return related(subject, "near", terms.listed([first, within]), negated)
    if name == "tomatchsnapshot" and method_of(subject) == "screenshot":
        options |= terms.fields_of(subject.parts[-1])
        return [Check(subject.parts[0], "screenshot", "equals", first, negated)]
    if name == "tomatchsnapshot":
        return [Check(subject, "snapshot", "equals", first, negated)]
    if name in _RELATIONS:
        options |= {"strict": terms.TRUE} if name == "tostrictequal" else {}
        return related(subject, _RELATIONS[name], first, negated)
    return related(subject, matcher, terms.listed(arguments), negated)


def _of_page(
    subject: Term, name: str, arguments: list[Term], options: dict[str, Term], negated: bool
) -> Check:
    if (state := name.removeprefix("tobe")) in _STATES:
        wanted = options.pop(state) if options.get(state, terms.NOTHING).op == "const" else terms.TRUE
        return of_state(subject, state, negated == bool(wanted.value))
    if name == "tobeempty":
        return Check(subject, "text", "equals", terms.const(""), negated)
    if name == "tomatchariasnapshot":
        return Check(subject, "aria snapshot", "fits", arguments[0] if arguments else terms.NOTHING, negated)
    aspect = name.removeprefix("tohave").removeprefix("tocontain")
    if name in _NAMED and arguments:
        aspect, arguments = f"{_NAMED[name]} {arguments[0].text}", arguments[1:]
        if not arguments:
            return Check(subject, aspect, "equals", terms.NULL, not negated)
    aspect = f"attribute '{aspect}'" if aspect in ("class", "id") else aspect
    expected = arguments[0] if arguments else terms.NOTHING
    relation = "matches" if expected.op == "pattern" else "contains" if "contain" in name else "equals"
    return Check(subject, aspect, relation, expected, negated)


def of_condition(condition: Term, negated: bool = False) -> list[Check]:
    """What `assert condition` checks."""
    parts, method = condition.parts, method_of(condition)
    if is_operation(condition, "not"):
        return of_condition(parts[0], not negated)
    if is_operation(condition, "or" if negated else "and"):
        return [check for part in parts for check in of_condition(part, negated)]
    if is_operation(condition, "or") and (among := _alternatives(condition)):
        return related(among[0], "is among", terms.listed(among[1:], among[-1].site), negated)
    if is_operation(condition, *_MIRRORED):
        operator, (left, right) = condition.value, parts
        if _is_expectation(left) and not _is_expectation(right):
            operator, left, right = _MIRRORED[operator], right, left
        relation = "equals" if operator in ("==", "!=") else operator
        return related(left, relation, right, negated != (operator == "!="))
    if is_operation(condition, CONFORMS):
        return [Check(parts[0], "", CONFORMS, parts[1], negated)]
    if is_operation(condition, "in"):
        if parts[1].op == "list" and not is_literal(parts[0]):
            return related(parts[0], "is among", parts[1], negated)
        holder = parts[1].parts[0] if method_of(parts[1]) == "keys" and len(parts[1].parts) == 1 else parts[1]
        return related(holder, "contains", parts[0], negated)
    if condition.op == "call" and len(parts) == 2:
        if method in _STRING_TESTS:
            return related(parts[0], _STRING_TESTS[method], parts[1], negated)
        if parts[0].op == "pattern" and method in ("test", "search"):
            return related(parts[1], "matches", parts[0], negated)
    if is_handle(condition):
        return [Check(condition, "attached", "is", negated=negated)]
    if condition.op == "attribute" and parts[0].op == "locator":  # a method that is never called
        return [Check(terms.operation("function", condition), "", "is", negated=negated)]
    if state := _state_read(condition):
        return [replace(of_state(parts[0], state, negated), polls=False)]
    if (many := elements.domain_of(condition)) is not condition:
        return [Check(many, "attached", "is", negated=negated)]
    subject, aspect = observed(condition)
    return [_tidied(Check(subject, aspect, ">" if aspect == "count" else "is", negated=negated))]


def _alternatives(condition: Term) -> list[Term]:
    """For `x == a or x == b`: x, a and b."""
    if is_operation(condition, "=="):
        return list(condition.parts)
    left, right = map(_alternatives, condition.parts) if is_operation(condition, "or") else ([], [])
    return left + right[1:] if left and right and left[0].text == right[0].text else []


def by_truth(check: Check) -> Check:
    """In Python a list is true unless it is empty, so `len(x) == 0`, `x == []` and `not x` are one check."""
    claim = check.aspect, check.relation, check.expected.text
    if check.subject.op == "locator":
        return check
    if claim in (("count", "equals", "0"), ("", "equals", "[]")):
        return Check(check.subject, "", "is", negated=not check.negated)
    return Check(check.subject, "", "is") if claim in (("count", ">", "0"), ("count", ">=", "1")) else check


def _is_expectation(term: Term) -> bool:
    return is_literal(term) or (term.moment is None and term.op == "join") or is_operation(term, "near")


def _state_read(term: Term) -> str:
    method = method_of(term)
    if method in ("ok", "issuccess"):
        return "ok"
    return method[2:] if method[:2] == "is" and method[2:] in _STATES else ""


def related(value: Term, relation: str, expected: Term, negated: bool) -> list[Check]:
    is_yes_or_no = (
        _state_read(value)
        or is_operation(value, "not", "in", CONFORMS, *_MIRRORED)
        or method_of(value) in (*_STRING_TESTS, "test")
    )
    if relation == "equals" and is_yes_or_no and isinstance(expected.value, bool):
        return of_condition(value, negated == expected.value)
    if is_handle(value) and relation == "equals" and expected.text == "null":
        return of_condition(value, not negated)
    if relation == "fits" and expected.op == "object" and not negated:
        return [
            check
            for key, part in terms.fields_of(expected).items()
            for check in related(terms.attribute(value, key), "fits", part, False)
        ]
    if relation == "fits" and expected.op not in ("object", "list"):
        relation = "equals"
    if relation == "contains" and value.op == "list" and is_literal(value) and not is_literal(expected):
        return related(expected, "is among", value, negated)
    if relation == "equals" and (value.op, expected.text) == ("list", "[]") and value.parts:
        return related(terms.attribute(value, "length"), relation, terms.const(0, expected.site), negated)
    if is_operation(expected, "near"):
        relation, expected = "near", terms.listed(expected.parts)
    if relation == "matches" and expected.op != "pattern":
        relation = "contains"
    return [_tidied(Check(*observed(value), relation, expected, negated))]


def observed(term: Term) -> tuple[Term, str]:
    method = method_of(term)
    if method in ("trim", "strip") and len(term.parts) == 1 and observed(term.parts[0])[1] == "text":
        return observed(term.parts[0])
    if method == "length":
        counted = term.parts[0]
        is_of_locator = method_of(counted) in ("all", "alltextcontents", "allinnertexts", "elementhandles")
        return counted.parts[0] if is_of_locator else counted, "count"
    if method in ("evaluate", "evaluateall") and len(term.parts) == 2 and term.parts[0].op == "locator":
        script = string_of(term.parts[1]) or term.parts[1].text
        for shape, aspect in _SCRIPTED_READS:
            if found := re.fullmatch(shape, script):
                return term.parts[0], found.expand(aspect)
    is_read = term.moment is not None and len(term.parts) == 1 + (method == "getattribute")
    if method == "getattribute" and is_read:
        return term.parts[0], f"attribute {term.parts[1].text}"
    if method in _READS and is_read and (term.op == "call" or method in ("url", "status", "statuscode")):
        return term.parts[0], _READS[method]
    return term, ""


def _collected(many: Term) -> Term:
    """How long a list gets depends on when items are added, and not on what they are."""
    if many.op != "list" or not many.parts or not all(is_operation(one, "maybe") for one in many.parts):
        return many
    when = terms.listed(one.parts[0] for one in many.parts)
    return Term(
        "operation", f"what is collected {when.text[1:-1]}", (when,), "collected", many.site, many.moment
    )


def _tidied(check: Check) -> Check:
    if check.negated and check.relation in _OPPOSITE:
        check = replace(check, relation=_OPPOSITE[check.relation], negated=False)
    if check.aspect == "count" and check.expected is terms.NOTHING:
        check = replace(check, expected=terms.const(0))
    if check.aspect == "count" or (check.aspect, check.relation) == ("", "is"):
        check = replace(check, subject=_collected(check.subject))
    if check.aspect == "count" and check.subject.op == "locator":
        claim = (check.relation, terms.number_of(check.expected))
        is_absent = claim in (("equals", 0), ("<", 1), ("<=", 0))
        if is_absent or claim in ((">", 0), (">=", 1)):
            return Check(
                check.subject, "attached", "is", negated=check.negated != is_absent, polls=check.polls
            )
    return check
