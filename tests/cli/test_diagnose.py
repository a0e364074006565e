import json
import shutil

import pytest

from tests.support.recordings import FORMS, NEWEST, RELEASES, SECRETS, trace_of
from tests.support.zips import files_in, zipped

FAILED = {"shows the total", "saves", "times out", "throws", "is covered", "is flaky"}


def by_title(document):
    return {failure["test"]["title"]: failure for failure in document["failures"]}


def edited_report(recorded, folder, edit):
    shutil.copytree(recorded(NEWEST) / "test-results", folder / "test-results")
    report = json.loads((recorded(NEWEST) / "results.json").read_text())
    edit(report)
    (folder / "results.json").write_text(json.dumps(report))


def specs_in(suite):
    return [*suite.get("specs", ()), *(spec for child in suite.get("suites", ()) for spec in specs_in(child))]


@pytest.mark.parametrize("release", RELEASES)
def test_every_release_gets_the_same_diagnosis(truegreen, recorded, release):
    document = truegreen.json("diagnose", recorded(release))
    failures = by_title(document)
    assert {title: (f["classification"], f["cause"]) for title, f in failures.items()} == {
        "saves": ("app_regression", "server-error"),
        "throws": ("app_regression", "page-error"),
        "is covered": ("app_regression", "element-covered"),
        "times out": ("test_problem", "locator-frame"),
        "shows the total": ("unknown", "wrong-value"),
        "is flaky": ("unknown", "element-duplicated"),
    }
    assert [title for title, failure in failures.items() if failure["flaky"]] == ["is flaky"]
    assert document["versions"]["playwright"] == release
    assert document["totals"] == {"passed": 1, "failed": 5, "flaky": 1, "skipped": 1, "not_run": 0}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_names_the_same_failures(truegreen, recorded, form):
    document = truegreen.json("diagnose", form, cwd=recorded(NEWEST))
    assert set(by_title(document)) >= FAILED - {"is flaky"}
    assert by_title(document)["saves"]["cause"] == "server-error"


def test_every_claim_cites_evidence_that_is_there(truegreen, recorded):
    document = truegreen.json("diagnose", recorded(NEWEST))
    cited = {number for failure in document["failures"] for number in failure["evidence_ids"]}
    assert cited == {evidence["id"] for evidence in document["evidence"]}
    assert all(failure["evidence_ids"] and failure["next_step"] for failure in document["failures"])
    assert {failure["group"] for failure in document["failures"]} == {g["id"] for g in document["groups"]}


def test_without_git_the_diff_is_named_as_missing_and_confidence_is_not_high(truegreen, recorded):
    document = truegreen.json("diagnose", recorded(NEWEST))
    assert all([gap["source"] for gap in failure["missing"]] == ["diff"] for failure in document["failures"])
    assert "high" not in {failure["confidence"] for failure in document["failures"]}
    assert any("--app-repo" in warning for warning in document["warnings"])


@pytest.mark.parametrize("form", ["text", "json", "markdown", "html"])
@pytest.mark.parametrize("release", [RELEASES[0], NEWEST, "pytest"])
def test_no_output_holds_a_secret(truegreen, recorded, release, form):
    done = truegreen("diagnose", recorded(release), "--format", form)
    assert done.returncode == 0
    assert "500" in done.stdout
    assert [secret for secret in (*SECRETS, "env-5f4e3d2c1b") if secret in done.stdout + done.stderr] == []


def test_results_go_to_stdout_and_warnings_to_stderr_without_colour(truegreen, recorded):
    done = truegreen("diagnose", recorded(NEWEST))
    assert done.stdout.startswith("5 failed, 1 passed, 1 flaky, 1 skipped: 6 causes.")
    assert done.stderr.startswith("warning: No diff of the app for 6 failures.")
    assert "\x1b" not in done.stdout + done.stderr


def test_output_is_utf_8_in_any_locale(truegreen, recorded):
    done = truegreen("diagnose", recorded(NEWEST), env={"PYTHONIOENCODING": "ascii", "LC_ALL": "C"})
    assert "cart › saves" in done.stdout


