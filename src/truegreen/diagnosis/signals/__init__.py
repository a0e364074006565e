"""The signals: small rules that each read a scene and may make one claim. docs/causes.md explains each."""

from collections.abc import Callable

from truegreen.diagnosis.api.exchange import exchange_of
from truegreen.diagnosis.claim import Claim
from truegreen.diagnosis.scene import Scene
from truegreen.diagnosis.signals import (
    api,
    api_suite,
    clock,
    element,
    flow,
    lists,
    locator,
    machine,
    page,
    place,
    requests,
    slowness,
    startup,
    suite_code,
    suite_data,
    timing,
    values,
)

Signal = Callable[[Scene], Claim | None]

# Of two claims as strong and of one class, the earlier one tells the story.
SIGNALS: dict[str, Signal] = {
    "machine-fault": machine.machine_fault,
    "unset-variable": machine.unset_variable,
    "server-start": startup.server_start,
    "suite-does-not-load": startup.suite_does_not_load,
    "unexpected-pass": suite_code.unexpected_pass,
    "api-credentials": api_suite.api_credentials,
    "api-status": api.api_status,
    "api-edit": api_suite.api_edit,
    "failed-request": requests.failed_request,
    "asserted-status": requests.asserted_status,
    "page-error": page.page_error,
    "slower-app": slowness.slower_app,
    "hanging-request": requests.hanging_request,
    "error-page": page.error_page,
    "login-page": page.login_page,
    "blank-page": page.blank_page,
    "renamed-element": locator.renamed_element,
    "renamed-in-source": locator.renamed_in_source,
    "other-frame": place.other_frame,
    "several-matches": place.several_matches,
    "shifted-position": place.shifted_position,
    "moved-endpoint": requests.moved_endpoint,
    "changed-value": values.changed_value,
    "changed-wording": values.changed_wording,
    "new-step": flow.new_step,
    "removed-element": element.removed_element,
    "changed-behaviour": values.changed_behaviour,
    "changed-list": lists.changed_list,
    "ended-behaviour": flow.ended_behaviour,
    "element-state": element.element_state,
    "missing-await": timing.missing_await,
    "error-in-test": suite_code.error_in_test,
    "hasty-check": timing.hasty_check,
    "fixed-date": clock.fixed_date,
    "shared-state": suite_data.shared_state,
    "edited-test": suite_code.edited_test,
    "api-body": api.api_body,
    "wrong-outcome": values.wrong_outcome,
    "run-error": startup.run_error,
    "noise": requests.noise,
}

_OF_ANY_ANSWER = ("api-credentials", "api-status", "api-edit", "api-body", "unexpected-pass", "missing-await")
_OF_A_VALUE = (
    "changed-value",
    "changed-behaviour",
    "changed-list",
    "error-in-test",
    "fixed-date",
    "edited-test",
)
_OF_OTHER_DATA = frozenset((400, 404, 409, 422))


def signals_for(scene: Scene) -> dict[str, Signal]:
    """An API test provokes refusals, and its error quotes the app. Most signals would misread both."""
    exchange = exchange_of(scene)
    if exchange is None or exchange.wrong == "silence":
        return SIGNALS
    fitting = {*_OF_ANY_ANSWER, *_OF_A_VALUE * (exchange.wrong == "value")}
    if exchange.wrong == "value" or _OF_OTHER_DATA & {exchange.status, *exchange.wanted}:
        fitting.add("shared-state")
    # A field that the app lost is as undefined as a variable that is not set.
    if exchange.wrong != "shape" and not (exchange.written and exchange.written.inherits_its_path):
        fitting.add("unset-variable")
    return {name: signal for name, signal in SIGNALS.items() if name in fitting}
