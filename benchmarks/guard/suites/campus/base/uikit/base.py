import contextlib

from playwright.sync_api import Page, expect
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from .enums import Patience


class BasePage:
    path = "/"

    def __init__(self, page: Page):
        self.page = page

    def open(self):
        self.page.goto(self.path)
        # Only shown in the first week of term.
        with contextlib.suppress(PlaywrightTimeout):
            self.page.click("#welcome-tour .skip", timeout=Patience.GLANCE)
        return self

    def press(self, name, **options):
        self.page.get_by_role("button", name=name, exact=True).click(**options)

    def should_flash(self, text, *, exact=True):
        flash = self.page.locator(".flash")
        if exact:
            expect(flash).to_have_text(text)
        else:
            expect(flash).to_contain_text(text)
