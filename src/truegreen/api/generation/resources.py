"""Which operation makes the thing that an id stands for, and where it tells that id."""

import re
from collections import defaultdict
from collections.abc import Iterator
from posixpath import commonpath
from typing import Literal

import msgspec

from truegreen.api.document.model import READING, Document, Operation, Schema
from truegreen.api.document.schemas import name_of
from truegreen.api.generation.auth import Auth, account_for
from truegreen.api.generation.choices import Choices
from truegreen.api.generation.code import Trail
from truegreen.api.generation.fields import (
    Shape,
    answer_of,
    first_item,
    levels_of,
    parameter_shape,
    payload_of,
    shape_in,
)
from truegreen.api.generation.naming import (
    ends_with_id,
    nouns_of,
    parameters_in,
    shape_of,
    singular,
    snake,
    variable,
)

_KEY_ENDING = r"_(?:id|uuid|uid|pk|slug|name|code|key|number|ref|sku)s?$"
_SAYS_IT_CREATES = r"\b(?:creates?|adds?|upserts?|uploads?|registers?)\b"
_IDS = ("id", "uuid", "uid", "pk")
VERSIONS = ("version", "lock_version", "resource_version", "revision", "rev", "etag", "sha")
_NAMES = ("slug", "name", "username", "login", "key", "code")


class Key(msgspec.Struct, frozen=True):
    name: str
    source: Literal["answer", "sent", "path", "location"]
    trail: Trail
    is_guessed: bool = False


class Resource(msgspec.Struct, frozen=True, eq=False):
    """`chosen` is made under an id that the caller picks, and `listed` is not made, but taken from a list."""

    operation: Operation
    manner: Literal["created", "chosen", "listed"]
    base: str  # the shape of its path, up to its id
    noun: str
    nouns: frozenset[str]
    takes_new_ids: bool = False  # or else it only ties together things that exist

    @property
    def titles(self) -> list[str]:
        """The shortest first."""
        nouns = [singular(one) for one in nouns_of(self.base)] or ["item"]
        least = 2 if len(nouns) > 1 and nouns[-1] in ("item", "entry", "line") else 1
        return [snake("_".join(nouns[-count:])) for count in range(least, len(nouns) + 1)]


class Link(msgspec.Struct, frozen=True):
    resource: Resource
    key: Key
    shape: Shape  # of the id
    is_direct: bool = False  # the id stands right under the path that makes it


def base_of(path: str) -> str:
    return re.sub(r"(?:/[^/]*\{\}[^/]*)+$|/(?:create|new|add)$", "", shape_of(path))


