"""Justifying commits, --accept and waivers."""

import pytest

from tests.guard.suites import HEADER, SPEC, found, places, script
from truegreen.core.errors import InputError

APP = "src/view.js"


def expecting(text):
    return {SPEC: script(f"await expect(page.locator('#s')).toHaveText({text!r});")}


def judged(judge, old_app, new_app, old, new, path=APP):
    judge.repo.commit("Start", {path: old_app, **expecting(old)})
    sha = judge.repo.commit("Change the app", {path: new_app})
    judge.repo.write(expecting(new))
    return judge.again(justified_by=(sha,)), sha


@pytest.mark.parametrize(
    ("old_app", "new_app", "old", "new"),
    [
        ("say('Saved');", "say('All saved');", "Saved", "All saved"),
        ("say(`Hello, ${name}`);", "say(`Welcome back, ${name}!`);", "Hello, Ada", "Welcome back, Ada!"),
        ("say(n + ' items');", "say(n + ' ' + 'products' + ' found');", "3 items", "3 products found"),
        ("<p>Fee: {{ fee }}</p>", "<p>Delivery: {{ fee }}</p>", "Fee: $4.95", "Delivery: $4.95"),
        ("{#if done}<p>Saved</p>{/if}", "{#if done}<p>Stored</p>{/if}", "Saved", "Stored"),
        ("const FEE_CENTS = 495;", "const FEE_CENTS = 595;", "Fee: $4.95", "Fee: $5.95"),
        ("{ id: 'tea', price: 1850 },", "{ id: 'tea', price: 1975 },", "$18.50", "$19.75"),
        ("const VAT = 0.2;", "const VAT = 0.23;", "VAT 20%", "VAT 23%"),
        ("const SIZE = 5;", "const SIZE = 6;", "5 rows", "6 rows"),
        ("say('Add to cart');", "say('Add');", "Add to cart", "Add"),
        ("say('Saved');", "say('Saved!');", "Saved", "Saved!"),
        ("<p>{n} items</p>", "<p>{n} product{n === 1 ? '' : 's'}</p>", "3 items", "3 products"),
        (
            '"n": "{n} items"',
            '"n": "{n, plural, one {# product} other {# products}}"',
            "3 items",
            "3 products",
        ),
        ('"done": "Fini"', '"done": "Termin\\u00e9"', "Fini", "Terminé"),
        ("<p>{{ 'Save'|upper }}</p>", "<p>{{ 'Store'|upper }}</p>", "SAVE", "STORE"),
        ("say(`你好${name}`);", "say(`欢迎${name}回来`);", "你好张三", "欢迎张三回来"),
        ("say('No such code');", "say(`We have no offer ${code}`);", "No such code", "We have no offer NOPE"),
        ("say('Saved');", "say('Saved as ' + name + '.');", "Saved", "Saved as Tea."),
        ("say('Saved');", "say(item.name + ' is saved');", "Saved", "Tea is saved"),
        ("<h1>Orders</h1>", "<h1>Orders ({{ n }})</h1>", "Orders", "Orders (12)"),
        ("say(`Hi ${name}`);", "say(`Hi ${name} of ${team}`);", "Hi Ada", "Hi Ada of Sales"),
    ],
)
def test_a_commit_that_brings_in_the_value_drops_the_block_to_review(judge, old_app, new_app, old, new):
    report, sha = judged(judge, old_app, new_app, old, new)
    assert (report.verdict, found(report)) == ("review", ["expected-value-changed?"])
    assert sha[:10] in report.findings[0].message
    assert (places(report, "commit"), places(report, "hunk")) == ([sha], [f"{APP}:1"])


