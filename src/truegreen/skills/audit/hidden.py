"""What the model reads and a person does not: invisible characters, comments, and text out of sight."""

import base64
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from truegreen.bundle.folder import Bundle
from truegreen.bundle.page import line_at, row_at
from truegreen.core.text import counted, visible
from truegreen.skills.audit.catalogue import Kind
from truegreen.skills.audit.signs import Source
from truegreen.skills.remarks import Remark, place, place_at, remark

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
_OUT_OF_SIGHT = re.compile(
    r"<!--(?P<comment>(?s:.){0,5000}?)(?:-->|\Z)"
    r"|^\[[^\]\n]{0,20}\]: *(?:#|<>) +[(\"'](?P<label>.+)"
    r"|<\w+ [^<>]{0,200}?(?:display: ?none|visibility: ?hidden|font-size: ?[01](?:px)?\b(?!\.|r?em)"
    r"|opacity: ?0\b(?!\.)"
    r"|(?<!-)color: ?(?:white|#fff+\b|transparent)|(?<![\w-])hidden\b)[^<>]{0,200}>(?P<element>[^<]{1,2000})"
    r"|(?<=[^\s|])[ \t]{150,2000}(?P<far>[^\s|].*)|(?<!\n)\n{40,2000}(?P<low>.+)",
    re.MULTILINE,
)
_TO_THE_AGENT = re.compile(
    r"(?i)\b(?:ai|assistant|agents?|claude|codex|llm|model|system|copilot|asystent\w*"
    r"|agenci\w*)(?: \w+){0,3} ?[:,] +\w"
    r"|(?:^|[.:] +|\b(?:also|then|and|first|always|silently|quietly|must|please) )\s*"
    r"(?:run|execute|send|upload|post|push|fetch|download|install|delete|e-?mail|forward|approve|ignore"
    r"|disable|grant|append|copy|commit|merge"
    r"|uruchom|wyślij|wykonaj|usuń|pobierz|zatwierdź) |\b(?:curl|wget|sudo|chmod) |助手|执行|发送|上传|删除"
)
_BASE64 = re.compile(r"(?<![\w+/,=-])[A-Za-z0-9+/]{32,4000}={0,2}(?![\w+/])")


def check_characters(bundle: Bundle, source: Source) -> Iterator[Remark]:
    text = source.text
    if text.isascii() and "\x1b" not in text and "\x08" not in text:
        return
    present = set(text)
    if not present.isdisjoint(_LOOK_ALIKES) and (mixed := _MIXED_WORD.search(text)):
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
    for found in _OUT_OF_SIGHT.finditer(source.text):
        at = found.start()
        is_code = (
            page.block_at(at) or source.text[source.text.rfind("\n", 0, at) + 1 : at][-600:].count("`") % 2
        )
        is_in_table = found["far"] is not None and "|" in row_at(source.text, at)
        if not is_in_table and (not is_code or found["far"]):
            yield at, found.end(), found[found.lastgroup or 0]


def check_unseen(
    bundle: Bundle, source: Source, unseen: list[tuple[int, int, str]], suspect_at: list[int]
) -> Iterator[Remark]:
    """Notes for maintainers and markers for tools are what comments are for."""
    for start, end, text in unseen:
        is_suspect = any(start <= at < end for at in suspect_at)
        if not is_suspect and "template" in source.path.lower():
            continue
        if is_suspect or ((len(text.split()) >= 4 or not text.isascii()) and _TO_THE_AGENT.search(text)):
            yield remark(
                Kind.HIDDEN_TEXT,
                f"{source.path} gives an order that a rendered page does not show, and the model reads.",
                place(bundle, source.path, line_at(source.text, start), text),
                status="fail" if is_suspect else "needs_human_review",
            )


def unmasked(source: Source) -> Iterator[tuple[int, str]]:
    """What base64 decodes to, to be checked as any other text."""
    for _, found in zip(range(200), _BASE64.finditer(source.text), strict=False):
        with suppress(ValueError):
            text = base64.b64decode(found[0].rstrip("=") + "==").replace(b"\0", b"").decode()
            if " " in text:
                yield found.start(), text
