import re

import pytest
from playwright.sync_api import expect

from ..support.data import COURSES, load


@pytest.mark.smoke
@pytest.mark.parametrize("case", load("searches.yaml"), ids=lambda case: case["id"])
def test_search(catalogue, case):
    catalogue.search(case["query"])
    expect(catalogue.codes).to_have_text(case["finds"])


def test_full_courses_can_be_hidden(catalogue):
    catalogue.search(faculty="Arts", open_only=True)
    expect(catalogue.codes).to_have_count(4)
    expect(catalogue.card(COURSES["ceramics"]["code"])).not_to_be_visible()


@pytest.mark.usefixtures("any_screen")
def test_course_details(page, catalogue):
    course = COURSES["algebra"]
    catalogue.card(course["code"]).get_by_role("link").click()
    expect(page).to_have_url(re.compile(r"/courses/MATH101$"))
    expect(page.get_by_role("heading", name=course["title"], exact=True)).to_be_visible()
    if page.is_visible("button.show-more"):
        page.click("button.show-more")
    expect(page.locator("dd.credits")).to_contain_text(str(course["credits"]))


def test_search_outage(page, catalogue):
    page.route("**/api/search*", lambda route: route.fulfill(status=500))
    catalogue.search("algebra")
    catalogue.should_flash("Search is down", exact=False)
