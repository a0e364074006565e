"""Where results, warnings and progress go."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from time import monotonic
from typing import Protocol, TypeVar

import click

from truegreen.cli.streams import emit
from truegreen.core.errors import InputError
from truegreen.core.text import printable


class _Document(Protocol):
    @property
    def warnings(self) -> Sequence[str]: ...


T = TypeVar("T")
Document = TypeVar("Document", bound=_Document)

FAILED = 1

_BY_SUFFIX = {".md": "markdown", ".htm": "html"} | {
    f".{one}": one for one in "json html xlsx xls csv docx pdf".split()
}
_MOST_WARNINGS = 10
_QUIET_SECONDS = 1.0
_LOG_EVERY_SECONDS = 5.0


def format_for(form: str | None, output: str | None, formats: tuple[str, ...]) -> str:
    """The one that was named, or else the one that the output's suffix stands for."""
    suffix = _suffix(output)
    found = form or _BY_SUFFIX.get(suffix, "text")
    if found not in formats:
        raise click.UsageError(f"There is no {suffix} output. The formats are {', '.join(formats)}.")
    return found


def warn_of_suffix(context: click.Context) -> None:
    """Where text is the released default, a suffix may not change it."""
    output, form = context.params.get("output"), context.params.get("form")
    is_text = form == "text" and output and os.path.isfile(output)
    if is_text and context.get_parameter_source("form") is click.core.ParameterSource.DEFAULT:
        meant = _BY_SUFFIX.get(_suffix(output), _suffix(output)[1:])
        kind = next(one.type for one in context.command.params if one.name == "form")
        if meant != form and isinstance(kind, click.Choice) and meant in kind.choices:
            warn(f"{output} holds text, which is this command's default. Add --format {meant} for that.")


def _suffix(output: str | None) -> str:
    return os.path.splitext(output or "")[1].lower()


def exit_code(verdict: str, fail_on: str) -> int:
    return FAILED if verdict in ("block", fail_on) else 0


def has_person() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def confirm(question: str, default: bool = False) -> bool:
    emit(f"\n{printable(question)}")
    return click.confirm("", default=default)


def wants_colour(output: str | None = None) -> bool:
    return output is None and sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def warn(message: str, label: str = "warning") -> None:
    start = click.style(f"{label}:", fg="red" if label == "error" else "yellow")
    _to_stderr(f"{start} {printable(message)}")


def tell(progress: str) -> None:
    _to_stderr(click.style(printable(progress), dim=True))


def _to_stderr(line: str) -> None:
    has_colour = sys.stderr.isatty() and not os.environ.get("NO_COLOR")
    emit(f"{line if has_colour else click.unstyle(line)}\n", err=True)


def warn_of(warnings: Sequence[str]) -> None:
    for warning in warnings[:_MOST_WARNINGS]:
        warn(warning)
    if len(warnings) > _MOST_WARNINGS:
        warn(f"{len(warnings) - _MOST_WARNINGS} more warnings are in --format json.")


def protect_inputs(output: str | None, inputs: list[str]) -> None:
    if (
        output
        and os.path.isfile(output)
        and any(os.path.isfile(p) and os.path.samefile(p, output) for p in inputs)
    ):
        raise InputError(
            f"--output {output} is one of the inputs, and would be overwritten. Choose another name."
        )


def answer(
    document: Document,
    to_text: Callable[[Document, bool], str],
    form: str,
    output: str | None,
    to_markdown: Callable[[Document], str] | None = None,
) -> None:
    warn_of(document.warnings)
    write_as(document, to_text, form, output, to_markdown)


def write_as(
    document: T,
    to_text: Callable[[T, bool], str],
    form: str,
    output: str | None,
    to_markdown: Callable[[T], str] | None = None,
) -> None:
    from truegreen.core.documents import to_json

    if form == "json":
        write(to_json(document), output)
    elif form == "markdown" and to_markdown:
        write(to_markdown(document), output)
    else:
        write(to_text(document, wants_colour(output)), output)


def styled(view: Callable[[T], str]) -> Callable[[T, bool], str]:
    """For a view that always has colour."""
    return lambda document, colour: view(document) if colour else click.unstyle(view(document))


def write(result: str | bytes, output: str | None) -> None:
    if output in (None, "-"):
        try:
            emit(result)
        except BrokenPipeError:
            # The reader, such as head, has seen enough.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return
    try:
        os.makedirs(os.path.dirname(str(output)) or ".", exist_ok=True)
        with open(str(output), "wb") as file:
            file.write(result if isinstance(result, bytes) else result.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}. Choose another --output.") from error
    if sys.stderr.isatty():
        tell(f"Wrote {output}")


def with_progress(items: Iterable[T], total: int) -> Iterator[T]:
    """Silent for short work. On a terminal one line is redrawn; in a log a line is added now and then."""
    on_terminal = sys.stderr.isatty()
    due, shown = monotonic() + _QUIET_SECONDS, False
    for done, item in enumerate(items, 1):
        yield item
        if monotonic() >= due and done < total:
            line = f"Diagnosed {done:,} of {total:,} failures"
            click.echo(f"\r{line}" if on_terminal else line, nl=not on_terminal, err=True)
            due, shown = monotonic() + (0.1 if on_terminal else _LOG_EVERY_SECONDS), True
    if shown and on_terminal:
        click.echo("\r\x1b[K", nl=False, err=True)
