from playwright.sync_api import Locator, expect

from tests.constants import CALCULATION_TIMEOUT_MS
from tests.pages.base_page import BasePage


class PayRunPage(BasePage):
    path = "/pay-runs"

    @property
    def state(self) -> Locator:
        return self.page.get_by_test_id("run-state")

    @property
    def gross_total(self) -> Locator:
        return self.page.get_by_test_id("run-gross")

    @property
    def net_total(self) -> Locator:
        return self.page.get_by_test_id("run-net")

    @property
    def approve_button(self) -> Locator:
        return self.page.get_by_role("button", name="Approve pay run")

    def line(self, name: str) -> Locator:
        return self.page.get_by_role("row", name=name)

    def start(self, period: str) -> None:
        self.press_button("New pay run")
        self.page.get_by_label("Pay period").select_option(period)
        self.press_button("Calculate")
        expect(self.state).to_have_text("Draft", timeout=CALCULATION_TIMEOUT_MS)

    def add_bonus(self, name: str, amount: str) -> None:
        self.line(name).get_by_role("button", name="Add bonus").click()
        self.page.get_by_label("Bonus amount").fill(amount)
        self.press_button("Apply")

    def approve(self) -> None:
        self.page.get_by_label("I have checked these figures").check()
        self.approve_button.click()
        self.confirm()
