"""Arranges what a request needs: its parents first, then its data. Each test and each helper has a scene."""

import re
from collections.abc import Callable
from typing import Any, Protocol

from msgspec.structs import replace

from truegreen.api.document.finding import operation_named
from truegreen.api.document.model import READING, Operation, Parameter
from truegreen.api.document.schemas import name_of
from truegreen.api.generation.auth import PASSWORD, USERNAME, foreign_scheme, takes_password
from truegreen.api.generation.choices import configured
from truegreen.api.generation.code import (
    CLIENT,
    NOTHING,
    SETUP_CLIENT,
    Argument,
    Attr,
    Call,
    Const,
    Do,
    Fake,
    Let,
    Listing,
    Lookup,
    Mapping,
    Name,
    Node,
    Trail,
    after_test,
    names_in,
    runtime,
    value_at,
)
from truegreen.api.generation.fields import Shape, levels_of, payload_of, shape_in
from truegreen.api.generation.kit import Kit, Request, Unreachable
from truegreen.api.generation.naming import nouns_of, parameters_in, singular, snake, variable
from truegreen.api.generation.resources import Key, Link, Resource, base_of
from truegreen.api.generation.samples import OMITTED, NoSample, bounds_of, sample, text_for
from truegreen.core.errors import InputError

Reader = Callable[[Key], Node]  # gives an id of something that was made
SENT = Key("sent", "sent", ())
_USER_NOUNS = ("user", "account", "customer", "profile")
_SIGN_UP_NAMES = {PASSWORD: "password", r"e?_?mail(?:_address)?": "email", USERNAME: "username"}
_FAR_ID = 999_999_999


class Supplier(Protocol):
    def supply(self, scene: "Scene", resource: Resource) -> Reader: ...


