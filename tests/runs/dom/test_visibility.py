import pytest

from tests.support.pages import find, page
from truegreen.runs.dom.visibility import hidden_by, is_disabled

PLAIN = '<nav class="menu"><p id="x" class="a b md:flex">x</p></nav>'
GONE = ".a{display:none}"


def hiding(markup, *sheets, width=800):
    return hidden_by(find(page(markup, *sheets, width=width), "#x")[0])


@pytest.mark.parametrize(
    ("markup", "reason"),
    [
        ('<p id="x">', None),
        ('<div class="box" hidden><p id="x">', "the hidden attribute on div.box"),
        ('<input id="x" type="hidden">', "input#x, which is never shown"),
        ('<p id="x" style="color:red; display: none">', "display: none in the style of p#x"),
        ('<dialog><p id="x"></p></dialog>', "the closed dialog"),
        ('<dialog open><p id="x"></p></dialog>', None),
        ('<details><summary>a</summary><p id="x"></p></details>', "the closed details"),
        ('<details><summary id="x">a</summary></details>', None),
        ('<style>p{visibility:hidden}</style><p id="x">', "visibility: hidden in the rule p"),
        ('<div style="visibility:hidden"><p id="x" style="visibility:visible">', None),
        ('<style>p{display:flex}</style><p id="x" hidden>', None),
        (
            '<style>[hidden]{display:none!important}p{display:flex}</style><p id="x" hidden>',
            "the hidden attribute on p#x",
        ),
    ],
)
def test_markup(markup, reason):
    assert hiding(markup) == reason


@pytest.mark.parametrize(
    ("sheets", "rule"),
    [
        ([".menu{display:none}"], ".menu"),
        (["h1, .menu > .a { color: red; display: none }"], ".menu > .a"),
        ([".other .a{display:none}"], None),
        (["p:not(.open){display:none}"], "p:not(.open)"),
        ([".a::before{display:none}"], None),
        (["/* .a{display:none} */"], None),
        (["@import 'a.css'; @layer base{.a{display:none}}"], ".a"),
        ([GONE + ".b{display:block}"], None),
        (["#x{display:block}" + GONE], None),
        (["#x{display:block}.a{display:none!important}"], ".a"),
        (["i{top:0}" + GONE, ".b{display:block}"], None),
        (["i{top:0}.b{display:block}", GONE], ".a"),
        ([GONE + r"@media (min-width:768px){.md\:flex{display:flex}}"], None),
        ([GONE + r".md\:flex{@media (width >= 48rem){display:flex}}"], None),
        ([GONE + r"@media (min-width:900px){.md\:flex{display:flex}}"], ".a"),
    ],
)
def test_cascade(sheets, rule):
    assert hiding(PLAIN, *sheets) == (rule and f"display: none in the rule {rule}")


@pytest.mark.parametrize(
    ("query", "widths"),
    [
        ("(max-width: 800px)", [360, 800]),
        ("(min-width:50em)", [800, 1280]),
        ("only screen and (min-width: 400px) and (max-width: 1000.5px)", [800]),
        ("(width < 800px)", [360]),
        ("(max-width: 400px), (min-width: 1000px)", [360, 1280]),
        ("screen", [0, 360, 800, 1280]),
        ("print", []),
        ("(prefers-color-scheme: dark)", []),
    ],
)
def test_media_queries(query, widths):
    """A width of 0 is an unknown one."""
    sheet = f"@media {query} {{ {GONE} }} .b{{color:red}}"
    assert [width for width in (0, 360, 800, 1280) if hiding(PLAIN, sheet, width=width)] == widths


def test_a_minified_sheet_of_two_megabytes():
    assert hiding(PLAIN, ".c .d>i{color:red;margin:0 auto}" * 64_000 + GONE) == "display: none in the rule .a"


def test_disabled():
    form = page("<fieldset disabled><input></fieldset><input aria-disabled=true><input aria-disabled=false>")
    assert [is_disabled(node) for node in find(form, "input")] == [True, True, False]
