"""Text that fits a regular expression, and differs from run to run."""

import random
import re
import string
from contextlib import suppress
from re import _parser as parser  # type: ignore[attr-defined]
from typing import Any

from truegreen.api.generation.code import Const, Node, Text, runtime

_CLASSES = {"CATEGORY_DIGIT": string.digits, "CATEGORY_WORD": string.ascii_letters + string.digits + "_"}
_CLASSES["CATEGORY_SPACE"] = " "
_VISIBLE = string.ascii_lowercase + string.ascii_uppercase + string.digits + string.punctuation + " "
_PREFERRED = (string.ascii_lowercase, string.ascii_uppercase, string.digits)
_LONGEST = 2_000

_Run = tuple[str, int]  # so many of these characters


def matching(pattern: str, shortest: int, longest: int) -> Node | None:
    """None where we cannot make any, as for most lookarounds."""
    with suppress(re.error, RecursionError, OverflowError):
        parsed = parser.parse(pattern)
        for stretch in (10, 6, 3, 1, max(shortest, 1)):
            runs = _runs(parsed, min(stretch, _LONGEST))
            is_right = shortest <= sum(count for _, count in runs) <= min(longest, _LONGEST)
            if is_right and all(alphabet for alphabet, _ in runs) and _always_fit(runs, pattern):
                return _code(runs)
    return None


def _always_fit(runs: list[_Run], pattern: str) -> bool:
    chance = random.Random(0)
    tries = ("".join("".join(chance.choices(one, k=count)) for one, count in runs) for _ in range(30))
    return all(re.search(pattern, one) for one in tries)


def _runs(parsed: Any, stretch: int) -> list[_Run]:
    found: list[_Run] = []
    for operator, given in parsed:
        kind = str(operator)
        if kind == "LITERAL":
            found.append((chr(given), 1))
        elif kind in ("ANY", "NOT_LITERAL", "IN"):
            found.append((_alphabet(kind, given), 1))
        elif kind in ("SUBPATTERN", "BRANCH"):
            found += _runs(given[3] if kind == "SUBPATTERN" else given[1][0], stretch)
        elif kind.endswith("_REPEAT"):
            least, most, inner = given[0], given[1], _runs(given[2], stretch)
            if len(inner) == 1 and len(inner[0][0]) > 1:
                found.append((inner[0][0], inner[0][1] * max(least, min(most, stretch))))
            else:
                found += (inner * min(least, _LONGEST))[: _LONGEST + 1]
    return found


def _alphabet(kind: str, given: Any) -> str:
    if kind != "IN":
        return string.ascii_lowercase.replace(chr(given or 0), "")
    allowed = ""
    for operator, value in given:
        if str(operator) == "RANGE":
            allowed += "".join(map(chr, range(value[0], min(value[1], value[0] + 99) + 1)))
        elif str(operator) == "CATEGORY":
            members = _CLASSES[str(value).replace("NOT_", "")]
            allowed += members if "NOT_" not in str(value) else _outside(members)
        elif str(operator) == "LITERAL":
            allowed += chr(value)
    allowed = _outside(allowed) if str(given[0][0]) == "NEGATE" else allowed
    # Of one kind, since servers trim punctuation and fold case.
    kinds = ["".join(one for one in preferred if one in allowed) for preferred in _PREFERRED]
    return next((one for one in kinds if len(one) >= 10), "".join(kinds) or allowed[:20])


def _outside(characters: str) -> str:
    return "".join(one for one in _VISIBLE if one not in characters)


def _code(runs: list[_Run]) -> Node:
    joined: list[_Run] = []
    for alphabet, count in runs:
        if joined and joined[-1][0] == alphabet:
            count += joined.pop()[1]
        joined.append((alphabet, count))
    parts = [
        Const(one * count) if len(one) == 1 else runtime("characters_of", one, count) for one, count in joined
    ]
    if all(isinstance(part, Const) for part in parts):
        return Const("".join(alphabet * count for alphabet, count in joined))
    return parts[0] if len(parts) == 1 else Text(tuple(parts))
