"""The answer of the intent rule."""

import msgspec

from truegreen.diagnosis.intent.message import Clause


class Intent(msgspec.Struct, frozen=True):
    """`meant` is None where the message could be read either way."""

    meant: bool | None
    reason: str
    spelled_out: bool = False  # the message has the new value itself


def said(clause: Clause, spelled_out: bool = False) -> Intent:
    return Intent(True, f"says “{clause.text}”", spelled_out)


def said_of_its_only_edit(clause: Clause) -> Intent:
    return Intent(True, f"changes nothing else, and says “{clause.text}”")


UNANNOUNCED = Intent(False, "its message does not announce it")
