import os

import pytest
from playwright.async_api import async_playwright
from uikit import Role, RosterPage

from ..support.data import PASSWORD

ACTION_MS = int(os.environ.get("CAMPUS_ACTION_MS", "10000"))


@pytest.fixture
async def staff_page(base_url):
    async with async_playwright() as p:
        browser = await p.chromium.launch(headless=not os.getenv("HEADED"))
        context = await browser.new_context(base_url=base_url)
        context.set_default_timeout(ACTION_MS)
        await context.request.post("/_seed/reset")
        yield await context.new_page()
        await browser.close()


async def log_in(page, role):
    await page.goto("/staff/login")
    await page.get_by_label("Staff login").fill(role.value)
    await page.get_by_label("Password").fill(PASSWORD)
    async with page.expect_navigation():
        await page.keyboard.press("Enter")
    return page


@pytest.fixture
async def registrar(staff_page):
    return await log_in(staff_page, Role.REGISTRAR)


@pytest.fixture
async def lecturer(staff_page):
    return await log_in(staff_page, Role.LECTURER)


@pytest.fixture(params=[Role.LECTURER, Role.REGISTRAR], ids=lambda role: role.value)
async def roster(request, staff_page):
    return RosterPage(await log_in(staff_page, request.param))
