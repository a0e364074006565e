"""Limits with no value, rules that conflict, and the command that prints them."""

import re

import pytest

from tests.skills.making import put
from tests.support.commands import document, truegreen
from truegreen.review.requirements.engine import examined
from truegreen.review.requirements.model import Requirement


def marked(*texts):
    return examined([Requirement(f"R{at}", text, f"Part {at}") for at, text in enumerate(texts)])


@pytest.mark.parametrize(
    "text",
    [
        "The number of attempts is limited.",
        "Uploads must not exceed the maximum size.",
        "After 5 failures the account is locked for a certain period.",
        "Large orders need approval.",
        "Session timeout | TBD",
        "The link is valid for X hours.",
        "单日提现金额不得超过上限。",
        "连续输错多次后锁定一段时间。",
        "保存期限待定。",
        "Liczba prób jest ograniczona.",
        "Sesja wygasa po określonym czasie.",
        "Kwota nie może przekroczyć limitu.",
    ],
)
def test_a_limit_without_a_value_is_given_in_the_sources_words(text):
    (rule,) = marked(text)
    assert rule.to_confirm
    assert all(words in text for words in rule.to_confirm)


@pytest.mark.parametrize(
    "text",
    [
        "The limit is five attempts.",
        "Access is limited to staff.",
        "A page loads within a reasonable time (2 seconds).",
        "There is no limit on reads.",
        "An order above the customer's credit limit is held.",
        'The message "Too many attempts" is shown.',
        "订单状态变为待确认状态。",
        "提现上限为五千元。",
        "Limit wynosi 500 zł.",
    ],
)
def test_nothing_is_open(text):
    assert marked(text)[0].to_confirm == []


def test_another_rule_may_give_the_value():
    use = "A transfer above the daily limit is refused."
    assert marked(use)[0].to_confirm
    assert marked(use, "The daily limit is $500.")[0].to_confirm == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("A password must have at least 8 characters.", "Passwords shorter than 12 characters are refused."),
        (
            "After 5 failures an account is locked for 15 minutes.",
            "An account stays locked for an hour after 5 failures.",
        ),
        ("Guests can post reviews.", "Guests must not post reviews."),
        ("Only a manager may approve refunds.", "A cashier may approve refunds."),
        ("未支付订单30分钟后自动取消。", "订单15分钟未支付则取消。"),
        ("Zwrot jest możliwy w ciągu 14 dni.", "Towar można zwrócić w ciągu 30 dni."),
    ],
)
def test_rules_that_conflict_name_each_other(first, second):
    assert [one.conflicts_with for one in marked(first, "The footer shows the address.", second)] == [
        ["R2"],
        [],
        ["R0"],
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("A password has at least 8 characters.", "A password has at most 64 characters."),
        ("A session ends after 1 hour.", "A session ends after 60 minutes."),
        ("A student may borrow up to 5 books.", "A teacher may borrow up to 20 books."),
        ("A standard visit lasts 15 minutes.", "A surgical visit lasts 45 minutes."),
        ("图片大小不得超过5MB。", "视频大小不得超过50MB。"),
    ],
)
def test_look_alikes(first, second):
    assert [one.conflicts_with for one in marked(first, second)] == [[], []]


SPEC = """# Konto

## Wymagania

- Sesja wygasa po określonym czasie.
- Hasło musi mieć co najmniej 8 znaków.
"""


def test_no_value_that_the_source_lacks_is_in_the_output(tmp_path):
    rules = document(put(tmp_path, {"spec.md": SPEC}), "requirements", "spec.md")["requirements"]
    assert [(one["line"], one["to_confirm"]) for one in rules] == [
        (5, ["Sesja wygasa po określonym czasie"]),
        (6, []),
    ]
    assert re.findall(r"\d+", str([{**one, "line": None} for one in rules])) == ["8"]


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"spec.md": "# Notes\n\nWe met on Monday.\n"}, "No rule was found in spec.md"),
        ({"spec.json": "[1]"}, "is no list of requirements"),
        ({"spec.json": '{"schema_version": 2, "requirements": []}'}, "newer than this truegreen"),
    ],
)
def test_a_file_with_no_rules_is_an_error(tmp_path, files, told):
    assert told in truegreen(put(tmp_path, files), "requirements", *files, code=2).stderr
