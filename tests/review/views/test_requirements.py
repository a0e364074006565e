import pytest

from tests.review.views.parsing import parsed
from tests.review.views.reviews import AS_TEXT, HOSTILE
from truegreen.core.text import printable
from truegreen.review.requirements.model import Requirement, Requirements
from truegreen.review.views.requirements import to_markdown, to_text

RULES = [
    Requirement("R1", "Refund in good time.", "Shop > Refunds", 4, ["in good time"], path="spec.docx"),
    Requirement("R2", "At most 3 items.", "Shop > Cart", 9, [], ["R3"], path="spec.docx"),
    Requirement("R3", "At most 5 items.", "Shop > Cart", 10, [], ["R2"], context="Guests:", path="spec.docx"),
]


def listed(*rules):
    return Requirements(1, {}, [], [*rules])


def test_rules_stand_under_their_sections():
    assert to_text(listed(*RULES), "en", False).splitlines() == [
        "3 rules, 1 with a value to confirm, 2 in conflict",
        "",
        "Shop > Refunds",
        "  R1  paragraph 4",
        "    Refund in good time.",
        "    To confirm: “in good time”",
        "",
        "Shop > Cart",
        "  R2  paragraph 9",
        "    At most 3 items.",
        "    Conflicts with: R3",
        "  R3  paragraph 10",
        "    At most 5 items.",
        "    Context: Guests:",
        "    Conflicts with: R2",
    ]


@pytest.mark.parametrize(
    ("language", "count", "note"),
    [("zh", "3 条规则", "待确认：“in good time”"), ("pl", "3 reguły", "Do potwierdzenia: „in good time”")],
)
def test_languages(language, count, note):
    text, (blocks, _) = (
        to_text(listed(*RULES), language, False),
        parsed(to_markdown(listed(*RULES), language)),
    )
    assert text.startswith(count) and note in text
    assert blocks[1][1].startswith(count) and ("p", note) in blocks


def test_a_long_rule_is_never_cut():
    rule = Requirement("R1", "单笔订单不得超过上限，" * 300)
    assert rule.text in "".join(to_text(listed(rule), "zh", False).split())
    assert rule.text in to_markdown(listed(rule), "zh")


def test_several_files_are_named():
    text = to_text(listed(RULES[0], Requirement("X1", "Log it.", path="b.pdf", page=2, line=3)), "en", False)
    assert "spec.docx: Shop > Refunds" in text and "b.pdf: Under no heading\n  X1  page 2, line 3" in text


def test_their_text_stays_text():
    rule = Requirement(
        HOSTILE, HOSTILE + "\n===", HOSTILE, 1, [HOSTILE], [HOSTILE], context=HOSTILE, sheet=HOSTILE
    )
    text = to_text(listed(rule), "en", False)
    assert printable(text) == text
    blocks, markup = parsed(to_markdown(listed(rule), "en"))
    assert markup == {"hardbreak", "strong_open", "strong_close"}
    assert [tag for tag, _ in blocks] == ["h2", "p", "h3", "p", "p", "p", "p"]
    assert blocks[2][1] == AS_TEXT and blocks[3][1].endswith("&amp;\n# heading\n- item #\n===")
