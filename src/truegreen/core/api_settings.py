"""The `[api]` table of truegreen.toml."""

from typing import Annotated, Any, Literal

import msgspec

_Status = Annotated[int, msgspec.Meta(ge=100, le=599)]
Framework = Literal["playwright", "pytest"]


class AuthSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out is taken from the document. An operation is named as `METHOD /path`."""

    scheme: Literal["basic", "bearer", "api-key", "none"] | None = None
    header: str = ""  # of an API key; or else `query` or `cookie`
    query: str = ""
    cookie: str = ""
    prefix: str | None = None  # what stands before the token in its header
    sign_up: str | Literal[False] = ""
    log_in: str | Literal[False] = ""
    token: str = ""  # its field in the answer to a log-in, with dots between levels
    remove: str | Literal[False] = ""  # deletes the fresh user


class OperationSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`false` in place of a status means that there is no such test."""

    skip: str | bool | None = None  # the reason
    account: Literal["none", "user", "admin"] | None = None
    success: _Status | None = None
    bad_input: _Status | Literal[False] | None = None
    no_auth: _Status | Literal[False] | None = None
    bad_token: _Status | Literal[False] | None = None
    other_user: _Status | Literal[False] | None = None
    other_parent: bool | None = None
    not_found: _Status | Literal[False] | None = None
    repeated: _Status | Literal[False] | None = None
    rate_limit: Annotated[int, msgspec.Meta(ge=0)] | None = None  # requests that are allowed in a row
    path: dict[str, Any] = {}
    query: dict[str, Any] = {}
    headers: dict[str, Any] = {}
    body: dict[str, Any] = {}
    after: tuple[str, ...] = ()  # operations to call first
    creates: str = ""  # the path of what it makes


class ApiSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`root` and `document` are from the folder of truegreen.toml, and the other folders from `root`."""

    document: str = ""
    allow_remote: tuple[str, ...] = ()  # hosts that the document's references may be fetched from
    base_url: str = ""
    framework: Framework | None = None
    root: str = "."
    clients: str = ""
    specs: str = ""
    client_name: str = ""
    spec_name: str = ""
    comments: tuple[str, ...] = ("given", "when", "then")
    most_bad_input_tests: Annotated[int, msgspec.Meta(ge=1)] = 3
    ignore: tuple[str, ...] = ()  # rules of `api check`, by id or name
    optional_may_be_null: bool | None = None  # by default only in Swagger 2.0, which cannot say so
    auth: AuthSettings = AuthSettings()
    operations: dict[str, OperationSettings] = {}  # by pattern; a later one overrides an earlier one
