"""A Markdown file, told apart into prose, code blocks and links. Positions count characters."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import Any

import msgspec
import pyromark

_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!np)[.!?]\s|。|\n(?=[ \t>]*(?:\n|[-*+] |\d+[.)] |[#|]|```))")


class Span(msgspec.Struct, frozen=True, gc=False):
    start: int
    end: int
    text: str  # a link's target, or a block's language


class Page:
    """It is parsed only once something asks for more than its text."""

    def __init__(self, text: str, body_start: int = 0) -> None:
        self.text, self.body_start = text, body_start

    @property
    def blocks(self) -> list[Span]:
        return self._parsed[0]

    @property
    def links(self) -> list[Span]:
        return self._parsed[1]

    @cached_property
    def _parsed(self) -> tuple[list[Span], list[Span]]:
        blocks, links, body = list[Span](), list[Span](), self.text[self.body_start :]
        self._bytes = None if body.isascii() else body.encode(errors="replace")
        self._byte, self._character = 0, self.body_start
        events: Any = pyromark.events_with_range(body)
        for event, where in events:
            if "Start" in event and type(tag := event["Start"]) is dict:
                if "CodeBlock" in tag:
                    fence = tag["CodeBlock"]
                    blocks.append(self._span(where, fence["Fenced"].lower() if type(fence) is dict else ""))
                elif (link := tag.get("Link") or tag.get("Image")) and link["link_type"] != "Email":
                    links.append(self._span(where, link["dest_url"]))
        return blocks, links

    def _span(self, where: dict[str, int], text: str) -> Span:
        """pyromark counts bytes. Starts come in order, so each byte is decoded about once."""
        start, end = where["start"], where["end"]
        if self._bytes is None:
            return Span(start + self.body_start, end + self.body_start, text)
        self._character += len(self._bytes[self._byte : start].decode())
        self._byte = start
        return Span(self._character, self._character + len(self._bytes[start:end].decode()), text)

    @cached_property
    def prose(self) -> str:
        """The text at the same positions, with blank lines for the frontmatter and the code blocks."""
        pieces, at = ["\n" * self.body_start], self.body_start
        for block in self.blocks:
            pieces += [self.text[at : block.start], "\n" * (block.end - block.start)]
            at = block.end
        return "".join([*pieces, self.text[at:]])

    def block_at(self, position: int) -> Span | None:
        return _span_at(self.blocks, position)

    def link_at(self, position: int) -> Span | None:
        return _span_at(self.links, position)

    def heading_over(self, position: int) -> str:
        at = self.prose.rfind("\n#", 0, position)
        return row_at(self.prose, at + 1).strip("# ") if at >= 0 else ""

    def sentence_at(self, position: int) -> tuple[str, str]:
        """Its words before this position, and after. In prose it may run over several lines."""
        before, after = self.text[max(position - 300, 0) : position], self.text[position : position + 300]
        if self.block_at(position):
            return before.rpartition("\n")[2], after.partition("\n")[0]
        # An end may be known only by what follows it, so both sides are searched together.
        ends = [one.span() for one in _SENTENCE_END.finditer(before + after)]
        start = max((end for _, end in ends if end <= len(before)), default=0)
        stop = min((at for at, _ in ends if at >= len(before)), default=len(before + after))
        opening = re.sub(r"(?m)^#.*\n", "", before[start:])
        return opening.replace("\n", " "), after[: stop - len(before)].replace("\n", " ")

    def lead_in(self, position: int) -> str:
        """The line that introduces the block, list or table at this position."""
        block = self.block_at(position)
        end = self.text.rfind("\n", 0, block.start if block else position) + 1
        if not block and not _is_item(row_at(self.text, position)):
            return ""
        rows = self.text[max(end - 3000, self.body_start) : end].split("\n")
        return next((row for row in reversed(rows) if row.strip() and (block or not _is_item(row))), "")


def _span_at(spans: list[Span], position: int) -> Span | None:
    index = bisect_right(spans, position, key=lambda span: span.start)
    return spans[index - 1] if index and position < spans[index - 1].end else None


def _is_item(row: str) -> bool:
    return (
        row.lstrip().lstrip("0123456789").startswith(("- ", "* ", "+ ", ". ", ") ", "|")) or row[:2] == "  "
    )


def row_at(text: str, position: int, reach: int = 600) -> str:
    """The line at this position, as far as `reach` characters to either side."""
    before, after = text[max(position - reach, 0) : position], text[position : position + reach]
    return before.rpartition("\n")[2] + after.partition("\n")[0]


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def is_markdown(path: str) -> bool:
    return path.lower().endswith((".md", ".mdx", ".markdown"))
