"""Plain text: wrapped lines, underlined headings, and tables drawn with bars or spaces."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from truegreen.review.requirements.blocks import Block, Document, Kind, Place, Row, tidy, width_of
from truegreen.review.requirements.markers import leading_id, marker_of
from truegreen.review.requirements.readers.lines import Line, paragraphs_of
from truegreen.review.requirements.scenarios import step_of
from truegreen.review.requirements.wording import ends_sentence, leads_in

_RULER = re.compile(r"[-=~*_#+|:─━═┌┐└┘├┤┬┴┼— ]{3,}")
_HASHES = re.compile(r"(#{1,6}|={1,6}) (.{1,200}?)[ #=]{0,8}")
_BARS = re.compile("[|│]")
_COLUMN = re.compile(r"\S+(?: \S+)*")
_STRUCK = re.compile("~~([^~]{1,2000})~~")
_FENCED = re.compile(r"^ {0,8}```.*\n(?:(?! {0,8}```).*\n){0,500} {0,8}```", re.MULTILINE)
_QUOTED = re.compile(r"^>{1,9}(?: (?!\d)|$)", re.MULTILINE)
_SIGN_OF_CODE = re.compile(r"[{}^]|(?<![<>])= |^\s+(?:#|//|[a-z_]+: )")
_WIDEST_WRAP = 135


def read_plain(text: str) -> Document:
    text = _FENCED.sub(_without_code, _QUOTED.sub("", text))
    source = [line.rstrip() for line in text.replace("\f", "").split("\n")]
    width = _wrap_width(source)
    underlines: list[str] = []
    blocks: list[Block] = []
    for is_filled, run in groupby(enumerate(source, 1), key=lambda line: bool(line[1])):
        if is_filled:
            lines = list(run)
            if blocks and leads_in(blocks[-1].text) and _is_listing([line for _, line in lines]):
                blocks.append(Block(Kind.CODE, "\n".join(line for _, line in lines), Place(lines[0][0])))
            else:
                blocks += _blocks(lines, width, underlines)
    return Document(blocks)


def _is_listing(lines: list[str]) -> bool:
    """Indented, with the signs of a program and none of a list, a table or a sentence."""
    is_prose = any(marker_of(line.strip()) or leading_id(line.strip()) or line[-1] in ".。" for line in lines)
    has_signs = any(_SIGN_OF_CODE.search(line) for line in lines)
    return has_signs and not is_prose and all(line.startswith(("    ", "\t")) for line in lines)


def _without_code(fenced: re.Match[str]) -> str:
    """Its lines stay as empty ones, so that later lines keep their numbers."""
    lines = fenced[0].split("\n")
    return "\n".join(line if step_of(line.strip()) else "" for line in lines)


def _wrap_width(source: list[str]) -> int | None:
    """None where each paragraph is one line."""
    widths = sorted(
        width_of(line)
        for line, following in pairwise(source)
        if width_of(line) > 36
        and not (ends_sentence(line) or leads_in(line) or _BARS.search(line) or _RULER.fullmatch(line))
        and following
        and not (marker_of(following.strip()) or leading_id(following.strip()) or _RULER.fullmatch(following))
    )
    return widths[len(widths) // 2] if widths and widths[len(widths) // 2] <= _WIDEST_WRAP else None


def _blocks(run: list[tuple[int, str]], width: int | None, underlines: list[str]) -> Iterator[Block]:
    lines: list[Line] = []
    index = 0
    while index < len(run):
        number, raw = run[index]
        following = run[index + 1][1] if index + 1 < len(run) else ""
        block, end = _table(run, index) or _heading(run, index, underlines) or (None, index + 1)
        if block or _RULER.fullmatch(raw):
            yield from paragraphs_of(lines)
            yield from filter(None, [block])
            lines = []
        else:
            raw = raw.expandtabs(4)
            line = Line(_STRUCK.sub("", raw), Place(number), struck="".join(_STRUCK.findall(raw)))
            line.indent = len(raw) - len(raw.lstrip())
            line.is_full = width is not None and width_of(raw) + _first_word(following) + 4 > width
            lines.append(line)
        index = end
    yield from paragraphs_of(lines)


def _first_word(line: str) -> int:
    found = re.match(r"\s*([!-ſ]*)", line)
    return max(2, len(found[1])) if found else 2


def _heading(run: list[tuple[int, str]], index: int, underlines: list[str]) -> tuple[Block, int] | None:
    number, raw = run[index]
    following = run[index + 1][1].strip() if index + 1 < len(run) else ""
    if _RULER.fullmatch(raw):
        return None
    if _RULER.fullmatch(following) and len(set(following)) == 1 and not ends_sentence(raw):
        if following[0] not in underlines:
            underlines.append(following[0])
        return Block(Kind.HEADING, tidy(raw), Place(number), underlines.index(following[0]) + 1), index + 2
    if (found := _HASHES.fullmatch(raw)) and not ends_sentence(raw):
        return Block(Kind.HEADING, tidy(found[2]), Place(number), len(found[1])), index + 1
    return None


def _table(run: list[tuple[int, str]], start: int) -> tuple[Block, int] | None:
    rows, end = _barred_rows(run, start)
    if len(rows) < 2:
        rows, end = _aligned_rows(run, start)
    return (Block(Kind.TABLE, "", rows[0].place, rows=rows), end) if len(rows) > 1 else None


def _barred_rows(run: list[tuple[int, str]], start: int) -> tuple[list[Row], int]:
    rows: list[Row] = []
    is_ruled_off = True
    for index in range(start, len(run)):
        number, raw = run[index][0], run[index][1].strip(" ")
        if rows and _RULER.fullmatch(raw):
            is_ruled_off = True
            continue
        cells = _BARS.split(raw.strip("|│")) if _BARS.search(raw) else raw.split("\t")
        is_indented_by_tab = not _BARS.search(raw) and (
            len(cells) == 2 and (not cells[0] or marker_of(f"{cells[0]} "))
        )
        if (
            len(cells) < 2
            or is_indented_by_tab
            or _RULER.fullmatch(raw)
            or (not rows and not cells[0].strip() and "\t" in raw)
        ):
            return rows, index
        _add_row(rows, cells, number, may_continue=not is_ruled_off)
        is_ruled_off = False
    return rows, len(run)


def _aligned_rows(run: list[tuple[int, str]], start: int) -> tuple[list[Row], int]:
    header = run[start][1]
    if "  " not in header.strip() or len(header) > 2 * _WIDEST_WRAP or ends_sentence(header):
        return [], start
    edges = [width_of(header[: found.start()]) for found in _COLUMN.finditer(header)]
    if marker_of(header.strip()) or leading_id(header.strip()) or ":" in header or "：" in header:
        return [], start
    rows: list[Row] = []
    for index in range(start, len(run)):
        number, raw = run[index]
        if _RULER.fullmatch(raw):
            continue
        pieces = [(width_of(raw[: found.start()]), found[0]) for found in _COLUMN.finditer(raw[:1000])]
        if len(pieces) == 1 and pieces[0][0] <= edges[0]:
            return rows, index
        cells = [text for _, text in pieces]
        if len(cells) != len(edges):
            cells = [""] * len(edges)
            for at, text in pieces:
                cells[min(range(len(edges)), key=lambda column: abs(edges[column] - at))] += f" {text}"
        _add_row(rows, cells, number, may_continue=True)
    return rows, len(run)


def _add_row(rows: list[Row], cells: list[str], number: int, *, may_continue: bool) -> None:
    struck = " ".join(_STRUCK.findall(" ".join(cells)))
    cells = [tidy(_STRUCK.sub("", cell)) for cell in cells]
    if may_continue and rows and not cells[0] and not struck and len(cells) == len(rows[-1].cells):
        rows[-1].cells = [
            f"{above}\n{cell}".strip() for above, cell in zip(rows[-1].cells, cells, strict=True)
        ]
    else:
        rows.append(Row(cells, Place(number), struck))
