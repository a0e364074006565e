"""Markdown as a real parser reads it."""

from itertools import pairwise

from markdown_it import MarkdownIt


def parsed(markdown):
    """The text of each heading, paragraph and cell, with its tag, and every kind of inline markup."""
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    blocks, markup = (
        [],
        {token.type for token in tokens if token.type in ("html_block", "fence", "code_block")},
    )
    for opening, token in pairwise(tokens):
        if token.type == "inline":
            blocks.append(
                (opening.tag, "".join("\n" if "break" in one.type else one.content for one in token.children))
            )
            markup |= {one.type for one in token.children}
    return blocks, markup - {"text", "code_inline"}
