"""Finds reports and traces under the given paths, by their content more than by their names."""

import os
import re

import msgspec

from truegreen.core.errors import InputError, LimitError
from truegreen.core.paths import is_within
from truegreen.core.text import decode
from truegreen.runs.archive import ZIP_MAGIC, check_limits
from truegreen.runs.attachments import kind_of
from truegreen.runs.model import Form
from truegreen.runs.place import Place
from truegreen.runs.trace.reader import is_trace

_NEVER_ARTIFACTS = frozenset(("node_modules", "site-packages", "__pycache__", "venv", "vendor"))
_PROJECT_SEARCH_DEPTH = 6
_SNIFF_BYTES = 8_192
ADVICE = (
    "Pass a Playwright JSON, HTML, blob or JUnit report, a test-results folder, a trace.zip, or a zip of "
    "these. To get one, run: npx playwright test --trace retain-on-failure, or: pytest --tracing "
    "retain-on-failure"
)


class Found(msgspec.Struct):
    reports: list[tuple[Form, Place]] = []
    traces: list[Place] = []
    companions: list[Place] = []  # screenshots and error contexts
    last_runs: list[Place] = []
    files: list[Place] = []  # whatever a report may point at
    folders: list[str] = []  # real paths that reports may make us read
    problems: list[str] = []

    def forget(self, path: str) -> None:
        self.reports = [(form, place) for form, place in self.reports if place.path != path]
        for places in (self.traces, self.companions, self.last_runs, self.files):
            places[:] = [place for place in places if place.path != path]


class _TooMuchInside(LimitError):
    """Ends the search of a whole file on disk, not only of one archive in it."""


def discover(paths: list[str], project: str) -> Found:
    search = _Search(guessing=not paths)
    search.found.folders.append(project)
    for path in paths or [project]:
        real = os.path.realpath(path)
        if not os.path.exists(real):
            raise InputError(f"{path} does not exist. {ADVICE}")
        if os.path.isdir(real):
            search.found.folders.append(real)
            search.folder(real)
        elif os.path.isfile(real):
            search.found.folders.append(os.path.dirname(real))
            search.named_file(Place(real))
        else:
            raise InputError(f"{path} is neither a file nor a folder. Save the report to a file first.")
    return search.found


