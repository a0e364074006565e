"""Unusable input is named with its cause, and damaged input gives what it can."""

import gzip
import zipfile

import pytest

from tests.support.recordings import NEWEST, RELEASES, trace_of
from tests.support.runs import OUTCOMES, RED, load, outcomes, with_events
from tests.support.zips import files_in, write_files, zipped
from truegreen.core.errors import InputError


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"nothing\.json does not exist\. Pass a Playwright"):
        load(tmp_path / "nothing.json")


def test_an_empty_folder(tmp_path):
    with pytest.raises(InputError, match="Found no Playwright report or trace in"):
        load(tmp_path)


UNUSABLE = [
    ("package.json", '{"name": "shop"}', "is JSON, but not a Playwright report"),
    ("list.json", "[1, 2]", "is JSON, but not a Playwright report"),
    ("mocha.json", '{"stats": {"passes": 1}, "tests": []}', "is not a readable Playwright JSON report"),
    ("deep.json", '{"config": {"metadata": {"a": ' + "[" * 100_000, "is not a readable Playwright JSON"),
    ("results.json", "", "is empty"),
    ("results.json.gz", gzip.compress(b"{}"), "packed with gzip"),
    ("notes.txt", "all red", "is not a Playwright report or trace"),
    ("pom.xml", "<!-- a note -->\n" * 400 + "<project/>", "is not a Playwright report or trace"),
    ("index.html", "<h1>Shop</h1>", "is not a Playwright HTML report"),
    ("trace.zip", "<html>Sign in to download</html>", "is not a readable zip archive"),
    ("photos.zip", zipped({"cat.png": "cat"}), "Found no Playwright report or trace"),
    ("empty.zip", zipped({}), "Found no Playwright report or trace"),
    ("bz.zip", zipped({"results.json": "{}"}, zipfile.ZIP_BZIP2), "is not packed with deflate"),
    ("junit.xml", '<!DOCTYPE testsuites [<!ENTITY a "b">]><testsuites/>', "declares XML entities"),
]


@pytest.mark.parametrize(("name", "content", "cause"), UNUSABLE, ids=[row[0] for row in UNUSABLE])
def test_an_unusable_file(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=cause) as raised:
        load(write_files(tmp_path, {name: content}) / name)
    assert name in str(raised.value)


@pytest.mark.parametrize("name", ["results.json", "junit.xml", "playwright-report/index.html"])
def test_a_cut_off_report(recorded, name, tmp_path):
    data = (recorded(NEWEST) / name).read_bytes()
    with pytest.raises(InputError, match="cut off"):
        load(write_files(tmp_path, {name: data[: len(data) // 2]}) / name)


def test_a_broken_report_is_a_warning_beside_a_good_one(recorded, tmp_path):
    files = files_in(recorded(NEWEST), "results.json", "blob-report")
    files["results.json"] = files["results.json"][:9_000]
    run = load(write_files(tmp_path, files))
    assert outcomes(run) == OUTCOMES
    assert "results.json is not a readable" in run.warnings[0]


def test_a_broken_trace_does_not_cost_the_others(recorded, tmp_path):
    write_files(tmp_path, files_in(recorded(NEWEST), "test-results"))
    trace_of(tmp_path, "saves").write_bytes(b"\0" * 500)
    run = load(tmp_path)
    assert outcomes(run) == RED
    assert "saves-chromium/trace.zip is cut off, or is not a readable zip archive" in run.warnings[0]


def test_a_corrupt_entry_does_not_cost_the_others(recorded, tmp_path):
    files = {n: data for n, data in files_in(recorded(NEWEST), "test-results").items() if ".zip" not in n}
    archive = zipped(files, zipfile.ZIP_STORED).replace(b">> cart >> saves", b">> cart >> SAVES")
    run = load(write_files(tmp_path, {"artifact.zip": archive}))
    assert len(run.results) == len(RED)
    assert outcomes(run)["throws"] == "failed"
    assert "cannot unpack" in run.warnings[0]


@pytest.mark.parametrize("release", RELEASES)
def test_a_cut_off_trace_still_tells_its_failure(recorded, release, tmp_path):
    whole = trace_of(recorded(release), "saves")
    with zipfile.ZipFile(whole) as archive:
        end = archive.start_dir - 40
    run = load(write_files(tmp_path, {"trace.zip": whole.read_bytes()[:end]}))
    assert outcomes(run) == {"cart › saves": "failed"}
    assert "toBeVisible" in run.results[0].attempts[0].errors[0].message
    assert "is cut off or damaged" in run.warnings[0]


def test_a_trace_cut_off_anywhere_never_reads_as_passed(recorded, tmp_path):
    data = trace_of(recorded(NEWEST), "saves").read_bytes()
    for end in range(100, len(data), 250):
        try:
            run = load(write_files(tmp_path, {"trace.zip": data[:end]}) / "trace.zip")
        except InputError as error:
            assert "cut off" in str(error)
        else:
            assert (end, run.count("passed")) == (end, 0)
            assert "cut off" in run.warnings[0]


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_cut_off_artifact(recorded, method, tmp_path):
    data = zipped(files_in(recorded(NEWEST), "results.json", "test-results"), method)
    run = load(write_files(tmp_path, {"artifact.zip": data[: len(data) * 2 // 3]}))
    assert outcomes(run) == OUTCOMES
    assert "artifact.zip is cut off or damaged" in run.warnings[0]


def test_a_blob_report_of_a_killed_job(recorded, tmp_path):
    ended = []

    def first_three(event):
        if len(ended) == 3:
            return None
        ended.extend([event] if event["method"] == "onTestEnd" else [])
        return event

    blob = with_events(recorded(NEWEST) / "blob-report" / "report.zip", first_three)
    run = load(write_files(tmp_path, {"report.zip": blob}))
    assert (run.count("passed"), run.count("failed"), run.count("not-run")) == (1, 2, 5)
    assert "tests may be missing" in run.warnings[0]


def test_a_newer_blob_version(recorded, tmp_path):
    def newer(event):
        if event["method"] == "onBlobReportMetadata":
            event["params"]["version"] = 9
        return event

    blob = with_events(recorded(NEWEST) / "blob-report" / "report.zip", newer)
    run = load(write_files(tmp_path, {"report.zip": blob}))
    assert outcomes(run) == OUTCOMES
    assert "newer blob version 9" in run.warnings[0]
