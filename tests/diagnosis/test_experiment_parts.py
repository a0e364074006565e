"""The parts of experiments that need no browser. tests/repair/ runs them whole."""

from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from truegreen.diagnosis.experiments.bisecting import bisect
from truegreen.diagnosis.experiments.conclusions import concluded
from truegreen.diagnosis.experiments.lab import OutOfTime, Trial
from truegreen.diagnosis.experiments.procedure import Results
from truegreen.diagnosis.experiments.subject import runs_against_luck
from truegreen.diagnosis.experiments.target import why_fixed
from truegreen.diagnosis.verdict import Verdict
from truegreen.git.repo import Repo

LAB = SimpleNamespace(
    red="red",
    head="red",
    name_of=str,
    checkout=Repo("/shop"),
    worktree=Repo("/lab/shop"),
    inquiry=SimpleNamespace(is_app_apart=False),
)


@pytest.fixture
def history(git_repo):
    return Repo(str(git_repo.path)), [git_repo.commit(f"Commit {number}") for number in range(17)]


def search(history, first_bad, suspects=(), skipped=()):
    (repo, shas), tried = history, []

    def is_bad(sha):
        tried.append(number := shas.index(sha))
        return None if number in skipped else number >= first_bad

    found = bisect(repo, shas[0], shas[-1], [shas[number] for number in suspects], is_bad)
    return [shas.index(sha) for sha in found.candidates], len(tried)


def test_any_commit_is_found_by_halving(history):
    assert [search(history, bad) for bad in range(1, 17)] == [([bad], 4) for bad in range(1, 17)]


def test_a_right_suspect_takes_two_runs_and_a_wrong_one_does_no_harm(history):
    assert search(history, 11, suspects=[11]) == ([11], 2)
    assert search(history, 3, suspects=[11, 14])[0] == [3]


def test_a_commit_that_does_not_start_is_skipped(history):
    assert search(history, 11, skipped=[8, 12])[0] == [11]
    assert search(history, 11, skipped=[10])[0] == [11, 10]


def test_a_culprit_on_a_merged_branch_is_found(git_repo):
    base = git_repo.commit("Start")
    git_repo.git("checkout", "--quiet", "-b", "side")
    culprit = git_repo.commit("Break")
    git_repo.git("checkout", "--quiet", "main")
    git_repo.commit("Other")
    git_repo.git("merge", "--quiet", "--no-edit", "side")
    repo = Repo(str(git_repo.path))
    assert bisect(
        repo, base, repo.resolve("HEAD"), [], lambda sha: repo.is_ancestor(culprit, sha)
    ).candidates == [culprit]


def test_what_is_known_when_time_runs_out_is_kept(history):
    (repo, shas), answers = history, [True]

    def is_bad(sha):
        if not answers:
            raise OutOfTime
        return answers.pop()

    found = bisect(repo, shas[0], shas[-1], [], is_bad)
    assert (found.ran_out, set(found.candidates)) == (True, set(shas[1:9]))


@pytest.mark.parametrize(("failures", "passes", "runs"), [(4, 0, 2), (3, 3, 6), (1, 3, 16)])
def test_the_rarer_a_failure_the_more_passes_it_takes(failures, passes, runs):
    assert runs_against_luck(failures, passes) == runs


@pytest.mark.parametrize(
    ("url", "places", "why"),
    [
        ("https://user:pw@192.0.2.1/", (), "The tests run against the deployed app at 192.0.2.1"),
        ("file:///shop/index.html", (), "The tests open a file outside the worktree"),
        ("file:///lab/shop/index.html", ("/shop-docs",), ""),
        (
            "file:///lab/shop/index.html",
            ("/shop/server.js",),
            "The tests start a program from your checkout, by an absolute path",
        ),
    ],
)
def test_an_app_that_cannot_vary_is_noticed(url, places, why):
    assert why_fixed(LAB, Trial("red", None, "", "", 0, frozenset(places)), urlsplit(url)) == why


@pytest.mark.parametrize(
    ("said", "results", "wanted"),
    [
        ("environment gateway-error", {"culprits": ["c"], "side": "app"}, "app_regression gateway-error"),
        ("unknown unexplained", {"culprits": ["c"], "side": "both"}, "app_regression wrong-value"),
        ("test_problem fixed-date", {"culprits": ["c"], "side": "app"}, "app_regression wrong-value"),
        ("app_regression wrong-value", {"culprits": ["c"], "side": "tests"}, "test_problem test-edit"),
        (
            "app_regression server-error",
            {"culprits": ["c"], "side": "tests", "at_base": "absent"},
            "app_regression server-error",
        ),
        ("test_problem shared-state", {"culprits": ["c"], "side": "app"}, "app_regression wrong-value"),
        (
            "app_regression server-error",
            {"at_base": "failed", "is_base_sure": True, "has_no_commits": True},
            "app_regression server-error",
        ),
        ("unknown value-changed", {"culprits": ["c"], "side": "app"}, "unknown value-changed"),
        ("test_problem fixed-date", {"at_base": "failed", "is_base_sure": True}, "test_problem fixed-date"),
        ("app_regression wrong-value", {"at_base": "failed"}, "unknown older-than-base"),
        (
            "app_regression wrong-value",
            {"at_base": "failed", "is_base_sure": True, "stale_dependencies": "yarn.lock"},
            "app_regression wrong-value",
        ),
        (
            "app_regression wrong-value",
            {"at_red": "flaky", "at_base": "flaky", "is_base_sure": True},
            "unknown intermittent",
        ),
        ("app_regression wrong-value", {"at_red": "broken"}, "app_regression wrong-value"),
    ],
)
def test_results_outrank_the_rules_only_as_far_as_they_reach(said, results, wanted):
    verdict = concluded(
        Verdict(*said.split(), "medium", "", []), Results(**results), LAB, "", was_flaky=False
    )
    assert f"{verdict.classification} {verdict.cause}" == wanted