class _Search:
    def __init__(self, guessing: bool) -> None:
        self.found = Found()
        self._guessing = guessing
        self._seen: set[Place] = set()
        self._entries = self._unpacked = 0  # of the file on disk that is being opened, at every depth

    def folder(self, top: str) -> None:
        for folder, folders, names in os.walk(top):
            deep = self._guessing and folder[len(top) :].count(os.sep) >= _PROJECT_SEARCH_DEPTH
            # An HTML report's trace/ folder is the viewer; its data/ is read through the report.
            viewer = "index.html" in names and "sw.bundle.js" in names
            folders[:] = (
                []
                if deep or viewer
                else sorted(f for f in folders if f[0] != "." and f not in _NEVER_ARTIFACTS)
            )
            for name in () if viewer else sorted(names):
                path = os.path.join(folder, name)
                if os.path.isfile(path) and (not os.path.islink(path) or is_within(path, top)):
                    self._visit(Place(path))

    def named_file(self, place: Place) -> None:
        if place in self._seen:
            return
        self._seen.add(place)
        try:
            head = place.read(_SNIFF_BYTES)
            if head.startswith(ZIP_MAGIC) or place.name.endswith(".zip"):
                self._archive(place)
                self._beside_trace(place)
            elif form := _form_of(place, head, named=True):
                self.found.reports.append((form, place))
            else:
                raise InputError(f"{place} is {_what_else(head)}. {ADVICE}")
        except InputError as error:
            self.found.problems.append(str(error))

    def _beside_trace(self, place: Place) -> None:
        folder = os.path.dirname(place.path)
        if place.name == "trace.zip" and place in self.found.traces:
            for name in ("error-context.md", "test-failed-1.png"):
                if os.path.isfile(path := os.path.join(folder, name)) and is_within(path, folder):
                    self._visit(Place(path))

    def _visit(self, place: Place) -> None:
        if place in self._seen:
            return
        self._seen.add(place)
        name, found = place.name, self.found
        kind = kind_of("", name)
        try:
            if name.endswith((".zip", ".png", ".jpeg", ".jpg", ".md", ".markdown", ".dat")):
                found.files.append(place)
            if kind == "trace" and re.fullmatch(r"trace(-\d+)?\.zip", name):
                found.traces.append(place)
            elif kind in ("screenshot", "error-context"):
                found.companions.append(place)
            elif name == ".last-run.json":
                found.last_runs.append(place)
            elif name.endswith(".zip"):
                attached = re.fullmatch(r"[0-9a-f]{40}\.zip", name) and place.folder.name in (
                    "data",
                    "resources",
                )
                if not attached and (
                    not self._guessing or re.search(r"report|blob|trace|results|playwright", name)
                ):
                    self._archive(place)
            elif name.endswith((".json", ".jsonl", ".xml")) or name == "index.html":
                form = _form_of(place, place.read(_SNIFF_BYTES), named=False)
                if form:
                    found.reports.append((form, place))
        except InputError as error:
            if place.members and isinstance(error, _TooMuchInside):
                raise
            found.problems.append(str(error))

    def _archive(self, place: Place) -> None:
        with place.archive() as archive:
            names, damaged = archive.names(), archive.damaged
            self._count(place, len(names), sum(map(archive.size, names)))
        if is_trace(names, damaged):
            self.found.traces.append(place)
            return
        if damaged:
            self.found.problems.append(
                f"{place} is cut off or damaged; only its whole entries can be read. Download it again."
            )
        for name in sorted(names):
            if not _NEVER_ARTIFACTS.intersection(name.split("/")):
                self._visit(place.inside(name))

    def _count(self, place: Place, entries: int, unpacked: int) -> None:
        """Archives that are each within the limits can still multiply when they are nested."""
        self._entries = entries + (self._entries if place.members else 0)
        self._unpacked = unpacked + (self._unpacked if place.members else 0)
        outermost = Place(place.path)
        try:
            check_limits(str(outermost), self._entries, self._unpacked, outermost.size())
        except LimitError as error:
            self.found.forget(place.path)
            raise _TooMuchInside(str(error)) from error


def _form_of(place: Place, head: bytes, named: bool) -> Form | None:
    text = decode(head)
    if re.match(r'\s*\{\s*"method"\s*:\s*"on(?:BlobReportMetadata|Configure)"', text):
        return "blob"
    if re.match(r"(?s)(?>\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE test(?:[^>\[]|\[.*?\])*+>)*+<testsuites?\b", text):
        # A project's other JUnit files, from unit tests, are none of our business.
        ours = named or re.search(r'<testsuites id="[^"]*" name=', text) or b'name="pytest' in head
        return "junit" if ours else None
    if place.name.endswith((".html", ".htm")):
        return "html" if named or b"playwrightReportBase64" in _whole(place) else None
    if re.search(r'(?m)^[ \t]*\{\s*"(?:config|suites|errors|stats)"\s*:', text) and (
        named or re.search(r'"(?:rootDir|configFile|forbidOnly|specs)"', text)
    ):
        return "json"
    return "json" if named and text.lstrip().startswith("{") and b'"specs"' in _whole(place) else None


def _whole(place: Place) -> bytes:
    try:
        return place.read()
    except LimitError:
        return b""


def _what_else(head: bytes) -> str:
    text = decode(head).lstrip()
    if not text:
        return "empty"
    if head.startswith(b"\x1f\x8b"):
        return "packed with gzip: unpack it first"
    return "JSON, but not a Playwright report" if text[0] in "[{" else "not a Playwright report or trace"
