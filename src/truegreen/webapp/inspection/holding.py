"""Holds a page still, so that no poll replaces an element while its locator is checked."""

import asyncio
from contextlib import suppress

from playwright.async_api import CDPSession, Error, Frame, Page

from truegreen.core.errors import InputError

_ANSWER_SECONDS = 10


async def hold_still(page: Page) -> None:
    if not await answers(page.main_frame):
        raise InputError(
            "The page does not respond: one of its scripts never yields. Look for an endless loop."
        )
    for frame in page.frames:
        # Only a frame in a process of its own has a session, and the others stop with their parent.
        with suppress(Error, TimeoutError):
            async with asyncio.timeout(_ANSWER_SECONDS):
                await _stop(await page.context.new_cdp_session(frame))


async def answers(frame: Frame) -> bool:
    try:
        await asyncio.wait_for(frame.evaluate("0"), _ANSWER_SECONDS)
    except TimeoutError:
        return False
    return True


async def _stop(session: CDPSession) -> None:
    # What follows `await fetch()` runs even with scripts off. So no new request is let through.
    await session.send("Fetch.enable", {"patterns": [{"resourceType": one} for one in ("Fetch", "XHR")]})
    if await _is_styled_by_scripting(session):
        await session.send("Emulation.setVirtualTimePolicy", {"policy": "pause"})  # stops only timers
    else:
        await session.send("Emulation.setScriptExecutionDisabled", {"value": True})


async def _is_styled_by_scripting(session: CDPSession) -> bool:
    """Under `@media (scripting: none)`, turning scripts off would show another page."""
    await session.send("DOM.enable")
    await session.send("CSS.enable")
    return any("scripting" in one["text"] for one in (await session.send("CSS.getMediaQueries"))["medias"])
