"""Reads a trace.zip of Playwright Test or of the library (pytest), as far as it can be read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import msgspec

from truegreen.core import limits
from truegreen.core.errors import InputError, LimitError
from truegreen.core.nested import value_at
from truegreen.core.text import decode, strip_ansi
from truegreen.runs.archive import Archive
from truegreen.runs.error_text import errors_in_context, parse_error
from truegreen.runs.json_lines import decode_lines
from truegreen.runs.model import Frame, TestError
from truegreen.runs.place import Place
from truegreen.runs.trace import events as raw
from truegreen.runs.trace.model import Message, Pair, Picture, Request, Snapshot, Step
from truegreen.runs.trace.steps import StepBuilder, failing_step

RUNNER_FILE = "test.trace"
_BLOB_FOLDERS = ("src/", "attachments/", "resources/", "screencast/")
_KIND_BY_TYPE = (
    ("html", "document"),
    ("css", "stylesheet"),
    ("javascript", "script"),
    ("image", "image"),
    ("font", "font"),
)


def is_trace(names: list[str], damaged: bool = False) -> bool:
    """A trace's events come after its attachments, so one that is cut off may have none."""
    only_blobs = damaged and bool(names) and all(name.startswith(_BLOB_FOLDERS) for name in names)
    return only_blobs or any(name.endswith(".trace") and "/" not in name for name in names)


@contextmanager
def open_trace(place: Place) -> Iterator["Trace"]:
    with place.archive() as archive:
        yield Trace(archive)


def started_at(place: Place) -> float | None:
    """When the runner began this trace, in seconds since the epoch. Reads only its first events."""
    try:
        with place.archive() as archive:
            moment = re.search(rb'"wallTime": ?(\d+)', archive.read(RUNNER_FILE, 4_096))
    except InputError:
        return None
    return int(moment[1]) / 1000 if moment else None


