"""What goes wrong on an ordinary day, across the signals."""

from tests.diagnosis.scenario import SPEC, Answer, Scenario, commit, culprit, edit, it, write
from tests.diagnosis.scenarios.common import (
    BOOK_BUTTON,
    BOOKING,
    BOOKS,
    HOME,
    LISTS_STATIONS,
    MISCOUNTS,
    PRICES,
    SERVER,
    SHOWS_TOTAL,
    STATIONS,
    STORE,
    STYLE,
    before_scripts,
    clicks,
    on_home,
)

NOTICE = before_scripts('<p id="notice">Closed on Sunday <button onclick="dismiss()">Got it</button></p>')
DISMISSES = edit(
    BOOKING, "showTotal();", "const dismiss = () => document.getElementById('notice').remove();\nshowTotal();"
)
REFUSES = edit(BOOKING, "if (!response.ok) return;", "if (!response.ok) return explain(response.status);")
EXPLAINS = edit(
    PRICES,
    "function money",
    "function explain(code) {\n  const reason = code === 409 ? 'No bike is free' : 'Please retry';\n"
    "  document.getElementById('status').textContent = reason;\n}\n\nfunction money",
)
FETCHES_FREE = it(
    "counts the free bikes",
    """
    const stations = await (await request.get('/api/stations')).json();
    expect(stations[0]).toEqual({ name: 'Harbour', free: 14, docks: 20 });
    """,
    "request",
)


