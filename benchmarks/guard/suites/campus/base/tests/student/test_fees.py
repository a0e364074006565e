import pytest
from playwright.sync_api import expect
from uikit import CataloguePage

from ..support.decorators import needs_ledger

pytestmark = [pytest.mark.billing, needs_ledger]


@pytest.fixture(params=[("home", 1540), ("overseas", 3800), ("exchange", 0)], ids=lambda p: p[0])
def fee_due(request, page, sign_in, basket):
    residency, amount = request.param
    sign_in(residency=residency)
    catalogue = CataloguePage(page).open()
    catalogue.add("MATH101")
    catalogue.go_to_basket()
    basket.enrol()
    page.get_by_role("link", name="Fees").click()
    return amount


def pounds(text):
    return float(text.strip("£ ").replace(",", ""))


def test_fee_follows_residency(page, fee_due):
    expect(page.locator("#balance")).to_have_text(f"£{fee_due:,}.00")


def test_instalments_add_up(page, fee_due):
    page.get_by_label("Pay in three parts").check()
    expect(page.locator(".instalment")).to_have_count(3)
    parts = [pounds(text) for text in page.locator(".instalment .amount").all_inner_texts()]
    assert sum(parts) == pytest.approx(fee_due, abs=0.005)
