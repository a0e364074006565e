import pytest
from playwright.sync_api import expect

from tests.constants import PERIOD
from tests.helpers import parse_money
from tests.models import MARCH_PAYSLIP
from tests.pages.payslip_page import PayslipPage


@pytest.fixture
def payslip(api, staff_page) -> PayslipPage:
    assert api.post("/test/pay", data={"period": PERIOD}).ok
    slips = PayslipPage(staff_page)
    slips.open()
    slips.choose(PERIOD)
    return slips


@pytest.mark.money
def test_amounts(payslip):
    expect(payslip.heading).to_have_text(f"Payslip for {PERIOD}")
    payslip.expect_amounts(MARCH_PAYSLIP)


@pytest.mark.money
def test_year_to_date_covers_three_months(payslip):
    shown = parse_money(payslip.amount("ytd-tax").inner_text())
    assert shown == pytest.approx(1800, abs=0.01)


def test_account_number_is_masked(payslip):
    expect(payslip.sheet).to_contain_text("****2222")
    expect(payslip.sheet).not_to_contain_text("00002222")


def test_layout(payslip, assert_snapshot):
    assert_snapshot(payslip.sheet.screenshot(), name="payslip.png", threshold=0.1)
