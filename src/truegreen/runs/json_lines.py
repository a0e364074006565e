"""Files with one JSON object a line, read as far as they can be."""

from typing import TypeVar

import msgspec

T = TypeVar("T")


def decode_lines(decoder: msgspec.json.Decoder[T], data: bytes) -> tuple[list[T], int]:
    """The records, and the number of lines that could not be read."""
    try:
        return decoder.decode_lines(data), 0
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        pass
    records: list[T] = []
    unread = 0
    for line in filter(bytes.strip, data.splitlines()):
        try:
            try:
                records.append(decoder.decode(line))
            except (msgspec.DecodeError, UnicodeDecodeError):
                records.append(decoder.decode(well_formed(line.decode("utf-8-sig", errors="replace"))))
        except (ValueError, RecursionError):
            unread += 1
    return records, unread


def well_formed(text: str) -> bytes:
    """The first JSON value in `text`, less the half emoji that a message shortened by JavaScript can hold."""
    import json

    value, _ = json.JSONDecoder().raw_decode(text.lstrip())
    return json.dumps(value, ensure_ascii=False).encode(errors="replace")
