"""The check for the extra that brings Playwright."""

from importlib.util import find_spec

from truegreen.core.errors import InputError


def require_playwright() -> None:
    if find_spec("playwright") is None:
        raise InputError("Looking at a page needs the extra “browser”: install truegreen[browser].")
