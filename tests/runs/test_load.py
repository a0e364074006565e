"""Artifacts as people bring them: moved, zipped, partial, or not named at all."""

import json
import shutil

import pytest

from tests.support.recordings import FORMS, NEWEST, RELEASES
from tests.support.runs import OUTCOMES, RED, load, outcomes, result_of, traces
from tests.support.zips import files_in, write_files, zipped
from truegreen.core.errors import InputError


@pytest.fixture(scope="module")
def source(recorded):
    return recorded(NEWEST)


@pytest.fixture(scope="module")
def all_traces(source):
    found = traces(load(source / "results.json"))
    assert found.keys() == RED.keys()
    return found


@pytest.mark.parametrize("release", RELEASES)
def test_a_zipped_artifact_of_everything(recorded, release, tmp_path):
    write_files(tmp_path, {"artifact.zip": zipped(files_in(recorded(release)))})
    run = load(tmp_path / "artifact.zip")
    assert (outcomes(run), run.warnings) == (OUTCOMES, [])
    assert traces(run) == traces(load(recorded(release)))
    assert [path.name for path in tmp_path.iterdir()] == ["artifact.zip"]


@pytest.mark.parametrize("form", FORMS)
def test_a_zipped_artifact_of_one_form(source, form, all_traces, tmp_path):
    names = (form, "test-results") if "." in form else (form,)
    files = {f"run 7/ünï/{name}": data for name, data in files_in(source, *names).items()}
    run = load(write_files(tmp_path, {"artifact.zip": zipped(files)}) / "artifact.zip")
    assert outcomes(run) == (RED if form == "test-results" else OUTCOMES)
    assert traces(run) == all_traces


@pytest.mark.parametrize("form", ["playwright-report", "test-results"])
def test_an_artifact_of_a_folders_contents(source, form, all_traces, tmp_path):
    """actions/upload-artifact drops the folder's own name."""
    write_files(tmp_path, {"artifact.zip": zipped(files_in(source / form))})
    assert traces(load(tmp_path / "artifact.zip")) == all_traces


def test_nested_archives(source, all_traces, tmp_path):
    inner = zipped(files_in(source, "blob-report"))
    run = load(write_files(tmp_path, {"all.zip": zipped({"job/shard.zip": inner})}))
    assert (outcomes(run), traces(run)) == (OUTCOMES, all_traces)
    assert run.sources[0].endswith("all.zip!/job/shard.zip!/blob-report/report.zip")


def test_an_artifact_from_windows(source, all_traces, tmp_path):
    files = files_in(source, "results.json", "test-results")

    def on_windows(entry):
        if entry.get("path"):
            entry["path"] = entry["path"].replace("/tmp/ci", "D:/a").replace("/", "\\")
        if entry.get("file") == "kiosk.spec.js":
            entry["file"] = "shop\\kiosk.spec.js"
        return entry

    report = json.dumps(json.loads(files["results.json"], object_hook=on_windows), indent=2)
    files["results.json"] = report.replace("\n", "\r\n").encode("utf-16")
    archive = zipped({name.replace("/", "\\"): data for name, data in files.items()})
    run = load(write_files(tmp_path, {"artifact.zip": archive}))
    assert (outcomes(run), traces(run)) == (OUTCOMES, all_traces)
    assert {result.test.file for result in run.results} == {"shop/kiosk.spec.js"}


def test_an_artifact_from_macos(source, tmp_path):
    files = files_in(source, "test-results")
    files |= {f"__MACOSX/{name}": b"\0\5\x16\7" for name in files}
    run = load(write_files(tmp_path, {"Archive.zip": zipped(files)}))
    assert (outcomes(run), len(run.warnings)) == (RED, 1)


def test_results_that_were_downloaded_under_another_name(source, all_traces, tmp_path):
    shutil.copytree(source / "test-results", tmp_path / "downloads" / "traces-1")
    write_files(tmp_path / "reports", files_in(source, "results.json"))
    run = load(tmp_path / "reports" / "results.json", tmp_path / "downloads")
    assert (outcomes(run), traces(run)) == (OUTCOMES, all_traces)


