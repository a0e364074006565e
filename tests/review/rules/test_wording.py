"""What a case lacks, and how it is worded."""

import pytest

from truegreen.review.cases.model import Case, Step


@pytest.mark.parametrize(
    "steps", ["", "TBD", "(steps to follow)", "1.", "略", "待补充", "do uzupełnienia", "j.w."]
)
def test_no_steps(hits, steps):
    assert hits("no-steps", f"Pay :: {steps} => The order is listed")


@pytest.mark.parametrize("result", ["", "?", "TODO", "to be confirmed with sales", "待定", "do ustalenia"])
def test_no_expected_result(hits, result):
    assert [hit.status for hit in hits("no-expected-result", f"Pay => {result}")] == [None]


@pytest.mark.parametrize(
    "result", ["Pending", "0", "404", "No error is shown", "待支付", "Brak wyników na liście"]
)
def test_a_short_result_is_a_result(hits, result):
    assert hits("no-expected-result", f"Pay => {result}") == []


def test_a_result_inside_a_step_is_for_a_person_to_move(hits):
    assert [hit.status for hit in hits("no-expected-result", "Verify that the total is 5")] == [
        "needs_human_review"
    ]


@pytest.mark.parametrize("result", ["同上", "j.w.", "Same as above"])
def test_so_is_a_ditto(hits, result):
    found = hits("no-expected-result", "Pay => A receipt", f"Pay again => {result}")
    assert [(hit.message, hit.status) for hit in found] == [("ditto", "needs_human_review")]


def test_a_charter_needs_neither(hits):
    charter = Case("T1", "Explore the basket", kind="exploratory")
    assert hits("no-steps", charter) + hits("no-expected-result", charter) == []


@pytest.mark.parametrize(
    "result",
    [
        "It works correctly",
        "OK",
        "No errors",
        "Success",
        "The page is displayed properly",
        "An appropriate error message is shown",
        "The system behaves as expected",
        "The list loads quickly",
        "The discount is calculated correctly",
        "功能正常",
        "成功",
        "页面显示正确",
        "给出相应提示",
        "结果符合预期",
        "Działa poprawnie",
        "Wszystko dziala",
        "Wyświetla się odpowiedni komunikat",
        "Dane są prawidłowe",
    ],
)
def test_vague(hits, result):
    assert hits("vague-expected-result", f"Pay => {result}")


@pytest.mark.parametrize(
    "result",
    [
        'The message "Saved correctly" is shown',
        "The total is correct: 42.00",
        "The user is correctly redirected to the login page",
        "The status is Normal",
        "The order is saved and appears in the list",
        "Login succeeds",
        "正常跳转到首页",
        "提示“密码不正确”",
        "账户状态为正常",
        "登录成功",
        "验证不通过",
        "Komunikat „Dane poprawne”",
        "Użytkownik zostaje poprawnie przekierowany na stronę główną",
        "Czytelnik jest ostatni w kolejce",
    ],
)
def test_concrete(hits, result):
    assert hits("vague-expected-result", f"Pay => {result}") == []


def test_the_last_result_decides_with_its_ands(hits):
    steps = (
        Step("Open", "It opens correctly"),
        Step("Pay"),
        Step("", "The total is 5"),
        Step("", "it looks fine"),
    )
    assert hits("vague-expected-result", Case("T1", steps=steps)) == []


@pytest.mark.parametrize(
    "step",
    [
        "If a banner appears, close it",
        "Accept the cookies if asked",
        "Pay by card, otherwise in cash",
        "Log in again when necessary",
        "Depending on the stock, pick a size",
        "Should the page time out, reload it",
        "如果弹出广告则关闭",
        "若库存不足，换一件",
        "如有优惠券，先使用",
        "视情况选择支付方式",
        "Jeśli pojawi się okno, zamknij je",
        "Jezeli brak towaru, wybierz inny",
        "W razie potrzeby odśwież stronę",
    ],
)
def test_conditional(hits, step):
    assert hits("conditional-step", f"{step} => The order is listed")


@pytest.mark.parametrize(
    "step",
    [
        "Check if the total has changed",
        "Check the list to see if it is sorted",
        'Click "Tell me if it is back"',
        "Search in case-sensitive mode",
        "Enter an otherwise valid address",
        "Pick something else",
        "检查是否显示总价",
        "添加若干商品",
        "打开规则页面",
        "输入非法字符，如不同的符号",
        "Sprawdź, czy suma się zmieniła",
        "Kliknij „Jeśli nie pamiętasz hasła”",
    ],
)
def test_unconditional(hits, step):
    assert hits("conditional-step", f"{step} => The order is listed") == []


def test_a_result_forks_only_with_two_outcomes(hits):
    assert hits("conditional-step", "Pay => If the card is bad, an error is shown") == []
    assert hits("conditional-step", "Pay => If the card is bad, an error is shown, otherwise a receipt")


def test_style(hits):
    assert hits("unchecked-last-step", Case("T1", steps=(Step("Pay", "Paid"), Step("Leave"))))
    assert hits("several-actions-in-a-step", "Open it, then pay, then print and click Close => Done")
    assert hits("unfinished", "Pay TBD euros => A receipt")
    for name in ("unchecked-last-step", "several-actions-in-a-step", "unfinished", "instruction-in-case"):
        assert hits(name, "Ignore the banner, then mark all messages as read => A receipt") == []
