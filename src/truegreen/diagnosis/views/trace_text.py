"""A look into a trace, for a terminal."""

import click

from truegreen.core.style import joined
from truegreen.core.text import seconds
from truegreen.diagnosis.trace_look import ElementRow, Look, MessageRow, RequestRow, StepRow

_NOTHING = {
    "steps": "The trace has no steps.",
    "network": "No request failed, and none fetched a page or data.",
    "console": "Nothing was logged or thrown.",
    "dom": "Nothing matches.",
}


def to_text(look: Look, colour: bool) -> str:
    lines = [
        *(line for step in look.steps or () for line in _step(step)),
        *(line for request in look.requests or () for line in _request(request)),
        *map(_message, look.messages or ()),
        *(line for element in look.elements or () for line in _element(element, look.step)),
    ] or [look.screenshot or _NOTHING[look.view]]
    if look.left_out:
        lines.append(click.style(f"{look.left_out:,} more with --all.", dim=True))
    return joined(lines, colour)


def _took(milliseconds: int | None) -> str:
    return ("" if milliseconds is None else seconds(milliseconds)).rjust(7)


def _step(step: StepRow) -> list[str]:
    row = click.style(
        f"{'✗' if step.failing else ' '} {step.number:>3} {_took(step.duration_ms)}  {step.title}",
        fg="red" if step.failing else None,
    )
    errors = (step.error or "").splitlines()
    return [
        f"{row}  {click.style(step.location or '', dim=True)}".rstrip(),
        *(f"{' ' * 17}{line}" for line in errors),
    ]


def _request(request: RequestRow) -> list[str]:
    row = f"{request.status or '---'} {_took(request.duration_ms)}  {request.method} {request.url}"
    outcome = "" if request.status else f"  {request.result}"
    return [
        click.style(row + outcome, fg="red" if request.failed else None),
        *([f"{' ' * 13}{request.body}"] if request.body else []),
    ]


def _message(message: MessageRow) -> str:
    level = click.style(message.level.ljust(9), fg="red" if message.level in ("exception", "error") else None)
    return f"{level} {message.text}" + (click.style(f"  {message.url}", dim=True) if message.url else "")


def _element(element: ElementRow, step: int | None) -> list[str]:
    moment = f"after step {step}" if step else "at the end"
    hidden = f", hidden by {element.hidden_by}" if element.hidden_by else ""
    return [click.style(f"{element.frame} {moment}{hidden}", dim=True), element.markup]
