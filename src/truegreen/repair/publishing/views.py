"""What was published, for a terminal and in Markdown."""

import click

from truegreen.core.markdown import block, document, plain
from truegreen.core.style import joined
from truegreen.core.terminal import labelled, terminal_width, wrapped
from truegreen.repair.model import Delivery, Publication

_NOUNS = {"fix": "pull request", "bug": "bug report", "note": "note"}
_DONE = {"green": "green again", "capped": "held back", "merged": "already merged"}
_WOULD = {"opened": "would open", "updated": "would update", "green": "would note green"}


def headline(publication: Publication) -> str:
    where = publication.repository or "the forge"
    if publication.is_dry_run:
        return f"Dry run: nothing was sent to {where}."
    if publication.error:
        return f"Publishing to {where} is not finished."
    return f"Published to {where}." if publication.deliveries else f"Nothing to publish to {where}."


def _said(delivery: Delivery, publication: Publication) -> str:
    action = (_DONE | _WOULD if publication.is_dry_run else _DONE).get(delivery.action, delivery.action)
    return f"{delivery.group or ''} {_NOUNS[delivery.kind]}: {action}".strip()


def to_text(publication: Publication, colour: bool) -> str:
    lines = [click.style(headline(publication), bold=True)]
    for one in publication.deliveries:
        lines += [
            "",
            click.style(_said(one, publication), fg="red" if one.action == "failed" else None),
            f"    {one.title}",
        ]
        lines += labelled("url", [one.url] if one.url else [])
        lines += [f"    {row}" for row in wrapped(one.detail, terminal_width() - 4) if row]
        lines += [f"    | {row}".rstrip() for row in (one.body or "").splitlines()]
    return joined(lines, colour)


def to_markdown(publication: Publication) -> str:
    parts = [f"## truegreen: {plain(headline(publication))}", plain(publication.error or "")]
    for one in publication.deliveries:
        link = f" <{one.url}>" if one.url else ""
        detail = plain(one.detail) if one.action != "failed" else ""
        parts += [f"- **{_said(one, publication)}**{link} {plain(one.title)} {detail}".rstrip()]
        parts += [block(one.body, "markdown")] if one.body else []
    return document(parts)
