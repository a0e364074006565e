"""Collects what a page says, and what goes wrong in it. Nothing here is masked yet."""

import re
from collections import Counter
from contextlib import suppress

from playwright.async_api import ConsoleMessage, Dialog, Error, Page, Request, Response

from truegreen.core.redaction import is_secret_name

Said = tuple[str, str, str]  # type, text, place
Failed = tuple[str, str, int | None, str]  # method, URL, status, failure


class Happenings:
    def __init__(self, page: Page) -> None:
        self.console: Counter[Said] = Counter()
        self.errors: Counter[Said] = Counter()
        self.dialogs: Counter[Said] = Counter()
        self.failed: Counter[Failed] = Counter()
        self.secrets: set[str] = set()
        self.status: int | None = None
        self._page = page
        page.on("console", self._on_console)
        page.on("pageerror", self._on_error)
        page.on("dialog", self._on_dialog)
        page.on("request", self._on_request)
        page.on("response", self._on_response)
        page.on("requestfailed", self._on_failure)

    def _on_console(self, message: ConsoleMessage) -> None:
        # `verbose` is Chromium's advice on markup, and a failed request is listed as one.
        if message.type in ("endGroup", "verbose") or message.text.startswith("Failed to load resource:"):
            return
        url, line = message.location.get("url"), message.location.get("lineNumber", 0)
        self.console[message.type, message.text, f"{url}:{line + 1}" if url else ""] += 1

    def _on_error(self, error: Error) -> None:
        place = re.search(r"(?m)^\s+at .*?((?:https?|file)://\S+:\d+):\d+\)?$", error.stack or "")
        self.errors[error.name or "Error", error.message, place[1] if place else ""] += 1

    async def _on_dialog(self, dialog: Dialog) -> None:
        self.dialogs[dialog.type, dialog.message, ""] += 1
        with suppress(Error):
            await dialog.dismiss()  # never accepted: looking must not confirm anything

    def _on_request(self, request: Request) -> None:
        values = (value for name, value in request.headers.items() if is_secret_name(name))
        self.secrets.update(word for value in values for word in value.split()[-1:] if len(word) >= 12)

    def _on_response(self, response: Response) -> None:
        request = response.request
        if request.is_navigation_request() and request.frame == self._page.main_frame:
            self.status = response.status if response.url.startswith("http") else None
        if response.status >= 400:
            self.failed[request.method, request.url, response.status, response.status_text] += 1

    def _on_failure(self, request: Request) -> None:
        # The page itself aborts what it no longer needs, and Chromium an error's unread body.
        if (failure := request.failure or "") != "net::ERR_ABORTED":
            self.failed[request.method, request.url, None, failure] += 1
