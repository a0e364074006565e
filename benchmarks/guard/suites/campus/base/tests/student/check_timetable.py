import time

import pytest

from ..support.decorators import stubborn


def open_timetable(page, week=1):
    page.goto(f"/timetable?week={week}")
    time.sleep(2)


@stubborn()
def test_induction_week(page, student):
    open_timetable(page)
    events = [el.inner_text() for el in page.query_selector_all(".event .title")]
    assert events == ["Welcome talk", "Library tour"]


def test_calendar_link(page, student):
    open_timetable(page)
    try:
        href = page.get_attribute("a.ical", "href")
        assert href.endswith(f"/{student.number}.ics")
    except AssertionError:
        page.screenshot(path="test-results/ical.png")
        raise


@pytest.mark.manual
def test_print_layout(page, student):
    open_timetable(page, week=2)
    page.pause()
