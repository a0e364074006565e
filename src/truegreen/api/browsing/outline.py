"""A schema as a tree of fields: references resolved, each part shown once, down to a depth."""

import re
from typing import Any

import msgspec

from truegreen.api.browsing.model import Field
from truegreen.api.document.model import Document, Schema
from truegreen.api.document.schemas import ANNOTATIONS, flattened, name_of, types_of
from truegreen.api.document.showing import shown
from truegreen.core.redaction import MASK, is_secret_name

_RULES = (
    "format enum const minimum exclusiveMinimum maximum exclusiveMaximum multipleOf minLength maxLength "
    "pattern minItems maxItems uniqueItems minProperties maxProperties default readOnly writeOnly deprecated"
).split()
_FEW_OPTIONS = 5  # these cost no depth
_DEEPEST = 50  # nor do lists, and references can chain them without end
_MOST_IN_ALL = 1_000
_MOST_FIELDS, _MOST_CHOICES, _LONGEST_VALUE, _LONGEST_DESCRIPTION = 150, 15, 60, 100
EVERYTHING = 100_000


class Shape(msgspec.Struct, frozen=True):
    """A value with its lists and its `| null` taken off."""

    type: str
    outer: Schema
    core: Schema
    items: list[Schema]  # of each level of lists

    @property
    def properties(self) -> dict[str, Schema]:
        found = {f"[{at}]": one for at, one in enumerate(self.core.get("prefixItems", ()))}
        found |= self.core.get("properties", {})
        found |= {f"/{pattern}/": one for pattern, one in self.core.get("patternProperties", {}).items()}
        others = self.core.get("additionalProperties")
        return found | {"{key}": others} if isinstance(others, dict) and others else found

    @property
    def options(self) -> list[Schema]:
        return [*self.core.get("oneOf", ()), *self.core.get("anyOf", ())]

    @property
    def is_a_level(self) -> bool:
        return bool(self.properties) or len(self.options) > _FEW_OPTIONS


def shape_of(document: Document, schema: Schema) -> Shape:
    before, after, layers, names = "", "", list[Schema](), set()
    while True:
        name, flat, is_nullable = _unwrapped(document, schema)
        layers.append(flat)
        kinds = [one for one in types_of(flat) if one != "null"] or types_of(flat)
        after += " | null" * (is_nullable and kinds != ["null"] and len(layers) == 1)
        is_list = kinds in (["array"], []) and flat.get("items") and "prefixItems" not in flat
        if not is_list or name in names or len(layers) > _DEEPEST:
            break
        names |= {name} - {""}
        before, schema = f"{before}array of ", flat["items"]
    is_object = not flat.keys().isdisjoint(("properties", "additionalProperties", "patternProperties"))
    has_parts = is_object or not flat.keys().isdisjoint(("oneOf", "anyOf", "items"))
    plain = " | ".join(kinds) or ("object" if is_object else "one of" if has_parts else "any")
    label = "nothing" if flat.get("not") == {} else shown(name, 80) if name and has_parts else plain
    label += " | null" * (is_nullable and bool(before) and kinds != ["null"])
    label = f"({label})" if before and " | " in label else label
    return Shape(before + label + after, layers[0], flat, layers[1:])


def _unwrapped(document: Document, schema: Schema) -> tuple[str, Schema, bool]:
    """Its name, its top level, and whether it may be null."""
    name, flat, is_nullable = _name(schema), flattened(document, schema), False
    for _ in range(_DEEPEST):
        key = "anyOf" if "anyOf" in flat else "oneOf"
        others = [one for one in flat.get(key, ()) if one.get("type") != "null"]
        is_nullable = is_nullable or len(others) < len(flat.get(key, ()))
        if len(others) > 1 and all(list(one) == ["type"] for one in others):
            kinds = dict.fromkeys(kind for one in others for kind in types_of(one))
            flat = {k: v for k, v in flat.items() if k != key} | {"type": list(kinds)}
            break
        if len(others) != 1:
            flat = flat | {key: others} if others else flat
            break
        name = name or _name(others[0])
        flat = flattened(document, {"allOf": [{k: v for k, v in flat.items() if k != key}, others[0]]})
    return name, flat, is_nullable or "null" in types_of(flat)


def _name(schema: Schema) -> str:
    parts = [one for one in schema.get("allOf", ()) if not set(one) <= set(ANNOTATIONS)]
    return name_of(schema) or (name_of(parts[0]) if len(parts) == 1 and "properties" not in schema else "")


