import json
from pathlib import Path

import pytest

from tests.support.recordings import NEWEST, RELEASES, SECRETS, trace_of
from tests.support.zips import zipped


@pytest.fixture
def saves(recorded):
    return trace_of(recorded(NEWEST), "saves")


def test_steps_mark_the_failing_one_and_not_a_caught_error(truegreen, recorded):
    steps = truegreen.json("trace", trace_of(recorded(NEWEST), "total"))["steps"]
    (failing,) = [step for step in steps if step["failing"]]
    assert "toHaveText" in failing["title"]
    assert any(step["error"] and step["number"] < failing["number"] for step in steps)


def test_network_shows_failed_and_pending_requests(truegreen, saves):
    requests = truegreen.json("trace", saves, "network")["requests"]
    assert sorted(request["result"] for request in requests if request["failed"]) == ["500", "no answer"]
    assert next(request["body"] for request in requests if request["status"] == 500)


def test_console_shows_uncaught_errors(truegreen, recorded):
    assert "exception " in truegreen("trace", trace_of(recorded(NEWEST), "throws"), "console").stdout


@pytest.mark.parametrize("selector", [["text=Pay"], ["--selector", "getByRole('button', { name: 'Pay' })"]])
def test_dom_finds_an_element_in_a_frame(truegreen, recorded, selector):
    (element,) = truegreen.json("trace", trace_of(recorded(NEWEST), "times-out"), "dom", *selector)[
        "elements"
    ]
    assert element["markup"].endswith(">Pay</button>")


def test_dom_says_when_nothing_matches(truegreen, saves):
    assert truegreen("trace", saves, "dom", "#no-such-id").stdout == "Nothing matches.\n"


def test_screenshot_is_saved_and_its_path_printed(truegreen, saves, tmp_path):
    assert truegreen("trace", saves, "screenshot", "--output", "shot.png").stdout == "shot.png\n"
    assert (tmp_path / "shot.png").read_bytes().startswith(b"\x89PNG")
    unnamed = Path(truegreen.json("trace", saves, "screenshot")["screenshot"])
    assert unnamed.read_bytes() == (tmp_path / "shot.png").read_bytes()


@pytest.mark.parametrize("view", ["steps", "network", "console", "dom"])
@pytest.mark.parametrize("release", [RELEASES[0], NEWEST, "pytest"])
def test_no_view_holds_a_secret(truegreen, recorded, release, view):
    done = truegreen("trace", trace_of(recorded(release), "saves"), view, "--all")
    assert done.returncode == 0
    assert [secret for secret in SECRETS if secret in done.stdout] == []


def test_opens_what_a_diagnosis_cites_inside_an_archive(truegreen, saves, tmp_path):
    (tmp_path / "ci.zip").write_bytes(zipped({"test-results/saves/trace.zip": saves.read_bytes()}))
    cited = next(e for e in truegreen.json("diagnose", "ci.zip")["evidence"] if e["kind"] == "step")
    path, word, number = cited["ref"].split()
    assert [
        step["number"] for step in truegreen.json("trace", path, word, number)["steps"] if step["failing"]
    ] == [int(number)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dom", "a[["], "Cannot evaluate the selector"),
        (["dom", "--step", "999"], "There is no step 999"),
        (["steps", "--selector", "a"], "goes with the dom view"),
    ],
)
def test_bad_arguments_are_exit_2(truegreen, saves, arguments, cause):
    done = truegreen("trace", saves, *arguments)
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_folder_of_traces_lists_them(truegreen, recorded):
    done = truegreen("trace", recorded(NEWEST) / "test-results")
    assert done.returncode == 2
    assert done.stderr.count("trace.zip") == 6


def test_a_long_console_keeps_its_errors_and_its_latest_messages(truegreen, tmp_path):
    events = [
        {"type": "context-options", "version": 10},
        {"type": "console", "messageType": "error", "text": "early error", "time": 1},
        *({"type": "console", "messageType": "log", "text": f"line {n}", "time": n} for n in range(2, 101)),
    ]
    lines = "\n".join(json.dumps(event, separators=(",", ":")) for event in events)
    (tmp_path / "trace.zip").write_bytes(zipped({"trace.trace": lines}))
    shown = [
        message["text"] for message in truegreen.json("trace", tmp_path / "trace.zip", "console")["messages"]
    ]
    assert shown == ["early error", *(f"line {n}" for n in range(62, 101))]
