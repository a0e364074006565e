"""`diagnose --experiment`, with real Playwright."""

import signal
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.repair.till import HEADER, HOME_PAGE, PAGE, PAYS, SHOWS_THE_PRICE, SPEC, Till, tried, verdict

EXPERIMENT = ("diagnose", "--experiment")
FROM_OUTSIDE = (
    HOME_PAGE
    + "<script>fetch('/api/outside').then(async (r) => { document.title = await r.text(); })</script>"
)
HAS_ITS_TITLE = (
    "test('opens', async ({ page }) => { await page.goto('/'); await expect(page).toHaveTitle('Open'); });"
)


def wait_for(till):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", till.port)) == 0:
                return
        time.sleep(0.05)
    pytest.fail("The app's server never started.")


@contextmanager
def running_server(till):
    with subprocess.Popen(["node", "server.js"], cwd=till.path) as server:
        try:
            wait_for(till)
            yield
        finally:
            server.kill()


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    """The bug is in a file that shares no word with the test, and a commit near it does not start."""
    till = Till(tmp_path_factory.mktemp("broken"), {SPEC: HEADER + PAYS})
    till.change("Explain the payment status", PAGE, "</h1>", "</h1><p>Pay for the order here.</p>")
    till.change("Start on the shutdown", "server.js", "let orders", "(let orders")
    till.change("Undo the shutdown", "server.js", "(let orders", "let orders")
    till.culprit = till.change("Tidy up", "server.js", "= 0;", "= 1;")
    till.change("Reword the payment's heading", PAGE, "Till", "Pay for your order")
    assert not till.run_tests()
    return till


def test_it_finds_the_first_bad_commit_and_leaves_no_trace(broken):
    before = broken.state()
    result = broken.result(*EXPERIMENT)
    evidence = {one["id"]: one for one in result["evidence"]}
    (failure,) = result["failures"]
    assert (failure["classification"], failure["suspect_commits"]) == ("app_regression", [broken.culprit])
    assert tried(result)[:2] == [("again", "failed"), ("at-base", "passed")]
    assert result["experiments"][0]["runs"] == 3
    assert all(one["evidence_id"] in failure["evidence_ids"] for one in result["experiments"])
    (parting,) = (one["excerpt"] for one in evidence.values() if one["kind"] == "divergence")
    assert "- p Order 1 is paid\n+ p Order 2 is paid" in parting
    assert (broken.state(), broken.leftovers()) == (before, [])


@pytest.mark.parametrize("delays", [(0, 1200), (1200, 0)], ids=["red is late", "green is late"])
def test_the_first_difference_shows_both_sides_when_one_run_answers_later(tmp_path, delays):
    green, red = (
        f"<button id=pay onclick=\"setTimeout(() => s.textContent = 'Order {number} is paid', {delay})\">"
        "Pay</button><p id=s role=status></p>"
        for number, delay in enumerate(delays, 1)
    )
    till = Till(tmp_path, {SPEC: HEADER + PAYS, PAGE: green})
    till.repo.commit("Tidy up", {PAGE: red})
    assert not till.run_tests()
    (parting,) = (one for one in till.result(*EXPERIMENT)["evidence"] if one["kind"] == "divergence")
    assert parting["excerpt"].endswith("\n- p#s Order 1 is paid\n+ p#s Order 2 is paid")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_no_trace(broken, ending):
    before = broken.state()
    command = broken.command(*EXPERIMENT)
    with subprocess.Popen(
        command, cwd=broken.path, env=broken.environment(), stderr=subprocess.PIPE, text=True
    ) as process:
        wait_for(broken)
        assert broken.leftovers()
        process.send_signal(ending)
        assert process.communicate()[1].endswith("Interrupted.\n")
    assert (process.returncode, broken.state(), broken.leftovers()) == (130, before, [])


def test_a_spent_budget_leaves_the_rules_result(broken):
    result = broken.result(*EXPERIMENT, "--budget=0.5")
    assert result["failures"] == broken.result("diagnose")["failures"]
    assert any("budget of 0.5 s ran out" in warning for warning in result["warnings"])
    assert broken.leftovers() == []


