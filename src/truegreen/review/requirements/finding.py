"""The rules in a requirements document of any format."""

from pathlib import PurePath

from truegreen.core.errors import InputError
from truegreen.review.files import sheets
from truegreen.review.files.content import OLD_OFFICE
from truegreen.review.files.text import decode_text, read_bytes
from truegreen.review.requirements.blocks import Document
from truegreen.review.requirements.model import Requirement
from truegreen.review.requirements.naming import named
from truegreen.review.requirements.outline import outline_of
from truegreen.review.requirements.statements import rules_in

_MARKDOWN = (".md", ".markdown", ".mdx", ".mdown", ".mkd")
_UNREAD = (".rtf", ".odt", ".pages", ".wps", ".ppt", ".pptx", ".png", ".jpg", ".jpeg", ".xmind")


def find_requirements(path: str, encoding: str | None = None) -> tuple[list[Requirement], list[str]]:
    """The rules in document order, and warnings. Raises InputError for a file that cannot be read."""
    document = _read(path, encoding)
    requirements, warnings = named(rules_in(outline_of(document.blocks)))
    return requirements, [*document.warnings, *warnings]


def _read(path: str, encoding: str | None) -> Document:
    data = read_bytes(path)
    suffix = PurePath(path).suffix.lower()
    if not data.strip():
        raise _empty(path)
    if suffix == ".pdf" or data.startswith(b"%PDF-"):
        from truegreen.review.requirements.readers.pdf import read_pdf

        return read_pdf(data, path)
    if suffix in sheets.SUFFIXES:
        from truegreen.review.requirements.readers.workbook import read_workbook

        return read_workbook(data, path, encoding)
    if suffix in _UNREAD or data.startswith(b"{\\rtf"):
        raise InputError(f"{path} is in a format that we do not read. Save it as .docx, PDF or text.")
    if suffix in (".docx", ".docm", ".doc") or data.startswith((b"PK\x03\x04", OLD_OFFICE)):
        from truegreen.review.requirements.readers.word import read_word

        return read_word(data, path)
    text = decode_text(data, path, encoding).text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise _empty(path)
    return _read_text(text, suffix)


def _read_text(text: str, suffix: str) -> Document:
    if suffix in (".html", ".htm"):
        from truegreen.review.requirements.readers.html import blocks_in_html

        return Document(blocks_in_html(text, 1))
    if suffix in _MARKDOWN or "\n## " in text:
        from truegreen.review.requirements.readers.markdown import read_markdown

        return read_markdown(text)
    from truegreen.review.requirements.readers.plain import read_plain

    return read_plain(text)


def _empty(path: str) -> InputError:
    return InputError(f"{path} is empty. Check that it was saved or copied in full.")
