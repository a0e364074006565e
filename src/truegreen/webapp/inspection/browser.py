"""Finds and starts a Chromium."""

import os
import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from playwright.async_api import Browser, Error, Playwright, async_playwright

from truegreen.core.errors import InputError
from truegreen.core.text import first_line, shorten
from truegreen.webapp.inspection.in_page import BY_NUMBER, ENGINE

_VARIABLE = "CHROMIUM_PATH"
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")
_CHANNELS = ("chrome", "msedge")  # Playwright knows where macOS and Windows keep these
_LONGEST_TMPDIR = 50  # Chromium puts a socket there, whose whole path may have 107 bytes


@asynccontextmanager
async def running_browser() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        await playwright.selectors.register(ENGINE, BY_NUMBER)
        browser = await _launch(playwright)
        try:
            yield browser
        finally:
            with suppress(Exception):  # after Ctrl-C the driver is gone, and has closed it
                await browser.close()


def reason_of(error: Error) -> str:
    """Without the name of the call that Playwright puts first, and the log that it adds."""
    said = error.message.replace(":\n", ": ", 1) if first_line(error.message).endswith(":") else error.message
    return shorten(first_line(said).split(": ", 1)[-1].removeprefix("Error: "), 300).rstrip(".")


async def _launch(playwright: Playwright) -> Browser:
    named = os.environ.get(_VARIABLE)
    if named and not shutil.which(named):
        raise InputError(f"{_VARIABLE} names {named}, which is no program. Correct it, or unset it.")
    ways: list[tuple[str | None, str | None]] = [(shutil.which(named), None)] if named else []
    if not named:
        ways += [(None, None), *((path, None) for path in map(shutil.which, _PROGRAMS) if path)]
        ways += [(None, channel) for channel in _CHANNELS]
    env: dict[str, str | float | bool] = dict(os.environ)
    if sys.platform == "linux" and len(os.environ.get("TMPDIR", "")) > _LONGEST_TMPDIR:
        env["TMPDIR"] = "/tmp"
    failures = []
    for path, channel in ways:
        try:
            return await playwright.chromium.launch(executable_path=path, channel=channel, env=env)
        except Error as error:
            if "Executable doesn't exist" not in error.message and "is not found" not in error.message:
                failures.append(f"{path or channel or 'Chromium'} did not start: {reason_of(error)}.")
    install = f"{sys.executable} -m playwright install {'--with-deps ' * bool(failures)}chromium"
    problem = failures[0] if failures else "No browser is installed."
    raise InputError(f"{problem} Run `{install}`, or set {_VARIABLE} to a Chromium, Chrome or Edge.")
