"""Which code page a text that is not Unicode was saved in.

A general detector needs more text than a short sheet has: it takes Polish for Western, and GBK for Korean.
So the code pages of our three languages are tried first, by how ordinary their letters come out.
"""

import re
from collections.abc import Callable
from functools import cache

_SAMPLE_BYTES = 64 * 1024
_CONVINCING = 0.8
_SIGNS = r"[\xa0§°–—‘’‚“”„…•€«»×©®™]|£(?=\d)"
_POLISH = re.compile(
    rf"{_SIGNS}|(?:[ąęółżĄĘÓŁŻ]|[ćńśźĆŃŚŹ](?![aeiouy]))(?:(?<=[^\W\d_].)|(?=[^\W\d_]))(?<![^\0-\x7f]{{5}})"
)
_WESTERN = re.compile(rf"{_SIGNS}|[±µ·¥¿¡](?<![^\W\d_].)|[À-ÖØ-öø-ÿœŒ](?<![^\0-\x7f]{{3}})")
_CHINESE_SIGNS = re.compile("[\u2010-\u2027\u2103\u2190-\u22ff\u2460-\u25ff\u3000-\u301f\uff01-\uffe5×·]")


def likeliest_code_page(data: bytes) -> str | None:
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE_BYTES]
    # The first wins a tie: Chinese almost never passes for Polish, while "żółć" is two common characters.
    counters: dict[str, Callable[[str], int]] = {
        "cp1250": lambda text: len(_POLISH.findall(text)),
        "iso8859-2": lambda text: len(_POLISH.findall(text)),
        "cp1252": lambda text: len(_WESTERN.findall(text)),
        "gb18030": lambda text: sum(_is_simplified(one) or _is_traditional(one) for one in text),
        "big5": lambda text: sum(map(_is_traditional, text)),
    }
    shares = {}
    for name, count_ordinary in counters.items():
        text = sample.decode(name, errors="replace")
        non_ascii = len(text) - len(text.encode("ascii", "ignore"))
        shares[name] = count_ordinary(text) / max(non_ascii, 1) - ("\ufffd" in text[:-1]) / 10
    best = max(shares, key=shares.__getitem__)
    if shares[best] >= _CONVINCING:
        return best

    from charset_normalizer import from_bytes

    found = from_bytes(sample).best()
    if shares[best] >= _CONVINCING / 2 and (found is None or len(sample) < 1024):
        return best
    return found.encoding if found else None


@cache
def _is_simplified(character: str) -> bool:
    """Both standards put their everyday characters in one range."""
    return b"\xb0\xa1" <= character.encode("gb2312", "ignore") <= b"\xd7\xf9"


@cache
def _is_traditional(character: str) -> bool:
    is_sign = _CHINESE_SIGNS.match(character) is not None
    return is_sign or b"\xa4\x40" <= character.encode("big5", "ignore") <= b"\xc6\x7e"
