"""From the user's paths to one run."""

from collections import Counter

from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path
from truegreen.core.text import counted
from truegreen.runs import merge
from truegreen.runs.attachments import Attachments
from truegreen.runs.discover import ADVICE, Found, discover
from truegreen.runs.model import Form, Run
from truegreen.runs.place import Place
from truegreen.runs.trace.reader import started_at

_CLOCK_SLACK = 5  # seconds


def load_run(paths: list[str], project: str, checkout: str | None = None) -> Run:
    """With no path, the newest run in the project. A bad input is a warning while another is left.

    `checkout` is the repository that the project is a folder of. Playwright may write anywhere in it.
    """
    found = discover(paths, project)
    if checkout and checkout != project:
        if not paths and not found.reports and not found.traces:
            found = discover(paths, checkout)
        found.folders.append(checkout)
    files = Attachments(found.files, found.folders)
    runs = []
    for form, place in found.reports:
        try:
            runs.append(_read(form, place, files))
        except InputError as error:
            found.problems.append(str(error))
    for stale in filter(_is_overwritten, list(runs)):
        if paths:
            found.problems.append(f"{stale.sources[0]} is older than the traces that it points at.")
        else:
            runs = [run for run in runs if run is not stale]
            found.problems.append(_left_out(stale.sources))
    claimed = [place for run in runs for place in _attachments(run)]
    if runs and not paths:
        runs = _newest(runs, found)
    run = merge.merge(runs) if runs else None
    run = _with_folders(run, found, claimed, guessing=not paths)
    if run is None:
        where = ", ".join(paths) or f"the project {shown_path(project) or '.'}"
        raise InputError(
            " ".join(found.problems[:3]) or f"Found no Playwright report or trace in {where}. {ADVICE}"
        )
    run.warnings = list(dict.fromkeys(found.problems + run.warnings))
    return run


def _read(form: Form, place: Place, files: Attachments) -> Run:
    # Each reader is loaded only for its own form: start-up time is most of a small diagnosis.
    if form == "json":
        from truegreen.runs.reports.json_report import read_json_report as read
    elif form == "blob":
        from truegreen.runs.reports.blob_report import read_blob_report as read
    elif form == "html":
        from truegreen.runs.reports.html_report import read_html_report as read
    else:
        from truegreen.runs.reports.junit import read_junit as read
    return read(place, files)


def _newest(runs: list[Run], found: Found) -> list[Run]:
    # pytest's unit tests write the same JUnit as its browser tests.
    in_browser = [run for run in runs if run.form != "junit" or run.errors or not _plain_pytest(run)]
    kept = merge.newest(in_browser or runs)
    if older := [run.sources[0] for run in in_browser if not any(run is other for other in kept)]:
        found.problems.append(_left_out(older))
    return kept


def _left_out(sources: list[str]) -> str:
    return f"Left out as from an earlier run: {', '.join(sources)}. Name a path to read it."


def _is_overwritten(run: Run) -> bool:
    """A later run with another reporter leaves the old report, and puts its own traces at the same paths."""
    attempt = next((a for result in run.results for a in result.attempts if a.traces), None)
    if attempt is None or attempt.traces[0].name != "trace.zip":
        return False
    span = attempt if attempt.started else run
    traced = started_at(attempt.traces[0])
    return bool(traced and span.started and traced > span.started + span.duration / 1000 + _CLOCK_SLACK)


def _plain_pytest(run: Run) -> bool:
    return bool(run.results) and all(r.test.file.endswith(".py") and not r.test.project for r in run.results)


def _attachments(run: Run) -> list[Place]:
    attempts = [attempt for result in run.results for attempt in result.attempts]
    return [place for a in attempts for place in (*a.traces, a.screenshot, a.error_context) if place]


def _unclaimed(places: list[Place], claimed: list[Place]) -> list[Place]:
    """HTML and blob reports hold copies of the files in test-results, so compare contents too."""
    known = set(claimed)
    left = [place for place in places if place not in known]
    if not left:
        return []
    sizes = {place.size() for place in left}
    copies = {(place.size(), place.checksum()) for place in known if place.size() in sizes}
    copy_sizes = {size for size, _ in copies}
    return [p for p in left if p.size() not in copy_sizes or (p.size(), p.checksum()) not in copies]


def _without_copies(places: list[Place]) -> list[Place]:
    """A results folder may be given twice, such as beside the zip that it came from."""
    namesakes = Counter((place.folder.name, place.name) for place in places)
    first: dict[object, Place] = {}
    for place in places:
        name = place.folder.name, place.name
        first.setdefault((name, place.checksum()) if namesakes[name] > 1 else name, place)
    return list(first.values())


def _with_folders(run: Run | None, found: Found, claimed: list[Place], guessing: bool) -> Run | None:
    traces = _without_copies(_unclaimed(found.traces, claimed))
    told = {place.folder for place in set(found.traces) - set(traces)} | {place.folder for place in claimed}
    companions = [place for place in found.companions if place.folder not in told]
    # Without a trace, a folder adds nothing to a report that already has its own copy.
    with_trace = {place.folder for place in traces}
    lone = _unclaimed([place for place in companions if place.folder not in with_trace], claimed)
    companions = [place for place in companions if place.folder in with_trace] + _without_copies(lone)
    if not traces and not companions and (run or not found.last_runs):
        return run
    from truegreen.runs.reports.results_folder import read_folders, read_last_run

    last_run = found.last_runs[0] if len({place.checksum() for place in found.last_runs}) == 1 else None
    loose, folders = read_folders(traces, companions, last_run)
    loose.sources = sorted({str(p.folder.folder if len(traces) > 1 else p) for p in traces or companions})[:3]
    if run and guessing and _is_later(loose, run):
        loose.warnings.append(_left_out(run.sources))
        return loose
    if run:
        strays = merge.adopt(run, [(folder.name, folder.result) for folder in folders])
        red = [result for result in strays if result.outcome != "passed"]
        if red and guessing:
            run.warnings.append(
                f"Left out {counted(len(red), 'trace')} of another run, such as {red[0].source}."
            )
        elif not guessing:
            run.results += strays
        run.warnings += [warning for warning in loose.warnings if "records no failed step" not in warning]
        return run
    if loose.results:
        loose.warnings.append("No report was given, so tests that left no trace are not counted.")
        return loose
    found.problems += loose.warnings
    if last_run and read_last_run(last_run).status == "passed":
        warning = (
            "The last run passed, but left no report that says how many tests ran. Add the json reporter."
        )
        return Run("traces", [str(last_run)], warnings=[warning])
    if last_run and not found.problems:
        found.problems.append(f"{last_run} tells of a red run, but no trace or report is beside it. {ADVICE}")
    return None


def _is_later(loose: Run, run: Run) -> bool:
    # pytest's timestamps may lack their time zone, and pytest empties its output folder anyway.
    if loose.started is None or run.started is None or any(r.test.file.endswith(".py") for r in run.results):
        return False
    return loose.started > run.started + run.duration / 1000 + _CLOCK_SLACK
