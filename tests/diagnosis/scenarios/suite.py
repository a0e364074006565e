"""Faults in the tests' own code and data, and regressions that only look like them."""

from tests.diagnosis.scenario import SPEC, Answer, Scenario, commit, culprit, edit, it
from tests.diagnosis.scenarios.common import (
    BOOKING,
    BOOKS,
    HOME,
    MISCOUNTS,
    SERVER,
    SHOWS_TOTAL,
    STORE,
    before_scripts,
)

RESETS = "test.beforeEach(async ({ request }) => {\n  await request.post('/api/reset');\n});\n\n"
TAKES_A_BIKE = it("takes a bike", "await request.post('/api/bookings');", "request")
TODAY = "new Date().toISOString().slice(0, 10)"


def shows_day(source):
    return before_scripts(f'<p id="day"></p>\n<script>\nday.textContent = {source};\n</script>')


def expects_day(title):
    return it(title, "await page.goto('/');\nawait expect(page.locator('#day')).toHaveText('2021-03-09');")


SCENARIOS = [
    Scenario(
        "a known bug is fixed, and its test is still marked",
        it("adds up", "test.fail();\nexpect(1 + 1).toBe(2);", ""),
        "test_problem unexpected-pass unexpected-pass",
    ),
    Scenario(
        "a test that is marked to fail hangs instead",
        it("adds up", "test.fail();\ntest.setTimeout(200);\nawait new Promise(() => {});", ""),
        "unknown no-response wrong-outcome",
        quiet="unexpected-pass",
    ),
    Scenario(
        "the test calls a method that does not exist",
        SHOWS_TOTAL,
        "test_problem test-code-error error-in-test",
        [culprit("Tidy the tests", edit(SPEC, "page.locator(", "page.find("))],
    ),
    Scenario(
        "the test throws because the API lost a field",
        it(
            "hands out a bike",
            """
            await page.goto('/');
            const booking = await (await request.post('/api/bookings')).json();
            expect(booking.bike.number).toBe(41);
            """,
            "page, request",
        ),
        "app_regression unexplained wrong-outcome",
        [culprit("Flatten the answer", edit(SERVER, "reply.json({ bike })", "reply.json(bike)"))],
        quiet="error-in-test",
    ),
    Scenario(
        "a commit makes the test expect a wrong value",
        SHOWS_TOTAL,
        "test_problem test-edit edited-test",
        [culprit("Update the tests", edit(SPEC, "$15.00", "$51.00"))],
    ),
    Scenario(
        "a commit mistypes the test's locator",
        SHOWS_TOTAL,
        "test_problem test-edit edited-test",
        [culprit("Update the tests", edit(SPEC, "#total", "#totals"))],
    ),
    Scenario(
        "a harmless edit to the test stands beside a regression",
        SHOWS_TOTAL.replace("goto('/')", "goto('/index.html')"),
        "app_regression wrong-value wrong-outcome",
        [MISCOUNTS, commit("Shorten the address", edit(SPEC, "/index.html", "/"))],
    ),
    Scenario(
        "a commit drops the reset between tests",
        RESETS + TAKES_A_BIKE + BOOKS,
        "test_problem shared-state shared-state",
        [culprit("Speed up the tests", edit(SPEC, RESETS, ""))],
    ),
    Scenario(
        "a commit renames the reset, and another breaks the app",
        "const resetStore = (request) => request.post('/api/reset');\n\n"
        "test.beforeEach(({ request }) => resetStore(request));\n\n" + TAKES_A_BIKE + BOOKS,
        "app_regression wrong-value wrong-outcome",
        [
            culprit("Simplify the store", edit(STORE, "40 + taken", "40 - taken")),
            commit("Rename a helper", edit(SPEC, "resetStore", "resetBikes")),
        ],
        quiet="shared-state",
    ),
    Scenario(
        "the test expects the day on which it was written",
        expects_day("shows today"),
        "test_problem fixed-date fixed-date",
        given=[shows_day(TODAY)],
    ),
    Scenario(
        "a commit shows today in place of a stored day",
        expects_day("shows when I joined"),
        "app_regression wrong-value wrong-outcome",
        [culprit("Tidy the script", edit(HOME, "new Date(1615248000000)", "new Date()"))],
        given=[shows_day(TODAY.replace("()", "(1615248000000)", 1))],
        quiet="fixed-date",
    ),
    SPLIT := Scenario(
        "a provider refuses the call, and a commit changed how its answer is read",
        BOOKS,
        "unknown conflicting-evidence failed-request",
        [culprit("Check the booking's status", edit(BOOKING, "(!response.ok)", "(response.status !== 200)"))],
        given=[edit(BOOKING, "'/api/bookings'", "'http://pay.invalid/bookings'")],
        answers={"POST pay.invalid/bookings": Answer(403)},
        says="The evidence is split",
    ),
]
