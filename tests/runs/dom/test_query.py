import pytest

from tests.support.pages import find, page
from truegreen.runs.dom.query import try_query
from truegreen.runs.dom.selector import from_locator, parse

SHOP = """
<header id="top"><h1 id="name">Tea shop</h1><a id="help" href="/help" title="Get help">Help</a></header>
<ul id="list">
  <li id="green" class="item new"><b id="g">Green tea</b> <button id="add-g">Add</button></li>
  <li id="black" class="item"><b id="b">Black  tea</b> <button id="add-b" disabled>Add to cart</button></li>
  <li id="chai" class="item" hidden data-testid="sold-out">Chai's "best"</li>
</ul>
<h2 id="sub">Sign in</h2>
<label id="l" for="mail">Email</label><input id="mail" placeholder="you@example.com">
<label id="m">Remember me <input id="keep" type="checkbox" __playwright_checked_="true"></label>
<input id="news" type="checkbox" aria-label="Newsletter" checked __playwright_checked_="false">
<span id="hint">Quantity</span><input id="count" type="number" aria-labelledby="hint">
<input id="go" type="submit" value="Send"><div id="fake" role="button"><img id="bin" alt="Delete"></div>
<script>var text = "Green tea"</script>
"""

SELECTORS = {
    ".item.new": "green",
    "css=ul > li:not(.new)": "black chai",
    "li:nth-child(2) button, h1": "name add-b",
    "li:has(button[disabled])": "black",
    'li:has-text("GREEN")': "green",
    ':text-is("Add")': "add-g",
    "input:checked": "keep",
    "#list >> :scope > li": "green black chai",
    "id=mail": "mail",
    "data-testid=sold-out": "chai",
    "#absent": "",
    '//li[contains(@class, "new")]/button': "add-g",
    "xpath=(//li)[last()]": "chai",
    "#black >> //button": "add-b",
    "#g >> ..": "green",
    "text=green TEA": "g",
    '"Black tea"': "b",
    'internal:text="Add"s': "add-g",
    'internal:text="add"i': "add-g add-b",
    "internal:text=/^b.+tea$/i": "b",
    r"internal:text=/\"best/ >> nth=0 >> internal:has-text=/t\"/": "chai",
    "text=Send": "go",
    "internal:role=button": "add-g add-b go fake",
    'internal:role=button[name="add"i]': "add-g add-b",
    'internal:role=button[name="Add"s]': "add-g",
    "internal:role=button[name=/cart$/]": "add-b",
    'internal:role=button[name="Delete"s]': "fake",
    "internal:role=button[disabled=true]": "add-b",
    "internal:role=heading[level=2]": "sub",
    "internal:role=checkbox[checked=true]": "keep",
    'internal:role=textbox[name="Email"i]': "mail",
    "internal:role=banner >> internal:role=link": "help",
    'internal:label="email"i': "mail",
    'internal:label="Remember me"s': "keep",
    'internal:label="Newsletter"s': "news",
    'internal:label="Quantity"s': "count",
    'internal:testid=[data-testid="sold"s]': "",
    'internal:attr=[placeholder="YOU@"i]': "mail",
    'li >> internal:has="button"': "green black",
    'li >> internal:has-not="button"': "chai",
    r'li >> internal:has="internal:text=\"Black\"i" >> button': "add-b",
    'li >> internal:has-text="tea"i >> internal:has-not-text="green"i': "black",
    'li >> internal:and=".new"': "green",
    'h2 >> internal:or="h1"': "name sub",
    '#green >> internal:chain="b"': "g",
    "li >> nth=1": "black",
    "li >> nth=-1": "chai",
    "li >> nth=3": "",
    "li >> visible=true": "green black",
    'h1 >> internal:describe="The name"': "name",
}

LOCATORS = {
    "getByRole('button', { name: 'Add', exact: true })": "add-g",
    'get_by_role("button", name="Add", exact=True)': "add-g",
    "getByRole('button', { name: /cart$/ })": "add-b",
    'get_by_text(re.compile(r"^green", re.IGNORECASE))': "g",
    r"getByText('Chai\'s')": "chai",
    "getByLabel('Email')": "mail",
    "getByPlaceholder('you@')": "mail",
    "getByAltText('Delete')": "bin",
    "getByTitle('Get help')": "help",
    "getByTestId('sold-out')": "chai",
    "locator('li:not(.new)').first()": "black",
    'locator("li").last': "chai",
    "locator('li').nth(1).getByRole('button')": "add-b",
    "locator('li').filter({ hasText: 'Black' })": "black",
    'locator("li").filter(has_not_text="tea")': "chai",
    "locator('li').filter({ has: getByText('Green') }).getByRole('button')": "add-g",
    'locator("li").filter(has_not=get_by_role("button"))': "chai",
    "locator('li').filter({ visible: true })": "green black",
    "locator('h1').or(locator('h2'))": "name sub",
    'locator("li").and_(locator(".new"))': "green",
    "locator('#green').locator(getByRole('button'))": "add-g",
}


def ids(selector):
    return " ".join(node.attrs["id"] for node in find(page(SHOP), selector))


@pytest.mark.parametrize(("selector", "expected"), SELECTORS.items())
def test_selector(selector, expected):
    assert ids(selector) == expected


@pytest.mark.parametrize(("locator", "expected"), LOCATORS.items())
def test_locator_as_an_error_prints_it(locator, expected):
    assert ids(from_locator(locator)) == expected


@pytest.mark.parametrize("selector", ["_react=Cart", "li:near(#x)", "//li[", "count(//li)", "text=/(/", ""])
def test_a_selector_beyond_us_is_not_one_that_finds_nothing(selector):
    assert try_query(page(SHOP), parse(selector)) is None