class Trace:
    """Bodies, sources and pictures stay in the archive until they are asked for."""

    def __init__(self, archive: Archive) -> None:
        self.label = archive.label
        self.damaged = archive.damaged
        self.warnings: list[str] = []
        self.version = 0
        self.playwright_version: str | None = None
        self.title = self.browser = self.base_url = self.output = ""
        self.started: float | None = None  # seconds since the epoch
        self.options: list[dict[str, Any]] = []
        self.errors: list[TestError] = []
        self.messages: list[Message] = []
        self.snapshots: list[Snapshot] = []
        self.pictures: list[Picture] = []
        self.attachments: dict[str, str] = {}
        self.headers: set[Pair] = set()
        self.requests: list[Request] = []
        self._archive = archive
        self._unread = 0
        names = [name for name in archive.names() if name.endswith(".trace") and "/" not in name]
        if not names and not archive.damaged:
            raise InputError(f"{self.label} is not a Playwright trace: it has no .trace file.")
        if not names and not self._salvage_attachments():
            raise InputError(f"{self.label} is cut off before its events. Download or record it again.")
        self.has_runner = RUNNER_FILE in names
        self.steps = self._read(sorted(names, key=lambda name: name != RUNNER_FILE))
        self._warn()

    def read(self, entry: str | None, at_most: int | None = None) -> bytes:
        try:
            return self._archive.read(entry, at_most) if entry else b""
        except InputError:
            return b""

    def body(self, request: Request, at_most: int = 65_536) -> str:
        return decode(self.read(request.body_entry, at_most))

    def source(self, path: str) -> str | None:
        """A test file as it ran. Its entry is named by the hash of its path."""
        from hashlib import sha1

        digest = sha1(path.encode(errors="replace"), usedforsecurity=False).hexdigest()
        entry = next((name for name in self._sources if digest in name), None)
        return decode(self.read(entry, limits.SOURCE_BYTES)) if entry else None

    @cached_property
    def failing_step(self) -> Step | None:
        """By the trace's own account. A report's errors, where there is one, are a better guide."""
        if self.has_runner and not self.errors and not self.damaged:
            return None
        return failing_step(self.steps, self.errors)

    @cached_property
    def _sources(self) -> list[str]:
        return [name for name in self._archive.names() if name.startswith(("src/", "resources/src@"))]

    def _salvage_attachments(self) -> bool:
        """With the events lost, only their contents tell what they are."""
        for name in self._archive.names():
            head = self.read(name, 32) if name.startswith(("attachments/", "resources/")) else b""
            if head.startswith(b"\x89PNG") and "." not in name:
                self.attachments.setdefault("screenshot", name)
            elif head.startswith((b"# Instructions", b"# Page snapshot", b"# Test info")):
                self.attachments.setdefault("error-context", name)
        self.errors = errors_in_context(decode(self.read(self.attachments.get("error-context"))))
        return bool(self.attachments)

    def _lines(self, decoder: msgspec.json.Decoder[Any], name: str) -> list[Any]:
        try:
            records, unread = decode_lines(
                decoder, self._archive.read(name) if name in self._archive else b""
            )
        except LimitError:
            raise
        except InputError:
            records, unread = [], 1
        self._unread += unread
        return records

    def _read(self, names: list[str]) -> list[Step]:
        builder = StepBuilder()
        for name in names:
            events: list[raw.Event] = self._lines(raw.EVENTS, name)
            for event in events[:1]:
                self._take_header(event)
            shift = 0.0
            if name == RUNNER_FILE:
                builder.add_runner(events)
            else:
                prefix = name.removesuffix(".trace")
                shift = builder.add_browser(
                    events, self.version, {} if self.has_runner else self._stacks(prefix)
                )
                for line in self._lines(raw.NETWORK, f"{prefix}.network"):
                    self._take_request(line.snapshot, shift)
            for event in events:
                if event.type not in ("before", "log"):
                    self._take(event, shift)
        self.requests.sort(key=lambda request: request.start)
        self.messages.sort(key=lambda message: message.time)
        if self.has_runner and not self.errors and self.version <= 6:
            # Version 6 has no error events. An error that a step at the top ended with is the test's.
            tops = [step for step in builder.steps if step.parent is None and step.title != "After Hooks"]
            self.errors = [
                parse_error(step.error, next(iter(step.stack), None)) for step in tops[-1:] if step.error
            ]
        return builder.finish()

    def _take_header(self, event: raw.Event) -> None:
        self.started = self.started or event.wall_time / 1000 or None
        if event.type == "context-options":
            self.version = max(self.version, event.version)
            self.playwright_version = event.playwright_version or self.playwright_version
            self.title, self.browser = event.title or self.title, event.browser_name or self.browser
            self.options.append(event.options or {})
            self.base_url = self.base_url or str(self.options[-1].get("baseURL") or "")

    def _take(self, event: raw.Event, shift: float) -> None:
        if event.snapshot:
            event.snapshot.timestamp += shift
            self.snapshots.append(event.snapshot)
        elif event.type == "after":
            for attached in event.attachments or ():
                self.attachments.setdefault(attached.name.lstrip("_"), raw.entry_of(attached) or "")
        elif event.type == "screencast-frame":
            self.pictures.append(
                Picture(event.timestamp + shift, event.page_id or "", raw.entry_of(event) or "")
            )
        elif event.type == "console":
            url = str((event.location or {}).get("url") or "")
            self.messages.append(
                Message(event.message_type, strip_ansi(event.text or ""), event.time + shift, url)
            )
        elif event.type == "event" and event.method == "pageError":
            self.messages.append(_page_error(event.params or {}, event.time + shift))
        elif event.type == "event" and event.method == "dialog" and "message" in (event.params or {}):
            self.messages.append(Message("dialog", str((event.params or {})["message"]), event.time + shift))
        elif event.type == "error":
            self.errors.append(TestError(parse_error(event.message).message, tuple(event.stack or ())))
        elif event.type in ("stdout", "stderr"):
            self.output = (self.output + strip_ansi(event.text or ""))[-8_000:]

    def _take_request(self, entry: raw.HarEntry, shift: float) -> None:
        request, response = entry.request, entry.response
        self.headers.update(request.headers, response.headers)
        mime_type = response.content.mime_type
        kind = "api" if entry.api or entry.api_ref else entry.kind or _guess_kind(request, mime_type)
        self.requests.append(
            Request(
                request.method,
                request.url,
                response.status,
                response.failure,
                entry.start + shift,
                None if entry.time is None or entry.time < 0 else entry.time,
                kind,
                entry.fulfilled or entry.aborted,
                raw.entry_of(response.content),
                raw.entry_of(request.post_data),
                mime_type,
                response.redirect,
                request.headers,
            )
        )

    def _stacks(self, prefix: str) -> dict[str, tuple[Frame, ...]]:
        try:
            table = msgspec.json.decode(self.read(f"{prefix}.stacks"), type=raw.Stacks)
            return {
                str(call): tuple(
                    Frame(table.files[file], line, function or "") for file, line, _, function in stack
                )
                for call, stack in table.stacks
            }
        except (ValueError, IndexError):
            return {}

    def _warn(self) -> None:
        if self.damaged:
            self.warnings.append(f"{self.label} is cut off or damaged; what could be recovered was used.")
        elif self._unread:
            self.warnings.append(f"{self.label} has {self._unread} unreadable event(s), which were skipped.")
        if self.version > raw.NEWEST_VERSION:
            self.warnings.append(
                f"{self.label} has trace version {self.version}, newer than the known {raw.NEWEST_VERSION}. "
                "It was read as far as possible; upgrade truegreen."
            )
        elif 0 < self.version < raw.OLDEST_VERSION:
            self.warnings.append(
                f"{self.label} is from before Playwright 1.40. It was read as far as possible."
            )


def _page_error(params: dict[str, Any], time: float) -> Message:
    error = value_at(params, "error", "error")
    if not isinstance(error, dict):
        value = value_at(params, "error", "value")
        return Message(
            "exception", str(next(iter(value.values()), "") if isinstance(value, dict) else value), time
        )
    stack = str(error.get("stack") or "")
    origin = re.search(r"https?://[^\s)]+", stack)
    url = origin[0] if origin else str(value_at(params, "location", "url") or "")
    text = ": ".join(str(part) for part in (error.get("name"), error.get("message")) if part)
    return Message("exception", text, time, url, stack)


def _guess_kind(request: raw.HarRequest, mime_type: str) -> str:
    """Older traces do not record what a request was for."""
    headers = {header.name.lower(): header.value for header in request.headers}
    if destination := headers.get("sec-fetch-dest"):
        return {"empty": "fetch", "style": "stylesheet", "iframe": "document"}.get(destination, destination)
    if "upgrade-insecure-requests" in headers:
        return "document"
    if suffix := re.search(r"\.(m?js|css|png|jpe?g|gif|svg|ico|webp|woff2?)(?:\?|$)", request.url):
        return {"js": "script", "mjs": "script", "css": "stylesheet"}.get(suffix[1], "image")
    return next((kind for hint, kind in _KIND_BY_TYPE if hint in mime_type), "fetch")