class Scene:
    def __init__(self, kit: Kit, supplier: Supplier, user: str = "user") -> None:
        self.kit, self.supplier, self.user = kit, supplier, user
        self.steps: list[Node] = []
        self.made: dict[Resource, Reader] = {}
        self.taken: list[str] = []
        self._called: set[str] = set()

    def new_name(self, wish: str) -> str:
        self.taken.append(variable(wish, self.taken))
        return self.taken[-1]

    def keep(self, name: str, value: Node) -> Name:
        self.steps.append(Let(name, value))
        return Name(name)

    def need(self, resource: Resource) -> Reader:
        if resource not in self.made:
            before = len(self.steps), dict(self.made)
            try:
                self.made[resource] = self.supplier.supply(self, resource)
            except Unreachable:
                self.steps[before[0] :], self.made = [], before[1]
                raise
        return self.made[resource]

    def request(self, operation: Operation, unknown: dict[str, Shape] | None = None) -> Request:
        """The parameters in `unknown` name nothing that exists."""
        kit, settings = self.kit, self.kit.choices.of(operation)
        account = kit.account(operation)
        if operation is not kit.auth.log_in and (name := foreign_scheme(operation, kit.auth, kit.document)):
            raise Unreachable(
                f"it needs the security scheme {name}, which the suite does not use; see [api.auth]"
            )
        request = Request(operation, account, {}, ids={})
        try:
            for name in dict.fromkeys(parameters_in(operation.path)):
                is_unknown = unknown and name in unknown
                value = (
                    _unknown_id(unknown[name], name)
                    if unknown and is_unknown
                    else self._parameter(request, name)
                )
                is_plain = isinstance(value, Const | Attr | Lookup | Name) or (
                    isinstance(value, Call) and value.waits
                )
                wish = f"unknown {name}" if is_unknown else name
                request.path[name] = (
                    value if is_plain and not is_unknown else self.keep(self.new_name(wish), value)
                )
            for earlier in () if unknown else settings.after:
                self._call_first(operation, earlier)
            query, headers = (self._extras(request, place) for place in ("query", "header"))
            return self._with_body(replace(request, query=query, headers=headers))
        except NoSample as error:
            raise Unreachable(f"{error}; give its value in [api.operations]") from error

    def call(self, request: Request, client: Node = CLIENT, token: Node | None = None) -> Call:
        """By default with the token of the account that the operation is for."""
        if token is None and request.account != "none":
            token = Attr(Name(request.account), "token")
        elif (
            token is None
            and request.operation is self.kit.auth.log_in
            and not takes_password(self.kit.document, request.operation)
        ):
            token = runtime("basic_token", Name(self.user))
        named = [(key, one) for key, one in (("query", request.query), ("headers", request.headers)) if one]
        arguments = [client, *request.path.values(), *filter(None, [request.body]), token or NOTHING]
        return Call(self.kit.client(request.operation), tuple(arguments), tuple(named), waits=True)

    def named_body(self, request: Request, name: str) -> Request:
        return replace(request, body=self.keep(name, request.body)) if request.body else request

    def removal(self, resource: Resource, reader: Reader) -> list[Node]:
        """The step that deletes it after the test, where that takes nothing new."""
        for operation in self.kit.resources.removals_of(resource):
            trial = Scene(self.kit, NothingNew(), self.user)
            trial.made = self.made | {resource: reader}
            trial._called = set(self.kit.choices.of(operation).after)
            try:
                request = trial.request(operation)
            except Unreachable:
                continue
            last = request.ids.get(parameters_in(operation.path)[-1])
            if isinstance(last, Link) and last.resource is resource and not trial.steps:
                return [after_test(trial.call(request, SETUP_CLIENT))]
        return []

    def _call_first(self, operation: Operation, named: str) -> None:
        if named in self._called:
            return
        self._called.add(named)
        try:
            earlier = operation_named(self.kit.document, named)
        except InputError as error:
            raise InputError(f"`after` in [api.operations]: {error}") from error
        if earlier is operation:
            return
        if resource := self.kit.resources.made_by(earlier):
            self.need(resource)
        else:
            call = self.call(self.request(earlier), SETUP_CLIENT)
            self.steps.append(Do(runtime("succeeded", call)))

    def _parameter(self, request: Request, name: str) -> Node:
        operation, kit = request.operation, self.kit
        if name in (given := kit.choices.of(operation).path):
            return configured(given[name], self.user)
        schemas = (one.schema for one in operation.parameters if one.place == "path" and one.name == name)
        shape = shape_in(kit.document, next(schemas, {}))
        if shape.options or "default" in shape.facts:
            return Const(shape.facts.get("default", next(iter(shape.options), None)))
        if operation is kit.auth.sign_up:
            return Attr(Name(self.user), "username")
        links = kit.resources.for_parameter(operation, name)
        own = kit.resources.made_by(operation)
        is_own = bool(
            own and own.manner == "chosen" and name not in parameters_in(_up_to_ids(operation.path))
        )
        if is_own and own:  # only something of another kind can lend it its id
            links = [
                one
                for one in links
                if one.resource.noun != own.noun or not (own.takes_new_ids or one.is_direct)
            ]
        is_made = any(one.is_direct and one.resource.manner != "listed" for one in links)
        if not is_made and (user := self._user_id(operation, name, shape, bool(links))):
            request.ids[name] = shape
            return user
        may_be_new = is_own and own and own.takes_new_ids
        try:
            request.ids[name], value = self._linked(links, f"{{{name}}}", f'path = {{ {name} = "…" }}')
        except Unreachable:
            if not may_be_new:
                raise
            return sample(kit.document, shape.facts, "name")
        return value

    def _linked(self, links: list[Link], what: str, setting: str) -> tuple[Link, Node]:
        # What the scene already holds comes first, so that all ids of a request agree.
        alike = {one.resource: one for one in reversed(links) if one.is_direct == links[0].is_direct}
        held = [alike[one] for one in reversed(self.made) if one in alike]
        causes = []
        for link in [*held, *links[:3]]:
            try:
                return link, self.need(link.resource)(link.key)
            except Unreachable as error:
                causes.append(f"{what} comes from {link.resource.operation.key}, but {error}")
        raise Unreachable(causes[0] if causes else f"no operation creates {what}; set `{setting}` for it")

    def _user_id(self, operation: Operation, name: str, shape: Shape, has_links: bool) -> Node | None:
        auth, word = self.kit.auth, snake(name)
        before = operation.path.partition(f"{{{name}}}")[0]
        is_under_users = f"{{{name}}}" in operation.path and (
            singular("".join(nouns_of(before)[-1:])) in _USER_NOUNS and before.rstrip("/")[-1:] != "}"
        )
        is_users = re.fullmatch(rf"{USERNAME}|(?:{'|'.join(_USER_NOUNS)})_id", word) or (
            word == "owner" and not has_links
        )
        if auth.scheme is None or not (is_users or is_under_users):
            return None
        is_chosen = bool(
            auth.sign_up
            and parameters_in(auth.sign_up.path)
            and base_of(auth.sign_up.path) == base_of(before)
        )
        if not is_chosen and (shape.type == "integer" or re.search(r"(?:^|_)(?:uu)?id$", word)):
            return (
                Attr(Name(self.user), "id") if auth.user_id and auth.sign_up and self.user == "user" else None
            )
        return Attr(Name(self.user), "email" if word == "email" else "username")

    def _extras(self, request: Request, place: str) -> Node | None:
        settings = self.kit.choices.of(request.operation)
        given = settings.query if place == "query" else settings.headers
        values = {key: configured(one, self.user) for key, one in given.items()}
        for one in request.operation.parameters:
            if one.place == place and one.required and one.name not in values and not self._is_automatic(one):
                shape = shape_in(self.kit.document, one.schema)
                found = self._reference(request, (one.name,), shape)
                values[one.name] = found or sample(self.kit.document, one.schema, one.name)
        return Mapping(tuple(values.items())) if values else None

    def _is_automatic(self, parameter: Parameter) -> bool:
        scheme = self.kit.auth.scheme
        own = ("accept", "content-type", "authorization", scheme.parameter.lower() if scheme else "")
        return parameter.name.lower() in own

    def _reference(self, request: Request, trail: Trail, shape: Shape) -> Node | None:
        """The id for a required field that names something else."""
        name = next((step for step in reversed(trail) if isinstance(step, str)), "")
        if shape.type not in ("string", "integer") or shape.options or not name:
            return None
        if same := next((one for key, one in request.path.items() if snake(key) == snake(name)), None):
            return same
        links = self.kit.resources.for_field(request.operation, trail, shape)
        is_id = re.search(r"_ids?$", snake(name)) and (shape.type == "integer" or shape.format == "uuid")
        if not links and re.fullmatch(r"(?:user|customer|owner|author|account)_id", snake(name)):
            return self._user_id(request.operation, "user_id", shape, False)
        if not links and (not is_id or shape.may_be_null):
            return Const(None) if is_id else None
        return self._linked(links, f"`{name}`", f"body = {{ {name} = … }}")[1]

    def _with_body(self, request: Request) -> Request:
        kit, operation = self.kit, request.operation
        if (payload := payload_of(operation)) is None:
            return request
        given, borrowed = kit.choices.of(operation).body, set()

        def known(trail: Trail, shape: Shape, is_required: bool) -> Node | None:
            if (setting := _setting_at(given, trail)) is not None and not isinstance(setting, dict):
                return OMITTED
            found = self._credential(operation, trail, is_required) or self._own_id(
                request, trail, is_required
            )
            found = found or (self._reference(request, trail, shape) if is_required else None)
            borrowed.update([trail] if found else [])
            return found

        is_text = payload.encoding == "raw" and shape_in(kit.document, payload.schema).type != "string"
        fields = runtime("sample_file") if is_text else sample(kit.document, payload.schema, "", known)
        fields = _overlaid(fields, configured(given, self.user)) if given else fields
        lent: dict[Node, str] = {}
        value = _with_arguments(fields, "", lent)
        if not isinstance(fields, Mapping | Listing) or fields == Mapping(()):
            return replace(request, body=fields, fields=fields)
        own = f"{operation.method.lower()}_{kit.resource_name(operation)}"
        wishes = [*filter(None, [snake(name_of(payload.schema))]), own]
        symbol = kit.generator(
            operation.key, wishes, tuple(Argument(one, "id") for one in lent.values()), value
        )
        return replace(request, body=Call(symbol, tuple(lent)), fields=fields, borrowed=frozenset(borrowed))

    def _credential(self, operation: Operation, trail: Trail, is_required: bool) -> Node | None:
        auth, word = self.kit.auth, snake(str(trail[-1]))
        if operation not in (auth.sign_up, auth.log_in):
            is_present = auth.scheme and is_required and re.fullmatch(r"(?:current|old)_password", word)
            return Attr(Name(self.user), "password") if is_present else None
        what = next((one for pattern, one in _SIGN_UP_NAMES.items() if re.fullmatch(pattern, word)), None)
        if what == "username" and operation is auth.log_in and auth.sign_up and not _has_username(self.kit):
            what = "email"
        return Attr(Name(self.user), what) if what and not word.startswith(("must_", "send_")) else None

    def _own_id(self, request: Request, trail: Trail, is_required: bool) -> Node | None:
        """An update leaves the name alone by which the thing will be removed."""
        if request.operation.method in (*READING, "POST") or not request.path:
            return None
        name, link = list(request.path)[-1], request.ids.get(list(request.path)[-1])
        keys = {
            snake(name),
            *(snake(str(one)) for one in (link.key.trail[-1:] if isinstance(link, Link) else ())),
        }
        is_last = request.operation.path.rstrip("/").endswith("}")
        if is_last and len(trail) <= 2 and snake(str(trail[-1])) in keys:
            return request.path[name] if is_required else OMITTED
        return None


