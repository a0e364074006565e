import pytest
from constants import ORDERS_URL
from playwright.sync_api import expect


@pytest.fixture
def orders(admin_page):
    admin_page.goto(ORDERS_URL)
    return admin_page


def test_order_list(orders):
    expect(orders.locator("tr", has_text="A-1003").locator("span.badge")).to_have_text("Awaiting payment")
    expect(orders.locator("tr", has_text="A-1002").locator(".col-total_cents")).to_have_text("$100.08")


def test_order_details(orders):
    orders.locator("tr", has_text="A-1001").get_by_title("View Record").click()
    orders.wait_for_load_state()
    expect(orders.get_by_role("cell", name="Hollis Joinery")).to_be_visible()
    total = orders.locator("xpath=//td[b='Total']/following-sibling::td").inner_text()
    assert total.strip() == "$150.00"
