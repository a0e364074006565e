"""The same test twice, and its look-alikes."""

import pytest
from msgspec.structs import replace

from truegreen.review.cases.model import Case, Step


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            "A :: Open the cart / Add a mug => The mug is listed",
            "B :: open the cart. / Add a mug => the mug is listed.",
        ),
        (
            "Wrong password :: Open the login page / Enter a wrong password / Click Log in => An error is "
            "shown",
            "Incorrect password :: Go to the sign-in screen / Type an incorrect password / Press Sign in => "
            "An error appears",
        ),
        (
            "Remove an item :: The cart has a mug // Delete the mug from the cart => The cart is empty",
            "Delete a product :: A mug is in the basket // Remove the mug from the basket => The basket is "
            "empty",
        ),
        (
            "Hold lapses :: Stop at the payment page / Wait 21 minutes => The status is “Lapsed”",
            "Abandoned checkout :: Walk away before paying / Return twenty-one minutes later => It reads "
            "“Lapsed”",
        ),
        (
            "密码错误 :: 输入错误的密码 / 点击登录 => 提示密码错误",
            "输错密码 :: 填写不正确的密码 / 单击登陆按钮 => 页面显示密码有误",
        ),
        (
            "Błędne hasło :: Wpisz błędne hasło / Kliknij Zaloguj => Pojawia się komunikat o błędzie",
            "Złe hasło :: Wprowadź niepoprawne hasło / Naciśnij Zaloguj => Wyświetla się informacja o "
            "błędzie",
        ),
    ],
)
def test_duplicates(hits, first, second):
    assert [[quote.case for quote in hit.cases] for hit in hits("duplicate", first, second)] == [[1, 0]]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("点击最上方的标题 => 跳转至详情页", "点击最下方的标题 => 跳转至详情页"),
        ("点击上一页 => 上一页无法点击", "点击下一页 => 下一页无法点击"),
        ("Add 20 mugs => They are listed", "Add 21 mugs => They are listed"),
        ("Enter 7 characters => It is refused", "Enter 21 characters => It is refused"),
        (
            "Log in as a cashier / Open the report => It is denied",
            "Log in as an auditor / Open the report => It is denied",
        ),
        (
            "Leave the name empty / Save => An error is shown",
            "Leave the city empty / Save => An error is shown",
        ),
        (
            "The coupon is valid // Apply it => The total drops",
            "The coupon is not valid // Apply it => The total does not drop",
        ),
        ("Upload a.png => It is saved", "Upload a.gif => It is saved"),
        ("In Chrome :: Open the cart => It is listed", "In Firefox :: Open the cart => It is listed"),
        ("上传宽199、高400的图片 => 提示尺寸过小", "上传宽400、高199的图片 => 提示尺寸过小"),
        ("用微信支付订单 => 订单已支付", "用支付宝支付订单 => 订单已支付"),
        ("Wpisz kwotę 99,99 zł => Dostawa kosztuje 10 zł", "Wpisz kwotę 100 zł => Dostawa kosztuje 0 zł"),
        ("Pay with 4658 5931 0274 6188 => It is paid", "Pay with 5169 3140 7728 3563 => It is paid"),
        ("Print ::", "Export ::"),
    ],
)
def test_look_alikes(hits, first, second):
    assert hits("duplicate", first, second) == []


def test_a_copy_for_another_browser_is_none(hits):
    case = Case("T1", "Pay", (Step("Pay", "A receipt is sent"),), others={"Browser": "Edge", "Author": "A"})
    assert hits("duplicate", case, replace(case, others={"Browser": "Opera", "Author": "A"})) == []
    assert hits("duplicate", case, replace(case, others={"Browser": "Edge", "Author": "B"}))


def test_each_copy_names_the_first(hits):
    assert [hit.values["case"] for hit in hits("duplicate", *["Add a mug => It is listed"] * 4)] == ["T1"] * 3