class Resources:
    def __init__(self, document: Document, choices: Choices, auth: Auth) -> None:
        self._document, self._choices, self._auth = document, choices, auth
        self._shapes = {(one.method, shape_of(one.path)) for one in document.operations}
        self._with_items = {base_of(one.path) for one in document.operations if ends_with_id(one.path)}
        self._by_base: dict[str, list[Resource]] = defaultdict(list)
        self._by_noun: dict[str, list[Resource]] = defaultdict(list)
        self._by_operation: dict[str, Resource] = {}
        self._links: dict[tuple[str, str], list[Link]] = {}
        usable = [
            one
            for one in document.operations
            if not choices.of(one).skip and one not in (auth.sign_up, auth.log_in)
        ]
        # Those that pick their own ids come last: they count only where nothing else tells one.
        for operation in sorted(usable, key=lambda one: (ends_with_id(one.path), one.method)):
            if resource := self._resource(operation):
                self._by_operation[operation.key] = resource
                self._by_base[resource.base].append(resource)
                for noun in resource.nouns:
                    self._by_noun[noun].append(resource)

    def made_by(self, operation: Operation) -> Resource | None:
        found = self._by_operation.get(operation.key)
        return found if found and found.manner != "listed" else None

    def created_under(self, listing: Operation) -> Resource | None:
        """What fills its answer: `POST /orders` for `GET /orders`, or `POST /cart/items` for `GET /cart`."""
        base, fields = shape_of(listing.path), shape_in(self._document, answer_of(listing) or {}).properties
        if self._auth.sign_up and base == base_of(self._auth.sign_up.path):
            return None
        found = (
            one
            for place in (base, *(f"{base}/{name}" for name in fields))
            for one in self._by_base.get(place, [])
        )
        return next((one for one in found if one.manner == "created"), None)

    def _resource(self, operation: Operation) -> Resource | None:
        path, creates = operation.path, self._choices.of(operation).creates
        nouns, base = nouns_of(creates or base_of(path)) or ["item"], base_of(creates or path)
        noun = singular(nouns[-1])
        names = {
            noun,
            "_".join(map(singular, nouns[-2:])),
            snake(name_of(answer_of(operation) or {})) or noun,
        }
        manner: Literal["created", "chosen", "listed"] = "created"
        is_new = "201" in operation.responses
        if not creates and ends_with_id(path):
            said = snake(f"{operation.id} {operation.summary}").replace("_", " ")
            is_new = is_new or bool(re.search(_SAYS_IT_CREATES, said))
            ties = operation.method == "PUT" and ("DELETE", shape_of(path)) in self._shapes
            # Then the id names where to put the new thing, as a folder does.
            is_parent = (
                operation.method == "POST" and parameters_in(path)[-1] in self._choices.of(operation).path
            )
            if operation.method not in ("PUT", "POST") or not (is_new or ties) or is_parent:
                return None
            told = self._direct(operation, parameters_in(path)[-1])
            if any(one.resource.manner != "listed" and not one.key.is_guessed for one in told):
                return None
            manner, names = "chosen", names if is_new else set()
        elif not creates and operation.method == "GET" and not parameters_in(path):
            manner, names = "listed", {noun}
        elif not creates and not (
            operation.method == "POST" and (is_new or base in self._with_items or noun != nouns[-1])
        ):
            return None
        return Resource(operation, manner, base, noun, frozenset(names), is_new)

    def for_parameter(self, operation: Operation, name: str) -> list[Link]:
        """The likeliest first."""
        if (operation.key, name) not in self._links:
            group = _group_of(operation.path, name)
            before = nouns_of(operation.path.partition(f"{{{group[0]}}}")[0])[-1:]
            nouns = [_stem(name), *map(singular, before), *map(_stem, group[-1:])]
            shape = parameter_shape(self._document, operation, name)
            found = [
                *self._direct(operation, name),
                *self._by_nouns(operation, nouns, name, shape, len(group) == 1),
            ]
            found = [one for one in found if one.resource.manner != "listed" or operation.method in READING]
            self._links[operation.key, name] = sorted(
                found,
                key=lambda one: (one.resource.manner == "listed", not one.is_direct, one.key.is_guessed),
            )
        return self._links[operation.key, name]

    def for_field(self, operation: Operation, trail: Trail, shape: Shape) -> list[Link]:
        """For `product_id`, `tag_ids` or `product: {id}` in a body or a query."""
        steps = [snake(step) for step in trail if isinstance(step, str)]
        name = "_".join(steps[-2:]) if steps[-1:] == ["id"] else singular("".join(steps[-1:]))
        words = _stem(name).split("_")
        is_reference = _stem(name) != name or shape.type == "integer" or shape.format == "uuid"
        nouns = ["_".join(words[at:]) for at in range(len(words))] if is_reference else []
        found = self._by_nouns(operation, nouns, name, shape, True)
        made = self.made_by(operation)
        own = [one for one in found if made and made.noun == one.resource.noun and made.manner == "created"]
        return [one for one in found if one not in own]

    def id_of(self, resource: Resource) -> Key | None:
        levels = levels_of(self._document, answer_of(resource.operation))
        wanted = (*_IDS, f"{resource.noun}_id", "slug", "code", "name")
        found = [
            (word, (*trail, name))
            for word in wanted
            for trail, level in levels
            for name in level.properties
            if snake(name) == word
        ]
        return Key(variable(found[0][0]), "answer", found[0][1]) if found else None

    def version_of(self, resource: Resource, name: str) -> Key | None:
        """Where its creator tells the version that a change must name."""
        if resource.manner == "listed" or snake(name) not in VERSIONS:
            return None
        answer = shape_in(self._document, answer_of(resource.operation) or {})
        inner = [((key,), shape_in(self._document, one)) for key, one in answer.properties.items()]
        own = [(trail, one) for trail, one in inner if snake(trail[0]) in ("data", *resource.nouns)]
        places = [trail for trail, one in [((), answer), *own] if name in one.properties]
        return Key(variable(name), "answer", (*places[0], name)) if places else None

    def removals_of(self, resource: Resource) -> Iterator[Operation]:
        def rank(operation: Operation) -> tuple[bool, int]:
            return base_of(operation.path) != resource.base, len(operation.path)

        for one in sorted((one for one in self._document.operations if one.method == "DELETE"), key=rank):
            is_item = ends_with_id(one.path) and not self._choices.of(one).skip
            links = self.for_parameter(one, parameters_in(one.path)[-1]) if is_item else []
            is_own = singular("".join(nouns_of(one.path)[-1:])) == resource.noun and not any(
                link.is_direct for link in links
            )
            if any(link.resource is resource and (link.is_direct or is_own) for link in links):
                yield one

    def _direct(self, operation: Operation, name: str) -> list[Link]:
        group, place = _group_of(operation.path, name), parameters_in(operation.path).index(name)
        before = operation.path.partition(f"{{{name}}}")[0].rpartition("/")[0]
        shape, found = parameter_shape(self._document, operation, name), []
        for base in dict.fromkeys((shape_of(before).rstrip("/"), base_of(before).rstrip("/"))):
            for resource in self._by_base.get(base, []):
                own = parameters_in(resource.operation.path)
                if resource.operation is operation:
                    continue
                if resource.manner == "chosen":
                    if shape_of(operation.path).startswith(shape_of(resource.operation.path)) and place < len(
                        own
                    ):
                        found.append(
                            Link(resource, Key(variable(own[place]), "path", (own[place],)), shape, True)
                        )
                elif link := self._link(
                    resource, name, shape, len(group) == 1 or name == group[0], may_guess=True
                ):
                    found.append(msgspec.structs.replace(link, is_direct=True))
        return found

    def _by_nouns(
        self, operation: Operation, nouns: list[str], name: str, shape: Shape, is_alone: bool
    ) -> list[Link]:
        path, given = shape_of(operation.path), set(parameters_in(operation.path))

        def rank(resource: Resource) -> tuple[object, ...]:
            other, needed = resource.operation, parameters_in(resource.operation.path)
            return (
                resource.manner == "listed",
                min(nouns.index(one) for one in resource.nouns if one in nouns),
                resource.noun not in nouns,
                account_for(other, self._auth, self._choices) == "admin",
                -len(commonpath([path, shape_of(other.path)])),
                len(set(needed) - given),
                -len(needed),
                other.is_deprecated,
            )

        found = dict.fromkeys(one for noun in nouns for one in self._by_noun.get(noun, []))
        ranked = sorted((one for one in found if one.operation is not operation), key=rank)
        return [link for one in ranked if (link := self._link(one, name, shape, is_alone, may_guess=False))]

    def _link(
        self, resource: Resource, name: str, shape: Shape, is_alone: bool, may_guess: bool
    ) -> Link | None:
        operation, wanted = resource.operation, _key_names(resource, snake(name), shape, is_alone)
        if resource.manner == "chosen":
            last = parameters_in(operation.path)[-1]
            is_same = snake(last) in wanted or snake(name) in resource.nouns
            return Link(resource, Key(variable(last), "path", (last,)), shape) if is_same else None
        payload, answer = payload_of(operation), answer_of(operation)
        levels = (
            first_item(self._document, answer)
            if resource.manner == "listed"
            else levels_of(self._document, answer)
        )
        sent = levels_of(self._document, payload.schema) if payload else []
        places: list[tuple[Literal["answer", "sent"], list[tuple[Trail, Shape]]]] = [
            ("answer", levels),
            ("sent", sent),
        ]
        for word in wanted:
            for source, offered in places:
                for trail, level in offered:
                    fields = (
                        level.properties
                        if source == "answer"
                        else {one: level.properties.get(one, {}) for one in level.required}
                    )
                    if found := self._field(fields, word, shape):
                        return Link(resource, Key(variable(word), source, (*trail, *found[0])), found[1])
        if resource.manner == "listed" and may_guess and levels and levels[0][1].type == "string":
            return Link(resource, Key("name", "answer", levels[0][0]), shape)
        if not may_guess or not is_alone or resource.manner == "listed":
            return None
        if any(name.lower() == "location" for one in operation.responses.values() for name in one.headers):
            return Link(resource, Key("id", "location", ()), shape)
        trail, level = levels[-1]
        if found := self._field(level.properties, "id", shape):
            return Link(resource, Key("id", "answer", (*trail, *found[0]), True), found[1])
        is_untold = not level.properties and level.type != "array" and "204" not in operation.responses
        return (
            Link(resource, Key("id", "answer", (*trail, "id"), True), shape)
            if is_untold and "id" in wanted
            else None
        )

    def _field(self, fields: dict[str, Schema], word: str, wanted: Shape) -> tuple[Trail, Shape] | None:
        for name, schema in fields.items():
            if snake(name) == word:
                shape = shape_in(self._document, schema)
                if shape.type == "object":  # such as `owner`, for that user's login
                    order = _IDS if wanted.type == "integer" else ("login", "username", *_NAMES, *_IDS)
                    inner = next(
                        filter(
                            None, (self._field(shape.properties, one, wanted) for one in order if one != word)
                        ),
                        None,
                    )
                    return ((name, *inner[0]), inner[1]) if inner else None
                if shape.type in ("integer", "number", "") or (
                    shape.type == "string" and wanted.type != "integer"
                ):
                    return (name,), shape
        return None


