import time

import pytest
from playwright.sync_api import Page, expect

WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]


@pytest.fixture(autouse=True)
def open_timesheet(staff_page: Page):
    staff_page.get_by_role("link", name="My timesheet").click()
    expect(staff_page).to_have_url("/me/timesheet")


def fill_week(page: Page, hours: str) -> None:
    for day in WEEKDAYS:
        page.get_by_label(day).fill(hours)


@pytest.mark.money
@pytest.mark.parametrize(
    ("daily", "total", "overtime"),
    [
        pytest.param("6", "30.0", "0.0", id="part-time"),
        pytest.param("8", "40.0", "0.0", id="full-time"),
        pytest.param("9.5", "47.5", "7.5", id="overtime"),
    ],
)
def test_week_is_totalled(staff_page: Page, daily, total, overtime):
    fill_week(staff_page, daily)
    expect(staff_page.get_by_test_id("total-hours")).to_have_text(total)
    expect(staff_page.get_by_test_id("overtime-hours")).to_have_text(overtime)


def test_more_than_a_day_is_refused(staff_page: Page):
    staff_page.get_by_label("Monday").fill("25")
    expect(staff_page.get_by_role("alert")).to_have_text("A day has at most 24 hours")
    expect(staff_page.get_by_role("button", name="Submit week")).to_be_disabled()


def test_draft_survives_a_reload(staff_page: Page):
    staff_page.get_by_label("Tuesday").fill("7")
    time.sleep(2)  # the draft saves itself and then shows "Draft saved"
    staff_page.reload()
    expect(staff_page.get_by_label("Tuesday")).to_have_value("7")


def test_submitted_week_is_locked(staff_page: Page):
    fill_week(staff_page, "8")
    staff_page.get_by_role("button", name="Submit week").click()
    expect(staff_page.get_by_text("Submitted", exact=True)).to_be_visible()
    for day in WEEKDAYS:
        expect(staff_page.get_by_label(day)).not_to_be_editable()
