import pytest

from truegreen.runs.dom.selector import Part, from_locator, parse, pattern_text, terms


def test_a_separator_in_quotes_is_text():
    assert parse('nav >> internal:text="Next >> page"i') == (
        Part("css", "nav"),
        Part("text", '"Next >> page"i'),
    )


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("form#pay .row:not(.old)", [("tag", "form"), ("id", "pay"), ("class", "row")]),
        ("[data-qa=total][name='qty']", [("testid", "total"), ("attribute", "qty")]),
        ('a:has-text("Sign in")', [("text", "Sign in"), ("tag", "a")]),
        (r".md\:flex", [("class", "md:flex")]),
        ('//a[@class="x y"][text()="Go"]', [("class", "x"), ("class", "y"), ("text", "Go"), ("tag", "a")]),
        ('internal:role=button[name="Pay"i]', [("role", "button"), ("text", "Pay")]),
        ('li >> internal:has="#a" >> internal:has-not="#b" >> nth=0', [("tag", "li"), ("id", "a")]),
    ],
)
def test_terms(selector, expected):
    assert [(term.kind, term.value) for term in terms(parse(selector))] == expected


def test_pattern_text():
    assert pattern_text(r"^Total: \$\d+ (net)[.!]?$") == "Total: $ net"


@pytest.mark.parametrize(
    "locator", ["frameLocator('#card').locator('b')", 'locator("#card").content_frame.locator("b")']
)
def test_frames(locator):
    assert from_locator(locator) == "#card >> internal:control=enter-frame >> b"


def test_a_long_locator_that_was_cut_off():
    assert from_locator("locator('li').filter({ hasText: " + "'tea', " * 15_000) == "li"
