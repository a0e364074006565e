"""Faults of the machine and of services, and the commits that could cause the same symptoms."""

import re

import msgspec

from truegreen.core.evidence import Evidence
from truegreen.diagnosis.blame import suspects
from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.changes.literals import differing_numbers
from truegreen.diagnosis.changes.ranking import CLOSELY_RELATED
from truegreen.diagnosis.changes.words import occurrences
from truegreen.diagnosis.citing import by
from truegreen.diagnosis.claim import Claim, Strength, outdated_by
from truegreen.diagnosis.scene import Scene


class Fault(msgspec.Struct, frozen=True):
    cause: str
    meaning: str
    hints: tuple[str, ...]  # one of them is in any text that the pattern matches, which spares compiling it
    pattern: str
    settings: str = ""  # on a changed line, this could bring the fault about


_VARIABLE = r"(?-i:\b[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)"
FAULTS = (
    Fault(
        "disk-full",
        "The disk is full",
        ("enospc", "space", "disk"),
        r"ENOSPC|no space left|disk (?:is full|quota exceeded)|not enough space on the disk",
    ),
    Fault(
        "browser-missing",
        "The browser could not be started",
        ("launch", "executable", "host system", "x server"),
        r"executable doesn't exist|browser_?type\.launch\w*:|host system is missing dep"
        r"|missing x server|failed to launch",
        r"executable_?path|channel\W*[:=]|headless",
    ),
    Fault("browser-crashed", "The browser crashed", ("crashed",), r"(?:page|target|browser) crashed"),
    Fault(
        "out-of-resources",
        "The machine ran out of memory or file handles",
        ("memory", "enomem", "emfile", "open files", "insufficient"),
        r"out of memory|ENOMEM|EMFILE|too many open files|cannot allocate memory|ERR_INSUFFICIENT_RESOURCES",
    ),
    Fault(
        "port-taken",
        "The server's port is taken",
        ("in use", "already used", "eaddrinuse"),
        r"EADDRINUSE|address already in use|port \d+ is (?:already )?in use|is already used, make sure",
    ),
    Fault(
        "database-down",
        "The database is not available",
        tuple("database db sql postgres mongo redis 5432 3306 6379 27017 connection".split()),
        r"database (?:is |was )?(?:locked|down|unavailable|unreachable|not (?:available|reachable"
        r"|responding))|SQLITE_BUSY"
        r"|(?:connect(?:ion|ing)?|reach) (?:to )?(?:the )?(?:local )?(?:database|db|mysql"
        r"|postgres\w*|redis|mongo\w*)\b"
        r"|unable to open database|readonly database|too many (?:connections|clients)"
        r"|database system is (?:starting|shutting)"
        r"|connection to server (?:at|on) .* failed|\b(?:database|db|postgres\w*|mysql|redis"
        r"|mongo\w*)\b.{0,60}(?:ECONNREFUSED|refused|timed? ?out|unavailable"
        r"|connection (?:failed|lost|error))"
        r"|ECONNREFUSED \S+:(?:5432|3306|6379|27017|1433)\b|MongoServerSelectionError"
        r"|connection pool (?:is )?exhausted",
        r"(?:database|db|pg|redis|mongo)_?(?:ur[li]|host|port|path|file|name)|\bdsn\b|pool_?size"
        r"|busy_?timeout|\bbegin (?:exclusive|immediate)"
        r"|(?:postgres\w*|mysql|sqlite|redis|mongodb)://",
    ),
    Fault(
        "dns-failure",
        "A host name does not resolve",
        ("resolve", "enotfound", "eai_again", "unknown_host", "not known", "name resolution"),
        r"ERR_NAME_NOT_RESOLVED|ENOTFOUND|EAI_AGAIN|NS_ERROR_UNKNOWN_HOST|name or service not known"
        r"|could not resolve host|failure in name resolution",
    ),
    Fault(
        "tls-failure",
        "The TLS connection was rejected",
        ("cert", "ssl"),
        r"ERR_CERT_|ERR_SSL_|SSL_ERROR_|self[- ]signed certificate"
        r"|certificate (?:has expired|verify failed)|unable to verify the first cert",
        r"ignore_?https_?errors|https\.createServer|ssl_context",
    ),
    Fault(
        "server-unreachable",
        "Nothing answers at the server's address",
        ("refused", "could not connect", "unreachable", "err_", "unreach", "etimedout", "attempts failed"),
        r"CONNECTION_REFUSED|ECONNREFUSED|connection refused|actively refused|all connection attempts failed"
        r"|could not connect to (?:the )?(?:server|localhost|\d)|E(?:HOST|NET)UNREACH|ETIMEDOUT"
        r"|ERR_(?:ADDRESS_UNREACHABLE|INTERNET_DISCONNECTED|NETWORK_CHANGED"
        r"|(?:CONNECTION_)?TIMED_OUT|PROXY_CONNECTION_FAILED|TUNNEL_CONNECTION_FAILED)",
    ),
    Fault(
        "connection-dropped",
        "The server dropped the connection",
        ("reset", "empty_response", "connection_closed", "hang up", "disconnected"),
        r"ERR_CONNECTION_(?:RESET|CLOSED)|ERR_EMPTY_RESPONSE|ECONNRESET|NS_ERROR_NET_RESET|socket hang up"
        r"|server disconnected without|RemoteDisconnected|connection reset by peer",
        r"\.destroy\(|process\.exit|os\._exit",
    ),
    Fault(
        "missing-variable",
        "An environment variable is missing",
        (
            "env",
            "set",
            "defined",
            "provided",
            "keyerror",
            "required",
            "missing",
            "must be",
            "configured",
            "empty",
        ),
        r"(?:missing|required|unset|undefined) (?:required )?env(?:ironment)?\b"
        rf"|env(?:ironment)? var\w*.{{0,60}}(?:not set|not defined|missing|required|must be)"
        rf"|(?<!ReferenceError: ){_VARIABLE}\W* (?:(?:is |was )?(?:not (?:set|configured|defined"
        r"|provided)|required|missing|unset|undefined|empty)|(?:must|to|should) be (?:set|defined"
        r"|provided))"
        rf"|(?:missing|\bset|KeyError):? \W?{_VARIABLE}",
    ),
    Fault(
        "rate-limited",
        "A rate limit was hit",
        ("too many requests", "rate limit"),
        r"too many requests|rate limit(?:ed| exceeded| reached)",
        r"rate.?limit|limiter|throttl|quota|max_?requests|requests_?per",
    ),
    Fault(
        "gateway-error",
        "A gateway or service is not available",
        ("gateway", "unavailable", "upstream"),
        r"bad gateway|gateway time-?out|service (?:temporarily )?unavailable|no healthy upstream",
        r"upstream|proxy_pass|\bproxy\b|maintenance|unavailable",
    ),
)
_FROM_OVERLOAD = ("rate-limited", "gateway-error", "database-down", "browser-crashed", "out-of-resources")
_OF_A_CONNECTION = ("server-unreachable", "gateway-error", "dns-failure", "database-down")
_SERVICE_ADDRESS = (
    r"""(?im)^[^<\n]{0,60}?(?:host|port|ur[li]|endpoint|upstream|origin)\w{0,20}["']? ?[=:]"""
    r"""[^<\n]{0,80}?(https?://[^\s"'`]+|\b\d{4,5}\b)"""
)
_BY_CAUSE = {fault.cause: fault for fault in FAULTS}
_BY_STATUS = {
    429: "rate-limited",
    **dict.fromkeys((502, 503, 504, 521, 522, 523, 524), "gateway-error"),
    507: "disk-full",
}


