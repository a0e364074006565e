"""HAR files, as browsers, Playwright and proxies save them."""

import base64
import re
from contextlib import suppress

import msgspec

from truegreen.api.coverage.traffic.model import Credentials, Exchange, Traffic, may_be_json
from truegreen.core import limits
from truegreen.core.errors import InputError
from truegreen.core.paths import is_plain_relative
from truegreen.core.text import decode
from truegreen.runs.json_lines import well_formed
from truegreen.runs.place import Place

_CALLS = ("fetch", "xhr", "empty", "other", "eventsource", "")
_OF_A_PAGE = r"(?i)\.(?:m?js|css|png|jpe?g|gif|svg|ico|webp|woff2?|ttf|map)(?:\?|$)"


class _Pair(msgspec.Struct):
    name: str = ""
    value: str | int | None = ""


class _Content(msgspec.Struct, rename="camel"):
    size: float | None = -1
    mime_type: str | None = ""
    text: str | None = None
    encoding: str | None = ""
    file: str = msgspec.field(default="", name="_file")


class _Message(msgspec.Struct):
    """A request or a response."""

    method: str = ""
    url: str = ""
    status: int | None = 0
    headers: list[_Pair] | None = None
    cookies: list[_Pair] | None = None
    content: _Content | None = None

    @property
    def pairs(self) -> list[tuple[str, str]]:
        cookies = [("cookie", f"{one.name}={one.value}") for one in self.cookies or ()]
        return [*((one.name.lower(), str(one.value or "")) for one in self.headers or ()), *cookies]


class _Entry(msgspec.Struct):
    request: _Message
    response: _Message | None = None
    kind: str | None = msgspec.field(default="", name="_resourceType")
    is_mocked: bool = msgspec.field(default=False, name="_wasFulfilled")


class _Log(msgspec.Struct):
    entries: list[_Entry]
    creator: _Pair | None = None


class _Har(msgspec.Struct):
    log: _Log


def read_har(place: Place, credentials: Credentials, traffic: Traffic) -> None:
    log = _parsed(place).log
    names = {name for entry in log.entries for name, _ in entry.request.pairs}
    # Since version 130, Chrome leaves these out unless it is asked for a HAR "with sensitive data".
    is_chrome = log.creator is not None and log.creator.name == "WebInspector"
    is_cleaned = is_chrome and names.isdisjoint(("authorization", "cookie"))
    for number, entry in enumerate(log.entries, 1):
        request, response = entry.request, entry.response or _Message()
        if entry.is_mocked:
            traffic.left_out["answered by a mock"] += 1
            continue
        content, sent = response.content or _Content(), dict(request.pairs)
        content_type = dict(response.pairs).get("content-type") or content.mime_type or ""
        content_type = "" if content_type == "x-unknown" else content_type
        kind = (
            entry.kind or sent.get("sec-fetch-dest") or ("file" if re.search(_OF_A_PAGE, request.url) else "")
        )
        traffic.add(
            Exchange(
                request.method.upper(),
                request.url,
                response.status or 0,
                content_type,
                _body(content, place) if may_be_json(content_type) or not content_type else None,
                credentials.are_in(request.url, request.pairs, traffic.secrets)
                or (None if is_cleaned else False),
                f"{place} entry {number}",
                sent.get("x-test-name", ""),
                kind="call" if kind.lower() in _CALLS else "resource",
            )
        )


def _parsed(place: Place) -> _Har:
    data = place.read()
    try:
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            return msgspec.json.decode(data, type=_Har)
        return msgspec.json.decode(well_formed(decode(data)), type=_Har)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place} is not a whole HAR file: {error}. Save it again.") from error


def _body(content: _Content, place: Place) -> str | None:
    if content.text:
        try:
            return decode(base64.b64decode(content.text)) if content.encoding == "base64" else content.text
        except ValueError:
            return None
    if is_plain_relative(content.file) and (attached := place.folder.child(content.file)).is_file():
        return decode(attached.read()) if attached.size() <= limits.API_BODY_BYTES else None
    # A browser that has dropped a body gives its size as 0 too.
    return "" if content.text == "" and content.size == 0 else None
