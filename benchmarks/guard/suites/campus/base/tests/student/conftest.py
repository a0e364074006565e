from dataclasses import asdict

import pytest
from playwright.sync_api import expect
from uikit import BasketPage, CataloguePage
from uikit.enums import Patience

from ..support.data import PASSWORD, TERM, Student

expect.set_options(timeout=Patience.NORMAL)


@pytest.fixture(params=[(1280, 800), (390, 844)], ids=["laptop", "phone"])
def any_screen(request, page):
    width, height = request.param
    page.set_viewport_size({"width": width, "height": height})


@pytest.fixture(autouse=True)
def quiet_page(page):
    page.set_default_timeout(12_000)
    page.route("**/helpdesk-widget.js", lambda route: route.abort())


@pytest.fixture
def sign_in(page):
    def _sign_in(**traits):
        student = Student(**traits)
        created = page.request.post("/_seed/students", data={**asdict(student), "term": TERM})
        assert created.status == 201
        page.goto("/login")
        page.fill("#login", student.login)
        page.fill("#password", PASSWORD)
        page.click("text=Sign in")
        expect(page.get_by_test_id("whoami")).to_have_text(student.login)
        return student

    return _sign_in


@pytest.fixture
def student(sign_in):
    return sign_in()


@pytest.fixture
def catalogue(page, student):
    return CataloguePage(page).open()


@pytest.fixture
def basket(page):
    return BasketPage(page)
