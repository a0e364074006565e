from constants import STOCK_VALUE
from playwright.sync_api import expect


def test_stock_value(admin_page):
    admin_page.goto("/admin/")
    admin_page.get_by_role("button", name="Recalculate").click()
    expect(admin_page.locator("#stock-value")).to_have_text(STOCK_VALUE, timeout=5000)


def test_menu_opens_suppliers(admin_page):
    admin_page.goto("/admin/")
    admin_page.get_by_role("link", name="Suppliers").click()
    expect(admin_page.get_by_text("sales@northfield.example")).to_be_visible()