def test_a_green_run_says_how_many_passed(truegreen, recorded, tmp_path):
    def keep_the_passing_test(report):
        specs = [spec for spec in specs_in(report) if spec["title"] == "passes"]
        report["suites"] = [{"title": "", "specs": specs}]

    edited_report(recorded, tmp_path, keep_the_passing_test)
    done = truegreen("diagnose", "results.json")
    assert (done.returncode, done.stdout, done.stderr) == (0, "1 test passed.\n", "")


def test_a_run_with_no_tests_does_not_look_green(truegreen, recorded, tmp_path):
    edited_report(recorded, tmp_path, lambda report: report.update(suites=[]))
    done = truegreen("diagnose", "results.json")
    assert done.stdout == "No test is known to have run.\n"
    assert "nothing was checked" in done.stderr


def test_one_broken_trace_costs_no_other_diagnosis(truegreen, recorded, tmp_path):
    edited_report(recorded, tmp_path, lambda report: None)
    trace_of(tmp_path, "total").write_bytes(b"not a zip")
    document = truegreen.json("diagnose", "results.json")
    failures = by_title(document)
    assert set(failures) == FAILED
    assert failures["saves"]["cause"] == "server-error"
    assert "trace" in [gap["source"] for gap in failures["shows the total"]["missing"]]
    assert any("total" in warning for warning in document["warnings"])


def test_a_missing_trace_is_named_with_its_setting(truegreen, recorded, tmp_path):
    def drop_attachments(report):
        for result in (r for spec in specs_in(report) for r in spec["tests"][0]["results"]):
            result["attachments"] = []

    edited_report(recorded, tmp_path, drop_attachments)
    shutil.rmtree(tmp_path / "test-results")
    warnings = truegreen.json("diagnose", "results.json")["warnings"]
    assert "No trace for 6 failures. Set use.trace to 'retain-on-failure'." in warnings
    assert "No screenshot for 6 failures. Set use.screenshot to 'only-on-failure'." in warnings


