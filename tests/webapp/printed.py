"""Reads the locators out of `app inspect`'s text, as its help tells a reader to."""

import re

_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_CALL = rf"\w+\((?:{_STRING}|\((?:{_STRING}|[^()'\"])*\)|[^()'\"])*\)|content_frame"
_CHAIN = rf"( *)(\.?(?:{_CALL})(?:\.(?:{_CALL}))*)?"


def locators_in(text):
    found, above = [], []
    for line in text.splitlines():
        indent, chain = re.match(_CHAIN, line).groups()
        above = [one for one in above if one[0] < len(indent)]
        if chain:
            found += _unfolded(above[-1][1] + chain if chain.startswith(".") else chain)
            above.append((len(indent), found[-1]))
    return found


def _unfolded(chain):
    for one in re.finditer(rf"(?:{_STRING})(?: \| (?:{_STRING}))*", chain):
        if len(choices := re.findall(_STRING, one[0])) > 1:
            return [chain[: one.start()] + choice + chain[one.end() :] for choice in choices]
    return [chain]