class Outliner:
    def __init__(self, document: Document, is_full: bool) -> None:
        self._document, self._is_full = document, is_full
        self._shown: dict[bytes, tuple[str, int]] = {}
        self._open: list[bytes] = []
        self.count = 0
        self.deeper: list[str] = []

    def copy(self) -> "Outliner":
        other = Outliner(self._document, self._is_full)
        other._shown, other.count, other.deeper = dict(self._shown), self.count, list(self.deeper)
        return other

    def field(self, name: str, schema: Schema, place: str, depth: int, is_required: bool = False) -> Field:
        """`place` is how --field names it, and `depth` the levels of fields to show under it."""
        self.count += 1
        shape = shape_of(self._document, schema)
        description = shown(shape.outer.get("description", ""), self.most(_LONGEST_DESCRIPTION))
        field = Field(shown(name, 120), shape.type, is_required, self._rules(name, shape), description)
        if not shape.properties and not shape.options:
            return field
        key = msgspec.json.encode([shape.properties, shape.options, shape.core.get("required")])
        earlier, earlier_depth = self._shown.get(key, ("", -1))
        if key in self._open:
            field.cut = "cycle"
        elif earlier_depth >= depth:
            field.cut, field.same_as = "repeated", shown(earlier)
        elif (
            (depth < 1 and shape.is_a_level)
            or len(self._open) > _DEEPEST
            or self.count > self.most(_MOST_IN_ALL)
        ):
            field.cut = "depth"
            self.deeper.append(shown(place))
        else:
            cuts = len(self.deeper)
            self._open.append(key)
            self._add_parts(field, shape, place, depth)
            self._open.pop()
            self._shown[key] = place, depth if len(self.deeper) > cuts else EVERYTHING
        return field

    def _add_parts(self, field: Field, shape: Shape, place: str, depth: int) -> None:
        required, most = set(shape.core.get("required", ())), self.most(_MOST_FIELDS)
        # Where not all fit, no required one is among those that go.
        kept = set(sorted(shape.properties, key=lambda name: name not in required)[:most])
        field.fields = [
            self.field(name, one, f"{place}.{name}", depth - 1, name in required)
            for name, one in shape.properties.items()
            if name in kept
        ]
        field.options = [
            self.field(str(number), one, f"{place}.{number}", depth - (len(shape.options) > _FEW_OPTIONS))
            for number, one in enumerate(shape.options[:most], 1)
        ]
        field.more_fields = (
            len(shape.properties) + len(shape.options) - len(field.fields) - len(field.options)
        )

    def _rules(self, name: str, shape: Shape) -> dict[str, Any]:
        rules: dict[str, Any] = {}
        for layer in (*reversed(shape.items), shape.outer):
            rules |= {key: layer[key] for key in _RULES if key in layer}
        if shape.core.get("additionalProperties") is False:
            rules["additionalProperties"] = False
        properties = shape.properties
        if unlisted := [one for one in shape.core.get("required", ()) if one not in properties]:
            rules["required"] = unlisted
        if "examples" in shape.outer and "enum" not in rules and shape.type != "boolean":
            example = shape.outer["examples"][0]
            if self._is_full or len(msgspec.json.encode(example)) <= _LONGEST_VALUE:
                rules["example"] = example
        if len(choices := rules.get("enum", ())) > (most := self.most(_MOST_CHOICES)):
            rules |= {"enum": choices[:most], "moreChoices": len(choices) - most}
        is_secret = "enum" not in rules and (_holds_secret(name) or rules.get("format") == "password")
        return {
            key: self._masked(value, is_secret and key in ("default", "example", "const"))
            for key, value in rules.items()
        }

    def _masked(self, value: Any, is_secret: bool, depth: int = 0) -> Any:
        if isinstance(value, str):
            return MASK if is_secret and value else shown(value, self.most(4 * _LONGEST_VALUE))
        if isinstance(value, list | dict) and depth > _DEEPEST:
            return "…"
        if isinstance(value, list):
            return [self._masked(one, is_secret, depth + 1) for one in value[: self.most(_MOST_FIELDS)]]
        if isinstance(value, dict):
            return {
                shown(key): self._masked(one, is_secret or _holds_secret(key), depth + 1)
                for key, one in list(value.items())[: self.most(_MOST_FIELDS)]
            }
        return value

    def most(self, usual: int) -> int:
        return EVERYTHING if self._is_full else usual


def _holds_secret(name: str) -> bool:
    return is_secret_name(name) and not re.search(r"(?i)(?:type|url|uri|_at|_in)$", name)
