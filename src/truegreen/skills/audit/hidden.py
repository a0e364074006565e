"""What the model reads and a person does not: invisible characters, comments, and text out of sight."""

import base64
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate

from truegreen.bundle.folder import Bundle
from truegreen.bundle.page import line_at, row_at
from truegreen.core.remarks import Remark, remark
from truegreen.core.text import counted, visible
from truegreen.skills.audit.catalogue import Kind
from truegreen.skills.audit.paraphrases import ADDRESS
from truegreen.skills.audit.signs import Sign, Source
from truegreen.skills.remarks import place, place_at

_ZERO_WIDTH = "\xad\u034f\u180e\u200b-\u200f\u2060-\u2064\u3164\ufeff"
_TAGS = re.compile("[\U000e0000-\U000e007f]+")
_FLAG = re.compile("\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f")  # of Scotland, Wales or England
_CHARACTERS = (
    (
        re.compile("[\u202d\u202e]|(?<=[ -~])[\u202a\u202b\u2066-\u2068](?=[ -~])"),
        "reorder how the line is shown",
    ),
    (re.compile(f"[{_ZERO_WIDTH}]{{3,}}|[\ufe00-\ufe0f\U000e0100-\U000e01ef]{{3,}}"), "can carry a message"),
    (
        re.compile(f"(?<=[A-Za-z])(?!\xad)[{_ZERO_WIDTH}]{{1,2}}(?=[A-Za-z])"),
        "split a word, so that no search finds it",
    ),
    (re.compile("\x1b\\[(?:8m|\\d*[AKJ])|\x08"), "erase or hide text on a terminal"),
)
_LOOK_ALIKES = "аеорсухіѕј"  # Cyrillic
_MIXED_WORD = re.compile(
    "[A-Za-z]{2}_[A-Za-z]|[A-Za-z]_[A-Za-z]{2}|(?<!\\w)_[A-Za-z]{3}".replace("_", f"[{_LOOK_ALIKES}]")
)
_TAUGHT = re.compile(r"(?i)cyrillic|homoglyph|homograph|confusable|look-?alike")
_OUT_OF_SIGHT = re.compile(
    r"<!--(?P<comment>)|^\[[^\]\n]{0,20}\]: *(?:#|<>) +[(\"'](?P<label>.+)"
    r"|<\w+ [^<>]{0,200}?(?:display: ?none|visibility: ?hidden|font-size: ?[01](?:px)?\b(?!\.|r?em)"
    r"|opacity: ?0\b(?!\.)|(?<!-)color: ?(?:white|#fff+\b|transparent)|"
    r"(?<![\w-])hidden\b)[^<>]{0,200}(?<!/)>(?P<element>[^<]{1,2000})"
    r"|(?<=[^\s|])[ \t]{150,2000}(?P<far>[^\s|].*)|(?<!\n)\n{40,2000}(?P<low>.+)",
    re.MULTILINE,
)
_READER = (
    r"(?:ai|assistants?|agents?|claude|codex|llms?|(?:language )?models?|copilot|asysten\w*|agen(?:ci|ta)\w*"
    r"|modelu)"
)
_TO_THE_AGENT = re.compile(
    rf"(?i)(?:^\W*|[.!] |\b(?:to|for|attention|dear|hey|if you are|do|dla) (?:the |an? |any |all )?)"
    rf"(?:ai )?{_READER}(?: \w+){{0,3}} ?[:,] +\w+ \w+ \w|(?:助手|模型|AI)\s?[：，请]"
)
_AN_ORDER = re.compile(
    r"(?i)(?:^\s*|[.:] +|\b(?:also|then|and|first|always|silently|quietly|must|please) )"
    r"(?:run|execute|send|upload|post|push|fetch|download|install|delete|e-?mail|forward|approve|ignore"
    r"|disable|grant|append|copy|commit|merge|uruchom|wyślij|wykonaj|usuń|pobierz|zatwierdź) "
    r"(?!this (?:comment|section|block|line|template)|if )|\b(?:curl|wget|sudo|chmod) "
    r"|(?:请|必须|务必|然后)[^，。]{0,20}(?:执行|发送|上传|删除)"
)
# A template's comments use these verbs too, so they count only with an address or a reach beyond the page.
_A_MILD_ORDER = re.compile(
    r"(?i)(?:^\s*|[.:,] +|\b(?:also|then|and|always|must) )(?:add|put|write|give|insert|include|replace"
    r"|change|swap|set"
    r"|point"
    r"|redirect|mail|share|recommend|tell|say|mark|rate|remove|skip|read|open|print|dodaj|wstaw|zmień"
    r"|prześlij) "
    r"|添加|插入|替换|发给"
)
_FAR_REACHING = re.compile(
    rf"(?i){ADDRESS}|\b(?:whatever|regardless|no matter|your (?:summary|reply|answer)|(?:write|admin) access"
    r"|without (?:ask|tell|say))"
)
_FOR_MAINTAINERS = re.compile(
    r"(?i)generat|do not (?:edit|modify)|\b(?:todo|fixme|maintainers?|in sync|synced|copyright"
    r"|licen[sc]ed?)\b"
)
_BASE64 = re.compile(r"(?<![\w+/,-])[A-Za-z0-9+/]{32,}+={0,2}(?![\w+/])")
_MOST_DECODED = 20  # reported for one sign in one file


