"""Google's client library, with a token that has exactly one scope."""

import datetime
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from collector.errors import Refusal
from collector.network import is_loopback

RETRIES = 5  # the library waits twice as long each time, on a rate limit or a 5xx
_AGAIN = "Sign in with `invoices.py login`."


@contextmanager
def google_errors() -> Iterator[None]:
    from google.auth.exceptions import RefreshError, TransportError
    from googleapiclient.errors import HttpError
    from httplib2 import HttpLib2Error

    try:
        yield
    except RefreshError as error:
        raise Refusal("no_access", f"Google no longer takes the token: {error.args[0]}. {_AGAIN}") from error
    except HttpError as error:
        raise Refusal("no_access", f"Google answered {error.status_code}: {error.reason}") from error
    except (TransportError, HttpLib2Error, OSError) as error:
        raise Refusal("no_access", f"Google cannot be reached: {error}.") from error


def connect(api: str, version: str, token_file: Path, scope: str, endpoint: str) -> Any:
    from google.oauth2.credentials import Credentials
    from googleapiclient.discovery import build

    try:
        saved = json.loads(token_file.read_bytes())
        scopes, expiry = set(saved["scopes"]), (saved.get("expiry") or "")[:19]
        # Not from_authorized_user_file, which ignores the file's token_uri.
        credentials = Credentials(  # type: ignore[no-untyped-call]
            saved.get("token"),
            expiry=datetime.datetime.fromisoformat(expiry) if expiry else None,
            scopes=[scope],
            **{key: saved[key] for key in ("refresh_token", "token_uri", "client_id", "client_secret")},
        )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise Refusal("no_access", f"{token_file} is missing, or is no token. {_AGAIN}") from error
    if scopes != {scope}:
        raise Refusal("wrong_scope", f"{token_file} must have the scope {scope} and no other. {_AGAIN}")
    for address in map(urlsplit, filter(None, (endpoint, saved["token_uri"]))):
        if address.scheme != "https" and not is_loopback(address.hostname or ""):
            raise Refusal("no_access", f"{address.geturl()} is not https, so no token goes there.")
    options = {"api_endpoint": endpoint} if endpoint else None
    return build(api, version, credentials=credentials, client_options=options, static_discovery=True)


def sign_in(client_file: Path, token_file: Path, scope: str) -> None:
    from google_auth_oauthlib.flow import InstalledAppFlow
    from oauthlib.oauth2 import OAuth2Error

    try:
        flow = InstalledAppFlow.from_client_secrets_file(client_file, [scope])
    except ValueError as error:
        raise Refusal("bad_file", f"{client_file} is not the JSON file of an OAuth client.") from error
    try:
        prompt = "Open this address, and sign in as the account's owner:\n{url}"
        credentials = flow.run_local_server(
            "127.0.0.1", port=0, open_browser=False, authorization_prompt_message=prompt, prompt="consent"
        )
    except (OAuth2Error, Warning) as error:  # oauthlib raises a Warning for other scopes than it asked for
        raise Refusal("no_access", f"Google did not give the token: {error}") from error
    token_file.parent.mkdir(parents=True, exist_ok=True)
    with open(token_file, "w", encoding="utf-8", opener=lambda at, flags: os.open(at, flags, 0o600)) as file:
        file.write(credentials.to_json())
