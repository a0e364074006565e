from playwright.sync_api import Locator, Page, expect


class BasePage:
    path = "/"

    def __init__(self, page: Page) -> None:
        self.page = page

    @property
    def heading(self) -> Locator:
        return self.page.get_by_role("heading", level=1)

    @property
    def toast(self) -> Locator:
        return self.page.get_by_role("status")

    @property
    def error(self) -> Locator:
        return self.page.get_by_role("alert")

    @property
    def user_menu(self) -> Locator:
        return self.page.get_by_test_id("user-menu")

    def open(self) -> None:
        self.page.goto(self.path)

    def press_button(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).click()

    def confirm(self) -> None:
        dialog = self.page.get_by_role("dialog")
        dialog.get_by_role("button", name="Confirm").click()
        expect(dialog).to_be_hidden()

    def expect_toast(self, message: str) -> None:
        expect(self.toast).to_have_text(message)
