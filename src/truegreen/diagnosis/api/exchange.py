"""The request that an API test failed over, from its trace, its error and its source."""

import re
from typing import TYPE_CHECKING, Literal

import msgspec

from truegreen.core.evidence import Evidence
from truegreen.core.text import decode
from truegreen.diagnosis.scene import Scene
from truegreen.runs.answers import Flaw, Told, answer_in, field_in, flaws_in, statuses_compared
from truegreen.runs.model import Frame
from truegreen.runs.trace.model import Request, split_url
from truegreen.testcode.roles import side_of

if TYPE_CHECKING:
    from truegreen.diagnosis.api.source import Written

_READS_A_STATUS = r"\.status(?:\(\)|_code|\b(?!\s*\)\s*\.to\w+\(['\"]))|\.(?:ok|is_success)\b|toBeOK|to_be_ok"
_OF_THE_APPS_FRAMEWORK = r"(?:fastapi|starlette)\."
_LONGEST_SENT = 5_000
_OF_A_PAGE = r"\bpage\b|[lL]ocator"
_OF_A_BROWSER = r"\b[bB]rowser(?:Type|Context)?\.(?:launch|connect|new)"
_UNANSWERED = r"(?i)\bapiRequestContext\.\w+: (?!\d{3} )"


class Exchange(msgspec.Struct):
    """`wrong` is what the test minds: the status, the body's shape, a value in it, or that nothing came."""

    wrong: Literal["status", "shape", "value", "silence"]
    method: str
    path: str
    route: str  # the same for all requests to its endpoint
    status: int | None
    body: str
    request: Request | None
    written: "Written | None"
    expected: str = ""  # the status, in words
    flaws: list[Flaw] = []
    field: str = ""  # that the failing line reads
    raised: bool = False  # the app ran in the test's process, and threw there

    @property
    def name(self) -> str:
        return f"{self.method} {self.path}".strip() or "The request"

    @property
    def wanted(self) -> list[int]:
        return [int(one) for one in self.expected.split(" or ") if one.isdigit()]


def exchange_of(scene: Scene) -> Exchange | None:
    """None for a test that drives a page, and for one whose failure has to do with no request."""
    if "exchange" not in scene.derived:
        scene.derived["exchange"] = _find(scene) if _may_test_an_api(scene) else None
    found = scene.derived["exchange"]
    return found if isinstance(found, Exchange) else None


def _may_test_an_api(scene: Scene) -> bool:
    if scene.result is None or scene.symptom.locator or scene.attempt.screenshot:
        return False
    if re.search(
        _OF_A_BROWSER, scene.symptom.headline
    ):  # it never got its page, after a request in its set-up
        return False
    if scene.trace:
        drives = any(step.selector or step.is_navigation for step in scene.steps)
        return not drives and any(request.kind == "api" for request in scene.requests)
    return not re.search(_OF_A_PAGE, scene.symptom.headline + scene.error.statement)


def _find(scene: Scene) -> Exchange | None:
    message, symptom = scene.error.message, scene.symptom
    statement = scene.error.statement or "".join(map(scene.line_at, scene.stack[:1]))
    written, told, compared = _written(scene), answer_in(message), statuses_compared(symptom, message)
    is_of_status = _is_of_status(written, statement)
    came = compared[0] if compared and is_of_status else told.status if told else None
    if came is None and is_of_status and (said := re.findall(r"(?<![\w./:])[2-5]\d\d\b", symptom.headline)):
        came = int(said[-1]) if len(said) == 1 or not written else _unexpected(said, written)
    request = _request(scene, came, told)
    flaws = [] if is_of_status else flaws_in(symptom, message, statement)
    if not (request or written or told or (compared and is_of_status) or (flaws and ".json()" in statement)):
        return None
    found = _named(scene, request, told, written, came)
    if written and written.is_under_way and _is_the_apps_error(scene, written):
        found.status, found.body, found.raised = 500, symptom.headline, True
    elif found.status is None and (
        re.search(_UNANSWERED, symptom.headline) or not (symptom.matcher or flaws or is_of_status)
    ):
        found.wrong = "silence"
    elif is_of_status or (told and told.status >= 400 and not flaws and symptom.kind == "thrown"):
        found.expected = compared[1] if compared else _expected_by(written)
    elif not _follows_a_failure(found):
        found.wrong, found.flaws, found.field = "shape" if flaws else "value", flaws, field_in(statement)
    return _first_to_fail(scene, found)


