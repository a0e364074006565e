import re

from constants import PASSWORD, PRODUCTS_URL, USERNAME
from pages import LoginPage
from playwright.sync_api import expect


def test_sign_in(page):
    LoginPage(page).sign_in(USERNAME, PASSWORD)
    expect(page).to_have_url(re.compile(r"/admin/$"))
    expect(page.get_by_text(f"Welcome back, {USERNAME}")).to_be_visible()


def test_wrong_password(page):
    LoginPage(page).sign_in(USERNAME, "tr0ub4dor")
    expect(page.get_by_role("alert")).to_have_text("Invalid username or password.")


def test_log_out(admin_page):
    admin_page.goto("/admin/")
    admin_page.get_by_text("Log out").click()
    admin_page.wait_for_url("**/login")
    admin_page.goto(PRODUCTS_URL)
    assert admin_page.url.endswith("/login")
