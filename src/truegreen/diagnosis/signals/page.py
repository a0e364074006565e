"""Did the page throw, render blank, show an error page, or land on a login page?"""

import re

from truegreen.core.text import first_line, one_line
from truegreen.diagnosis.blame import blame, named_in, suspects
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.words import words
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength, outdated_by
from truegreen.diagnosis.faults import fault_claim, fault_in
from truegreen.diagnosis.intent.features import login_intent
from truegreen.diagnosis.scene import Scene
from truegreen.diagnosis.traffic import page_errors, troubles
from truegreen.git.repo import Line
from truegreen.runs.dom.visibility import hidden_by
from truegreen.runs.trace.model import Message, split_url

_ERROR_PAGE = (
    r"(?i)^\W*(?:50\d\b|error\b)|internal server error|application error|something went wrong"
    r"|unexpected (?:application )?error"
    r"|unhandled (?:runtime )?(?:error|exception)|traceback \(most recent|failed to compile|server error"
)
_ERROR_OVERLAYS = ("vite-error-overlay", "nextjs-portal")
# An app says "service unavailable" of any error. These it can only have been told.
_NOT_THE_APPS_WORDS = (
    "database-down disk-full dns-failure server-unreachable tls-failure missing-variable".split()
)
_SHOW_WITHOUT_TEXT = ("img", "canvas", "svg", "iframe", "input", "button", "video")
_LOGIN = r"(?i)log[-_ ]?[io]n|sign[-_ ]?in|\bauth|\bsso\b|session"
_AUTH_WORDS = "login auth session cookie token role permission access signed user redirect"


def page_error(scene: Scene) -> Claim | None:
    message, strength = next(iter(page_errors(scene)), (None, Strength.HINT))
    if message is None or not strength:
        return None
    # An app that throws because a request failed is that request's victim.
    failed_first = [
        t for t in troubles(scene) if t.strength >= Strength.FAIR and t.request.start < message.time
    ]
    if failed_first:
        strength = Strength.WEAK
    clue = " ".join((message.text[:300], *re.findall(r"at (?:async )?([\w$.]+) ", message.stack)[:3]))
    line = _throwing_line(scene, message)
    hooks = (
        set(re.findall(r"[\w-]{3,}", " ".join(re.findall(r"[\"'`]([^\"'`]*)[\"'`]", line.text))))
        if line
        else set()
    )
    mentioned = named_in(f"{message.text} {message.url} {message.stack}")

    def factor(change: Change) -> float:
        takes_its_element = any(hook in change.lost for hook in hooks) and "null" in message.text
        wrote_it = line is not None and one_line(line.text) in change.new
        return mentioned(change) * (6 if takes_its_element else 3 if wrote_it else 1)

    ranked = suspects(scene, f"{clue} {line.text if line else ''}", factor, test_share=0.4)
    what = f"The page threw {scene.cite.quoted(first_line(message.text))}"
    claim = blame(
        scene,
        "page-error",
        what,
        [scene.cite.message(message), *([scene.cite.code(line)] if line else [])],
        ranked,
        strength,
        f"threw {message.text[:200]}",
    )
    claim.strength = strength
    return claim


def _throwing_line(scene: Scene, message: Message) -> Line | None:
    """Where the browser runs the repository's files as they are."""
    place = re.search(r"https?://[^/]+/([^\s?#:]+\.m?js)(?:\?[^\s:]*)?:(\d+):\d+", message.stack)
    return scene.changes.served_line(place[1], int(place[2])) if place else None


def blank_page(scene: Scene) -> Claim | None:
    page = scene.dom
    if page is None or scene.dom_is_stale or not scene.is_absent or not page.url.startswith(("http", "file")):
        return None
    if page.body.text or any(node.tag in _SHOW_WITHOUT_TEXT for node in page.body.descendants()):
        return None
    what = f"The page {scene.cite.short(split_url(page.url)[1])} is blank"
    ranked = suspects(scene, "main app root render mount import script", test_share=0.4)
    return blame(scene, "blank-page", what, [scene.cite.dom(page.body)], ranked, Strength.WEAK, "blank page")


