"""Every cause that a diagnosis can name, with what to do next. docs/causes.md lists the same."""

from truegreen.core.classes import Classification

_FIX_THE_APP = "Fix the app, starting from the cited hunk. Leave the test as it is."
_OF_THE_APP = {
    "server-error": "Read the server's log for this request, and fix the app. Leave the test as it is.",
    "server-crash": "Read the server's log for the crash, and fix the app. Leave the test as it is.",
    "server-start": "Run the web server's command by hand and read its error.",
    "build-error": _FIX_THE_APP,
    "broken-request": "Make the app and its server agree on the address. Leave the test as it is.",
    "request-rejected": "Find out why the server rejects the request. Leave the test as it is.",
    "wrong-status": "Give the endpoint its status back, or have the commit's author say that it was meant.",
    "wrong-body": "Give the endpoint its body back, or have the commit's author say that it was meant.",
    "page-error": "Fix the error in the page's script. Leave the test as it is.",
    "blank-page": _FIX_THE_APP,
    "error-page": _FIX_THE_APP,
    "login-page": "Find out why the session is not accepted. Leave the test as it is.",
    "slow-app": "Take the delay out of the app. Do not raise the test's timeout.",
    "value-drift": (
        "Restore the old value. If the new one was meant, have the commit's author say so, then update "
        "the test."
    ),
    "wrong-value": _FIX_THE_APP,
    "visual-change": (
        "Compare the two pictures. Update the baseline only if the commit's author meant the new look."
    ),
    "no-response": _FIX_THE_APP,
    "element-missing": _FIX_THE_APP,
    "element-removed": "Bring the element back. If its removal was meant, have the commit's author say so.",
    "element-hidden": _FIX_THE_APP,
    "element-disabled": _FIX_THE_APP,
    "element-covered": "Keep the cover from taking the user's clicks. Do not force the click.",
    "element-unreachable": _FIX_THE_APP,
    "element-lingers": _FIX_THE_APP,
    "element-duplicated": "Make the app render it once. Do not add .first() to the locator.",
    "broken-rename": "Make the element work again first; only then point the locator at its new name.",
}
_OF_THE_TEST = {
    "locator-renamed": (
        "Point the locator at the element's new name, or better at its role and text. Keep the assertions."
    ),
    "locator-structure": "Locate the element by role, text or test id instead of by its nesting or position.",
    "locator-frame": "Reach the element through the right frame, with frameLocator.",
    "locator-ambiguous": (
        "Narrow the locator to the element that the test means: by its container or its exact name."
    ),
    "stale-address": "Point the test's mock, wait or call at the new address.",
    "intended-change": "Update the test to the new behaviour, and cite the commit.",
    "feature-removed": "Remove what tests the feature, and cite the commit.",
    "new-step": "Add the new step to the test, and keep its assertions.",
    "missing-await": "Add the missing await.",
    "fixed-sleep": "Replace the sleep with an assertion that waits, such as expect(locator).toHaveText().",
    "race": "Use an assertion that waits, such as expect(locator).toHaveText(), with the usual timeout.",
    "shared-state": (
        "Run the test alone to confirm. Then give each test its own data, or reset it before each."
    ),
    "fixed-date": "Derive the date from the clock, or fix the clock with page.clock.",
    "test-code-error": "Fix the test's code.",
    "test-edit": "Review the cited edit to the test; it asks for what the app does not do.",
    "test-setup": "Review the cited change to the tests' set-up.",
    "long-flaky": "Find what it races with, and wait for that. The race may be the app's, so add no retry.",
    "unexpected-pass": "If the known bug is fixed, take the expected-failure mark off the test.",
}
# Where a commit brought one of these about, the step is to fix the app instead.
_OF_THE_ENVIRONMENT = {
    "server-unreachable": "Start the server or correct its address, then run the tests again.",
    "connection-dropped": "Check the server's log and the network, then run the tests again.",
    "request-hangs": "Check the server's log and load for this request, then run the test again.",
    "gateway-error": "Check the gateway and the service behind it, then run the tests again.",
    "third-party-down": (
        "Check that service's status and run the tests again. Consider mocking it with page.route."
    ),
    "rate-limited": "Wait for the limit to pass or raise it for the tests, then run them again.",
    "database-down": "Make the database available, then run the tests again.",
    "dns-failure": "Check the host name and this machine's DNS, then run the tests again.",
    "tls-failure": "Renew the certificate or trust its authority on this machine.",
    "browser-missing": "Run `npx playwright install --with-deps`, or correct the browser's path.",
    "browser-crashed": "Give the browser more memory (in Docker, --ipc=host), then run the tests again.",
    "port-taken": "Stop the process that holds the port, or use another port.",
    "disk-full": "Free disk space, then run the tests again.",
    "out-of-resources": "Use fewer workers or a larger machine.",
    "missing-variable": "Set the variable for this job, then run the tests again.",
    "credentials-refused": "Check the variable's value for this job, and renew it if it has expired.",
    "missing-dependency": "Install the project's dependencies, then run the tests again.",
    "outside-the-code": "Find what changed outside the repository: data, flags, services, the date.",
    "missing-shard": "Find out why that shard left no report, and run it again. Its tests were not checked.",
}
_OF_THE_UNDECIDED = {
    "value-changed": "Ask the change's author whether the new value was meant.",
    "not-reproduced": "Compare this machine's settings and services with those of the red run.",
    "intermittent": "Open the traces of a red and a green run, and find what they race for.",
    "older-than-base": "Pass an earlier commit with --base.",
    "getting-slower": "Find what made it slower, with `truegreen history show`. Do not raise the timeout.",
    "corrected": "Act on the reviewer's finding. If it no longer holds, correct it again.",
    "team-rule": "Act on the rule's reason. If it no longer holds, take it out of truegreen.toml.",
    "agent-reading": "Check the agent's reading against the evidence that it cites.",
    "no-tests": "Check the filter and testDir. Nothing was checked.",
    "conflicting-evidence": "Run the test at the last green commit, on this machine.",
    "unexplained": "Open the trace with `truegreen trace`, starting at the failing step.",
}
NEXT_STEPS = _OF_THE_APP | _OF_THE_TEST | _OF_THE_ENVIRONMENT | _OF_THE_UNDECIDED
# Bugs even where the test is new, or has been flaky.
ALWAYS_A_BUG = ("server-error", "server-crash", "page-error", "blank-page", "error-page")


def is_of_the_app(cause: str) -> bool:
    """Can a commit to the app have this effect?"""
    return cause in _OF_THE_APP or cause in _OF_THE_ENVIRONMENT


def next_step(cause: str, classification: Classification, would_decide: list[str], has_hunk: bool) -> str:
    if classification == "unknown" and would_decide and cause != "no-tests":
        return would_decide[0]
    comes_from_a_commit = classification == "app_regression" and cause in _OF_THE_ENVIRONMENT
    step = _FIX_THE_APP if comes_from_a_commit else NEXT_STEPS[cause]
    return step if has_hunk else step.replace(", starting from the cited hunk", "")
