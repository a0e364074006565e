"""How the API knows its users: from `[api.auth]`, and where that is silent from the document."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal

import msgspec

from truegreen.api.document.finding import operation_named
from truegreen.api.document.model import Document, Operation, Scheme
from truegreen.api.generation.choices import Choices
from truegreen.api.generation.code import Trail
from truegreen.api.generation.fields import answer_of, levels_of, payload_of
from truegreen.api.generation.naming import parameters_in, shape_of, snake
from truegreen.core.api_settings import AuthSettings
from truegreen.core.errors import InputError

Account = Literal["none", "user", "admin"]
PASSWORD = r"(?:.*_)?(?:password|passwd|pwd)\d?(?:_.*)?"
USERNAME = r"user_?name|login|login_name|user|identity|identifier|account|handle"

_SIGN_UP = r".*/(?:regist\w*|sign[-_]?up|users?|accounts?|customers?)(?:/(?:create|open|\{\}))?"
_LOG_IN = r".*/(?:log[-_]?in|sign[-_]?in|auth\w*|[\w-]*token|sessions?|jwt(?:/create)?)"
_TOKENS = (
    "access_token",
    "token",
    "auth_token",
    "jwt",
    "access",
    "api_key",
    "session_token",
    "id_token",
    "key",
)
_FOR_ADMINS = (
    r"(?i)\b(?:admin\w*|superusers?|staff)[- ]only|\bonly (?:\w+ ){0,3}(?:admin|superuser)"
    r"|\b(?:requires?|needs?|must be|not) (?:an? |the )?(?:admin|superuser)|\(admin\w*\)"
    r"|\badmin\w* (?:role |rights |access |privileges )?(?:is |are )?required"
)


class Auth(msgspec.Struct, frozen=True):
    scheme: Scheme | None = None
    prefix: str = ""
    is_configured: bool = False  # the scheme is the user's word, and holds for every operation
    is_documented: bool = False  # the document tells open operations from others
    sign_up: Operation | None = None
    log_in: Operation | None = None
    remove: Operation | None = None
    token: Trail = ()
    user_id: Trail = ()  # in the answer to a sign-up


def auth_of(document: Document, settings: AuthSettings) -> Auth:
    scheme = _scheme(document, settings)
    if scheme is None:
        if settings.scheme is None and (settings.sign_up or settings.log_in):
            raise InputError(
                'The document names no security scheme. Set `scheme` in [api.auth], such as "bearer".'
            )
        return Auth()
    log_in = _chosen(document, "log_in", settings.log_in, _log_ins(document, scheme))
    sign_up = _chosen(document, "sign_up", settings.sign_up, _sign_ups(document, log_in))
    giver = log_in or sign_up
    token = tuple(settings.token.split(".")) if settings.token else _field(document, giver, _TOKENS)
    if scheme.kind != "basic" and scheme.place != "cookie" and giver and not token:
        if settings.log_in or settings.sign_up:
            raise InputError(
                f"The document does not tell where {giver.key} gives the token. Set `token` in [api.auth] to "
                'its field, such as "data.token", or name another operation as `log_in`.'
            )
        sign_up, token = sign_up if log_in else None, ("access_token" if scheme.token_url else "token",)
    return Auth(
        scheme,
        _prefix(scheme) if settings.prefix is None else settings.prefix.strip(),
        settings.scheme is not None,
        any(any(one.security or ()) for one in document.operations),
        sign_up,
        log_in,
        _chosen(document, "remove", settings.remove, _removals(document, sign_up)),
        token,
        _field(document, sign_up, ("id", "user_id", "uuid", "uid")),
    )


def account_for(operation: Operation, auth: Auth, choices: Choices) -> Account:
    if auth.scheme is None:
        return "none"
    if chosen := choices.of(operation).account:
        return chosen
    is_secured = bool(operation.security) and all(operation.security or ())
    if operation == auth.log_in or not (is_secured or not auth.is_documented):
        return "none"
    if operation == auth.sign_up:
        return "admin" if is_secured else "none"
    refusal = operation.responses["403"].description if "403" in operation.responses else ""
    said = f"{operation.summary} {operation.description} {refusal}"
    is_for_admins = re.search(_FOR_ADMINS, said) and not re.search(
        r"(?i)\b(?:own|author\b|or an? admin|or admin)", said
    )
    return "admin" if is_for_admins or "/admin/" in f"{operation.path}/" else "user"


def foreign_scheme(operation: Operation, auth: Auth, document: Document) -> str:
    """The name of one that it needs, where the suite's own will not do."""
    if auth.is_configured or not operation.security or not all(operation.security):
        return ""

    def fits(name: str) -> bool:
        one, ours = document.schemes.get(name), auth.scheme
        return bool(one and ours) and msgspec.structs.astuple(one)[:3] == msgspec.structs.astuple(ours)[:3]  # type: ignore[arg-type]

    return (
        ""
        if any(all(map(fits, names)) for names in operation.security)
        else " with ".join(operation.security[0])
    )


