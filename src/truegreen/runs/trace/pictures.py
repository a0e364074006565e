"""Picks the picture of a moment from a trace."""

from truegreen.runs.trace.model import Step
from truegreen.runs.trace.reader import Trace


def picture_entry(trace: Trace, step: Step | None, at_the_end: bool = True) -> str | None:
    """The test's own screenshot, or else the film strip's last frame up to the step's end."""
    if at_the_end and (entry := trace.attachments.get("screenshot")):
        return entry
    earlier = [p for p in trace.pictures if step is None or step.end is None or p.time <= step.end]
    return (
        max(earlier or trace.pictures[:1], key=lambda picture: picture.time).entry if trace.pictures else None
    )


def picture_type(data: bytes) -> str | None:
    if data.startswith(b"\x89PNG"):
        return "png"
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "webp"
    return "jpeg" if data.startswith(b"\xff\xd8") else None
