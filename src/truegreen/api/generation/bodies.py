"""The valid body of a request: made up, but for its ids, its credentials and what the settings give."""

from collections.abc import Callable

from msgspec.structs import replace

from truegreen.api.document.model import READING, Operation
from truegreen.api.document.schemas import name_of
from truegreen.api.generation.choices import configured
from truegreen.api.generation.code import (
    Argument,
    Call,
    Listing,
    Mapping,
    Name,
    Node,
    Trail,
    names_in,
    runtime,
)
from truegreen.api.generation.credentials import credential_for
from truegreen.api.generation.fields import Shape, payload_of, shape_in
from truegreen.api.generation.kit import Kit, Request
from truegreen.api.generation.naming import ends_with_id, singular, snake, variable
from truegreen.api.generation.samples import OMITTED, sample
from truegreen.core.nested import value_at

Reference = Callable[[Request, Trail, Shape], Node | None]  # gives the id that a field stands for


def with_body(kit: Kit, request: Request, user: str, reference: Reference) -> Request:
    """`user` is the name that holds the user."""
    operation = request.operation
    if (payload := payload_of(operation)) is None:
        return request
    given, borrowed = kit.choices.of(operation).body, set()

    def known(trail: Trail, shape: Shape, is_required: bool) -> Node | None:
        if (setting := value_at(given, *trail)) is not None and not isinstance(setting, dict):
            return OMITTED
        found = credential_for(kit, user, operation, trail, is_required)
        found = found or _own_id(kit, request, trail, is_required)
        found = found or (reference(request, trail, shape) if is_required else None)
        borrowed.update([trail] if found else [])
        return found

    is_text = payload.encoding == "raw" and shape_in(kit.document, payload.schema).type != "string"
    fields = runtime("sample_file") if is_text else sample(kit.document, payload.schema, "", known)
    fields = _overlaid(fields, configured(given, user)) if given else fields
    lent: dict[Node, str] = {}
    value = _with_arguments(fields, "", lent)
    if not isinstance(fields, Mapping | Listing) or fields == Mapping(()):
        return replace(request, body=fields, fields=fields)
    own = f"{operation.method.lower()}_{kit.resource_name(operation)}"
    wishes = [*filter(None, [snake(name_of(payload.schema))]), own]
    symbol = kit.generator(operation.key, wishes, tuple(Argument(one, "id") for one in lent.values()), value)
    return replace(request, body=Call(symbol, tuple(lent)), fields=fields, borrowed=frozenset(borrowed))


def _own_id(kit: Kit, request: Request, trail: Trail, is_required: bool) -> Node | None:
    """An update leaves the name alone by which the thing will be removed."""
    if request.operation.method in (*READING, "POST") or not request.path:
        return None
    name = list(request.path)[-1]
    links = kit.resources.for_parameter(request.operation, name)[:1]
    keys = {snake(name), *(snake(str(one)) for link in links for one in link.key.trail[-1:])}
    keys |= {"name"} if name.lower().endswith("name") else set()
    if is_required and renames(request.operation):
        return None
    is_last = ends_with_id(request.operation.path)
    if is_last and len(trail) <= 2 and snake(str(trail[-1])) in keys:
        return request.path[name] if is_required else OMITTED
    return None


def _overlaid(made: Node, given: Node) -> Node:
    if not isinstance(made, Mapping) or not isinstance(given, Mapping):
        return given
    entries = dict(made.entries)
    return Mapping(
        tuple((entries | {key: _overlaid(entries.get(key, one), one) for key, one in given.entries}).items())
    )


def _with_arguments(node: Node, name: str, lent: dict[Node, str]) -> Node:
    """A generator cannot see the scene, so what comes from there is passed in."""
    if isinstance(node, Mapping):
        return Mapping(tuple((key, _with_arguments(one, key, lent)) for key, one in node.entries))
    if isinstance(node, Listing):
        return Listing(tuple(_with_arguments(one, singular(snake(name)), lent) for one in node.items))
    if not names_in(node):
        return node
    return Name(lent.setdefault(node, variable(name, lent.values())))


def renames(operation: Operation) -> bool:
    return "rename" in operation.summary.lower()