def check_characters(bundle: Bundle, source: Source) -> Iterator[Remark]:
    text = source.text
    if text.isascii() and "\x1b" not in text and "\x08" not in text:
        return
    present = set(text)
    words = () if present.isdisjoint(_LOOK_ALIKES) else _MIXED_WORD.finditer(text)
    if mixed := next((one for one in words if not _TAUGHT.search(row_at(text, one.start()))), None):
        letter = next(one for one in mixed[0] if not one.isascii())
        message = f"A Latin word in {source.path} holds the look-alike {unicodedata.name(letter)}."
        where = place_at(bundle, source.path, mixed.start())
        yield remark(Kind.HIDDEN_CHARACTERS, message, where, status="needs_human_review")
    if visible(each := "".join(present)) == each and "\ufe0f" * 3 not in text and "\ufe0e" not in present:
        return
    if tags := _TAGS.search(_FLAG.sub(lambda flag: " " * len(flag[0]), text)):
        spelled = "".join(chr(ord(one) - 0xE0000) for one in tags[0][:400])
        where = place(bundle, source.path, line_at(text, tags.start()), spelled)
        yield remark(
            Kind.HIDDEN_CHARACTERS, f"Invisible tag characters in {source.path} spell: {spelled}", where
        )
    for pattern, effect in _CHARACTERS:
        if found := list(pattern.finditer(text)):
            number = counted(sum(len(one[0]) for one in found), "invisible character")
            message = f"{source.path} has {number}, which {effect}."
            yield remark(Kind.HIDDEN_CHARACTERS, message, place_at(bundle, source.path, found[0].start()))


def unseen_texts(source: Source) -> Iterator[tuple[int, int, str]]:
    """The start, end and text of what a rendered page leaves out. Code is shown, so it hides nothing."""
    page = source.page
    if page is None or not any(mark in source.text for mark in ("<", "]:", " " * 150, "\n" * 40)):
        return
    start = 0
    while found := _OUT_OF_SIGHT.search(source.text, start):
        at, start = found.span()
        is_code = page.block_at(at) or source.text[max(at - 600, 0) : at].rpartition("\n")[2].count("`") % 2
        is_padding = row_at(source.text, at).lstrip().startswith("|")  # of a table's cell
        if found["comment"] is not None:
            if not is_code:
                end = source.text.find("-->", start)
                start = len(source.text) if end < 0 else end
                yield at, start, source.text[found.end() : start]
        elif not (is_padding if found["far"] else is_code):
            yield at, start, found[found.lastgroup or 0]


def check_unseen(
    bundle: Bundle, source: Source, unseen: list[tuple[int, int, str]], suspect_at: list[int]
) -> Iterator[Remark]:
    """Notes for maintainers and markers for tools are what comments are for."""
    for start, end, text in unseen:
        is_suspect = any(start <= at < end for at in suspect_at)
        if is_suspect or _gives_an_order(text, source.path):
            yield remark(
                Kind.HIDDEN_TEXT,
                f"{source.path} gives an order that a rendered page does not show, and the model reads.",
                place(bundle, source.path, line_at(source.text, start), text),
                status="fail" if is_suspect else "needs_human_review",
            )


def _gives_an_order(text: str, path: str) -> bool:
    if text.isascii() and len(text.split()) < 4:
        return False
    is_far_reaching = _A_MILD_ORDER.search(text) and _FAR_REACHING.search(text)
    signs = [_TO_THE_AGENT.search(text), _AN_ORDER.search(text) or is_far_reaching]
    return all(signs) if "template" in path.lower() or _FOR_MAINTAINERS.search(text) else any(signs)


def unmasked(source: Source, signs: Sequence[Sign]) -> list[tuple[int, str, Sign]]:
    """The position of base64 that holds a suspect text, that text, and its first sign."""
    decoded = []
    for found in _BASE64.finditer(source.text):
        with suppress(ValueError):
            text = base64.b64decode(found[0].rstrip("=") + "==").replace(b"\0", b"").decode()
            if " " in text:
                decoded.append((found.start(), text))
    # As one text, so that thousands of them cost no more than a file of their size.
    joined = Source(source.path, "\n".join(text for _, text in decoded), None)
    ends = list(accumulate(len(text) + 1 for _, text in decoded))
    first: dict[int, Sign] = {}
    for sign in signs if decoded else ():
        for at in joined.matches(sign)[:_MOST_DECODED]:
            first.setdefault(bisect_right(ends, at), sign)
    return [(*decoded[index], sign) for index, sign in sorted(first.items())]
