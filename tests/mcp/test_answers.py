"""Each tool, on recorded runs and real repositories."""

import base64
import os
from pathlib import Path

import pytest

from tests.history.team import Team
from tests.hooks.shop import SPEC, STRICTER, STRONG
from tests.mcp.calls import SAVES, SHIPPING, call, pages, refusal, rows
from tests.support.commands import document
from tests.support.recordings import FORMS, SECRETS
from tests.support.reports import wrong_text
from tests.support.zips import files_in, zipped
from truegreen.diagnosis.demo import BASE
from truegreen.mcp.scope import open_scope
from truegreen.mcp.tools import TOOLS


def titles(failures):
    return sorted(failure["test"]["title"] for failure in failures)


def test_diagnose_says_what_the_command_says(shop):
    page, printed = call(shop, "diagnose", base=BASE), document(shop, "diagnose", "--base", BASE)
    assert page["classifications"] == {"app_regression": 2, "environment": 3, "test_problem": 2}
    for name in ("failures", "groups", "evidence", "totals", "comparison"):
        assert page[name] == printed[name]
    assert page["omitted"] == []


@pytest.mark.parametrize("form", FORMS)
def test_diagnose_reads_every_form(kiosk, form):
    assert "saves" in titles(rows(pages(kiosk, "diagnose", paths=[form]), "failures"))


def test_a_filter_keeps_its_own_evidence_and_the_counts_of_the_whole_run(shop):
    page = call(shop, "diagnose", base=BASE, test="SIGNS IN")
    (failure,) = page["failures"]
    assert (failure["classification"], failure["cause"]) == ("test_problem", "locator-renamed")
    assert [item["id"] for item in page["evidence"]] == failure["evidence_ids"]
    assert [group["id"] for group in page["groups"]] == [failure["group"]]
    assert page["classifications"]["app_regression"] == 2
    assert page["omitted"] == ["6 of the failures: leave out test and group."]
    assert call(shop, "diagnose", base=BASE, group=failure["group"]) == page


def test_a_filter_that_fits_nothing_does_not_read_as_a_green_run(shop):
    assert refusal(shop, "diagnose", test="no such").startswith("bad_input: No failure fits, of 7")


def test_diagnose_reads_the_apps_own_checkout(shop, tmp_path):
    tests = tmp_path / "tests"
    tests.mkdir()
    for name in ("results.json", "test-results"):
        (shop / name).rename(tests / name)
    page = TOOLS["diagnose"].call_in({"base": BASE}, open_scope(str(tests), str(shop)))
    assert any(item.get("path") == "server/pricing.js" for item in page["evidence"])


def test_trace_opens_what_the_evidence_names(shop):
    cited = next(item for item in call(shop, "diagnose")["evidence"] if item["kind"] == "step")
    path, _, number = cited["ref"].rpartition(" step ")
    page = call(shop, "trace", path=path)
    assert page["failing_step"] == int(number)
    assert page["steps"] == document(shop, "trace", path)["steps"]


def test_trace_opens_what_the_evidence_names_inside_an_archive(kiosk, tmp_path):
    (tmp_path / "ci.zip").write_bytes(zipped(files_in(kiosk, "results.json", "test-results")))
    evidence = call(tmp_path, "diagnose", paths=["ci.zip"], test="saves")["evidence"]
    path = next(item["ref"] for item in evidence if item["kind"] == "step").rpartition(" step ")[0]
    assert path == f"ci.zip!/{SAVES}"
    assert 500 in [row["status"] for row in call(tmp_path, "trace", path=path, view="network")["requests"]]


def test_trace_finds_an_element(shop):
    page = call(shop, "trace", path=SHIPPING, view="dom", selector="getByTestId('shipping')")
    assert [row["markup"] for row in page["elements"]] == ['<dd data-testid="shipping">$59.50</dd>']


def test_trace_shows_the_console(kiosk):
    page = call(kiosk, "trace", path="test-results/kiosk-throws-chromium", view="console")
    assert "exception" in [row["level"] for row in page["messages"]]


def test_trace_sends_the_screenshot(shop):
    picture = call(shop, "trace", path=SHIPPING, view="screenshot")["screenshot"]
    assert picture["mime_type"] == "image/png"
    assert base64.b64decode(picture["data"]) == (shop / SHIPPING).with_name("test-failed-1.png").read_bytes()


def test_no_answer_holds_a_secret(kiosk):
    said = [pages(kiosk, "diagnose")]
    for view in ("steps", "network", "console", "dom"):
        said += pages(kiosk, "trace", path=SAVES, view=view, all=True)
    assert [secret for secret in SECRETS if secret in str(said)] == []


