"""Arranges what a request needs: its parents first, then its data. Each test and each helper has a scene."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from msgspec.structs import replace

from truegreen.api.document.finding import operation_named
from truegreen.api.document.model import Operation, Parameter
from truegreen.api.generation.auth import USERNAME, foreign_scheme, takes_password
from truegreen.api.generation.bodies import with_body
from truegreen.api.generation.choices import configured
from truegreen.api.generation.code import (
    CLIENT,
    NOTHING,
    SETUP_CLIENT,
    Attr,
    Call,
    Const,
    Do,
    Fake,
    Let,
    Lookup,
    Mapping,
    Name,
    Node,
    Trail,
    after_test,
    runtime,
    value_at,
)
from truegreen.api.generation.fields import Shape, parameter_shape, shape_in
from truegreen.api.generation.kit import Kit, Request, Unreachable
from truegreen.api.generation.naming import nouns_of, parameters_in, singular, snake, variable
from truegreen.api.generation.resources import Key, Link, Resource, base_of
from truegreen.api.generation.samples import NoSample, bounds_of, sample, text_for
from truegreen.core.errors import InputError

Reader = Callable[[Key], Node]  # gives an id of something that was made
SENT = Key("sent", "sent", ())
_USER_NOUNS = ("user", "account", "customer", "profile")
_SECOND = r"(?:to|from|source|target|destination|dest|other|second|new|related|away|home)_"
_FAR_ID = 999_999_999


class Supplier(Protocol):
    def supply(self, scene: "Scene", resource: Resource) -> Reader: ...

    def another(self, scene: "Scene", resource: Resource, name: str) -> Reader:
        """A second one beside the scene's own, with the same parents."""


class Scene:
    def __init__(self, kit: Kit, supplier: Supplier, user: str = "user", is_refused: bool = False) -> None:
        """`is_refused` is for a request that is turned away before its ids are looked up."""
        self.kit, self.supplier, self.user, self.is_refused = kit, supplier, user, is_refused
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
        request = Request(operation, account, {}, ids={}, named={})
        try:
            for name in dict.fromkeys(parameters_in(operation.path)):
                is_unknown = unknown and name in unknown
                value = (
                    _unknown_id(unknown[name]) if unknown and is_unknown else self._parameter(request, name)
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
            return with_body(kit, replace(request, query=query, headers=headers), self.user, self._reference)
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
        links = kit.resources.for_parameter(operation, name)
        if name in (given := kit.choices.of(operation).path):
            # What is stored under that very id must be stored first.
            links = [
                one
                for one in links
                if one.is_direct
                and one.key.source == "path"
                and kit.choices.of(one.resource.operation).path.get(str(one.key.trail[0])) == given[name]
            ]
            return self._linked(links, f"{{{name}}}", "")[1] if links else configured(given[name], self.user)
        shape = parameter_shape(kit.document, operation, name)
        if shape.options or "default" in shape.facts:
            return Const(shape.facts.get("default", next(iter(shape.options), None)))
        if operation is kit.auth.sign_up:
            return Attr(Name(self.user), "username")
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
            if self.is_refused and link.resource.manner == "listed":  # there may be none
                with suppress(NoSample):
                    made_up = _unknown_id(link.shape)
                    return link, self.keep(self.new_name(f"any {link.resource.noun}"), made_up)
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
        for link in list(request.ids.values())[-1:] if request.operation.method != "POST" else ():
            is_made = isinstance(link, Link) and link.resource in self.made
            if is_made and (key := self.kit.resources.version_of(link.resource, name)):
                return self.made[link.resource](key)
        links = self.kit.resources.for_field(request.operation, trail, shape)
        is_id = re.search(r"_ids?$", snake(name)) and (shape.type == "integer" or shape.format == "uuid")
        if not links and re.fullmatch(r"(?:user|customer|owner|author|account)_id", snake(name)):
            return self._user_id(request.operation, "user_id", shape, False)
        if not links and (not is_id or shape.may_be_null):
            return Const(None) if is_id else None
        link, value = self._linked(links, f"`{name}`", f"body = {{ {name} = … }}")
        # A transfer's `to_wallet_id` is not its `from_wallet_id`, nor the wallet in its path.
        used = [
            one.resource for one in (*request.ids.values(), *request.named.values()) if isinstance(one, Link)
        ]
        if link.resource in used and link.resource.manner != "listed" and re.match(_SECOND, snake(name)):
            value = self.supplier.another(self, link.resource, f"other {link.resource.noun}")(link.key)
        request.named[name] = link
        return value


class NothingNew:
    def supply(self, scene: Scene, resource: Resource) -> Reader:
        raise Unreachable

    def another(self, scene: Scene, resource: Resource, name: str) -> Reader:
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


def _unknown_id(shape: Shape) -> Node:
    if shape.type in ("integer", "number"):
        return Const(int(min(bounds_of(shape)[1] or _FAR_ID, _FAR_ID)))
    if shape.format == "uuid":
        return Fake("uuid")
    return text_for(replace(shape, facts=shape.facts | {"examples": [], "default": None}), "name")