def _stem(name: str) -> str:
    return re.sub(_KEY_ENDING, "", snake(name))


def _group_of(path: str, name: str) -> list[str]:
    """The parameters that stand together, as in `/repos/{owner}/{repo}`."""
    groups = (parameters_in(one) for one in re.findall(r"(?:[^/]*\{[^{}]+\}[^/]*/?)+", path))
    return next((one for one in groups if name in one), [name])


def _key_names(resource: Resource, name: str, shape: Shape, is_alone: bool) -> list[str]:
    """The fields that a parameter of this name may be, the likeliest first."""
    noun, ending = resource.noun, name.removeprefix(_stem(name)).lstrip("_")
    ids, names = [*_IDS, f"{noun}_id"], [f"{noun}_name", *_NAMES]
    is_own = _stem(name) in resource.nouns or _stem(name).endswith(noun)
    if name in resource.nouns:
        return [*(ids if shape.type == "integer" or shape.format == "uuid" else names + ids), name]
    if name.startswith(noun) and not ending:
        is_own, ending = True, name.removeprefix(noun).lstrip("_")
    found = [name, *([ending] if is_own and ending else [])]
    if name in ("index", "number") or (is_own and ending == "number"):
        return [*found, "number", "index", "iid"]
    if name in (*_IDS, "identifier", "id_or_slug") or (ending in _IDS and is_alone):
        return [*found, *ids, *(names if shape.type != "integer" and name == "id" else [])]
    return [*found, f"{noun}_{name}", *(["slug", "title"] if name == "name" or ending == "name" else [])]
