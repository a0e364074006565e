import os

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="session")
def browser_type_launch_args():
    return {"executable_path": os.environ["CHROMIUM_PATH"]}


@pytest.fixture(scope="session")
def browser_context_args():
    return {"base_url": "http://127.0.0.1:4390", "viewport": {"width": 360, "height": 300}}


@pytest.fixture(autouse=True)
def opened(page):
    page.goto("/")


def test_passes(page):
    expect(page).to_have_title("Kiosk")


class TestCart:
    @pytest.mark.parametrize("total", ["Total: €10"])
    def test_total(self, page, total):
        expect(page.get_by_test_id("total")).to_have_text(total, timeout=700)

    def test_saves(self, page):
        page.get_by_label("Password").fill("typed-hunter22")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("Saved")).to_be_visible(timeout=700)


def test_plain_assert(page):
    assert page.locator("h1").inner_text() == "Shop"
