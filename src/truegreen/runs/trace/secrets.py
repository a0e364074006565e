"""The values in a trace that must never be printed. Playwright records them all in clear."""

import binascii
import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import parse_qsl

import msgspec

from truegreen.core.redaction import is_secret_name, secrets_in
from truegreen.core.text import decode
from truegreen.runs.trace.model import Step
from truegreen.runs.trace.reader import Trace

# Shorter cookie and token values are settings such as "dark" or "en", and would mask ordinary words.
_SHORTEST_TOKEN = 8
_LARGEST_BODY = 32_768
_BODY_HINT = re.compile(rb"(?i)pass|token|secret|key|session|auth|credential|jwt")
_PASSWORD_FIELD = re.compile(
    r'(?i)type="?password|passw|passphrase|passcode|\bpwd\b|secret|token|api.?key|card.?number'
    r"|\b(?:pin|otp|cv[cv])\b"
)
_INPUT = re.compile(rb'\["INPUT",(\{(?:"(?:[^"\\]|\\.)*+"|[:,])*+\})')


def typed_secrets(trace: Trace) -> set[str]:
    """Passwords and credentials. They are the same in every test, unlike tokens."""
    found = set(secrets_in(trace.options))
    in_password_field = False
    for step in trace.steps:
        if step.selector:
            in_password_field = _is_password_field(step)
        if in_password_field and step.typed:
            found.add(step.typed)
        if in_password_field and step.params.get("expression") == "to.have.value":
            texts = step.params.get("expectedText") or ()
            found.update(str(text.get("string", "")) for text in texts if isinstance(text, dict))
    for snapshot in trace.snapshots:
        html = bytes(snapshot.html)
        if b'"type":"password"' in html:
            for attributes in _INPUT.findall(html):
                if b'"type":"password"' in attributes:
                    found.update(_values(attributes))
    return found


def session_secrets(trace: Trace) -> set[str]:
    """Cookies and tokens from headers, addresses and bodies."""
    found: set[str] = set()
    for header in trace.headers:
        if _is_secret_header(header.name):
            found.update(_header_secrets(header.name.lower(), header.value))
    tokens: set[str] = set()
    for request in trace.requests:
        if "?" in request.url:
            tokens.update(_form_secrets(request.url.partition("?")[2]))
        answer = request.body_entry if "json" in request.mime_type else None
        for entry in filter(None, (request.sent_entry, answer)):
            tokens.update(_body_secrets(trace.read(entry, _LARGEST_BODY)))
    for step in trace.steps:
        if step.method in ("addCookies", "fetch", "setExtraHTTPHeaders", "setHTTPCredentials"):
            tokens.update(secrets_in(step.params))
            tokens.update(_stored_values(step.params))
    for options in trace.options:
        tokens.update(_stored_values(options.get("storageState")))
    return found | {token for token in tokens if len(token) >= _SHORTEST_TOKEN}


_is_secret_header = lru_cache(maxsize=512)(is_secret_name)


def _is_password_field(step: Step) -> bool:
    resolved = next((line for line in step.log if "resolved to <" in line), "")
    return _PASSWORD_FIELD.search(f"{step.selector} {resolved}") is not None


def _values(attributes: bytes) -> list[str]:
    try:
        decoded = msgspec.json.decode(attributes, type=dict[str, str])
    except ValueError:
        return []
    return [value for name in ("__playwright_value_", "value") if (value := decoded.get(name))]


def _header_secrets(name: str, value: str) -> Iterator[str]:
    if "cookie" in name:
        pairs = (
            value.split(";") if name == "cookie" else [line.partition(";")[0] for line in value.splitlines()]
        )
        for pair in map(str.strip, pairs):
            content = pair.partition("=")[2]
            if content:
                yield content if len(content) >= _SHORTEST_TOKEN else pair
        return
    scheme, _, token = value.rpartition(" ")
    if len(token) >= _SHORTEST_TOKEN or scheme:
        yield token
    if scheme.lower() == "basic":
        try:
            yield decode(binascii.a2b_base64(token)).partition(":")[2]
        except ValueError:
            return


def _stored_values(state: object) -> Iterator[str]:
    if isinstance(state, dict):
        for cookie in state.get("cookies") or ():
            yield str(cookie.get("value", ""))


def _form_secrets(query: str) -> list[str]:
    return [value for name, value in parse_qsl(query) if is_secret_name(name)]


def _body_secrets(body: bytes) -> list[str]:
    if not _BODY_HINT.search(body):
        return []
    try:
        # A bare "key" in data is an identifier far more often than a secret.
        return list(secrets_in(msgspec.json.decode(body.replace(b'"key":', b'"id":'))))
    except (ValueError, RecursionError):
        return _form_secrets(decode(body))
