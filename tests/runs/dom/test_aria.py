import pytest

from tests.support.pages import find
from tests.support.recordings import trace_of
from tests.support.runs import load, result_of
from truegreen.runs.dom.aria import aria_snapshot_in, parse_aria_snapshot


def names(page, role):
    return [node.text for node in find(page, f"internal:role={role}")]


@pytest.mark.parametrize("release", ["1.55.1", "1.63.0", "1.66.1"])
def test_the_page_in_an_error_context(recorded, release):
    context = trace_of(recorded(release), "saves").with_name("error-context.md").read_text(encoding="utf-8")
    page = parse_aria_snapshot(aria_snapshot_in(context))
    assert names(page, "button")[:3] == ["Save", "Crash", "Under"]
    assert names(page, "listitem") == ["Tea", "Tea"]
    assert names(page, "heading[level=1]") == ["Kiosk"]
    assert "best practices" not in page.body.text


def test_the_page_in_a_pytest_message(recorded):
    error = result_of(load(recorded("pytest")), "test_saves[chromium]").attempts[0].errors[0]
    assert names(parse_aria_snapshot(aria_snapshot_in(error.message)), "button") == ["Save", "Crash", "Under"]


def test_states_links_and_quoted_names():
    page = parse_aria_snapshot(
        '- navigation:\n  - link "Say \\"hi\\"" [ref=e2]:\n    - /url: /hi\n'
        "- 'button \"Pay: now\" [disabled]'"
    )
    (link,) = find(page, "internal:role=navigation >> internal:role=link")
    assert (link.text, link.attrs["href"]) == ('Say "hi"', "/hi")
    assert names(page, "button[disabled=true]") == ["Pay: now"]
