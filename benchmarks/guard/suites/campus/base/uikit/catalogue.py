from .base import BasePage


class CataloguePage(BasePage):
    path = "/courses"
    CARD = "article.course"

    @property
    def codes(self):
        return self.page.locator(f"{self.CARD} .code")

    def card(self, code):
        return self.page.locator(self.CARD, has_text=code)

    def search(self, text="", *, faculty=None, open_only=False):
        self.page.fill("#q", text)
        if faculty:
            self.page.select_option("#faculty", label=faculty)
        if open_only:
            self.page.check("#has-seats")
        self.press("Search")

    def add(self, *codes):
        for code in codes:
            self.card(code).get_by_role("button", name="Add to basket").click()
            self.page.wait_for_timeout(300)  # the card flies to the basket

    def go_to_basket(self):
        self.page.get_by_role("link", name="Basket").click()
