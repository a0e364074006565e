"""Elements that are gone, hidden, disabled or covered, and flows that changed."""

from tests.diagnosis.scenario import Scenario, commit, culprit, edit, it
from tests.diagnosis.scenarios.common import (
    BOOK_BUTTON,
    BOOKING,
    BOOKS,
    HOME,
    LISTS_STATIONS,
    OFFERS_NEWSLETTER,
    SERVER,
    STYLE,
    SUBSCRIBE_BUTTON,
    before_scripts,
    clicks,
)

TERMS = '<label><input type="checkbox" id="terms"> I accept the terms</label>'
CONSENT = '<label><input type="checkbox" id="consent"> I consent</label>'
CLICKS_BOOK = clicks("books a bike", "locator('#book')")
NEWSLETTER = (
    f'  <section class="newsletter">\n    <h2>Newsletter</h2>\n    {SUBSCRIBE_BUTTON}\n  </section>\n'
)
BOOK = "async function book() {\n"

SCENARIOS = [
    removed := Scenario(
        "a feature is removed on purpose",
        OFFERS_NEWSLETTER,
        "test_problem feature-removed removed-element",
        [culprit("Remove the newsletter\n\nNobody reads it.", edit(HOME, NEWSLETTER, ""))],
        quiet="element-state",
    ),
    removed.saying(
        "Remove unused markup",
        "a feature is lost in a clean-up",
        "app_regression element-removed removed-element",
    ),
    removed.saying(
        "feat!: remove the gift cards",
        "a feature is lost in the removal of another",
        "app_regression element-removed removed-element",
    ),
    removed.saying(
        "Do not remove the newsletter on small screens",
        "a feature is lost by a commit that means to keep it",
        "app_regression element-removed removed-element",
    ),
    Scenario(
        "rows are gone because their feature broke",
        LISTS_STATIONS,
        "app_regression element-missing wrong-outcome",
        [
            culprit(
                "feat: hide full stations",
                edit(
                    SERVER,
                    "await store.stations()",
                    "(await store.stations()).filter((station) => station.free < 0)",
                ),
            )
        ],
        quiet="removed-element renamed-element",
    ),
    Scenario(
        "a style hides the button",
        CLICKS_BOOK,
        "app_regression element-hidden element-state",
        [culprit("Tidy the styles", edit(STYLE, "  color: green;", "  color: green;\n  display: none;"))],
        quiet="wrong-outcome",
    ),
    Scenario(
        "a commit disables the button",
        CLICKS_BOOK,
        "app_regression element-disabled element-state",
        [
            culprit(
                "Check the hours",
                edit(
                    BOOKING,
                    "showTotal();\n",
                    "showTotal();\ndocument.getElementById('book').disabled = hours.value > 0;\n",
                ),
            )
        ],
        quiet="new-step",
    ),
    Scenario(
        "a new banner covers the button",
        CLICKS_BOOK,
        "app_regression element-covered element-state",
        [
            culprit(
                "Announce the summer sale",
                before_scripts('<div class="sale" style="position: fixed; inset: 0">Sale</div>'),
            )
        ],
        says="sale",
    ),
    confirms := Scenario(
        "booking now asks for a confirmation",
        BOOKS,
        "test_problem new-step new-step",
        [
            culprit(
                "Ask for confirmation before booking",
                edit(BOOKING, BOOK, f"{BOOK}  if (!confirm('Book this bike?')) return;\n"),
            )
        ],
    ),
    confirms.saying(
        "refactor: tidy the booking code",
        "a confirmation slips in with a refactor",
        "app_regression wrong-value wrong-outcome",
        quiet="new-step",
    ),
    Scenario(
        "booking now needs a ticked box",
        BOOKS,
        "test_problem new-step new-step",
        [
            culprit(
                "Riders must accept the terms",
                edit(
                    HOME,
                    BOOK_BUTTON,
                    f"{TERMS}\n    {BOOK_BUTTON}",
                ),
                edit(BOOKING, BOOK, f"{BOOK}  if (!document.getElementById('terms').checked) return;\n"),
            )
        ],
    ),
    Scenario(
        "a new step in another flow stands beside a regression",
        BOOKS,
        "app_regression wrong-value wrong-outcome",
        [
            culprit("Tidy the listeners", edit(BOOKING, "'click', book", "'dblclick', book")),
            commit(
                "Require consent for the newsletter",
                edit(HOME, SUBSCRIBE_BUTTON, f"{CONSENT}\n    {SUBSCRIBE_BUTTON}"),
            ),
        ],
        quiet="new-step",
    ),
    ended := Scenario(
        "a commit ends what the test's title describes",
        it(
            "updates the total while typing",
            """
            await page.goto('/');
            await page.getByLabel('Hours').fill('3');
            await expect(page.locator('#total')).toHaveText('$22.50');
            """,
        ),
        "test_problem intended-change ended-behaviour",
        [
            culprit(
                "Stop updating the total while typing",
                edit(BOOKING, "'input', showTotal", "'change', showTotal"),
            )
        ],
    ),
    ended.saying(
        "Stop the total flickering while typing",
        "a commit ends the behaviour while it means to end a fault",
        "app_regression wrong-value wrong-outcome",
        quiet="ended-behaviour",
    ),
]
