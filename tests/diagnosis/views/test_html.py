import msgspec
import pytest
from playwright.sync_api import expect

from truegreen.diagnosis.views import pictures
from truegreen.diagnosis.views.html import to_html
from truegreen.runs.trace.model import Box

replace = msgspec.structs.replace


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page, and checks afterwards that it fetched nothing and complained of nothing."""
    trouble, pages = [], []

    def open_page(diagnosis, details, **options):
        path = tmp_path / f"{len(pages)}.html"
        path.write_text(to_html(diagnosis, details), encoding="utf-8")
        page = browser.new_page(**{"viewport": {"width": 1400, "height": 900}, **options})
        pages.append(page)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: trouble.append(what))
        page.on(
            "request",
            lambda request: (
                request.url in (path.as_uri(),) or request.url.startswith("data:") or trouble.append(request)
            ),
        )
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


def test_a_failure_shows_its_evidence_side_by_side(show, demo):
    failure = show(*demo).locator("#G1 .failure").first
    expect(failure.locator(".screenshot img")).to_have_js_property("naturalWidth", 1280)
    expect(failure.locator(".steps .failed")).to_contain_text("toHaveText")
    expect(failure.locator(".requests")).to_contain_text("GET /api/cart")
    expect(failure.locator(".dom")).to_contain_text("$59.50")
    expect(failure.locator(".hunk .added")).to_have_text("+const SHIPPING_FEE = 5950;")
    lefts = [failure.locator(panel).bounding_box()["x"] for panel in (".screenshot", ".steps", ".hunk")]
    assert lefts[0] < lefts[1] < lefts[2]


def test_the_mark_lies_over_the_element(show, demo):
    diagnosis, (first, *rest) = demo
    marked = replace(first, screenshot=replace(first.screenshot, marked=Box(640, 180, 320, 72)))
    page = show(diagnosis, [marked, *rest])
    expect(page.locator("#G1 img").first).to_have_js_property("complete", True)
    picture, mark = (page.locator(f"#G1 {what}").first.bounding_box() for what in ("img", ".mark"))
    scale = picture["width"] / 1280
    found = [mark["x"] - picture["x"], mark["y"] - picture["y"], mark["width"], mark["height"]]
    assert found == pytest.approx([640 * scale, 180 * scale, 320 * scale, 72 * scale], abs=1)


def test_it_follows_the_colour_scheme(show, demo):
    def brightness(page, colour):
        return sum(page.evaluate(f"getComputedStyle(document.body).{colour}.match(/\\d+/g).map(Number)")) / 3

    light, dark = (show(*demo, color_scheme=scheme) for scheme in ("light", "dark"))
    assert brightness(light, "backgroundColor") > 200 > 60 > brightness(light, "color")
    assert brightness(dark, "color") > 200 > 60 > brightness(dark, "backgroundColor")


def test_it_fits_a_phone_and_needs_no_script(show, demo):
    page = show(*demo, viewport={"width": 380, "height": 700}, java_script_enabled=False)
    hunk = page.locator("#G1 .hunk").first.bounding_box()
    assert hunk["x"] + hunk["width"] <= 380


def test_other_peoples_text_stays_text(show, demo, with_text):
    page = show(with_text(), demo[1])
    expect(page.locator("#G1 .summary")).to_have_text(with_text.markup)
    expect(page.locator("#G1 summary").first).to_contain_text(with_text.markup)
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_thousand_failures_can_be_filtered_and_opened(show, demo):
    diagnosis, details = demo
    sources = sorted(number % len(details) for number in range(1_000))
    failures = [
        replace(
            diagnosis.failures[source], test=replace(diagnosis.failures[source].test, title=f"case-{number}-")
        )
        for number, source in enumerate(sources)
    ]
    groups = [
        replace(group, failures=sum(f.group == group.id for f in failures)) for group in diagnosis.groups
    ]
    page = show(replace(diagnosis, failures=failures, groups=groups), [details[source] for source in sources])
    shown = page.locator(".failure:visible")
    expect(page.locator("#G1 .failure:visible")).to_have_count(10)
    page.locator("#G1 .more").click()
    expect(page.locator("#G1 .failure:visible")).to_have_count(groups[0].failures)
    page.get_by_role("button", name="Environment").click()
    expect(page.locator("output")).to_have_text(f"{groups[1].failures} shown")
    page.get_by_role("button", name="Environment").click()
    page.get_by_label("Filter").fill("case-999-")
    expect(shown).to_have_count(1)
    shown.locator("summary").click()
    expect(shown.locator("img")).to_have_js_property("naturalWidth", 1280)


def test_over_the_budget_each_groups_first_picture_comes_first(show, demo, monkeypatch):
    diagnosis, details = demo
    leads = {
        f.group: d.screenshot.place.size()
        for f, d in reversed(list(zip(diagnosis.failures, details, strict=True)))
    }
    monkeypatch.setattr(pictures, "BUDGET_BYTES", sum(leads.values()))
    page = show(diagnosis, details)
    expect(page.locator(".failure[open] img")).to_have_count(4)
    expect(page.locator("#G1 .failure").nth(1)).to_contain_text("Not embedded")
