"""Is it the API test that asks wrongly: with bad credentials from the environment, or after an edit?"""

import re

from truegreen.core.text import first_line, same_file
from truegreen.diagnosis.api.exchange import Exchange, evidence_of, exchange_of
from truegreen.diagnosis.api.suspects import can_answer, explains, ranked_for, swaps_status
from truegreen.diagnosis.api.wording import mismatch
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.ranking import RELATED
from truegreen.diagnosis.changes.words import occurrences
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength, outdated_by
from truegreen.diagnosis.edits import edits_to_failing_code
from truegreen.diagnosis.faults import fault_claim, fault_named
from truegreen.diagnosis.scene import Scene

_EMPTY = r"(?i)(?:bearer|basic|token)?\s*(?:undefined|null|none)?"
_OF_CREDENTIALS = r"(?i)token|key|secret|pass|user|login|auth|email|credential"


def api_credentials(scene: Scene) -> Claim | None:
    """The API refuses what the environment gave the test, or was given nothing."""
    exchange = exchange_of(scene)
    names = exchange.written.variables if exchange and exchange.written else []
    if exchange is None or not (names := [one for one in names if re.search(_OF_CREDENTIALS, one)]):
        return None
    listed, evidence = " or ".join(names[:4]), evidence_of(scene, exchange)
    is_refused = exchange.status == 401 or (
        exchange.status == 403 and all(one < 400 for one in exchange.wanted)
    )
    is_refused = is_refused and exchange.wrong == "status"
    if (is_refused and _sent_nothing(scene)) or re.search(
        r"header value b'\w+ '", first_line(scene.error.message)
    ):
        name = scene.cite.short(exchange.name)
        what = f"{name} had empty credentials: the environment variable {listed} is not set"
        fault = fault_named("missing-variable")
        return fault_claim(scene, fault, listed, what, evidence, Strength.PROOF, f"{fault.cause} {names[0]}")
    if not (is_refused and scene.context.has_diff) or _edits(scene, exchange):
        return None
    changes = [one for one in ranked_for(scene, exchange) if can_answer(one.change)]
    # A 403 shows that the API knows the account, and any change to it may have taken the account's rights.
    if any(one.direct or one.score >= RELATED or exchange.status == 403 for one in changes):
        return None
    source = f"Its credentials come from {listed}, and no change to the app bears on them."
    summary = f"{mismatch(scene, exchange)}. {source}"
    strength = Strength.FAIR if changes else Strength.STRONG
    return Claim(
        "environment", "credentials-refused", strength, summary, evidence, [], [f"refused {names[0]}"]
    )


def _sent_nothing(scene: Scene) -> bool:
    last = next((step for step in reversed(scene.earlier) if step.method == "fetch"), None)
    headers = last.params.get("headers") if last else None
    return any(
        re.search(_OF_CREDENTIALS, str(one.get("name"))) and re.fullmatch(_EMPTY, str(one.get("value")))
        for one in (headers if isinstance(headers, list) else ())
        if isinstance(one, dict)
    )


def api_edit(scene: Scene) -> Claim | None:
    """An existing test was edited to ask for what the API, unchanged, does not do."""
    exchange = exchange_of(scene)
    if exchange is None or exchange.wrong not in ("status", "shape") or (exchange.status or 0) >= 500:
        return None
    app = [change for change in scene.changes.app if can_answer(change)]
    # Changed together, the test may state what the app failed to become.
    edits = [one for one in _edits(scene, exchange) if not any(other.commit is one.commit for other in app)]
    if not edits or exchange.status == 429 or any(explains(change, exchange) for change in app):
        return None
    # The API's code is often in another repository, so an edit that merely stands near proves nothing.
    if (change := next((edit for edit in edits if _is_the_difference(edit, exchange, app)), None)) is None:
        return None
    summary = f"{mismatch(scene, exchange)}. The test asks so since {by(change)} changed {change.path}."
    evidence = evidence_of(scene, exchange) + scene.cite.change(change)
    return outdated_by(change, "test-edit", summary, evidence, Strength.STRONG)


def _edits(scene: Scene, exchange: Exchange) -> list[Change]:
    """To the test, and to its clients, generators and schemas. A new test may have found a bug."""
    test = scene.test_path
    used = scene.context.suite.project.closure([test]) - {test} if test and exchange.written else set()
    statement = "".join(map(scene.line_at, scene.stack[:1]))
    shared = [
        change
        for change in reversed(scene.changes.tests)
        if any(same_file(change.path, path) for path in used)
        or (change.path.endswith(".json") and occurrences(change.path.rpartition("/")[2][:-5], statement))
    ]
    edited = [change for change in edits_to_failing_code(scene) if change.old]
    return list(dict.fromkeys([*edited, *(one for one in shared if one.hunk.status == "modified")]))


def _is_the_difference(edit: Change, exchange: Exchange, app: list[Change]) -> bool:
    """It wrote the very status, path or field that the API does not know, and the app has no such change."""
    status = exchange.status or 0
    if exchange.wrong == "status" and all(swaps_status(edit, [status], exchange.wanted)):
        return True
    if exchange.wrong == "shape":
        # A field that is asked for beside the old ones may have shown a bug.
        took_a_name = any(not exchange.body or f'"{one}"' in exchange.body for one in edit.lost)
        lost = (flaw.field for flaw in exchange.flaws if flaw.kind == "lost")
        names = [one for one in lost if took_a_name and one in edit.gained]
    elif status in (404, 405):
        names = [one for one in re.findall(r"[\w-]{3,}", exchange.route) if one in edit.gained]
    else:
        touched = (*edit.lost, *edit.gained) if status in (400, 422) else ()
        names = [
            one
            for one in touched
            if len(one) > 2 and re.search(rf"""["'`]{re.escape(one)}\\?["'`]""", exchange.body)
        ]
    return any(all(not occurrences(name, one.old_text + one.new_text) for one in app) for name in names)
