"""From a reference, as people write it, to requirements."""

import pytest

from truegreen.review.cases.model import Case
from truegreen.review.linking import linked
from truegreen.review.requirements.model import Requirement

RULES = [
    *(Requirement(f"BR-0{number}", f"Rule {number}", "2 Basket", under=["2"]) for number in (1, 2, 3)),
    Requirement("1.10", "A numbered rule"),
    Requirement("R-abcdef", "A criterion", "3.2 Coupons (US-7)", has_own_id=False, under=["3.2", "US-7"]),
]


@pytest.mark.parametrize(
    ("reference", "found"),
    [
        ("br 1", ["BR-01"]),
        ("ＢＲ－０２", ["BR-02"]),
        ("[BR_003] (at most 5 tries)", ["BR-03"]),
        ("BR-01..BR-03", ["BR-01", "BR-02", "BR-03"]),
        ("BR-01/BR-09", ["BR-01", None]),
        ("https://tracker.example/browse/BR-2", ["BR-02"]),
        ("1.10", ["1.10"]),
        ("1.1", [None]),
        ("BR-10", [None]),
        ("US-7", ["R-abcdef"]),
        ("Section 3.2", ["R-abcdef"]),
        ("R-abcdef", ["R-abcdef"]),
        ("Basket", ["BR-01", "BR-02", "BR-03"]),
        ("the old spec", [None]),
    ],
)
def test_a_reference(reference, found):
    assert [
        link.requirement for link in linked([Case("T", references=(reference,))], RULES).links[0]
    ] == found


def test_with_no_reference_an_id_in_the_title_counts_and_a_bare_number_does_not():
    links = linked([Case("T", "[BR-02] Add 2 mugs"), Case("U", "Add 2 mugs")], RULES).links
    assert [[link.requirement for link in some] for some in links] == [["BR-02"], []]


def test_a_chapter_leads_to_the_rule_that_the_case_reads_like():
    rules = [Requirement(f"BR-{at}", f"Rule {at}", under=["4"]) for at in range(20)]
    rules.append(Requirement("BR-99", "A coupon lowers the total", under=["4"]))
    (links,) = linked([Case("T", "Coupon lowers total", references=("4",))], rules).links
    assert [link.requirement for link in links] == ["BR-99"]
