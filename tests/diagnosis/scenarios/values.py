"""The intent rule: a changed value, text or flow is the test's problem only if a commit meant it."""

from tests.diagnosis.scenario import Scenario, commit, culprit, edit, it, write
from tests.diagnosis.scenarios.common import (
    BOOKING,
    BOOKS,
    HOME,
    LISTS_STATIONS,
    MISCOUNTS,
    PRICES,
    SERVER,
    SHOWS_TOTAL,
    STATIONS,
    clicks,
)

MEANT = "test_problem intended-change changed-value"
DRIFTED = "app_regression value-drift changed-value"

SCENARIOS = [
    price := Scenario(
        "a price is raised on purpose",
        SHOWS_TOTAL,
        MEANT,
        [culprit("Raise the hourly rate to $8.25", edit(PRICES, "7.5", "8.25"))],
        says="Raise the hourly rate to $8.25",
    ),
    DRIFT := price.saying("refactor: tidy the price helpers", "a price drifts in a refactor", DRIFTED),
    price.saying("feat: new pricing module", "a feat prefix proves nothing", DRIFTED),
    price.saying("Intentional change, update the tests", "keywords prove nothing", DRIFTED),
    price.saying("Raise the hourly rate to $8.50", "the message names another price than the hunk", DRIFTED),
    price.saying("Lower the hourly rate", "the message announces the opposite", DRIFTED),
    price.but(
        "one commit announces a price, and another changes it",
        DRIFTED,
        commits=[
            commit("Raise the hourly rate to $8.25", write("README.md", "The rate is $8.25.\n")),
            culprit("Tidy up", edit(PRICES, "7.5", "8.25")),
        ],
    ),
    text := Scenario(
        "a message is reworded on purpose",
        BOOKS,
        MEANT,
        [
            culprit(
                'Say "is waiting for you" after a booking', edit(BOOKING, "is yours", "is waiting for you")
            )
        ],
    ),
    text.saying("Move the strings into templates", "a message drifts in a refactor", DRIFTED),
    text.saying("Reword the newsletter heading", "the commit rewords another text", DRIFTED),
    text.saying("Update copy", "the message could mean any text", "unknown value-changed changed-value"),
    text.but(
        "a reworded message shows another number",
        "unknown value-changed changed-value",
        commits=[
            culprit(
                "Reword the booking message",
                edit(BOOKING, "${booking.bike.number} is yours", "${response.status} is waiting for you"),
            )
        ],
    ),
    Scenario(
        "one soft assertion is out of date, and the next finds a bug",
        it(
            "shows the prices",
            """
            await page.goto('/');
            await expect.soft(page.locator('.deposit')).toHaveText('Deposit: $45');
            await expect.soft(page.locator('#total')).toHaveText('$15.00');
            """,
        ),
        "app_regression wrong-value wrong-outcome",
        [commit("Raise the deposit to $60", edit(HOME, "$45", "$60")), MISCOUNTS],
    ),
    label := Scenario(
        "a button is relabelled on purpose",
        clicks("books a bike", "getByRole('button', { name: 'Book now' })"),
        "test_problem intended-change changed-wording",
        [culprit('Rename "Book now" to "Ride away"', edit(HOME, "Book now", "Ride away"))],
    ),
    label.saying(
        "chore: format the markup", "a label drifts in a chore", "app_regression value-drift changed-wording"
    ),
    Scenario(
        "a button is gone, and another is new",
        clicks("joins the newsletter", "getByRole('button', { name: 'Subscribe' })"),
        "app_regression element-removed removed-element",
        [
            culprit(
                "Tidy the sections",
                edit(HOME, '    <button data-testid="subscribe">Subscribe</button>\n', ""),
            ),
            commit('Add a "Call us" button', edit(HOME, "</nav>", "</nav>\n  <button>Call us</button>")),
        ],
        quiet="changed-wording",
    ),
    order := Scenario(
        "a list is sorted anew on purpose",
        LISTS_STATIONS,
        "test_problem intended-change changed-behaviour",
        [
            culprit(
                "List the stations in alphabetical order",
                edit(
                    STATIONS,
                    "stations.map(row)",
                    "stations.sort((a, b) => a.name.localeCompare(b.name)).map(row)",
                ),
            )
        ],
    ),
    order.saying(
        "perf: render the stations faster",
        "a list's order changes by accident",
        "app_regression wrong-value wrong-outcome",
        quiet="changed-behaviour",
    ),
    flow := Scenario(
        "signing in leads elsewhere on purpose",
        it(
            "signs in",
            """
            await page.goto('/login.html');
            await page.getByRole('button', { name: 'Sign in' }).click();
            await expect(page).toHaveURL('/account');
            """,
        ),
        MEANT,
        [
            culprit(
                "Send riders to the stations after signing in",
                edit(SERVER, "location: '/account'", "location: '/stations.html'"),
            )
        ],
    ),
    flow.saying("Extract the cookie code", "signing in leads elsewhere by accident", DRIFTED),
    wrong := Scenario(
        "a commit breaks a calculation",
        SHOWS_TOTAL,
        "app_regression wrong-value wrong-outcome",
        [MISCOUNTS],
        quiet="changed-value changed-behaviour hasty-check missing-await fixed-date edited-test",
    ),
    wrong.saying("feat: calculate the total in a new way", "a feat breaks a calculation", wrong.expect),
    wrong.saying(
        "Use the rate for the total instead of a fixed price",
        "a message speaks only of the means",
        wrong.expect,
    ),
    wrong.with_no_commit("a value is wrong, and no commit explains it", "unknown wrong-value wrong-outcome"),
    Scenario(
        "a page object holds the value that a refactor changed",
        "const { HomePage } = require('./home-page.js');\n\n"
        + it("asks for a deposit", "await page.goto('/');\nawait new HomePage(page).expectDeposit();"),
        DRIFTED,
        [culprit("Reindent the booking form", edit(HOME, "$45", "$450"))],
        given=[
            write(
                "e2e/home-page.js",
                """
                const { expect } = require('@playwright/test');

                const DEPOSIT = 'Deposit: $45';

                exports.HomePage = class {
                  constructor(page) {
                    this.bond = page.locator('.deposit');
                  }

                  async expectDeposit() {
                    await expect(this.bond).toHaveText(DEPOSIT);
                  }
                };
                """,
            )
        ],
    ),
]
