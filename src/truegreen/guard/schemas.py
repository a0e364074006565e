"""What a new schema accepts that the old one refused."""

import json
from collections.abc import Iterator
from typing import Any

from truegreen.core.nested import pointer_steps, value_at
from truegreen.testcode.schemas import REMARKS, UNREAD

_LEAST = ("minimum", "minLength", "minItems", "minProperties", "minContains")
_MOST = ("maximum", "maxLength", "maxItems", "maxProperties", "maxContains")
_NAMED = ("$defs", "definitions")
_ALTERNATIVES = ("anyOf", "oneOf")
_OF_THE_REST = {"items": "{}[]", "additionalProperties": "any other field of {}", "contains": "an item of {}"}
_MOST_STEPS = 50_000


def loosening(old: Any, new: Any) -> str | None:
    """The first one, as a clause. What cannot be shown to be as strict counts."""
    try:
        return next(_Comparison(old, new).of(old, new, "the body"), None)
    except (RecursionError, TypeError, AttributeError):
        return None if old == new else "it is written in a way that cannot be compared"


class _Comparison:
    def __init__(self, old: Any, new: Any) -> None:
        self._roots, self._steps = (old, new), 0
        self._open: set[tuple[int, int]] = set()

    def of(self, old: Any, new: Any, place: str) -> Iterator[str]:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise RecursionError
        old, new = (_followed(one, root) for one, root in zip((old, new), self._roots, strict=True))
        if old is True or new is False or (id(old), id(new)) in self._open:
            return
        if old is False:
            yield f"{place} is now allowed"
            return
        self._open.add(pair := (id(old), id(new)))
        try:
            yield from self._alternatives(_plain(old), _plain(new), place)
        finally:
            self._open.discard(pair)

    def _alternatives(self, old: dict[str, Any], new: dict[str, Any], place: str) -> Iterator[str]:
        olds, news = _ways(old), _ways(new)
        for way in news:
            if len(olds) == len(news) == 1:
                yield from self._demands(olds[0], way, place)
                continue
            reasons = [next(self.of(one, way, place), None) for one in olds]
            yield from [str(reasons[0])] * all(reasons)

    def _demands(self, old: dict[str, Any], new: dict[str, Any], place: str) -> Iterator[str]:
        for key, was in old.items():
            now = new.get(key)
            if key in REMARKS or (key.startswith("x-") and key != UNREAD):
                continue
            if key == "properties":
                yield from self._fields(old, new, place)
            elif key in _NAMED:
                kept = (name for name in was if name in (now or ()))
                yield from (found for name in kept for found in self.of(was[name], now[name], name))  # type: ignore[index]
            elif key in _OF_THE_REST and not isinstance(was, list):
                yield from self.of(was, True if now is None else now, _OF_THE_REST[key].format(place))
            elif key == "allOf":
                for part in was:
                    reasons = [next(self.of(part, one, place), None) for one in (*(now or ()), new)]
                    yield from [str(reasons[0])] * all(reasons)
            elif key == "required":
                yield from (
                    f"{_field(place, one)} is no longer required" for one in was if one not in (now or ())
                )
            elif reason := _relaxed(key, was, new):
                yield f"{place} {reason}"

    def _fields(self, old: dict[str, Any], new: dict[str, Any], place: str) -> Iterator[str]:
        was, now = old["properties"], new.get("properties", {})
        for name in was | now:
            a, b = (
                fields.get(name, schema.get("additionalProperties", True))
                for fields, schema in ((was, old), (now, new))
            )
            yield from self.of(a, b, _field(place, name))


def _field(place: str, name: str) -> str:
    return f"{place}.{name}".removeprefix("the body.").removeprefix("the body")


def _followed(schema: Any, root: Any) -> Any:
    """A reference within the file. Another file is compared on its own."""
    target = value_at(schema, "$ref")
    if not (isinstance(target, str) and target.startswith("#/")) or schema.keys() - {
        "$ref",
        *REMARKS,
        *_NAMED,
    }:
        return schema
    found = value_at(root, *pointer_steps(target))
    return schema if found is None else _followed(found, root)


def _plain(schema: Any) -> dict[str, Any]:
    """One spelling for what has several."""
    plain = {} if schema is True else dict(schema)
    if "const" in plain:
        plain["enum"] = [plain.pop("const")]
    if "type" in plain:
        given = plain["type"] if isinstance(plain["type"], list) else [plain["type"]]
        plain["type"] = given + ["null"] * (plain.pop("nullable", False) is True)
    return plain


def _ways(schema: dict[str, Any]) -> list[Any]:
    key = next((key for key in _ALTERNATIVES if key in schema), None)
    if key is None:
        types = schema.get("type", ())
        return (
            [schema | {"type": [one]} if one != "null" else {"type": one} for one in types]
            if types[1:]
            else [schema]
        )
    shared = {name: value for name, value in schema.items() if name not in (key, *REMARKS, *_NAMED)}
    ways = [shared | way if shared else way for way in schema[key]]
    return ways if len(ways) > 1 else ways * 2  # so that the one is read as a schema of its own


def _relaxed(key: str, was: Any, new: dict[str, Any]) -> str | None:
    now = new.get(key)
    if key == "type":
        types = now or [_type_of(one) for one in new.get("enum", ())] or ["anything"]
        more = [one for one in types if one not in was and not (one == "integer" and "number" in was)]
        return f"may now be {more[0]}" if more else None
    if key == "enum":
        more = ["anything"] if now is None else [json.dumps(one) for one in now if one not in was]
        return f"may now be {more[0]}" if more else None
    if key == UNREAD:
        return next((f"is no longer held to {one}" for one in was if one not in (now or ())), None)
    plain = key.removeprefix("exclusive").lower() if key.startswith("exclusive") else key
    if plain in (*_LEAST, *_MOST) and not isinstance(was, bool):
        sign = 1 if plain in _LEAST else -1
        limits = {name: new.get(name) for name in (plain, f"exclusive{plain.capitalize()}")}
        for name, limit in limits.items():
            if limit is None or isinstance(limit, bool):
                continue
            if sign * limit > sign * was or (limit == was and (name == key or key == plain)):
                return None
    elif now == was or was is False:
        return None
    return f"is no longer held to {key} {json.dumps(was)}"


def _type_of(value: object) -> str:
    names = {str: "string", bool: "boolean", int: "integer", float: "number", dict: "object", list: "array"}
    return names.get(type(value), "null")
