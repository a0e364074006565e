"""Pages before and after a change, a test of each, and the edit that must be proposed."""

from dataclasses import dataclass

from truegreen.repair.patches import awaits, locators, values, waits

LATE = """<p id=s>Wait</p><ul id=u></ul>
<script>setTimeout(() => { s.textContent = 'Done'; u.innerHTML = '<li>a<li>b'; }, 1000)</script>"""
HASTY = """await page.waitForTimeout(1); // settle
const text = await page.locator('#s').textContent();
expect(text?.trim()).toBe"""
SAYS = "onclick=\"s.textContent = '{}'\""
SAVE, DROP = (SAYS.format(word) for word in ("Saved", "Your draft is in the bin now"))
COUNTS = "<script>document.querySelector('h1').append(` (${{document.querySelectorAll('li').{}}})`)</script>"
STATUS = "<p id=s></p>"
SAVED = "await expect(page.locator('#s')).toHaveText('Saved');"


@dataclass(frozen=True)
class Case:
    """`edit` is a text of the code and what it becomes, or None where nothing may be proposed."""

    name: str
    patcher: object
    before: str
    after: str
    code: str
    edit: tuple[str, str] | None
    top: str = ""
    flaw: str = ""  # that the proof must find


def renamed(name, before, old, new, code, edit, **more):
    return Case(name, locators, before, before.replace(old, new), code, edit, **more)


