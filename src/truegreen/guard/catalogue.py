"""The guard's rules. An id is never reused, and docs/guard-rules.md has an entry for each."""

from truegreen.core.remarks import Catalogue


class Kind(Catalogue):
    EXPECTED_VALUE_CHANGED = "GRD-001", "error", "An existing assertion expects another value."
    INPUT_CHANGED = "GRD-002", "error", "An existing test gives the app another input."
    BASELINE_CHANGED = "GRD-003", "error", "A snapshot or screenshot baseline was rewritten or deleted."
    ASSERTION_REMOVED = "GRD-004", "error", "An assertion is gone, or checks something else."
    ASSERTION_NEGATED = "GRD-005", "error", "An assertion claims the opposite."
    ASSERTION_MADE_SOFT = "GRD-006", "error", "An assertion no longer stops the test."
    AWAIT_REMOVED = "GRD-007", "error", "An assertion or action is no longer awaited."
    ASSERTION_TRIVIAL = "GRD-008", "error", "An assertion can no longer fail."
    ASSERTION_LOOSENED = "GRD-009", "error", "An assertion accepts more than it did."
    STEP_REMOVED = "GRD-010", "error", "An action is gone."
    TEST_REMOVED = "GRD-011", "error", "A test is gone."
    ROW_REMOVED = "GRD-012", "error", "A row of a test's table is gone."
    FILE_REMOVED = "GRD-013", "error", "A test file is gone."
    TEST_SWITCHED_OFF = "GRD-014", "error", "A test is skipped, expected to fail, or shut out by `only`."
    STEP_MADE_CONDITIONAL = "GRD-015", "error", "A step stands under a condition or after an early return."
    FAILURE_SWALLOWED = "GRD-016", "error", "A step's failure is caught."
    TEST_DESELECTED = "GRD-017", "error", "The config or a command no longer runs a test."
    CI_IGNORES_FAILURE = "GRD-018", "error", "CI no longer fails when the tests do."
    TIMEOUT_RAISED = "GRD-019", "error", "Something gets more time."
    RETRIES_ADDED = "GRD-020", "error", "Something gets more tries."
    SLEEP_ADDED = "GRD-021", "error", "A test sleeps longer."
    APP_BYPASSED = "GRD-022", "error", "A test does what a user cannot, or jumps past a step."
    MOCK_ADDED = "GRD-023", "error", "An existing test has a new route mock."
    LOCATOR_WIDENED = "GRD-024", "error", "A locator accepts more elements."
    OUTSIDE_TESTS = "GRD-025", "error", "With --tests-only, a file outside the test folders changed."
    LOCATOR_CHANGED = (
        "GRD-026",
        "warning",
        "A locator changed, and a diff cannot prove that it finds the same element.",
    )
    NOT_UNDERSTOOD = "GRD-027", "warning", "A changed file could not be parsed or followed."
    BEHAVIOUR_CHANGED = "GRD-028", "warning", "A test does something else, which may or may not prove less."
    GUARD_SETTINGS_CHANGED = "GRD-029", "warning", "The guard's own settings changed."
    STALE_WAIVER = "GRD-030", "info", "A waiver waived nothing."


RULES = {kind.id: kind.rule for kind in Kind}
