"""The helpers that create what a test needs, and remove it afterwards."""

from collections.abc import Iterable

import msgspec

from truegreen.api.generation.code import (
    ACCOUNTS,
    RESPONSE,
    SETUP,
    SETUP_CLIENT,
    Argument,
    Attr,
    Call,
    Do,
    Function,
    Let,
    Name,
    Node,
    Record,
    Return,
    Symbol,
    names_in,
    nodes_in,
    runtime,
)
from truegreen.api.generation.fields import answer_of, first_item
from truegreen.api.generation.kit import Kit, Request, Unreachable
from truegreen.api.generation.naming import variable
from truegreen.api.generation.resources import Key, Resource
from truegreen.api.generation.scene import Reader, Scene, reader_of


class Helper(msgspec.Struct):
    symbol: Symbol
    request: Request
    steps: list[Node]
    removal: list[Node]
    parents: dict[Resource, str]  # by the names of its arguments
    keys: dict[str, Key]  # that anyone reads

    def used(self, names: Iterable[str]) -> list[str]:
        return [one for one in names if one in names_in([self.steps, self.removal])]


class Helpers:
    """Supplies a test's scene by calling helpers, which it writes on first use."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._written: dict[Resource, Helper | Unreachable] = {}
        self._keys: dict[Resource, dict[str, Key]] = {}

    def supply(self, scene: Scene, resource: Resource) -> Reader:
        return self.another(scene, resource, resource.titles[0])

    def another(self, scene: Scene, resource: Resource, name: str) -> Reader:
        helper = self.of(resource)
        needed = {own: scene.need(one)(_WHOLE) for one, own in helper.parents.items()}
        parents = [needed[one] for one in helper.used(needed)]
        call = Call(helper.symbol, (SETUP, *map(Name, helper.used(ACCOUNTS)), *parents), waits=True)
        return self.reader(resource, scene.keep(scene.new_name(name), call))

    def reader(self, resource: Resource, holder: Node) -> Reader:
        keys = self._keys.setdefault(resource, {})

        def read(key: Key) -> Node:
            if key is _WHOLE:
                return holder
            same = (name for name, one in keys.items() if (one.source, one.trail) == (key.source, key.trail))
            name = next(same, None) or (key.name if key.name not in keys else variable(key.name, keys))
            keys[name] = key
            return Attr(holder, name)

        return read

    def of(self, resource: Resource) -> Helper:
        if resource not in self._written:
            self._written[resource] = Unreachable("that needs the same in turn")
            try:
                self._written[resource] = self._write(resource)
            except Unreachable as error:
                self._written[resource] = error
        if isinstance(found := self._written[resource], Unreachable):
            raise Unreachable(str(found))
        return found

    def may_skip(self, resource: Resource) -> bool:
        """It is only listed, or made from something that is, and the list may be empty."""
        return resource.manner == "listed" or any(map(self.may_skip, self.of(resource).parents))

    def _write(self, resource: Resource) -> Helper:
        kit, operation, passed = self._kit, resource.operation, _PassedIn(self)
        scene = Scene(kit, passed)
        request = scene.named_body(scene.request(operation), "sent")
        scene.keep(RESPONSE.id, scene.call(request, SETUP_CLIENT))
        is_listed = resource.manner == "listed"
        if is_listed:
            items = first_item(kit.document, answer_of(operation))[0][0][:-1]
            scene.steps.append(Do(runtime("skip_if_empty", RESPONSE, *items)))
        removal = [] if is_listed else scene.removal(resource, self.reader(resource, Name("made")))
        verb = "find" if is_listed else "create"
        name = kit.names.of("helper", operation.key, [f"{verb}_{one}" for one in resource.titles])
        keys = self._keys.setdefault(resource, {})
        return Helper(kit.symbol("helpers", name), request, scene.steps, removal, passed.names, keys)

    def functions(self) -> dict[Symbol, Function]:
        """Ask last, when it is known which ids the tests read."""
        return {one.symbol: _function(one) for one in self._written.values() if isinstance(one, Helper)}


_WHOLE = Key("", "answer", ())


class _PassedIn:
    """Inside a helper, each parent is an argument."""

    def __init__(self, helpers: Helpers) -> None:
        self._helpers = helpers
        self.names: dict[Resource, str] = {}

    def supply(self, scene: Scene, resource: Resource) -> Reader:
        self._helpers.of(resource)
        self.names[resource] = scene.new_name(resource.titles[0])
        return self._helpers.reader(resource, Name(self.names[resource]))

    def another(self, scene: Scene, resource: Resource, name: str) -> Reader:
        return self._helpers.another(scene, resource, name)


def _function(helper: Helper) -> Function:
    read = reader_of(helper.request, RESPONSE)
    record = Record(tuple((name, read(key)) for name, key in sorted(helper.keys.items())))
    steps = list(helper.steps)
    if RESPONSE.id not in names_in(record) and isinstance(call := steps[-1], Let):
        steps[-1] = Do(runtime("succeeded", call.value))
    steps += (
        [Let("made", record), *helper.removal, Return(Name("made"))] if helper.removal else [Return(record)]
    )
    read_of = [node for node in nodes_in(steps) if isinstance(node, Attr)]
    parents = [
        Argument(name, "made", tuple(sorted({one.name for one in read_of if one.base == Name(name)})))
        for name in helper.used(helper.parents.values())
    ]
    arguments = (
        Argument("setup", "setup"),
        *(Argument(one, "account") for one in helper.used(ACCOUNTS)),
        *parents,
    )
    return Function(helper.symbol.name, arguments, tuple(steps))