class NothingNew:
    def supply(self, scene: Scene, resource: Resource) -> Reader:
        raise Unreachable


def reader_of(request: Request, response: Node) -> Reader:
    """Of what this request makes. Its body must have a name."""

    def read(key: Key) -> Node:
        if key.source == "path":
            return request.path[str(key.trail[0])]
        if key.source == "sent" and request.body and value_at(request.fields, key.trail):
            return Lookup(request.body, key.trail) if key.trail else request.body
        return (
            runtime("location_in", response)
            if key.source == "location"
            else runtime("id_in", response, *key.trail)
        )

    return read


def _up_to_ids(path: str) -> str:
    return re.sub(r"(?:/[^/]*\{[^{}]+\}[^/]*)+/?$", "", path)


def _has_username(kit: Kit) -> bool:
    sign_up = kit.auth.sign_up
    if sign_up is None or parameters_in(sign_up.path):
        return True
    return "username" in credentials_of(kit)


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


def _unknown_id(shape: Shape, name: str) -> Node:
    if shape.type in ("integer", "number"):
        return Const(int(min(bounds_of(shape)[1] or _FAR_ID, _FAR_ID)))
    if shape.format == "uuid":
        return Fake("uuid")
    return text_for(replace(shape, facts=shape.facts | {"examples": [], "default": None}), "name")


def _setting_at(given: Any, trail: Trail) -> Any:
    for step in trail:
        given = given.get(step) if isinstance(given, dict) else None
    return given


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
