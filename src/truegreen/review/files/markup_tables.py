"""Tables in HTML and in Excel 2003's XML, both of which web tools hand out as .xls."""

from collections.abc import Callable, Iterable

from truegreen.review.files.grid import Sheet
from truegreen.review.files.markup import Element, name_of, parse_html, text_of_html

_SPREADSHEET = "{urn:schemas-microsoft-com:office:spreadsheet}"
_WIDEST = 1024
_LAST_ROW = 1_048_576


def html_sheets(text: str, encoding: str) -> list[Sheet]:
    root = parse_html(text)
    tables = [] if root is None else root.iter("table")
    outer = [table for table in tables if next(table.iterancestors("table"), None) is None]
    return [
        html_sheet(table, f"table {number}" if len(outer) > 1 else "", encoding)
        for number, table in enumerate(outer, 1)
    ]


def html_sheet(
    table: Element,
    name: str = "",
    encoding: str | None = None,
    text_of: Callable[[Element], str] = text_of_html,
    longest_span: int = _LAST_ROW,
) -> Sheet:
    rows: list[list[str]] = []
    merged = []
    covered_to: dict[int, int] = {}
    for top, line in enumerate(html_rows(table)):
        row: list[str] = []
        for cell in line.iterchildren("td", "th"):
            while covered_to.get(len(row), -1) >= top:
                row.append("")
            width = _number(cell, "colspan", 1, min(_WIDEST, longest_span))
            height = _number(cell, "rowspan", 1, longest_span)
            if width > 1 or height > 1:
                merged.append((top, len(row), top + height - 1, len(row) + width - 1))
                covered_to.update(dict.fromkeys(range(len(row), len(row) + width), top + height - 1))
            row += [text_of(cell), *[""] * (width - 1)]
        rows.append(row)
    return Sheet(name, rows, merged, encoding)


def html_rows(table: Element) -> Iterable[Element]:
    for child in table:
        yield from [child] if child.tag == "tr" else child.iterchildren("tr")


def xml_sheets(root: Element, encoding: str) -> list[Sheet]:
    return [_xml_sheet(sheet, encoding) for sheet in root if name_of(sheet) == "Worksheet"]


def _xml_sheet(sheet: Element, encoding: str) -> Sheet:
    rows: list[list[str]] = []
    merged = []
    for line in sheet.iter("{*}Row"):
        rows += [[] for _ in range(_number(line, f"{_SPREADSHEET}Index", 0, _LAST_ROW) - 1 - len(rows))]
        row: list[str] = []
        for cell in line.iterchildren("{*}Cell"):
            row += [""] * (_number(cell, f"{_SPREADSHEET}Index", 0, _WIDEST) - 1 - len(row))
            across = _number(cell, f"{_SPREADSHEET}MergeAcross", 0, _WIDEST)
            down = _number(cell, f"{_SPREADSHEET}MergeDown", 0, _LAST_ROW)
            if across or down:
                merged.append((len(rows), len(row), len(rows) + down, len(row) + across))
            data = cell.find("{*}Data")
            row += ["" if data is None else "".join(data.itertext()), *[""] * across]
        rows.append(row)
    return Sheet(sheet.get(f"{_SPREADSHEET}Name", ""), rows, merged, encoding)


def _number(element: Element, attribute: str, least: int, most: int) -> int:
    text = element.get(attribute, "").strip()[:9]
    return min(max(int(text), least), most) if text.isdecimal() else least
