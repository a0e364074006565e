"""What a trace holds. All times are milliseconds on the runner's clock."""

from typing import Any, Literal
from urllib.parse import urlsplit

import msgspec

from truegreen.runs.model import Frame

Phase = Literal["setup", "test", "teardown"]
Category = Literal["action", "expect", "group"]

_READS = frozenset(
    (
        "textContent innerText innerHTML inputValue getAttribute queryCount isVisible isHidden isEnabled "
        "isDisabled isChecked isEditable title content evaluateExpression evalOnSelector "
        "evalOnSelectorAll querySelector querySelectorAll boundingBox"
    ).split()
)
_NAVIGATIONS = frozenset(("goto", "reload", "goBack", "goForward", "setContent"))
_INPUTS = frozenset(
    (
        "click dblclick tap fill type press check uncheck selectOption setInputFiles hover dragAndDrop "
        "focus blur dispatchEvent keyboardPress keyboardType keyboardInsertText keyboardDown keyboardUp "
        "mouseClick mouseDown mouseUp mouseMove mouseWheel touchscreenTap fetch"
    ).split()
)


class Box(msgspec.Struct, frozen=True):
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0


class Step(msgspec.Struct, eq=False):
    """A step of the runner, joined with the browser call that it made."""

    id: str
    title: str
    category: Category
    start: float
    end: float | None = None
    parent: "Step | None" = None
    phase: Phase = "test"
    method: str = ""  # of the browser call, such as click or expect
    call_ids: list[str] = []
    selector: str = ""
    locator: str = ""  # the selector as the test wrote it
    params: dict[str, Any] = {}
    error: str = ""
    log: list[str] = []
    stack: tuple[Frame, ...] = ()
    box: Box | None = None
    number: int = 0  # its place among the steps that we show

    @property
    def is_read(self) -> bool:
        """Reads the page once, with no waiting for a value."""
        return self.method in _READS

    @property
    def is_navigation(self) -> bool:
        return self.method in _NAVIGATIONS

    @property
    def is_trigger(self) -> bool:
        """Makes the app do something."""
        return self.method in _INPUTS or self.is_navigation

    @property
    def is_sleep(self) -> bool:
        return "waitfortimeout" in (self.method + self.title).replace(" ", "").replace("_", "").lower()

    @property
    def timeout(self) -> float:
        """0 where the trace does not say."""
        value = self.params.get("timeout")
        return value if isinstance(value, int | float) else 0

    @property
    def typed(self) -> str:
        value = self.params.get("value" if self.method == "fill" else "text")
        return value if isinstance(value, str) else ""

    @property
    def label(self) -> str:
        target = self.locator or self.selector or self.params.get("url") or self.params.get("key") or ""
        return self.title if str(target) in self.title else f"{self.title} {target}"


class Pair(msgspec.Struct, frozen=True, gc=False):
    name: str = ""
    value: str = ""


class Request(msgspec.Struct, eq=False):
    method: str
    url: str
    status: int  # -1 with no response
    failure: str
    start: float
    duration: float | None  # None while it was still pending
    kind: str  # document, fetch, script, image ...; api for a request that the test sent itself
    mocked: bool
    body_entry: str | None
    sent_entry: str | None
    mime_type: str
    redirect: str
    sent_headers: list[Pair]

    @property
    def host(self) -> str:
        return split_url(self.url)[0]

    @property
    def path(self) -> str:
        return split_url(self.url)[1]

    @property
    def pending(self) -> bool:
        return self.status < 0 and not self.failure

    @property
    def failed(self) -> bool:
        return self.status >= 400 or (self.status < 0 and bool(self.failure))

    @property
    def is_data(self) -> bool:
        """A page or a call, as against a script, a style or a picture."""
        return self.kind in ("document", "fetch", "xhr", "api")

    @property
    def result(self) -> str:
        return str(self.status) if self.status > 0 else self.failure or "no answer"

    @property
    def signature(self) -> str:
        return f"{self.method} {self.host}{self.path} {self.result}"

    def open_at(self, moment: float) -> bool:
        if self.start > moment:
            return False
        return self.pending or self.start + (self.duration or 0) > moment


class Message(msgspec.Struct, frozen=True):
    """A console message. Level `exception` is an uncaught error, and `dialog` an alert or confirm."""

    level: str
    text: str
    time: float
    url: str = ""
    stack: str = ""


class Snapshot(msgspec.Struct, rename="camel"):
    call_id: str = ""
    frame_id: str = ""
    page_id: str = ""
    frame_url: str = ""
    is_main_frame: bool = False
    timestamp: float = 0
    viewport: Box | None = None
    html: msgspec.Raw = msgspec.Raw(b"[]")


class Picture(msgspec.Struct, frozen=True):
    time: float
    page_id: str
    entry: str


def split_url(url: str) -> tuple[str, str]:
    """Host with port, and path."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return "", url
    return parts.netloc.rpartition("@")[2], parts.path or "/"
