"""Markdown as blocks."""

import re
from typing import Any

import pyromark

from truegreen.review.cases.blocks import Block, Code, Heading, Line, Tabular
from truegreen.review.files.grid import IMAGE, Sheet
from truegreen.review.files.markdown import Markdown

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_TASKLISTS
_STRUCK = re.compile(r"~~(?=\S)[^~\n]+(?<=\S)~~ ?")
_RULE = re.compile(r"(?m)^ {0,3}-{3,}[ \t]*$")


def markdown_blocks(text: str) -> list[Block]:
    front = re.match(r"---\n(?:[\w-]+:.*\n(?:[ -].*\n)*?)+---\n", text)
    # Authors put --- between cases with no blank line above, which would make the last field a heading.
    body = _RULE.sub(_rule_or_underline, text[front.end() if front else 0 :])
    return _Walk(("\n" * front[0].count("\n") if front else "") + body).blocks


def _rule_or_underline(found: re.Match[str]) -> str:
    above = found.string[max(found.start() - 200, 0) : found.start()].split("\n")[-3:-1]
    is_title = len(above) > 0 and not re.search("[:：]", above[-1]) and (len(above) < 2 or not above[0])
    return found[0] if is_title and above[-1] else "***"


class _Walk:
    def __init__(self, text: str) -> None:
        self.blocks: list[Block] = []
        self._markdown = Markdown(text)
        self._pieces: list[str] = []
        self._mark = self._bold = ""
        self._start = 0
        self._counters: list[int | None] = []
        self._table: Tabular | None = None
        self._loose = Tabular(Sheet("", []), [])
        self._is_in_image = self._is_bold_first = self._is_verbatim = False
        for kind, tag, value, start, _ in self._markdown.events(_OPTIONS):
            if not self._pieces:
                self._start = start
            self._is_verbatim |= (kind, tag) == ("End", "CodeBlock") or (kind == "Code" and "~~" in value)
            if kind == "Start":
                self._open(tag, value)
            elif kind == "End":
                self._close(tag, value)
            elif kind in ("SoftBreak", "HardBreak"):
                self._end_line()
            elif kind == "InlineHtml" and re.fullmatch(r"(?i)</?br ?/?>", value):
                self._pieces.append("\n")
            elif kind in ("Text", "Code", "Html", "InlineHtml") and not self._is_in_image:
                self._pieces.append("" if value.startswith("<!--") and kind == "InlineHtml" else value)

    @property
    def _line(self) -> int:
        return self._markdown.line_of(self._start)

    def _take(self) -> str:
        text, self._pieces, self._bold = "".join(self._pieces).strip(), [], ""
        is_verbatim, self._is_verbatim = self._is_verbatim, False
        # Struck-out words go, unless they are all that it has. Tildes in code strike nothing.
        return text if is_verbatim else _STRUCK.sub("", text).strip() or text.replace("~~", "")

    def _end_line(self) -> None:
        bold, whole = self._bold, self._take()
        if whole.startswith("|") and whole.count("|") > 2:
            self._add_loose_row(whole)
            return
        if self._mark.isspace():  # a line may continue an item without being indented
            self._mark = self._mark[: self._markdown.column_of(self._start)]
        for offset, text in enumerate(filter(None, whole.split("\n"))):
            self.blocks.append(Line(self._mark + text.strip(), self._line, "" if offset else bold))
            self._mark = " " * len(self._mark)

    def _add_loose_row(self, text: str) -> None:
        """A blank line or a miscounted rule breaks a table for Markdown, but not for its author."""
        if not self.blocks or self.blocks[-1] is not self._loose:
            self._loose = Tabular(Sheet("", []), [])
            self.blocks.append(self._loose)
        if text.strip("|:- "):
            self._loose.sheet.rows.append(text[1:].removesuffix("|").split("|"))
            self._loose.lines.append(self._line)

    def _open(self, tag: str, detail: Any) -> None:
        if tag in ("List", "CodeBlock", "Table", "Heading", "HtmlBlock"):
            self._end_line()
        if tag == "List":
            self._counters.append(detail)
        elif tag == "Item":
            number = self._counters[-1]
            self._mark = "   " * (len(self._counters) - 1) + ("- " if number is None else f"{number}. ")
            self._counters[-1] = None if number is None else number + 1
        elif tag == "Table":
            self._table = Tabular(Sheet("", []), [])
        elif tag in ("TableHead", "TableRow") and self._table:
            self._table.sheet.rows.append([])
            self._table.lines.append(self._line)
        elif tag == "Strong":
            self._is_bold_first = not re.search(r"\w", "".join(self._pieces[:3]))
        elif tag == "Image":
            self._pieces.append(IMAGE)
            self._is_in_image = True

    def _close(self, tag: str, detail: Any) -> None:
        if tag in ("Paragraph", "Item"):
            self._end_line()
        elif tag == "List":
            self._counters.pop()
            self._mark = "   " * len(self._counters)
        elif tag == "Heading":
            self.blocks.append(Heading(self._take(), self._line, int(detail[1])))
        elif tag == "CodeBlock":
            self.blocks.append(Code(self._take(), self._line))
        elif tag == "HtmlBlock":
            self.blocks += _html_blocks(self._take(), self._line)
        elif tag == "TableCell" and self._table:
            self._table.sheet.rows[-1].append(self._take())
        elif tag == "Table" and self._table:
            self.blocks.append(self._table)
        elif tag == "Strong" and self._is_bold_first:
            self._bold = "".join(self._pieces).strip()
        elif tag == "Image":
            self._is_in_image = False


def _html_blocks(text: str, line: int) -> list[Block]:
    from truegreen.review.files.markup import parse_html, text_of_html
    from truegreen.review.files.markup_tables import html_sheets

    if sheets := html_sheets(text, "utf-8"):
        return [Tabular(sheet, [line + index for index in range(len(sheet.rows))]) for sheet in sheets]
    root = parse_html(text)
    return [] if root is None else [Line(one, line) for one in text_of_html(root).splitlines()]
