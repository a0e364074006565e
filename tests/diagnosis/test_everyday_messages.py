"""Messages as teams write them: each with its source line, both literals and the page's values."""

import pytest

from tests.diagnosis.histories import changes_of
from truegreen.diagnosis.intent.values import value_intent

MEANT = [
    ("Extend the loan period by a week", "const LOAN_DAYS = {};", "14", "21"),
    ("Double the loan period", "const LOAN_DAYS = {};", "14", "28"),
    ("Raise the late fine to 50 cents a day", "const FINE = {};", "0.25", "0.5", "$1.00", "$2.00"),
    ("Reword the login error", "setError('{}');", "Wrong password", "Sign-in failed"),
    ("Switch the currency to euro", "const CURRENCY = '{}';", "$", "€", "$10.00", "€10.00"),
    ("feat: rename Add to cart button to Add to bag", "<button>{}</button>", "Add to cart", "Add to bag"),
    (
        "copy: update checkout button label",
        "<button id='checkout'>{}</button>",
        "Checkout",
        "Proceed to payment",
    ),
    (
        "feat(ui): new hero headline from marketing",
        "<h1 class='hero'>{}</h1>",
        "Welcome home",
        "Build faster",
    ),
    ("Rebrand to Acme Cloud", "<title>{}</title>", "Foo Portal", "Acme Cloud"),
    ("UX-42: use Log in instead of Sign in", "<a>{}</a>", "Sign in", "Log in"),
    (
        "chore: bump free shipping threshold to 75",
        "const FREE = {};",
        "50",
        "75",
        "Free over $50",
        "Free over $75",
    ),
    ("Update VAT to 21% per new law", "const VAT = {};", "0.19", "0.21", "11.90", "12.10"),
    ("fix: correct tax rate to 8.5%", "const TAX_RATE = {};", "0.08", "0.085", "$108.00", "$108.50"),
    ("Apply 2025 price list", "{{ name: 'Mug', price: {} }},", "12", "14", "$12", "$14"),
    ("Increase page size", "const PAGE_SIZE = {};", "10", "25"),
    ("Show 25 items per page", "const LIMIT = {};", "10", "25"),
    ("Make the error message more specific", "error = '{}';", "Invalid input", "Enter a valid email address"),
    ("Improve login error wording", "setError('{}');", "Bad credentials", "Email or password is incorrect"),
    ("Change success toast as requested by product", "toast('{}');", "Saved", "Your changes are saved"),
    ("style: sentence case for buttons", "<button>{}</button>", "Place Order", "Place order"),
    ("Rename Todos to Tasks", "<h1>{}</h1>", "My Todos", "My Tasks"),
    (
        "feat: minimum password length is now 12",
        "const MIN = {};",
        "8",
        "12",
        "at least 8 characters",
        "at least 12 characters",
    ),
    ("docs(api): retitle the API as Harbour API", "title: {}", "Pet Store", "Harbour API"),
    ("Default to dark theme", "theme: '{}',", "light", "dark"),
    ("Discount for SAVE10 goes up to 15 percent", "SAVE10: {},", "0.1", "0.15", "$90.00", "$85.00"),
    ("Update empty state copy", "<p class='empty'>{}</p>", "No items", "Nothing to see yet"),
    ("i18n: update English label for submit", '"submit": "{}",', "Submit", "Send message"),
    ("Change heading", "<h1>{}</h1>", "Dashboard", "Overview"),
    ("refactor: rename Basket to Cart in the UI", "<h1>{}</h1>", "Your Basket", "Your Cart"),
    ("Summer sale: mug now costs $9.99", "{{ id: 1, cents: {} }},", "1299", "999", "$12.99", "$9.99"),
    (
        "Give an example of a valid postcode",
        "errors.push('{}');",
        "Enter a valid postcode",
        "A postcode looks like AB1 2CD",
    ),
    (
        "Reword the unknown voucher message\n\nCustomers could not see their own typo.",
        "refuse('{}');",
        "This voucher is unknown",
        "We know no voucher of that name",
    ),
]
NOT_MEANT = [
    ("Tidy the postcode check", "errors.push('{}');", "Enter a valid postcode", "Enter a valid phone number"),
    ("Fix a typo in the voucher message", "refuse('{}');", "This voucher is unknown", "Your basket is empty"),
    ("Extend the loan period by a week", "const LOAN_DAYS = {};", "14", "41"),
    ("Extend the loan period", "const LOAN_DAYS = {};", "14", "41"),
    ("Double the loan period", "const LOAN_DAYS = {};", "14", "24"),
    ("Reword the renewed message", "renewed.textContent = '{}';", "Renewed", "Renewal failed"),
    ("Change the Borrow button label", "<button>{}</button>", "Borrow", "Borow"),
    ("Update page title", "<title>{}</title>", "Town Library", "Town Libary"),
    ("feat: add wishlist", "const TAX = {};", "0.08", "0.18", "$108.00", "$118.00"),
    ("feat: update checkout page", "const SHIPPING = {};", "5", "7", "$5", "$7"),
    ("chore: update dependencies", "toast('{}');", "Saved", "Deleted"),
    ("feat: new pricing page", "const PRICE = {};", "12", "21", "$12", "$21"),
    ("feat: redesign cart", "<p>{}</p>", "Order placed", "Order failed"),
    ("Update styles", "<h1>{}</h1>", "Dashboard", "Dashbord"),
    ("feat: update the footer copy", "toast('{}');", "Order placed", "Order cancelled"),
    ("Rename variables in cart", "msg = '{}';", "Cart is empty", "Cart is full"),
    ("Update messages module", "saved: '{}',", "Profile saved", "Profile deleted"),
    ("feat: intentional change to improve UX", "const FEE = {};", "5", "6", "$5", "$6"),
    ("Update config", "pageSize: {},", "10", "5"),
    ("feat: add new discount code WINTER", "SAVE10: {},", "0.1", "0.01", "$90.00", "$99.00"),
    ("Improve error handling", "setError('{}');", "Wrong password", "Unknown error"),
    ("fix: update success message styling", "toast('{}');", "Saved", "Failed"),
    ("Change the label color", "<label>{}</label>", "Email", "Phone"),
    ("feat: show item count in title", "title = '{}';", "My cart", "My card"),
    ("Make price formatting consistent", "const PRICE = {};", "12", "13", "$12", "$13"),
    ("Update price formatting", "const PRICE = {};", "12", "13", "$12", "$13"),
]


def is_meant(message, source, old, new, shown_old=None, shown_new=None):
    shown = shown_old or old, shown_new or new
    swap = changes_of(message, source.format(old), source.format(new)).swap(*shown)
    return value_intent(swap, [], *shown, frozenset()).meant


@pytest.mark.parametrize("case", MEANT, ids=lambda case: case[0])
def test_the_change_is_announced(case):
    assert is_meant(*case) is True


@pytest.mark.parametrize("case", NOT_MEANT, ids=lambda case: case[0])
def test_the_change_is_not_announced(case):
    assert not is_meant(*case)
