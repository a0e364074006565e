"""Web addresses: their origin, whether a host was allowed, and how to show one."""

import ipaddress
import re
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import SplitResult, unquote, urlsplit

from truegreen.core.redaction import is_secret_name


def is_url(text: str) -> bool:
    return re.match(r"(?i)https?://", text) is not None


def split(url: str) -> SplitResult | None:
    """None if it cannot be an address, as with a port that is no number."""
    try:
        parts = urlsplit(url)
        parts.port  # noqa: B018
    except ValueError:
        return None
    return parts


def origin(url: str) -> tuple[str, str, int]:
    parts = split(url) or urlsplit("")
    return parts.scheme, parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)


def host_of(url: str) -> str:
    """With its port, if it has one."""
    return (split(url) or urlsplit("")).netloc.rpartition("@")[2].lower()


def is_loopback(url: str) -> bool:
    """By its spelling alone, so that no name server can earn a host our trust."""
    return _is_loopback_host(origin(url)[1])


def _is_loopback_host(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def leads_to_this_machine(host: str) -> bool:
    """As a browser would find it. This may ask a name server, so nothing is allowed because of it."""
    import socket

    if _is_loopback_host(host) or host.endswith(".localhost"):
        return True
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_unspecified
    with suppress(OSError, UnicodeError):
        return leads_to_this_machine(socket.gethostbyname(host))
    return False


def is_among(url: str, hosts: Iterable[str]) -> bool:
    """A host without a port stands for all of its ports."""
    _, host, port = origin(url)
    allowed = filter(None, (split(one if is_url(one) else f"//{one}") for one in hosts))
    return any(one.hostname == host and one.port in (None, port) for one in allowed)


def without_credentials(url: str) -> str:
    address, _, query = re.sub(r"(?<=://)[^/]*@", "", url, count=1).partition("?")
    kept = [one for one in query.split("&") if one and not is_secret_name(unquote(one.partition("=")[0]))]
    return f"{address}?{'&'.join(kept)}" if kept else address
