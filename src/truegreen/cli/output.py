"""Where results, warnings and progress go."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from time import monotonic
from typing import Any, TypeVar

import click

from truegreen.core.errors import InputError
from truegreen.core.text import printable

T = TypeVar("T")
Command = TypeVar("Command", bound=Callable[..., Any])

_BY_SUFFIX = {".md": "markdown", ".htm": "html"} | {
    f".{one}": one for one in "json html xlsx xls csv docx pdf".split()
}
_MOST_WARNINGS = 10
_QUIET_SECONDS = 1.0
_LOG_EVERY_SECONDS = 5.0

fail_on_option = click.option(
    "--fail-on",
    type=click.Choice(["block", "review"]),
    default="block",
    show_default=True,
    help="The verdict that gives exit code 1.",
)


def report_options(*formats: str, by_suffix: bool = False) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        command = click.option(
            "--output", "-o", metavar="FILE", help="Write to this file instead of stdout."
        )(command)
        default, shown = (None, "by --output's suffix, or text") if by_suffix else ("text", True)
        return click.option(
            "--format", "form", type=click.Choice(formats), default=default, show_default=shown
        )(command)

    return decorate


def format_for(form: str | None, output: str | None, formats: tuple[str, ...]) -> str:
    """The one that was named, or else the one that the output's suffix stands for."""
    suffix = os.path.splitext(output or "")[1].lower()
    found = form or _BY_SUFFIX.get(suffix, "text")
    if found not in formats:
        raise click.UsageError(f"There is no {suffix} output. The formats are {', '.join(formats)}.")
    return found


def wants_colour(output: str | None = None) -> bool:
    return output is None and sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def warn(message: str, label: str = "warning") -> None:
    colour = None if os.environ.get("NO_COLOR") else "red" if label == "error" else "yellow"
    click.echo(f"{click.style(f'{label}:', fg=colour)} {printable(message)}", err=True)


def tell(progress: str) -> None:
    click.echo(click.style(printable(progress), dim=not os.environ.get("NO_COLOR")), err=True)


def warn_of(warnings: list[str]) -> None:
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


def write(result: str | bytes, output: str | None) -> None:
    """Always UTF-8, whatever the locale says."""
    data = result if isinstance(result, bytes) else result.encode(errors="replace")
    if output in (None, "-"):
        try:
            click.echo(result if sys.stdout.isatty() and sys.platform == "win32" else data, nl=False)
        except BrokenPipeError:
            # The reader, such as head, has seen enough.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return
    try:
        os.makedirs(os.path.dirname(str(output)) or ".", exist_ok=True)
        with open(str(output), "wb") as file:
            file.write(data)
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}. Choose another --output.") from error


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
