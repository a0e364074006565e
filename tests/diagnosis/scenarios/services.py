"""A server, a partner or a session that gives out in the middle of a test."""

from tests.diagnosis.scenario import Answer, Scenario, culprit, edit, it, write
from tests.diagnosis.scenarios.common import BOOKING, BOOKS, LISTS_STATIONS, SERVER, STATIONS, STORE, on_home

LOCK_SERVER = write(
    "locks.js",
    """
    const locks = [];
    exports.start = () => new Promise((resolve) => {
      const server = require('node:http').createServer((request, response) => {
        response.setHeader('connection', 'close');
        response.end(JSON.stringify(locks));
      });
      server.listen(0, '127.0.0.1', () => resolve(`http://127.0.0.1:${server.address().port}`));
    });
    """,
)
ASKS_A_PARTNER = edit(
    BOOKING,
    "showTotal();",
    "showTotal();\nhours.addEventListener('input', async () => {\n  const button = "
    "document.getElementById('book');\n"
    "  button.disabled = true;\n  button.disabled = !(await "
    "fetch('http://partner.invalid/v1/offer')).ok;\n});",
)
RIDES = [
    edit(
        SERVER,
        "module.exports = {",
        "const SESSION_MS = 60000;\nlet until = 0;\nmodule.exports = {\n"
        "  'POST /api/session': (request, reply) => reply.json((until = Date.now() + SESSION_MS)),\n"
        "  'GET /api/me': (request, reply) => reply.json({}, Date.now() < until ? 200 : 401),",
    ),
    write(
        "public/rides.html",
        """
        <body><script>
        fetch('/api/me').then(({ ok }) => {
          document.body.innerHTML = ok ? '<h1>Your rides</h1>' : '<form><input type="password"></form>';
        });
        </script>
        """,
    ),
]


SCENARIOS = [
    dies := Scenario(
        "a commit makes the server exit after a request",
        it(
            "shows the locks",
            """
            const address = await require('../locks.js').start();
            await page.request.post(`${address}/locks`);
            await page.goto(`${address}/locks`);
            """,
        ),
        "app_regression server-crash machine-fault",
        [
            culprit(
                "Release idle locks",
                edit(
                    "locks.js",
                    "    response.end",
                    "    if (locks.length === 0) server.close();\n    response.end",
                ),
            )
        ],
        given=[LOCK_SERVER],
    ),
    dies.with_no_commit(
        "the server goes away with no commit", "environment server-unreachable machine-fault"
    ),
    Scenario(
        "a third party fails at an earlier field of the form",
        on_home(
            "books a bike",
            """const asked = page.waitForResponse('**/v1/offer');
await page.getByLabel('Hours').fill('3');
await asked;
await page.locator('h1').click();
await expect(page.locator('#book')).toBeEnabled();""",
        ),
        "environment third-party-down failed-request",
        given=[ASKS_A_PARTNER],
        answers={"GET partner.invalid/v1/offer": Answer(503)},
    ),
    Scenario(
        "a commit makes the server give up on its partner sooner",
        BOOKS,
        "app_regression gateway-error failed-request",
        [culprit("Fail fast", edit(STORE, "TIMEOUT_MS = 5000", "TIMEOUT_MS = 5"))],
        given=[edit(STORE, "let taken", "const TIMEOUT_MS = 5000;\nlet taken")],
        answers={"POST /api/bookings": Answer(504)},
    ),
    Scenario(
        "a rate limit strikes just where a commit asks more often",
        LISTS_STATIONS,
        "unknown conflicting-evidence failed-request",
        [
            culprit(
                "Keep the list fresh",
                edit(
                    STATIONS,
                    "\nshowStations();",
                    "\nfor (let n = 0; n < 3; n++) showStations() && listStations.push(n);",
                ),
            )
        ],
        given=[edit(STATIONS, "function row", "const listStations = [];\nfunction row")],
        answers={"GET /api/stations": Answer(429)},
    ),
    Scenario(
        "a single-page app forgets the session at once",
        it(
            "lists my rides",
            """
            await page.request.post('/api/session');
            await page.goto('/rides.html');
            await expect(page.getByRole('heading', { name: 'Your rides' })).toBeVisible();
            """,
        ),
        "app_regression login-page login-page",
        [culprit("Shorten the lifetime", edit(SERVER, "SESSION_MS = 60000", "SESSION_MS = -1"))],
        given=RIDES,
    ),
]