def _written(scene: Scene) -> "Written | None":
    if scene.test_path is None:
        return None
    from truegreen.diagnosis.api.source import written_request

    return written_request(scene)


def _is_of_status(written: "Written | None", statement: str) -> bool:
    if written and written.check:
        return written.check in written.sent.status_checks
    return re.search(_READS_A_STATUS, statement) is not None


def _unexpected(said: list[str], written: "Written") -> int | None:
    """A helper's own message may give both statuses, in any order."""
    return next((int(one) for one in said if int(one) not in written.sent.statuses), None)


def _expected_by(written: "Written | None") -> str:
    return " or ".join(map(str, written.sent.statuses if written else ())) or "success"


def _request(scene: Scene, status: int | None, told: Told | None) -> Request | None:
    ended = min((step.start for step in scene.steps if step.phase == "teardown"), default=float("inf"))
    sent = [one for one in scene.requests if one.kind == "api" and one.start <= min(scene.moment, ended)]
    fitting = [one for one in sent if status in (None, one.status)]
    named = [one for one in fitting if told and told.url and one.path == split_url(told.url)[1]]
    return next(reversed(named or fitting), None)


def _named(
    scene: Scene, request: Request | None, told: Told | None, written: "Written | None", came: int | None
) -> Exchange:
    from truegreen.testcode.addresses import route_of

    sent = written.sent if written and written.sent.route else None
    method = (
        request.method if request else told.method if told and told.method else sent.method if sent else ""
    )
    path = request.path if request else split_url(told.url)[1] if told and told.url else ""
    if sent and path and not (sent.method == method and _fits(path, str(sent.route))):
        sent = written = None  # the source has changed since, or we took the wrong request
    route = str(sent.route) if sent else route_of(path)
    status = request.status if request and request.status > 0 else came
    body = scene.trace.body(request) if scene.trace and request else told.body if told else ""
    return Exchange("status", method, path or (route if sent else ""), route, status, body, request, written)


def _fits(path: str, route: str) -> bool:
    """The path may start with the server's base."""
    shape = ".*".join(map(re.escape, route.strip("/").split("{}")[:6]))
    return re.search(shape, path[:500]) is not None


def _is_the_apps_error(scene: Scene, written: "Written") -> bool:
    inner = scene.context.locate(scene.stack[0].file) or ""
    is_deeper = inner.endswith(".py") and inner != written.sent.step.site.path
    in_the_app = is_deeper and side_of(inner, frozenset()) == "app"
    return in_the_app or re.match(_OF_THE_APPS_FRAMEWORK, scene.symptom.headline) is not None


def _follows_a_failure(found: Exchange) -> bool:
    """The test read the body of an error that it never asked for."""
    asked = found.written.sent.status_checks if found.written else None
    status = found.status or 0
    return not asked and (status >= 500 or status == 429 or (asked == [] and status in (401, 403)))


def _first_to_fail(scene: Scene, found: Exchange) -> Exchange:
    """An earlier request that nothing checked may have met the fault that this one only inherits."""
    if found.request is None or (found.status or 0) >= 500 or found.status == 429:
        return found
    earlier = [one for one in scene.requests if one.kind == "api" and one.start < found.request.start]
    for one in (one for one in earlier if one.status >= 500):
        is_mended = any(o.url == one.url and o.start > one.start and o.status < 400 for o in earlier)
        following = (step for step in scene.earlier if step.start > one.start and step.category != "group")
        is_checked = any(step.category == "expect" for step in [*following][:1])
        if not (is_mended or is_checked):
            return _named(scene, one, None, None, one.status)
    return found


def evidence_of(scene: Scene, found: Exchange) -> list[Evidence]:
    cited = []
    if found.request:
        cited.append(scene.cite.request(found.request, found.body))
        sent = decode(scene.trace.read(found.request.sent_entry, _LONGEST_SENT)) if scene.trace else ""
        cited += [scene.cite.sent(sent)] if sent else []
    elif found.path and (found.wrong != "silence" or (found.written and found.written.is_under_way)):
        answer = f" → {found.status}\n{scene.cite.short(found.body, 300)}"
        cited.append(
            scene.cite.note("request", found.name + answer * bool(found.status and not found.raised))
        )
    if found.written and not found.request:
        frame = Frame(found.written.sent.written.path, found.written.sent.written.line)
        cited.append(scene.cite.source(frame, scene.line_at(frame)))
    return cited
