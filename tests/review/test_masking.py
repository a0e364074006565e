"""What is reported as real, what is only masked, and what is left alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from truegreen.review.cases.model import Case, Step
from truegreen.review.linking import linked
from truegreen.review.masking import mask, masked_requirement, masked_suite
from truegreen.review.requirements.model import Requirement
from truegreen.review.sensitive import secrets_in


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        ("card", "Pay with {}", "4658 5931 0274 6188"),
        ("card", "卡号{}，提交", "6217002870045196381"),
        ("national_id", "身份证号：{}", "420111199107234178"),
        ("national_id", "PESEL {}.", "85071934658"),
        ("national_id", "SSN: {}", "536-72-9184"),
        ("national_id", "dowód osobisty {}", "CDK483920"),
        ("bank_account", "Send to {} now", "IE34 AIBK 9340 8627 5160 93"),
        ("bank_account", "rachunek {}", "61 1090 1014 7351 0712 1981 2874"),
        ("phone", "输入手机号{}登录", "15871426093"),
        ("phone", "tel. {} (Halina)", "604 817 293"),
        ("phone", "Call {}", "+44 7831 462 957"),
        ("email", "Write to {}.", "niamh.garrihy84@gmail.com"),
        ("password", "Log in as j.p, password {}", "Fetl0ck!Maple72"),
        ("password", "生产环境账号 admin，密码：{}", "Admin2024"),
        ("card", "card no.{}", "5425233430109903"),
        ("card", "Pay the order with {}", "4556737586899855"),
        ("phone", "tel.{}", "601734928"),
        ("phone", "手机号{}", "１３９１７４６２８３８"),
        ("password", 'Log in with the password: "{}"', "Zr7,kW4!nB9q"),
        ("password", "Login jan, hasło: {}", "Zażółć#91x"),
        ("password", "Log in with password: {}; then pay", "Zr7k;W4!nB9q"),
        ("token", "Authorization: Bearer {}", "skl_7Qm2xVd94KpLz0RbT6wYc3HnE8uJfA51"),
        ("token", "Connect to postgres://shop:{}@db/shop", "k9Trw2"),
    ],
)
def test_real(kind, text, value):
    assert [(one.kind, one.value, one.is_real) for one in secrets_in(text.format(value))] == [
        (kind, value, True)
    ]
    assert mask(text.format(value)) == text.format("***")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Pay with the card {}", "4111 1111 1111 1111"),
        ("Pay with the card {}", "4242424242424242"),
        ("手机号 {}", "13800138000"),
        ("Phone {}", "+1 202 555 0143"),
        ("password: {}", "Test1234!"),
        ("Open order {}", "4658593102746188"),
        ("Register with the new password {}", "Zq7!kkTr92"),
        ("Enter the invalid PESEL {}", "85071934650"),
    ],
)
def test_stock_data_is_masked_and_not_reported(text, value):
    assert not any(one.is_real for one in secrets_in(text.format(value)))
    assert mask(text.format(value)) == text.format("***")


@pytest.mark.parametrize(
    "text",
    [
        "Open order 4658593102746189",
        "订单号 202503180915220047",
        "Write to anna@example.com",
        "password: <from the vault>",
        "password ${ADMIN_PWD}, card **** 4242, 138****0000",
        "Enter the password (e.g., a short one) and press Login/Continue",
        "The password field is empty",
        "Hasło zostało zmienione",
        "Choose the Basic subscription.",
        "On 2025-03-20 14:00:00 pay 1 200 000,50 zł",
    ],
)
def test_the_rest_is_left_alone(text):
    assert mask(text) == text


def test_a_value_is_masked_in_every_cell_and_every_case():
    secret = "Fetl0ck!Maple72"
    first = Case("1", steps=(Step("Enter the password", data=secret),), others={"Actual": f"Typed {secret}."})
    second = Case("2", f"Paste {secret}", references=(secret,))
    assert "Maple" not in repr(masked_suite(linked([first, second], None)))


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("手机号:13912765436,13712765439", "手机号:***,***"),
        ("phone 13912765438 and mailbox 13912765438@qq.com", "phone *** and mailbox ***"),
        ("password: Xk9#mQ2vLp, then password: Xk9#mQ2vLp7", "password: ***, then password: ***"),
    ],
)
def test_several_values(text, masked):
    assert mask(text) == masked


def test_an_id_and_a_sheets_name_are_masked_too():
    case = Case("420111199107234178", "登录", sheet="jan.kowalski@gmail.com", row=4)
    (masked,) = masked_suite(linked([case], None)).cases
    assert (masked.id, masked.sheet) == ("*** row 4", "***")


def test_a_requirement_keeps_the_companys_own_contacts():
    rule = Requirement(
        "R", "The footer shows +48 604 817 293 and jan.nowak@sklep.pl, never PESEL 85071934658."
    )
    assert masked_requirement(rule).text == rule.text.replace("85071934658", "***")


@given(st.text(st.sampled_from("0123456789 -+@.:aZ!密码卡号\n"), max_size=60))
def test_masking_only_takes_away(text):
    rest = iter(text)
    assert all(character in rest for character in mask(text).replace("***", ""))
