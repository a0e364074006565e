"""Regular expressions and globs from other people's code."""

import re
import warnings
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from itertools import product
from typing import Any

from truegreen.testcode.terms import Term

_FLAGS = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL}
_PROBES = list("07aZq_-./:é$, ")
_MOST_EXAMPLES = 300
_PLACEHOLDER = r"\$\{(?:[^{}]|\{[^{}]*\})*\}"


def compiled(pattern: Term) -> re.Pattern[str] | None:
    return _compiled(*pattern.value)


@cache
def _compiled(source: str, flags: str) -> re.Pattern[str] | None:
    source = re.sub(_PLACEHOLDER, lambda unknown: re.escape(unknown[0]), source)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", source), sum(_FLAGS[flag] for flag in flags))
    except (re.error, OverflowError, RecursionError):
        return None


def examples(pattern: re.Pattern[str]) -> list[str]:
    """Texts that the pattern finds, as unlike each other as it allows."""
    # The standard library has no public way to take a pattern apart.
    parsed = import_module("re._parser").parse(pattern.pattern, pattern.flags)
    texts = _spellings(parsed)
    texts += [text.swapcase() for text in texts]
    texts += [padded for text in texts for padded in (f"1x{text}", f"{text}1x", f"~ {text}", f"{text} ~")]
    return [text for text in texts if pattern.search(text)]


def _spellings(nodes: Iterable[tuple[Any, Any]]) -> list[str]:
    """Each choice of each part appears at least once."""
    choices = [_choices(str(kind), value) or [""] for kind, value in nodes]
    usual = [options[0] for options in choices]
    varied = [
        "".join([*usual[:at], option, *usual[at + 1 :]])
        for at, options in enumerate(choices)
        for option in options[1:]
    ]
    return ["".join(usual), *varied][:_MOST_EXAMPLES]


def _choices(kind: str, value: Any) -> list[str]:
    if kind == "LITERAL":
        return [chr(value)]
    if kind == "SUBPATTERN":
        return _spellings(value[3])
    if kind == "BRANCH":
        return [text for branch in value[1] for text in _spellings(branch)]
    if kind.endswith("REPEAT"):
        least, most, once = min(value[0], 200), value[1], _spellings(value[2])
        counts = dict.fromkeys(min(count, most) for count in (max(least, 1), least, least + 1, least + 9))
        return [text * count for count, text in product(counts, once)]
    if kind == "IN":
        named = [chr(code) for part, one in value if str(part) == "RANGE" for code in one]
        named += [chr(one) for part, one in value if str(part) == "LITERAL"]
        parser = import_module("re._parser")
        alone = parser.SubPattern(parser.State(), [(parser.IN, value)])
        return list(filter(import_module("re._compiler").compile(alone).fullmatch, named + _PROBES))
    return _PROBES if kind in ("ANY", "NOT_LITERAL") else []


def glob_matches(glob: str, path: str) -> bool:
    return _glob(glob).fullmatch(path) is not None


@cache
def _glob(glob: str) -> re.Pattern[str]:
    """With `**`, braces and the groups of minimatch, such as `@(spec|test)`."""
    pieces: list[str] = []
    closers: list[str] = []
    simple = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
    for token in re.findall(r"(?s)[@?+*]\(|\*\*/?|\[[^\]\[\\]+\]|.", glob):
        if token == "{" or token[1:] == "(":
            pieces.append("(?:")
            closers.append(")" + token[:-1].replace("@", ""))
        elif closers and token in "})":
            pieces.append(closers.pop())
        elif closers and token in ",|":
            pieces.append("|")
        else:
            is_class = len(token) > 2 and token[0] == "["
            pieces.append(token.replace("[!", "[^") if is_class else simple.get(token) or re.escape(token))
    return _compiled("".join(pieces + closers[::-1]), "s") or re.compile(re.escape(glob))