def takes_password(document: Document, operation: Operation) -> bool:
    payload = payload_of(operation)
    levels = levels_of(document, payload.schema) if payload else []
    return any(re.fullmatch(PASSWORD, snake(name)) for _, shape in levels for name in shape.properties)


def _scheme(document: Document, settings: AuthSettings) -> Scheme | None:
    places: list[tuple[Literal["header", "query", "cookie"], str]] = [
        ("header", settings.header),
        ("query", settings.query),
        ("cookie", settings.cookie),
    ]
    if settings.scheme == "none":
        return None
    if named := [(place, name) for place, name in places if name]:
        return Scheme(settings.scheme or "api-key", *named[0])
    uses = Counter(name for one in document.operations for names in one.security or () for name in names)
    kinds: list[str] = [settings.scheme] if settings.scheme else ["bearer", "basic", "api-key"]
    offered = [
        (-uses[name], kinds.index(one.kind), name)
        for name, one in document.schemes.items()
        if one.kind in kinds
    ]
    if offered:
        return document.schemes[min(offered)[2]]
    if settings.scheme == "api-key":
        raise InputError("The document names no API key. Set `header`, `query` or `cookie` in [api.auth].")
    return Scheme(settings.scheme) if settings.scheme else None


def _prefix(scheme: Scheme) -> str:
    if scheme.kind == "bearer":
        return "Bearer"
    said = re.search(r"""["'`](Bearer|Token|JWT|token)\b|\b(Bearer)\b""", scheme.description)
    return (said[1] or said[2]) if said and scheme.parameter.lower() == "authorization" else ""


def _chosen(
    document: Document, key: str, named: str | Literal[False], likely: Iterator[Operation]
) -> Operation | None:
    if not named:
        return None if named is False else min(likely, key=lambda one: len(one.path), default=None)
    try:
        return operation_named(document, named)
    except InputError as error:
        raise InputError(f"`{key}` in [api.auth]: {error}") from error


def _open_with_password(document: Document, path: str) -> Iterator[Operation]:
    for one in document.operations:
        is_open = not one.security or not all(one.security)
        is_named = one.method in ("POST", "PUT") and re.fullmatch(path, shape_of(one.path).lower())
        if is_named and is_open and takes_password(document, one):
            yield one


def _log_ins(document: Document, scheme: Scheme) -> Iterator[Operation]:
    if scheme.kind != "basic":
        yield from _open_with_password(document, _LOG_IN)


def _sign_ups(document: Document, log_in: Operation | None) -> Iterator[Operation]:
    for one in _open_with_password(document, _SIGN_UP):
        if one != log_in and "/private/" not in one.path and (one.method == "POST" or "201" in one.responses):
            yield one


def _removals(document: Document, sign_up: Operation | None) -> Iterator[Operation]:
    own = shape_of(sign_up.path).removesuffix("/{}") + "/{}" if sign_up else ""
    for one in document.operations if sign_up else ():
        is_self = re.fullmatch(r".*/(?:me|user|account|profile)", shape_of(one.path)) and not parameters_in(
            one.path
        )
        if one.method == "DELETE" and (is_self or shape_of(one.path) == own):
            yield one


def _field(document: Document, operation: Operation | None, wanted: tuple[str, ...]) -> Trail:
    levels = levels_of(document, answer_of(operation)) if operation else []
    fields = {snake(name): (*trail, name) for trail, shape in reversed(levels) for name in shape.properties}
    return next((fields[one] for one in wanted if one in fields), ())
