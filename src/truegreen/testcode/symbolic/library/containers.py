"""Methods of lists and mappings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from truegreen.testcode import terms
from truegreen.testcode.symbolic import browser, members, operators
from truegreen.testcode.symbolic.library import texts
from truegreen.testcode.symbolic.values import Arguments, Fields, Items, Promise, Unknown, Value, plain
from truegreen.testcode.terms import Term

if TYPE_CHECKING:
    from truegreen.testcode.symbolic.machine import Machine

LOOPING = ("forEach", "map")


def of_list(machine: Machine, receiver: Value, name: str, given: Arguments) -> Value:
    many = members.iterable(machine, receiver)
    if name in LOOPING:
        return _mapped(machine, many, name, given)
    if not isinstance(many, Items):
        raise Unknown
    if name in ("push", "append", "add", "extend"):
        added = members.iterable(machine, given.get(0)) if name == "extend" else Items(given.values)
        for value in added.items[:] if isinstance(added, Items) else [terms.operation("...", added)]:
            machine.append(many, value)
        return terms.UNDEFINED
    if name in ("pop", "shift", "unshift", "insert", "splice", "remove", "clear", "reverse", "sort"):
        return _edited(machine, many, name, given)
    if not many.is_exact:
        raise Unknown
    if name in ("filter", "find", "some", "every", "findIndex"):
        return _searched(machine, many, name, given)
    if name == "join":
        return texts.interleaved(
            machine, many, machine.freeze(given.get(0)) if given.values else terms.const(",")
        )
    if name == "at":
        return members.item(machine, many, given.get(0))
    if name in ("includes", "has"):
        return operators.operate(machine, "in", [given.get(0), many], given.site)
    if name in ("indexOf", "index"):
        return terms.const(plain(many).index(plain(given.get(0))), given.site)
    if name == "reduce":
        total, *rest = [*given.values[1:], *many.items]
        for item in rest:
            total = machine.apply(given.get(0), given.site, total, item)
        return total
    return Items(_derived(machine, many, name, given), many.site, len(machine.guards))


def _derived(machine: Machine, many: Items, name: str, given: Arguments) -> list[Value]:
    if name == "slice":
        return many.items[slice(*[*map(plain, given.values), None, None][:3])]
    if name in ("entries", "keys"):
        numbers = [terms.const(position) for position in range(len(many.items))]
        return (
            [*numbers]
            if name == "keys"
            else [Items([n, item]) for n, item in zip(numbers, many.items, strict=True)]
        )
    if name in ("copy", "values"):
        return many.items[:]
    mapped = _mapped(machine, many, "map", given).items if name == "flatMap" else []
    nested = {"concat": [many, *given.values], "flat": many.items, "flatMap": mapped}[name]
    return [item for one in nested for item in (one.items if isinstance(one, Items) else [one])]


def _mapped(machine: Machine, many: Value, name: str, given: Arguments) -> Items:
    made, turns = Items([], given.site, len(machine.guards)), iter(range(terms.LARGEST))

    def turn(item: Value) -> None:
        position = [terms.const(next(turns, 0))] * (not isinstance(given.get(0), Term))
        result = machine.apply(given.get(0), given.site, item, *position)
        if name == "forEach":
            browser.record_unknown(machine, result, given.site, is_awaited=False)
        elif isinstance(result, Promise):
            made.items.append(result)
        else:
            machine.append(made, result)

    machine.for_each(many, turn, given.site)
    return made


def _searched(machine: Machine, many: Items, name: str, given: Arguments) -> Value:
    verdicts = [
        operators.truth(machine, machine.apply(given.get(0), given.site, item, terms.const(position)))
        for position, item in enumerate(many.items)
    ]
    if None in verdicts:
        raise Unknown
    kept = [item for item, verdict in zip(many.items, verdicts, strict=True) if verdict]
    if name == "filter":
        return Items(kept, given.site, len(machine.guards))
    if name == "find":
        return kept[0] if kept else terms.UNDEFINED
    answers = {
        "some": any(verdicts),
        "every": all(verdicts),
        "findIndex": verdicts.index(True) if kept else -1,
    }
    return terms.const(answers[name], given.site)


def _edited(machine: Machine, many: Items, name: str, given: Arguments) -> Value:
    is_sure, items = many.is_exact and not machine.condition_since(many.depth), machine.edited(many)
    try:
        if name == "sort" and many.is_exact and len(items) < 2:
            return many
        if not is_sure or (name == "sort" and (given.values or given.named)):
            raise Unknown
        return _edit(many, name, given)
    except (Unknown, TypeError, ValueError, IndexError):
        after = terms.call(machine.freeze(many), name, map(machine.freeze, given.values), given.site)
        items[:] = [terms.operation("...", after)]
        return after


def _edit(many: Items, name: str, given: Arguments) -> Value:
    items = many.items
    if name in ("pop", "shift"):
        return items.pop(0 if name == "shift" else plain(given.get(0)) if given.values else -1)
    if name == "remove":
        del items[plain(many).index(plain(given.get(0)))]
    elif name == "splice":
        start = plain(given.get(0))
        items[start : start + plain(given.get(1)) if len(given.values) > 1 else None] = given.values[2:]
    elif name == "insert":
        items.insert(plain(given.get(0)), given.get(1))
    elif name == "sort":
        items[:] = sorted(items, key=plain)
    else:
        items[:] = {"unshift": given.values + items, "clear": [], "reverse": items[::-1]}[name]
    return many


def entries(machine: Machine, fields: Value, part: str) -> Value:
    if not isinstance(fields, Fields) or fields.rest:
        raise Unknown
    keys, values = members.keys_of(fields), [machine.force(value) for value in fields.values.values()]
    pairs: list[Value] = [Items([key, value]) for key, value in zip(keys, values, strict=True)]
    return Items({"keys": keys, "values": values}.get(part, pairs), fields.site, len(machine.guards))


def of_mapping(machine: Machine, fields: Fields, name: str, given: Arguments) -> Value:
    if name in ("items", "entries", "keys", "values"):
        return entries(machine, fields, name)
    if name == "copy":
        return Fields(
            dict(fields.values), fields.site, len(machine.guards), rest=fields.rest, keys=fields.keys
        )
    if name == "update":
        for source in (*given.values, Fields(given.named)):
            members.spread_into(machine, fields, source)
        return terms.NULL
    if name == "set":
        members.set_item(machine, fields, given.get(0), given.get(1))
        return fields
    key = terms.spelled(plain(machine.freeze(given.get(0))))
    if fields.rest and key not in fields.values:
        raise Unknown
    if name in ("has", "hasOwnProperty"):
        return terms.const(key in fields.values)
    found = fields.values.get(key, given.values[1] if len(given.values) > 1 else terms.NULL)
    if name in ("pop", "setdefault"):
        machine.put(fields.values, key, terms.UNDEFINED if name == "pop" else found, fields.depth)
    elif name != "get":
        raise Unknown
    return found


def exact(machine: Machine, value: Value) -> list[Value]:
    many = members.iterable(machine, value)
    if isinstance(many, Term) or not many.is_exact:
        raise Unknown
    return many.items
