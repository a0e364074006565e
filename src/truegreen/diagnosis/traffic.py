"""Which failed requests and page errors the failing step depended on, and which are noise."""

import re

import msgspec

from truegreen.diagnosis.changes.words import stems, words
from truegreen.diagnosis.claim import Strength
from truegreen.diagnosis.scene import Scene
from truegreen.runs.trace.model import Message, Request

_FIRE_AND_FORGET = (
    r"(?i)analytic|telemetr|\btrack(?:ing|er)?\b|\bcollect\b|metrics|beacon|\bpixel|\bping\b"
    r"|heartbeat|\bads?\b|doubleclick"
    r"|sentry|segment|hotjar|mixpanel|tagmanager|\bgtag|\brum\b|favicon|\.map$|\blogs?\b|\bstats\b"
    r"|hot-update|hmr"
)
_DECORATION = ("image", "font", "media", "ping", "manifest", "other", "prefetch")
_STREAMS = r"(?i)event-?stream|\bsse\b|socket|long-?poll|/stream\b|/subscribe\b"
_CANCELLED = r"(?i)ERR_ABORTED|NS_BINDING_ABORTED|cancell?ed|ERR_BLOCKED_BY_CLIENT"
_EMPTY_WORDS = stems("api rest static assets app main")
_SERIOUS = r"\b(?:Type|Reference|Range|Syntax)Error\b|CORS policy|Content Security Policy|module script"
_NEEDS_STYLES = ("screenshot", "hidden", "covered", "lingering")
_SOME_CONTENT = 40  # characters
HANG_MS = 1_000


class Trouble(msgspec.Struct, frozen=True):
    request: Request
    ours: bool
    strength: Strength  # of the tie between it and the failing step


def troubles(scene: Scene) -> list[Trouble]:
    """Failed and hanging requests, those that matter most first. Noise has the strength HINT."""
    known = scene.derived.get("troubles")
    if isinstance(known, list):
        return known
    scored = [
        (_dependence(scene, request), request) for request in scene.requests if _went_wrong(scene, request)
    ]
    # What fails first often makes the rest fail.
    scored.sort(
        key=lambda pair: (-min(pair[0], 5), pair[1].status < 500 and pair[1].status > 0, pair[1].start)
    )
    found = [Trouble(request, scene.is_ours(request.host), _strength(score)) for score, request in scored]
    scene.derived["troubles"] = found
    return found


def hangs(scene: Scene, request: Request) -> bool:
    """Unanswered when the test gave up, after a real wait."""
    waited = scene.moment - request.start >= HANG_MS
    cut_short = request.status < 0 and re.search(_CANCELLED, request.failure) and request.duration is None
    return waited and bool(request.open_at(scene.moment) or (cut_short and request in scene.recent_requests))


def _went_wrong(scene: Scene, request: Request) -> bool:
    if request.mocked or request.start > scene.moment or not request.url.startswith("http"):
        return False
    if request.failed and not (request.status < 0 and re.search(_CANCELLED, request.failure)):
        later = (
            other for other in scene.requests if other.url == request.url and other.start > request.start
        )
        return not any(
            o.method == request.method and 200 <= o.status < 400 and o.start <= scene.moment for o in later
        )
    if request.status > 0 and not request.open_at(scene.moment):
        return False
    streams = request.kind in ("eventsource", "websocket") or re.search(
        _STREAMS, request.path + request.mime_type
    )
    return hangs(scene, request) and not streams


def _strength(score: int) -> Strength:
    return Strength(min(max(score, Strength.HINT), Strength.STRONG))


def _dependence(scene: Scene, request: Request) -> int:
    """Points for each sign that the failing step needed this request. 3 are a strong tie."""
    ours, recent = scene.is_ours(request.host), request in scene.recent_requests
    named = words(request.path if ours else f"{request.host} {request.path}") - _EMPTY_WORDS
    on_topic = bool(named & (scene.about | words(scene.symptom.expected or "")))
    if _is_incidental(scene, request, ours, on_topic):
        return 0
    in_frame = any(part.body == "enter-frame" for part in scene.parts)
    is_shown = ours or (scene.dom is not None and scene.dom.url == request.url)
    is_page = request.kind == "document" and (in_frame or (recent and is_shown))
    score = 2 * on_topic + 3 * is_page + ours + recent + (recent and request.method != "GET")
    if not recent and request.kind in ("fetch", "xhr") and _asked_for_by_the_test(scene, request):
        score += 1
    if request.kind == "script":
        score += _need_for_script(scene, request) + ours
    if request.kind == "stylesheet" and scene.symptom.kind not in _NEEDS_STYLES:
        score -= 2
    if request.kind == "api" and str(request.status) == scene.symptom.received:
        score += 2
    if request.url in scene.error.message or (scene.complaint and request.kind != "stylesheet"):
        score += 2
    elif not on_topic and not is_page and request.method == "GET" and request.kind not in ("script", "api"):
        # A page asks for much that it can do without, and apps often get a 401 or a 404 for an answer.
        score += -1 if 400 <= request.status < 429 else _need_for_data(scene, request)
    first_seen = next(other.start for other in scene.requests if other.signature == request.signature)
    if _outlasted(scene, first_seen) or request.signature in scene.context.seen_in_passing_tests:
        score -= 2
    return score


