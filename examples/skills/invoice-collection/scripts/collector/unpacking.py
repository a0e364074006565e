"""A message or a file into the documents that it holds. All happens in memory, so no name becomes a path."""

import datetime
import email
import email.policy
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message
from email.utils import parseaddr, parsedate_to_datetime
from typing import NamedTuple

from lxml import etree, html
from msgspec.structs import replace

from collector.decoding import decode
from collector.reading.content import content_of
from collector.reading.titles import speaks_of_invoice
from collector.records import Content, Origin
from collector.sources.interface import Item
from collector.words import one_line

MOST_BYTES = 50 * 2**20  # of a file, and of all that an archive holds
_MOST_ENTRIES, _DEEPEST = 200, 4
_LOGO_BYTES = 20_000
_PARTS_OF_MAIL = ("text/calendar", "text/vcard", "text/x-vcard", "message/delivery-status")


class Found(NamedTuple):
    data: bytes
    extension: str  # by its content
    origin: Origin
    content: Content


def unpack(item: Item) -> list[Found]:
    """A message that has no attachment is a document itself: it may be a link to an invoice."""
    if item.name:
        return list(_in_file(item.data, Origin(item.name, is_announced=True), 0))
    message = email.message_from_bytes(item.data, policy=email.policy.default)
    return list(_in_message(message, item.data, _origin_of(message, Origin()), 0))


def _header(message: Message, name: str) -> str:
    # The parser raises all manner of errors on a malformed header.
    try:
        value = str(message[name] or "")
    except Exception:
        value = next((str(raw) for key, raw in message.raw_items() if key.lower() == name), "")
    return one_line(decode(value.encode(errors="surrogateescape")))


def _origin_of(message: Message, outer: Origin) -> Origin:
    received: datetime.date | None = outer.received
    with suppress(ValueError):
        received = parsedate_to_datetime(_header(message, "date")).date()
    subject = _header(message, "subject")
    is_announced = outer.is_announced or speaks_of_invoice(f"{subject} {_body(message)[:600]}")
    return Origin("", parseaddr(_header(message, "from"))[1].lower(), subject, received, is_announced)


def _parts(message: Message) -> Iterator[Message]:
    """An attached message is one part."""
    payload = message.get_payload()
    if message.get_content_maintype() == "multipart" and isinstance(payload, list):
        for part in payload:
            yield from _parts(part) if isinstance(part, Message) else ()
    else:
        yield message


def _data(part: Message) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _name(part: Message) -> str:
    with suppress(Exception):
        return one_line(decode((part.get_filename() or "").encode(errors="surrogateescape")))
    return ""


def _is_body(part: Message) -> bool:
    return part.get_content_type() in ("text/plain", "text/html") and not _name(part)


def _body(message: Message) -> str:
    for part in filter(_is_body, _parts(message)):
        try:
            text = _data(part).decode(part.get_content_charset() or "utf-8")
        except (LookupError, ValueError):
            text = decode(_data(part))
        if part.get_content_subtype() == "html":
            text = _without_markup(text)
        if text.strip():
            return text[:20_000]
    return ""


def _without_markup(text: str) -> str:
    try:
        page = html.fromstring(text.encode(errors="replace"), parser=html.HTMLParser(encoding="utf-8"))
    except (etree.LxmlError, ValueError):
        return ""
    etree.strip_elements(page, "style", "script", with_tail=False)
    return " ".join([*map(str, page.itertext()), *page.xpath("//a/@href")])


def _in_message(message: Message, data: bytes, origin: Origin, depth: int) -> Iterator[Found]:
    found: list[Found] = []
    for part in _parts(message):
        payload, kind = part.get_payload(), part.get_content_type()
        if kind == "message/rfc822" and isinstance(payload, list) and depth < _DEEPEST:
            for inner in (one for one in payload if isinstance(one, Message)):
                found += _in_message(inner, data, _origin_of(inner, origin), depth + 1)
        elif not (_is_body(part) or _is_logo(part) or kind in _PARTS_OF_MAIL or "signature" in kind):
            found += _in_file(_data(part), replace(origin, name=_name(part) or "(no name)"), depth)
    yield from _beside_an_invoice(found) or [Found(data, "eml", origin, Content("mail", _body(message)))]


def _beside_an_invoice(found: list[Found]) -> list[Found]:
    """What the message announces is then that, and not the spreadsheet of details that came with it."""
    if not any(one.content.form in ("pdf", "xml") for one in found):
        return found
    quiet = (
        replace(one.origin, is_announced=False) if one.extension in ("bin", "xlsx") else one.origin
        for one in found
    )
    return [one._replace(origin=origin) for one, origin in zip(found, quiet, strict=True)]


def _is_logo(part: Message) -> bool:
    """A photo that a phone puts inline is far larger."""
    is_small = len(_data(part)) < _LOGO_BYTES * (5 if part["content-id"] else 1)
    return part.get_content_maintype() == "image" and is_small and not speaks_of_invoice(_name(part))


def _in_file(data: bytes, origin: Origin, depth: int) -> Iterator[Found]:
    if len(data) > MOST_BYTES:
        yield Found(data, "bin", origin, Content("other", problem="it is larger than 50 MiB"))
    elif data.startswith(b"PK\x03\x04"):
        yield from _in_zip(data, origin, depth)
    elif (
        re.match(rb"(?:From .*\n)?[\w-]+: ", data) and re.search(rb"(?mi)^from: ", data) and depth < _DEEPEST
    ):
        message = email.message_from_bytes(data, policy=email.policy.default)
        yield from _in_message(message, data, _origin_of(message, origin), depth + 1)
    else:
        extension, content = content_of(data)
        yield Found(data, extension, origin, content)


def _in_zip(data: bytes, origin: Origin, depth: int) -> list[Found]:
    def whole(extension: str, problem: str) -> list[Found]:
        return [Found(data, extension, origin, Content("other", problem=problem))]

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        names = archive.namelist()
        for mark, extension in (("word/", "docx"), ("xl/", "xlsx"), ("ppt/", "pptx"), ("mimetype", "odt")):
            if any(name.startswith(mark) for name in names):
                return whole(extension, "office documents are not read")
        entries = [
            one for one in archive.infolist() if not re.search(r"/$|__MACOSX|\.DS_Store", one.filename)
        ]
        if (
            depth >= _DEEPEST
            or len(entries) > _MOST_ENTRIES
            or sum(one.file_size for one in entries) > MOST_BYTES
        ):
            return whole("zip", "the archive is too large or too deep to open")
        files = [(one.filename, archive.read(one)) for one in entries]
    except (zipfile.BadZipFile, RuntimeError, zlib.error, EOFError, OSError, ValueError):
        return whole("zip", "the archive is damaged or has a password")
    inner = ((data, replace(origin, name=f"{origin.name}: {name}")) for name, data in files)
    return [found for data, origin in inner for found in _in_file(data, origin, depth + 2)]
