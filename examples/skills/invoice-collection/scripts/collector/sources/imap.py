"""A mailbox over IMAP. Folders are opened with EXAMINE and read with BODY.PEEK, so mail stays unread."""

import datetime
import imaplib
import os
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from collector.errors import Refusal
from collector.files import configured_path
from collector.network import is_loopback
from collector.sources.interface import Item, Mailbox, Source

_SECONDS = 60


class Imap(Mailbox, frozen=True, kw_only=True, tag="imap"):
    host: str
    login: str
    password_env: str
    port: int = 0
    security: Literal["tls", "starttls", "none"] = "tls"
    ca_file: str = ""
    folders: tuple[str, ...] = ("INBOX",)

    def __post_init__(self) -> None:
        if self.security == "none" and not is_loopback(self.host):
            raise ValueError('security = "none" would show the password, so it is only for this computer')
        if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", self.password_env):
            raise ValueError("`password_env` is a variable's name in capitals, and never the password")
        if not self.folders:
            raise ValueError("`folders` is empty")

    def account(self) -> str:
        return f"{self.login} at {self.host}"

    def part(self) -> str:
        return ", ".join(sorted(self.folders))

    @contextmanager
    def open(self, workspace: Path) -> Iterator[Source]:
        if not (password := os.environ.get(self.password_env)):
            raise Refusal(
                "no_access", f"The variable {self.password_env} is not set. Put the password in it."
            )
        with _imap_errors(f"Cannot reach {self.host}"):
            box = self._connect(workspace)
        try:
            with _imap_errors(f"{self.host} refused the login of {self.login}"):
                log_in = box.login if (self.login + password).isascii() else box.login_utf8
                log_in(self.login, password, initial_folder=None)
            yield _Session(box, self.folders)
        finally:
            with suppress(Refusal), _imap_errors(""):
                box.logout()

    def _connect(self, workspace: Path) -> Any:
        from imap_tools.mailbox import MailBox, MailBoxStartTls, MailBoxUnencrypted

        if self.security == "none":
            return MailBoxUnencrypted(self.host, self.port or 143, _SECONDS)
        # imaplib's own default checks no certificate.
        trusted = configured_path(workspace, self.ca_file) if self.ca_file else None
        context = ssl.create_default_context(cafile=trusted)
        if self.security == "starttls":
            return MailBoxStartTls(self.host, self.port or 143, _SECONDS, ssl_context=context)
        return MailBox(self.host, self.port or 993, _SECONDS, ssl_context=context)


@contextmanager
def _imap_errors(what: str) -> Iterator[None]:
    from imap_tools.errors import ImapToolsError

    try:
        yield
    except (ImapToolsError, imaplib.IMAP4.error, OSError, ValueError) as error:
        said = getattr(error, "command_result", None)
        reason = said[1][-1].decode(errors="replace") if said and said[1][-1] else error
        raise Refusal("no_access", f"{what}: {str(reason).rstrip('.')}.") from error


class _Session:
    def __init__(self, box: Any, folders: tuple[str, ...]) -> None:
        self.box, self.folders = box, folders
        self.opened = self.prefix = ""

    def _open(self, folder: str) -> str:
        """The start of its keys. A server that numbers a folder anew also changes UIDVALIDITY."""
        if folder != self.opened:
            with _imap_errors(f"Cannot open the folder {folder}"):
                self.box.folder.set(folder, readonly=True)
                validity = self.box.client.response("UIDVALIDITY")[1][-1] or b""
            self.opened, self.prefix = folder, f"{folder}/{validity.decode()}/"
        return self.prefix

    def describe(self) -> str:
        with _imap_errors("Cannot list the folders"):
            others = [one.name for one in self.box.folder.list() if one.name not in self.folders]
        for folder in self.folders:
            self._open(folder)
        return f"reads {', '.join(self.folders)}" + (f"; not {', '.join(others)}" if others else "")

    def keys(self, since: datetime.date, until: datetime.date) -> list[str]:
        found = []
        for folder in self.folders:
            prefix = self._open(folder)
            with _imap_errors(f"Cannot search {folder}"):
                uids = self.box.uids(f"SINCE {_day(since)} BEFORE {_day(until + datetime.timedelta(1))}")
            found += [prefix + uid for uid in sorted(uids, key=int)]
        return found

    def fetch(self, key: str) -> Item | None:
        folder, _, uid = key.rsplit("/", 2)
        if self._open(folder) + uid != key:
            return None
        with _imap_errors(f"Cannot read {folder}"):
            status, parts = self.box.client.uid("FETCH", uid, "(BODY.PEEK[])")
        if status != "OK":
            raise Refusal("no_access", f"The server did not give message {uid} of {folder}.")
        return next((Item(part[1]) for part in parts if isinstance(part, tuple)), None)


def _day(day: datetime.date) -> str:
    return f"{day.day}-{'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split()[day.month - 1]}-{day.year}"
