import pytest

from tests.support.recordings import RELEASES
from tests.support.runs import load
from truegreen.runs.symptom import read_symptom

WAITING = "\nCall log:\n  - waiting for locator('#a')"
FOUND = f"{WAITING}\n  - locator resolved to <b id='a'></b>"
CLICK = "TimeoutError: locator.click: Timeout 500ms exceeded."


def symptoms(run):
    told = {result.test.title: result.attempts[0].errors for result in run.results if result.attempts}
    return {title: read_symptom(errors[-1].message) for title, errors in told.items() if errors}


@pytest.mark.parametrize("release", RELEASES)
def test_recorded_wordings_of_node(recorded, release):
    read = symptoms(load(recorded(release) / "results.json"))
    assert {title: (s.kind, s.matcher, s.locator) for title, s in read.items()} == {
        "shows the total": ("value", "tohavetext", "getByTestId('total')"),
        "saves": ("absent", "tobevisible", "getByText('Saved')"),
        "times out": ("absent", "", "getByRole('button', { name: 'Pay' })"),
        "throws": ("value", "tohavecount", "locator('li')"),
        "is covered": ("covered", "", "locator('#under')"),
        "is flaky": ("ambiguous", "tobevisible", "getByText('Tea')"),
    }
    assert (read["shows the total"].expected, read["shows the total"].received) == (
        "Total: $10",
        "Total: $12",
    )
    assert (read["throws"].expected, read["throws"].received) == ("3", "2")
    assert read["is covered"].elements == ('<div id="banner"></div>',)
    assert read["is flaky"].elements == ("<li>Tea</li>", "<li>Tea</li>")


def test_recorded_wordings_of_python(recorded):
    read = symptoms(load(recorded("pytest"))).values()
    assert [(s.kind, s.matcher, s.locator, s.expected, s.received, s.waits) for s in read] == [
        ("value", "tohavetext", 'get_by_test_id("total")', "Total: €10", "Total: $12", True),
        ("absent", "tobevisible", 'get_by_text("Saved")', None, None, True),
        ("value", "assert", "", "Shop", "Kiosk", False),
    ]


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        (CLICK + WAITING, "absent"),
        (f"{CLICK}{FOUND}\n  - element is not visible", "hidden"),
        (f"{CLICK}{FOUND}\n  - element is not visible\n  - element is not enabled", "disabled"),
        (f"{CLICK}{FOUND}\n  - element is outside of the viewport", "unreachable"),
        (CLICK + FOUND, "timeout"),
        (f"Error: expect(locator).toBeVisible() failed{FOUND}", "hidden"),
        (f"Error: expect(locator).not.toBeVisible() failed{FOUND}", "lingering"),
        (f"Error: expect(locator).toBeEnabled() failed{FOUND}", "disabled"),
        (f"locator.waitFor: Timeout 500ms exceeded.{WAITING} to be hidden", "lingering"),
        (f"AssertionError: Locator expected to be hidden\nActual value: visible{FOUND}", "lingering"),
        (f"AssertionError: Locator expected to be enabled\nActual value: disabled{FOUND}", "disabled"),
        ("Error: expect(page).toHaveScreenshot(expected) failed\n\n  12 pixels (ratio 0.01)", "screenshot"),
        ("TimeoutError: page.waitForURL: Timeout 500ms exceeded.", "waiting"),
        ('TimeoutError: Timeout 500ms exceeded while waiting for event "download"', "waiting"),
        ("Test timeout of 30000ms exceeded.", "timeout"),
        ("Failed: Timeout >30.0s", "timeout"),
        ("Error: page.goto: net::ERR_CONNECTION_REFUSED at http://localhost:3000/", "thrown"),
        ("KeyError: 'total'", "thrown"),
        ("", "thrown"),
    ],
)
def test_kind(message, kind):
    assert read_symptom(message).kind == kind


@pytest.mark.parametrize(
    ("message", "expected", "received"),
    [
        ("expect(received).toBe(expected)\n\nExpected: 200\nReceived: 500", "200", "500"),
        ('expect(a).toContain(b)\nExpected substring: "a \\"b\\""\nReceived string:    ""', 'a "b"', ""),
        (
            'expect(a).toHaveURL(b)\nExpected pattern: /\\/cart$/\nReceived string:  "/login"',
            "/cart",
            "/login",
        ),
        (
            'expect(a).toEqual(b)\n- Expected  - 1\n+ Received  + 1\n\n  Array [\n    "a",\n-   "b",\n'
            '+   "c",\n  ]',
            "a\nb",
            "a\nc",
        ),
        ("Locator expected to have count '3'\nActual value: 2 \nCall log:", "3", "2"),
        ("Locator expected to have text '['a', 'b']'\nActual value: ['a'] \nCall log:", "a\nb", "a"),
        ("Locator expected to have text 'a'\nActual value: None\nError: element(s) not found", "a", None),
        ("Page URL expected to be 're.compile('/cart$')'\nActual value: /login ", "/cart", "/login"),
        ("assert 500 == 200\n +  where 500 = response.status", "200", "500"),
        ("AssertionError: assert 'Saved' in 'Not found'", "Saved", "Not found"),
        ("AssertionError: assert 'Sign in' == 'Log in'", "Log in", "Sign in"),
        ("AssertionError: assert 'Cart is empty' in 'Tea is in stock'", "Cart is empty", "Tea is in stock"),
        ("AssertionError: assert ['Sign in now'] == ['a']", "a", "Sign in now"),
        ("AssertionError: assert False", "true", "false"),
        ("assert ['a', ...] == ['a', ...]\n  At index 5 diff: 'x' != 'y'", "y", "x"),
    ],
)
def test_values(message, expected, received):
    symptom = read_symptom(message)
    assert (symptom.kind, symptom.expected, symptom.received) == ("value", expected, received)


def test_a_cover_and_its_container():
    line = "<p>News from us</p> from <div id='m'>…</div> subtree intercepts pointer events"
    assert read_symptom(f"{CLICK}{FOUND}\n  - {line}").elements == (
        "<p>News from us</p>",
        "<div id='m'>…</div>",
    )


@pytest.mark.parametrize("unit", ["word ", "<b>x</b>", "\n", " ", '{"a":[1]},', "expected to be "])
def test_a_message_of_100_000_characters(unit):
    long = f"a{unit * (100_000 // len(unit))}z"
    assert read_symptom(f"Error: {long}").kind == "thrown"
    assert read_symptom(f"{CLICK}{FOUND} {long}").kind == "timeout"
    assert read_symptom(f"Locator expected to have text 'a'\nActual value: {long}").expected == "a"
