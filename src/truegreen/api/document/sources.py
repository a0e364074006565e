"""The files of one document: each is read once, and only where the document may reach."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit

from truegreen.api.document.parsing import parse
from truegreen.api.document.showing import shown
from truegreen.bundle.data import DataError
from truegreen.core import addresses, limits
from truegreen.core.addresses import is_url, without_credentials
from truegreen.core.errors import InputError, LimitError
from truegreen.core.paths import is_within, shown_path
from truegreen.core.text import encodable
from truegreen.git.repo import find_repo

if TYPE_CHECKING:
    from truegreen.api.document.fetching import Fetcher


def is_folder_name(allowed: str) -> bool:
    """What is allowed is a host, unless it is written as a path."""
    return allowed.startswith(".") or os.path.isabs(allowed)


class Sources:
    """A file's address is a URL, with `file:` for one on this machine."""

    def __init__(self, source: str, allowed: Sequence[str]) -> None:
        self.home = source.partition("#")[0] if is_url(source) else Path(os.path.abspath(source)).as_uri()
        self.files: list[str] = []
        self.warnings: dict[str, None] = {}
        self._allowed = allowed
        self._read: dict[str, tuple[Any, str] | InputError] = {}
        self._bytes_left = limits.API_BYTES
        self._fetcher: Fetcher | None = None

    def close(self) -> None:
        if self._fetcher:
            self._fetcher.close()

    def warn(self, message: str) -> None:
        self.warnings[shown(message, 500)] = None

    def name_of(self, address: str) -> str:
        return encodable(shown_path(_path_of(address)) if _is_file(address) else without_credentials(address))

    def read(self, address: str, referrer: str | None = None) -> tuple[Any, str]:
        """The value, and the address that its references start from."""
        if referrer and is_url(referrer) and not is_url(address):
            raise InputError("A file from the web may refer only to the web.")
        if address not in self._read:
            try:
                value, final = self._load(address)
                self._read[address] = self._read[final] = value, final
            except InputError as error:
                self._read[address] = error
        found = self._read[address]
        if isinstance(found, InputError):
            raise found.with_traceback(None)
        return found

    def _load(self, address: str) -> tuple[Any, str]:
        if len(self._read) >= limits.API_FILES:
            raise LimitError(f"The document has more files than the limit of {limits.API_FILES:,}.")
        name = self.name_of(address)
        if is_url(address):
            data, address = self._fetch(address)
        elif _is_file(address):
            data = self._open(address, name)
        else:
            raise InputError(f"{name} is neither a file nor an http or https address.")
        if len(data) > self._bytes_left:
            self._bytes_left = 0
            raise LimitError(
                f"{name} takes the document over the limit of {limits.API_BYTES // limits.MIB} MiB."
            )
        self._bytes_left -= len(data)
        if data[:200].lstrip().lower().startswith((b"<!doctype html", b"<html", b"<!--")):
            raise InputError(
                f"{name} is a web page, not an OpenAPI document. Give the JSON or YAML that the page shows, "
                "which is often at /openapi.json, /swagger.json or /v3/api-docs."
            )
        try:
            return parse(data, lambda clause: self.warn(f"{name} {clause}.")), address
        except DataError as error:
            raise InputError(f"{name}:{error.line} {error}.") from error

    def _fetch(self, address: str) -> tuple[bytes, str]:
        from truegreen.api.document.fetching import Fetcher

        hosts = [one for one in self._allowed if not is_folder_name(one)]
        self._fetcher = self._fetcher or Fetcher(self.home if is_url(self.home) else None, hosts)
        return self._fetcher.fetch(address, self._bytes_left)

    def _open(self, address: str, name: str) -> bytes:
        path = _path_of(address)
        try:
            if address != self.home:
                self._permit(path, name)
            if os.path.isdir(path):
                raise InputError(f"{name} is a folder. Give the document's main file, such as openapi.yaml.")
            with open(path, "rb") as file:
                self.files.append(path)
                data = bytearray()
                while len(data) <= self._bytes_left and (chunk := file.read(limits.MIB)):
                    data += chunk
                return bytes(data)
        except (FileNotFoundError, ValueError) as error:
            raise InputError(f"There is no file {name}. Check the path.") from error
        except OSError as error:
            raise InputError(f"Cannot read {name}: {error.strerror}.") from error

    def _permit(self, path: str, name: str) -> None:
        # On Windows, even a look at a share logs in to the machine that it names.
        if path.startswith(("//", "\\\\")) and Path(path).parts[:2] != Path(_path_of(self.home)).parts[:2]:
            raise InputError(f"{name} is on another machine.")
        if not any(is_within(path, folder) for folder in self._folders):
            raise InputError(
                f"{name} is outside the document's repository or folder. Allow it with "
                f"--allow-remote {os.path.dirname(os.path.realpath(path))}."
            )
        if not os.path.isfile(path):  # a pipe would never end
            raise FileNotFoundError

    @cached_property
    def _folders(self) -> list[str]:
        own = os.path.dirname(_path_of(self.home))
        repo = find_repo(own)
        folders = (own, *([repo.root] if repo else []), *filter(is_folder_name, self._allowed))
        return [os.path.realpath(one) for one in folders]


def _is_file(address: str) -> bool:
    return address.startswith("file:") and addresses.split(address) is not None


def _path_of(address: str) -> str:
    parts = urlsplit(address)
    path = unquote(parts.path, errors="surrogateescape")
    if parts.netloc:
        return os.path.normpath(f"//{parts.netloc}{path}")
    return os.path.normpath(path.lstrip("/") if os.name == "nt" else path)