SCRIPTS = [
    renamed(
        "id to role",
        f"<button id=a {SAVE}>Save</button>{STATUS}",
        "id=a",
        "id=b",
        f"await page.locator('#a').click(); {SAVED}",
        ("locator('#a')", "getByRole('button', { name: 'Save' })"),
    ),
    renamed(
        "id to label",
        "<label>Name <input id=a></label>",
        "id=a",
        "id=b",
        "await page.locator('#a').fill('Ada');",
        ("locator('#a')", "getByLabel('Name')"),
    ),
    renamed(
        "a click beside a wait that gives up first",
        "<button id=a onclick=\"fetch('/api/a', {method: 'POST'})\">Go</button>",
        "id=a",
        "id=b",
        "const sent = page.waitForResponse('/api/a');\nawait page.locator('#a').click();\nawait sent;",
        ("locator('#a')", "getByRole('button', { name: 'Go' })"),
    ),
    renamed(
        "a field that comes late",
        "<p id=p></p><script>setTimeout(() => p.innerHTML = '<label>Name <input id=a>', 400)</script>",
        "id=a",
        "id=b",
        "await page.locator('#a').fill('Ada');",
        ("locator('#a')", "getByLabel('Name')"),
    ),
    renamed(
        "a selector in a constant",
        "<ul><li class=row>a<li class=row>b</ul>",
        "=row",
        "=item",
        "await expect(page.locator(ROWS)).toHaveCount(2);",
        ("ul .row", "ul .item"),
        top="const ROWS = 'ul .row';",
    ),
    renamed(
        "a selector in a template",
        "<p data-testid=row-7>a</p><p data-testid=row-8>b</p>",
        "row-",
        "line-",
        "await expect(page.getByTestId(`row-${ID}`)).toHaveText('a');",
        ("`row-", "`line-"),
        top="const ID = 7;",
    ),
    renamed(
        "a check of a state goes on asking for it",
        "<b class='tab active' data-testid=home>Home</b><b class=tab>Help</b>",
        "active",
        "current",
        "await expect(page.locator('.tab.active')).toHaveText('Home');",
        (".active", ".current"),
    ),
    renamed(
        "a state that is lost",
        "<b class='tab active' data-testid=home>Home</b><b class=tab>Help</b>",
        " active",
        "",
        "await expect(page.locator('.tab.active')).toHaveText('Home');",
        None,
    ),
    renamed(
        "a wrapper",
        "<div class=card><b>Tea</b></div>",
        "<b>Tea</b>",
        "<span><b>Tea</b></span>",
        "await expect(page.locator('.card > b')).toHaveText('Tea');",
        (".card > b", ".card b"),
    ),
    renamed(
        "a new column",
        "<table><tr><td>Tea<td>$4</table>",
        "<td>Tea",
        "<td>1.<td>Tea",
        "await expect(page.locator('td').nth(1)).toHaveText('$4');",
        ("nth(1)", "nth(2)"),
    ),
    renamed(
        "a read before its check",
        "<p class=sum>7</p>",
        "sum",
        "total",
        "const sum = await page.locator('.sum').innerText();\nexpect(Number(sum)).toBe(7);",
        ("'.sum'", "'.total'"),
    ),
    renamed(
        "a new label",
        f"<button {SAVE}>Save it</button>{STATUS}",
        "Save it",
        "Keep Ada's",
        f"await page.getByRole('button', {{ name: 'Save it' }}).click(); {SAVED}",
        ("'Save it'", "'Keep Ada\\'s'"),
    ),
    renamed(
        "a longer namesake",
        f"<button {SAVE}>Save</button>{STATUS}",
        "<p",
        "<button>Save all</button><p",
        f"await page.getByRole('button', {{ name: 'Save' }}).click(); {SAVED}",
        ("'Save' }", "'Save', exact: true }"),
    ),
    renamed(
        "a namesake elsewhere",
        f"<main><button {SAVE}>Save</button></main>{STATUS}",
        "<main>",
        "<nav><button class=top>Save</button></nav><main>",
        f"await page.getByText('Save', {{ exact: true }}).click(); {SAVED}",
        ("page.getByText", "page.getByRole('main').getByText"),
    ),
    renamed(
        "a namesake outside a form that has no role",
        "<form><h2>Sign in</h2></form>",
        "</form>",
        "</form><h2>Help</h2>",
        "await expect(page.getByRole('heading')).toHaveText('Sign in');",
        ("page.getByRole", "page.locator('form').getByRole"),
    ),
    renamed(
        "a namesake in an open dialog",
        "<dialog id=d><label>Sum <input></label></dialog><script>d.showModal()</script>",
        "</label>",
        "</label><label>Tax sum <input></label>",
        "await page.getByRole('dialog').getByLabel('Sum').fill('4');",
        ("'Sum'", "'Sum', { exact: true }"),
    ),
    renamed(
        "a lesser heading",
        "<h1>Sign in</h1>",
        "</h1>",
        "</h1><h2>Help</h2>",
        "await expect(page.getByRole('heading')).toHaveText('Sign in');",
        ("'heading'", "'heading', { level: 1 }"),
    ),
    renamed(
        "twins",
        f"<div><button {SAVE}>Save</button></div>{STATUS}",
        "</div>",
        f"<button {SAVE}>Save</button></div>",
        f"await page.getByRole('button').click(); {SAVED}",
        ("'button').click", "'button').first().click"),
    ),
    renamed(
        "gone, beside a look-alike",
        f"<button id=a {SAVE}>Save</button><button id=b {SAVE}>Save</button>{STATUS}",
        f"<button id=a {SAVE}>Save</button>",
        "",
        "await page.locator('#a').click();",
        None,
    ),
    renamed(
        "another in its place",
        f"<button id=a {SAVE}>Save</button>{STATUS}",
        f"id=a {SAVE}>Save",
        f"id=b {DROP}>Discard",
        "await page.locator('#a').click();",
        None,
    ),
    renamed(
        "the same look, another request",
        "<button id=a onclick=\"fetch('/api/a', {method: 'POST'})\">Go</button>",
        "a onclick=\"fetch('/api/a",
        "b onclick=\"fetch('/api/b",
        "await page.locator('#a').click(); await page.waitForTimeout(500);",
        ("locator('#a')", "getByRole('button', { name: 'Go' })"),
        flaw="no longer causes POST /api/a",
    ),
    renamed(
        "the same look, another change",
        f"<button id=a {SAVE}>Go</button>{STATUS}",
        f"id=a {SAVE}",
        f"id=b {DROP}",
        "await page.locator('#a').click(); await expect(page.locator('#s')).not.toBeEmpty();",
        ("locator('#a')", "getByRole('button', { name: 'Go' })"),
        flaw="changes in another way",
    ),
    Case(
        "a part of a text",
        values,
        "<p>Your 3 items are on hold</p>",
        "<p>Your 3 products are on hold</p>",
        "await expect(page.locator('p')).toContainText(`${N} items`);",
        ("} items", "} products"),
        "const N = 3;",
    ),
    Case(
        "a pattern",
        values,
        "<p>Fee: $4.95</p>",
        "<p>Fee: $5.95</p>",
        r"await expect(page.locator('p')).toHaveText(/\$4\.95$/);",
        (r"4\.95", r"5\.95"),
    ),
    Case(
        "one of a list",
        values,
        "<li>Tea<li>Mug",
        "<li>Tea<li>Tea cup",
        "await expect(page.locator('li')).toHaveText(['Tea', 'Mug']);",
        ("'Mug'", "'Tea cup'"),
    ),
    Case(
        "one of a list of patterns",
        values,
        "<li>Use at least 6 letters<li>Give a mail address",
        "<li>Use at least 10 letters<li>Give a mail address",
        "await expect(page.locator('li')).toHaveText([/least 6 letters/, /mail/]);",
        ("least 6", "least 10"),
    ),
    Case(
        "the rate behind a total",
        values,
        "<p id=s></p><script>s.textContent = 3 * 80</script>",
        "<p id=s></p><script>s.textContent = 3 * 92</script>",
        "await expect(page.locator('p')).toHaveText(`${3 * RATE}`);",
        ("RATE = 80", "RATE = 92"),
        "const RATE = 80;",
    ),
    Case(
        "the second of two equal numbers",
        values,
        "<p>5 of 5</p>",
        "<p>5 of 6</p>",
        "await expect(page.locator('p')).toHaveText('5 of 5');",
        ("of 5", "of 6"),
    ),
    Case(
        "a new count that the page bears out",
        values,
        "<h1>Orders</h1><ul><li>a<li>b<li>c</ul>",
        "<h1>Orders</h1><ul><li>a<li>b<li>c</ul>" + COUNTS.format("length"),
        "await expect(page.locator('h1')).toHaveText('Orders');",
        ("'Orders'", "'Orders (3)'"),
    ),
    Case(
        "a new count that nothing bears out",
        values,
        "<h1>Orders</h1><ul><li>a<li>b<li>c</ul>",
        "<h1>Orders</h1><ul><li>a<li>b<li>c</ul>" + COUNTS.format("length * 'some'.length * 'more'.length"),
        "await expect(page.locator('h1')).toHaveText('Orders');",
        None,
    ),
    Case(
        "text that looks like code",
        values,
        "<p>Hi</p>",
        "<p>`${x}` \\</p>",
        "await expect(page.locator('p')).toHaveText(`Hi`);",
        ("Hi", r"\`\${x}\` \\"),
    ),
    Case(
        "a compared promise",
        awaits,
        LATE,
        LATE,
        "expect(page.locator('p').count()).toBe(1);",
        ("expect(page", "expect(await page"),
    ),
    Case(
        "a helper that is not awaited",
        awaits,
        LATE,
        LATE,
        "done(page);\nexpect(await page.locator('li').count()).toBe(2);",
        ("done(page);", "await done(page);"),
        "const done = async (page) => { await page.getByText('Done').waitFor(); };",
    ),
    Case(
        "a sleep and a variable",
        waits,
        LATE,
        LATE,
        f"{HASTY}('Done');",
        (HASTY, "await expect(page.locator('#s')).toHaveText"),
    ),
    Case(
        "a read in a helper",
        waits,
        LATE,
        LATE,
        "expect(await count(page)).toBeGreaterThan(1);",
        ("expect(await count(page))", "await expect.poll(() => count(page))"),
        "const count = (page) => page.locator('li').count();",
    ),
]
PYTHON = [
    renamed(
        "id to role",
        "<button id=a>Save</button>",
        "id=a",
        "id=b",
        'page.locator("#a").click()',
        ('locator("#a")', 'get_by_role("button", name="Save")'),
    ),
    renamed("the older call", "<input id=a>", "id=a", "id=b", 'page.fill("#a", "a")', ('"#a"', '"#b"')),
    renamed(
        "a tag in an XPath",
        "<ul><li>a</li></ul>",
        "ul>",
        "ol>",
        'expect(page.locator("//ul/li")).to_have_text("a")',
        ("//ul", "//ol"),
    ),
    renamed(
        "a longer namesake",
        "<a href=#>Tea</a>",
        "</a>",
        "</a><a href=#b>Tea pots</a>",
        'page.get_by_text("Tea").click()',
        ('"Tea"', '"Tea", exact=True'),
    ),
    Case(
        "a value in an f-string",
        values,
        "<p>Hi Ada</p>",
        "<p>{Hello} Ada</p>",
        'expect(page.locator("p")).to_have_text(f"Hi {NAME}")',
        ('f"Hi', 'f"{{Hello}}'),
        'NAME = "Ada"',
    ),
    Case(
        "a sleep and a count",
        waits,
        LATE,
        LATE,
        'page.wait_for_timeout(1)\n    assert len(page.locator("li").all()) == 2',
        (
            'page.wait_for_timeout(1)\n    assert len(page.locator("li").all()) == 2',
            'expect(page.locator("li")).to_have_count(2)',
        ),
    ),
    Case(
        "a read in a page object",
        waits,
        LATE,
        LATE,
        'till = Till(page)\n    assert "Done" in till.state()',
        ('assert "Done" in till.state()', 'expect(till.status).to_contain_text("Done")'),
        'class Till:\n    def __init__(self, page):\n        self.status = page.locator("#s")\n\n'
        "    def state(self):\n        return self.status.inner_text()",
    ),
]
