"""From the user's paths to the requests of a run."""

import os
import re
from collections.abc import Iterator, Sequence

from truegreen.api.coverage.traffic import log
from truegreen.api.coverage.traffic.har import read_har
from truegreen.api.coverage.traffic.model import Credentials, Traffic
from truegreen.api.project import Project
from truegreen.core.errors import InputError
from truegreen.core.paths import is_within, shown_path
from truegreen.core.text import decode
from truegreen.runs.archive import ZIP_MAGIC
from truegreen.runs.discover import discover
from truegreen.runs.place import Place, close_containers

ADVICE = (
    "Give a Playwright run made with --trace on, or a HAR file, or run the suite here: "
    "truegreen api coverage -- COMMAND"
)
_NOT_OF_A_RUN = ("node_modules", "site-packages", "__pycache__", "venv", "vendor")


def gather(paths: Sequence[str], project: Project, credentials: Credentials) -> Traffic:
    """With no path, the log of the project's generated suite, or else its newest Playwright run."""
    traffic, others = Traffic(), list[str]()
    try:
        for path in dict.fromkeys(paths or ([usual] if logs_in(usual := log_folder(project)) else [])):
            if not os.path.exists(path):
                raise InputError(f"{path} does not exist. {ADVICE}")
            found = [
                one for one in _records(Place(os.path.abspath(path))) if one[1].path not in traffic.files
            ]
            for is_har, place in found:
                read_har(place, credentials, traffic) if is_har else log.read_log(place, traffic)
            traffic.files += (place.path for _, place in found)
            traffic.sources += [shown_path(os.path.abspath(path))] * bool(found)
            others += [path] * (not found or _has_traces(path, project))
        if others or not traffic.sources:
            _add_playwright(others, project, credentials, traffic)
    finally:
        close_containers()
    return traffic


def is_run(path: str) -> bool:
    """As against an OpenAPI document."""
    if os.path.isdir(path) or path.lower().endswith((".har", ".jsonl", ".zip", ".xml")):
        return True
    head = decode(Place(path).read(4_096)) if os.path.isfile(path) else ""
    return re.match(r'\s*\{\s*"(?:log|config)"\s*:', head) is not None or "Playwright Test Report" in head


def log_folder(project: Project) -> str:
    return os.path.join(project.root, *log.FOLDER.split("/"))


def logs_in(folder: str) -> list[str]:
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return [os.path.join(folder, name) for name in names if name.endswith(".jsonl")]


def _records(given: Place) -> Iterator[tuple[bool, Place]]:
    """Each HAR file and log, and which of the two it is."""
    if os.path.isdir(given.path):
        inside = list(_files_under(given.path))
    elif not os.path.isfile(given.path):
        return
    elif (head := given.read(4_096)).startswith(ZIP_MAGIC):
        with given.archive() as archive:
            inside = [given.inside(name) for name in sorted(archive.names())]
    else:
        if given.name.lower().endswith(".har") or re.match(r'\s*\{\s*"log"\s*:', decode(head)):
            yield True, given
        elif _is_log(given):
            yield False, given
        return
    for place in inside:
        if (is_har := place.name.lower().endswith(".har")) or _is_log(place):
            yield is_har, place


def _is_log(place: Place) -> bool:
    """A blob report is JSON lines too."""
    if not place.name.endswith(".jsonl"):
        return False
    return place.folder.name == "api-traffic" or '"url"' in decode(place.read(4_096)).partition("\n")[0]


def _files_under(top: str) -> Iterator[Place]:
    real = os.path.realpath(top)
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(one for one in folders if one[0] != "." and one not in _NOT_OF_A_RUN)
        paths = (os.path.join(folder, name) for name in sorted(names))
        yield from (Place(path) for path in paths if os.path.isfile(path) and is_within(path, real))


def _has_traces(path: str, project: Project) -> bool:
    found = discover([path], project.root)
    return bool(found.traces) or any(form in ("html", "blob") for form, _ in found.reports)


def _add_playwright(paths: list[str], project: Project, credentials: Credentials, traffic: Traffic) -> None:
    from truegreen.api.coverage.traffic.traces import read_run
    from truegreen.runs import discover as discovery
    from truegreen.runs.load import load_run

    try:
        run = load_run(paths, project.root)
    except InputError as error:
        cause = str(error).replace(discovery.ADVICE, "").strip()
        if not paths:
            cause = f"Found no run: {shown_path(log_folder(project))} has no log, and no trace is here."
        if not traffic.sources:
            raise InputError(f"{cause} {ADVICE}") from error
        traffic.warnings.append(cause)
    else:
        read_run(run, credentials, traffic)