def test_a_reused_server_proves_nothing_about_commits(broken):
    with running_server(broken):
        result = broken.result(*EXPERIMENT)
    assert tried(result) == [("again", "failed")]
    assert any("did not start answers at 127.0.0.1" in warning for warning in result["warnings"])


def test_red_at_the_green_commit_too_is_the_environment(tmp_path):
    till = Till(tmp_path, {PAGE: FROM_OUTSIDE, SPEC: HEADER + HAS_ITS_TITLE})
    till.change(
        "Set the title when the page opens", PAGE, "document.title = await", "document.title = '' + await"
    )
    till.outside.write_text("Closed")
    assert not till.run_tests()
    result = till.result(*EXPERIMENT)
    assert verdict(result) == ("environment", "outside-the-code")
    assert (tried(result)[-1], result["failures"][0]["suspect_commits"]) == (("at-base", "failed"), [])

    # The branch that is red vouches for nothing.
    assert verdict(till.result(*EXPERIMENT, "--base=main"))[0] == "unknown"

    till.outside.write_text("Open")
    result = till.result(*EXPERIMENT)
    assert (verdict(result), tried(result)) == (("unknown", "not-reproduced"), [("again", "passed")])


def test_a_test_that_passes_alone_meets_anothers_state(tmp_path):
    till = Till(tmp_path, {SPEC: HEADER + PAYS})
    till.change("Reword the payment's heading", PAGE, "Till", "Pay for your order")
    culprit = till.repo.commit("Test the till", {"e2e/first.spec.ts": HEADER + PAYS})
    assert not till.run_tests()
    result = till.result(*EXPERIMENT)
    assert verdict(result) == ("test_problem", "shared-state")
    assert tried(result)[:2] == [("again", "passed"), ("in-order", "failed")]
    assert result["failures"][0]["suspect_commits"] == [culprit]


def test_a_new_test_that_passes_on_the_old_app_blames_the_app(tmp_path):
    till = Till(tmp_path, {SPEC: HEADER + SHOWS_THE_PRICE})
    culprit = till.change("Tidy up", "server.js", "= 0;", "= 1;")
    till.repo.commit("Test the payment", {SPEC: HEADER + SHOWS_THE_PRICE + PAYS})
    assert not till.run_tests()
    result = till.result(*EXPERIMENT)
    assert ("new-tests", "passed") in tried(result)
    assert (verdict(result)[0], result["failures"][0]["suspect_commits"]) == ("app_regression", [culprit])


def test_the_set_up_command_builds_each_commit_and_uncommitted_work_counts(tmp_path):
    config = '[experiments]\nsetup = "mkdir -p public && cp src/index.html public"\n'
    till = Till(
        tmp_path, {SPEC: HEADER + SHOWS_THE_PRICE, "src/index.html": HOME_PAGE, "truegreen.toml": config}
    )
    till.repo.git("rm", "--cached", PAGE)
    till.base = till.repo.commit("Build the page", {"public/.gitignore": "index.html\n"})
    till.repo.write(dict.fromkeys(("src/index.html", PAGE), HOME_PAGE.replace("$4.95", "$49.50")))
    assert not till.run_tests()
    result = till.result(*EXPERIMENT)
    assert tried(result) == [("again", "failed"), ("at-base", "passed")]
    assert "first fails at your uncommitted changes" in result["failures"][0]["summary"]


@pytest.mark.parametrize("is_python", [False, True], ids=["playwright", "pytest"])
def test_a_results_folder_is_enough_to_run_a_test_again(tmp_path, is_python):
    test = (
        "from playwright.sync_api import expect\n\n\ndef test_heading(page):\n"
        '    page.goto("/")\n    expect(page.locator("h1")).to_have_text("Till")\n'
    )
    till = Till(
        tmp_path, {"tests/test_till.py": test} if is_python else {SPEC: HEADER + SHOWS_THE_PRICE}, is_python
    )
    till.repo.commit("Tidy up", {PAGE: HOME_PAGE.replace("Till", "Tll").replace("$4.95", "$4.59")})
    assert not till.run_tests()
    (till.path / till.report).unlink()
    till.report = "test-results"
    assert tried(till.result(*EXPERIMENT)) == [("again", "failed"), ("at-base", "passed")]
