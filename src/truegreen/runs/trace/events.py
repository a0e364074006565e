"""The lines of a trace's files, in every version that we read. Fields that we don't use are skipped."""

from typing import Any

import msgspec

from truegreen.runs.model import Frame
from truegreen.runs.trace.model import Box, Pair, Snapshot

OLDEST_VERSION = 6
NEWEST_VERSION = 10


class Attached(msgspec.Struct):
    name: str = ""
    sha1: str | None = None
    file: str | None = None


class Event(msgspec.Struct, rename="camel", gc=False):
    type: str = ""
    # context-options
    version: int = 0
    browser_name: str = ""
    playwright_version: str | None = None
    options: dict[str, Any] | None = None
    wall_time: float = 0
    # before, input, log, after, error
    call_id: str = ""
    parent_id: str | None = None
    step_id: str | None = None
    owner: str = msgspec.field(default="", name="class")
    method: str = ""
    api_name: str | None = None
    title: str | None = None
    params: dict[str, Any] | None = None
    stack: list[Frame] | None = None
    start_time: float = 0
    end_time: float = 0
    error: dict[str, Any] | None = None
    result: Any = None
    attachments: list[Attached] | None = None
    message: str = ""
    point: Box | None = None
    box: Box | None = None
    # console, event, stdout
    time: float = 0
    message_type: str = ""
    text: str | None = None
    location: dict[str, Any] | None = None
    # frame-snapshot, screencast-frame
    snapshot: Snapshot | None = None
    timestamp: float = 0
    page_id: str | None = None
    sha1: str | None = None
    file: str | None = None


class Content(msgspec.Struct):
    mime_type: str = msgspec.field(default="", name="mimeType")
    sha1: str | None = msgspec.field(default=None, name="_sha1")
    file: str | None = msgspec.field(default=None, name="_file")


class HarRequest(msgspec.Struct, rename="camel"):
    method: str = ""
    url: str = ""
    headers: list[Pair] = []
    post_data: Content | None = None


class HarResponse(msgspec.Struct):
    status: int = -1
    headers: list[Pair] = []
    content: Content = msgspec.field(default_factory=Content)
    redirect: str = msgspec.field(default="", name="redirectURL")
    failure: str = msgspec.field(default="", name="_failureText")


class HarEntry(msgspec.Struct):
    request: HarRequest
    response: HarResponse
    time: float | None = -1
    start: float = msgspec.field(default=0, name="_monotonicTime")
    kind: str = msgspec.field(default="", name="_resourceType")
    api: Any = msgspec.field(default=None, name="_apiRequest")
    api_ref: Any = msgspec.field(default=None, name="_apiRequestRef")
    fulfilled: bool = msgspec.field(default=False, name="_wasFulfilled")
    aborted: bool = msgspec.field(default=False, name="_wasAborted")


class NetworkEvent(msgspec.Struct):
    snapshot: HarEntry


class Stacks(msgspec.Struct):
    files: list[str] = []
    stacks: list[tuple[int | str, list[tuple[int, int, int, str | None]]]] = []


EVENTS = msgspec.json.Decoder(Event)
NETWORK = msgspec.json.Decoder(NetworkEvent)


def entry_of(holder: Attached | Content | Event | None) -> str | None:
    """The zip entry of a blob. Up to version 8 a trace gives only its name under resources/."""
    if holder is None:
        return None
    return holder.file or (f"resources/{holder.sha1}" if holder.sha1 else None)