def test_many_failures_are_diagnosed_like_few(truegreen, recorded, tmp_path):
    """Enough of them for worker processes, and inside one archive that all workers read."""

    def multiply(report):
        specs = [{**spec, "title": f"{spec['title']} {n}"} for spec in specs_in(report) for n in range(10)]
        report["suites"] = [{"title": "", "specs": specs}]

    few = by_title(truegreen.json("diagnose", recorded(NEWEST)))
    edited_report(recorded, tmp_path / "run", multiply)
    (tmp_path / "artifact.zip").write_bytes(zipped(files_in(tmp_path / "run")))
    document = truegreen.json("diagnose", "artifact.zip")
    assert {title: f["cause"] for title, f in by_title(document).items()} == {
        f"{title} {n}": failure["cause"] for title, failure in few.items() for n in range(10)
    }
    assert [group["failures"] for group in document["groups"]] == [10] * 6


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Found no Playwright report"),
        (["gone.json"], "gone.json"),
        (["--repo", "nowhere"], "--repo nowhere is not a folder"),
        (["--format", "pdf"], "pdf"),
    ],
)
def test_bad_input_is_exit_2_with_its_cause(truegreen, arguments, cause):
    done = truegreen("diagnose", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_an_unknown_base_is_exit_2(truegreen, recorded, git_repo):
    git_repo.commit("Start")
    done = truegreen("diagnose", recorded(NEWEST), "--repo", git_repo.path, "--base", "no-such-tag")
    assert done.returncode == 2
    assert "--base no-such-tag is no commit" in done.stderr


def test_output_goes_to_a_file_but_never_over_the_report(truegreen, recorded, tmp_path):
    edited_report(recorded, tmp_path, lambda report: None)
    report = (tmp_path / "results.json").read_bytes()
    assert truegreen("diagnose", "--format", "json", "--output", "out/why.json").stdout == ""
    assert len(json.loads((tmp_path / "out/why.json").read_text())["failures"]) == 6
    refused = truegreen("diagnose", "--format", "json", "--output", "results.json")
    assert refused.returncode == 2
    assert (tmp_path / "results.json").read_bytes() == report


def test_the_base_may_be_a_branch_that_is_only_remote(truegreen, recorded, git_repo, tmp_path):
    green = git_repo.commit("Start")
    clone = git_repo.clone(tmp_path / "clone")
    clone.git("checkout", "--quiet", "--detach")
    clone.git("branch", "--delete", "main")
    clone.commit("Go on", {"app.js": "start();"})
    document = truegreen.json("diagnose", recorded(NEWEST), "--repo", clone.path, "--base", "main")
    assert (document["comparison"]["base"], document["comparison"]["commits"]) == (green, 1)


def test_a_base_with_no_commit_after_it_gets_a_warning(truegreen, recorded, git_repo):
    git_repo.commit("Start")
    done = truegreen("diagnose", recorded(NEWEST), "--repo", git_repo.path, "--base", "main")
    assert "There is no commit after the base" in done.stderr


def test_from_a_subfolder_the_checkouts_run_is_found(truegreen, recorded, git_repo):
    git_repo.commit("Start", {"e2e/pages/home.js": ""})
    edited_report(recorded, git_repo.path, lambda report: None)
    document = truegreen.json("diagnose", cwd=git_repo.path / "e2e/pages")
    assert by_title(document)["saves"]["cause"] == "server-error"


def test_a_trace_cut_off_before_its_events_still_tells_its_error(truegreen, recorded, tmp_path):
    whole = trace_of(recorded(NEWEST), "total").read_bytes()
    (tmp_path / "trace.zip").write_bytes(whole[: whole.index(b"test.trace") - 30])
    document = truegreen.json("diagnose", "trace.zip")
    assert "Total: $12" in by_title(document)["shows the total"]["summary"]
    assert any("cut off" in warning for warning in document["warnings"])


def only_failure(message, flaky=False):
    """Leaves one test, which failed with this message and kept no attachment."""

    def edit(report):
        (spec,) = [spec for spec in specs_in(report) if spec["title"] == "saves"]
        failed = {"status": "failed", "errors": [{"message": message}]}
        spec["tests"][0]["results"] = [failed, *[{"status": "passed", "retry": 1}] * flaky]
        report["suites"] = [{"title": "", "specs": [spec]}]

    return edit


def test_a_password_that_a_test_asserts_is_masked(truegreen, recorded, tmp_path):
    message = (
        "Error: expect(locator).toHaveValue(expected) failed\n\nLocator: locator('#p')\n"
        'Expected: "Wanted44rr"\nReceived: "Found55ss"\n\nCall log:\n'
        '  - locator resolved to <input id="p" type="password"/>'
    )
    edited_report(recorded, tmp_path, only_failure(message))
    shown = truegreen("diagnose", "results.json", "--format", "json").stdout
    assert "toHaveValue" in shown
    assert "Wanted44rr" not in shown
    assert "Found55ss" not in shown


def test_a_flaky_test_with_no_trace_is_judged_by_its_source(truegreen, recorded, tmp_path):
    source = "await page.waitForTimeout(400);\nexpect(await page.locator('#n').textContent()).toBe('3');\n"
    (tmp_path / "holds.spec.js").write_text(source)
    message = (
        'Error: expect(received).toBe(expected)\n\nExpected: "3"\nReceived: ""\n    at /ci/holds.spec.js:2:1'
    )
    edited_report(recorded, tmp_path, only_failure(message, flaky=True))
    (failure,) = truegreen.json("diagnose", "results.json")["failures"]
    assert (failure["flaky"], failure["classification"], failure["cause"]) == (
        True,
        "test_problem",
        "fixed-sleep",
    )


def test_a_missing_shard_is_a_failure_of_the_run(truegreen, recorded, tmp_path):
    for number in (1, 3):

        def as_shard(report, number=number):
            report["config"]["shard"] = {"current": number, "total": 3}
            report["suites"] = [
                {"title": "", "specs": [s for s in specs_in(report) if s["title"] == "passes"]}
            ]

        edited_report(recorded, tmp_path / str(number), as_shard)
    (failure,) = truegreen.json("diagnose", "1/results.json", "3/results.json")["failures"]
    assert (failure["test"], failure["classification"], failure["cause"]) == (
        None,
        "environment",
        "missing-shard",
    )
    assert "2/3" in failure["summary"]


def test_the_page_marks_the_element_whose_place_the_trace_has(truegreen, recorded):
    page = truegreen("diagnose", recorded(NEWEST), "--format", "html").stdout
    (marked,) = [group for group in page.split("<article")[1:] if 'class="mark"' in group]
    assert "is covered" in marked