def test_guard_says_what_the_command_says(weakened):
    page, printed = call(weakened.path, "guard"), document(weakened.path, "guard", code=1)
    (finding,) = page["findings"]
    assert (page["verdict"], page["findings"], page["evidence"]) == ("block", [finding], printed["evidence"])
    assert printed["findings"] == [finding]
    assert page["rules"] == {finding["rule_id"]: printed["rules"][finding["rule_id"]]}


def test_guard_compares_the_versions_that_are_named(weakened):
    assert call(weakened.path, "guard", staged=True)["verdict"] == "pass"
    weakened.git("add", "--all")
    assert call(weakened.path, "guard", staged=True)["verdict"] == "block"
    weak = weakened.commit("Loosen")
    weakened.commit("Tighten", {SPEC: STRICTER})
    assert call(weakened.path, "guard", base="HEAD~2", head=weak)["verdict"] == "block"
    assert call(weakened.path, "guard", base="HEAD~2")["verdict"] == "pass"


def test_guard_blocks_a_change_to_the_app_when_asked_to(weakened):
    weakened.write({SPEC: STRONG, "src/cart.js": "export const total = 42;\n"})
    assert call(weakened.path, "guard")["verdict"] == "pass"
    assert call(weakened.path, "guard", tests_only=True)["verdict"] == "block"


def test_guard_weighs_the_commit_behind_an_expectation(git_repo):
    git_repo.commit("Start", {SPEC: STRONG, "src/cart.js": "export const total = '$42.00';\n"})
    cited = git_repo.commit("Raise the price", {"src/cart.js": "export const total = '$45.00';\n"})
    git_repo.write({SPEC: STRONG.replace("$42.00", "$45.00")})
    page = call(git_repo.path, "guard", justified_by=[cited])
    assert page["findings"] == document(git_repo.path, "guard", "--justified-by", cited)["findings"]
    assert page["findings"] != call(git_repo.path, "guard")["findings"]


def test_history_lists_the_tests_and_shows_one(git_repo):
    team = Team(git_repo)
    for day in range(4):
        team.record({"pays": wrong_text("$9") if day else 100, "adds": 100}, day)
    (red,) = call(team.path, "history")["longest_red"]
    assert (red["test"]["title"], len(red["timeline"])) == ("pays", 3)
    assert call(team.path, "history", test="pays")["tests"] == team.show("pays")["tests"]
    assert len(call(team.path, "history", test="pays", branch="main", days=1)["runs"]) == 2


def test_history_on_postgresql(git_repo, postgres, monkeypatch):
    monkeypatch.setenv("TRUEGREEN_HISTORY_URL", postgres.new_database())
    assert call(git_repo.path, "history")["warnings"][0].startswith("Nothing is stored")
    Team(git_repo).record({"pays": 100})
    assert len(call(git_repo.path, "history", test="pays")["tests"]) == 1


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("diagnose", {"paths": ["gone.json"]}, "does not exist"),
        ("diagnose", {"paths": ["a\0b"]}, "NUL"),
        ("diagnose", {"paths": ["x" * 1_000]}, "does not exist"),
        ("diagnose", {"base": "no-such"}, "no-such"),
        ("diagnose", {"base": "a\0b"}, "base"),
        ("diagnose", {"offset": 7}, "past the end"),
        ("trace", {"path": "results.json"}, "not a Playwright trace"),
        ("trace", {"path": "results.json!/trace.zip"}, "results.json"),
        ("trace", {"path": "test-results"}, "Name one"),
        ("trace", {"path": SHIPPING, "step": 999}, "no step 999"),
        ("trace", {"path": SHIPPING, "selector": "p"}, "dom view"),
        ("trace", {"path": SHIPPING, "view": "console", "step": 1}, "step goes with"),
        ("trace", {"path": SHIPPING, "view": "dom", "selector": "p:::["}, "Cannot evaluate"),
        ("guard", {"base": "no-such"}, "no-such"),
        ("guard", {"head": "HEAD", "staged": True}, "Pass one"),
    ],
)
def test_bad_input_is_explained(shop, tool, arguments, words):
    told = refusal(shop, tool, **arguments)
    assert told.startswith("bad_input: ")
    assert words in told


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such pipes")
@pytest.mark.parametrize("path", ["pipe.zip", "pipe.zip!/trace.zip"])
def test_a_pipe_is_refused_and_not_waited_for(tmp_path, path):
    os.mkfifo(tmp_path / "pipe.zip")
    assert refusal(tmp_path, "trace", path=path).startswith("bad_input: ")


def test_a_bug_of_our_own_is_logged_and_the_working_folder_restored(shop, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("truegreen.guard.engine.guard", lambda request: 1 / 0)
    before, told = os.getcwd(), refusal(shop, "guard")
    assert told.startswith("failed: truegreen met a bug of its own (ZeroDivisionError).")
    assert "Traceback" in Path(told.rpartition(" is in ")[2].removesuffix(".")).read_text()
    assert os.getcwd() == before