@pytest.mark.parametrize(
    ("old_app", "new_app", "new", "path"),
    [
        ("const FEE = 495;", "const FEE = 595;", "$59.50", APP),
        ("const FEE = 495;", "const FEE = 5950;", "$5.95", APP),
        ("const FEE = 495;", "const FEE = 595;", "$595.00", APP),
        ("const FEE = 495;", "const FEE = 495; // soon $5.95", "$5.95", APP),
        ("log('$5.95');", "warn('$5.95');", "$5.95", APP),
        ("let a;", "let Failed;", "Failed", APP),
        ("say('Paid');", "say('Payment');", "Payment failed", APP),
        ("let retries = 1;", "let retries = 7;", "$7", APP),
        ("wait(1000);", "wait(2000);", "$20.00", APP),
        ("let a;", "console.log('Payment failed');", "Payment failed", APP),
        ("<p>x</p>", "<p>Not saved yet</p>", "saved", APP),
        ("Fee: $4.95", "Fee: $5.95", "$5.95", "CHANGELOG.md"),
        ("x = 1", 'x = 1\n"""\nPayment failed\n"""', "Payment failed", "shop/views.py"),
        ("<p></p>", "{% comment %}\nPayment failed\n{% endcomment %}", "Payment failed", "shop/cart.html"),
        ("FEE = '$4.95'", "FEE = '$5.95'", "$5.95", "shop/tests.py"),
        ("export const FEE = '$4.95';", "export const FEE = '$5.95';", "$5.95", "e2e/constants.ts"),
    ],
)
def test_any_other_commit_does_not(judge, old_app, new_app, new, path):
    report, _ = judged(judge, old_app, new_app, "$4.95", new, path)
    assert found(report) == ["expected-value-changed"]


@pytest.mark.parametrize(
    ("new_app", "new"),
    [
        ("say(`Hi ${name} of ${team}`);", "Hi Bob of Sales"),
        ("say(`Hi ${name} of ${team}`);", "Hi Ada of undefined"),
        ("say(`Hi ${name} of ${team}`);", "Hi Ada, payment failed"),
        ("say(`Hello ${name}`);", "Hello Ada of Sales"),
        ("say(`${greeting} ${name}`);", "Error Ada"),
        ("say(`Hi ${name}`); warn(`Sorry ${name}, ${problem}`);", "Sorry Ada, payment failed"),
    ],
)
def test_a_new_hole_in_a_template_excuses_nothing_else(judge, new_app, new):
    report, _ = judged(judge, "say(`Hi ${name}`);", new_app, "Hi Ada", new)
    assert found(report) == ["expected-value-changed"]


@pytest.mark.parametrize(
    ("hours", "rate", "verdict"), [(3, 92, "review"), (3, 95, "block"), (4, 92, "block")]
)
def test_a_commit_justifies_the_number_that_a_total_is_made_from(judge, hours, rate, verdict):
    check = "const RATE = {1};\nawait expect(page.locator('#s')).toHaveText(`${{{0} * RATE}}`);".format
    judge.repo.commit("Start", {APP: "const RATE = 80;", SPEC: script(check(3, 80))})
    sha = judge.repo.commit("Raise the rate", {APP: "const RATE = 92;"})
    judge.repo.write({SPEC: script(check(hours, rate))})
    assert judge.again(justified_by=(sha,)).verdict == verdict


def test_a_commit_justifies_only_the_value(judge):
    _, sha = judged(judge, "say('Saved');", "say('Stored');", "Saved", "Stored")
    judge.repo.write({SPEC: script("await expect(page.locator('#s')).toContainText('Stored');")})
    assert judge.again(justified_by=(sha,)).verdict == "block"


def test_a_trailer_names_the_commit(judge):
    _, sha = judged(judge, "say('Saved');", "say('Stored');", "Saved", "Stored")
    judge.repo.commit(f"Follow the app\n\nJustified-by: {sha[:8]}\nJustified-by: 0123abc")
    report = judge.again(base=sha, head="HEAD")
    assert found(report) == ["expected-value-changed?"]
    assert report.warnings == [
        "Justified-by: 0123abc names no commit in this repository, so it justifies nothing."
    ]


