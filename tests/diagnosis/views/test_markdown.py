import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from truegreen.core.markdown import block, code, plain
from truegreen.diagnosis.views.markdown import to_markdown

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
TRICKY = st.text("ab1 \n`*_[]()<>!#&|~\\-+.=@:/$;")


def inline_tokens(markdown):
    return [child for token in PARSER.parse(markdown) for child in token.children or ()]


def test_each_group_has_its_cause_next_step_and_evidence(demo):
    first = to_markdown(demo[0]).split("\n### ")[1]
    assert first.startswith("G1 App regression: value-drift (high confidence)")
    assert "- **Next:** Restore the old value." in first
    assert "```diff\n" in first
    assert "+const SHIPPING_FEE = 5950;" in first


@pytest.mark.parametrize("word", ["lengthy ", "长文本"])
def test_a_failure_stays_within_about_800_tokens(with_text, word):
    for group in to_markdown(with_text(word * 2_000)).split("\n### ")[3:]:
        assert len(group.encode()) / 3 <= 850


def test_other_peoples_text_stays_text(with_text):
    markdown = to_markdown(with_text())
    assert {token.type for token in inline_tokens(markdown)} <= {
        "text",
        "code_inline",
        "strong_open",
        "strong_close",
    }
    assert [t.tag for t in PARSER.parse(markdown) if t.type == "heading_open"] == [
        "h2",
        "h3",
        "h3",
        "h3",
        "h3",
    ]
    assert "html_block" not in {token.type for token in PARSER.parse(markdown)}
    assert not any("@team" in token.content for token in inline_tokens(markdown) if token.type == "text")


@given(TRICKY.filter(str.strip))
def test_plain_text_and_code_read_back_unchanged(text):
    for written in (plain(text), code(text)):
        tokens = inline_tokens(written)
        assert {token.type for token in tokens} <= {"text", "code_inline"}
        assert "".join(token.content for token in tokens) == " ".join(text.split())


@given(TRICKY)
def test_a_block_cannot_be_closed_from_inside(text):
    assert [(token.type, token.content) for token in PARSER.parse(block(text))] == [("fence", f"{text}\n")]
