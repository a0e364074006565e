"""Finds a report's attachments after it has moved, without leaving the folders that we may read."""

from collections import defaultdict
from collections.abc import Iterable

from truegreen.core.paths import is_within
from truegreen.core.text import path_parts
from truegreen.runs.model import Attempt
from truegreen.runs.place import Place

_DEEPEST_SUFFIX = 6


class Attachments:
    """`files` are those found under the given paths; `folders` are the real paths that we may read."""

    def __init__(self, files: Iterable[Place], folders: list[str]) -> None:
        self._folders = folders
        self._by_tail: dict[tuple[str, ...], list[Place]] = defaultdict(list)
        for file in files:
            self._by_tail[tuple(file.parts[-2:])].append(file)

    def attach(self, attempt: Attempt, report: Place, name: str, recorded: str) -> None:
        kind = kind_of(name, recorded)
        if kind is None or (kind == "screenshot" and attempt.screenshot):
            return
        place = self.find(report, recorded)
        if place is None:
            attempt.lost.append(kind)
        else:
            add_attachment(attempt, kind, place)

    def find(self, report: Place, recorded: str) -> Place | None:
        parts = path_parts(recorded)
        if ".." in parts:
            parts = parts[len(parts) - parts[::-1].index("..") :]
        if not parts or "\0" in recorded:
            return None
        if found := self._by_tail.get(tuple(parts[-2:])):
            return max(found, key=lambda place: _shared_depth(place, report)) if len(found) > 1 else found[0]
        suffixes = [parts[-size:] for size in range(min(2, len(parts)), min(len(parts), _DEEPEST_SUFFIX) + 1)]
        folder = report.folder
        while self._may_read(folder):
            for suffix in suffixes:
                candidate = folder.child(*suffix)
                if candidate.is_file() and self._may_read(candidate):
                    return candidate
            if folder.folder == folder:
                break
            folder = folder.folder
        if recorded.replace("\\", "/").startswith("//"):
            return None  # on Windows, merely resolving a network path contacts its host
        in_place = Place(recorded)
        return in_place if self._may_read(in_place) and in_place.is_file() else None

    def _may_read(self, place: Place) -> bool:
        return bool(place.members) or any(is_within(place.path, folder) for folder in self._folders)


def kind_of(name: str, path: str) -> str | None:
    """Which of the attachments that we use is this? JUnit and folders give only the path."""
    file = (path_parts(path) or [""])[-1]
    if file.endswith(".zip") and (name == "trace" or file.startswith("trace")):
        return "trace"
    if name in ("error-context", "_error-context") or file == "error-context.md":
        return "error-context"
    pictures = (".png", ".jpeg", ".jpg")
    if file.endswith(pictures) and (name == "screenshot" or file.startswith("test-failed")):
        return "screenshot"
    return "screenshot" if (name or file).endswith("-actual.png") else None


def add_attachment(attempt: Attempt, kind: str, place: Place) -> None:
    if kind == "trace":
        if place not in attempt.traces:
            attempt.traces.append(place)
    elif kind == "screenshot":
        attempt.screenshot = attempt.screenshot or place
    else:
        attempt.error_context = place


def _shared_depth(one: Place, other: Place) -> int:
    pairs = list(zip(one.parts, other.parts, strict=False))
    return next((depth for depth, (a, b) in enumerate(pairs) if a != b), len(pairs))
