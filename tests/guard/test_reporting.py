"""Where a finding points, which tests it names, and what it hides."""

import pytest

from tests.guard.suites import HEADER, SPEC, found, places, script
from truegreen.core.documents import to_json
from truegreen.guard import reach

HELPER = "e2e/helpers.ts"
SIGN_IN = f"""{HEADER}export async function signIn(page) {{
  await page.getByText('Sign in').click();
  await expect(page).toHaveTitle('Home');
}}
"""


def signing_in(name, call="await signIn(page);"):
    return "import { signIn } from './helpers';\n" + script(f"{call}\nawait page.goto('/{name}');", name)


def test_a_shared_helper_is_reported_once_with_its_tests(judge):
    specs = {f"e2e/{name}.spec.ts": signing_in(name) for name in ("a", "b", "c")}
    report = judge(
        {HELPER: SIGN_IN, SPEC: signing_in("d", ""), **specs}, {HELPER: SIGN_IN.replace("Home", "Oops")}
    )
    assert found(report) == ["expected-value-changed"]
    assert report.findings[0].message == (
        "The expected value changed from 'Home' to 'Oops'. "
        "The test no longer proves that the title of the page is 'Home'. It reaches 3 tests."
    )
    assert [(item.kind, item.ref, item.excerpt) for item in report.evidence] == [
        ("before", f"{HELPER}:4", "await expect(page).toHaveTitle('Home');"),
        ("after", f"{HELPER}:4", "await expect(page).toHaveTitle('Oops');"),
        *(("test", f"e2e/{name}.spec.ts:3", name) for name in "abc"),
    ]


def test_a_dropped_call_is_shown_in_the_test_and_not_in_the_helper(judge):
    report = judge({HELPER: SIGN_IN, SPEC: signing_in("a")}, {SPEC: signing_in("a", "")})
    assert found(report) == ["assertion-removed", "step-removed"]
    assert set(places(report, "before")) == set(places(report, "after")) == {f"{SPEC}:4"}


def test_a_value_in_a_data_file_is_shown_on_its_line(judge):
    spec = "import texts from './texts.json';\n" + script("await expect(page).toHaveTitle(texts.paid);")
    texts = '{\n"other": "%s",\n"paid": "%s"\n}'
    report = judge(
        {SPEC: spec, "e2e/texts.json": texts % ("a", "Paid")}, {"e2e/texts.json": texts % ("b", "Failed")}
    )
    assert places(report, "before") + places(report, "after") == ["e2e/texts.json:3"] * 2


@pytest.mark.parametrize(
    "body",
    [
        "await page.getByLabel('Password').fill('%s');",
        "const PASS = '%s';\nawait page.locator('#password').fill(PASS);",
        "const link = { token: '%s' };\nawait page.goto('/in/' + link.token);",
    ],
)
def test_secrets_are_masked(judge, body):
    report = judge({SPEC: script(body % "hunter-one")}, {SPEC: script(body % "hunter-two")})
    assert found(report) == ["input-changed"]
    assert b"hunter" not in to_json(report)


def _many_pages():
    """One file of fixtures that every spec imports, with a page object for each."""
    names = [f"Part{number}" for number in range(reach._WORTH_NARROWING + 3)]
    files = {"e2e/texts.ts": "export const DONE = 'Done';\nexport const READY = 'Ready';\n"}
    for name in names:
        text = "DONE" if name == "Part1" else "'Other'"
        files[f"e2e/{name}.ts"] = (
            f"{HEADER}import {{ DONE as DONE, READY }} from './texts';\nexport class {name} {{\n"
            f"constructor(private page) {{}}\ncheck() {{ return expect(this.page).toHaveTitle({text}); }} }}"
        )
        files[f"e2e/{name}.spec.ts"] = (
            f"import {{ test }} from './fixtures';\ntest('{name}', ({{ my{name} }}) => my{name}.check());"
        )
    imports = "".join(f"import {{ {name} }} from './{name}';\n" for name in names)
    made = "".join(f"my{name}: ({{ page }}, use) => use(new {name}(page)),\n" for name in names)
    ready = "ready: [async ({ page }, use) => { await page.goto(READY); await use(); }, { auto: true }],\n"
    start = "import { test as base } from '@playwright/test';\nimport { READY } from './texts';\n"
    return files | {
        "e2e/fixtures.ts": f"{start}{imports}export const test = base.extend({{\n{made}{ready}}});"
    }


@pytest.mark.parametrize(
    ("path", "old", "reached"),
    [("e2e/texts.ts", "Done", 1), ("e2e/Part2.ts", "Other", 1), ("e2e/texts.ts", "Ready", 18)],
)
def test_a_large_suite_is_followed_only_where_the_change_reaches(judge, path, old, reached):
    files = _many_pages()
    report = judge(files, {path: files[path].replace(f"'{old}'", "'Oops'")})
    assert (report.verdict, len(places(report, "test")), report.compared.tests) == ("block", reached, reached)
