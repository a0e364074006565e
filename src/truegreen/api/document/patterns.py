"""A document's regular expression, written so that Python and JavaScript's `u` mode both take it."""

import re
import warnings
from functools import lru_cache

_TOKEN = (
    r"(?s)\\.|\[\^?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\(\?P?<[A-Za-z_]\w*>|\(\?(?:[:=!]|<[=!])|\(\?"
    r"|(?:[*+?]|\{[0-9]+(?:,[0-9]*)?\})[?+]?|\{,[0-9]+\}|."
)
_MEMBER = r"(?s)\[:\w+:\]|\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|\\.|."
_SYNTAX = "^$\\.*+?()[]{}|/"
_SHARED_ESCAPES = "dDsSwWbfnrtvux"
_SETS = {f"\\{letter}" for letter in "dDsSwW"}
_POSIX = {
    "[:alpha:]": "A-Za-z",
    "[:alnum:]": "A-Za-z0-9",
    "[:digit:]": "0-9",
    "[:lower:]": "a-z",
    "[:upper:]": "A-Z",
    "[:xdigit:]": "0-9A-Fa-f",
    "[:space:]": r"\s",
    "[:word:]": r"\w",
}
_ANCHORS = {r"\A": "^", r"\Z": "$", r"\z": "$", r"\B": r"\B"}


@lru_cache(maxsize=4096)
def portable(pattern: str) -> str | None:
    """None where one of them has no such syntax, as with `\\p{L}`, `(?i)` and `a++`."""
    if literal := re.fullmatch(r"(?s)/(\^.*|.*\$)/[gu]*", pattern):
        pattern = literal[1]
    try:
        written = "".join(_rewritten(re.findall(_TOKEN, pattern)))
        with warnings.catch_warnings(action="ignore"):
            re.compile(written)
    except (ValueError, re.error, OverflowError, RecursionError):
        return None
    return written


def _rewritten(tokens: list[str]) -> list[str]:
    written, groups, after_assertion = [], list[str](), False
    for token in tokens:
        is_quantifier = token[0] in "*+?" or (token[0] == "{" and len(token) > 1)
        is_possessive = len(token) > 1 and token[-1] == "+"
        if token == "(?" or (is_quantifier and (is_possessive or after_assertion or token[:2] == "{,")):
            raise ValueError
        after_assertion = token == ")" and bool(groups) and groups.pop()[-1] in "=!"
        if token[0] == "(":
            groups.append(token)
            token = "(" if token[-1] == ">" else token  # the two spell a group's name differently
        elif token[0] == "[":
            token = _class(token)
        elif token[0] == "\\":
            token = token if re.fullmatch(r"\\[1-9]", token) else _ANCHORS.get(token) or _escape(token)
        elif token in ("{", "}", "]"):
            token = f"\\{token}"
        written.append(token)
    return written


def _escape(token: str, also: str = "") -> str:
    """The `u` mode refuses a needless backslash, as in `\\_`."""
    if len(token) < 2 or (token[1].isalnum() and token[1].isascii() and token[1] not in _SHARED_ESCAPES):
        raise ValueError
    return token if token[1] in _SHARED_ESCAPES + _SYNTAX + also else token[1]


def _class(token: str) -> str:
    opening = "[^" if token.startswith("[^") else "["
    members = re.findall(_MEMBER, token[len(opening) : -1])
    if not members or "&&[" in token:  # the first differs between the two, and the second is Java's
        raise ValueError
    written = []
    for at, member in enumerate(members):
        if member.startswith("[:"):
            if member not in _POSIX:
                raise ValueError
            member = _POSIX[member]
        elif member[0] == "\\":
            member = _escape(member, "-")
            member = member if len(members[at]) == 2 else members[at]
        elif member == "[":
            member = r"\["
        elif member == "-" and 0 < at < len(members) - 1 and _SETS & {members[at - 1], members[at + 1]}:
            member = r"\-"
        written.append(member)
    return f"{opening}{''.join(written)}]"
