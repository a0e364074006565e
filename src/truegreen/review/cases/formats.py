"""Hands a file to the reader for its content."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from truegreen.core.errors import InputError
from truegreen.core.text import listed
from truegreen.review.cases.cells import tidy
from truegreen.review.cases.drafts import Origin
from truegreen.review.cases.mapping import Mapping
from truegreen.review.cases.model import Case, Reading
from truegreen.review.cases.notes import NoCasesError, quoted
from truegreen.review.cases.spreadsheets import read_spreadsheet
from truegreen.review.files import sheets as tabular
from truegreen.review.files.content import Archive, content_of
from truegreen.review.files.text import Text, decode_text, read_bytes

JsonReader = Callable[[str, str], list[Case]]
Named = TypeVar("Named")

_MARKDOWN = (".md", ".markdown")
SUFFIXES = (*tabular.SUFFIXES, *_MARKDOWN, ".feature", ".xml", ".xmind", ".docx", ".json")
_PROPERTIES = "docProps/core.xml"
_EXPORT = "Export the cases as Excel or CSV."
_UNREAD = {
    "pdf": f"is a PDF, which keeps no columns. {_EXPORT}",
    "image": f"is an image. {_EXPORT}",
    "old word": "is in Word's old format. Save it as .docx.",
    "archive": "is an archive, or a document of a kind that is not read. Unpack it, or save it as .xlsx.",
}


@dataclass
class Request:
    mapping: Mapping
    sheets: Sequence[str]
    encoding: str | None
    json_reader: JsonReader | None
    seen_sheets: list[str] = field(default_factory=list)

    def chosen(self, named: list[tuple[str, Named]]) -> list[tuple[str, Named]]:
        self.seen_sheets += [name for name, _ in named if name]
        wanted = set(map(_sheet_key, self.sheets))
        return [one for one in named if not wanted or not one[0] or _sheet_key(one[0]) in wanted]

    def check_sheets(self) -> None:
        for name in self.sheets:
            if _sheet_key(name) not in map(_sheet_key, self.seen_sheets):
                names = listed([quoted(one) for one in dict.fromkeys(self.seen_sheets)], 50)
                next_step = f"Choose from {names}." if names else "These files have none, so leave it out."
                raise InputError(f"--sheet {quoted(name)} names no sheet. {next_step}")


def _sheet_key(name: str) -> str:
    return name.strip().casefold()


def read_file(path: str, request: Request) -> Reading:
    data = read_bytes(path)
    content = content_of(data, path)
    if content in _UNREAD:
        raise NoCasesError(f"{path} {_UNREAD[content]}")
    if content == "text":
        return _read_text(decode_text(data, path, request.encoding), path, request)
    if content == "workbook":
        if _is_our_report(data, path):
            raise NoCasesError(
                f"{path} is a review that truegreen wrote, with masked text. Name the original."
            )
        name = "ODS" if b"opendocument" in data[:200] else "Excel"
        return _read_sheets(tabular.read_sheets(data, path), Origin(path, name), request)
    if content == "word":
        from truegreen.review.cases.documents import read_document
        from truegreen.review.cases.word import word_blocks

        origin = Origin(path, "Word", place_word="line")
        return read_document(word_blocks(Archive(data, path)), origin, request.mapping)

    from truegreen.review.cases.mind_maps import read_mind_map
    from truegreen.review.cases.topics import read_trees

    trees = request.chosen(read_trees(Archive(data, path)))
    return read_mind_map(trees, Origin(path, "XMind")) if trees or not request.sheets else _unchosen(path)


def _is_our_report(data: bytes, path: str) -> bool:
    archive = Archive(data, path) if data.startswith(b"PK") else None
    return bool(
        archive and _PROPERTIES in archive.names and b"<dc:creator>truegreen<" in archive.read(_PROPERTIES)
    )


def _unchosen(path: str) -> Reading:
    return Reading(warnings=[f"{path}: passed over, since --sheet names none of its sheets."])


def _read_sheets(sheets: list[tabular.Sheet], origin: Origin, request: Request) -> Reading:
    chosen = [sheet for _, sheet in request.chosen([(sheet.name, sheet) for sheet in sheets])]
    if sheets and not chosen:
        return _unchosen(origin.path)
    return read_spreadsheet(chosen, origin, request.mapping, bool(request.sheets))


def _read_text(decoded: Text, path: str, request: Request) -> Reading:
    suffix, text = os.path.splitext(path)[1].lower(), decoded.text
    origin = Origin(path, "CSV", encoding=decoded.encoding)
    if suffix == ".json" or re.match(r'\s*\{\s*"', text):
        if request.json_reader is None:
            raise NoCasesError(f"{path} is JSON, which is not read here. {_EXPORT}")
        cases = request.json_reader(text, path)
        if not cases:
            raise NoCasesError(f"No test cases found in {path}: its list is empty. Add some.")
        return Reading(cases, [replace(origin, format="JSON").source(cases)])
    if suffix not in _MARKDOWN and tabular.is_html(text):
        return _read_sheets(tabular.sheets_in_text(decoded, path), replace(origin, format="HTML"), request)
    if suffix not in _MARKDOWN and tabular.is_xml(text):
        return _read_xml(decoded, origin, request)
    if suffix not in (".csv", ".tsv"):
        lines = tidy(text)
        if reading := _read_prose(lines, suffix, replace(origin, place_word="line"), request):
            return reading
    return _read_sheets(tabular.sheets_in_text(decoded, path), origin, request)


def _read_xml(decoded: Text, origin: Origin, request: Request) -> Reading:
    from truegreen.review.cases.xml_exports import read_export
    from truegreen.review.files.markup import name_of, parse_xml
    from truegreen.review.files.markup_tables import xml_sheets

    root = parse_xml(decoded.text, origin.path)
    if name_of(root) == "Workbook":
        return _read_sheets(xml_sheets(root, decoded.encoding), replace(origin, format="Excel XML"), request)
    return read_export(root, origin)


def _read_prose(text: str, suffix: str, origin: Origin, request: Request) -> Reading | None:
    if suffix not in _MARKDOWN:
        from truegreen.review.cases.features import dialect_of, read_feature

        if suffix == ".feature" or dialect_of(text[:10_000]):
            return read_feature(text, replace(origin, format="Gherkin"))
    signs = r"(?im)^(?:#{1,6} \S|\|? ?:?-{3,}:? ?\||(?:steps|kroki|(?:测试|操作)?步骤) ?[:：])"
    if suffix not in _MARKDOWN and (suffix in tabular.SUFFIXES or not re.search(signs, text)):
        return None

    from truegreen.review.cases.documents import read_document
    from truegreen.review.cases.markdown import markdown_blocks

    return read_document(markdown_blocks(text), replace(origin, format="Markdown"), request.mapping)
