"""A file's bytes, and its text in whichever encoding it was saved."""

import codecs

import msgspec

from truegreen.core import limits
from truegreen.core.errors import InputError, LimitError
from truegreen.review.files.code_pages import likeliest_code_page

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (b"\x84\x31\x95\x33", "gb18030"),
)
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# Windows saves the wider set under the narrower name.
_WIDER = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}


class Text(msgspec.Struct, frozen=True):
    text: str
    encoding: str


def read_bytes(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            chunks, size = [], 0
            while size <= limits.DOCUMENT_BYTES and (chunk := file.read(limits.MIB)):
                chunks.append(chunk)
                size += len(chunk)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if size > limits.DOCUMENT_BYTES:
        raise LimitError(f"{path} is over {limits.DOCUMENT_BYTES // limits.MIB} MiB. Split it.")
    return b"".join(chunks)


def check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(
            f"--encoding {encoding} is no encoding. Use one such as utf-8, utf-16, gbk, big5 or cp1250."
        ) from error


def decode_text(data: bytes, path: str, encoding: str | None = None) -> Text:
    """`encoding` is the user's word on it, which only a byte order mark overrules. Line ends stay."""
    if encoding:
        check_encoding(encoding)
    name = next((name for mark, name in _MARKS if data.startswith(mark)), encoding) or _detect(data, path)
    try:
        text = data.decode(_WIDER.get(codecs.lookup(name).name, name))
    except UnicodeDecodeError as error:
        if "end of data" in error.reason or error.reason.startswith(("incomplete", "truncated")):
            raise InputError(f"{path} is cut off inside a character. Export or copy it again.") from error
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line} of {path} is not {name}. Save the file as UTF-8, or name its own with --encoding."
        ) from error
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if text.count("\0") > len(text) // 100:
        raise _not_text(path)
    return Text(text.replace("\0", ""), name)


def _detect(data: bytes, path: str) -> str:
    start = data[:4096].rstrip(b"\0")
    even, odd = start[::2].count(0), start[1::2].count(0)
    if even + odd > len(start) // 50:
        if min(even, odd) * 4 > max(even, odd):
            raise _not_text(path)
        return "utf-16-be" if even > odd else "utf-16-le"
    if data.isascii():
        return "utf-8"
    # Other encodings form UTF-8 sequences only by chance, so a few bad bytes among many mean damage.
    lenient = data.decode(errors="surrogateescape")
    valid = lenient.encode(errors="ignore").decode()
    non_ascii = len(valid) - len(valid.encode("ascii", "ignore"))
    if non_ascii >= 3 * (len(lenient) - len(valid)):
        return "utf-8"
    if name := likeliest_code_page(data):
        return name
    raise _not_text(path)


def _not_text(path: str) -> InputError:
    return InputError(
        f"{path} is not text in an encoding that we know, or is damaged. "
        "Save it as UTF-8, or name its encoding with --encoding."
    )


def raised(text: str) -> str:
    """A superscript's digits, which would otherwise join the number before them: 10⁶ is not 106."""
    return text.translate(_RAISED)
