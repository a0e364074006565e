import pytest
from playwright.sync_api import expect

from tests.constants import Messages
from tests.models import ADMIN


@pytest.mark.smoke
def test_admin_lands_on_the_dashboard(login_page):
    login_page.sign_in(ADMIN.email, ADMIN.password)
    expect(login_page.page).to_have_url("/dashboard")
    expect(login_page.heading).to_have_text("Payroll overview")


def test_wrong_password_is_refused(login_page):
    login_page.sign_in(ADMIN.email, "not-the-password")
    expect(login_page.error).to_have_text(Messages.BAD_CREDENTIALS)
    expect(login_page.user_menu).to_be_hidden()


def test_unknown_email_is_refused(login_page):
    login_page.sign_in("nobody@wagebook.example", ADMIN.password)
    expect(login_page.error).to_have_text(Messages.BAD_CREDENTIALS)
    expect(login_page.user_menu).to_be_hidden()


def test_sign_out_ends_the_session(admin_page, login_page):
    login_page.sign_out()
    login_page.expect_toast(Messages.SIGNED_OUT)
    admin_page.goto("/employees")
    expect(admin_page).to_have_url("/login?next=/employees")


def test_staff_cannot_reach_pay_runs(staff_page):
    expect(staff_page.get_by_role("link", name="Pay runs")).not_to_be_visible()
    response = staff_page.goto("/pay-runs")
    assert response.status == 403
    expect(staff_page.get_by_text("Only payroll admins can see this page")).to_be_visible()
