"""Word documents, written as the XML that Word saves."""

from pathlib import Path

import docx
from docx.document import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

NUMBERED = '<w:numPr><w:numId w:val="91"/></w:numPr>'


def saved(folder: Path, body: str, document: Document | None = None) -> Path:
    document = document or docx.Document()
    for element in list(parse_xml(f"<w:body {nsdecls('w', 'm')}>{body}</w:body>")):
        document.element.body[-1].addprevious(element)
    document.save(str(path := folder / "rules.docx"))
    return path


def counting(pattern: str, form: str = "decimal", start: int = 1) -> Document:
    """A document whose NUMBERED paragraphs are counted in this way."""
    document = docx.Document()
    level = f'<w:start w:val="{start}"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{pattern}"/>'
    level = f'<w:lvl w:ilvl="0">{level}</w:lvl>'
    for xml in (
        f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{level}</w:abstractNum>',
        f'<w:num {nsdecls("w")} w:numId="91"><w:abstractNumId w:val="90"/></w:num>',
    ):
        document.part.numbering_part.element.append(parse_xml(xml))
    return document


def run(text: str, formatting: str = "") -> str:
    return f'<w:r><w:rPr>{formatting}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(text: str, properties: str = "", formatting: str = "") -> str:
    return f"<w:p><w:pPr>{properties}</w:pPr>{run(text, formatting)}</w:p>"


def table(*rows: list[str]) -> str:
    """A cell is a text, or paragraphs."""

    def cell(content: str) -> str:
        return f"<w:tc>{content if content.startswith('<') else paragraph(content)}</w:tc>"

    return f"<w:tbl>{''.join('<w:tr>' + ''.join(map(cell, row)) + '</w:tr>' for row in rows)}</w:tbl>"
