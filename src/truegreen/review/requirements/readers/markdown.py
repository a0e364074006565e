"""Markdown, with the HTML in it."""

import re
from typing import Any

import pyromark

from truegreen.review.files.markdown import Event, Markdown
from truegreen.review.files.text import raised
from truegreen.review.requirements.blocks import Block, Document, Kind, Place, Row, tidy
from truegreen.review.requirements.readers.lines import Line, paragraphs_of

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    | pyromark.Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
)
_INLINE = ("Strong", "Emphasis", "Strikethrough", "Link", "Image")
_TAG = re.compile(r"<(/?)(\w*)")
_TAGS = {
    "b": "Strong",
    "strong": "Strong",
    "s": "Strikethrough",
    "del": "Strikethrough",
    "strike": "Strikethrough",
    "sup": "Superscript",
}
_MARKUP = "a u i em ins span font sub code kbd mark small img div center ul ol details summary".split()
_ADMONITION = re.compile(r"(?m)^(?:!!!|\?\?\?\+?) (\w+).*((?:\n+(?: {4}|\t).*)*)")  # of MkDocs
_NUMBER = re.compile(rb"\s*(\d{1,9}[.)])")


def read_markdown(text: str) -> Document:
    markdown = Markdown(_ADMONITION.sub(_as_quotation, text))
    reader = _Reader(markdown)
    for event in markdown.events(_OPTIONS):
        reader.take(event)
    return Document(reader.blocks)


def _as_quotation(admonition: re.Match[str]) -> str:
    """With the same lines. Its indented text would pass for code."""
    title = "> **Example**" if admonition[1].lower() == "example" else ">"
    return title + re.sub(r"\n(?: {4}|\t)?", "\n> ", admonition[2])


class _Reader:
    def __init__(self, markdown: Markdown) -> None:
        self._markdown, self._source = markdown, markdown.source
        self.blocks: list[Block] = []
        self._open: dict[str, int] = {}
        self._lines: list[Line] = []
        self._is_line_over = True
        self._marker = ""
        self._html_until = self._box_starts = 0

    def take(self, event: Event) -> None:
        name, tag, value, start, end = event
        if start < self._html_until:
            return
        if name == "Start":
            self._start(tag, start, end)
        elif name == "End":
            self._end(tag, value)
        elif name in ("Text", "Code") and not self._inside("Image", "MetadataBlock"):
            # Beside Chinese punctuation, CommonMark leaves the stars of bold text as they are.
            is_stars = name == "Text" and value == "*" and b"**" in self._source[max(0, start - 1) : end + 1]
            self._add("" if is_stars else value, start)
        elif name in ("SoftBreak", "HardBreak"):
            self._is_line_over = True
        elif name == "InlineHtml":
            self._inline_html(value, start)

    def _inside(self, *tags: str) -> bool:
        return any(self._open.get(tag, 0) > 0 for tag in tags)

    def _place(self, offset: int) -> Place:
        return Place(self._markdown.line_of(offset))

    def _add(self, text: str, start: int) -> None:
        if self._is_line_over or not self._lines:
            self._lines.append(Line("", self._place(start), is_bold=True))
            self._is_line_over = False
        line = self._lines[-1]
        text = raised(text) if self._inside("Superscript") else text
        if self._inside("Strikethrough"):
            line.struck += text
        else:
            line.text += text
            line.is_bold = line.is_bold and (self._inside("Strong") or not text.strip())

    def _inline_html(self, html: str, start: int) -> None:
        found = _TAG.match(html)
        closes, tag = (found[1], found[2].lower()) if found else ("", "")
        if tag in ("br", "li", "p"):
            self._is_line_over = True
        elif tag in _TAGS:
            self._open[_TAGS[tag]] = 0 if closes else 1
        elif tag and tag not in _MARKUP:  # a placeholder, such as <name>
            self._add(html, start)

    def _start(self, tag: str, start: int, end: int) -> None:
        if tag not in _INLINE:
            self._flush()
        if tag == "HtmlBlock":
            self._html(start, end)
            return
        self._open[tag] = self._open.get(tag, 0) + 1
        if tag == "Item":
            number = _NUMBER.match(self._source, start)
            self._marker = number[1].decode() if number else "-"
        elif tag == "BlockQuote" and self._open[tag] == 1:
            self._box_starts = len(self.blocks)
        elif tag == "Table":
            self.blocks.append(Block(Kind.TABLE, "", self._place(start), self._open.get("Item", 0)))
        elif tag in ("TableHead", "TableRow"):
            self.blocks[-1].rows.append(Row([], self._place(start)))

    def _end(self, tag: str, detail: Any) -> None:
        if tag == "HtmlBlock":
            return
        if tag == "TableCell":
            row = self.blocks[-1].rows[-1]
            row.cells.append("\n".join(tidy(line.text) for line in self._lines).strip())
            row.struck += "".join(f"{line.struck} " for line in self._lines if line.struck)
            self._lines = []
        elif tag == "CodeBlock" and self._lines:
            code = self._lines.pop()
            self.blocks.append(Block(Kind.CODE, code.text, code.place, self._open.get("Item", 0)))
        elif tag == "Heading" and self._lines:
            text = re.sub(r" ?\{#[\w-]+\}$", "", tidy(" ".join(line.text for line in self._lines)))
            first, self._lines = self._lines[0], []
            self.blocks.append(Block(Kind.HEADING, text, first.place, int(detail[1]), struck=first.struck))
        elif tag not in _INLINE:
            self._flush()
        for block in self.blocks[self._box_starts :] if tag == "BlockQuote" else ():
            block.box = self._box_starts + 1
        self._open[tag] = max(0, self._open.get(tag, 0) - 1)

    def _flush(self) -> None:
        depth = self._open.get("Item", 0)
        for block in paragraphs_of([line for line in self._lines if line.text.strip() or line.struck]):
            block.level = depth
            if self._marker:
                block.kind, block.level, block.marker = Kind.ITEM, depth - 1, self._marker
                self._marker = ""
            self.blocks.append(block)
        self._lines = []
        self._open["Strikethrough"] = self._open["Superscript"] = 0

    def _html(self, start: int, end: int) -> None:
        from truegreen.review.requirements.readers.html import blocks_in_html

        html = self._source[start:end].lower()
        if html.count(b"<table") > html.count(b"</table"):  # a blank line ends the block, and not the table
            closing = re.compile(rb"</table\s*>", re.IGNORECASE).search(self._source, end)
            end = self._html_until = closing.end() if closing else end
        self.blocks += blocks_in_html(self._source[start:end].decode(), self._place(start).line)
