"""Waits until a page has nothing new to show. An idle network is neither needed nor enough for that."""

import asyncio
from time import monotonic

import msgspec
from playwright.async_api import Error, Frame, Page

from truegreen.webapp.inspection.in_page import script
from truegreen.webapp.inspection.traffic import Traffic

_QUIET = 0.5
_BETWEEN_LOOKS = 0.1
_MORE_OF_THE_SAME = 2.5  # a list that still grows after this long is a feed
_EMPTY = 3.0
_ANSWER = 2.0


class Pulse(msgspec.Struct, frozen=True):
    new_shape: bool = False  # a kind of element in a place where none was before
    new_content: bool = False
    busy: str = ""  # what shows that it is loading
    empty: bool = False
    timer: bool = False
    workers: list[str] = []


async def settle(page: Page, traffic: Traffic, deadline: float) -> str | None:
    """None once it has settled, or else what still went on at the deadline."""
    start = grown = active = monotonic()
    reason = "its first changes"
    while True:
        # A frame that has no URL yet has no document to ask.
        pulses = await asyncio.gather(*(_pulse(frame) for frame in page.frames if frame.url))
        now = monotonic()
        if any(one.new_shape for one in pulses):
            grown = now
            traffic.page_has_grown()
        traffic.forget({url for one in pulses for url in one.workers})
        awaited = traffic.awaited()
        signs = [
            *(one.busy for one in pulses),
            awaited,
            "new elements" * (grown == now),
            "changing content" * (now < grown + _MORE_OF_THE_SAME and any(one.new_content for one in pulses)),
            "a timer" * any(one.timer for one in pulses),
            "an empty page" * (now < start + _EMPTY and all(one.empty for one in pulses)),
        ]
        if any(signs):
            active, reason = now, next(filter(None, signs))
        elif now - active >= _QUIET:
            return None
        if now >= deadline:
            return reason
        await asyncio.sleep(_BETWEEN_LOOKS)


async def _pulse(frame: Frame) -> Pulse:
    try:
        return msgspec.convert(await asyncio.wait_for(frame.evaluate(script("pulse")), _ANSWER), Pulse)
    except TimeoutError:
        return Pulse(busy="a script that does not yield")
    except Error:
        return Pulse(busy="a navigation")
