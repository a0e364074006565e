"""What the wording rules share: which languages they know, and what is only quoted."""

import re

_HAN = re.compile("[\u4e00-\u9fff]")
_OTHER_SCRIPT = re.compile("[\u0370-\u0e7f\u3040-\u30ff\uac00-\ud7af]")
_OTHER_WORDS = frozenset(
    "para los las una que cuando quando uma não com der die das und wenn für mit ist les des pour "
    "une lorsque avec est della per che het een voor wanneer bir için yang untuk của khi".split()
)
_OUR_WORDS = frozenset("the and to for of when with or a in use i w z na się gdy lub oraz".split())
_COMMON = frozenset(
    "a an and any are as asks at be by for from if in into is it its of on or skill that the their "
    "them this to use used user users wants when whenever with do gdy i kiedy lub na o oraz się użyj "
    "używaj użytkownik w z 使用 用户 当用 时使".split()
)
_QUOTED = re.compile(
    r"`[^`\n]*`|\"[^\"\n]*\"|[“„][^“”\n]*[”“]|‘[^\n]*?’(?!\w)|(?<!\w)'(?:[^'\n]|(?<=\w)'(?=\w))*'(?!\w)"
    r"|「[^」\n]*」|『[^』\n]*』|«[^»\n]*»"
)


def is_known_language(text: str) -> bool:
    """English, Polish or Chinese."""
    text = unquoted(text[:3_000])
    if len(_OTHER_SCRIPT.findall(text)) * 8 > len(text):
        return False
    words = re.findall(r"\w+", text.lower())
    if _OTHER_WORDS.isdisjoint(words):
        return True
    return sum(word in _OTHER_WORDS for word in words) <= max(sum(word in _OUR_WORDS for word in words), 1)


def has_chinese(text: str) -> bool:
    return not text.isascii() and _HAN.search(text) is not None


def unquoted(text: str) -> str:
    """Of the same length, with ¤ for what is quoted or code."""
    if text.isascii() and not any(mark in text for mark in "`\"'"):
        return text
    return _QUOTED.sub(lambda match: "¤" * len(match[0]), text)


def weight(text: str) -> int:
    """Its length, as if it were English: a Chinese character says about as much as three letters."""
    return len(text) if text.isascii() else len(text) + 2 * len(_HAN.findall(text))


def stems(text: str) -> list[str]:
    """Of the words that set one description apart from another."""
    return [term.removesuffix("s")[:6] for term in terms(text) if term not in _COMMON]


def terms(text: str) -> list[str]:
    """Words, and for Chinese each pair of characters."""
    if not has_chinese(text):
        return re.findall(r"[^\W_]+", text.lower())
    runs = re.findall("[\u4e00-\u9fff]+|[^\\W_\u4e00-\u9fff]+", text.lower())
    return [
        term
        for run in runs
        for term in ([run[at : at + 2] for at in range(max(len(run) - 1, 1))] if _HAN.match(run) else [run])
    ]
