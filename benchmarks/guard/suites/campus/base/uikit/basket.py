from playwright.sync_api import expect

from .base import BasePage


class BasketPage(BasePage):
    path = "/basket"

    def __init__(self, page):
        super().__init__(page)
        self.credits = page.get_by_test_id("credit-total")
        self.problems = page.locator("ul.problems li")

    def row(self, code):
        return self.page.get_by_role("row", name=code)

    def enrol(self):
        self.page.get_by_label("I accept the academic regulations").check()
        self.press("Enrol")

    def should_stand(self, code, standing):
        expect(self.row(code).locator(".standing")).to_have_text(standing.value)
