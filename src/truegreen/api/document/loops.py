"""References that come back to a schema without going into the value. A validator would never end on them."""

from collections.abc import Iterator

from truegreen.api.document.model import REFERENCE, Schema
from truegreen.api.document.schemas import BRANCHES, name_of, unused_name

_SAME_VALUE = ("not", "if", "then", "else")


def break_loops(schemas: dict[str, Schema]) -> list[str]:
    """Changes the schemas, and returns the names of those that lost a part."""
    if not any(_loops(schemas)):
        return []
    _inherit_from_bases(schemas)
    cut = []
    for name, holder in _loops(schemas):
        del holder["$ref"]
        cut.append(name)
    return cut


def _inherit_from_bases(schemas: dict[str, Schema]) -> None:
    """Where Pet is one of Cat and Dog, and Cat is a Pet and more, Cat gets all of Pet but that choice."""
    for parent, schema in list(schemas.items()):
        if "oneOf" not in schema and "anyOf" not in schema:
            continue
        base, waiting, seen = "", list(map(name_of, _holders(schema))), {parent}
        while waiting:
            if (name := waiting.pop()) in seen:
                continue
            seen.add(name)
            waiting += map(name_of, _holders(schemas[name]))
            for holder in _holders(schemas[name], ("allOf",)):
                if name_of(holder) == parent:
                    base = base or unused_name(f"{parent}.base", schemas)
                    schemas[base] = {key: one for key, one in schema.items() if key not in ("oneOf", "anyOf")}
                    holder["$ref"] = REFERENCE + base


def _loops(schemas: dict[str, Schema]) -> Iterator[tuple[str, Schema]]:
    """Each reference that closes a loop, with the name of the schema that it stands in."""
    is_open: dict[str, bool] = {}
    for start in schemas:
        if start in is_open:
            continue
        is_open[start], trail = True, [(start, list(_holders(schemas[start])))]
        while trail:
            name, holders = trail[-1]
            if not holders:
                is_open[trail.pop()[0]] = False
            elif "$ref" not in (holder := holders.pop()):
                continue
            elif is_open.get(target := name_of(holder)):
                yield name, holder
            elif target not in is_open:
                is_open[target] = True
                trail.append((target, list(_holders(schemas[target]))))


def _holders(schema: Schema, branches: tuple[str, ...] = BRANCHES) -> Iterator[Schema]:
    if "$ref" in schema:
        yield schema
    inner = [one for key in branches for one in schema.get(key, ())]
    if branches == BRANCHES:
        inner += [schema[key] for key in _SAME_VALUE if key in schema]
        inner += schema.get("dependentSchemas", {}).values()
    for one in inner:
        yield from _holders(one, branches)
