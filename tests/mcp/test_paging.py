"""Large answers. `call` holds every page to the bound."""

import json

import pytest

from tests.history.team import Team
from tests.hooks.shop import SPEC, STRONG, WEAK
from tests.mcp.calls import SAVES, SHIPPING, call, pages, refusal, rows
from tests.support.reports import absent, report, wrong_text
from tests.support.traces import snapshot
from tests.support.zips import unzipped, write_files, zipped
from truegreen.mcp.answers.trace import PICTURE_BYTES

REFUSED = "Error: page.goto: net::ERR_CONNECTION_REFUSED at http://localhost:3000/"


def write_trace(folder, *events):
    lines = [{"type": "context-options", "version": 10, "options": {}}, *events]
    text = "\n".join(json.dumps(line, separators=(",", ":")) for line in lines)
    return write_files(folder, {"trace.zip": zipped({"trace.trace": text})})


def test_pages_hold_each_failure_once_with_its_evidence(tmp_path):
    tests = {f"case {number:03}": absent(f"hook-{number}") for number in range(60)}
    found = pages(write_files(tmp_path, {"results.json": report(tests)}), "diagnose")
    assert len(found) > 1
    assert sorted(failure["test"]["title"] for failure in rows(found, "failures")) == list(tests)
    for page in found:
        cited = {name for failure in page["failures"] for name in failure["evidence_ids"]}
        assert {item["id"] for item in page["evidence"]} == cited
        assert {group["id"] for group in page["groups"]} == {one["group"] for one in page["failures"]}
        assert sum(page["classifications"].values()) == 60
    assert f"more failures: pass offset {len(found[0]['failures'])}" in found[0]["omitted"][0]
    assert found[-1]["omitted"] == []


def test_one_outage_does_not_fill_the_first_page(tmp_path):
    tests = {f"case {number}": REFUSED for number in range(100)} | {"pays": wrong_text("$9")}
    page = call(write_files(tmp_path, {"results.json": report(tests)}), "diagnose")
    assert "next_offset" in page
    assert [failure["test"]["title"] for failure in page["failures"][:2]] == ["pays", "case 0"]


@pytest.mark.parametrize("letter", ["w", "語", "😀", "\x01"])
def test_a_row_that_is_too_large_alone_is_cut(tmp_path, letter):
    tests = {f"{letter} " * 30_000 + end: wrong_text(f"{letter} " * 30_000) for end in "ab"}
    found = pages(write_files(tmp_path, {"results.json": report(tests)}), "diagnose")
    assert [len(page["failures"]) for page in found] == [1, 1]
    assert all(page["omitted"][-1].startswith("Texts are cut at") for page in found)


def test_long_lists_beside_the_rows_are_cut(tmp_path):
    write_files(tmp_path, {"results.json": report({"pays": REFUSED})})
    write_files(tmp_path, {f"report-{number}.zip": "no archive" for number in range(300)})
    page = call(tmp_path, "diagnose")
    assert (len(page["warnings"]), len(page["failures"])) == (10, 1)
    assert "more of `warnings`" in page["omitted"][0]


def test_the_guards_first_page_holds_the_reason_for_its_verdict(git_repo):
    names = [f"tests/a{number:02}.spec.ts" for number in range(60)]
    git_repo.commit("Start", {name: STRONG.replace("/cart", f"/{name}") for name in names} | {SPEC: STRONG})
    changed = STRONG.replace(".click()", ".dblclick()")  # for review
    git_repo.write({name: changed.replace("/cart", f"/{name}") for name in names} | {SPEC: WEAK})
    found = pages(git_repo.path, "guard")
    assert len(found) > 1
    assert {page["verdict"] for page in found} == {"block"}
    assert [page for page in found if SPEC in str(page["evidence"])] == found[:1]
    assert len({str(finding) for finding in rows(found, "findings")}) == 61
    for page in found:
        assert set(page["rules"]) == {finding["rule_id"] for finding in page["findings"]}


def test_a_trace_shows_routine_rows_only_when_asked_to(tmp_path):
    texts = [f"line {number} {'of many words ' * 10}".strip() for number in range(500)]
    events = [{"type": "console", "messageType": "log", "text": t, "time": at} for at, t in enumerate(texts)]
    write_trace(tmp_path, *events)
    short = call(tmp_path, "trace", path="trace.zip", view="console")
    assert short["omitted"] == ["460 other rows, as `left_out` counts: pass all."]
    found = pages(tmp_path, "trace", path="trace.zip", view="console", all=True)
    assert [row["text"] for row in rows(found, "messages")] == texts


def test_a_huge_page_is_cut(tmp_path):
    items = [["LI", {}, f"item {number}"] for number in range(5_000)]
    write_trace(tmp_path, snapshot(["HTML", {}, ["BODY", {}, ["UL", {}, *items]]]))
    page = call(tmp_path, "trace", path="trace.zip", view="dom", all=True)
    assert "item 100" in page["elements"][0]["markup"]
    assert page["omitted"][-1].startswith("Texts are cut at")


@pytest.mark.parametrize(
    "enlarge",
    [lambda png: png + bytes(PICTURE_BYTES), lambda png: png[:20] + (9_000).to_bytes(4) + png[24:]],
    ids=["heavy", "tall"],
)
def test_a_screenshot_that_is_too_large_gives_way_to_the_film_strip(shop, enlarge):
    entries = unzipped(shop / SHIPPING)
    entries |= {name: enlarge(data) for name, data in entries.items() if data.startswith(b"\x89PNG")}
    frame = {"type": "screencast-frame", "sha1": "frame.jpeg", "timestamp": 1}
    entries["resources/frame.jpeg"] = b"\xff\xd8"
    entries["test.trace"] += b"\n" + json.dumps(frame, separators=(",", ":")).encode()
    (shop / SHIPPING).write_bytes(zipped(entries))
    page = call(shop, "trace", path=SHIPPING, view="screenshot")
    assert page["screenshot"]["mime_type"] == "image/jpeg"
    assert "film strip" in page["omitted"][0]


def test_without_a_film_strip_a_screenshot_that_is_too_large_is_refused(kiosk, monkeypatch):
    monkeypatch.setattr("truegreen.mcp.answers.trace.PICTURE_BYTES", 100)
    assert "too large to send" in refusal(kiosk, "trace", path=SAVES, view="screenshot")


def test_the_historys_lists_are_paged(git_repo):
    team, names = Team(git_repo), [f"case {number:02}" for number in range(25)]
    for day in range(7):
        team.record(dict.fromkeys(names, wrong_text("$9") if day else 100), day)
    found = pages(team.path, "history")
    assert [row["test"]["title"] for row in rows(found, "longest_red")] == names
    assert [row["test"]["title"] for row in rows(pages(team.path, "history", test="case"), "tests")] == names
    assert len(found[0]["runs"]) == 5


def test_a_timeline_is_paged_back_in_time(git_repo):
    team = Team(git_repo)
    for day in range(35):
        team.record({"pays": 100 + day}, day)
    timelines = [
        test["timeline"] for test in rows(pages(team.path, "history", test="pays", days=99), "tests")
    ]
    assert list(map(len, timelines)) == [30, 5]
    assert timelines[1] + timelines[0] == team.show("pays")["tests"][0]["timeline"]
