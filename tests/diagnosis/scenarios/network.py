"""Requests that fail or hang: with a commit behind them, with none, and as mere noise."""

from tests.diagnosis.scenario import Answer, Scenario, commit, culprit, edit, it
from tests.diagnosis.scenarios.common import (
    BOOKING,
    BOOKS,
    LISTS_STATIONS,
    MISCOUNTS,
    RESTYLES,
    SERVER,
    SHOWS_TOTAL,
    STATIONS,
    STORE,
    before_scripts,
)

REPLIES = "    reply.json({ bike });"
PAYS = edit(BOOKING, "'/api/bookings'", "'http://pay.invalid/bookings'")
MOCKS_STATIONS = it(
    "shows a full station",
    """
    await page.route('**/api/stations', (route) => route.fulfill({ json: [{ name: 'Mill', free: 0 }] }));
    await page.goto('/stations.html');
    await expect(page.locator('#stations .name')).toHaveText(['Mill']);
    """,
)
ANSWERS_OK = it(
    "serves the stations",
    """
    const response = await request.get('/api/stations');
    expect(response.status()).toBe(200);
    """,
    "request",
)
# Node's own fetch leaves no request in the trace.
ANSWERS_NODE = it(
    "serves the stations",
    """
    const response = await fetch(`${baseURL}/api/stations`, { headers: { 'user-agent': userAgent } });
    expect(response.status).toBe(200);
    """,
    "baseURL, userAgent",
)