def fault_named(cause: str) -> Fault:
    return _BY_CAUSE[cause]


def fault_of_status(status: int) -> Fault | None:
    return _BY_CAUSE.get(_BY_STATUS.get(status, ""))


def fault_in(text: str) -> tuple[Fault, str] | None:
    """The most specific fault that the text names, and the line that does."""
    lowered = text.lower()
    for fault in FAULTS:
        if any(hint in lowered for hint in fault.hints) and (
            found := re.search(fault.pattern, text, re.IGNORECASE)
        ):
            start = max(text.rfind("\n", 0, found.start()) + 1, found.start() - 200)
            return fault, text[start : found.end() + 200].strip().partition("\n")[0]
    return None


def fault_claim(
    scene: Scene,
    fault: Fault,
    clue: str,
    what: str,
    evidence: list[Evidence],
    strength: Strength,
    key: str,
    ours: bool = True,
) -> Claim:
    """The environment's fault, unless a commit has the same effect. `clue` has the names involved."""
    change = _causing(scene, fault, clue, ours)
    if change is None:
        if fault.cause in _FROM_OVERLOAD and any(
            s.change.changes_logic and s.direct >= CLOSELY_RELATED for s in suspects(scene)[:1]
        ):
            # Code that asks too often or too much has the same effect, and names no limit.
            strength = min(strength, Strength.FAIR)
        return Claim("environment", fault.cause, strength, f"{what}.", evidence, [], [key])
    summary = f"{what}. That comes from {by(change)}, in {change.path}."
    evidence = evidence + scene.cite.change(change)
    if change.side == "test":
        return outdated_by(change, "test-setup", summary, evidence, strength)
    return Claim("app_regression", fault.cause, strength, summary, evidence, [change], [key, change.key])


