import click
import pytest

from tests.review.views.reviews import HOSTILE, outcome, unchecked
from truegreen.core.terminal import columns, wrapped
from truegreen.core.text import one_line, printable
from truegreen.review.views.text import to_text


@pytest.fixture(autouse=True)
def _wide(monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")


def test_it_opens_with_the_verdict_the_counts_and_the_gaps():
    assert one_line(to_text(outcome().review, False).partition("\n\n")[0]) == (
        "Block: 3 errors must be fixed Score 61 of 100 "
        "Reviewed: 4 cases, 5 steps, 5 requirements, project shop, version 2.1 "
        "Findings: 3 errors, 1 warning, 1 needs human review, 2 unknown, 1 suggestion, "
        "1 overruled by an expert; 1 rule not checked "
        "Coverage: 1 of 5 requirements covered; 1 with no case (R4); 1 unproven (R2); "
        "1 likely covered (R3); 1 unknown (R5)"
    )


@pytest.mark.parametrize(
    "lines",
    [
        "  qa/cases.xlsx, sheet Cart: Excel, cp1250, header in row 1, 4 cases, 5 steps\n"
        "    Id = A: Key; Expected result = F: Outcome; other columns = G: Owner\n",
        "TCR-003 vague-expected-result  error, 1 finding, common layer, changed by the project\n"
        "  TC-4 (cases.xlsx, sheet Cart, row 5): “Works fine”\n"
        "    Say what is seen.\n\n",
        "    It repeats another.\n    see TC-1 (cases.xlsx, sheet Cart, row 2): “Pay by card”\n",
        "  [needs human review] R3 (spec.md, line 12): “Refund in time.”\n",
        "warning, 1 finding (1 unknown), version layer\n  [unknown] The file names no host.\n",
        "Suggestions\n  TCR-020 long-title: 1\n",
        "Not checked\n  TCR-030 wrong-actor: It needs an agent.\n",
        "\nVersions: truegreen 0.1.0, checklist 1.2.0\n",
    ],
)
def test_it_shows(lines):
    assert lines in to_text(outcome().review, False)


def test_advice_and_overruled_findings_are_only_counted():
    text = to_text(outcome().review, False)
    assert "Shorten the title" not in text and "An expert cleared it" not in text


def test_a_large_review_stays_short():
    review = outcome(vague=2000).review
    review.sources *= 300
    text = to_text(review, False)
    assert text.count("Say what is seen.") == 10
    assert "1,990 more findings are in --format" in text and "295 more: see --format" in text
    assert len(text.splitlines()) < 80


def test_nothing_checked_does_not_look_like_all_is_well():
    text = to_text(unchecked().review, False)
    assert text.startswith("Review: nothing failed, but not everything was checked\nNo score: There are no")
    assert "no findings; 1 rule not checked" in text and "Coverage: not checked" in text


@pytest.mark.parametrize(
    ("language", "headline", "place"),
    [
        ("zh", "不通过：有 3 个错误必须修改", "TC-4（cases.xlsx，工作表 Cart，第 5 行）"),
        ("pl", "Blokada: trzeba poprawić 3 błędy", "TC-4 (cases.xlsx, arkusz Cart, wiersz 5)"),
    ],
)
def test_languages(language, headline, place):
    text = to_text(outcome(language).review, False)
    assert text.startswith(headline) and place in text


def test_their_text_cannot_steer_the_terminal_or_start_a_line():
    review = outcome(extra=HOSTILE).review
    coloured, text = to_text(review, True), to_text(review, False)
    assert "\x1b[31m\x1b]" not in coloured and coloured != text == click.unstyle(coloured)
    assert printable(text) == text and "onerror=alert(1)" in text
    assert "# heading\n- item" not in text


def test_chinese_fits_the_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    text = to_text(outcome("zh", extra="余额不足时，页面提示“请先充值”。" * 4).review, False)
    body = [line for line in text.splitlines() if line.startswith(" ")]
    assert 55 < max(map(columns, body)) <= 60


def test_chinese_breaks_between_characters_but_not_inside_its_punctuation():
    assert wrapped("余额不足，提示“请先充值”。ok 见 需求/规则.md", 8) == [
        "余额不",
        "足，提示",
        "“请先充",
        "值”。ok",
        "见 需求/",
        "规则.md",
    ]
    assert wrapped("请先打开 需求/规则.md", 14) == ["请先打开", "需求/规则.md"]
    assert wrapped("zażółć gęślą jaźń a/very/long/path", 12) == ["zażółć gęślą", "jaźń", "a/very/long/path"]
