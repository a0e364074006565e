from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.constants import HEADCOUNT, Messages
from tests.helpers import load_json
from tests.models import NEW_HIRE

SEEDED = load_json("employees.json")


class TestDirectory:
    @pytest.mark.smoke
    def test_lists_everyone(self, employees):
        expect(employees.heading).to_be_visible()
        expect(employees.rows).to_have_count(HEADCOUNT)

    @pytest.mark.parametrize("person", SEEDED, ids=lambda person: person["name"])
    def test_shows_department_and_salary(self, employees, person):
        row = employees.row(person["name"])
        expect(row.get_by_test_id("department")).to_have_text(person["department"])
        expect(row.get_by_test_id("salary")).to_have_text(person["salary"])

    def test_search_narrows_the_list(self, employees):
        employees.search("Warehouse")
        employees.page.wait_for_timeout(500)
        expect(employees.rows).to_have_count(2)
        names = employees.rows.get_by_test_id("name").all_inner_texts()
        assert names == ["Tomas Brandt", "Yara Lindqvist"]


class TestHiringAndLeaving:
    def test_new_hire_is_stored(self, employees):
        employees.add(NEW_HIRE)
        employees.expect_toast(Messages.EMPLOYEE_SAVED)
        employees.page.reload()
        expect(employees.row(NEW_HIRE.name)).to_contain_text("$3,500.00")
        expect(employees.rows).to_have_count(HEADCOUNT + 1)

    @pytest.mark.parametrize(
        ("change", "message"),
        [
            ({"name": ""}, "Enter a full name"),
            ({"email": "tomas@wagebook.example"}, "This email is already in use"),
            ({"monthly_salary": 0}, "Salary must be above zero"),
        ],
    )
    def test_bad_details_are_refused(self, employees, change, message):
        employees.add(replace(NEW_HIRE, **change))
        expect(employees.error).to_have_text(message)

    def test_leaver_is_marked(self, employees):
        employees.terminate("Yara Lindqvist", "2025-03-31")
        badge = employees.row("Yara Lindqvist").get_by_test_id("employment")
        expect(badge).to_have_text("Leaves on Mar 31, 2025")
