from tests.support.pages import find, page
from truegreen.core.redaction import Redactor
from truegreen.runs.dom.node import describe, outline


def test_outline_shows_live_state_and_no_secrets():
    form = page(
        '<form><input name="csrf" value="abc"><input value="1" __playwright_value_="2">'
        "<script>run()</script><b>Pay</b></form>"
    )
    assert outline(find(form, "form")[0], str).splitlines() == [
        "<form>",
        '  <input name="csrf" value="***">',
        '  <input value="2">',
        "  <b>Pay</b>",
        "</form>",
    ]


def test_outline_masks_before_it_shortens():
    secret = "s3cret" * 40
    assert outline(find(page(f"<p>is {secret}</p>"), "p")[0], Redactor([secret]).mask) == "<p>is ***</p>"


def test_outline_is_short():
    items = find(page("<ul>" + "<li>a</li>" * 50), "ul")[0]
    assert outline(items, str, most_lines=2) == "<ul>\n  <li>a</li>\n…"


def test_describe_prefers_the_steadiest_hook():
    document = page('<i id="a" data-testid="t"></i><i id="a" class="b"></i><i class="b c d"></i>')
    assert [describe(node) for node in find(document, "i")] == ["i[data-testid=t]", "i#a", "i.b.c"]
