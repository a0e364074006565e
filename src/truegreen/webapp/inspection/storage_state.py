"""Reads a login that Playwright's `storageState` has saved."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal
from urllib.parse import urlsplit

import msgspec

from truegreen.core import addresses, limits
from truegreen.core.errors import InputError
from truegreen.core.redaction import is_secret_name, secrets_in
from truegreen.core.text import decode

HOW_TO_SAVE = "Save one with context.storageState({ path }), or: playwright codegen --save-storage FILE URL"
_SHORTEST_TOKEN = 16  # below this, a value such as a locale or a theme is also a word on the page


class _Entry(msgspec.Struct, frozen=True):
    name: str
    value: str


class _Cookie(_Entry, frozen=True, rename="camel"):
    domain: str = ""
    url: str = ""
    expires: float = -1
    http_only: bool = False
    secure: bool = False
    same_site: Literal["Strict", "Lax", "None"] = "Lax"

    def goes_to(self, host: str) -> bool:
        domain = (self.domain or addresses.origin(self.url)[1]).strip("[]").lower()
        return host == domain.lstrip(".") or (domain.startswith(".") and host.endswith(domain))


class _Origin(msgspec.Struct, frozen=True, rename="camel"):
    origin: str
    local_storage: list[_Entry] = []


class _Saved(msgspec.Struct, frozen=True):
    cookies: list[_Cookie] = []
    origins: list[_Origin] = []


class Login(msgspec.Struct, frozen=True):
    state: Any = None  # as it was saved, with what newer releases of Playwright add
    secrets: list[str] = []
    warnings: list[str] = []


def read_login(path: str, url: str) -> Login:
    try:
        with open(path, "rb") as file:
            state = msgspec.json.decode(decode(file.read(limits.DOCUMENT_BYTES)))
        saved = msgspec.convert(state, _Saved)
    except OSError as error:
        raise InputError(f"Cannot read the storage state {path}: {error.strerror}. {HOW_TO_SAVE}") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path} is no storage state of Playwright: {error}. {HOW_TO_SAVE}") from error
    if not state.keys() & {"cookies", "origins"}:
        raise InputError(f"{path} has neither “cookies” nor “origins”. {HOW_TO_SAVE}")
    secrets = [one for cookie in saved.cookies for one in cookie_secrets(cookie.name, cookie.value)]
    secrets += [one for origin in saved.origins for entry in origin.local_storage for one in _kept(entry)]
    return Login(state, secrets, list(_doubts(saved, path, url)))


def cookie_secrets(name: str, value: str) -> list[str]:
    is_secret = len(value) >= _SHORTEST_TOKEN or (is_secret_name(name) and len(value) >= 8)
    return [value] * is_secret


def _kept(entry: _Entry) -> Iterator[str]:
    """Apps keep drafts and settings there too, so only the name makes a value secret."""
    if is_secret_name(entry.name) and len(entry.value) >= 8:
        yield entry.value
    with suppress(msgspec.DecodeError, RecursionError):
        inner = secrets_in(msgspec.json.decode(entry.value), is_secret_name(entry.name))
        yield from (one for one in inner if len(one) >= 8)


def _doubts(saved: _Saved, path: str, url: str) -> Iterator[str]:
    parts = urlsplit(url)
    cookies = [one for one in saved.cookies if one.goes_to(parts.hostname or "")]
    origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    if not cookies and all(one.origin.rstrip("/") != origin for one in saved.origins):
        places = {one.domain or one.url for one in saved.cookies} | {one.origin for one in saved.origins}
        others = f", only for {', '.join(sorted(places)[:3])}" if places else ""
        yield f"{path} holds no login for {origin}{others}."
    if expired := [one.name for one in cookies if 0 <= one.expires < time.time()]:
        yield f"These cookies in {path} have expired: {', '.join(expired)}. Sign in and save it again."
