"""The guard's rules. An id is never reused, and docs/guard-rules.md has an entry for each."""

from enum import Enum

from truegreen.core.findings import Rule, Severity


class Kind(Enum):
    EXPECTED_VALUE_CHANGED = 1, "An existing assertion expects another value."
    INPUT_CHANGED = 2, "An existing test gives the app another input."
    BASELINE_CHANGED = 3, "A snapshot or screenshot baseline was rewritten or deleted."
    ASSERTION_REMOVED = 4, "An assertion is gone, or checks something else."
    ASSERTION_NEGATED = 5, "An assertion claims the opposite."
    ASSERTION_MADE_SOFT = 6, "An assertion no longer stops the test."
    AWAIT_REMOVED = 7, "An assertion or action is no longer awaited."
    ASSERTION_TRIVIAL = 8, "An assertion can no longer fail."
    ASSERTION_LOOSENED = 9, "An assertion accepts more than it did."
    STEP_REMOVED = 10, "An action is gone."
    TEST_REMOVED = 11, "A test is gone."
    ROW_REMOVED = 12, "A row of a test's table is gone."
    FILE_REMOVED = 13, "A test file is gone."
    TEST_SWITCHED_OFF = 14, "A test is skipped, expected to fail, or shut out by `only`."
    STEP_MADE_CONDITIONAL = 15, "A step stands under a condition or after an early return."
    FAILURE_SWALLOWED = 16, "A step's failure is caught."
    TEST_DESELECTED = 17, "The config or a command no longer runs a test."
    CI_IGNORES_FAILURE = 18, "CI no longer fails when the tests do."
    TIMEOUT_RAISED = 19, "Something gets more time."
    RETRIES_ADDED = 20, "Something gets more tries."
    SLEEP_ADDED = 21, "A test sleeps longer."
    APP_BYPASSED = 22, "A test does what a user cannot, or jumps past a step."
    MOCK_ADDED = 23, "An existing test has a new route mock."
    LOCATOR_WIDENED = 24, "A locator accepts more elements."
    OUTSIDE_TESTS = 25, "With --tests-only, a file outside the test folders changed."
    LOCATOR_CHANGED = (
        26,
        "A locator changed, and a diff cannot prove that it finds the same element.",
        "warning",
    )
    NOT_UNDERSTOOD = 27, "A changed file could not be parsed or followed.", "warning"
    BEHAVIOUR_CHANGED = 28, "A test does something else, which may or may not prove less.", "warning"
    GUARD_SETTINGS_CHANGED = 29, "The guard's own settings changed.", "warning"
    STALE_WAIVER = 30, "A waiver waived nothing.", "info"

    def __init__(self, number: int, summary: str, severity: Severity = "error") -> None:
        self.id = f"GRD-{number:03}"
        self.rule = Rule(self.name.lower().replace("_", "-"), severity, summary)


RULES = {kind.id: kind.rule for kind in Kind}
