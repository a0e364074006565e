import pytest
from hypothesis import given
from hypothesis import strategies as st

from truegreen.core.redaction import Redactor, is_secret_name, secrets_in

MASKED = {
    "postgres://app:p@ss@db:5432/shop": "postgres://app:***@db:5432/shop",
    "sent Bearer abc123.def456": "sent Bearer ***",
    "sent Basic abc123.def456": "sent Basic ***",
    "got basic YWRhOlRyMHViNGRvcg==": "got basic ***",
    "Authorization: Basic c3RhZmY6Z2F0ZQ==": "Authorization: ***",
    "  - cookie: sid=1; theme=dark\n  - accept: */*": "  - cookie: ***\n  - accept: */*",
    "got eyJhbGciOiJIUzI1.eyJzdWIi.c2ln back": "got *** back",
    f"key ghp_{'a1' * 18}": "key ***",
    "-----BEGIN PRIVATE KEY-----\nMIIE\n-----END": "-----BEGIN PRIVATE KEY-----***-----END",
    "/save?page=2&access_token=abc&x=1": "/save?page=2&access_token=***&x=1",
    '{"user": "ann", "password": "two words"}': '{"user": "ann", "password": "***"}',
    r"{\"apiKey\":\"abc\"}": r"{\"apiKey\":\"***\"}",
    "const PASSWORD = 'abc';": "const PASSWORD = '***';",
    "DB_PASSWORD=abc npm start": "DB_PASSWORD=*** npm start",
    '- textbox "Password" [ref=e4]: abc': '- textbox "Password" [ref=e4]: ***',
    "await page.getByLabel('Password').fill('abc');": "await page.getByLabel('Password').fill('***');",
    'page.fill("#password", "abc")': 'page.fill("#password", "***")',
    "waiting for getByLabel('Password')\n- resolved to <input/>\n- fill(\"abc\")": (
        "waiting for getByLabel('Password')\n- resolved to <input/>\n- fill(\"***\")"
    ),
}


@pytest.mark.parametrize(("text", "masked"), MASKED.items())
def test_text_that_looks_secret(text, masked):
    assert Redactor().mask(text) == masked


@pytest.mark.parametrize(
    "text",
    [
        "http://localhost:3000/cart?page=2",
        "http://localhost:3000?email=ann@example.com",
        "Basic information",
        "SyntaxError: Unexpected token '<'",
        "getByLabel('Email').fill('ann@example.com')",
        "Your password is too short",
        "token = await login(user)",
    ],
)
def test_ordinary_text_stays(text):
    assert Redactor().mask(text) == text


@pytest.mark.parametrize(
    "spelling", ['a b&"é1', "a%20b%26%22%C3%A91", "a+b%26%22%C3%A91", r"a b&\"\u00e91", "a b&amp;&quot;é1"]
)
def test_a_known_secret_in_any_spelling(spelling):
    assert Redactor(['a b&"é1']).mask(f"got {spelling}!") == "got ***!"


def test_colour_codes_do_not_hide_a_secret():
    assert Redactor(["hunter-22"]).mask("hunter-\x1b[7m22\x1b[27m") == "***"


def test_the_longer_of_two_secrets_goes_first():
    assert Redactor(["secret-12", "secret-12-34"]).mask("secret-12-34") == "***"


def test_a_plain_word_is_masked_only_where_it_stands_alone():
    assert Redactor(["admin"]).mask('Fill "admin" at /admin/ in flask-admin') == (
        'Fill "***" at /admin/ in flask-admin'
    )


def test_names_keep_plain_words():
    assert Redactor(["manager", "hunter-22"]).mask_name("manager types hunter-22") == "manager types ***"


@given(st.text(st.characters(categories=["L", "N", "P", "S"], exclude_characters="*"), min_size=8))
def test_no_known_secret_survives(secret):
    assert Redactor([secret]).mask(f"→ {secret} ←") == "→ *** ←"


def test_a_minified_line_of_two_megabytes():
    code = "function f(e){return e.password.length>7&&check(e.secret,document.title,window.location)};"
    line = code * 23_000
    assert Redactor().mask(f"{line}a.fill(0);token='abc'") == f"{line}a.fill(0);token='***'"


def test_secret_names():
    names = ["X-Api-Key", "set-cookie", "db_pass", "clientSecret", "author", "keyboard", "shipping", "passed"]
    assert list(filter(is_secret_name, names)) == names[:4]


def test_secrets_in_json():
    data = {
        "credentials": {"user": "ann", "password": "a"},
        "tokens": ["b"],
        "headers": [{"name": "Cookie", "value": "c"}, {"name": "Accept", "value": "d"}],
    }
    assert list(secrets_in(data)) == ["a", "b", "c"]
