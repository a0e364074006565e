"""Commands and groups whose help has one shape: a summary, the details, the options, and examples."""

import inspect
from collections.abc import Callable
from typing import Any

import click

from truegreen.cli.output import warn_of_suffix
from truegreen.core.text import one_line


class Command(click.Command):
    """A docstring's first paragraph is the summary, and what follows `Examples:` goes below the options."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        text, _, examples = inspect.cleandoc(self.help or "").partition("\n\nExamples:\n")
        self.help, self.short_help = text, one_line(text.partition("\n\n")[0])
        self.examples = [line.removeprefix("  ") for line in examples.splitlines()]

    def option_rows(self, ctx: click.Context) -> list[tuple[str, str]]:
        options = (one for one in self.get_params(ctx) if isinstance(one, click.Option))
        return [(record[0], _described(one)) for one in options if (record := one.get_help_record(ctx))]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Options"):
            formatter.write_dl(self.option_rows(ctx), col_max=26)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Examples"):
            # Never wrapped, so that they can be pasted.
            formatter.write("".join(f"  {line}\n" for line in self.examples))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            error.ctx = error.ctx or ctx  # click leaves it out for a flag with no value
            raise

    def invoke(self, ctx: click.Context) -> Any:
        code = super().invoke(ctx)
        warn_of_suffix(ctx)
        return code


class Group(Command, click.Group):
    """Lists its commands in the order of their use."""

    command_class = Command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        super().format_options(ctx, formatter)


def command(name: str | None = None, **settings: Any) -> Callable[[Callable[..., Any]], Command]:
    return click.command(name, cls=Command, **settings)


def group(name: str | None = None, **settings: Any) -> Callable[[Callable[..., Any]], Group]:
    return click.group(name, cls=Group, **settings)


def _described(option: click.Option) -> str:
    """click would put a default in words in parentheses, and add each number's range."""
    default = option.show_default if isinstance(option.show_default, str) else option.default
    notes = [
        *["required"] * option.required,
        *["repeatable"] * option.multiple,
        *([f"default: {default}"] if type(default) in (str, int, float) and default else []),
    ]
    return f"{option.help}  [{'; '.join(notes)}]" if notes else str(option.help)
