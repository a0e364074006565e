from constants import PRODUCTS_URL


class LoginPage:
    SUBMIT = "#login-submit"

    def __init__(self, page):
        self.page = page

    def sign_in(self, username, password):
        self.page.goto("/login")
        self.page.get_by_label("Username").fill(username)
        self.page.get_by_label("Password").fill(password)
        self.page.click(self.SUBMIT)
        self.page.wait_for_load_state()


class ProductList:
    ROWS = "table.model-list tbody tr"

    def __init__(self, page):
        self.page = page
        self.rows = page.locator(self.ROWS)
        self.flash = page.locator(".alert")
        self.search_box = page.locator("input[type=text][name=search]")

    def open(self, query=""):
        self.page.goto(PRODUCTS_URL + query)
        return self

    def follow(self, locator):
        locator.click()
        self.page.wait_for_load_state()

    def row(self, text):
        return self.rows.filter(has_text=text)

    def column(self, name):
        return self.page.locator(f"td.col-{name}")

    def search(self, term):
        self.search_box.fill(term)
        self.follow(self.page.get_by_role("button", name="Search"))

    def sort_by(self, heading):
        self.follow(self.page.get_by_title(f"Sort by {heading}"))

    def go_to_page(self, number):
        self.follow(self.page.locator(f"//ul[@class='pagination']/li/a[text()='{number}']"))

    def create(self):
        self.follow(self.page.get_by_role("link", name="Create"))
        return ProductForm(self.page)

    def edit(self, text):
        self.follow(self.row(text).get_by_title("Edit Record"))
        return ProductForm(self.page)


class ProductForm:
    def __init__(self, page):
        self.page = page

    def fill(self, **fields):
        for label, value in fields.items():
            self.page.get_by_label(label).fill(str(value))
        return self

    def save(self):
        self.page.get_by_role("button", name="Save", exact=True).click()
        self.page.wait_for_load_state()
