"""Inspects a page: open it, let it settle, hold it still, read it."""

import asyncio
import os
from collections import Counter
from importlib.metadata import version
from time import monotonic
from urllib.parse import unquote, urlsplit

from playwright.async_api import Browser, Error, Page

from truegreen import __version__
from truegreen.core import home
from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.errors import InputError
from truegreen.core.paths import replace_file
from truegreen.core.redaction import Redactor
from truegreen.core.text import counted, shorten
from truegreen.webapp.inspection.browser import reason_of, running_browser
from truegreen.webapp.inspection.happenings import Happenings, Said
from truegreen.webapp.inspection.holding import hold_still
from truegreen.webapp.inspection.model import FailedRequest, Inspection, Message, Request
from truegreen.webapp.inspection.outlining import CLOSED, Outliner
from truegreen.webapp.inspection.reading import Reading, read
from truegreen.webapp.inspection.settling import settle
from truegreen.webapp.inspection.storage_state import Login, cookie_secrets, read_login
from truegreen.webapp.inspection.target import url_of
from truegreen.webapp.inspection.traffic import Traffic
from truegreen.webapp.inspection.visiting import new_context, same_page, selector_for, visit

_ATTEMPTS = 3
_LONGEST_MESSAGE = 2_000
_MOST_MESSAGES = 500
_SCREENSHOT_MILLISECONDS = 10_000


def inspect(request: Request) -> Inspection:
    async def run() -> Inspection:
        async with running_browser() as browser:
            return await inspect_in(browser, request)

    _inputs(request)  # a wrong path needs no browser
    return asyncio.run(run())


async def inspect_in(browser: Browser, request: Request) -> Inspection:
    url, login = _inputs(request)
    async with await new_context(browser, request, url, login) as context:
        page = await context.new_page()
        try:
            return await _Visit(page, request, url, login).inspection(browser.version)
        except Error as error:
            reason = Redactor(login.secrets).mask(reason_of(error))
            raise InputError(f"The page could not be read: {reason}. Try again with --wait-for.") from error


def _inputs(request: Request) -> tuple[str, Login]:
    url = url_of(request.target)
    return url, read_login(request.storage_state, url) if request.storage_state else Login()


class _Visit:
    def __init__(self, page: Page, request: Request, url: str, login: Login) -> None:
        self._page, self._request, self._url, self._login = page, request, url, login
        self._heard, self._traffic = Happenings(page), Traffic(page)
        self._warnings = list(login.warnings)

    async def inspection(self, browser: str) -> Inspection:
        page, request, heard = self._page, self._request, self._heard
        selector = await selector_for(page, "--selector", request.selector)
        awaited = await selector_for(page, "--wait-for", request.wait_for)
        await visit(page, self._url, request.seconds)
        settled = await self._wait(awaited)
        await hold_still(page)
        screenshot = await self._screenshot()
        reading = await self._read(selector)
        redactor, outline = reading.redactor, Outliner(reading, request.language, request.text)
        self._remark(outline)
        console = sorted(_messages(heard.console, redactor), key=lambda one: one.type != "error")
        if len(console) > _MOST_MESSAGES:
            self._warnings.append(f"Left out: {counted(len(console) - _MOST_MESSAGES, 'console message')}.")
        return Inspection(
            SCHEMA_VERSION,
            {"truegreen": __version__, "playwright": version("playwright"), "chromium": browser},
            [redactor.mask(warning) for warning in self._warnings + reading.warnings],
            redactor.mask(page.url),
            shorten(redactor.mask(await page.title()), _LONGEST_MESSAGE),
            heard.status,
            settled,
            request.language,
            outline.parts,
            outline.controls,
            reading.over_limit + reading.lost,
            _messages(heard.dialogs, redactor),
            console[:_MOST_MESSAGES],
            _messages(heard.errors, redactor),
            [
                FailedRequest(method, _masked(url, redactor), status, _masked(failure, redactor), count)
                for (method, url, status, failure), count in heard.failed.items()
            ],
            screenshot,
        )

    async def _wait(self, awaited: str | None) -> bool:
        seconds = self._request.seconds
        deadline = monotonic() + seconds
        while awaited and not await self._shows(awaited):
            if monotonic() >= deadline:
                self._warnings.append(f"{self._request.wait_for} did not appear in {seconds:g} s.")
                return False
            await asyncio.sleep(0.1)
        if going_on := await settle(self._page, self._traffic, deadline):
            self._warnings.append(
                f"The page did not settle in {seconds:g} s, because of {going_on}. This is how far it got."
            )
        self._warnings += [f"Still unanswered: {one}" for one in self._traffic.unanswered()[:3]]
        return going_on is None

    async def _shows(self, selector: str) -> bool:
        counts = (one.locator(selector).filter(visible=True).count() for one in self._page.frames if one.url)
        try:
            return any(await asyncio.wait_for(asyncio.gather(*counts), 2))
        except (Error, TimeoutError):
            return False  # between two documents

    async def _read(self, selector: str | None) -> Reading:
        """An answer that was on its way can still change the page once."""
        cookies = await self._page.context.cookies()
        secrets = [*self._login.secrets, *self._heard.secrets, unquote(urlsplit(self._url).password or "")]
        secrets += [one for cookie in cookies for one in cookie_secrets(cookie["name"], cookie["value"])]
        for _ in range(_ATTEMPTS - 1):
            try:
                if not (reading := await read(self._page, selector, self._request.limit, secrets)).lost:
                    return reading
            except Error:
                await hold_still(self._page)
        return await read(self._page, selector, self._request.limit, secrets)

    async def _screenshot(self) -> str | None:
        if not (path := self._request.screenshot):
            return None
        try:
            picture = await self._page.screenshot(
                type="jpeg" if path.lower().endswith((".jpg", ".jpeg")) else "png",
                full_page=self._request.full_page,
                timeout=_SCREENSHOT_MILLISECONDS,
            )
            home.make_folder(os.path.dirname(path) or ".")
            replace_file(path, picture)
        except (Error, InputError) as error:
            self._warnings.append(f"No screenshot. {reason_of(error) if isinstance(error, Error) else error}")
            return None
        return path

    def _remark(self, outline: Outliner) -> None:
        remarks = {
            "It led to another page. If that is a sign-in, pass a fresh --storage-state.": (
                not same_page(self._url, self._page.url)
                and any(c.type == "password" for c in outline.controls)
            ),
            "A modal dialog is open, so only its own controls can be used.": (
                any("modal" in part.states for part in outline.parts)
            ),
            "No locator can reach into a closed shadow root, so the controls in it are not listed.": (
                any(part.role == CLOSED for part in outline.parts)
            ),
            "A file may not load modules or data. Serve its folder with `truegreen app run`.": (
                self._url.startswith("file:")
                and any("CORS" in text or 'scheme "file"' in text for _, text, _ in self._heard.console)
            ),
            "Nothing is shown on the page.": not outline.parts and not outline.controls,
        }
        self._warnings += [remark for remark, holds in remarks.items() if holds]


def _messages(said: Counter[Said], redactor: Redactor) -> list[Message]:
    return [
        Message(_masked(kind, redactor), _masked(text, redactor), _masked(place, redactor), count)
        for (kind, text, place), count in said.items()
    ]


def _masked(text: str, redactor: Redactor) -> str:
    return shorten(redactor.mask(text), _LONGEST_MESSAGE)
