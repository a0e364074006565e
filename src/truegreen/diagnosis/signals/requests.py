"""Did a request that the failing step depended on fail or hang, and whose fault is that?"""

import re

from truegreen.core.evidence import Evidence
from truegreen.core.text import one_line, seconds
from truegreen.diagnosis.blame import (
    app_could_explain,
    blame,
    named_in,
    relatedness,
    runs_on_the_server,
    suspects,
)
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.ranking import CLOSELY_RELATED, RELATED
from truegreen.diagnosis.changes.words import words
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength, outdated_by
from truegreen.diagnosis.crash import crash_claim
from truegreen.diagnosis.faults import fault_claim, fault_in, fault_named, fault_of_status
from truegreen.diagnosis.intent.behaviour import behaviour_intent
from truegreen.diagnosis.intent.removal import removal_intent
from truegreen.diagnosis.scene import Scene
from truegreen.diagnosis.traffic import Trouble, hangs, troubles
from truegreen.runs.trace.model import Request

_STOCK_ERROR = (
    r"(?i)^\W*(?:(?:error|message|detail|500|internal|server|status|code)\W*)+"
    r"(?:$|The server encountered an internal error)"
)
_EXPECTS_A_REFUSAL = (
    r"(?i)refus|reject|wrong|invalid|incorrect|unknown|denie|deny|forbid|error|validat|expired"
)


def failed_request(scene: Scene) -> Claim | None:
    failed = [
        trouble for trouble in troubles(scene) if trouble.strength and not hangs(scene, trouble.request)
    ]
    claims = [claim for trouble in failed[:3] if (claim := _explain(scene, trouble))]
    return max(claims, key=lambda claim: claim.strength, default=None)


def _explain(scene: Scene, trouble: Trouble) -> Claim | None:
    request = trouble.request
    body = error_text(scene.trace.body(request)) if scene.trace and request.status >= 400 else ""
    evidence = [scene.cite.request(request, body), *_complaint(scene), *scene.cite.rule_for(request.host)]
    what = f"{_named(scene, trouble)} {'answered' if request.status > 0 else 'failed with'} {request.result}"
    if claim := _outage(scene, trouble, body, what, evidence):
        return claim
    key = f"{request.status} {request.method} {request.host}{_route(request)}"
    if request.status >= 500:
        return _server_error(scene, trouble, body, what, evidence, key)
    if request.status in (404, 405, 410) or not trouble.ours:
        return _not_found(scene, trouble, what, evidence, key)
    if trouble.strength < Strength.FAIR or re.search(_EXPECTS_A_REFUSAL, scene.title):
        return None
    # A test may well provoke a 401 or a 422, so it counts only as far as a change bears on it.
    ranked = suspects(scene, f"{request.path} {body[:200]}")
    return blame(scene, "request-rejected", what, evidence, ranked, None, key)


def _outage(scene: Scene, trouble: Trouble, body: str, what: str, evidence: list[Evidence]) -> Claim | None:
    """The answer, or its absence, tells of a fault of the network or of a service."""
    request, strength = trouble.request, trouble.strength
    found = fault_in(request.failure)
    if request.status >= 500 and trouble.ours:
        found = fault_in(body) or fault_in(scene.attempt.output)
    fault = found[0] if found else fault_of_status(request.status)
    if fault is None and not trouble.ours and (request.status >= 500 or request.status < 0):
        fault = fault_named("gateway-error")
    if fault is None:
        return None
    if request.status < 0 and trouble.ours and (crash := crash_claim(scene)):
        return crash
    detail = found[1] if found and request.status > 0 else ""
    clue = detail or f"{request.url.partition('?')[0]} → {request.result}\n{body[:300]}"
    what += f": {scene.cite.short(detail, 120).rstrip('.')}" if detail else ""
    key = f"{fault.cause} {request.host}"
    claim = fault_claim(scene, fault, clue, what, evidence, strength, key, trouble.ours)
    if claim.suspects:
        claim.strength = max(strength, Strength.STRONG)
    elif relatedness(scene) >= 2 * RELATED and (
        strength == Strength.FAIR or _asks_differently(scene, trouble)
    ):
        # The request may fail in every run, or for what it now sends, and there is a change to suspect.
        claim.strength = Strength.WEAK
    third_party_failed = not trouble.ours and fault.cause in ("gateway-error", "server-unreachable")
    if claim.classification == "environment" and third_party_failed:
        claim.cause = "third-party-down"
    return claim


def _asks_differently(scene: Scene, trouble: Trouble) -> bool:
    """A third party answered, and the likeliest change is to the logic of the file that calls it."""
    if trouble.ours or trouble.request.status < 0:
        return False
    callers = {line.path for line in scene.changes.mentions(trouble.request.host.partition(":")[0])}
    return any(one.change.changes_logic and one.change.path in callers for one in suspects(scene)[:1])


