"""What `[api.operations]` says of each operation."""

import re
from fnmatch import fnmatchcase
from typing import Any

import msgspec

from truegreen.api.document.model import Document, Operation
from truegreen.api.generation.code import Attr, Const, Listing, Mapping, Name, Node, Text, runtime
from truegreen.api.generation.naming import shape_of
from truegreen.core.api_settings import OperationSettings
from truegreen.core.errors import InputError

_PATTERN = r"\s*(?:([A-Za-z]+(?:[|,][A-Za-z]+)*)\s+)?([/*].*?)\s*"
_PLACEHOLDER = r"\{((?:other_|admin_)?(?:username|email|password)|(?:other_)?user_id|unique|env\.\w+)\}"


def matches(pattern: str, operation: Operation) -> bool:
    """`[METHOD|METHOD] PATH [PATH...]`. A star stands for anything, and parameters' names do not count."""
    if not (found := re.fullmatch(_PATTERN, pattern)):
        raise InputError(f'"{pattern}" in [api.operations] is no pattern. Write it as "GET /orders/*".')
    methods = re.split("[|,]", found[1].upper()) if found[1] else [operation.method]
    globs = [shape_of(one)[one.startswith("*") :] for one in found[2].replace("[", "[[]").split()]
    return operation.method in methods and any(fnmatchcase(shape_of(operation.path), one) for one in globs)


class Choices:
    def __init__(self, document: Document, patterns: dict[str, OperationSettings]) -> None:
        found: dict[str, dict[str, Any]] = {one.key: {} for one in document.operations}
        self.idle = []
        for pattern, settings in patterns.items():
            keys = [one.key for one in document.operations if matches(pattern, one)]
            self.idle += [pattern] * (not keys)
            for key in keys:
                found[key] = _merged(found[key], msgspec.to_builtins(settings))
        self._settings = {key: msgspec.convert(one, OperationSettings) for key, one in found.items()}

    def of(self, operation: Operation) -> OperationSettings:
        return self._settings[operation.key]


def _merged(earlier: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    return earlier | {
        key: _merged(earlier[key], value)
        if isinstance(earlier.get(key), dict) and isinstance(value, dict)
        else value
        for key, value in later.items()
    }


def configured(value: Any, user: str = "user") -> Node:
    """A value from the settings, with its placeholders filled. `user` is the name that holds the user."""
    if isinstance(value, dict):
        return Mapping(tuple((key, configured(one, user)) for key, one in value.items()))
    if isinstance(value, list):
        return Listing(tuple(configured(one, user) for one in value))
    if not isinstance(value, str) or len(pieces := re.split(_PLACEHOLDER, value)) == 1:
        return Const(value)
    parts = [_filled(one, user) if at % 2 else Const(one) for at, one in enumerate(pieces) if one]
    return parts[0] if len(parts) == 1 else Text(tuple(parts))


def _filled(placeholder: str, user: str) -> Node:
    if placeholder == "unique":
        return runtime("unique_name")
    if placeholder.startswith("env."):
        return runtime("environment", placeholder.removeprefix("env."))
    whose = {"other": "other_user", "admin": "admin"}.get(placeholder.partition("_")[0], user)
    return Attr(Name(whose), placeholder.rpartition("_")[2])
