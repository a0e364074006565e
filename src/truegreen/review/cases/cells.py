"""The plain text of a cell, and the lists in it."""

import html
import re
import unicodedata
from functools import lru_cache

from truegreen.core.text import strip_ansi
from truegreen.review.files.grid import IMAGE

_PLACEHOLDERS = frozenset(
    "n/a|na|n.a|none|nil|not applicable|brak|nie dotyczy|n/d|nd|无|無|暂无|暫無|不适用|不適用".split("|")
)
_FILLER = "-–—―_/\\.。 "
_TAGS = (
    "p|div|br|li|ul|ol|table|tbody|thead|tr|td|th|pre|code|blockquote|h[1-6]|span|strong|em|b|i|u|a|var|font"
)
# An editor's HTML starts with a tag or has blocks. A lone <b>x</b> in a sentence is what a tester types.
_HTML = re.compile(
    rf"^\s*<(?:{_TAGS})[ >]|</(?:p|div|li|td|pre|span|strong|em|font)>|<br ?/?>|<p>|<li>"
    r"|<img [^<>]*src=[\"']",
    re.I,
)
# Any other tag is what a tester types, such as <username> or <script>.
_TYPED_TAG = re.compile(
    rf"<(?!/?(?:{_TAGS}|img|hr|colgroup|col|sub|sup)(?:\s(?![^<>]*\bon\w+=)[^<>]*|/)?>)", re.I
)
_ENTITY = re.compile(r"&(?:nbsp|amp|lt|gt|quot|apos|[lr][sd]quo|oacute|#\d{2,5}|#x[\da-fA-F]{2,4});")
_PICTURE = re.compile(
    r"!\[[^\[\]\n]*\]\([^()\n]*\)|![^\s!|]+\.(?:png|jpe?g|gif)(?:\|[^!\n]*)?!|^=?(?:_xlfn\.)?DISPIMG\(.*\)$",
    re.I,
)
_EMPHASIS = re.compile(r"(?<![*\d])\*\*(?=[^\s*])([^*\n]+)\*\*(?!\*)|^```\w*$\n?", re.M)
_UNUSUAL = re.compile(r"[<&!*`\x1b\r\v\xa0\u200b\u2028\ufeff]|_x000|DISPIMG")
_SPACES = str.maketrans({"\r": "\n", "\v": "\n", "\u2028": "\n", "\xa0": " ", "\u200b": None, "\ufeff": None})
_REFERENCE = re.compile(r"[#@]?[A-Za-z][\w.~-]*\d[a-z]?|#?\d+(?:\.\d+)*|R-[a-z]{6}(?:-[a-z]+)?", re.ASCII)
_CONJUNCTIONS = frozenset({"and", "i", "oraz", "&", "+", "/", "|", "和", "及"})


def tidy(text: str) -> str:
    """One form of line end, space and accent, so that keywords match however they were typed."""
    text = re.sub(r"\r\r?\n", "\n", strip_ansi(text)).translate(_SPACES)
    return unicodedata.normalize("NFC", text)


def plain(text: str) -> str:
    if _UNUSUAL.search(text):
        text = tidy(_without_markup(tidy(text.replace("_x000D_", "\r"))))
    text = text.strip()
    if len(text) < 16 and (not text.strip(_FILLER) or text.rstrip(".。").lower() in _PLACEHOLDERS):
        return ""
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def _without_markup(text: str) -> str:
    if _HTML.search(text):
        from truegreen.review.files.markup import parse_html, text_of_html

        root = parse_html(f"<div>{_TYPED_TAG.sub('&lt;', text)}</div>")
        text = "" if root is None else text_of_html(root)
    elif "&" in text:
        text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
    return _EMPHASIS.sub(lambda found: found[1] or "", _PICTURE.sub(IMAGE, text))


@lru_cache(maxsize=8192)
def split_references(text: str) -> tuple[str, ...]:
    """One requirement each. A range such as "BR-1..BR-4" stays whole, and so does prose with its commas."""
    found = []
    for line in re.split(r"[\n;；]", text):
        pieces = [piece.strip() for piece in re.findall(r"(?:[(（][^()（）]*[)）]|[^,，、])+", line)]
        is_list = all(_starts_with_id(piece) or _is_name(piece) for piece in pieces)
        for piece in pieces if is_list else [line]:
            found += _split_ids(piece.strip().lstrip("•*-").strip())
    return tuple(dict.fromkeys(one for one in found if plain(one)))


def _starts_with_id(text: str) -> bool:
    return re.match(r"\W*(?:[^\W\d]{1,12}[ ._~-]{0,2}){0,3}\d|R-[a-z]{6}", text) is not None


def _is_name(text: str) -> bool:
    return " " not in text and len(text) <= (40 if text.isascii() else 6)


def _split_ids(text: str) -> list[str]:
    words = re.split(r"\s+|(?<=\d)[/|和及](?=[A-Za-z])", text)
    ids = [word.strip("[]") for word in words if word not in _CONJUNCTIONS]
    return ids if all(map(_REFERENCE.fullmatch, ids)) else [text]


def split_tags(text: str) -> list[str]:
    return [tag for piece in re.split(r"[,;，；、\n]", text) if (tag := piece.strip(' []"'))]
