"""Requests with their answers, whatever recorded them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal
from urllib.parse import parse_qsl

import msgspec

from truegreen.api.document.model import Document
from truegreen.core.redaction import is_secret_name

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
    """Of `Bearer x`, and of `a=x; b=y`."""
    pieces = [value, *re.split(r"[\s;]+", value), *(one.partition("=")[2] for one in value.split(";"))]
    return (one for one in pieces if len(one) >= _SHORTEST_TOKEN)


def may_be_json(content_type: str) -> bool:
    """Only then is a body worth keeping."""
    return "json" in content_type.lower()
