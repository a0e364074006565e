"""Finding the edit that turned the expected value into the received one."""

import pytest

from tests.diagnosis.histories import changes_of, commit
from truegreen.diagnosis.changes.changeset import ChangeSet
from truegreen.diagnosis.changes.words import numbers, occurrences
from truegreen.testcode.roles import side_of


@pytest.mark.parametrize(
    ("old", "new", "expected", "received", "swap"),
    [
        ("say('Saved');", "say('Stored');", "Saved", "Stored", ("Saved", "Stored")),
        ("<h1>Our bikes</h1>", "<h1>The fleet</h1>", "Our bikes", "The fleet", ("Our bikes", "The fleet")),
        (
            "say(`${n} bikes left`);",
            "say(`${n} bikes free`);",
            "3 bikes left",
            "3 bikes free",
            ("bikes left", "bikes free"),
        ),
        ("<b>Q&amp;A</b>", "<b>Help desk</b>", "Q&A", "Help desk", ("Q&A", "Help desk")),
        (r"say('It\'s yours');", "say('All done');", "It's yours", "All done", ("It's yours", "All done")),
        ("title: Our bikes", "title: The fleet", "Our bikes", "The fleet", ("Our bikes", "The fleet")),
        ("say('已保存');", "say('保存成功');", "已保存", "保存成功", ("已保存", "保存成功")),
        ("cents = 1299;", "cents = 1499;", "$12.99", "$14.99", ("1299", "1499")),
        ("fee = 4.5;", "fee = 7.5;", "24,50 €", "27,50 €", ("4.5", "7.5")),
        ("tax = 0.08;", "tax = 0.1;", "$54.00", "$55.00", ("0.08", "0.1")),
    ],
)
def test_finds_the_edit(old, new, expected, received, swap):
    found = changes_of("Edit", old, new).swap(expected, received)
    assert (found.old, found.new, found.sure) == (*swap, True)


@pytest.mark.parametrize(
    ("old", "new", "expected", "received"),
    [
        ("width = 640;", "width = 800;", "$12.99", "$14.99"),
        ('"vite": "^5.10.0",', '"vite": "^7.10.0",', "$10", "$12"),
        ("say('Hello');", "say('Welcome');", "Saved", "Stored"),
        ('<p class="saved">', '<p class="stored">', "saved", "stored"),
        ("// Saved", "// Stored", "Saved", "Stored"),
    ],
)
def test_an_unrelated_edit_is_no_swap(old, new, expected, received):
    assert changes_of("Edit", old, new).swap(expected, received) is None


def test_small_numbers_match_by_chance():
    assert not changes_of("Edit", "retries = 1;", "retries = 2;").swap("1", "2").sure


def test_moved_text_is_neither_removed_nor_introduced():
    changes = ChangeSet(
        [commit("Move", ("a.js", "say('Saved');", ""), ("b.js", "", "const DONE = 'Saved';"))]
    )
    assert changes.removing("Saved") == changes.introducing("Saved") == []


def test_a_reverted_edit_is_no_suspect():
    there, back = ("a.js", "fee = 4;", "fee = 9;"), ("a.js", "fee = 9;", "fee = 4;")
    assert ChangeSet([commit("Raise", there), commit("Revert", back)]).app == []


@pytest.mark.parametrize(
    ("text", "found"),
    [("$1,299.50", [1299.5]), ("12,5 km", [12.5]), ("10_000 of 3", [10_000, 3]), ("h1 and utf8", [])],
)
def test_numbers(text, found):
    assert numbers(text) == found


@pytest.mark.parametrize(("text", "count"), [("#cart .cart", 2), ("cart-total carts my_cart", 0), ("", 0)])
def test_a_name_counts_only_as_a_whole(text, count):
    assert occurrences("cart", text) == count


@pytest.mark.parametrize(
    ("path", "side"),
    [
        ("src/cart.ts", "app"),
        ("src/latest/contest.ts", "app"),
        ("content/terms.md", "app"),
        ("e2e/pages/cart.ts", "test"),
        ("src/cart.spec.ts", "test"),
        ("playwright.config.ts", "test"),
        ("conftest.py", "test"),
        ("README.md", "other"),
        ("docs/setup.md", "other"),
        (".github/workflows/ci.yml", "other"),
    ],
)
def test_the_side_of_a_file(path, side):
    assert side_of(path, frozenset()) == side


@pytest.mark.parametrize(
    ("line", "is_code"), [("{{#if done}}<p>{}</p>{{/if}}", True), ("{{# <p>{}</p> #}}", False)]
)
def test_a_svelte_block_is_no_template_comment(line, is_code):
    changes = changes_of("Reword", line.format("Saved it"), line.format("Stored away"))
    assert (changes.swap("Saved it", "Stored away") is not None) is is_code