SCENARIOS = [
    throws := Scenario(
        "a commit makes the API throw",
        BOOKS,
        "app_regression server-error failed-request",
        [culprit("Rename the store's functions", edit(STORE, "exports.takeBike", "exports.claim")), RESTYLES],
        says="POST /api/bookings answered 500",
        quiet="hanging-request noise error-page",
    ),
    throws.with_no_commit("the API throws, and no commit explains it", "unknown server-error failed-request"),
    Scenario(
        "many tests stand behind one dead API",
        LISTS_STATIONS + BOOKS + ANSWERS_OK,
        "environment gateway-error failed-request api-status",
        [RESTYLES],
        answers=dict.fromkeys(("GET /api/stations", "POST /api/bookings"), Answer(502, "Bad Gateway")),
        failures=3,
        quiet="asserted-status",
    ),
    Scenario(
        "a commit makes the app answer like a dead gateway",
        BOOKS,
        "app_regression gateway-error failed-request",
        [
            culprit(
                "Guard against an empty pool",
                edit(
                    SERVER,
                    REPLIES,
                    "    if (bike) return reply.json({}, 503);\n" + REPLIES,
                ),
            )
        ],
    ),
    Scenario(
        "a commit flips the condition before an old 503",
        BOOKS,
        "app_regression gateway-error failed-request",
        [culprit("Simplify the check", edit(SERVER, "if (bike === null) {", "if (bike) {"))],
        given=[
            edit(
                SERVER,
                REPLIES,
                "    if (bike === null) {\n      return reply.json({}, 503);\n    }\n" + REPLIES,
            )
        ],
    ),
    limited := Scenario(
        "a commit lowers the rate limit",
        BOOKS,
        "app_regression rate-limited failed-request",
        [culprit("Tune the server", edit(SERVER, "RATE_LIMIT = 100", "RATE_LIMIT = 0"))],
        given=[
            edit(
                SERVER,
                "function isSignedIn",
                "const RATE_LIMIT = 100;\nlet calls = 0;\n\nfunction isSignedIn",
            ),
            edit(
                SERVER,
                "    const bike =",
                "    if (++calls > RATE_LIMIT) return reply.json({}, 429);\n    const bike =",
            ),
        ],
    ),
    limited.with_no_commit("a rate limit is hit, with no commit", "environment rate-limited failed-request"),
    Scenario(
        "the database is down, while a commit touches the same page",
        LISTS_STATIONS,
        "environment database-down failed-request",
        [commit("Mark up the stations' rows", edit(STATIONS, "<tr>", '<tr class="station">'))],
        answers={"GET /api/stations": Answer(500, "Error: connect ECONNREFUSED 127.0.0.1:5432")},
    ),
    Scenario(
        "the server's disk is full",
        ANSWERS_OK,
        "environment disk-full api-status",
        answers={"GET /api/stations": Answer(500, "ENOSPC: no space left on device, write")},
    ),
    Scenario(
        "the payment provider is down",
        BOOKS,
        "environment third-party-down failed-request",
        given=[PAYS],
        answers={"POST pay.invalid/bookings": Answer(503)},
        says="a third party",
    ),
    Scenario(
        "the payment provider refuses what a commit now sends",
        BOOKS,
        "app_regression wrong-value wrong-outcome",
        [
            culprit(
                "Send the hours with a booking",
                edit(BOOKING, "{ method: 'POST' });", "{ method: 'POST', body: hours.value * 60 });"),
                edit(BOOKING, "if (!response.ok) return;", "if (!response.ok || !hours.value) return;"),
            )
        ],
        given=[PAYS],
        answers={"POST pay.invalid/bookings": Answer(503)},
    ),
    Scenario(
        "the connection drops, with no commit",
        LISTS_STATIONS,
        "environment connection-dropped failed-request",
        answers={"GET /api/stations": Answer("drop")},
    ),
    Scenario(
        "a commit makes the API turn guests away",
        BOOKS,
        "app_regression request-rejected failed-request",
        [
            culprit(
                "Tidy the bookings",
                edit(SERVER, REPLIES, "    reply.json({ bike }, isSignedIn(request) ? 200 : 401);"),
            )
        ],
    ),
    mistyped := Scenario(
        "a commit mistypes a host name",
        BOOKS,
        "app_regression dns-failure failed-request",
        [culprit("Tidy the booking", edit(BOOKING, "pay.invalid", "nowhere.invalid"))],
        given=[PAYS],
        answers={"POST pay.invalid/bookings": Answer(200, '{"bike": {"number": 41}}')},
    ),
    mistyped.with_no_commit("a provider's name does not resolve", "environment dns-failure failed-request"),
    Scenario(
        "the server's route moves, and the page still calls the old one",
        LISTS_STATIONS,
        "app_regression broken-request failed-request",
        [culprit("Move the stations API to /api/docks", edit(SERVER, "/api/stations", "/api/docks"))],
        quiet="moved-endpoint",
    ),
    Scenario(
        "page and server move together, and the test mocks the old route",
        MOCKS_STATIONS,
        "test_problem stale-address moved-endpoint",
        [
            culprit(
                "Tidy the API",
                edit(SERVER, "/api/stations", "/api/docks"),
                edit(STATIONS, "/api/stations", "/api/docks"),
            )
        ],
    ),
    hangs := Scenario(
        "a commit in a helper leaves a request unanswered",
        LISTS_STATIONS,
        "app_regression request-hangs hanging-request",
        [culprit("Skip empty results", edit(STORE, "resolve(rows);", "if (!rows.length) resolve(rows);"))],
        quiet="failed-request slower-app",
    ),
    hangs.with_no_commit("a request hangs, with no commit", "environment request-hangs hanging-request"),
    Scenario(
        "a gateway refuses the test's own request",
        ANSWERS_NODE,
        "environment gateway-error asserted-status",
        answers={"GET /api/stations": Answer(504)},
    ),
    Scenario(
        "a dead tracker, a missing image and a long poll stand beside a regression",
        SHOWS_TOTAL,
        "app_regression wrong-value wrong-outcome",
        [MISCOUNTS],
        given=[
            before_scripts(
                '<img src="/logo.png">\n<script>\n'
                "fetch('http://metrics.invalid/collect', { method: 'POST' });\nfetch('/api/news');\n</script>"
            )
        ],
        answers={"POST metrics.invalid/collect": Answer(503), "GET /api/news": Answer("hang")},
        quiet="failed-request hanging-request",
        notes="noise",
    ),
    Scenario(
        "a request that also fails in passing steps stands beside a regression",
        it(
            "updates the total",
            """
            await page.goto('/');
            await expect(page.locator('#total')).toHaveText('$15.00');
            await page.getByLabel('Hours').fill('3');
            await expect(page.locator('#total')).toHaveText('$22.50');
            """,
        ),
        "app_regression wrong-value wrong-outcome",
        [culprit("Tidy the listeners", edit(BOOKING, "'input', showTotal", "'blur', showTotal"))],
        given=[
            before_scripts("<script>fetch('/api/weather'); oninput = () => fetch('/api/weather');</script>")
        ],
        answers={"GET /api/weather": Answer(502)},
        quiet="failed-request",
        notes="noise",
    ),
    FLAKY := Scenario(
        "a gateway fails once, and the retry passes",
        "test.describe.configure({ retries: 1 });\n\n" + ANSWERS_OK,
        "environment gateway-error api-status",
        answers={"GET /api/stations": Answer(502, times=1)},
    ),
]
