"""An app that became slower, against a test that does not wait."""

from tests.diagnosis.scenario import SPEC, Scenario, commit, culprit, edit, it
from tests.diagnosis.scenarios.common import BOOKING, BOOKS, MISCOUNTS, PRICES, SHOWS_TOTAL, STORE

# Long enough that no test outwaits it by chance, however busy the machine is.
SLOW = edit(
    STORE,
    "  taken += 1;",
    "  await new Promise((resolve) => setTimeout(resolve, 20000).unref());\n  taken += 1;",
)
DEBOUNCE = edit(
    BOOKING,
    "hours.addEventListener('input', showTotal);",
    "let timer;\nhours.addEventListener('input', () => {\n"
    "  clearTimeout(timer);\n  timer = setTimeout(showTotal, 400);\n});",
)
WAITS = "await expect(page.locator('#status')).toHaveText('Bike 41 is yours');"
LOOKS_ONCE = "expect(await page.locator('#status').textContent()).toBe('Bike 41 is yours');"
OUTWAITS = WAITS.replace("yours')", "yours', { timeout: 30000 })")

SCENARIOS = [
    slower := Scenario(
        "a commit makes the app slower",
        BOOKS,
        "app_regression slow-app slower-app",
        [culprit("Let the lock settle", SLOW)],
    ),
    slower.saying(
        "feat: wait 20 seconds before a booking",
        "a slower app is a regression even if announced",
        slower.expect,
    ),
    Scenario(
        "a new delay elsewhere stands beside a regression",
        SHOWS_TOTAL,
        "app_regression wrong-value wrong-outcome",
        [MISCOUNTS, commit("Let the lock settle", SLOW)],
        quiet="slower-app",
    ),
    Scenario(
        "the test looks once, too early",
        BOOKS.replace(WAITS, OUTWAITS),
        "test_problem race hasty-check",
        [culprit("Compare the text directly", edit(SPEC, OUTWAITS, LOOKS_ONCE))],
        given=[SLOW],
    ),
    sleeps := Scenario(
        "the test sleeps, too briefly",
        BOOKS.replace(WAITS, f"await page.waitForTimeout(100);\n  {LOOKS_ONCE}"),
        "test_problem fixed-sleep hasty-check",
        given=[SLOW],
    ),
    sleeps.but(
        "the test always slept, and a commit made the app slower",
        "app_regression slow-app slower-app",
        given=[],
        commits=[culprit("Let the lock settle", SLOW)],
    ),
    debounced := Scenario(
        "the test looks once, and a commit waits for a pause in typing",
        it(
            "shows what I pay",
            """
            await page.clock.pauseAt(Date.now() + 60000); // so that no machine is slow enough to pass
            await page.goto('/');
            await page.getByLabel('Hours').fill('4');
            expect(await page.locator('#total').textContent()).toBe('$30.00');
            """,
        ),
        "test_problem race hasty-check",
        [culprit("Work out the total once typing pauses", DEBOUNCE)],
    ),
    debounced.saying(
        "Work less\n\nThe total follows a moment after the last change.",
        "a pause is announced in other words",
        debounced.expect,
    ),
    debounced.but(
        "the test looks once, and a commit adds a pause without a word",
        "app_regression slow-app slower-app",
        commits=[culprit("Tidy the listeners", DEBOUNCE)],
    ),
    Scenario(
        "the test always slept, and a commit breaks a helper",
        it(
            "shows what I pay",
            """
            await page.goto('/');
            await page.getByLabel('Hours').fill('4');
            await page.waitForTimeout(100);
            expect(await page.locator('#total').textContent()).toBe('$30.00');
            """,
        ),
        "app_regression wrong-value wrong-outcome",
        [culprit("Tidy the helpers", edit(PRICES, "amount.toFixed(2)", "Math.sqrt(amount).toFixed(2)"))],
    ),
    Scenario(
        "the test compares a promise",
        it(
            "shows the total",
            "await page.goto('/');\nexpect(await page.locator('#total').textContent()).toBe('$15.00');",
        ),
        "test_problem missing-await missing-await",
        [culprit("Tidy the tests", edit(SPEC, "expect(await page", "expect(page"))],
    ),
    Scenario(
        "the test does not await its assertion",
        BOOKS.replace(WAITS, OUTWAITS),
        "test_problem missing-await missing-await",
        [culprit("Tidy the tests", edit(SPEC, "await expect", "expect"))],
        given=[SLOW],
    ),
]
