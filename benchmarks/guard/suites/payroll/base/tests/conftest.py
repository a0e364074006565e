import pytest
from playwright.sync_api import Page, Playwright, expect

from tests.constants import ACTION_TIMEOUT_MS, EXPECT_TIMEOUT_MS, PERIOD
from tests.models import ADMIN, STAFF
from tests.pages.employees_page import EmployeesPage
from tests.pages.login_page import LoginPage
from tests.pages.pay_run_page import PayRunPage

expect.set_options(timeout=EXPECT_TIMEOUT_MS)


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    return {**browser_context_args, "locale": "en-US", "viewport": {"width": 1280, "height": 800}}


@pytest.fixture(scope="session")
def api(playwright: Playwright, base_url):
    client = playwright.request.new_context(base_url=base_url, extra_http_headers={"X-Test-Role": "admin"})
    yield client
    client.dispose()


@pytest.fixture(autouse=True)
def seeded_company(api):
    response = api.post("/test/seed", data={"seed": "march"})
    assert response.ok
    yield
    api.delete("/test/seed")


@pytest.fixture
def app_page(page: Page):
    """A page that fails its test if the app throws."""
    errors = []
    page.set_default_timeout(ACTION_TIMEOUT_MS)
    page.on("pageerror", lambda error: errors.append(error.message))
    yield page
    assert errors == []


@pytest.fixture
def login_page(app_page: Page) -> LoginPage:
    login = LoginPage(app_page)
    login.open()
    return login


@pytest.fixture
def admin_page(login_page: LoginPage) -> Page:
    login_page.sign_in(ADMIN.email, ADMIN.password)
    expect(login_page.user_menu).to_have_text(ADMIN.display_name)
    return login_page.page


@pytest.fixture
def staff_page(login_page: LoginPage) -> Page:
    login_page.sign_in(STAFF.email, STAFF.password)
    expect(login_page.user_menu).to_have_text(STAFF.display_name)
    return login_page.page


@pytest.fixture
def employees(admin_page: Page) -> EmployeesPage:
    directory = EmployeesPage(admin_page)
    directory.open()
    return directory


@pytest.fixture
def draft_run(admin_page: Page) -> PayRunPage:
    run = PayRunPage(admin_page)
    run.open()
    run.start(PERIOD)
    return run