def test_a_report_without_its_folder_names_what_is_lost(source, tmp_path):
    run = load(write_files(tmp_path, files_in(source, "results.json")))
    assert outcomes(run) == OUTCOMES
    assert sorted(result_of(run, "saves").attempts[0].lost) == ["error-context", "screenshot", "trace"]


def test_a_folder_without_traces_is_read_from_its_error_contexts(source, tmp_path):
    files = {name: data for name, data in files_in(source, "test-results").items() if ".zip" not in name}
    run = load(write_files(tmp_path, files))
    assert outcomes(run) == RED
    assert 'Received: "Total: $12"' in result_of(run, "shows the total").attempts[0].errors[0].message


def test_a_named_report_that_is_older_than_its_traces(recorded, source, tmp_path):
    write_files(tmp_path, files_in(recorded("1.40.1"), "results.json") | files_in(source, "test-results"))
    (warning,) = load(tmp_path / "results.json").warnings
    assert warning.endswith("results.json is older than the traces that it points at.")


def test_traces_saved_side_by_side_are_different_tests(all_traces, tmp_path):
    write_files(tmp_path, {"a.zip": all_traces["throws"][0], "b.zip": all_traces["is covered"][0]})
    assert outcomes(load(tmp_path)) == {"throws": "failed", "is covered": "failed"}


class TestWithNoPath:
    @pytest.mark.parametrize("form", ["results.json", "playwright-report", "blob-report"])
    def test_finds_a_report_in_a_package(self, source, form, all_traces, tmp_path):
        write_files(tmp_path / "apps" / "web", files_in(source, form, "test-results"))
        run = load(project=tmp_path)
        assert (outcomes(run), traces(run), run.warnings) == (OUTCOMES, all_traces, [])

    def test_passes_over_what_is_no_run_of_this_project(self, source, tmp_path):
        report = (source / "results.json").read_bytes()
        others = {
            "node_modules/dep/results.json": report,
            ".cache/results.json": report,
            "package.json": '{"config": {"port": 3000}}',
            "index.html": "<h1>Shop</h1>",
            "fixtures/upload.zip": "not even a zip",
            "junit.xml": '<testsuites name="jest tests"><testsuite name="sum.test.js"/></testsuites>',
        }
        with pytest.raises(InputError, match="Found no Playwright report or trace in the project"):
            load(project=write_files(tmp_path, others))

    def test_takes_the_newest_run(self, recorded, tmp_path):
        write_files(tmp_path / "old", files_in(recorded("1.40.1"), "results.json"))
        write_files(tmp_path / "new", files_in(recorded("1.66.1"), "results.json"))
        run = load(project=tmp_path)
        assert (run.playwright_version, outcomes(run)) == ("1.66.1", OUTCOMES)
        (warning,) = run.warnings
        assert "earlier run" in warning and "old/results.json" in warning

    def test_newer_traces_outrank_a_stale_report(self, recorded, source, all_traces, tmp_path):
        write_files(tmp_path, files_in(recorded("1.40.1"), "playwright-report"))
        run = load(project=write_files(tmp_path, files_in(source, "test-results")))
        assert (outcomes(run), traces(run)) == (RED, all_traces)
        assert "earlier run" in run.warnings[0]

    def test_a_stale_json_report_does_not_claim_newer_traces(self, recorded, source, all_traces, tmp_path):
        """`--reporter=list` leaves the last results.json, whose paths now hold another run's files."""
        write_files(tmp_path, files_in(recorded("1.40.1"), "results.json"))
        run = load(project=write_files(tmp_path, files_in(source, "test-results")))
        assert (outcomes(run), traces(run)) == (RED, all_traces)
        assert "earlier run" in run.warnings[0]

    def test_a_green_run_that_left_only_its_status(self, tmp_path):
        write_files(tmp_path, {"test-results/.last-run.json": '{"status": "passed", "failedTests": []}'})
        run = load(project=tmp_path)
        assert run.results == []
        assert "The last run passed" in run.warnings[0]

    def test_a_red_run_that_left_only_its_status(self, tmp_path):
        write_files(tmp_path, {"test-results/.last-run.json": '{"status": "failed", "failedTests": ["a"]}'})
        with pytest.raises(InputError, match="tells of a red run"):
            load(project=tmp_path)
