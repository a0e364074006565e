"""Requests with their answers, whatever recorded them."""

import base64
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal
from urllib.parse import parse_qsl

import msgspec

from truegreen.api.document.model import Document
from truegreen.core.redaction import Redactor, is_secret_name, secrets_in
from truegreen.core.text import decode

Role = Literal["test", "setup"]
_SHORTEST_TOKEN = 8  # a shorter value is a setting, and would mask ordinary words


class Exchange(msgspec.Struct):
    method: str
    url: str
    status: int
    content_type: str
    body: str | None  # None where it was not kept
    has_credentials: bool | None  # None where the record cannot tell
    ref: str  # where to look
    test: str = ""
    role: Role = "test"
    # `suite`: a record of requests to the API alone. `call`: a test or a page's script sent it, to any
    # host. `resource`: a browser loaded it as a page, a picture or the like.
    kind: Literal["suite", "call", "resource"] = "call"


class Traffic(msgspec.Struct):
    exchanges: list[Exchange] = []
    sources: list[str] = []
    warnings: list[str] = []
    secrets: set[str] = set()
    versions: dict[str, str] = {}
    left_out: Counter[str] = msgspec.field(default_factory=Counter)
    files: list[str] = []  # that were read
    command_exit_code: int | None = None

    def add(self, exchange: Exchange) -> None:
        if exchange.status >= 100:
            self.exchanges.append(exchange)
        else:
            self.left_out["without an answer"] += 1

    def redactor(self) -> Redactor:
        bodies = {one.body for one in self.exchanges if one.body}
        return Redactor({*self.secrets, *(secret for body in bodies for secret in secrets_in_body(body))})


class Credentials:
    """Errs towards yes: a wrong no would accuse an API of letting a stranger in."""

    def __init__(self, document: Document) -> None:
        self._names = {one.parameter.lower() for one in document.schemes.values()}

    def are_in(self, url: str, headers: Iterable[tuple[str, str]], secrets: set[str]) -> bool:
        """Their values are added to `secrets`."""
        pairs = (*headers, *parse_qsl(url.partition("?")[2]))
        values = [value for name, value in pairs if value.strip() and self.is_secret(name)]
        secrets.update(token for value in values for token in _tokens(value))
        return bool(values) or re.match(r"[^/]*//[^/]*@", url) is not None

    def is_secret(self, name: str) -> bool:
        name = name.lower()
        return name in self._names or (is_secret_name(name) and not name.endswith("idempotency-key"))


def _tokens(value: str) -> Iterator[str]:
    """Of `Bearer x` and of `a=x; b=y`, and the password in `Basic x`."""
    if value.lower().startswith("basic "):
        with suppress(ValueError):
            yield decode(base64.b64decode(value[6:])).partition(":")[2]
    pieces = [value, *re.split(r"[\s;]+", value), *(one.partition("=")[2] for one in value.split(";"))]
    yield from (one for one in pieces if len(one) >= _SHORTEST_TOKEN)


def secrets_in_body(body: str) -> list[str]:
    if not re.search(r"(?i)token|secret|passw|api.?key|session", body):
        return []
    try:
        # A bare "key" in data is an identifier far more often than a secret.
        found = list(secrets_in(msgspec.json.decode(body.replace('"key":', '"id":'))))
    except (ValueError, RecursionError):
        found = [value for name, value in parse_qsl(body) if is_secret_name(name)]
    return [one for one in found if len(one) >= _SHORTEST_TOKEN]


def may_be_json(content_type: str) -> bool:
    """Only then is a body worth keeping."""
    return "json" in content_type.lower()