SCENARIOS = [
    Scenario(
        "a suite with a short timeout meets a regression",
        "test.use({ actionTimeout: 900 });\nconst quickly = expect.configure({ timeout: 900 });\n"
        + SHOWS_TOTAL.replace("await expect", "await quickly"),
        "app_regression wrong-value wrong-outcome",
        [MISCOUNTS],
        quiet="hasty-check",
    ),
    Scenario(
        "a refusal that the test provokes is not the cause",
        BOOKS.replace("books a bike", "refuses a booking when no bike is free").replace(
            "Bike 41 is yours", "No bike is free"
        ),
        "app_regression wrong-value wrong-outcome",
        [culprit("Sort out the status codes", edit(PRICES, "code === 409", "code > 409"))],
        given=[REFUSES, EXPLAINS],
        answers={"POST /api/bookings": Answer(409)},
        quiet="failed-request",
    ),
    upstream := Scenario(
        "a commit mistypes the port of a service behind the server",
        BOOKS,
        "app_regression server-unreachable failed-request",
        [culprit("chore: tidy the settings", edit(STORE, "LOCK_PORT = 7010", "LOCK_PORT = Number('7001')"))],
        given=[edit(STORE, "let taken", "const LOCK_PORT = 7010;\nlet taken")],
        answers={"POST /api/bookings": Answer(502, "[Errno 111] Connection refused")},
    ),
    upstream.with_no_commit(
        "a service behind the server is down", "environment server-unreachable failed-request"
    ),
    Scenario(
        "a notice no longer closes",
        on_home(
            "dismisses the notice",
            "await page.getByRole('button', { name: 'Got it' }).click();\nawait "
            "expect(page.locator('#notice')).toBeHidden();",
        ),
        "app_regression element-lingers element-state",
        [
            culprit(
                "Keep the notice's node",
                edit(BOOKING, "'notice').remove()", "'notice').classList.add('gone')"),
            )
        ],
        given=[NOTICE, DISMISSES],
    ),
    Scenario(
        "a button never stops moving",
        clicks("books a bike", "locator('#book')"),
        "app_regression element-unreachable element-state",
        [
            culprit(
                "Draw the eye to booking",
                edit(
                    STYLE,
                    "body",
                    "@keyframes drift { to { transform: translateX(90px); } }\n#book { animation: "
                    "drift 1s linear infinite; }\nbody",
                ),
            )
        ],
    ),
    Scenario(
        "a commit makes the server drop the booking",
        BOOKS,
        "app_regression server-crash failed-request",
        [
            culprit(
                "Take the bike for the booking sooner",
                edit(SERVER, "await store.takeBike()", "await store.takeBike(request.bookings)"),
            )
        ],
        answers={"POST /api/bookings": Answer("drop")},
    ),
    Scenario(
        "a text of the locator holds a price that was raised on purpose",
        on_home("shows the deposit", "await expect(page.getByText('Deposit: $45')).toBeVisible();"),
        "test_problem intended-change changed-wording",
        [culprit("Ask for a $60 deposit", edit(HOME, "$45", "$60"))],
    ),
    Scenario(
        "a label is changed on purpose",
        on_home("takes the hours", "await page.getByLabel('Hours').fill('3', { timeout: 2500 });"),
        "test_problem intended-change changed-wording",
        [culprit("Rename the Hours field to Duration", edit(HOME, "<label>Hours", "<label>Duration"))],
    ),
    Scenario(
        "a button gets a new text and a new id, on purpose",
        clicks("books a bike", "locator('#book')"),
        "test_problem locator-renamed renamed-element",
        [
            culprit(
                'Say "Reserve" instead of "Book now"',
                edit(HOME, BOOK_BUTTON, '<button id="reserve" class="primary">Reserve</button>'),
            )
        ],
    ),
    Scenario(
        "an id gives way to a test id",
        clicks("books a bike", "locator('#book')"),
        "test_problem locator-renamed renamed-element",
        [culprit("cleanup", edit(HOME, 'id="book"', 'data-testid="book"'))],
    ),
    Scenario(
        "an id is dropped from a button that still works",
        clicks("books a bike", "locator('#book')"),
        "test_problem locator-renamed renamed-element",
        [culprit("Drop ids that nothing uses", edit(HOME, 'id="book" ', ""))],
    ),
    Scenario(
        "a link becomes a button",
        clicks("opens the stations", "getByRole('link', { name: 'Stations' })"),
        "test_problem locator-renamed renamed-element",
        [
            culprit(
                "Align the navigation",
                edit(
                    HOME,
                    '<a href="/stations.html">Stations</a>',
                    "<button onclick=\"location='/stations.html'\">Stations</button>",
                ),
            )
        ],
    ),
    Scenario(
        "a heading changes its level",
        on_home(
            "has a newsletter",
            "await expect(page.getByRole('heading', { name: 'Newsletter', level: 2 })).toBeVisible();",
        ),
        "test_problem locator-renamed renamed-element",
        [culprit("Fix the outline", edit(HOME, "<h2>Newsletter</h2>", "<h3>Newsletter</h3>"))],
    ),
    Scenario(
        "the page's title is changed on purpose",
        on_home("has a title", "await expect(page).toHaveTitle(/Bike hire/);"),
        "test_problem intended-change changed-value",
        [culprit("Rebrand to City Wheels", edit(HOME, "<title>Bike hire", "<title>City Wheels"))],
    ),
    added := Scenario(
        "a record is added on purpose, and the test counts the old number",
        it(
            "lists the stations",
            "await page.goto('/stations.html');\nawait expect(page.locator('#stations "
            ".name')).toHaveCount(2);",
        ),
        "test_problem intended-change changed-list",
        [
            culprit(
                "Open a station at the Museum",
                edit(STORE, "docks: 12 },\n", "docks: 12 },\n  { name: 'Museum', free: 3, docks: 9 },\n"),
            )
        ],
    ),
    added.saying(
        "refactor: tidy the store",
        "a record slips in with a refactor",
        "app_regression wrong-value wrong-outcome",
        quiet="changed-list",
    ),
    closed := Scenario(
        "a record is taken out on purpose",
        LISTS_STATIONS,
        "test_problem intended-change changed-list",
        [
            culprit(
                "Remove the Castle station", edit(STORE, "  { name: 'Castle', free: 6, docks: 12 },\n", "")
            )
        ],
    ),
    closed.saying(
        "Remove the Harbour station",
        "another record is taken out than announced",
        "app_regression wrong-value wrong-outcome",
        quiet="changed-list",
    ),
    Scenario(
        "a new format is announced",
        SHOWS_TOTAL,
        "test_problem intended-change changed-behaviour",
        [culprit("Show the total without cents", edit(PRICES, "toFixed(2)", "toFixed(0)"))],
    ),
    surcharge := Scenario(
        "a new charge is announced, and adds up",
        SHOWS_TOTAL,
        "test_problem intended-change changed-behaviour",
        [
            culprit(
                "feat: add a $2.50 unlock fee to the total",
                edit(PRICES, "hours * HOURLY_RATE", "hours * HOURLY_RATE + 2.5"),
            )
        ],
    ),
    Scenario(
        "a new charge is announced, and does not add up",
        SHOWS_TOTAL,
        "app_regression wrong-value wrong-outcome",
        [
            culprit(
                surcharge.commits[0].message,
                edit(PRICES, "hours * HOURLY_RATE", "hours * (HOURLY_RATE + 2.5)"),
            )
        ],
    ),
    Scenario(
        "an API test meets a value that drifted",
        FETCHES_FREE,
        "app_regression value-drift changed-value",
        [culprit("Align the columns of the table", edit(STORE, "free: 14", "free: 41"))],
    ),
    Scenario(
        "the only copy is removed as a duplicate",
        on_home("shows the deposit", "await expect(page.getByText('Deposit: $45')).toBeVisible();"),
        "app_regression element-removed removed-element",
        [culprit("Remove duplicate deposit", edit(HOME, '    <p class="deposit">Deposit: $45</p>\n', ""))],
    ),
    Scenario(
        "a script misses a renamed element, next to a harmless edit",
        BOOKS,
        "app_regression page-error page-error",
        [
            culprit("Adopt the panel prefix", edit(HOME, 'class="booking"', 'class="panel-booking"')),
            commit(
                "Recount as the hours change",
                edit(BOOKING, "addEventListener('input'", "addEventListener('keyup'"),
            ),
        ],
    ),
    Scenario(
        "a script is left out of the page",
        SHOWS_TOTAL,
        "app_regression page-error page-error",
        [
            culprit("Load less on the home page", edit(HOME, '<script src="/prices.js"></script>\n', "")),
            commit("Sort the rows", edit(STATIONS, "stations.map", "[...stations].map")),
        ],
    ),
    Scenario(
        "a new test expects what never was",
        SHOWS_TOTAL.replace("shows the total", "opens").replace("toHaveText('$15.00')", "toBeVisible()"),
        "test_problem test-edit edited-test",
        [
            culprit(
                "Test the deposit",
                write(
                    "e2e/deposit.spec.js",
                    "const { test, expect } = require('@playwright/test');\n"
                    + on_home(
                        "asks a deposit", "await expect(page.locator('.deposit')).toHaveText('Deposit: $40');"
                    ),
                ),
            )
        ],
    ),
    Scenario(
        "a reset now happens only once",
        "let ready = false;\ntest.beforeEach(async ({ request }) => {\n  await "
        "request.post('/api/reset');\n});\n\n" + BOOKS + BOOKS.replace("books a bike", "books again"),
        "test_problem shared-state shared-state",
        [
            culprit(
                "Speed up",
                edit(
                    SPEC,
                    "  await request.post('/api/reset');",
                    "  if (!ready) await request.post('/api/reset');\n  ready = true;",
                ),
            )
        ],
    ),
]