def _server_error(
    scene: Scene, trouble: Trouble, body: str, what: str, evidence: list[Evidence], key: str
) -> Claim:
    told = "" if re.search(_STOCK_ERROR, body) else body
    is_named = named_in(body)
    ranked = suspects(scene, f"{trouble.request.path} {told[:400]}", lambda c: is_named(c) * _serves(c), 0.7)
    what += f": {scene.cite.short(told, 100).rstrip('.')}" if told else ""
    claim = blame(scene, "server-error", what, evidence, ranked, trouble.strength, key)
    claim.strength = trouble.strength
    if len(words(told)) > 3:
        claim.keys.append(f"server-error {told[:200]}")
    return claim


def _not_found(scene: Scene, trouble: Trouble, what: str, evidence: list[Evidence], key: str) -> Claim | None:
    request, strength = trouble.request, trouble.strength
    touching = _touching_address(scene, request.path)
    visited = str(scene.trigger.params.get("url", "")).partition("?")[0] if scene.trigger else ""
    if visited.endswith(request.path) and (
        claim := _outdated_address(scene, trouble, touching, what, evidence)
    ):
        return claim
    if not trouble.ours and not touching:
        # A 400 or a 401 faults what was sent, and a change to the app may have sent it.
        badly_asked = request.status not in (404, 410) and relatedness(scene) >= 2 * RELATED
        if badly_asked and not app_could_explain(scene):
            strength = Strength.WEAK
        return Claim(
            "environment", "third-party-down", min(strength, Strength.FAIR), f"{what}.", evidence, [], [key]
        )
    spelled_out = any(request.path in change.old_text + change.new_text for change in touching)
    if strength < (Strength.FAIR if touching else Strength.STRONG) and not spelled_out:
        return None
    ranked = suspects(scene, request.path, lambda change: 3 if change in touching else 1)
    claim = blame(scene, "broken-request", what, evidence, ranked, strength if touching else None, key)
    claim.strength = min(claim.strength, strength)
    return claim


def _touching_address(scene: Scene, path: str) -> list[Change]:
    """The changes that edit this address or a piece of it, or that take its file away."""
    changes = scene.changes
    pieces = [path, *(piece for piece in reversed(path.split("/")) if len(piece) > 2 and not piece.isdigit())]
    edits = [c for piece in pieces[:3] for c in changes.removing(piece) + changes.introducing(piece) if c.old]
    gone = [c for c in changes.app if c.hunk.status in ("renamed", "deleted")]
    return edits + [c for c in gone if (c.hunk.old_path or c.path).endswith(path)]


def _outdated_address(
    scene: Scene, trouble: Trouble, touching: list[Change], what: str, evidence: list[Evidence]
) -> Claim | None:
    """The test itself asks for an address that never was, or that a commit took away on purpose."""
    path, changes = trouble.request.path, scene.changes
    if not touching:
        for change in changes.introducing(path, "test")[:1]:
            summary = f"{what}. The test asks for that address since {by(change)}."
            return outdated_by(
                change, "test-edit", summary, evidence + scene.cite.change(change), trouble.strength
            )
        return None
    change, named = touching[0], words(path)
    intent = removal_intent(change, changes.beside(change), named, named | scene.about)
    if not intent.meant:
        intent = behaviour_intent(change, change.old_text, " ".join(change.gained), named, is_address=True)
    if not intent.meant:
        return None
    summary = f"{what}: {by(change)} took that address away, and {intent.reason}."
    return outdated_by(change, "intended-change", summary, evidence + scene.cite.change(change))


def hanging_request(scene: Scene) -> Claim | None:
    """A request was still unanswered when the test gave up."""
    trouble = next(
        (t for t in troubles(scene) if t.strength >= Strength.FAIR and hangs(scene, t.request)), None
    )
    if trouble is None or _held_by_test(scene):
        return None
    request = trouble.request
    waited = "" if scene.moment == float("inf") else f" after {seconds(scene.moment - request.start)}"
    what = f"{_named(scene, trouble)} had no answer{waited}"
    evidence, key = [scene.cite.request(request), *scene.cite.rule_for(request.host)], f"hang {request.host}"
    if not trouble.ours:
        fault = fault_named("gateway-error")
        claim = fault_claim(scene, fault, request.url, what, evidence, trouble.strength, key, ours=False)
        claim.cause = "third-party-down" if claim.classification == "environment" else claim.cause
        return claim
    ranked = suspects(scene, request.path, _serves)
    # A helper that never returns shares few words with the route that waits for it.
    has_suspect = any(s.score >= (RELATED if _serves(s.change) == 1 else CLOSELY_RELATED) for s in ranked[:1])
    if has_suspect or not scene.context.has_diff:
        return blame(scene, "request-hangs", what, evidence, ranked, None, key)
    summary = f"{what}, and no change to the app explains it."
    return Claim("environment", "request-hangs", Strength.FAIR, summary, evidence, [], [key])


