from playwright.async_api import Page, expect

from .enums import Patience


class RosterPage:
    def __init__(self, page: Page):
        self.page = page
        self.students = page.locator("#roster tbody tr")
        self.waiting = page.locator("#waiting li .name")

    async def open(self, code):
        await self.page.goto("/staff")
        await self.page.get_by_role("link", name=code).click()
        await self.page.wait_for_selector("#roster")

    async def set_capacity(self, seats):
        await self.page.fill("#capacity", str(seats))
        await self.page.get_by_role("button", name="Save capacity").click()

    async def should_have_seats(self, taken, total):
        await expect(self.page.get_by_test_id("seats")).to_have_text(f"{taken} of {total} seats taken")

    async def export(self):
        async with self.page.expect_download(timeout=Patience.REPORT) as pending:
            await self.page.click("text=Export roster")
        return await pending.value
