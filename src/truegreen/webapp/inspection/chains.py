"""A locator as data. What the browser checks and what is printed both come from it."""

import re
from typing import Any

import msgspec
from playwright.async_api import Locator, Page

from truegreen.core.literals import Language, escaped


class Call(msgspec.Struct, frozen=True):
    method: str  # as Python spells it
    argument: str | int | None = None
    options: tuple[tuple[str, "str | bool | Call"], ...] = ()


Chain = tuple[Call, ...]
INTO_FRAME = Call("content_frame")


def call(method: str, argument: str | int | None = None, **options: "str | bool | Call") -> Call:
    return Call(method, argument, tuple(options.items()))


def located(page: Page, chain: Chain) -> Locator:
    found: Any = page
    for one in chain:
        found = getattr(found, one.method)
        if one != INTO_FRAME:
            options = {k: located(page, (v,)) if isinstance(v, Call) else v for k, v in one.options}
            found = found(*[one.argument] * (one.argument is not None), **options)
    assert isinstance(found, Locator)
    return found


def spelled(chain: Chain, language: Language) -> str:
    """As it follows `page.` in a test."""
    return ".".join(_python(one) if language == "python" else _typescript(one) for one in chain)


def _python(one: Call) -> str:
    if one == INTO_FRAME:
        return one.method
    words = [_literal(one.argument, "python")] if one.argument is not None else []
    words += [f"{name}={_literal(value, 'python')}" for name, value in one.options]
    return f"{one.method}({', '.join(words)})"


def _typescript(one: Call) -> str:
    words = [_literal(one.argument, "typescript")] if one.argument is not None else []
    options = ", ".join(f"{_camel(name)}: {_literal(value, 'typescript')}" for name, value in one.options)
    return f"{_camel(one.method)}({', '.join(words + [f'{{ {options} }}'] * bool(options))})"


def _camel(name: str) -> str:
    return re.sub(r"_(\w)", lambda match: match[1].upper(), name)


def _literal(value: "str | int | Call", language: Language) -> str:
    if isinstance(value, Call):
        return f"page.{spelled((value,), language)}"
    if not isinstance(value, str):
        return str(value) if language == "python" else str(value).lower()
    usual, other = "\"'" if language == "python" else "'\""
    quote = other if usual in value and other not in value else usual
    return quote + escaped(value, quote, language) + quote
