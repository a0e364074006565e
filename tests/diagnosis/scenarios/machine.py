"""Faults of the machine, and failures of the run itself."""

from tests.diagnosis.scenario import CONFIG, SPEC, Scenario, commit, culprit, edit, it, write
from tests.diagnosis.scenarios.common import RESTYLES, SERVER, SHOWS_TOTAL, STORE


def config(settings=""):
    return write(CONFIG, f"module.exports = {{\n  testDir: 'e2e',\n  {settings}\n}};\n")


def visits(url):
    return it("opens the home page", f"await page.goto('{url}');")


STARTS_SERVER = config("webServer: { command: 'node server.js', port: CLOSED_PORT },")
SIGNS_IN = it(
    "signs in",
    """
    await page.goto('/login.html');
    await page.getByLabel('Password').fill(process.env.RIDER_PASSWORD);
    """,
)

SCENARIOS = [
    no_server := Scenario(
        "nobody started the server",
        visits("http://127.0.0.1:CLOSED_PORT/"),
        "environment server-unreachable machine-fault",
        [RESTYLES],
        quiet="run-error server-start suite-does-not-load",
    ),
    no_server.but(
        "a commit points the tests at a port where nothing runs",
        "test_problem test-setup machine-fault",
        tests=visits("/"),
        commits=[
            RESTYLES,
            culprit("Spell out the address", edit(SPEC, "'/'", "'http://127.0.0.1:CLOSED_PORT/'")),
        ],
    ),
    Scenario(
        "the host name does not resolve",
        visits("http://nowhere.invalid/"),
        "environment dns-failure machine-fault",
    ),
    Scenario(
        "the TLS handshake fails", visits("https://staging.invalid/"), "environment tls-failure machine-fault"
    ),
    Scenario(
        "the browser is not installed",
        SHOWS_TOTAL,
        "environment browser-missing machine-fault",
        given=[config("use: { launchOptions: { executablePath: 'no-such-browser' } },")],
    ),
    Scenario(
        "the browser is not installed, after a request in the set-up",
        it(
            "resets the data first",
            """
            await request.get('/api/stations');
            await playwright.chromium.launch({ executablePath: 'no-such-browser' });
            """,
            "request, playwright",
        ),
        "environment browser-missing machine-fault",
    ),
    Scenario(
        "nobody started the server that a status is expected of",
        it(
            "resets the data",
            "await expect(await request.post('http://127.0.0.1:CLOSED_PORT/reset')).toBeOK();",
            "request",
        ),
        "environment server-unreachable machine-fault",
    ),
    Scenario(
        "the server's port is taken",
        SHOWS_TOTAL,
        "environment port-taken machine-fault",
        given=[config("webServer: { command: 'node server.js', port: TAKEN_PORT },")],
    ),
    Scenario(
        "the page's own text speaks of a refused connection",
        it(
            "explains the docks",
            """
            await page.goto('/help.html');
            await expect(page.locator('#hint')).toContainText('try the next one');
            """,
        ),
        "app_regression value-drift changed-value",
        [culprit("Tidy the markup", edit("public/help.html", "try the next one", "give up"))],
        quiet="machine-fault",
    ),
    unset := Scenario(
        "the job lacks a variable",
        SIGNS_IN,
        "environment missing-variable unset-variable",
        says="RIDER_PASSWORD",
    ),
    unset.but(
        "a commit makes the tests need a variable",
        "test_problem test-setup unset-variable",
        tests=SIGNS_IN.replace("process.env.RIDER_PASSWORD", "'bicycle'"),
        commits=[
            culprit(
                "Take the password out of the tests", edit(SPEC, "'bicycle'", "process.env.RIDER_PASSWORD")
            )
        ],
    ),
    Scenario(
        "an unset variable has a default, and the API lost a field",
        it(
            "knows the first station",
            """
            await page.goto('/');
            const stations = await (await request.get('/api/stations')).json();
            expect(stations[0].name).toBe(process.env.FIRST_STATION ?? 'Harbour');
            """,
            "page, request",
        ),
        "app_regression wrong-value wrong-outcome",
        [culprit("Tidy the stations", edit(STORE, "{ name:", "{ title:"))],
        quiet="unset-variable",
    ),
    Scenario(
        "a commit leaves a syntax error in the server",
        SHOWS_TOTAL,
        "app_regression server-start server-start",
        [culprit("Tidy the routes", edit(SERVER, "reply.json({ bike });", "reply.json({ bike );")), RESTYLES],
        given=[STARTS_SERVER],
        quiet="suite-does-not-load",
    ),
    Scenario(
        "the server exits, and no commit touches it",
        SHOWS_TOTAL,
        "environment server-start server-start",
        [RESTYLES],
        given=[STARTS_SERVER],
    ),
    Scenario(
        "a spec has a syntax error",
        SHOWS_TOTAL,
        "test_problem test-code-error suite-does-not-load",
        [culprit("Tidy the tests", edit(SPEC, "goto('/');", "goto('/';"))],
        given=[config()],
        quiet="server-start",
    ),
    Scenario(
        "a package that the tests need is not installed",
        f"const calendar = require('rider-calendar');\n\n{SHOWS_TOTAL}",
        "environment missing-dependency suite-does-not-load",
        given=[config()],
    ),
    Scenario(
        "the filter matches no test",
        SHOWS_TOTAL,
        "unknown no-tests run-error",
        [commit("Run only the smoke tests", config("grep: /@smoke/,"))],
        quiet="suite-does-not-load",
    ),
]
