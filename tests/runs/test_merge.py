"""Forms of one run count once, and shards add up."""

import json
from itertools import combinations

import pytest

from tests.support.recordings import FORMS, NEWEST, RELEASES, trace_of
from tests.support.runs import OUTCOMES, RED, json_report, load, outcomes, traces, with_events
from tests.support.zips import files_in, unzipped, write_files, zipped


@pytest.mark.parametrize("release", [RELEASES[0], NEWEST])
@pytest.mark.parametrize("forms", list(combinations(FORMS, 2)), ids="+".join)
def test_two_forms_count_once(recorded, release, forms):
    run = load(*(recorded(release) / form for form in forms))
    assert outcomes(run) == OUTCOMES
    assert {title: len(found) for title, found in traces(run).items()} == dict.fromkeys(RED, 1)


@pytest.mark.parametrize("form", FORMS)
def test_a_form_and_its_zip_count_once(recorded, form, tmp_path):
    source = recorded(NEWEST)
    write_files(tmp_path, {"artifact.zip": zipped(files_in(source, form))})
    assert outcomes(load(source / form, tmp_path)) == outcomes(load(source / form))


def test_a_folder_and_a_trace_in_it_count_once(recorded):
    source = recorded(NEWEST)
    assert outcomes(load(trace_of(source, "saves"), source / "test-results")) == RED


def test_two_runs_that_are_both_named_both_count(recorded):
    run = load(recorded("1.40.1") / "results.json", recorded("1.66.1") / "results.json")
    assert run.count("failed") == 10


def test_a_report_lends_the_attachments_that_another_has_lost(recorded, tmp_path):
    source = recorded(NEWEST)
    run = load(write_files(tmp_path, files_in(source, "results.json", "blob-report")))
    assert (run.form, traces(run)) == ("json", traces(load(source)))


def shard(blob, current, total):
    """The recorded blob report, with only every `total`th test in it."""
    lines = map(json.loads, unzipped(blob)["report.jsonl"].splitlines())
    ids = sorted({event["params"]["testId"] for event in lines if event["method"] == "onTestBegin"})
    others = set(ids) - set(ids[current - 1 :: total])

    def prune(suite):
        for key in {"entries", "tests", "suites"} & suite.keys():
            suite[key] = [prune(entry) for entry in suite[key] if entry.get("testId") not in others]
        return suite

    def edit(event):
        params = event.get("params") or {}
        if event["method"] == "onBlobReportMetadata":
            params["shard"] = {"current": current, "total": total}
        elif event["method"] == "onProject":
            prune(params["project"])
        return None if params.get("test", params).get("testId") in others else event

    return with_events(blob, edit)


def shards(recorded, release, numbers):
    blob = recorded(release) / "blob-report" / "report.zip"
    return {f"blob-report-{n}/report-{n}.zip": shard(blob, n, 3) for n in numbers}


@pytest.mark.parametrize("release", RELEASES)
def test_shards_add_up(recorded, release, tmp_path):
    write_files(tmp_path, shards(recorded, release, [1, 2, 3]))
    for run in (load(tmp_path), load(project=tmp_path)):
        assert (outcomes(run), run.missing_shards()) == (OUTCOMES, [])
        assert traces(run) == traces(load(recorded(release)))


@pytest.mark.parametrize("release", [RELEASES[0], NEWEST])
def test_a_missing_shard(recorded, release, tmp_path):
    run = load(write_files(tmp_path, {"all.zip": zipped(shards(recorded, release, [1, 3]))}))
    assert (run.missing_shards(), len(run.results)) == ([(2, 3)], 5)


def test_a_shard_that_ran_an_hour_earlier_is_kept_and_its_setup_counts_once(tmp_path):
    for number in (1, 2):
        start = f"2025-01-01T0{number}:00:00Z"
        config = {"rootDir": "/ci", "shard": {"current": number, "total": 2}}
        report = json_report(
            {"status": "passed", "startTime": start}, config=config, stats={"startTime": start}
        )
        write_files(tmp_path, {f"{number}.json": report})
    run = load(project=tmp_path)
    assert (run.shards, outcomes(run)) == ({(1, 2), (2, 2)}, {"pays": "passed"})
