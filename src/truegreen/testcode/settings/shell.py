"""Shell scripts as simple commands, each with whether its failure would fail the script."""

import re
import shlex
from collections.abc import Iterator

import msgspec

_KEYWORDS = ("then", "else", "do", "{", "(", "time", "exec")


class Simple(msgspec.Struct, frozen=True):
    words: list[str]
    line: str
    is_ignored: bool
    is_repeated: bool


def words_of(line: str) -> list[str]:
    lexer = shlex.shlex(re.sub(r"\$\{\{.*?\}\}", "$VALUE", line), posix=True, punctuation_chars=";&|")
    lexer.whitespace_split = True
    try:
        return list(lexer)
    except ValueError:
        return line.split()


def commands_in(script: str, stops_on_error: bool = True, sees_pipes: bool = False) -> Iterator[Simple]:
    """The two flags are the shell's `-e` and `pipefail` at the start."""
    lines = re.sub(r"\\\r?\n\s*", " ", re.sub(r"\d?>&\d|&>", ">", script)).splitlines()
    parts: list[tuple[list[str], str, str]] = []  # words, the operator after them, the line
    for line in lines:
        words: list[str] = []
        for word in [*words_of(line), ";"]:
            if word not in (";", "&&", "||", "|", "&", ";;"):
                words += [word] if words or word not in _KEYWORDS else []
            elif words:
                parts.append((words, word, line.strip()))
                words = []
    loops = 0
    for position, (words, _, line) in enumerate(parts):
        if words[0] == "set":
            stops_on_error = (stops_on_error or bool(re.search(r" -\w*e", line))) and not re.search(
                r" \+\w*e", line
            )
            sees_pipes = sees_pipes or "pipefail" in line
        loops += (words[0] in ("for", "while", "until")) - (words[0] == "done")
        is_ignored = _is_ignored(parts[position:], stops_on_error, sees_pipes)
        is_again = any(later == words for later, _, _ in parts[position + 1 :]) and parts[position][1] == "||"
        is_retried = loops > 0 and (
            words[0] == "until" or any(one[0] == "break" for one, _, _ in parts[position:])
        )
        yield Simple(words, line, is_ignored and not (is_again or is_retried), is_again or is_retried)


def _is_ignored(parts: list[tuple[list[str], str, str]], stops_on_error: bool, sees_pipes: bool) -> bool:
    (words, operator, _), rest = parts[0], [" ".join(words) for words, _, _ in parts[1:]]
    passes_it_on = any(re.match(r"exit (?!0$)|false$|exit$|wait\b", later) for later in rest)
    if words[0] in ("if", "!") or operator in ("||", "&"):
        return not passes_it_on
    if operator == "|" and not sees_pipes:
        return not passes_it_on
    if operator in ("&&", "|"):
        return len(parts) > 1 and _is_ignored(parts[1:], stops_on_error, sees_pipes)
    return not stops_on_error and not passes_it_on and any(later not in ("fi", "done", "}") for later in rest)
