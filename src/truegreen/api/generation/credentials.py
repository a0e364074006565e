"""The fields of a body that take a user's name, email or password."""

import re

from truegreen.api.document.model import Operation
from truegreen.api.generation.auth import PASSWORD, USERNAME
from truegreen.api.generation.code import (
    Attr,
    Name,
    Node,
    Trail,
)
from truegreen.api.generation.fields import Shape, levels_of, payload_of, shape_in
from truegreen.api.generation.kit import Kit
from truegreen.api.generation.naming import parameters_in, snake

_SIGN_UP_NAMES = {PASSWORD: "password", r"e?_?mail(?:_address)?": "email", USERNAME: "username"}


def credentials_of(kit: Kit) -> dict[str, Shape]:
    """What the sign-up asks of a username, an email and a password."""
    payload = payload_of(kit.auth.sign_up) if kit.auth.sign_up else None
    return {
        what: shape_in(kit.document, schema)
        for _, level in (levels_of(kit.document, payload.schema) if payload else [])
        for name, schema in reversed(level.properties.items())
        for pattern, what in _SIGN_UP_NAMES.items()
        if re.fullmatch(pattern, snake(name)) and shape_in(kit.document, schema).type == "string"
    }


def credential_for(kit: Kit, user: str, operation: Operation, trail: Trail, is_required: bool) -> Node | None:
    auth, word = kit.auth, snake(str(trail[-1]))
    if operation not in (auth.sign_up, auth.log_in):
        is_present = auth.scheme and is_required and re.fullmatch(r"(?:current|old)_password", word)
        return Attr(Name(user), "password") if is_present else None
    what = next((one for pattern, one in _SIGN_UP_NAMES.items() if re.fullmatch(pattern, word)), None)
    if what == "username" and operation is auth.log_in and auth.sign_up and not _has_username(kit):
        what = "email"
    return Attr(Name(user), what) if what and not word.startswith(("must_", "send_")) else None


def _has_username(kit: Kit) -> bool:
    sign_up = kit.auth.sign_up
    if sign_up is None or parameters_in(sign_up.path):
        return True
    return "username" in credentials_of(kit)
