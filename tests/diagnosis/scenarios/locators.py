"""The same element under a new hook, in a new place or beside a new one; and its look-alikes."""

from tests.diagnosis.scenario import Scenario, culprit, edit, it, write
from tests.diagnosis.scenarios.common import (
    BOOK_BUTTON,
    BOOKING,
    HOME,
    OFFERS_NEWSLETTER,
    SHOWS_TOTAL,
    STATIONS,
    SUBSCRIBE_BUTTON,
    before_scripts,
    clicks,
)

NO_SNAPSHOTS = "test.use({ trace: { mode: 'on', snapshots: false, screenshots: false } });\n\n"
SEES_SUBSCRIBE = it(
    "offers the newsletter",
    """
    await page.goto('/');
    await expect(page.getByRole('button', { name: 'Subscribe' })).toBeVisible();
    """,
)
COUNTS_BIKES = it(
    "shows the free bikes",
    """
    await page.goto('/stations.html');
    await page.locator('#stations tr').first().waitFor();
    await expect(page.locator('#stations tr:first-child td:nth-child(2)')).toHaveText('14');
    """,
)
FRAME = '<iframe src="/partner.html"></iframe>'
PARTNER = write("public/partner.html", f"<p>Partner</p>\n{SUBSCRIBE_BUTTON}\n")
FREE_CELL = '    <td class="free">${station.free}</td>\n'

RIDERS = '<label for="all">Riders</label><input id="all">\n'

