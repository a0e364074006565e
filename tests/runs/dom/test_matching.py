import pytest

from tests.support.pages import find, page
from truegreen.runs.dom.matching import Matching

CARD = "<li class={0}><h2>{1}</h2><button class={0}-add>Add</button></li>"
TABLE = "<table><tr><th>Name<th>Sold<th>Left<tr>{}</table>"
FORM = "<form><label>Mail <input id=mail name=mail></label>{}</form>"


def cards(name, *titles):
    return f"<ul>{''.join(CARD.format(name, title) for title in titles)}</ul>"


def counterpart(before, selector, after):
    old, new = page(before), page(after)
    return Matching(old, new).counterpart(find(old, selector)[0]), new


@pytest.mark.parametrize(
    ("before", "old", "after", "new"),
    [
        (
            FORM.format("<button id=a>Go</button>"),
            "#a",
            FORM.format("<div><button id=b>Go</button></div>"),
            "#b",
        ),
        (
            cards("card", "Tea", "Mug"),
            "li:nth-child(2) button",
            cards("tile", "Pot", "Tea", "Mug"),
            "li:nth-child(3) button",
        ),
        (
            cards("card", "Tea", "Mug"),
            "li:nth-child(1) button",
            cards("tile", "Mug", "Tea"),
            "li:nth-child(2) button",
        ),
        ("<p id=a>At 10:41</p><p>Hello</p>", "#a", "<p id=b>At 10:42</p><p>Hello</p>", "#b"),
        (
            "<main><a href=/in>Sign in</a></main>",
            "a",
            "<nav><a href=/in>Sign in</a></nav><main><a href=/in>Sign in</a></main>",
            "main a",
        ),
        (
            "<p><i class=a></i><i class=a></i></p>",
            "i:nth-child(2)",
            "<p><i class=b></i><i class=b></i></p>",
            "i:nth-child(2)",
        ),
        (
            "<h2>Worth</h2><p id=a>12.50 EUR</p>",
            "#a",
            "<h2>Worth</h2><p class=big><output id=b>12.50 EUR</output></p>",
            "#b",
        ),
        (
            FORM.format("<button id=a>Go</button>"),
            "#a",
            FORM.format("<button class=go><span id=b>Go</span></button>"),
            "button",
        ),
        (
            TABLE.format("<td>Tea<td class=n>4<td>9"),
            ".n",
            TABLE.format("<td>Tea<td><b class=n>4</b><td>9"),
            "td:has(b)",
        ),
        (
            "<p><label><input type=checkbox> Round trip</label></p>",
            "input",
            "<p><input id=back type=checkbox><label for=back>Both ways</label></p>",
            "input",
        ),
    ],
    ids=[
        "wrapped",
        "a row ahead",
        "reordered",
        "a time",
        "doubled elsewhere",
        "icons",
        "split",
        "lined",
        "a cell",
        "a box",
    ],
)
def test_an_element_is_found_again(before, old, after, new):
    found, document = counterpart(before, old, after)
    assert [found.node] == find(document, new)


@pytest.mark.parametrize(
    ("before", "old", "after"),
    [
        ("<button id=a>Save</button><button id=b>Save</button>", "#a", "<button id=b>Save</button>"),
        (cards("card", "Tea", "Mug"), "li:nth-child(1) button", cards("card", "Mug")),
        (cards("card", "Tea", "Mug"), "li:nth-child(1) button", cards("tile", "Mug")),
        (FORM.format("<button id=a>Delete</button>"), "#a", FORM.format("<button id=b>Archive</button>")),
        ("<p><b id=a>Go</b></p>", "#a", "<p><b id=b>Go</b><b id=c>Go</b></p>"),
        (
            FORM.format("<button id=a><i></i>Save</button>"),
            "#a",
            FORM.format("<button id=b><i></i>Delete</button>"),
        ),
        (
            "<nav><a href=/in>Inbox <b id=a>3</b></a></nav>",
            "#a",
            "<nav><a href=/in>Inbox</a><a href=/spam>Spam <b id=b>3</b></a></nav>",
        ),
        (
            "<dl><dt>Amount due</dt><dd id=a>$40.00</dd></dl>",
            "#a",
            "<dl><dt>Amount paid</dt><dd id=b>$40.00</dd></dl>",
        ),
        ("<p>Author: <b id=a>Ann Lee</b></p>", "#a", "<p>Editor: <b id=b>Ann Lee</b></p>"),
        (TABLE.format("<td>Tea<td id=a>4<td>9"), "#a", TABLE.format("<td>Tea<td>9<td id=a>4")),
    ],
    ids=[
        "a look-alike",
        "its row is gone",
        "its row is gone in a renaming",
        "replaced",
        "no clear lead",
        "the same icon",
        "a number beside other words",
        "another term",
        "another caption",
        "under another heading",
    ],
)
def test_no_other_element_stands_in(before, old, after):
    found, _ = counterpart(before, old, after)
    assert found.node is None
    assert found.reason


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<button>Save</button>", "<button>Keep</button>"),
        ("<button>Save</button>", "<button id=first>Keep</button>"),
        ("<button id=save-button>Save</button>", "<button id=keep-button>Keep</button>"),
    ],
    ids=["the same markup", "a first hook", "a hook that follows the words"],
)
def test_new_words_are_a_relabelling(before, after):
    found, _ = counterpart(FORM.format(before), "button", FORM.format(after))
    assert (found.node.text, found.is_relabelled) == ("Keep", True)
