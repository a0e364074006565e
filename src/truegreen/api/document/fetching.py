"""Fetches a document's files, from the hosts that were allowed."""

import base64
import os
import re
from collections.abc import Sequence
from time import monotonic
from urllib.parse import unquote, urljoin

import httpx

from truegreen import __version__
from truegreen.core import addresses, limits
from truegreen.core.addresses import origin, without_credentials
from truegreen.core.errors import InputError, LimitError
from truegreen.core.text import first_line

TOKEN = "TRUEGREEN_DOCUMENT_TOKEN"
_REDIRECTS = 10
_ACCEPTED = "application/json, application/yaml, */*;q=0.5"


class Fetcher:
    def __init__(self, home: str | None, hosts: Sequence[str]) -> None:
        """`home` is the document's own address. Its origin needs no permission, and alone gets the token."""
        self._home, self._hosts = home, hosts
        self._seconds_left: float = limits.API_FETCH_SECONDS
        self._clients: dict[bool, httpx.Client] = {}

    def close(self) -> None:
        for client in self._clients.values():
            client.close()

    def fetch(self, url: str, most_bytes: int) -> tuple[bytes, str]:
        """The content, and the address that redirects led to."""
        deadline = monotonic() + self._seconds_left
        try:
            return self._follow(url, most_bytes, deadline)
        except httpx.TimeoutException as error:
            raise InputError(
                f"{without_credentials(url)} took over the limit of {limits.API_FETCH_SECONDS} s. "
                "Download it, and give the file."
            ) from error
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            reason = first_line(str(error)).rstrip(".") or type(error).__name__
            raise InputError(
                f"Cannot fetch {without_credentials(url)}: {reason}. Is the address right, and the server up?"
            ) from error
        finally:
            self._seconds_left = deadline - monotonic()

    def _follow(self, first: str, most_bytes: int, deadline: float) -> tuple[bytes, str]:
        url = first
        for _ in range(_REDIRECTS):
            self._permit(url, first)
            headers = {"Accept": _ACCEPTED, "User-Agent": f"truegreen/{__version__}"}
            if self._is_home(url):
                headers |= self._credentials(url)
            with self._client(url).stream("GET", url, headers=headers, timeout=_left(deadline)) as response:
                if response.has_redirect_location:
                    url = urljoin(url, response.headers["location"])
                    continue
                if not response.is_success:
                    raise InputError(self._refusal(url, response.status_code))
                content = bytearray()
                for chunk in response.iter_bytes():
                    content += chunk
                    _left(deadline)
                    if len(content) > most_bytes:
                        break
                return bytes(content), url
        raise LimitError(f"{without_credentials(first)} redirects more than {_REDIRECTS} times.")

    def _permit(self, url: str, first: str) -> None:
        shown = without_credentials(first)
        if not addresses.is_url(url) or not origin(url)[1]:
            raise InputError(f"{shown} {'is' if url == first else 'redirects to what is'} no web address.")
        if not self._is_home(url) and not addresses.is_among(url, self._hosts):
            host = addresses.host_of(url)
            how = "is on" if url == first else "redirects to"
            raise InputError(
                f"{shown} {how} {host}, which is not allowed. Allow it with --allow-remote {host}."
            )

    def _is_home(self, url: str) -> bool:
        if self._home is None:
            return False
        home, other = origin(self._home), origin(url)
        return other == home or (home, other) == (("http", home[1], 80), ("https", home[1], 443))

    def _credentials(self, url: str) -> dict[str, str]:
        home = addresses.split(self._home or "")
        if home and home.username:
            pair = f"{unquote(home.username)}:{unquote(home.password or '')}"
            return {"Authorization": f"Basic {base64.b64encode(pair.encode()).decode()}"}
        token = os.environ.get(TOKEN, "").strip()
        if not token or not _is_private(url):
            return {}
        if not (token.isascii() and token.isprintable()):
            raise InputError(f"{TOKEN} must be one line of ASCII.")
        if header := re.fullmatch(r"([\w-]+): +(.+)", token):
            return {header[1]: header[2]}
        return {"Authorization": token if " " in token else f"Bearer {token}"}

    def _refusal(self, url: str, status: int) -> str:
        if status not in (401, 403):
            advice = "Check the address."
        elif not self._is_home(url):
            advice = f"{TOKEN} goes only to the document's own origin."
        elif not os.environ.get(TOKEN):
            advice = f"Put a token in the variable {TOKEN}, or a whole header as `Name: value`."
        elif _is_private(url):
            advice = f"It did not accept {TOKEN}."
        else:
            advice = f"{TOKEN} is sent only over https, or to this machine."
        return f"{without_credentials(url)} answered {status}. {advice}"

    def _client(self, url: str) -> httpx.Client:
        is_local = addresses.is_loopback(url)  # a proxy's loopback is another machine's
        if is_local not in self._clients:
            direct = httpx.HTTPTransport() if is_local else None
            self._clients[is_local] = httpx.Client(transport=direct)
        return self._clients[is_local]


def _is_private(url: str) -> bool:
    return origin(url)[0] == "https" or addresses.is_loopback(url)


def _left(deadline: float) -> float:
    if (left := deadline - monotonic()) <= 0:
        raise httpx.ReadTimeout("")
    return left
