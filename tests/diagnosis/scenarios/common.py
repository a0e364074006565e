"""The app's files, and the tests and commits that several scenarios use."""

from tests.diagnosis.scenario import commit, culprit, edit, it

HOME = "public/index.html"
BOOKING = "public/booking.js"
PRICES = "public/prices.js"
STATIONS = "public/stations.js"
STYLE = "public/style.css"
SERVER = "server.js"
STORE = "store.js"

BOOK_BUTTON = '<button id="book" class="primary">Book now</button>'
SUBSCRIBE_BUTTON = '<button data-testid="subscribe">Subscribe</button>'

BOOKS = it(
    "books a bike",
    """
    await page.goto('/');
    await page.getByRole('button', { name: 'Book now' }).click();
    await expect(page.locator('#status')).toHaveText('Bike 41 is yours');
    """,
)
SHOWS_TOTAL = it(
    "shows the total",
    """
    await page.goto('/');
    await expect(page.locator('#total')).toHaveText('$15.00');
    """,
)
LISTS_STATIONS = it(
    "lists the stations",
    """
    await page.goto('/stations.html');
    await expect(page.locator('#stations .name')).toHaveText(['Harbour', 'Castle']);
    """,
)
OFFERS_NEWSLETTER = it(
    "offers the newsletter",
    """
    await page.goto('/');
    await expect(page.getByTestId('subscribe')).toBeVisible();
    """,
)

MISCOUNTS = culprit("Simplify the price", edit(PRICES, "hours * HOURLY_RATE", "hours + HOURLY_RATE"))
RESTYLES = commit("Use a serif font", edit(STYLE, "sans-serif", "serif"))


def clicks(title, locator):
    """A test whose click is meant to time out."""
    return it(title, f"await page.goto('/');\nawait page.{locator}.click({{ timeout: 2500 }});")


def before_scripts(markup):
    return edit(HOME, "</main>\n", f"</main>\n{markup}\n")


def on_home(title, check):
    return it(title, f"await page.goto('/');\n{check}")
