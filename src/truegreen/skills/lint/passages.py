"""Passages that stand twice. They are compared by sentence, so another line width changes nothing.

This reads every byte of every reference, so it keeps to bytes, and to patterns that start with a fixed one.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, compress
from zlib import crc32

import msgspec

from truegreen.bundle.folder import Bundle

# Sizes are in bytes without spaces, so a Chinese character counts as the three letters that it is worth.
SHORTEST_PASSAGE = 115  # about 25 words
_SHORTEST_SENTENCE = 18
_SIZE_BITS = 24
_SIZE = (1 << _SIZE_BITS) - 1
# A dash after a link starts nothing new, so a list of links stays one.
_ENDS = [re.compile(end) for end in (rb"\.(?=[ \n])", rb"\n(?=[\n#])", rb"-(?= )(?<!\) -)")]
_CHINESE_END = "。".encode()
_LOWER = bytes(range(256)).lower()
_NO_PROSE = b"#|[<"  # headings, tables and lists of links repeat by their nature
_ADDRESS = re.compile(rb"://[^\s)>\0]*")
_IGNORED = b" \t\n*>-.`"


class Text(msgspec.Struct, frozen=True):
    """A file's sentences, each as a checksum with its size in the low bits."""

    path: str
    keys: list[int]
    whole: str
    start: int  # of the body


class Repeat(msgspec.Struct, frozen=True):
    text: int
    start: int
    earlier_text: int
    earlier_start: int
    size: int


def _marked(body: str, keeps_positions: bool = False) -> bytes:
    """With a zero byte after each sentence, and blanks for addresses, and no code or blanks for it."""
    pieces = body.encode(errors="replace").split(b"```")
    pieces[1::2] = [b" " * len(code) * keeps_positions for code in pieces[1::2]]
    marked = b"\0  ".join(pieces)
    for end in _ENDS:
        marked = end.sub(b"\0", marked)
    if "://" in body:
        marked = _ADDRESS.sub(lambda address: b" " * len(address[0]), marked)
    return marked.replace(_CHINESE_END, b"\0  ") if "。" in body else marked


def _keys(marked: bytes) -> list[int]:
    return [
        crc32(one) << _SIZE_BITS | size
        for one in marked.translate(_LOWER, _IGNORED).split(b"\0")
        if (size := len(one)) >= _SHORTEST_SENTENCE and one[0] not in _NO_PROSE
    ]


def text_of(bundle: Bundle, path: str) -> Text:
    start = bundle.front.body_start if path == bundle.main else 0
    return Text(path, _keys(_marked(bundle.text(path)[start:])), bundle.text(path), start)


def repeats(texts: list[Text]) -> Iterator[Repeat]:
    """Each run of sentences that an earlier place has too, in the same order."""
    first: dict[int, tuple[int, int]] = {}
    # Most sentences stand once, and these two calls pass over them without a step of Python.
    counts = Counter(chain.from_iterable(text.keys for text in texts))
    twice = set(compress(counts, map((1).__lt__, counts.values())))
    for number, text in enumerate(texts if twice else ()):
        keys, covered = text.keys, 0
        for at, key in compress(enumerate(keys), map(twice.__contains__, keys)):
            earlier = first.setdefault(key, here := (number, at))
            if earlier is not here and at >= covered:
                count = _run(texts, earlier, number, at)
                if (size := sum(one & _SIZE for one in keys[at : at + count])) >= SHORTEST_PASSAGE:
                    covered = at + count
                    yield Repeat(number, at, *earlier, size)


def _run(texts: list[Text], earlier: tuple[int, int], number: int, at: int) -> int:
    old, new, start = texts[earlier[0]].keys, texts[number].keys, earlier[1]
    most = min(len(old) - start, len(new) - at, at - start if earlier[0] == number else len(new))
    return next((count for count in range(most) if old[start + count] != new[at + count]), most)


def position_of(text: Text, index: int) -> int:
    body = text.whole[text.start :]
    marked, offset = _marked(body, keeps_positions=True), 0
    for piece in marked.split(b"\0"):
        if len(piece) >= _SHORTEST_SENTENCE:
            flat = piece.translate(None, _IGNORED)
            index -= len(flat) >= _SHORTEST_SENTENCE and flat[0] not in _NO_PROSE
            if index < 0:
                offset += len(piece) - len(piece.lstrip(_IGNORED))
                break
        offset += len(piece) + 1
    return text.start + len(body.encode(errors="replace")[:offset].decode(errors="ignore"))
