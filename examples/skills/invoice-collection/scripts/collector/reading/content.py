"""What a file is, by its bytes and not its name, and the text or XML in it."""

import io
import logging
import re
from typing import Any

from collector.reading.xml_invoices import read_xml
from collector.records import Content
from collector.xml_files import as_text, parse_xml

_PICTURES = {rb"\xff\xd8\xff": "jpg", rb"\x89PNG": "png", rb"II\*\0|MM\0\*": "tif", rb"....ftyphei": "heic"}
_POINTS_PER_COLUMN = 3  # narrower than any letter, so that no cell runs into the next
_PAGES_AT_EACH_END = 15

for _library in ("pdfminer", "pypdf"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)


def content_of(data: bytes) -> tuple[str, Content]:
    if b"%PDF-" in data[:1024]:
        return "pdf", _pdf(data)
    for start, extension in _PICTURES.items():
        if re.match(start, data, re.DOTALL):
            return extension, Content("image", problem="it is a picture")
    if (root := parse_xml(data)) is not None and read_xml(root):
        return "xml", Content("xml", xml=as_text(root))
    if data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<?xml"):
        problem = "its XML is damaged" if root is None else "its XML is not KSeF's, Factur-X or UBL"
        return "xml", Content("other", problem=problem)
    return "bin", Content("other", problem="its format is not read" if data else "it is empty")


def _pdf(data: bytes) -> Content:
    import pdfplumber

    xml = _embedded_invoice(data)
    # A damaged file makes these libraries raise nearly anything.
    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            pages = pdf.pages[:_PAGES_AT_EACH_END] + pdf.pages[_PAGES_AT_EACH_END:][-_PAGES_AT_EACH_END:]
            has_pictures = any(page.images for page in pages)
            lines = [_lines_of(page) for page in pages]
    except Exception as error:
        is_locked = "Password" in repr(error) or b"/Encrypt" in data
        return Content("pdf", xml=xml, problem="it has a password" if is_locked else "the PDF is damaged")
    text = "\f".join("\n".join(map(_laid_out, page)) for page in lines)
    # A scanner's app stamps its name on the page.
    if len(re.sub(r"\(cid:\d+\)|\W", "", text)) < (60 if has_pictures else 5):
        return Content("pdf", xml=xml, problem="it has no text, and may be a scan")
    return Content("pdf", text, _headlines(lines[0]), xml)


def _embedded_invoice(data: bytes) -> str:
    """Factur-X and ZUGFeRD name the file in several ways, so each attached one is tried."""
    import pypdf

    try:
        files = [one for many in pypdf.PdfReader(io.BytesIO(data)).attachments.values() for one in many]
    except Exception:
        return ""
    roots = (root for root in map(parse_xml, files) if root is not None)
    return next((as_text(root) for root in roots if read_xml(root)), "")


def _lines_of(page: Any) -> list[list[dict[str, Any]]]:
    """Each line's cells: words with no wide gap between them."""
    from pdfplumber.utils.clustering import cluster_objects

    upright = page.filter(lambda one: one["object_type"] != "char" or abs(one["matrix"][1]) < 0.1)
    # In the file's own order, or a long cell would be shuffled into the one that it overlaps.
    words = upright.dedupe_chars().extract_words(x_tolerance_ratio=0.15, use_text_flow=True)
    page.close()
    lines = []
    for line in cluster_objects(words, lambda word: word["bottom"] - word["height"] / 4, 3):
        cells: list[dict[str, Any]] = []
        for word in sorted(line, key=lambda one: one["x0"]):
            if cells and -1 < word["x0"] - cells[-1]["x1"] < 0.7 * min(word["height"], cells[-1]["height"]):
                cells[-1] |= {"text": f"{cells[-1]['text']} {word['text']}", "x1": word["x1"]}
            else:
                cells.append(dict(word))
        lines.append(cells)
    return lines


def _laid_out(cells: list[dict[str, Any]]) -> str:
    line = ""
    for cell in cells:
        column = min(int(cell["x0"] / _POINTS_PER_COLUMN), 400)
        line = line.ljust(max(column, len(line) + 2 * bool(line))) + " ".join(cell["text"].split())
    return line


def _headlines(lines: list[list[dict[str, Any]]]) -> tuple[str, ...]:
    cells = sorted((cell for line in lines for cell in line), key=lambda cell: -round(cell["height"]))
    usual = cells[len(cells) // 2]["height"] if cells else 0
    return tuple(" ".join(cell["text"].split()) for cell in cells[:8] if cell["height"] > usual * 1.15)
