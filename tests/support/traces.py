"""Traces from bytes, and from events that the recorded suite does not produce."""

import io
import json

from tests.support.zips import zipped
from truegreen.runs.archive import Archive
from truegreen.runs.trace.reader import Trace


def trace_from(data):
    return Trace(Archive(io.BytesIO(data), "trace.zip"))


def trace_with(*events, requests=(), options=None, files=None):
    def lines(items):
        return "\n".join(json.dumps(item, separators=(",", ":")) for item in items)

    header = {"type": "context-options", "version": 10, "options": options or {}}
    network = lines({"type": "resource-snapshot", "snapshot": entry} for entry in requests)
    return trace_from(
        zipped({"trace.trace": lines([header, *events]), "trace.network": network} | (files or {}))
    )


def snapshot(html, time=0):
    fields = {"frameId": "main", "isMainFrame": True, "timestamp": time, "html": html}
    return {"type": "frame-snapshot", "snapshot": fields}
