"""The changes to a skill's schemas that would break what was written against the old ones.

A schema breaks if it refuses what it took, or drops a property. One of results also breaks if it promises
less. A change that cannot be judged counts as breaking.
"""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from truegreen.bundle.data import DataError, read_json
from truegreen.bundle.folder import Bundle
from truegreen.bundle.schemas import is_schema
from truegreen.core.nested import pointer_steps

_NOTES = frozenset(
    "$schema $id $comment $anchor title description examples default deprecated readOnly writeOnly".split()
)
_LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties", "minContains")
_UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties", "maxContains")
_INNER = ("items", "additionalProperties", "unevaluatedProperties", "unevaluatedItems", "propertyNames")
_DEFINITIONS = ("$defs", "definitions")
_TYPES = frozenset({"null", "boolean", "object", "array", "number", "integer", "string"})
_KNOWN = {
    *_NOTES,
    *_LOWER,
    *_UPPER,
    *_INNER,
    *_DEFINITIONS,
    *"type enum const required properties anyOf allOf".split(),
}
_OF_RESULTS = re.compile(r"(?i)output|finding|result|response|report")


def breaking_changes(old: Bundle, new: Bundle) -> list[str]:
    found = []
    for path in (one for one in old.own_files if is_schema(one) and not one.startswith("evals/")):
        if path not in new.files:
            found.append(f"{path} is gone")
        elif old.text(path) != new.text(path):
            try:
                found += [
                    f"{path}: {one}"
                    for one in breaks(read_json(old.text(path)), read_json(new.text(path)), path)
                ]
            except (DataError, RecursionError, TypeError, AttributeError):
                found.append(f"{path} changed, and cannot be compared")
    return found


def breaks(old: Any, new: Any, path: str) -> list[str]:
    comparison = _Comparison(old, new, bool(_OF_RESULTS.search(path.rpartition("/")[2])))
    return list(dict.fromkeys(comparison.of(old, new, "")))


class _Comparison:
    def __init__(self, old: Any, new: Any, is_of_results: bool) -> None:
        self.roots, self.is_of_results = (old, new), is_of_results
        self.entered: set[tuple[int, int]] = set()

    def of(self, old: Any, new: Any, place: str) -> Iterator[str]:
        if old is False or _same(old, new) or (pair := (id(old), id(new))) in self.entered:
            return
        where = place or "the top level"
        if new is False:
            yield f"{where} is no longer allowed"
            return
        self.entered.add(pair)
        try:
            old, new = (_resolved(one, root) for one, root in zip((old, new), self.roots, strict=True))
            yield from (f"{where} {clause}" for clause in self._of_value(old, new))
            yield from self._of_parts(old, new, place)
        finally:
            self.entered.remove(pair)

    def _of_value(self, old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
        before, after = _types(old), _types(new)
        if before - after:
            yield f"no longer takes the type {', '.join(sorted(before - after))}"
        elif self.is_of_results and after - before:
            yield f"may now have the type {', '.join(sorted(after - before))}"
        was, now = _values(old), _values(new)
        if now is not None and (was is None or was - now):
            yield (
                "now takes only listed values"
                if was is None
                else f"no longer takes {', '.join(sorted(was - now))}"
            )
        for key in (*_LOWER, *_UPPER):
            sign, usual = (1, -math.inf if "imum" in key else 0) if key in _LOWER else (-1, math.inf)
            if sign * new.get(key, usual) > sign * old.get(key, usual):
                yield f"has a stricter {key}: {new[key]}"
        for key in sorted(new.keys() - _KNOWN):
            if not key.startswith("x-") and new[key] != old.get(key, False if key == "uniqueItems" else None):
                yield f"has another {key}"

    def _of_parts(self, old: dict[str, Any], new: dict[str, Any], place: str) -> Iterator[str]:
        def inside(name: str) -> str:
            return f"{place}.{name}" if place else name

        was, now = set(old.get("required", ())), set(new.get("required", ()))
        yield from (f"{inside(name)} is now required" for name in sorted(now - was))
        properties = new.get("properties", {})
        for name, schema in old.get("properties", {}).items():
            if name not in properties:
                yield f"{inside(name)} is gone"
                continue
            if self.is_of_results and name in was - now:
                yield f"{inside(name)} may now be absent"
            yield from self.of(schema, properties[name], inside(name))
        for key in _INNER:
            yield from self.of(
                old.get(key, True), new.get(key, True), f"{place}[]" if key == "items" else inside("*")
            )
        # Other files, and keywords that are compared as they stand, may point to these.
        for key in _DEFINITIONS:
            for name in sorted(old.get(key, {}).keys() & new.get(key, {}).keys()):
                yield from self.of(old[key][name], new[key][name], name)
        for branch in old.get("anyOf", [old]) if "anyOf" in new else ():
            if all(list(self.of(branch, one, place)) for one in new["anyOf"]):
                yield f"{place or 'the top level'} no longer takes one of its forms"
        for branch in new.get("allOf", ()):
            if all(list(self.of(one, branch, place)) for one in old.get("allOf", [old])):
                yield f"{place or 'the top level'} has a new condition"


def _same(old: Any, new: Any) -> bool:
    """The same reference may lead to something else."""
    return bool(old == new) and '"$ref"' not in json.dumps(old)


def _resolved(schema: Any, root: Any) -> dict[str, Any]:
    if schema is True:
        return {}
    address, target = schema.get("$ref", ""), root
    if not re.match(r"#(?:/|$)", address):
        return dict(schema)
    for step in pointer_steps(address):
        target = target.get(step)
    return _resolved(target, root) | {key: value for key, value in schema.items() if key != "$ref"}


def _types(schema: dict[str, Any]) -> set[str]:
    given = schema.get("type", _TYPES)
    types = {given} if isinstance(given, str) else set(given)
    return types | {"integer"} if "number" in types else types


def _values(schema: dict[str, Any]) -> set[str] | None:
    values = [schema["const"]] if "const" in schema else schema.get("enum")
    return None if values is None else {json.dumps(one, sort_keys=True, ensure_ascii=False) for one in values}
