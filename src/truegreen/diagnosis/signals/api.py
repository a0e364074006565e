"""Why did an API answer otherwise than its test expects?"""

import re

from truegreen.core.evidence import Evidence
from truegreen.core.text import first_line
from truegreen.diagnosis.api.exchange import Exchange, evidence_of, exchange_of
from truegreen.diagnosis.api.suspects import explains, ranked_for, swaps_status, takes_the_route
from truegreen.diagnosis.api.wording import mismatch
from truegreen.diagnosis.blame import blame
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.ranking import RELATED
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength, outdated_by
from truegreen.diagnosis.faults import fault_claim, fault_in, fault_of_status
from truegreen.diagnosis.intent.contract import field_intent, route_intent, status_intent
from truegreen.diagnosis.intent.model import UNANNOUNCED, Intent
from truegreen.diagnosis.scene import Scene
from truegreen.diagnosis.signals.requests import error_text

_TIMED_OUT = r"ReadTimeout|[Rr]ead timed out"


def api_status(scene: Scene) -> Claim | None:
    """The status is not the expected one, or none came in time."""
    exchange = exchange_of(scene)
    if exchange and exchange.wrong == "silence" and re.search(_TIMED_OUT, first_line(scene.error.message)):
        return _unanswered(scene, exchange)
    if exchange is None or exchange.wrong != "status":
        return None
    what, evidence, status = mismatch(scene, exchange), evidence_of(scene, exchange), exchange.status or 0
    if claim := _outage(scene, exchange, what, evidence):
        return claim
    if status < 500:
        return _changed(scene, exchange, "wrong-status", what, evidence)
    ranked = ranked_for(scene, exchange)
    return blame(scene, "server-error", what, evidence, ranked, Strength.STRONG, _key(exchange))


def api_body(scene: Scene) -> Claim | None:
    """A field of the answer is lost, or has another type or value."""
    exchange = exchange_of(scene)
    if exchange is None or exchange.wrong not in ("shape", "value"):
        return None
    cause = "wrong-body" if exchange.wrong == "shape" else "wrong-value"
    return _changed(scene, exchange, cause, mismatch(scene, exchange), evidence_of(scene, exchange))


def _key(exchange: Exchange) -> str:
    """A helper that meets the fault has the key of the test that is about it."""
    fields = sorted({exchange.field, *(flaw.field for flaw in exchange.flaws)} - {""})
    detail = exchange.status if exchange.wrong == "status" else fields
    return f"{detail} {exchange.method} {exchange.route}" if exchange.path else ""


def _outage(scene: Scene, exchange: Exchange, what: str, evidence: list[Evidence]) -> Claim | None:
    status, body = exchange.status or 0, error_text(exchange.body)
    found = fault_in(body) if status >= 500 else None
    if (fault := found[0] if found else fault_of_status(status)) is None:
        return None
    clue = found[1] if found else f"→ {status}\n{body[:300]}"
    host = exchange.request.host if exchange.request else ""
    return fault_claim(scene, fault, clue, what, evidence, Strength.STRONG, f"{fault.cause} {host}")


def _unanswered(scene: Scene, exchange: Exchange) -> Claim:
    what, evidence = f"{scene.cite.short(exchange.name)} had no answer in time", evidence_of(scene, exchange)
    ranked = ranked_for(scene, exchange)
    if not scene.context.has_diff or any(one.score >= RELATED for one in ranked):
        return blame(scene, "request-hangs", what, evidence, ranked, None, "hang")
    summary = f"{what}, and no change to the app explains it."
    return Claim("environment", "request-hangs", Strength.FAIR, summary, evidence, [], ["hang"])


def _changed(scene: Scene, exchange: Exchange, cause: str, what: str, evidence: list[Evidence]) -> Claim:
    ranked, key = ranked_for(scene, exchange), _key(exchange)
    causes = [one.change for one in ranked if explains(one.change, exchange)]
    if not causes or scene.flaky:
        # A new test has never passed, so its failure alone does not show that the app changed.
        is_new = any(
            one.hunk.status == "added" and one.path == scene.test_path for one in scene.changes.tests
        )
        at_fault = (
            None if exchange.wrong == "value" or is_new or not scene.context.has_diff else Strength.WEAK
        )
        return blame(scene, cause, what, evidence, ranked, at_fault, key)
    change, intent = causes[0], _intent(causes[0], exchange)
    evidence = evidence + scene.cite.change(change)
    if intent.meant and all(one.commit is change.commit for one in causes):
        summary = f"{what}. That is on purpose: {by(change)} {scene.cite.short(intent.reason, 160)}."
        return outdated_by(change, "intended-change", summary, evidence)
    summary = f"{what}. That comes from {by(change)}, in {change.path}"
    summary += "." if intent.meant else ", and its message does not announce it."
    keys = [one for one in (key, change.key) if one]
    return Claim("app_regression", cause, Strength.STRONG, summary, evidence, causes, keys)


def _intent(change: Change, exchange: Exchange) -> Intent:
    endpoint, status = f"{exchange.method} {exchange.route}", exchange.status or 0
    if takes_the_route(change, exchange):
        return route_intent(change, endpoint)
    if exchange.wrong == "status":
        is_swap = all(swaps_status(change, exchange.wanted, [status]))
        return status_intent(change, endpoint, exchange.wanted, status, is_swap)
    intents = [field_intent(change, endpoint, one.field, one.kind == "lost") for one in exchange.flaws]
    return intents[0] if all(one.meant for one in intents) else UNANNOUNCED
