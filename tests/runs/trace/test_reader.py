import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.recordings import NEWEST, RELEASES, trace_of
from tests.support.runs import with_events
from tests.support.traces import trace_from
from tests.support.zips import unzipped, zipped
from truegreen.core.errors import InputError
from truegreen.runs.trace.pictures import picture_entry, picture_type
from truegreen.runs.trace.secrets import session_secrets, typed_secrets
from truegreen.runs.trace.snapshots import Pages

VERSIONS = dict(zip((*RELEASES, "pytest"), (6, 7, 8, 9, 10, 10), strict=True))


@pytest.fixture(scope="module", params=VERSIONS)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def saves(recorded, release):
    return trace_from(trace_of(recorded(release), "saves").read_bytes())


def test_header(saves, release):
    assert (saves.version, saves.browser, saves.warnings) == (VERSIONS[release], "chromium", [])
    assert saves.base_url == "http://127.0.0.1:4390"


def test_steps(saves, release):
    calls = [step for step in saves.steps if step.category != "group"]
    assert [(step.method, step.selector, step.stack[0].line) for step in calls] == [
        ("goto", "", 19 if release == "pytest" else 4),
        ("fill", 'internal:label="Password"i', 32 if release == "pytest" else 18),
        ("click", 'internal:role=button[name="Save"i]', 33 if release == "pytest" else 19),
        ("expect", 'internal:text="Saved"i', 34 if release == "pytest" else 20),
    ]
    assert [step.phase for step in calls] == ["test" if release == "pytest" else "setup", *["test"] * 3]
    assert [step.is_trigger for step in calls] == [True, True, True, False]
    assert (calls[1].typed, saves.failing_step) == ("typed-hunter22", calls[3])


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize(
    ("test", "locator", "line"),
    [
        ("shows-the-total", "getByTestId('total')", 14),  # not the caught click before it
        ("times-out", "getByRole('button', { name: 'Pay' })", 25),
        ("is-covered", "locator('#under')", 34),
    ],
)
def test_failing_step(recorded, release, test, locator, line):
    step = trace_from(trace_of(recorded(release), test).read_bytes()).failing_step
    assert (step.locator, step.stack[0].line) == (locator, line)


def test_requests(saves):
    by_path = {request.path: request for request in saves.requests}
    assert {path: (r.method, r.kind, r.result, r.failed, r.pending) for path, r in by_path.items()} == {
        "/": ("GET", "document", "200", False, False),
        "/style.css": ("GET", "stylesheet", "200", False, False),
        "/frame": ("GET", "document", "200", False, False),
        "/api/never": ("GET", "fetch", "no answer", False, True),
        "/api/save": ("POST", "fetch", "500", True, False),
    }
    assert saves.body(by_path["/api/save"]) == '{"error":"TypeError: order.lines is not iterable"}'
    assert [r.path for r in saves.requests if r.open_at(saves.failing_step.end)] == ["/api/never"]


def test_console(saves):
    last = saves.messages[-1]
    assert (last.level, last.text) == ("error", "save failed for typed-hunter22 sid=cookie-9e8d7c6b5a")


@pytest.mark.parametrize("release", RELEASES)
def test_page_errors(recorded, release):
    trace = trace_from(trace_of(recorded(release), "throws").read_bytes())
    assert [(m.text, m.url) for m in trace.messages if m.level == "exception"] == [
        ("TypeError: Cannot read properties of undefined (reading 'items')", "http://127.0.0.1:4390/:5:68")
    ]


def test_source_as_it_ran(saves):
    frame = saves.failing_step.stack[0]
    assert "Saved" in saves.source(frame.file).splitlines()[frame.line - 1]
    assert saves.source("other.spec.js") is None


def test_picture(saves, release):
    picture = saves.read(picture_entry(saves, saves.failing_step))
    assert picture_type(picture) == ("jpeg" if release == "pytest" else "png")


def test_a_newer_version_is_read_as_far_as_possible(recorded):
    def newer(event):
        if event["type"] == "context-options":
            return event | {"version": 99, "novelty": {}}
        return event | {"text": ["in", "parts"]} if event["type"] == "console" else event

    trace = trace_from(with_events(trace_of(recorded(NEWEST), "saves"), newer))
    assert (trace.failing_step.selector, len(trace.requests)) == ('internal:text="Saved"i', 5)
    assert "unreadable event(s)" in trace.warnings[0]
    assert "trace version 99, newer than the known 10" in trace.warnings[1]


def test_a_remote_browsers_clock_is_set_to_the_runners(recorded):
    def an_hour_on(event):
        for holder in (event, event.get("snapshot", {})):
            for key in {"startTime", "endTime", "time", "timestamp"} & holder.keys():
                holder[key] += 3_600_000
        return event

    trace = trace_from(with_events(trace_of(recorded(NEWEST), "saves"), an_hour_on, "-trace.trace"))
    click = next(step for step in trace.steps if step.method == "click")
    assert click.start < trace.messages[-1].time < trace.failing_step.end


def test_a_broken_line_costs_only_itself(recorded):
    files = unzipped(trace_of(recorded(NEWEST), "saves"))
    files["1-trace.trace"] = files["1-trace.trace"].replace(b"\n", b'\n{"type": "con\n', 1)
    trace = trace_from(zipped(files))
    assert trace.failing_step.method == "expect"
    assert trace.warnings == ["trace.zip has 1 unreadable event(s), which were skipped."]


def test_another_zip_is_no_trace():
    with pytest.raises(InputError, match="is not a Playwright trace"):
        trace_from(zipped({"notes.txt": "x"}))


RESHAPED = ("params", "error", "result", "location", "options", "snapshot", "stack", "attachments")


@given(st.sampled_from(RESHAPED), st.sampled_from([None, "text", 7, ["text"], {"new": 1}]), st.integers(0, 2))
def test_a_field_of_a_new_shape_does_not_cost_the_requests(recorded, field, value, depth):
    def reshape(item, levels):
        if levels and isinstance(item, dict):
            return {key: reshape(inner, levels - 1) for key, inner in item.items()}
        return item if levels else value

    def edit(event):
        return event | {field: reshape(event[field], depth)} if field in event else event

    trace = trace_from(with_events(trace_of(recorded(NEWEST), "throws"), edit))
    Pages(trace).after(trace.failing_step)
    assert {request.path for request in trace.requests} == {"/", "/style.css", "/frame"}
    assert "cookie-9e8d7c6b5a" in typed_secrets(trace) | session_secrets(trace)
