"""Pages that throw, stay blank, show an error, or ask for a login."""

from tests.diagnosis.scenario import Answer, Scenario, culprit, edit, it
from tests.diagnosis.scenarios.common import (
    BOOKS,
    HOME,
    LISTS_STATIONS,
    MISCOUNTS,
    PRICES,
    RESTYLES,
    SERVER,
    SHOWS_TOTAL,
    STATIONS,
    before_scripts,
)

SEES_RIDES = it(
    "shows my rides",
    """
    await page.goto('/login.html');
    await page.getByLabel('Password').fill('bicycle');
    await page.getByRole('button', { name: 'Sign in' }).click();
    await expect(page.getByRole('heading', { name: 'Your rides' })).toBeVisible();
    """,
)

SCENARIOS = [
    Scenario(
        "a commit makes the page's script throw, and two tests fail",
        SHOWS_TOTAL + BOOKS,
        "app_regression page-error page-error",
        [
            culprit("Give the helpers better names", edit(PRICES, "function money", "function format")),
            RESTYLES,
        ],
        says="money is not defined",
        failures=2,
        quiet="blank-page",
    ),
    Scenario(
        "a third party's script throws beside a regression",
        SHOWS_TOTAL,
        "app_regression wrong-value wrong-outcome",
        [MISCOUNTS],
        given=[before_scripts('<script src="http://chat.invalid/widget.js" crossorigin></script>')],
        answers={"GET chat.invalid/widget.js": Answer(200, "null.open()")},
        quiet="page-error",
    ),
    Scenario(
        "a commit leaves the page blank",
        SHOWS_TOTAL,
        "app_regression blank-page blank-page",
        [culprit("Render on demand", edit(HOME, "if (mounted)", "if (!mounted)"))],
        given=[
            edit(
                HOME,
                '<script src="/booking.js"></script>',
                '<script src="/booking.js"></script>\n<script>\nconst mounted = false;\n'
                "if (mounted) document.body.replaceChildren();\n</script>",
            )
        ],
    ),
    Scenario(
        "an error boundary swallows a commit's error",
        LISTS_STATIONS,
        "app_regression error-page error-page",
        [
            culprit(
                "Read the list from its envelope",
                edit(STATIONS, "stations.map(row)", "stations.items.map(row)"),
            )
        ],
        given=[
            edit(
                STATIONS,
                "showStations();",
                "showStations().catch(() => (document.body.innerHTML = '<p>Something went wrong.</p>'));",
            )
        ],
    ),
    Scenario(
        "the page says that its database is down",
        LISTS_STATIONS,
        "environment database-down error-page",
        answers={"GET /stations.html": Answer(200, "<p>Could not connect to the database.</p>")},
    ),
    Scenario(
        "a page that always speaks of errors stands beside a regression",
        SHOWS_TOTAL,
        "app_regression wrong-value wrong-outcome",
        [MISCOUNTS],
        given=[before_scripts("<footer>Service unavailable at your station? Call us.</footer>")],
        quiet="error-page",
    ),
    Scenario(
        "a commit breaks the session",
        SEES_RIDES,
        "app_regression login-page login-page",
        [culprit("Shorten the cookie's name", edit(SERVER, "'session=rider'", "'sid=rider'")), RESTYLES],
    ),
    gated := Scenario(
        "a page now needs a login, on purpose",
        LISTS_STATIONS,
        "test_problem new-step login-page",
        [
            culprit(
                "Require signing in to see the stations",
                edit(
                    SERVER,
                    "  'GET /account'",
                    "  'GET /stations.html': (request, reply) => {\n"
                    "    if (!isSignedIn(request)) return reply.redirect('/login.html');\n"
                    "    reply.html(require('fs').readFileSync(`${__dirname}/public/stations.html`));\n"
                    "  },\n\n  'GET /account'",
                ),
            )
        ],
    ),
    gated.saying(
        "Serve the pages through routes",
        "a page needs a login by accident",
        "app_regression login-page login-page",
    ),
    gated.saying(
        "Require signing in to see the invoices",
        "a login meant for another page locks this one",
        "app_regression login-page login-page",
    ),
    Scenario(
        "the test is on the login page because it went there",
        it(
            "offers to sign in",
            """
            await page.goto('/login.html');
            await expect(page.getByRole('button', { name: 'Sign in' })).toBeVisible();
            """,
        ),
        "app_regression element-removed removed-element",
        [culprit("Tidy the form", edit("public/login.html", "  <button>Sign in</button>\n", ""))],
        quiet="login-page blank-page",
    ),
]
