"""A mailbox through the Gmail API, with the read-only scope."""

import base64
import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

from collector.errors import Refusal
from collector.files import configured_path
from collector.google_access import RETRIES, connect, google_errors
from collector.sources.interface import Item, Mailbox, Source


class Gmail(Mailbox, frozen=True, kw_only=True, tag="gmail"):
    scope: ClassVar[str] = "https://www.googleapis.com/auth/gmail.readonly"

    address: str
    token_file: str
    query: str = ""
    endpoint: str = ""

    def account(self) -> str:
        return f"{self.address} at Gmail"

    def part(self) -> str:
        return self.query or "all mail"

    @contextmanager
    def open(self, workspace: Path) -> Iterator[Source]:
        token_file = configured_path(workspace, self.token_file)
        with connect("gmail", "v1", token_file, self.scope, self.endpoint) as service:
            with google_errors():
                profile = service.users().getProfile(userId="me").execute(num_retries=RETRIES)
            # The token decides whose mail it is, and consent was given for an address.
            if (found := profile["emailAddress"]).lower() != self.address.lower():
                raise Refusal("no_access", f"The token is for {found}, not {self.address}. Sign in again.")
            yield _Session(service.users().messages(), self)


class _Session:
    def __init__(self, messages: Any, settings: Gmail) -> None:
        self.messages, self.settings = messages, settings

    def describe(self) -> str:
        self.keys(datetime.date.today(), datetime.date.today())
        return f"reads {self.settings.reach()}; not spam, drafts or the bin"

    def keys(self, since: datetime.date, until: datetime.date) -> list[str]:
        # In seconds, since Gmail takes a date as midnight in California.
        start, end = (
            int(datetime.datetime.combine(day, datetime.time()).timestamp())
            for day in (since, until + datetime.timedelta(1))
        )
        narrowed = f" ({self.settings.query})" if self.settings.query else ""
        query = f"after:{start - 1} before:{end} -in:drafts{narrowed}"
        request, found = self.messages.list(userId="me", q=query, maxResults=500), []
        with google_errors():
            while request is not None:
                page = request.execute(num_retries=RETRIES)
                found += [one["id"] for one in page.get("messages", [])]
                request = self.messages.list_next(request, page)
        return found[::-1]

    def fetch(self, key: str) -> Item | None:
        from googleapiclient.errors import HttpError

        with google_errors():
            try:
                message = self.messages.get(userId="me", id=key, format="raw").execute(num_retries=RETRIES)
            except HttpError as error:
                if error.status_code == 404:
                    return None
                raise
        return Item(base64.urlsafe_b64decode(message["raw"] + "=="))
