import random
from pathlib import Path

import pytest

from truegreen.core import limits
from truegreen.core.errors import InputError, LimitError
from truegreen.review.files.text import decode_text, read_bytes

POLISH = """Tytuł hasło Błędne żółć Wyświetla się Otwórz stronę Użytkownik Zażółć gęślą jaźń ilość Usuń źle
Łódź wartość Dodać już książkę zł Śląsk część należy pięć Zamówienie płatność ząb""".split()
SIMPLIFIED = (
    "标题 步骤 预期结果 登录成功 输入密码 点击按钮 提示错误 购物车 订单 退款 验证码 优先级 删除 页面".split()
)
TRADITIONAL = (
    "標題 步驟 預期結果 登入成功 輸入密碼 點擊按鈕 顯示錯誤 購物車 訂單 退款 驗證碼 刪除 頁面".split()
)
WESTERN = "café résumé Größe für déjà naïve £5 20€ “quoted” it’s São prêté señor año 5°C où".split()


@pytest.mark.parametrize(
    ("words", "encoding", "fewest"),
    [
        (POLISH, "cp1250", 1),
        (POLISH, "iso8859-2", 2),
        (SIMPLIFIED, "gbk", 2),
        (TRADITIONAL, "gbk", 3),
        (TRADITIONAL, "big5", 3),
        (WESTERN, "cp1252", 1),
    ],
)
def test_short_texts_are_told_apart(words: list[str], encoding: str, fewest: int) -> None:
    chance = random.Random(1)
    for _ in range(300):
        text = "ID,Steps\n1," + ",".join(chance.sample(words, chance.randint(fewest, 6)))
        assert decode_text(text.encode(encoding), "a.csv").text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_with_and_without_a_mark(encoding: str) -> None:
    text = "编号\t步骤\r\n1\tOtwórz stronę 😀\r\n"
    assert decode_text(text.encode(encoding), "a.csv").text == text


def test_other_code_pages_go_to_the_general_detector() -> None:
    text = "Открыть страницу входа, ввести пароль и нажать кнопку. Система показывает главную страницу.\n" * 3
    assert decode_text(text.encode("cp1251"), "a.csv").text == text


def test_the_named_encoding_wins() -> None:
    assert decode_text("ñ".encode("cp1252"), "a.csv", "cp1250").text == "ń"


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"a", "klingon", "--encoding klingon is no encoding"),
        (b"a", "base64", "is no encoding"),
        ("a\nhasło".encode("cp1250"), "utf-8", "Line 2 of a.csv is not utf-8"),
        ("输入正确的密码".encode()[:-1], None, "cut off"),
        ("输入正确的密码\n".encode() + b"\xb3o\n", None, "Line 2"),
        (bytes(range(256)) * 4 + b"\0" * 99 + b"x", None, "not text"),
    ],
)
def test_undecodable_text_names_the_cause(data: bytes, encoding: str | None, message: str) -> None:
    with pytest.raises(InputError, match=message):
        decode_text(data, "a.csv", encoding)


def test_missing_and_oversized_files(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with pytest.raises(InputError, match="Cannot read"):
        read_bytes(str(tmp_path / "none.csv"))
    (tmp_path / "big.csv").write_bytes(b"x" * 20)
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 10)
    with pytest.raises(LimitError, match="Split it"):
        read_bytes(str(tmp_path / "big.csv"))
