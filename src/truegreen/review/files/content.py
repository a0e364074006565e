"""What a file is, going by its content, since suffixes lie."""

import io
import re
import zipfile
import zlib
from typing import Literal

from truegreen.core import limits
from truegreen.core.errors import InputError, LimitError

Content = Literal["workbook", "word", "old word", "xmind", "archive", "pdf", "image", "text"]

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_IMAGE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0", re.DOTALL)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError, OSError)


def content_of(data: bytes, path: str) -> Content:
    """Raises InputError for a file that is empty, encrypted, or a damaged zip."""
    if not data.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):
        raise InputError(f"{path} is empty. Export or save it again.")
    if data.startswith(OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise encrypted(path)
        is_workbook = "Workbook".encode("utf-16-le") in data
        return "old word" if "WordDocument".encode("utf-16-le") in data and not is_workbook else "workbook"
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zip_content(Archive(data, path))
    if data.startswith((b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a")):
        return "archive"
    if data[:1024].lstrip().startswith(b"%PDF-"):
        return "pdf"
    return "image" if _IMAGE.match(data) else "text"


def encrypted(path: str) -> InputError:
    return InputError(f"{path} is encrypted. Open it with its password and save a copy that has none.")


def damaged(path: str) -> InputError:
    return InputError(f"{path} is damaged or cut off. Export or copy it again.")


class Archive:
    """A zip whose parts fit our limits. zipfile yields no more of a part than its declared size."""

    def __init__(self, data: bytes, path: str) -> None:
        self.path = path
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS as error:
            raise damaged(path) from error
        entries = self._zip.infolist()
        self.names = {entry.filename for entry in entries}
        size = sum(entry.file_size for entry in entries)
        is_inflated = size > max(limits.PACK_RATIO_FROM_BYTES, limits.PACK_RATIO * len(data))
        if is_inflated or size > limits.DOCUMENT_UNPACKED_BYTES or len(entries) > limits.ARCHIVE_ENTRIES:
            raise LimitError(
                f"{path} unpacks to {size // limits.MIB:,} MiB in {len(entries):,} parts, which is over "
                "the limit. Split it, or save its content as text."
            )
        if any(entry.flag_bits & 1 for entry in entries):
            raise encrypted(path)

    def read(self, name: str, size: int = -1) -> bytes:
        try:
            with self._zip.open(name) as part:
                return part.read(size)
        except _ZIP_ERRORS as error:
            raise damaged(self.path) from error


def _zip_content(archive: Archive) -> Content:
    names = archive.names
    for manifest in names & {"META-INF/manifest.xml", "manifest.json"}:
        if b"encryption-data" in archive.read(manifest):
            raise encrypted(archive.path)
    if any(name.lower().startswith(("xl/", "xl\\")) for name in names):
        return "workbook"
    if any(name.startswith("word/") for name in names):
        return "word"
    if "mimetype" in names:
        return "workbook" if b"spreadsheet" in archive.read("mimetype") else "archive"
    return "xmind" if names & {"content.json", "content.xml"} else "archive"
