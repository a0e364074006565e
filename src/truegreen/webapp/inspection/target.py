"""Turns what a user types for a page into its URL."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from truegreen.core.errors import InputError
from truegreen.core.redaction import Redactor

_HOST_AND_PORT = r"(?i)(?:localhost|[\d.]{7,15}|\[[\da-f:]+\]|[\w.-]+:\d+)(?::\d+)?(?:[/?#]|$)"


def url_of(target: str) -> str:
    """Raises InputError for a file that is not there, before any browser starts."""
    if os.path.exists(target):
        return _file_url(target)
    if re.match(r"(?i)[a-z][\w+.-]+://", target):
        return _checked(target)
    if re.match(_HOST_AND_PORT, target):
        return _checked(f"http://{target}")
    path, *rest = re.split(r"(?=[?#])", target, maxsplit=1)
    return _file_url(path) + "".join(rest)


def path_of(url: str) -> str | None:
    parts = urlsplit(url)
    host = f"//{parts.netloc}" if parts.netloc not in ("", "localhost") else ""
    return url2pathname(host + parts.path) if parts.scheme == "file" else None


def _checked(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError as error:
        raise InputError(f"{Redactor().mask(url)} is no valid URL: {error}.") from error
    if (path := path_of(url)) is not None:
        return _file_url(path) + re.sub(r"^[^?#]*", "", url)
    if not is_web:
        raise InputError(f"Cannot open {Redactor().mask(url)}. Give an http, https or file URL, or a path.")
    return url


def _file_url(path: str) -> str:
    file = os.path.join(path, "index.html") if os.path.isdir(path) else path
    if not os.path.isfile(file):
        shown = Redactor().mask(file)
        raise InputError(f"There is no file {shown}. Give an HTML file, or a URL that starts with http://.")
    return Path(os.path.abspath(file)).as_uri()
