import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.review.views.reviews import AS_TEXT, HOSTILE, outcome, unchecked
from truegreen.review.views.html import to_html
from truegreen.review.views.places import CaseFinder


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page, and checks afterwards that it fetched nothing and complained of nothing."""
    trouble, path = [], tmp_path / "review.html"

    def open_page(whole, section="", **options):
        path.write_text(to_html(whole), encoding="utf-8")
        page = browser.new_page(**options)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: trouble.append(what))
        page.on("request", lambda one: one.url.startswith((path.as_uri(), "data:")) or trouble.append(one))
        page.goto(path.as_uri() + section)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert trouble == []


def test_the_matrix_tells_states_apart_without_colour_and_filters(show):
    page = show(outcome(vague=30))
    marks = page.locator(".map i").evaluate_all(
        "all => all.map(i => getComputedStyle(i, '::before').content)"
    )
    assert len(set(marks)) == 5
    names = page.locator(".matrix tr:visible th")
    page.get_by_role("button", name="Requirements with no case").click()
    expect(names).to_have_text(["R4"])
    page.locator(".map .likely").click()
    page.locator("#coverage input").fill("COUPON")
    expect(names).to_have_text(["R2"])
    page.get_by_role("button", name="+6").click()
    expect(page.locator("#cases [role=status]")).to_have_text("Showing 30 of 30")
    page.go_back()
    expect(page.locator("#coverage")).to_be_visible()


def test_findings_filter_by_rule_status_and_words(show):
    page = show(outcome(vague=150), "#findings")
    rows, status = page.locator("#findings .finding"), page.locator("#findings [role=status]")
    expect(status).to_have_text("Showing 100 of 158")
    page.locator("#findings .more").click()
    expect(rows).to_have_count(158)
    page.locator("#findings select").select_option("TCR-009")
    expect(rows).to_contain_text(["No case tests it.", "It cannot be traced."])
    page.locator("#findings .chip.unknown").click()
    expect(rows).to_have_count(1)
    page.locator("#findings select").select_option("")
    page.locator("#findings input").fill("host file")
    expect(rows).to_have_text(["unknownTCR-100 no-staging-hostThe file names no host."])
    page.locator("#findings input").fill("absent")
    expect(status).to_have_text("Nothing matches.")


def test_a_case_opens_with_its_steps_its_score_and_its_findings(show):
    page = show(outcome(), "#cases")
    page.locator("#cases [name=order]").select_option("score")
    expect(page.locator("#cases .case")).to_have_text(["TC-3", "TC-4", "TC-2", "TC-1"])
    page.locator("#cases input").fill("one book")
    page.locator("#cases tbody tr").first.click()
    dialog = page.get_by_role("dialog", name="TC-2 Card payment")
    for text in ("Score 80 of 100", "The order is paid", "It repeats another.", "A card pays at once."):
        expect(dialog).to_contain_text(text)
    dialog.get_by_role("button", name="TC-1").click()
    expect(page.locator("dialog h2")).to_have_text("TC-1 Pay by card")


@pytest.mark.parametrize(("language", "word"), [("en", "Steps"), ("zh", "步骤"), ("pl", "Kroki")])
def test_their_text_stays_text_in_each_language(show, language, word):
    page = show(outcome(language, extra=f" {HOSTILE}"))
    page.locator(".matrix .case").first.click()
    for part in ("header", "#coverage", "#findings", "#cases", "#sources", "#rules", "footer", "dialog"):
        expect(page.locator(part)).to_contain_text(AS_TEXT)
    expect(page.locator("dialog thead")).to_contain_text(word)
    assert page.locator("img, [onerror], a:not([href^='#']), b:text-is('bold')").count() == 0
    assert page.locator("script").count() == 2
    assert "default-src 'none'" in page.locator("[http-equiv]").get_attribute("content")


def test_what_was_not_checked_is_never_a_zero(show):
    page = show(unchecked())
    expect(page.locator("#not-checked li")).to_contain_text(["no requirements were given", "TCR-030"])
    expect(page.locator("[data-only=uncovered] b")).to_have_text("–")
    expect(page.locator("#findings")).to_be_visible()


def test_the_coverage_and_the_rules_need_no_script(show):
    whole = outcome()
    whole.review.coverage[1] = replace(whole.review.coverage[1], section="Shop > Part 0 > R2 Coupons")
    page = show(whole, java_script_enabled=False)
    assert page.locator("caption").all_text_contents() == ["Part 0", "Part 1"]
    assert "Coupons" in page.locator("#requirement-1").text_content()
    assert page.locator(".matrix tr:visible").count() == 5
    assert "changed by the project" in page.locator("#rules").inner_text()


def test_evidence_finds_its_case_where_an_id_is_used_twice():
    review = outcome().review
    review.cases[:] = [
        replace(case, id="TC-1", row=row) for case, row in zip(review.cases, (2, 6, 9, 12), strict=True)
    ]
    step = replace(review.evidence[0], subject="TC-1", ref="qa/cases.xlsx, sheet Cart, row 8")
    assert CaseFinder(review).position(step) == 1
