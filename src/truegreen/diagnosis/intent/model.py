"""The answer of the intent rule."""

import msgspec


class Intent(msgspec.Struct, frozen=True):
    """`meant` is None where the message could be read either way."""

    meant: bool | None
    reason: str
    spelled_out: bool = False  # the message has the new value itself
