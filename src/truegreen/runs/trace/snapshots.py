"""Rebuilds the page at a moment from a trace's incremental DOM snapshots."""

from collections import defaultdict
from typing import Any

import msgspec

from truegreen.core import limits
from truegreen.runs.dom.node import SHADOW_ROOT, Document, Node
from truegreen.runs.trace.model import Snapshot, Step
from truegreen.runs.trace.reader import Trace

_DEEPEST_FRAME = 8
# A frame is recorded a little after its page.
_ONE_MOMENT_MS = 1_000


class Pages:
    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._main = sorted((s for s in trace.snapshots if s.is_main_frame), key=lambda s: s.timestamp)
        self._frames: dict[str, list[Snapshot]] = defaultdict(list)
        self._position: dict[int, int] = {}
        for snapshot in trace.snapshots:
            self._position[id(snapshot)] = len(self._frames[snapshot.frame_id])
            self._frames[snapshot.frame_id].append(snapshot)
        self._decoded: dict[int, tuple[Any, list[Any]]] = {}
        self._built: dict[int, Document] = {}
        self._budget = 0
        self.incomplete = False

    def during(self, step: Step) -> list[Document]:
        """Before it, at its input if it had one, and after it."""
        return [self._document(snapshot) for snapshot in self._of(step)]

    def after(self, step: Step | None) -> Document | None:
        snapshot = self.snapshot_after(step)
        return self._document(snapshot) if snapshot else None

    def last(self) -> Document | None:
        return self.after(None)

    def snapshot_after(self, step: Step | None) -> Snapshot | None:
        """The page as the step left it; with no step, as the test did."""
        if step is None:
            return self._main[-1] if self._main else None
        own = self._of(step)
        if len(own) == 1 and step.error:
            # A call cut short by the test's timeout has no snapshot of its end. The next one shows that.
            later = (s for s in self._main if s.timestamp > own[0].timestamp and s.page_id == own[0].page_id)
            return next(later, own[0])
        earlier = own or [s for s in self._main if step.end is None or s.timestamp <= step.end]
        return earlier[-1] if earlier else None

    def _of(self, step: Step) -> list[Snapshot]:
        return [snapshot for snapshot in self._main if snapshot.call_id in step.call_ids]

    def _document(self, snapshot: Snapshot, depth: int = 0) -> Document:
        if id(snapshot) in self._built:
            return self._built[id(snapshot)]
        self._budget = limits.DOM_NODES
        document = Document(snapshot.frame_url, snapshot.timestamp, self._stylesheets)
        document.width = snapshot.viewport.width if snapshot.viewport else 0
        frame, position = self._frames[snapshot.frame_id], self._position[id(snapshot)]
        self._build(document, document.root, self._decode(snapshot)[0], frame, position, 0)
        self._built[id(snapshot)] = document
        for node in document.elements if depth < _DEEPEST_FRAME else ():
            if node.tag in ("iframe", "frame"):
                inner = self._frames.get(node.attrs.get("src", "").rpartition("/")[2], [])
                same_call = [
                    s
                    for s in inner
                    if s.call_id == snapshot.call_id and s.timestamp >= snapshot.timestamp - 1
                ]
                earlier = [s for s in inner if s.timestamp <= snapshot.timestamp + _ONE_MOMENT_MS]
                for found in same_call[:1] or earlier[-1:]:
                    if not found.is_main_frame and id(found) != id(snapshot):
                        node.frame = self._document(found, depth + 1)
        return document

    def _stylesheets(self) -> list[str]:
        sheets = {
            request.body_entry: request for request in self._trace.requests if request.kind == "stylesheet"
        }
        return [self._trace.body(request, limits.SOURCE_BYTES) for request in sheets.values()]

    def _decode(self, snapshot: Snapshot) -> tuple[Any, list[Any]]:
        """A snapshot's tree, and its nodes in the order that references count them: children first."""
        if id(snapshot) not in self._decoded:
            order: list[Any] = []

            def number(item: Any) -> None:
                if type(item) is str:
                    order.append(item)
                elif type(item) is list and item and type(item[0]) is str:
                    for child in item[2:]:
                        number(child)
                    order.append(item)

            try:
                tree = msgspec.json.decode(snapshot.html)
                number(tree)
            except (ValueError, RecursionError):
                tree, self.incomplete = None, True
            self._decoded[id(snapshot)] = tree, order
        return self._decoded[id(snapshot)]

    def _build(
        self, document: Document, parent: Node, item: Any, frame: list[Snapshot], at: int, depth: int
    ) -> None:
        self._budget -= 1
        if type(item) is list and item and type(item[0]) is list:
            try:
                back, index = item[0]
                if not 0 < back <= at:
                    raise IndexError(back)
                at -= back
                item = self._decode(frame[at])[1][index]
            except (IndexError, ValueError, TypeError):
                item = None
        if type(item) is str:
            parent.children.append(item)
        elif type(item) is not list or not item or self._budget < 0 or depth > limits.DOM_DEPTH:
            self.incomplete = True
        else:
            attrs = item[1] if len(item) > 1 and type(item[1]) is dict else {}
            if "__playwright_dialog_open_" in attrs:  # it stands in place of the attribute
                attrs = {**attrs, "open": ""}
            tag = SHADOW_ROOT if "__playwright_shadow_root_" in attrs else str(item[0]).lower()
            node = document.add(parent, tag, attrs)
            for child in item[2:]:
                self._build(document, node, child, frame, at, depth + 1)