def asserted_status(scene: Scene) -> Claim | None:
    """The test checked a response's status itself, and the trace does not have that request."""
    symptom = scene.symptom
    told = re.search(r"← (\d{3}) ", scene.error.message) if symptom.matcher == "tobeok" else None
    status = (
        told[1] if told else symptom.received if re.fullmatch(r"[23]0\d", symptom.expected or "") else None
    )
    fault = fault_of_status(int(status)) if status and re.fullmatch(r"\d{3}", status) else None
    if fault is None or any(
        str(trouble.request.status) == status for trouble in troubles(scene) if trouble.strength
    ):
        return None
    key = f"{fault.cause} {min(scene.own_hosts, default='')}"
    return fault_claim(
        scene,
        fault,
        f"→ {status}",
        f"The test's own request was answered with {status}",
        [],
        Strength.STRONG,
        key,
    )


def moved_endpoint(scene: Scene) -> Claim | None:
    """The app and its server moved to a new address together. The test mocks, awaits or calls the old one."""
    changes = scene.changes
    paths = [
        lost
        for lost in changes.lost_literals()
        if re.fullmatch(r"(?:[A-Z]+ )?/?[\w-]*/[\w/?=&-]+", lost.pieces[0])
    ]
    if not paths or not scene.stack:
        return None
    frames = {frame for step in (*scene.earlier, scene.step) if step for frame in step.stack[:2]} | set(
        scene.stack
    )
    ran = " ".join((*map(scene.line_at, frames), *(step.label for step in scene.steps)))
    for lost in paths:
        old, change = lost.pieces[0].rpartition(" ")[2].partition("?")[0].rstrip("/"), lost.change
        if (
            len(old) < 4
            or not re.search(rf"{re.escape(old)}(?![\w-])", ran.replace("\\/", "/"))
            or changes.mentions(old)
        ):
            continue
        new = [
            gained.pieces[0].rpartition(" ")[2].partition("?")[0]
            for gained in changes.gained_literals()
            if gained.change is change
        ]
        answered = [
            r
            for r in scene.requests
            if 200 <= r.status < 400 and any(len(path) > 3 and path in r.path for path in new)
        ]
        if answered:
            summary = (
                f"The test still uses {scene.cite.short(old)}, which {by(change)} moved to "
                f"{scene.cite.short(answered[0].path)}. The app works with the new address."
            )
            evidence = [scene.cite.request(answered[0]), *scene.cite.change(change, old)]
            return Claim(
                "test_problem",
                "stale-address",
                Strength.STRONG,
                summary,
                evidence,
                [change],
                [f"moved {old}"],
            )
    return None


def noise(scene: Scene) -> Claim | None:
    """Tells that a failed request was seen and set aside."""
    unrelated = [t.request for t in troubles(scene) if not t.strength and t.request.failed]
    if not unrelated:
        return None
    lines = "\n".join(list(dict.fromkeys(f"{r.method} {r.host}{r.path} → {r.result}" for r in unrelated))[:3])
    note = scene.cite.note(
        "noise",
        f"{lines}\nThe failing step does not depend on this.",
        f"{scene.trace.label if scene.trace else ''} network",
    )
    return Claim("unknown", "unexplained", Strength.HINT, "", [note])


def error_text(body: str) -> str:
    """What an error response says, without its markup."""
    if body.lstrip()[:1] != "<":
        return one_line(body[:2_000])
    # A debugger page starts with its error and ends with the traceback.
    plain = re.sub(r"(?is)<(script|style)\b.*?</\1>|<[^>]*>", " ", body)
    from html import unescape

    text = one_line(unescape(plain))
    return text if len(text) <= 3_000 else f"{text[:1_000]} … {text[-2_000:]}"


def _held_by_test(scene: Scene) -> bool:
    return (
        any(re.search(r"(?i)route|NetworkInterception", step.title + step.method) for step in scene.earlier)
        and scene.reading is not None
    )


def _named(scene: Scene, trouble: Trouble) -> str:
    request = trouble.request
    address = (
        request.path if trouble.ours and request.host in scene.own_hosts else request.host + request.path
    )
    return f"{request.method} {scene.cite.short(address)}{'' if trouble.ours else ', a third party,'}"


def _route(request: Request) -> str:
    return re.sub(r"/(?:\d+|[0-9a-f-]{16,})(?=/|$)", "/*", request.path)


def _complaint(scene: Scene) -> list[Evidence]:
    return (
        [scene.cite.dom(scene.complaint)]
        if scene.complaint and scene.complaint.tag not in ("h1", "title")
        else []
    )


def _serves(change: Change) -> float:
    return 1 if runs_on_the_server(change) else 0.5