SCENARIOS = [
    NEW_ID := Scenario(
        "a button has a new id",
        clicks("books a bike", "locator('#book')"),
        "test_problem locator-renamed renamed-element",
        [culprit("Fix the rounding of prices", edit(HOME, 'id="book"', 'id="reserve"'))],
        says="button#reserve",
        quiet="renamed-in-source",
    ),
    Scenario(
        "a text has a new class",
        it(
            "shows the deposit",
            "await page.goto('/');\nawait expect(page.locator('.deposit')).toHaveText('Deposit: $45');",
        ),
        "test_problem locator-renamed renamed-element",
        [culprit("refactor: follow BEM", edit(HOME, 'class="deposit"', 'class="booking__bond"'))],
    ),
    Scenario(
        "a heading has a new tag",
        it(
            "names the newsletter",
            "await page.goto('/');\nawait expect(page.locator('.newsletter h2')).toBeVisible();",
        ),
        "test_problem locator-renamed renamed-element",
        [culprit("wip", edit(HOME, "<h2>Newsletter</h2>", "<h3>Newsletter</h3>"))],
    ),
    Scenario(
        "a button has a new wrapper",
        it(
            "offers the newsletter",
            "await page.goto('/');\nawait expect(page.locator('.newsletter > button')).toBeVisible();",
        ),
        "test_problem locator-structure renamed-element",
        [
            culprit(
                "Update styles",
                edit(HOME, SUBSCRIBE_BUTTON, f'<div class="actions">\n      {SUBSCRIBE_BUTTON}\n    </div>'),
            )
        ],
    ),
    Scenario(
        "the markup has a new id, and the script still uses the old one",
        SHOWS_TOTAL,
        "app_regression broken-rename renamed-element",
        [culprit("Rename total to sum", edit(HOME, 'id="total"', 'id="sum"'))],
    ),
    Scenario(
        "a button is reworded on purpose, and loses the id that the script uses",
        clicks("books a bike", "getByRole('button', { name: 'Book now' })"),
        "app_regression broken-rename changed-wording",
        [
            culprit(
                'Say "Hire now" on the button',
                edit(HOME, BOOK_BUTTON, '<button id="hire" class="primary">Hire now</button>'),
            )
        ],
        given=[
            edit(
                BOOKING,
                "document.querySelector('.booking button').addEventListener('click', book);",
                "addEventListener('click', (event) => event.target.matches('#book') && book());",
            )
        ],
    ),
    Scenario(
        "a renamed text also lost its value",
        it(
            "shows the deposit",
            "await page.goto('/');\nawait expect(page.locator('.deposit')).toHaveText('Deposit: $45');",
        ),
        "app_regression broken-rename renamed-element",
        [
            culprit(
                "refactor: follow BEM", edit(HOME, '"deposit">Deposit: $45', '"booking__bond">Deposit: $54')
            )
        ],
    ),
    Scenario(
        "a button is gone, and its look-alike was there all along",
        OFFERS_NEWSLETTER,
        "app_regression element-removed removed-element",
        [culprit("Rename the test ids", edit(HOME, f"    {SUBSCRIBE_BUTTON}\n", ""))],
        given=[before_scripts('<footer><button data-testid="subscribe-footer">Subscribe</button></footer>')],
        quiet="renamed-element",
    ),
    Scenario(
        "a button gave way to one that does something else",
        OFFERS_NEWSLETTER,
        "app_regression broken-rename renamed-element",
        [
            culprit(
                "Tidy the sections",
                edit(HOME, SUBSCRIBE_BUTTON, '<button data-testid="unsubscribe">Leave the list</button>'),
            )
        ],
    ),
    Scenario(
        "a test id is new, and the trace has no DOM",
        NO_SNAPSHOTS + OFFERS_NEWSLETTER,
        "test_problem locator-renamed renamed-in-source",
        [culprit("Tidy up", edit(HOME, '"subscribe"', '"join-list"'))],
        lacks="dom",
    ),
    Scenario(
        "a button moved into a frame",
        SEES_SUBSCRIBE,
        "test_problem locator-frame other-frame",
        [culprit("Embed the form", edit(HOME, SUBSCRIBE_BUTTON, FRAME), PARTNER)],
    ),
    Scenario(
        "a button is gone, and a frame had its look-alike all along",
        SEES_SUBSCRIBE,
        "app_regression element-removed removed-element",
        [culprit("Tidy the sections", edit(HOME, f"    {SUBSCRIBE_BUTTON}\n", ""))],
        given=[PARTNER, before_scripts(FRAME)],
        quiet="other-frame",
    ),
    Scenario(
        "a new button also matches a loose locator",
        clicks("books a bike", "getByRole('button', { name: 'Book' })"),
        "test_problem locator-ambiguous several-matches",
        [
            culprit(
                "Let riders book for later",
                edit(HOME, BOOK_BUTTON, f"{BOOK_BUTTON}\n    <button>Book for later</button>"),
            )
        ],
    ),
    Scenario(
        "a new field differs from the old one only in its label",
        it("takes the hours", "await page.goto('/');\nawait page.getByLabel('Riders').fill('2');"),
        "test_problem locator-ambiguous several-matches",
        [
            culprit(
                "Ask for young riders",
                edit(HOME, RIDERS, RIDERS + RIDERS.replace("Riders", "Young riders").replace("all", "young")),
            )
        ],
        given=[edit(HOME, BOOK_BUTTON, f"{RIDERS}\n    {BOOK_BUTTON}")],
    ),
    Scenario(
        "a button that was to be moved is copied",
        clicks("books a bike", "getByRole('button', { name: 'Book' })"),
        "app_regression element-duplicated several-matches",
        [
            culprit(
                "Move the Book button to the top of the page",
                edit(HOME, "</header>", f"  {BOOK_BUTTON}\n</header>"),
            )
        ],
    ),
    Scenario(
        "a commit renders every row twice",
        it(
            "lists the harbour",
            """
            await page.goto('/stations.html');
            await page.locator('#stations tr').first().waitFor();
            await expect(page.getByText('Harbour')).toBeVisible();
            """,
        ),
        "app_regression element-duplicated several-matches",
        [
            culprit(
                "Keep the stations fresh",
                edit(STATIONS, "stations.map(row)", "stations.concat(stations).map(row)"),
            )
        ],
    ),
    Scenario(
        "a new column shifts the one that the test counts to",
        COUNTS_BIKES,
        "test_problem locator-structure shifted-position",
        [
            culprit(
                "Show each station's docks",
                edit(STATIONS, FREE_CELL, f'    <td class="docks">${{station.docks}}</td>\n{FREE_CELL}'),
            )
        ],
        quiet="several-matches",
    ),
    Scenario(
        "a column shows the wrong field",
        COUNTS_BIKES,
        "app_regression wrong-value wrong-outcome",
        [culprit("Tidy the rows", edit(STATIONS, "${station.free}", "${station.docks}"))],
        quiet="shifted-position",
    ),
]
