"""The kinds of value that arguments and options take, and how a shell completes each."""

import math
from typing import Any

import click
from click.shell_completion import CompletionItem


class _Completed(click.types.StringParamType):
    """Any text. The use case checks it, since it knows what to advise."""

    def __init__(self, name: str, kind: str = "plain", words: tuple[str, ...] = ()) -> None:
        self.name, self.kind, self.words = name, kind, words

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> list[Any]:
        if self.kind != "plain":
            return [CompletionItem(incomplete, type=self.kind)]
        return [CompletionItem(word) for word in self.words if word.startswith(incomplete)]


class Amount(click.FloatRange):
    """nan is within any range, and no clock or budget ever passes it."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail("nan is not a number.", param, ctx)
        return number


class Count(click.IntRange):
    name = "whole number"


FILE = _Completed("file", "file")  # or a folder
DIR = _Completed("dir", "dir")
AGENT = _Completed("name", words=("claude", "codex", "none"))
