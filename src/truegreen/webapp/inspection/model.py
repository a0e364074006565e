"""What `app inspect` is asked, and the document that it answers with."""

from typing import Literal

import msgspec

from truegreen.core.literals import Language

# What a locator rests on. `position` breaks when the order of elements changes.
Basis = Literal["role", "label", "test-id", "text", "css", "position"]


class Request(msgspec.Struct, frozen=True):
    target: str
    language: Language = "typescript"
    selector: str | None = None
    wait_for: str | None = None
    storage_state: str | None = None
    viewport: tuple[int, int] = (1280, 720)
    seconds: float = 15
    limit: int = 500
    text: bool = False
    screenshot: str | None = None
    full_page: bool = False
    insecure: bool = False
    only_from: str | None = None  # a folder: the page may load nothing from outside it


class Part(msgspec.Struct, frozen=True, omit_defaults=True):
    """A landmark, heading, dialog, message, frame, text, or a row that locators are scoped by."""

    id: int  # parts and controls share these numbers, which rise in the order of the page
    parent: int | None
    role: str
    name: str
    level: int | None = None
    states: list[str] = []
    locator: str | None = None  # where those of its controls start with it


class Control(msgspec.Struct, frozen=True, omit_defaults=True):
    id: int
    parent: int | None
    role: str  # its ARIA role; without one its tag, or `clickable`
    name: str
    locator: str
    by: Basis
    type: str = ""
    states: list[str] = []
    value: str = ""
    options: list[str] = []
    url: str = ""


class Message(msgspec.Struct, frozen=True):
    type: str
    text: str
    place: str
    count: int


class FailedRequest(msgspec.Struct, frozen=True):
    method: str
    url: str
    status: int | None
    failure: str
    count: int


class Inspection(msgspec.Struct, frozen=True):
    schema_version: int
    versions: dict[str, str]
    warnings: list[str]
    url: str
    title: str
    http_status: int | None
    settled: bool
    language: Language
    outline: list[Part]
    controls: list[Control]
    unlisted_controls: int
    dialogs: list[Message]  # alert, confirm and prompt, each dismissed
    console: list[Message]
    page_errors: list[Message]
    failed_requests: list[FailedRequest]
    screenshot: str | None
