"""Tells the requests that a page waits for from those that never end: polls, streams and beacons."""

import re
from collections import Counter
from time import monotonic

from playwright.async_api import Page, Request, Response

_PATIENCE = 5.0  # for longer, a request counts as a long poll
_PATIENCE_FOR_LOOKS = 2.0
_FIRST_MESSAGES = 1.5  # what a socket or stream has to say at first comes within this
_LOOKS = ("image", "font", "media")
_ROUNDS = 4  # of one path with changing arguments, while the page gains nothing new


class Traffic:
    def __init__(self, page: Page) -> None:
        self._awaited: dict[Request, float] = {}  # until when
        self._answered: set[tuple[str, str, bytes]] = set()
        self._rounds: Counter[str] = Counter()
        self._streams: set[str] = set()
        self._listen_until = 0.0
        self._ended = False
        page.on("request", self._on_request)
        page.on("response", self._on_response)
        page.on("requestfinished", self._on_end)
        page.on("requestfailed", self._on_end)
        page.on("websocket", lambda socket: self._on_stream(socket.url))

    def awaited(self) -> str:
        """What the page waits for, or has waited for since the last call."""
        now, ended, self._ended = monotonic(), self._ended, False
        for request, until in self._awaited.items():
            if now < until:
                return f"{request.method} {request.url}"
        return "a new connection" if now < self._listen_until else "new requests" * ended

    def unanswered(self) -> list[str]:
        return [f"{one.method} {one.url}" for one in self._awaited if one.resource_type not in _LOOKS]

    def forget(self, urls: set[str]) -> None:
        self._awaited = {one: until for one, until in self._awaited.items() if one.url not in urls}

    def page_has_grown(self) -> None:
        self._rounds.clear()

    def _on_request(self, request: Request) -> None:
        if request.resource_type == "eventsource":
            self._on_stream(request.url)
        elif request.resource_type != "ping" and not self._is_poll(request):
            patience = _PATIENCE_FOR_LOOKS if request.resource_type in _LOOKS else _PATIENCE
            self._awaited[request] = monotonic() + patience

    def _is_poll(self, request: Request) -> bool:
        return _identity(request) in self._answered or self._rounds[_path(request.url)] >= _ROUNDS

    def _on_response(self, response: Response) -> None:
        if re.search("event-stream|ndjson|x-mixed-replace", response.headers.get("content-type", "")):
            self._awaited.pop(response.request, None)
            self._on_stream(response.url)

    def _on_end(self, request: Request) -> None:
        self._ended |= self._awaited.pop(request, None) is not None
        self._answered.add(_identity(request))
        self._rounds[_path(request.url)] += 1

    def _on_stream(self, url: str) -> None:
        if _path(url) not in self._streams:
            self._streams.add(_path(url))
            self._listen_until = monotonic() + _FIRST_MESSAGES


def _identity(request: Request) -> tuple[str, str, bytes]:
    """Without long numbers, which are timestamps and cache busters."""
    return request.method, re.sub(r"\d{9,}", "", request.url), (request.post_data_buffer or b"")[:2_000]


def _path(url: str) -> str:
    return re.sub(r"\d+", "", url.partition("?")[0])