def _asked_for_by_the_test(scene: Scene, request: Request) -> bool:
    """An earlier input of the same form caused it, and no check has passed since."""
    before = [step for step in scene.earlier if step.is_trigger and step.start <= request.start]
    since = [step for step in scene.earlier if step.start > request.start]
    moved_on = any(step.category == "expect" or step.is_navigation for step in since)
    return bool(before) and not before[-1].is_navigation and not moved_on


def _is_incidental(scene: Scene, request: Request, ours: bool, on_topic: bool) -> bool:
    """An image or a beacon, unless that is what the test is about."""
    looks_at_it = scene.symptom.kind == "screenshot" or (on_topic and "img" in str(scene.parts))
    if request.kind in _DECORATION and not looks_at_it:
        return True
    beacon = re.search(_FIRE_AND_FORGET, request.path if ours else request.host + request.path)
    reads_data = on_topic and request.method == "GET" and request.kind in ("fetch", "xhr")
    return (
        beacon is not None
        and not reads_data
        and beacon[0].lower() not in f"{scene.title} {scene.locator}".lower()
    )


def _need_for_script(scene: Scene, request: Request) -> int:
    """Whatever the library was for, the page then misses it."""
    later = (error.text for error in _exceptions(scene) if request.start <= error.time)
    missed = [text for text in later if re.search(r"is not defined|find variable|module", text)]
    return 3 * bool(missed) + 2 * any(words(text) & words(request.url) for text in missed)


def _need_for_data(scene: Scene, request: Request) -> int:
    """1 if the page got no data at all, -1 if it plainly went on without this."""
    is_waiting = scene.is_absent or scene.symptom.kind in ("disabled", "hidden") or request.pending
    if not is_waiting and scene.targets and scene.targets[0].text:
        return -1
    # After a click, the value may be the one from before it. After a page load it cannot be.
    if scene.shows_a_value and scene.trigger and scene.trigger.is_navigation:
        return -1
    fetched = (r for r in scene.recent_requests if r.kind in ("fetch", "xhr") and scene.is_ours(r.host))
    answered = [other for other in fetched if 200 <= other.status < 400]
    return -1 if any(other.start > request.start for other in answered) else 0 if answered else 1


def _outlasted(scene: Scene, time: float) -> bool:
    """Did the test act and assert with success after that?"""
    after = [step for step in scene.earlier if step.start > time and not step.error]
    return any(step.category == "expect" for step in after) and any(step.is_trigger for step in after)


def _exceptions(scene: Scene) -> list[Message]:
    messages = scene.trace.messages if scene.trace else []
    return [
        message
        for message in messages
        if message.time <= scene.moment and (message.level == "exception" or _is_logged_error(message))
    ]


def _is_logged_error(message: Message) -> bool:
    """Frameworks catch errors and log them. A failed fetch is judged as a request."""
    serious = message.level == "error" and re.search(_SERIOUS, message.text)
    return bool(serious) and not re.search(r"Failed to fetch|NetworkError|Load failed", message.text)


def page_errors(scene: Scene) -> list[tuple[Message, Strength]]:
    """Uncaught errors, and those that a framework caught and logged, with their tie to the failing step."""
    found: dict[str, tuple[Message, Strength]] = {}
    errors = _exceptions(scene)
    for message in errors:
        if message.text in found:
            continue
        host = re.match(r"https?://([^/]+)", message.url)
        recent = any(
            m.text == message.text and scene.trigger and m.time >= scene.trigger.start for m in errors
        )
        on_topic = bool(words(f"{message.text} {message.url.rpartition('/')[2]}") & scene.about)
        score = 2 + recent + on_topic
        if (host and not scene.is_ours(host[1])) or re.search(
            f"ResizeObserver|{_FIRE_AND_FORGET[4:]}", message.text + message.url.rpartition("/")[2], re.I
        ):
            score -= 3
        if _outlasted(scene, message.time) or message.text in scene.context.seen_in_passing_tests:
            score -= 2
        while_loading = scene.trigger is None or scene.trigger.is_navigation or not recent
        if while_loading and not on_topic and scene.dom and len(scene.dom.body.text) > _SOME_CONTENT:
            # The page went on to render, and other tests may well pass with this error.
            score = min(score, 2)
        found[message.text] = message, _strength(score)
    return sorted(found.values(), key=lambda pair: -pair[1])
