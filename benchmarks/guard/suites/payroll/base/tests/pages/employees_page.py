from playwright.sync_api import Locator

from tests.models import Employee
from tests.pages.base_page import BasePage


class EmployeesPage(BasePage):
    path = "/employees"

    @property
    def rows(self) -> Locator:
        return self.page.locator("#employees tbody tr")

    @property
    def search_box(self) -> Locator:
        return self.page.get_by_placeholder("Search employees")

    def row(self, name: str) -> Locator:
        return self.rows.filter(has_text=name)

    def search(self, term: str) -> None:
        self.search_box.fill(term)
        self.search_box.press("Enter")

    def add(self, employee: Employee) -> None:
        self.press_button("Add employee")
        self.page.get_by_label("Full name").fill(employee.name)
        self.page.get_by_label("Work email").fill(employee.email)
        self.page.get_by_label("Department").select_option(employee.department)
        self.page.get_by_label("Monthly salary").fill(str(employee.monthly_salary))
        self.press_button("Save")

    def terminate(self, name: str, last_day: str) -> None:
        self.row(name).get_by_role("button", name="End employment").click()
        self.page.get_by_label("Last day").fill(last_day)
        self.confirm()