def error_page(scene: Scene) -> Claim | None:
    """The page says that it failed, though no request did."""
    page = scene.page
    a_request_failed = any(trouble.strength >= Strength.FAIR for trouble in troubles(scene))
    if page is None or scene.symptom.kind == "thrown" or a_request_failed:
        return None
    overlay = next((node for node in page.elements if node.tag in _ERROR_OVERLAYS and node.text), None)
    received = scene.targets[0] if scene.targets and _names_a_fault(scene) else None
    node = overlay or received or scene.complaint
    if node is None:
        return None
    text = node.text[:2_000]
    what, evidence = f"The page shows {scene.cite.quoted(text)}", [scene.cite.dom(node)]
    if (found := fault_in(text)) and not overlay and not scene.changes.introducing(found[1][:40]):
        what = f"{found[0].meaning}: the page says {scene.cite.quoted(found[1])}"
        strength = Strength.STRONG if found[0].cause in _NOT_THE_APPS_WORDS else Strength.FAIR
        return fault_claim(scene, found[0], found[1], what, evidence, strength, found[0].cause)
    if not overlay and not re.search(_ERROR_PAGE, text):
        return None
    ranked = suspects(scene, text[:300], named_in(text))
    return blame(
        scene,
        "error-page",
        what,
        evidence,
        ranked,
        Strength.STRONG if overlay else Strength.WEAK,
        f"shows {text[:200]}",
    )


def _names_a_fault(scene: Scene) -> bool:
    """The element tells of a fault, and not because a commit reworded it."""
    expected, received = scene.symptom.expected or "", scene.symptom.received or ""
    if fault_in(received) is None:
        return False
    swap = scene.changes.swap(expected, received)
    return not (swap and swap.sure)


def login_page(scene: Scene) -> Claim | None:
    """The app sent the test to sign in, where it expected something else."""
    page = scene.dom
    if page is None or not (scene.is_absent or scene.symptom.kind == "value"):
        return None
    path = split_url(page.url)[1]
    field = next((n for n in page.elements if n.attrs.get("type") == "password" and not hidden_by(n)), None)
    # A single-page app shows its form at whatever address it is.
    turned_away = scene.is_absent and any(
        r.status == 401 and r.method == "GET" for r in scene.recent_requests
    )
    turned_away = turned_away and any(
        r.method == "POST" and r.status in (200, 204) and re.search(_LOGIN, r.path) for r in scene.requests
    )
    if field is None or not (turned_away or re.search(_LOGIN, f"{page.url.partition('?')[0]} {page.title}")):
        return None
    redirected = turned_away or any(
        r.kind == "document" and 300 <= r.status < 400 for r in scene.recent_requests
    )
    visits = [str(step.params.get("url", "")) for step in scene.earlier if step.method == "goto"]
    if not redirected and (not visits or split_url(visits[-1])[1].rstrip("/").endswith(path.rstrip("/"))):
        return None
    if re.search(rf"{_LOGIN}|(?:passw|user|e-?mail)", scene.locator) and not redirected:
        return None
    what = f"The test landed on the login page {scene.cite.short(path)}"
    form = next((node for node in field.ancestors() if node.tag == "form"), field)
    ranked, evidence = suspects(scene, _AUTH_WORDS), [scene.cite.dom(form)]
    signed_in = (
        turned_away
        or any("passw" in step.selector.lower() for step in scene.earlier)
        or any(options.get("storageState") for options in (scene.trace.options if scene.trace else ()))
    )
    for best in ranked[:1] if not signed_in else ():
        intent = login_intent(best.change, scene.about | words(" ".join(visits)))
        if intent.meant:
            summary = f"{what}, as {by(best.change)} means it to: it {intent.reason}."
            evidence += scene.cite.change(best.change)
            return outdated_by(best.change, "new-step", summary, evidence)
    claim = blame(scene, "login-page", what, evidence, ranked, None, "login page")
    if claim.classification == "app_regression" and claim.strength == Strength.FAIR:
        claim.strength = Strength.STRONG
    return claim
