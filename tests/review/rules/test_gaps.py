"""What the cases of a requirement leave untried."""

import pytest


@pytest.mark.parametrize(
    ("rule", "far", "near"),
    [
        ("A name must have at most 20 characters.", "Enter 5 characters", "Enter 21 characters"),
        ("Files must not exceed 5 MB.", "Upload 1 MB", "Upload 5120 KB"),
        ("Orders over $100 ship free.", "Order for $300", "Order for $100.01"),
        ("The account locks after 5 failed attempts.", "Fail 2 times", "Fail a fifth time"),
        ("单笔转账不得超过5万元。", "转账100元", "转账50000元"),
        ("Zwrot jest możliwy do 14 dni od zakupu.", "Zwróć po 3 dniach", "Zwróć po 15 dniach"),
    ],
)
def test_missing_boundary(hits, rule, far, near):
    assert [hit.requirements for hit in hits("missing-boundary", f"{far} => Saved", rule=rule)] == [("R-1",)]
    assert hits("missing-boundary", f"{far} => Saved", f"{near} => Saved", rule=rule) == []


def test_a_range_has_two_edges(hits):
    (hit,) = hits(
        "missing-boundary", "Enter 8 characters => Saved", rule="A password has 8 to 64 characters."
    )
    assert hit.values["limit"] == "64 characters"


@pytest.mark.parametrize(
    "rule",
    ["Delivery costs $5.", "A page must load within 2 seconds.", "Logs are kept for at least 3 years."],
)
def test_a_price_or_a_promise_has_no_edge_to_try(hits, rule):
    assert hits("missing-boundary", "Order => Saved", rule=rule) == []


@pytest.mark.parametrize(
    ("rule", "refusal"),
    [
        ("Only a manager may refund.", "The button is disabled"),
        ("The e-mail address is required.", "Nothing is saved"),
        ("已发货的订单不得取消。", "提示“无法取消”"),
        ("Hasło musi mieć co najmniej 8 znaków.", "Konto nie powstaje"),
    ],
)
def test_missing_negative_case(hits, rule, refusal):
    assert hits("missing-negative-case", "Try => It is saved", rule=rule)
    assert hits("missing-negative-case", "Try => It is saved", f"Try again => {refusal}", rule=rule) == []


def test_a_rule_that_rules_nothing_out_needs_none(hits):
    assert (
        hits("missing-negative-case", "Pay => A receipt is sent", rule="The shop must send a receipt.") == []
    )


def test_a_case_that_makes_up_the_value_is_named(hits):
    cases = (
        "Wait => The basket is emptied after 45 minutes",
        "Wait for the configured time => The basket is emptied",
    )
    found = hits("undefined-value", *cases, rule="An idle basket is emptied after a certain time.")
    assert [(hit.message, hit.values.get("value")) for hit in found] == [
        ("", None),
        ("assumed", "45 minutes"),
    ]


def test_so_is_one_that_tries_a_value_of_the_open_kind(hits):
    cases = ("Put 3 mugs in / Stay idle for 25 minutes => The basket is emptied", "Put 3 mugs in => Saved")
    found = hits("undefined-value", *cases, rule="An idle basket is emptied after TBD minutes.")
    assert [hit.values.get("value") for hit in found] == [None, "25 minutes"]
