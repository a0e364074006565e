import pytest

from tests.review.views.parsing import parsed
from tests.review.views.reviews import AS_TEXT, HOSTILE, outcome, unchecked
from truegreen.review.views.markdown import to_markdown


def rows(review):
    cells = [text for tag, text in parsed(to_markdown(review))[0] if tag == "td"]
    return " / ".join(cells)


def test_findings_and_coverage_are_tables_with_the_gaps_first():
    cells = rows(outcome().review)
    assert "TC-4 / cases.xlsx, sheet Cart, row 5 / Works fine / Say what is seen." in cells
    assert "[needs human review] How long is in time?" in cells
    assert "✕ uncovered / R4 / Log it. /  / ! unproven / R2 / A coupon takes 10% off. / TC-4" in cells
    assert cells.endswith("✓ covered / R1 / A card pays at once. / TC-1, TC-2")


@pytest.mark.parametrize("language", ["en", "zh", "pl"])
def test_their_text_stays_text_and_inside_its_cell(language):
    calm, _ = parsed(to_markdown(outcome(language, extra=" calm").review))
    markdown = to_markdown(outcome(language, extra=f" {HOSTILE}").review)
    blocks, markup = parsed(markdown)
    assert [tag for tag, _ in blocks] == [tag for tag, _ in calm]
    assert markup == {"strong_open", "strong_close"}
    assert ("td", f"Works fine {AS_TEXT}") in blocks and ("td", f"TC-4 {AS_TEXT}") in blocks


def test_a_cut_is_told():
    markdown = to_markdown(outcome(vague=500).review)
    assert markdown.count("Say what is seen.") == 50
    assert "450 more findings are in" in markdown and "TC-11 and 492 more" in markdown


@pytest.mark.parametrize(
    ("language", "title"), [("en", "Not checked"), ("zh", "未检查"), ("pl", "Nie sprawdzono")]
)
def test_what_was_not_checked_comes_first(language, title):
    blocks, _ = parsed(to_markdown(unchecked(language).review))
    assert next(text for tag, text in blocks if tag == "h3") == title
