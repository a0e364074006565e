"""Operators: computed where the operands are known."""

from __future__ import annotations

import operator
import posixpath
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from truegreen.testcode import locators, spellings, terms
from truegreen.testcode.symbolic.values import Closure, Fields, Items, Unknown, Value, plain
from truegreen.testcode.terms import LARGEST, Site, Term, number_of, string_of

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine


_BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
    "//": operator.floordiv,
    "**": lambda a, b: float(a) ** b,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, many: item in many,
}
_TYPES = {str: "string", bool: "boolean", int: "number", float: "number"}


def truth(machine: Machine, value: Value) -> bool | None:
    if isinstance(value, Term):
        return bool(value.value) if value.op == "const" else True if _is_object(value) else None
    if machine.frame.is_python and isinstance(value, Items):
        return bool(value.items) if value.is_exact else None
    if machine.frame.is_python and isinstance(value, Fields) and not value.of:
        return bool(value.values) or (None if value.rest else False)
    return True


def _is_object(term: Term) -> bool:
    if locators.is_handle(term):
        return False
    return (
        term.op in ("locator", "pattern")
        or term.text == "page"
        or (term.op == "join" and term.text[1] != "$")
    )


def _is_yes_or_no(term: Term) -> bool:
    if terms.is_operation(term, "and", "or"):
        return all(map(_is_yes_or_no, term.parts))
    return terms.is_operation(term, "not", "in", "==", "!=", "<", "<=", ">", ">=")


def is_present(value: Value) -> bool | None:
    if isinstance(value, Term) and not (_is_object(value) or _is_yes_or_no(value)):
        return value.value is not None if value.op == "const" else None
    return True


def text_of(machine: Machine, pieces: list[Value], site: Site) -> Term:
    return terms.joined(map(machine.freeze, pieces), site)


def operate(machine: Machine, symbol: str, operands: list[Value], site: Site) -> Value:
    if symbol == "not in":
        return operate(machine, "not", [operate(machine, "in", operands, site)], site)
    try:
        if len(operands) == 1:
            return _unary(machine, symbol, operands[0], site)
        if len(operands) == 2:
            return _binary(machine, symbol, operands[0], operands[1], site)
    except (Unknown, ArithmeticError, TypeError, ValueError, KeyError):
        pass
    return spellings.operation(symbol, [*map(machine.freeze, operands)], site)


def _unary(machine: Machine, symbol: str, value: Value, site: Site) -> Value:
    if symbol == "not":
        known = truth(machine, value)
        return terms.negation(machine.freeze(value)) if known is None else terms.const(not known, site)
    if symbol == "typeof":
        return terms.const(_type_of(value), site)
    if symbol in ("-", "+") and (number := number_of(value)) is not None:
        return terms.const(-number if symbol == "-" else number, site)
    raise Unknown


def _type_of(value: Value) -> str:
    if not isinstance(value, Term):
        return "function" if isinstance(value, Closure) else "object"
    if value.op == "const":
        return "undefined" if value.text == "undefined" else _TYPES.get(type(value.value), "object")
    if value.op in ("join", "locator", "pattern"):
        return "string" if value.op == "join" else "object"
    raise Unknown


def _binary(machine: Machine, symbol: str, left: Value, right: Value, site: Site) -> Value:
    if symbol == "+" and isinstance(left, Items) and isinstance(right, Items):
        return Items(left.items + right.items, site, len(machine.guards))
    if symbol == "|" and isinstance(left, Fields) and isinstance(right, Fields):
        return Fields(left.values | right.values, site, len(machine.guards), rest=left.rest + right.rest)
    if symbol == "in" and isinstance(right, Fields) and not right.rest:
        return terms.const(terms.spelled(plain(left)) in right.values, site)
    if symbol in ("==", "!=") and is_present(right) is False and (known := is_present(left)) is not None:
        return terms.const(known == (symbol == "!="), site)
    if symbol == "instanceof" and isinstance(left, Term) and left.op in ("pattern", "const", "join"):
        return terms.const(left.op == "pattern" and machine.freeze(right).text == "RegExp", site)
    a, b = machine.freeze(left), machine.freeze(right)
    if symbol == "in" and _is_yes_or_no(a) and {"true", "false"} <= {one.text for one in b.parts}:
        return terms.const(True, site)
    if symbol == "+" and any(one.op == "join" or string_of(one) is not None for one in (a, b)):
        return terms.joined([a, b], site)
    if (text := string_of(a)) is not None and machine.frame.is_python:
        if symbol == "/":
            return terms.const(posixpath.normpath(posixpath.join(text, plain(b))), b.site)
        if symbol == "%":
            return _formatted(text, a, terms.items_of(b), site)
    x, y = (plain(one if one.op == "const" else given) for one, given in ((a, left), (b, right)))
    if symbol == "*" and not (number_of(a) is not None and number_of(b) is not None):
        count, many = (x, y) if number_of(a) is not None else (y, x)
        if count * len(many) > LARGEST:
            raise Unknown
        if isinstance(left, Items):
            return Items(left.items * count, site, len(machine.guards))
    result = _BINARY[symbol](x, y)
    if isinstance(result, list | complex) or (isinstance(result, int) and result.bit_length() > 256):
        raise Unknown
    return terms.const(result, site, (a, b))


def _formatted(template: str, origin: Term, values: tuple[Term, ...], site: Site) -> Term:
    """Python's `%`."""
    pieces, pending = [], list(values)
    for at, piece in enumerate(re.split(r"(%%|%[-+0 ]?\d{0,3}(?:\.\d{1,2})?[sdf])", template)):
        if at % 2 == 0 or piece == "%%":
            pieces.append(terms.const(piece.replace("%%", "%"), origin.site))
        elif not pending:
            raise Unknown
        else:
            value = pending.pop(0)
            pieces.append(value if piece in ("%s", "%d") else terms.const(piece % plain(value), value.site))
    if pending:
        raise Unknown
    return terms.joined(pieces, site)
