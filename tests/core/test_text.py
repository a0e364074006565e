import pytest
from hypothesis import given
from hypothesis import strategies as st

from truegreen.core import text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_decode(encoding):
    assert text.decode("€ › 茶".encode(encoding)) == "€ › 茶"


def test_decode_replaces_what_is_no_text():
    assert text.decode(b"caf\xe9") == "caf\ufffd"


def test_printable_drops_what_could_forge_output():
    forged = "\x1b[31ma\x1b]8;;http://x\x07b\r\x08\u202ec\ud83d\n\td"
    assert text.printable(forged) == "abc\n\td"


@given(st.text(), st.integers(1, 20))
def test_shorten(value, limit):
    short = text.shorten(value, limit)
    assert short == value if len(value) <= limit else len(short) <= limit and value.startswith(short[:-1])


def test_wording():
    assert (text.counted(1, "test"), text.counted(1200, "test")) == ("1 test", "1,200 tests")
    assert (text.seconds(250), text.seconds(1500)) == ("250 ms", "1.5 s")
    assert (text.first_line("\n a \nb"), text.one_line(" a \n b ")) == ("a", "a b")


@pytest.mark.parametrize(
    ("other", "same"),
    [
        ("D:\\ci\\e2e\\a.ts", True),
        ("./a.ts", True),
        ("unit/a.ts", False),
        ("e2e/data.ts", False),
        ("", False),
    ],
)
def test_same_file(other, same):
    assert text.same_file("e2e/a.ts", other) is same
