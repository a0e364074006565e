from playwright.sync_api import Page

from tests.pages.base_page import BasePage


class LoginPage(BasePage):
    path = "/login"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.email = page.get_by_label("Work email")
        self.password = page.get_by_label("Password")

    def sign_in(self, email: str, password: str) -> None:
        self.email.fill(email)
        self.password.fill(password)
        self.press_button("Sign in")

    def sign_out(self) -> None:
        self.user_menu.click()
        self.page.get_by_role("menuitem", name="Sign out").click()
