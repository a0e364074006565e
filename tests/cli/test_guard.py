import pytest

from tests.guard.suites import SPEC, script

STRONG = "await page.getByText('Pay').click();\nawait expect(page).toHaveTitle('Paid');"


@pytest.fixture
def shop(git_repo):
    git_repo.commit("Start", {SPEC: script(STRONG)})
    return git_repo


@pytest.mark.parametrize(
    ("old", "new", "flags", "code"),
    [
        ("Paid", "Failed", [], 1),
        ("Paid", "Failed", ["--accept", "Meant."], 0),
        ("Paid", "Failed", ["--accept", "Meant.", "--fail-on", "review"], 1),
        ("'Pay'", "'Buy'", [], 0),
        ("'Pay'", "'Buy'", ["--fail-on", "review"], 1),
        ("'Pay'", '"Pay"', ["--fail-on", "review"], 0),
        ("Paid", "Failed", ["--accept", " "], 2),
        ("Paid", "Failed", ["--accept", "Meant.", "--hook", "claude"], 2),
        ("Paid", "Failed", ["--base", "nope"], 2),
        ("Paid", "Failed", ["--head", "HEAD", "--staged"], 2),
    ],
)
def test_exit_codes(truegreen, shop, old, new, flags, code):
    shop.write({SPEC: script(STRONG.replace(old, new))})
    done = truegreen("guard", *flags, cwd=shop.path / "e2e")
    assert (done.returncode, bool(done.stderr)) == (code, code == 2)


def test_text(truegreen, shop):
    shop.write({SPEC: script(STRONG.replace("Paid", "Failed"))})
    shown = truegreen("guard", "--repo", shop.path, env={"COLUMNS": "100"}).stdout
    assert shown.replace(shop.git("rev-parse", "HEAD")[:8], "BASE") == (
        "Block: 1 change weakens the tests.\n"
        "Compared the working tree with BASE: 1 changed file, 1 of the tests' own, and 1 existing test.\n"
        "\n"
        "block  GRD-001 expected-value-changed\n"
        "    The expected value changed from 'Paid' to 'Failed'. "
        "The test no longer proves that the title of\n"
        "    the page is 'Paid'.\n"
        "    before   e2e/cart.spec.ts:4\n"
        "               await expect(page).toHaveTitle('Paid');\n"
        "    after    e2e/cart.spec.ts:4\n"
        "               await expect(page).toHaveTitle('Failed');\n"
        "    test     pays e2e/cart.spec.ts:2\n"
        "\n"
        "Undo what is blocked. If the app changed a value on purpose, name its commit with --justified-by\n"
        "REV. A person who means it can pass --accept REASON.\n"
    )
