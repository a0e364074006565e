"""Every command and group, by the words that name it."""

import click

from truegreen.cli import main


def _walk(command, words):
    yield words, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from _walk(inner, f"{words} {name}".strip())


COMMANDS = dict(_walk(main.truegreen, ""))
LEAVES = {words: one for words, one in COMMANDS.items() if not isinstance(one, click.Group)}


def parsed(words):
    """The words that name the command, once its real parser has taken the rest. Raises UsageError."""
    command, named = main.truegreen, []
    while isinstance(command, click.Group):
        name, command, words = command.resolve_command(click.Context(command), list(words))
        named.append(name)
    command.make_context("truegreen", list(words))
    return " ".join(named)
