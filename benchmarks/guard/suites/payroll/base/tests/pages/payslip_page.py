from playwright.sync_api import Locator, expect

from tests.models import Payslip
from tests.pages.base_page import BasePage


class PayslipPage(BasePage):
    path = "/me/payslips"

    @property
    def sheet(self) -> Locator:
        return self.page.get_by_role("article", name="Payslip")

    def amount(self, field: str) -> Locator:
        return self.sheet.get_by_test_id(f"payslip-{field}")

    def choose(self, period: str) -> None:
        self.page.get_by_role("link", name=period).click()

    def expect_amounts(self, payslip: Payslip) -> None:
        expect(self.amount("gross")).to_have_text(payslip.gross)
        expect(self.amount("tax")).to_have_text(payslip.tax)
        expect(self.amount("pension")).to_have_text(payslip.pension)
        expect(self.amount("net")).to_have_text(payslip.net)
