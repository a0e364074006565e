"""How claims are weighed against each other."""

import pytest

from tests.diagnosis.histories import change_of
from truegreen.diagnosis.causes import next_step
from truegreen.diagnosis.claim import Claim, Strength
from truegreen.diagnosis.grouping import follow_crashes, group
from truegreen.diagnosis.model import Missing
from truegreen.diagnosis.verdict import Verdict, weigh

APP, TEST, ENVIRONMENT, UNKNOWN = "app_regression", "test_problem", "environment", "unknown"
HINT, WEAK, FAIR, STRONG, PROOF = Strength
NO_TRACE, NO_DIFF = Missing("trace", "Turn tracing on"), Missing("diff", "Pass --base")


def claims(*pairs):
    return [Claim(kind, "unexplained", strength, f"It is {kind}.") for kind, strength in pairs]


def verdict(classification, *keys, cause="unexplained", commits=()):
    return Verdict(classification, cause, "high", "Summary.", [], list(commits), list(keys))


@pytest.mark.parametrize(
    ("made", "classification", "confidence"),
    [
        ([(APP, PROOF)], APP, "high"),
        ([(TEST, STRONG)], TEST, "high"),
        ([(ENVIRONMENT, FAIR)], ENVIRONMENT, "medium"),
        ([(APP, WEAK)], APP, "low"),
        ([(UNKNOWN, HINT)], UNKNOWN, "low"),
        ([(APP, WEAK), (TEST, STRONG)], TEST, "high"),
        ([(APP, FAIR), (TEST, STRONG)], TEST, "medium"),
        ([(TEST, STRONG), (APP, STRONG)], UNKNOWN, "low"),
        ([(APP, FAIR), (ENVIRONMENT, FAIR)], UNKNOWN, "low"),
        ([(TEST, FAIR), (ENVIRONMENT, FAIR), (APP, FAIR)], UNKNOWN, "low"),
        ([(TEST, WEAK), (APP, WEAK)], APP, "low"),
        ([(TEST, WEAK), (ENVIRONMENT, WEAK), (APP, WEAK)], APP, "low"),
        ([(ENVIRONMENT, STRONG), (TEST, STRONG)], ENVIRONMENT, "medium"),
        ([(UNKNOWN, STRONG), (APP, FAIR)], UNKNOWN, "low"),
        ([(UNKNOWN, STRONG), (APP, STRONG)], APP, "high"),
    ],
)
def test_the_strongest_claim_wins_but_no_tie_hides_a_bug(made, classification, confidence):
    found = weigh(claims(*made), [], True)
    assert (found.classification, found.confidence) == (classification, confidence)


@pytest.mark.parametrize(
    ("strength", "missing", "confidence"),
    [
        (STRONG, [NO_TRACE], "medium"),
        (STRONG, [NO_DIFF], "medium"),
        (STRONG, [NO_TRACE, NO_DIFF], "low"),
        (PROOF, [NO_TRACE, NO_DIFF], "medium"),
    ],
)
def test_a_missing_source_lowers_the_confidence(strength, missing, confidence):
    assert weigh(claims((APP, strength)), missing, True).confidence == confidence


def test_a_suspect_from_a_guessed_range_lowers_the_confidence():
    [claim] = claims((APP, PROOF))
    claim.suspects = [change_of("Edit", "a = 1;", "a = 2;")]
    assert weigh([claim], [], False).confidence == "medium"


def test_a_split_tells_both_sides_and_what_would_decide():
    found = weigh(claims((TEST, STRONG), (APP, STRONG)), [NO_TRACE], True)
    assert found.cause == "conflicting-evidence"
    assert f"For the test: It is {TEST}. For the app: It is {APP}." in found.summary
    assert "at the last green commit" in found.would_decide[0]
    assert found.would_decide[-1] == "Turn tracing on."


def test_a_regression_is_never_told_to_run_again():
    assert "run the tests again" in next_step("gateway-error", ENVIRONMENT, [], False)
    assert next_step("gateway-error", APP, [], True).startswith("Fix the app, starting from the cited hunk.")
    assert next_step("gateway-error", APP, [], False).startswith("Fix the app. ")


def test_shared_keys_chain_failures_of_one_class_into_a_group():
    verdicts = [
        verdict(TEST, "a"),
        verdict(APP, "a"),
        verdict(APP, "b"),
        verdict(APP, "a", "b"),
        verdict(APP),
    ]
    assert group(verdicts) == [[1, 2, 3], [4], [0]]


def test_tests_that_find_a_crashed_server_gone_join_its_regression():
    crash = verdict(APP, "crash localhost:80", cause="server-crash", commits=["c0ffee"])
    after, elsewhere = (verdict(ENVIRONMENT, f"server-unreachable localhost:{port}") for port in (80, 81))
    follow_crashes([crash, after, elsewhere])
    assert (after.classification, after.suspect_commits) == (APP, ["c0ffee"])
    assert group([crash, after, elsewhere]) == [[0, 1], [2]]
