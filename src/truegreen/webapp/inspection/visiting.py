"""Opens a page, and says in plain words why it would not open."""

import re
from urllib.parse import urlsplit

from playwright.async_api import Browser, BrowserContext, Error, Page, Route
from playwright.async_api import TimeoutError as PlaywrightTimeout

from truegreen.core.addresses import is_loopback, origin
from truegreen.core.errors import InputError
from truegreen.core.paths import is_within
from truegreen.core.redaction import Redactor
from truegreen.runs.dom.selector import from_locator
from truegreen.webapp.inspection.browser import reason_of
from truegreen.webapp.inspection.in_page import script
from truegreen.webapp.inspection.model import Request
from truegreen.webapp.inspection.storage_state import HOW_TO_SAVE, Login
from truegreen.webapp.inspection.target import path_of

_START_IT = (
    "Start the app, or let `truegreen app run --server CMD --port N -- truegreen app inspect URL` do it."
)
_CAUSES = {
    "ERR_CONNECTION_REFUSED": f"nothing listens there. {_START_IT}",
    "ERR_NAME_NOT_RESOLVED": "its host is unknown. Check the spelling.",
    "ERR_CERT_": "its certificate is not trusted. If it is your own, pass --insecure.",
    "ERR_SSL_PROTOCOL_ERROR": "it does not speak https. Try http://.",
    "ERR_EMPTY_RESPONSE": "it closed the connection with no answer. Read its log, or try https://.",
    "ERR_UNSAFE_PORT": "browsers refuse that port. Serve the app on another.",
    "ERR_TOO_MANY_REDIRECTS": "it redirects in a circle. If it needs a login, pass --storage-state.",
    "ERR_INVALID_AUTH_CREDENTIALS": "it asks for a password. Give it as http://USER:PASSWORD@HOST.",
    "ERR_HTTP_RESPONSE_CODE_FAILURE": "it answered {status} with no page. Check the path, and its log.",
    "Download is starting": "it is a download, and no page.",
}


async def new_context(browser: Browser, request: Request, url: str, login: Login) -> BrowserContext:
    try:
        context = await browser.new_context(
            viewport={"width": request.viewport[0], "height": request.viewport[1]},
            storage_state=login.state,
            # Chromium itself resolves these names to loopback.
            ignore_https_errors=request.insecure or is_loopback(url) or origin(url)[1].endswith(".localhost"),
            accept_downloads=False,
            offline=request.only_from is not None,
        )
    except Error as error:
        if login.state is None:
            raise
        reason = Redactor(login.secrets).mask(reason_of(error))
        raise InputError(f"The browser refuses {request.storage_state}: {reason}. {HOW_TO_SAVE}") from error
    await context.add_init_script(f"{script('watch')}()")
    if (folder := request.only_from) is not None:

        async def confine(route: Route) -> None:
            path = path_of(route.request.url)
            await (route.continue_() if path and is_within(path, folder) else route.abort("accessdenied"))

        await context.route("**/*", confine)
        await context.route_web_socket(re.compile(""), lambda socket: None)
    return context


async def visit(page: Page, url: str, seconds: float) -> None:
    statuses: list[int] = []
    page.on("response", lambda response: statuses.append(response.status))
    shown = Redactor().mask(url)
    try:
        await page.goto(url, wait_until="commit", timeout=seconds * 1000)
    except PlaywrightTimeout as error:
        raise InputError(f"{shown} gave no answer in {seconds:g} s. Raise --timeout.") from error
    except Error as error:
        cause = next((text for sign, text in _CAUSES.items() if sign in error.message), None)
        cause = cause and cause.format(status=statuses[-1] if statuses else "an error")
        raise InputError(
            f"Cannot open {shown}: {cause or Redactor().mask(reason_of(error)) + '.'}"
        ) from error


async def selector_for(page: Page, flag: str, given: str | None) -> str | None:
    """Takes a locator as we print it, too."""
    if given is None:
        return None
    is_locator = re.match(r"(?:page\.)?(?:locator|get_?[bB]y\w+)\(", given)
    selector = from_locator(given) if is_locator else given
    # What is meant by a frame is its content.
    selector += " >> body" * selector.endswith("enter-frame")
    try:
        await page.locator(selector.partition(" >> internal:control=")[0]).count()
    except Error as error:
        raise InputError(f"{flag} {given} is no valid selector: {reason_of(error)}.") from error
    return selector


def same_page(asked: str, reached: str) -> bool:
    one, other = urlsplit(asked), urlsplit(reached)
    return (one.hostname, one.path.rstrip("/")) == (other.hostname, other.path.rstrip("/"))
