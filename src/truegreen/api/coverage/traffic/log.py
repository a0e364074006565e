"""The log that generated suites write: one JSON line a request."""

import codecs

import msgspec

from truegreen.api.coverage.traffic.model import Exchange, Role, Traffic
from truegreen.core.errors import InputError
from truegreen.core.text import counted, decode
from truegreen.runs.json_lines import well_formed
from truegreen.runs.place import Place

FOLDER = "test-results/api-traffic"
_VERSION = 1


class _Line(msgspec.Struct):
    method: str
    url: str
    status: int | None
    test: str | None = ""
    role: Role = "test"
    has_credentials: bool | None = None
    content_type: str | None = ""
    body: str | None = None


class _Versioned(msgspec.Struct):
    version: int = _VERSION


def read_log(place: Place, traffic: Traffic) -> None:
    data, unread = place.read(), []
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decode(data).encode()
    for number, text in enumerate(data.splitlines(), 1):
        try:
            line = _line(text, place) if text.strip() else None
        except (ValueError, RecursionError):
            unread.append(number)
            continue
        if line:
            traffic.add(
                Exchange(
                    line.method.upper(),
                    line.url,
                    line.status or 0,
                    line.content_type or "",
                    line.body,
                    line.has_credentials,
                    f"{place}:{number}",
                    line.test or "",
                    line.role,
                    "suite",
                )
            )
    if unread:
        traffic.warnings.append(
            f"{place} has {counted(len(unread), 'line')} that could not be read, from line {unread[0]} on."
        )


def _line(text: bytes, place: Place) -> _Line:
    try:
        version = msgspec.json.decode(text, type=_Versioned).version
        if version <= _VERSION:
            return msgspec.json.decode(text, type=_Line)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return msgspec.json.decode(well_formed(decode(text)), type=_Line)
    raise InputError(
        f"{place} is a log of version {version}, newer than the known {_VERSION}. Upgrade truegreen."
    )
