"""How a body differs from its schema."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import jsonschema_rs
import msgspec

from truegreen.api.document.model import Document, Schema
from truegreen.api.document.schemas import for_responses
from truegreen.api.document.showing import shown
from truegreen.core.redaction import MASK, Redactor, is_secret_name
from truegreen.core.text import counted, listed

# Of the others, documents mean too many things: a `duration` may be "5s", and a `time` a whole date.
_CHECKED_FORMATS = ("date-time", "date", "uuid", "email", "ipv4", "ipv6")
_MOST_ERRORS = 2_000
_MOST_NAMES = 8
_TYPE_NAMES = {
    str: "a string",
    int: "an integer",
    float: "a number",
    bool: "a boolean",
    list: "a list",
    dict: "an object",
    type(None): "null",
}
_LIMITS = {
    "minimum": "is below the minimum of {}",
    "maximum": "is above the maximum of {}",
    "exclusiveMinimum": "is not above {}",
    "exclusiveMaximum": "is not below {}",
    "minLength": "is shorter than the minimum length of {}",
    "maxLength": "is longer than the maximum length of {}",
    "minItems": "has fewer items than the minimum of {}",
    "maxItems": "has more items than the maximum of {}",
    "minProperties": "has fewer fields than the minimum of {}",
    "maxProperties": "has more fields than the maximum of {}",
    "multipleOf": "is no multiple of {}",
    "pattern": "does not match {}",
    "format": "is not a valid {}",
}
_Error = jsonschema_rs.ValidationError


class Mismatch(msgspec.Struct, frozen=True):
    schema: str  # the named one that the rule stands in, or empty
    rule: tuple[str | int, ...]  # its place in that schema
    field: str  # as in items[].price; empty for the whole body
    problem: str  # what follows the field's name in a sentence
    path: tuple[str | int, ...] = ()
    value: Any = None


class Comparer:
    def __init__(self, document: Document, optional_may_be_null: bool) -> None:
        self._document, self._may_be_null = document, optional_may_be_null
        self._named: dict[str, tuple[Schema, list[str]]] = {}
        self._validators: dict[int, Any] = {}

    def compare(self, schema: Schema, body: Any) -> list[Mismatch]:
        """Raises ValueError if the validator cannot take the schema or the body."""
        if id(schema) not in self._validators:
            self._validators[id(schema)] = None
            self._validators[id(schema)] = self._compile(schema)
        if (validator := self._validators[id(schema)]) is None:
            raise ValueError("its schema is not valid")
        if validator.is_valid(body):
            return []
        return list(_mismatches(_causes(islice(validator.iter_errors(body), _MOST_ERRORS))))

    def _compile(self, schema: Schema) -> Any:
        """With only the named schemas that it needs: a large document has thousands."""
        root, waiting = self._prepared(schema)
        needed: dict[str, Schema] = {}
        while waiting:
            if (name := waiting.pop()) not in needed and name in self._document.schemas:
                if name not in self._named:
                    self._named[name] = self._prepared(self._document.schemas[name])
                needed[name] = self._named[name][0]
                waiting += self._named[name][1]
        known = jsonschema_rs.known_formats(jsonschema_rs.Draft202012)
        unchecked = {name: _anything for name in known if name not in _CHECKED_FORMATS}
        return jsonschema_rs.Draft202012Validator(
            {**root, "$defs": needed}, formats=unchecked, validate_formats=True, offline=True
        )

    def _prepared(self, schema: Schema) -> tuple[Schema, list[str]]:
        relaxed = for_responses(self._document, schema, self._may_be_null)
        return relaxed, re.findall(r'"\$ref":"#/\$defs/([^"]+)"', msgspec.json.encode(relaxed).decode())


def _anything(_: str) -> bool:
    return True


def _causes(errors: Iterable[_Error]) -> Iterator[_Error]:
    """Where no alternative fits, the errors of the one that was plainly meant."""
    for error in errors:
        branches = error.kind.as_dict().get("context") if error.kind.name in ("anyOf", "oneOf") else None
        if not branches or not all(branches):
            yield error
            continue
        found = [list(_causes(one)) for one in branches]
        likely = [one for one in found if not _is_of_another_kind(one, error)]
        not_null = [one for one in found if one[0].kind.as_dict().get("types") != ["null"]]
        ranked = sorted(likely or not_null, key=len)
        is_plain = len(ranked) == 1 or (len(likely) > 1 and len(ranked[0]) < len(ranked[1]))
        yield from ranked[0] if is_plain else [error]


def _is_of_another_kind(errors: list[_Error], choice: _Error) -> bool:
    """By its type, or by a field with one allowed value, such as a discriminator."""
    depth = len(choice.instance_path)
    return any(
        (one.kind.name == "type" and len(one.instance_path) == depth)
        or (len(one.instance_path) == depth + 1 and len(_choices(one)) == 1)
        for one in errors
    )


def _choices(error: _Error) -> list[Any]:
    details = error.kind.as_dict()
    return [details["expected_value"]] if "expected_value" in details else list(details.get("options", ()))


def _mismatches(errors: Iterable[_Error]) -> Iterator[Mismatch]:
    missing: dict[tuple[tuple[str | int, ...], ...], list[str]] = defaultdict(list)
    for error in errors:
        rule, path = tuple(error.schema_path), tuple(error.instance_path)
        if error.kind.name == "required":
            missing[rule, path].append(error.kind.as_dict()["property"])
        else:
            yield _mismatch(rule, path, _problem(error), error.instance)
    for (rule, path), names in missing.items():
        if len(names) == 1:
            yield _mismatch((*rule, names[0]), (*path, names[0]), "is required, and missing", ...)
        else:
            yield _mismatch(rule, path, f"lacks the required fields {_listed(names)}", ...)


def _mismatch(rule: tuple[str | int, ...], path: tuple[str | int, ...], problem: str, value: Any) -> Mismatch:
    name = str(rule[1]) if rule[:1] == ("$defs",) else ""
    return Mismatch(name, rule, re.sub(r"\[[0-9]+\]", "[]", spelled(path)), problem, path, value)


def spelled(path: tuple[str | int, ...]) -> str:
    return "".join(f"[{one}]" if isinstance(one, int) else f".{one}" for one in path).removeprefix(".")


def _problem(error: _Error) -> str:
    """It never holds the value, so that like errors are one."""
    kind, details = error.kind.name, error.kind.as_dict()
    if kind == "type":
        wanted = [one for one in details["types"] if one != "null"] or ["null"]
        got = _TYPE_NAMES.get(type(error.instance), "a number")
        return f"is {got}, where the document says {' or '.join(wanted)}"
    if choices := _choices(error):
        names = _listed([json.dumps(one, ensure_ascii=False) for one in choices])
        return f"is none of {names}" if len(choices) > 1 else f"is not {names}"
    if kind in _LIMITS:
        limit = next(iter(details.values()))
        return _LIMITS[kind].format(int(limit) if isinstance(limit, float) and limit.is_integer() else limit)
    if kind in ("additionalProperties", "unevaluatedProperties"):
        return f"has fields that the document does not allow: {_listed(sorted(details['unexpected']))}"
    if kind in ("anyOf", "oneOf"):
        fits = not all(details.get("context") or [[]])
        return "fits more than one alternative of its oneOf" if fits else "fits none of its alternatives"
    return (
        "holds an item twice"
        if kind == "uniqueItems"
        else f"does not meet its schema's `{error.schema_path[-1]}`"
    )


def _listed(names: list[str]) -> str:
    return listed(names, _MOST_NAMES)


def excerpt(mismatch: Mismatch, redactor: Redactor) -> str:
    """What the body had there. A list or an object may hold anything, so only its outline is told."""
    value, place = mismatch.value, spelled(mismatch.path) or "body"
    if value is ...:
        return ""
    if isinstance(value, dict | list):
        text = (
            f"{{{_listed(list(value))}}}" if isinstance(value, dict) else f"[{counted(len(value), 'item')}]"
        )
    elif value is not None and any(isinstance(one, str) and is_secret_name(one) for one in mismatch.path):
        text = MASK
    else:
        text = json.dumps(shown(value, 80, redactor) if isinstance(value, str) else value, ensure_ascii=False)
    return shown(f"{place} = {text}", 240, redactor)
