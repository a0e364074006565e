"""The texts that lines of an app's source can put on a page."""

import html
import re

from truegreen.core.text import one_line
from truegreen.testcode.roles import PROSE, TEMPLATE_COMMENT

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese, where each character counts as a word
TOKEN = re.compile(rf"\d+(?:[.,]\d+)*|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+")
_COMMENT = re.compile(
    rf"^\s*(?://|#(?![\w-]+\s*\{{)|/\*|\*|<!--|{TEMPLATE_COMMENT}).*|\s(?://|#)\s.*|/\*.*?\*/|<!--.*?-->"
)
_LONG_COMMENT = re.compile(
    r"""(?sm)^\s*("{3}).*?\1|\{%-? *comment.*?endcomment *-?%\}|\{#.*?#\}|<!--.*?-->|^\s*/\*.*?\*/"""
)
_CASES = {"upper": str.upper, "lower": str.lower, "title": str.title, "cap(?:italize|first)": str.capitalize}
_HOLE = re.compile(
    r"""\{\{.*?\}\}|\{%.*?%\}|<%.*?%>|[$#]?\{(?![^{}]*[\w"']: )[^{}]*\}"""
    r"|%\(\w+\)\w|%[sd]|</?\w[^<>]*>"
)
_QUOTED = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|`((?:[^`\\]|\\.)*)`""")
_LOGS = re.compile(r"\b(?:console|logger|logging|log)\.\w+\(|^\s*print\(")
_PLURAL = re.compile(r"(?:\{\w+, *(?:plural|select),\s*)?(?:=\d+|zero|one|two|few|many|other) *\{([^{}]*)\}")
_CODE = re.compile(r"[=;(){}]")
_JOINED = re.compile(r"""(['"])\s*\+\s*[\w.()\[\]]+(\s*\+\s*\1)?""")
_JOINED_AHEAD = re.compile(r"""[\w.\[\]]+\s*\+\s*(['"])""")
_GAP = "\0"
_LONGEST_FILLING = 80


def shown(lines: list[str], path: str, gap: str = " ") -> str:
    """What can reach a page: strings, text between tags, and numbers. Not names, comments or logs."""
    if path.endswith(PROSE):
        return "\n".join(line.lstrip("#*-> ") for line in lines)

    def unless_tag(hole: re.Match[str]) -> str:
        return hole[0] if hole[0].startswith("<") else gap

    pieces: list[str] = []
    for line in (_COMMENT.sub("", line) for line in _without_long_comments(lines) if not _LOGS.search(line)):
        start = len(pieces)
        line = re.sub(r"\\u([\da-fA-F]{4})", lambda code: chr(int(code[1], 16)), line)
        pieces += ["".join(groups) for groups in _QUOTED.findall(line)]
        pieces += [
            "".join(groups)
            for groups in re.findall(r"(?<![=-])>([^<>]+)(?:<|$)|^([^<>=]+)<", _HOLE.sub(unless_tag, line))
        ]
        outside = _QUOTED.sub(" ", line)
        is_code = path.endswith(".py") or _CODE.search(_HOLE.sub("", outside))
        pieces += re.findall(r"(?<![\w.])\d[\d_]*(?:\.\d+)?", outside) if is_code else [outside]
        changes = [change for word, change in _CASES.items() if re.search(rf"(?i)[|.]\s*(?:to)?{word}", line)]
        pieces += [change(piece) for piece in pieces[start:] for change in changes]
    return "\n".join(
        html.unescape(_HOLE.sub(gap, re.sub(r"(?<=\d)_(?=\d)", "", _PLURAL.sub(r" \1 ", piece))))
        for piece in dict.fromkeys(pieces)
    )


def _without_long_comments(lines: list[str]) -> list[str]:
    return _LONG_COMMENT.sub("", "\n".join(lines)).split("\n")


def templates(lines: list[str], path: str) -> list[list[str]]:
    """Each text with words, as the pieces between its holes. A concatenation has holes too."""
    joined = [_JOINED.sub(lambda one: "{}" if one[2] else "{}" + one[1], line) for line in lines]
    texts = shown([_JOINED_AHEAD.sub(r"\1{}", line) for line in joined], path, _GAP).split("\n")
    return [text.strip().split(_GAP) for text in texts if re.search(r"[^\W\d_]{2}", text)]


def fillings(template: list[str], text: str) -> list[str] | None:
    """What stands in the template's holes, if it gives this text."""
    pieces = [one_line(piece) for piece in template]
    rest, found = one_line(text), []
    if not (rest.startswith(pieces[0]) and rest.endswith(pieces[-1])):
        return None
    rest = rest.removeprefix(pieces[0])
    for piece in pieces[1:-1]:
        filling, is_there, rest = rest.partition(piece) if piece else ("", " ", rest)
        if not is_there:
            return None
        found.append(filling.strip())
    if len(pieces) == 1 or not rest.endswith(pieces[-1]):
        return None if rest or len(pieces) > 1 else []
    found.append(rest.removesuffix(pieces[-1]).strip())
    return found if all(len(one) <= _LONGEST_FILLING for one in found) else None
