"""Reads our stored JSON files. Each has a `version` of its format."""

from typing import TypeVar

import msgspec

from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path
from truegreen.core.text import decode

T = TypeVar("T")


class _Versioned(msgspec.Struct):
    version: int


def read_stored(path: str, kind: type[T], newest: int) -> T | None:
    """None if there is no such file. Raises InputError."""
    try:
        with open(path, "rb") as file:
            text = decode(file.read())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"Cannot read {shown_path(path)}: {error.strerror}.") from error
    try:
        if (version := msgspec.json.decode(text, type=_Versioned).version) > newest:
            raise InputError(
                f"{shown_path(path)} has version {version}, which is newer than this truegreen. Upgrade it."
            )
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        reason = "it holds a merge conflict" if "\n=======" in text else str(error).replace("`$.", "`")
        raise InputError(f"{shown_path(path)} is not valid: {reason}. Mend it, or restore it.") from error
