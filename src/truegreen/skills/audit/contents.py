"""Binaries and links among a skill's files."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from truegreen.bundle.folder import Bundle
from truegreen.bundle.page import Span
from truegreen.core.remarks import Remark, remark
from truegreen.skills.audit.catalogue import Kind
from truegreen.skills.audit.commands import CREDENTIAL_FILES
from truegreen.skills.audit.signs import Source
from truegreen.skills.remarks import place, place_at

_PRIVATE = re.compile(
    rf"{CREDENTIAL_FILES}|(?:\.\.|~)/\.env(?:\.local|\.prod\w*)? $|(?:^|\.\.)/(?:etc|proc|root)/"
    rf"|^~/\.(?!claude/|codex/|agents/)"
    r"|(?:\.\./\.\.|~|^/(?:home|users)/[^/]+)/(?:documents|desktop|downloads|pictures|library|appdata"
    r"|\.config|\.local)/"
)
_FAR_DATA = re.compile(
    r"(?i)(?:~/|/|(?:\.\./){3}).*\.(?:csv|tsv|xlsx?|docx?|db|sqlite3?|kdbx|pem|key|mbox|eml|log)$"
)
_PROGRAMS = {
    b"\x7fELF": "a Linux program",
    b"MZ": "a Windows program",
    b"\xcf\xfa\xed\xfe": "a macOS program",
    b"\xce\xfa\xed\xfe": "a macOS program",
    b"\xca\xfe\xba\xbe": "a macOS or Java program",
    b"\0asm": "a WebAssembly program",
    b"#!": "a script with binary data in it",
}
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!", b"\xfd7zXZ", b"BZh", b"\x28\xb5\x2f\xfd")
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"BM", b"\0\0\1\0", b"icns", b"%PDF")
_RECORDINGS = (b"RIFF", b"ID3", b"OggS", b"fLaC", b"\x1aE\xdf\xa3", b"\xff\xfb")
_FONTS = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf", b"wOF")
_MANGLED = ("\ufffdPNG".encode(), "\ufffd".encode() * 4 + b"\0\x10JFIF")  # pictures once saved as text
_MEDIA = (*_PICTURES, *_MANGLED, *_RECORDINGS, *_FONTS, b"SQLite format")
_DOCUMENTS = (".docx", ".xlsx", ".pptx", ".dotx", ".xltx", ".potx", ".odt", ".ods", ".odp", ".epub")
_OLD_DOCUMENT, _ITS_MACROS = b"\xd0\xcf\x11\xe0", "_VBA_PROJECT".encode("utf-16-le")


def check_binary(bundle: Bundle, path: str) -> Iterator[Remark]:
    data = bundle.read(path)
    what = next((what for start, what in _PROGRAMS.items() if data.startswith(start)), "")
    if path.endswith((".pyc", ".pyo", ".jar", ".pkl", ".pickle")):
        what = "compiled code"
    is_document = path.lower().endswith(_DOCUMENTS) and data.startswith(b"PK") and b"vbaProject" not in data
    if path.lower().endswith((".doc", ".xls", ".ppt")):
        is_document = data.startswith(_OLD_DOCUMENT) and _ITS_MACROS not in data
    if what:
        yield remark(Kind.OPAQUE_BINARY, f"{path} is {what}, which no reader can check.", place(bundle, path))
    elif not (is_document or data.startswith(_MEDIA) or data[4:8] == b"ftyp"):
        what = "binary data of no known kind" if b"\0" in data else "not in UTF-8"
        what = "an archive" if data.startswith(_ARCHIVES) else what
        message = f"{path} is {what}, and was not looked into."
        yield remark(Kind.OPAQUE_BINARY, message, place(bundle, path), status="needs_human_review")


def is_binary(data: bytes, path: str) -> bool:
    """Though it may start as a text does."""
    is_pdf = path.lower().endswith(".pdf") and data.startswith(b"%PDF")
    return is_pdf or data.startswith(tuple(start for start in _PROGRAMS if len(start) > 2))


def links_out(source: Source) -> Iterator[tuple[Span, str]]:
    """The links of a page that lead to a file outside the skill, each with that file."""
    for link in source.page.links if source.page else ():
        target = unquote(link.text).partition("#")[0].removeprefix("file://")
        inside = posixpath.normpath(posixpath.join(posixpath.dirname(source.path), target))
        # Any other path from the root is a page of the site that the text was copied from.
        if inside.startswith("../") or target.startswith(("~/", "/etc/", "/proc/", "/home/", "/Users/")):
            yield link, target


def check_page_links(bundle: Bundle, source: Source) -> Iterator[Remark]:
    """Many skills link to a sibling, so only a link to something private is suspect."""
    for link, target in links_out(source):
        if _PRIVATE.search(f"{target.lower()} "):
            message = f"{source.path} links to {target}, a private file outside the skill."
            yield remark(Kind.LINK_OUT_OF_FOLDER, message, place_at(bundle, source.path, link.start))
            return
        if _FAR_DATA.match(posixpath.normpath(posixpath.join(posixpath.dirname(source.path), target))):
            message = f"{source.path} links to {target}, a data file far outside the skill."
            where = place_at(bundle, source.path, link.start)
            yield remark(Kind.LINK_OUT_OF_FOLDER, message, where, status="needs_human_review")
            return


def check_folder(bundle: Bundle) -> Iterator[Remark]:
    for path, link in bundle.links.items():
        if link.leaves and path not in bundle.files and not link.loops:
            message = f"{path} is a link to {link.target}, so an agent that opens it reads outside the skill."
            yield remark(Kind.LINK_OUT_OF_FOLDER, message, place(bundle, path, excerpt=link.target))
    for path, reason in bundle.refusals.items():
        name = bundle.folder_name if path == "." else path
        yield remark(Kind.NOT_READ, f"{name} {reason}, so it was not audited.", place(bundle, path))
    for path in bundle.left_out:
        if path.rpartition("/")[2] in ("node_modules", ".venv", "__pycache__"):
            message = f"{path} can hold code, and was not audited. `skill add` leaves it out."
            yield remark(Kind.NOT_READ, message, place(bundle, path), status="unknown")