def _causing(scene: Scene, fault: Fault, clue: str, ours: bool) -> Change | None:
    changes = scene.changes
    names, ports = _involved(fault, clue, ours)
    answered = any(request.status >= 500 for request in scene.recent_requests)
    for side in ("app", "test"):
        for name in names + ports:
            # A test may mock a status or a host without being the cause of a real one.
            counts = side == "app" or fault.cause == "missing-variable"
            found = next((c for c in changes.introducing(name, side) if counts or c.old), None)
            if found and (
                name not in ports or re.search(rf"(?i)(?:port|listen|:)\D{{0,40}}{name}", found.new_text)
            ):
                return found
    for port in ports if fault.cause in ("server-unreachable", "gateway-error") else ():
        if moved := [c for c in changes.removing(port) if re.search(r"(?i)port|listen|:\d", c.old_text)]:
            return moved[0]
    if (
        ours
        and fault.cause in _OF_A_CONNECTION
        and not ports
        and answered
        and (readdressed := _readdressing(changes.app))
    ):
        # The server could not reach something, and does not say what.
        return readdressed
    if not fault.settings or not (ours or fault.cause == "rate-limited"):
        return None
    for change in reversed(changes.tests if fault.cause == "browser-missing" else changes.app):
        if change.risk <= 0.5 or change.is_style:
            continue
        lines = "\n".join((change.old_text, change.new_text, *change.scopes[:2], change.path))
        # The app could always answer so, and the change decides when it does.
        guards_it = change.changes_logic and any(
            occurrences(name, f"{change.new_text}\n{change.nearby}") for name in names if name.isdigit()
        )
        was, now = differing_numbers(change.old_text, change.new_text)
        gives_up_sooner = (
            "504" in names and re.search(r"(?i)timeout|deadline", lines) and was and now and now[0] < was[0]
        )
        if guards_it or gives_up_sooner or re.search(fault.settings, lines, re.IGNORECASE):
            return change
    return None


def _readdressing(changes: list[Change]) -> Change | None:
    """The newest change to the host, port or address of a service."""
    for change in reversed(changes):
        setting = re.search(_SERVICE_ADDRESS, change.old_text)
        if setting and setting[1] not in "".join(c.new_text for c in changes if c.commit is change.commit):
            return change
    return None


def _involved(fault: Fault, clue: str, ours: bool) -> tuple[list[str], list[str]]:
    """The names and the ports that a commit would have to bring in to cause this."""
    if fault.cause == "missing-variable":
        return re.findall(_VARIABLE, clue), []
    if ours and fault.cause in ("rate-limited", "gateway-error", "connection-dropped"):
        # The app's own code can answer like a gateway.
        sentences = re.findall(r"[A-Z][\w ,'’-]{15,}", clue.partition("\n")[2])
        return re.findall(r"→ (\d{3})\b", clue) + sentences[:3], []
    hosts = re.findall(r"(?:://|ENOTFOUND |EAI_AGAIN )([\w.-]+)", clue)
    names = [host for host in hosts if host not in ("localhost", "127.0.0.1", "0.0.0.0")]
    if fault.cause in ("disk-full", "browser-missing", "database-down", "out-of-resources"):
        names += re.findall(r"(?<![\w:/])/[\w./-]{4,}", clue)
    return names, re.findall(r"(?:[\w\]]:|port )(\d{2,5})\b(?!:)", clue)
