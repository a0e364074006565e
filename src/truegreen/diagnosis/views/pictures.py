"""Embeds screenshots in the HTML page: each once, and within a budget."""

import base64
import struct

import msgspec

from truegreen.core import limits
from truegreen.core.errors import InputError
from truegreen.diagnosis.model import Screenshot
from truegreen.runs.trace.pictures import picture_type

BUDGET_BYTES = 24 * limits.MIB
_POINT = 28  # pixels; the size of the mark where only a click's point is known


class Picture(msgspec.Struct, frozen=True):
    """`address` is empty where an equal picture with this `number` has it."""

    number: int
    address: str
    mark: str  # the style of the box around the element


class Gallery:
    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}
        self._room = BUDGET_BYTES

    def add(self, screenshot: Screenshot) -> Picture | None:
        """None for what is no picture, or no longer fits."""
        try:
            data = screenshot.place.read(BUDGET_BYTES + 1)
        except InputError:
            return None
        if data in self._numbers:
            return Picture(self._numbers[data], "", _mark(screenshot, data))
        kind = picture_type(data)
        if kind is None or len(data) > self._room:
            return None
        self._room -= len(data)
        self._numbers[data] = len(self._numbers) + 1
        address = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
        return Picture(len(self._numbers), address, _mark(screenshot, data))


def _mark(screenshot: Screenshot, data: bytes) -> str:
    box, viewport = screenshot.marked, screenshot.viewport
    if box is None or viewport is None or not viewport.width or not viewport.height:
        return ""
    if picture_type(data) == "png" and len(data) >= 24:
        width, height = struct.unpack(">II", data[16:24])
        # A full-page screenshot is scrolled by an amount that we do not know.
        if abs(width * viewport.height - height * viewport.width) > 0.02 * width * viewport.height:
            return ""
    x, y, w, h = (box.x, box.y, box.width, box.height)
    if not w:
        x, y, w, h = x - _POINT / 2, y - _POINT / 2, _POINT, _POINT
    across, down = viewport.width, viewport.height
    return f"left:{x / across:.2%};top:{y / down:.2%};width:{w / across:.2%};height:{h / down:.2%}"