def test_a_commit_from_another_history_justifies_nothing(judge):
    _, sha = judged(judge, "say('Saved');", "say('Stored');", "Saved", "Stored")
    judge.repo.git("reset", "--quiet", "--mixed", "HEAD^")
    report = judge.again(justified_by=(sha,))
    assert report.verdict == "block"
    assert "is not in the history of this change" in report.warnings[0]
    with pytest.raises(InputError, match="--justified-by nope is no commit"):
        judge.again(justified_by=("nope",))


def test_accepting_drops_blocks_to_review_with_the_reason(judge):
    report = judge(expecting("Saved"), {SPEC: None}, accept="Saving is gone.")
    assert (report.verdict, found(report), report.accepted) == (
        "review",
        ["file-removed?"],
        "Saving is gone.",
    )
    assert report.findings[0].message.endswith("Accepted: Saving is gone.")


def waiver(**fields):
    lines = [
        f"{key} = {value}"
        for key, value in ({"rule": '"GRD-001"', "reason": '"Copy changes."'} | fields).items()
    ]
    return {"truegreen.toml": "\n".join(["version = 1", "[[guard.waivers]]", *lines])}


@pytest.mark.parametrize(
    ("fields", "stale"),
    [
        ({}, None),
        (
            {"rule": '"expected-value-changed"', "path": '"e2e"', "test": '"pa*"', "expires": "2999-01-01"},
            None,
        ),
        ({"rule": '"sleep-added"'}, "waived nothing in this change"),
        ({"test": '"refunds"'}, "waived nothing in this change"),
        ({"path": '"e2e/old/**"'}, "matches no file"),
        ({"expires": "2020-01-01"}, "expired on 2020-01-01"),
    ],
)
def test_a_waiver_covers_its_finding_or_is_stale(judge, fields, stale):
    report = judge(expecting("Saved") | waiver(**fields), expecting("Stored"))
    if stale:
        assert (report.verdict, found(report)) == ("block", ["expected-value-changed", "stale-waiver"])
        assert stale in report.findings[1].message
    else:
        assert (report.verdict, found(report)) == ("pass", ["expected-value-changed (waived)"])
        assert report.findings[0].message.endswith("Waived: Copy changes.")


def test_a_change_cannot_waive_itself(judge):
    report = judge(expecting("Saved"), expecting("Stored") | waiver())
    assert found(report) == ["expected-value-changed", "guard-settings-changed?"]


def test_a_waiver_for_one_test_does_not_cover_a_shared_constant(judge):
    tests = "".join(
        f"test('{name}', ({{ page }}) => expect(page).toHaveTitle(TITLE));\n" for name in ("pays", "opens")
    )
    before, after = ({SPEC: f"{HEADER}const TITLE = '{title}';\n{tests}"} for title in ("Shop", "Error"))
    assert judge(before | waiver(test='"pays"'), after).verdict == "block"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[guard.waivers]]\nrule = "GRD-001"', "missing required field `reason`"),
        ('[[guard.waivers]]\nrule = "GRD-001"\nreason = " "', "Expected some text"),
        ('[[guard.waivers]]\nrule = "sleep"\nreason = "x"', "waives sleep, which is no rule"),
        ('[[guard.waivers]]\nrule = "not-understood"\nreason = "x"', "no rule that can be waived"),
        ("[guard]\nwavers = []", "unknown field `wavers`"),
        ("version = 2", "newer than this truegreen"),
        ("[guard", "is not valid"),
    ],
)
def test_bad_settings_name_their_cause(judge, text, cause):
    assert cause in judge(expecting("Saved"), {"truegreen.toml": text}).findings[0].message
    judge.repo.commit("Merge them anyway")
    with pytest.raises(InputError, match=cause):
        judge.again()


def test_settings_that_are_broken_in_the_base_can_be_mended(judge):
    report = judge(expecting("Saved") | {"truegreen.toml": "[guard"}, {"truegreen.toml": "[guard]"})
    assert report.verdict == "pass"
    assert "is not valid" in report.warnings[0]
