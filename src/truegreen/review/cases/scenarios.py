"""Given, When and Then as steps, whether a parser found them or they stand in a cell."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from truegreen.review.cases.model import Step

_DIALECTS = ("en", "pl", "zh-CN", "zh-TW")
_LIST_MARK = r"[ \t]*+(?:\d{1,3}[.)、] *|[-*•] +)?\"?"


class Clause(NamedTuple):
    role: str  # "action", "result", or "same" as the clause before
    text: str
    data: str = ""
    line: int | None = None


def steps_of(clauses: Iterable[Clause]) -> list[Step]:
    """One for each clause, as the tools that wrote them count."""
    steps, role = [], "action"
    for clause in clauses:
        role = role if clause.role == "same" else clause.role
        if role == "action":
            steps.append(Step(clause.text, "", clause.data, clause.line))
        else:
            steps.append(Step("", f"{clause.text}\n{clause.data}".strip(), "", clause.line))
    return steps


def is_scenario(text: str) -> bool:
    """Prose starts with "When" or "Then" too, so it takes the whole form."""
    if not re.match(_LIST_MARK + r"(?i:given|when|scenario|zak|maj|gdy|kiedy|je[żś]|假|当|當|场景|@)", text):
        return False
    return re.search(rf"(?m)^{_LIST_MARK}(?:(?i:then|wtedy)\b|那么|那麼)", text) is not None


def starts_with_clause(text: str) -> bool:
    pattern, roles = _keywords()
    found = pattern.match(text)
    return found is not None and roles.get(found[1].lower()) == "action"


def read_scenario(text: str) -> tuple[list[Step], str]:
    """The steps, and the examples. A fragment is no document, so the official parser cannot take it."""
    pattern, roles = _keywords()
    clauses: list[tuple[str, str, list[str]]] = []
    examples: list[str] = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        found = pattern.match(line)
        role = roles.get(found[1].lower(), "same") if found else None
        if role == "examples" or (examples and role is None):
            examples.append(line if role is None else "")
        elif found and role and role != "heading":
            said = line[found.end() :].strip()
            clauses.append((role, said.removesuffix('"') if '"' in found[0] else said, []))
        elif role is None and not line.startswith(("#", "@")):
            if clauses:
                clauses[-1][2].append(line)
            else:
                clauses.append(("action", line, []))
    steps = steps_of(Clause(role, said, "\n".join(data)) for role, said, data in clauses)
    return steps, "\n".join(examples).strip()


@cache
def _keywords() -> tuple[re.Pattern[str], dict[str, str]]:
    from gherkin.dialect import DIALECTS

    roles = {}
    for spec in (DIALECTS[name] for name in _DIALECTS):
        titles = spec["feature"] + spec["scenario"] + spec["scenarioOutline"] + spec["background"]
        for role, words in (
            ("action", spec["given"] + spec["when"]),
            ("result", spec["then"]),
            ("same", spec["and"] + spec["but"]),
            ("examples", [f"{word}:" for word in spec["examples"]]),
            ("heading", [f"{word}:" for word in titles]),
        ):
            roles.update({word.strip().lower(): role for word in words if word != "* "})
    words = sorted(roles, key=len, reverse=True)
    choices = "|".join(re.escape(word) + (r"\b" if "a" <= word[-1] < "一" else "") for word in words)
    return re.compile(rf"{_LIST_MARK}({choices})[:：,]?", re.I), roles
