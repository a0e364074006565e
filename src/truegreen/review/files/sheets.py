"""Workbooks and separated text, as rows of text."""

import re

from truegreen.core.errors import InputError
from truegreen.review.files.content import content_of
from truegreen.review.files.grid import Sheet
from truegreen.review.files.separated import read_separated
from truegreen.review.files.text import Text, decode_text

__all__ = ["SUFFIXES", "Sheet", "is_html", "is_xml", "read_sheets", "sheets_in_text"]

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

_NO_TABLES = {"pdf": "a PDF", "image": "an image", "xmind": "a mind map", "archive": "an archive"}


def read_sheets(data: bytes, path: str, encoding: str | None = None) -> list[Sheet]:
    """A merged range has its text in its first cell only. Raises InputError."""
    content = content_of(data, path)
    if content == "text":
        return sheets_in_text(decode_text(data, path, encoding), path)
    if content != "workbook":
        what = _NO_TABLES.get(content, "a Word document")
        raise InputError(f"{path} is {what}, not a spreadsheet. Save its table as .xlsx or .csv.")

    from truegreen.review.files.workbooks import read_workbook

    return read_workbook(data, path)


def sheets_in_text(decoded: Text, path: str) -> list[Sheet]:
    if not is_html(decoded.text) and not is_xml(decoded.text):
        return [Sheet("", read_separated(decoded.text, path), [], decoded.encoding)]

    from truegreen.review.files.markup import parse_xml
    from truegreen.review.files.markup_tables import html_sheets, xml_sheets

    if is_html(decoded.text):
        return html_sheets(decoded.text, decoded.encoding)
    return xml_sheets(parse_xml(decoded.text, path), decoded.encoding)


def is_html(text: str) -> bool:
    start = r"\s*+(?:<[?!][^>]*+>\s*+)*?<(?:!doctype html|html|head|meta|body|table|style|div|h[1-3]|p)[\s>]"
    return re.match(start, text[:4096], re.I) is not None


def is_xml(text: str) -> bool:
    start = r"\s*+<(?:\?xml|!--|!DOCTYPE|[\w:]++(?:\s[^<>]*+)?>\s*+<)"
    return re.match(start, text[:4096]) is not None and not is_html(text)
