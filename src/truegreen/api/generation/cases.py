"""The tests of one operation."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from truegreen.api.document.model import READING, Operation
from truegreen.api.generation import statuses
from truegreen.api.generation.accounts import Accounts
from truegreen.api.generation.code import (
    CLIENT,
    GIVEN,
    NOTHING,
    RESPONSE,
    SETUP_CLIENT,
    THEN,
    WHEN,
    Attr,
    Do,
    ExpectFields,
    ExpectSchema,
    ExpectStatus,
    Fake,
    ForEach,
    Later,
    Let,
    Lookup,
    Mapping,
    Name,
    Node,
    Record,
    Test,
    Trail,
    after_test,
    runtime,
    tidied,
    value_at,
)
from truegreen.api.generation.echoes import echoes
from truegreen.api.generation.faults import Fault, Sort, faults_of
from truegreen.api.generation.fields import Shape, answer_of, levels_of, payload_of, shape_at, successes_of
from truegreen.api.generation.helpers import Helpers
from truegreen.api.generation.kit import Kit, Request, Unreachable
from truegreen.api.generation.limits import rate_limit_of
from truegreen.api.generation.naming import nouns_of, parameters_in, singular, snake
from truegreen.api.generation.resources import Link, base_of
from truegreen.api.generation.risks import risk_of
from truegreen.api.generation.samples import IDENTIFYING
from truegreen.api.generation.scene import SENT, Scene, reader_of
from truegreen.api.generation.schema_files import SchemaFiles
from truegreen.api.generation.statuses import Refusal, Statuses

_MOST_FAULTS = 20  # in one test
_FAULT_TITLES: dict[Sort, str] = {
    "missing": "refuses a missing value",
    "type": "refuses a value of the wrong type",
    "limit": "refuses a value outside its limits",
}
_VERBS = {"GET": "returns", "HEAD": "finds", "PUT": "stores", "PATCH": "changes", "DELETE": "deletes"}


class Cases:
    def __init__(
        self, kit: Kit, helpers: Helpers, accounts: Accounts, schemas: SchemaFiles, operation: Operation
    ) -> None:
        """Raises `Unreachable` if no request can be made at all."""
        self.kit, self.helpers, self.accounts, self.schemas, self.operation = (
            kit,
            helpers,
            accounts,
            schemas,
            operation,
        )
        self.settings = kit.choices.of(operation)
        self.made = kit.resources.made_by(operation)
        self.trial = self._start()[1]
        self.risk = risk_of(kit, self.trial)
        self.gaps: list[str] = []
        self.differences: list[str] = []
        ids = self.trial.ids
        last = (
            ids.get(parameters_in(operation.path)[-1]) if operation.path.rstrip("/").endswith("}") else None
        )
        self.target = last if isinstance(last, Link) else None
        noun = "".join(nouns_of(operation.path)[-1:]) or "root"
        self.noun = (singular(noun) if self.made else noun).replace("_", " ")

    def tests(self) -> list[Test]:
        found = [*self._without_auth()]
        if self.risk:
            self.gaps.append(f"no success test: {self.risk}; set `skip = false` to allow it")
        else:
            found += [self._success(), *self._bad_input(), *self._other_user(), *self._not_found()]
            found += [*self._repeated(), *self._rate_limit()]
        return sorted(found, key=lambda test: test.statuses[0])

    def _start(self, unknown: dict[str, Shape] | None = None) -> tuple[Scene, Request]:
        is_sign_up = self.operation is self.kit.auth.sign_up
        scene = Scene(self.kit, self.helpers, "credentials" if is_sign_up else "user")
        if is_sign_up:
            scene.keep("credentials", self.accounts.new_credentials())
        return scene, scene.request(self.operation, unknown)

    def _refusal(self, kind: Refusal) -> Statuses:
        found = statuses.difference(self.operation, self.settings, kind)
        self.differences += [found] * bool(found and found not in self.differences)
        return statuses.refusal(self.operation, self.settings, kind)

    def _test(
        self,
        kind: str,
        title: str,
        expected: Statuses,
        scene: Scene,
        call: Node,
        *then: Node,
        also: tuple[Node, ...] = (),
    ) -> Test:
        steps = [
            GIVEN,
            *scene.steps,
            WHEN,
            Let(RESPONSE.id, call),
            *also,
            THEN,
            ExpectStatus(expected),
            *then,
        ]
        return Test(kind, expected, title, tidied(steps))

    def _removal(self, scene: Scene, request: Request, response: Node) -> tuple[Node, ...]:
        if self.operation is self.kit.auth.sign_up:
            return (after_test(self.accounts.adopted(response)),)
        return tuple(scene.removal(self.made, reader_of(request, response))) if self.made else ()

    def _success(self) -> Test:
        scene, request = self._start()
        request = scene.named_body(request, "body")
        if self.operation.method == "GET" and not self.target:
            self._fill_list(scene)
        is_new = bool(self.made) or self.operation.method == "POST" or self.operation is self.kit.auth.sign_up
        expected = statuses.success(self.operation, self.settings, is_new)
        verb = "creates" if self.made and expected == (201,) else _VERBS.get(self.operation.method)
        title = f"{verb} the {self.noun}" if verb else "accepts the request"
        checks = self._answer_checks(scene, request, expected)
        also = self._removal(scene, request, RESPONSE)
        return self._test("success", title, expected, scene, scene.call(request), *checks, also=also)

    def _fill_list(self, scene: Scene) -> None:
        """An empty list fits any schema."""
        resource = self.kit.resources.created_under(self.operation)
        try:
            if resource and not risk_of(self.kit, self.helpers.of(resource).request):
                scene.need(resource)
        except Unreachable:
            pass

    def _answer_checks(self, scene: Scene, request: Request, expected: Statuses) -> list[Node]:
        document, operation = self.kit.document, self.operation
        responses = [operation.response_to(one) for one in expected]
        answers = [one.json_schema if one else None for one in responses]
        is_told = "default" not in operation.responses or len(operation.responses) == 1 or len(expected) == 1
        answer = answers[0]
        if (
            not answer
            or not is_told
            or operation.method == "HEAD"
            or 204 in expected
            or any(one != answer for one in answers)
        ):
            return []
        fields: dict[Trail, Node] = {}
        if request.body and (
            self.made or operation.method in ("PUT", "PATCH") or operation is self.kit.auth.sign_up
        ):
            fields = {shown: Lookup(request.body, sent) for shown, sent in echoes(document, request, answer)}
        if self.target and operation.method in ("GET", "PUT", "PATCH"):
            resource, key = self.target.resource, self.target.key
            is_alike = answer == answer_of(resource.operation) and resource in scene.made
            if is_alike and key.source == "answer" and not key.is_guessed:
                fields = {key.trail: scene.made[resource](key)} | fields
            if is_alike and operation.method == "GET":
                earlier = list(echoes(document, self.helpers.of(resource).request, answer))
                fields |= {shown: Lookup(scene.made[resource](SENT), sent) for shown, sent in earlier}
        elif (
            operation.method == "GET"
            and request.account == "user"
            and self.kit.auth.sign_up
            and re.search(r"/(?:me|user|whoami)/?$", operation.path)
        ):
            for trail, level in levels_of(document, answer):
                known = [
                    one
                    for one in ("username", "email")
                    if one in level.properties and one in self.accounts.asked
                ]
                fields |= {(*trail, one): Attr(Name("user"), one) for one in known}
        checks: list[Node] = [ExpectSchema(self.schemas.name_for(operation, answer))]
        return checks + ([ExpectFields(tuple(fields.items()))] if fields else [])

    def _bad_input(self) -> Iterator[Test]:
        document, operation, request = self.kit.document, self.operation, self.trial
        payload = payload_of(operation)
        in_body: list[Fault] = []
        if payload and payload.encoding != "raw" and request.fields:
            in_body = list(faults_of(document, payload.schema, request.fields, payload.encoding != "json"))
        # A server may ignore a bad query, unless its document says that it refuses one.
        asked = [
            one
            for one in operation.parameters
            if one.place == "query" and statuses.listed(operation, 400, 422)
        ]
        schema = {
            "properties": {one.name: one.schema for one in asked},
            "required": [one.name for one in asked if one.required],
        }
        in_query = list(faults_of(document, schema, request.query or Mapping(()), True))
        limit = rate_limit_of(operation, self.settings)
        room = min(_MOST_FAULTS, max(limit.requests - 2, 1)) if limit else _MOST_FAULTS
        tables = [
            (sort, place, chosen[:room])
            for place, faults in (("body", in_body), ("query", in_query))
            for sort in _FAULT_TITLES
            if (chosen := [one for one in faults if one.sort == sort])
        ]
        for sort, place, faults in tables[: self.kit.settings.most_bad_input_tests]:
            if expected := self._refusal("bad_input"):
                yield self._faulty(
                    _FAULT_TITLES[sort] + " in the query" * (place == "query"), expected, place, faults
                )

    def _faulty(self, title: str, expected: Statuses, place: str, faults: list[Fault]) -> Test:
        scene, request = self._start()
        valid: Node | None = getattr(request, place)
        table: list[tuple[str, Node]]
        if valid is None:
            table = [(one.label, Mapping(((str(one.trail[0]), one.value or NOTHING),))) for one in faults]
        else:
            valid = scene.keep("valid", valid)
            table = [(one.label, one.applied_to(valid)) for one in faults]
        call = scene.call(replace(request, **{place: Name(place)}))
        if len(table) == 1:
            scene.keep(place, table[0][1])
            return self._test("bad_input", title, expected, scene, call)
        loop = (WHEN, Let(RESPONSE.id, call), THEN, ExpectStatus(expected, names_fault=True))
        faulty = scene.keep("faults", Mapping(tuple(table)))
        return Test("bad_input", expected, title, tidied([GIVEN, *scene.steps, ForEach(place, faulty, loop)]))

    def _without_auth(self) -> Iterator[Test]:
        if self.operation is self.kit.auth.log_in:
            wrong = (
                statuses.listed(self.operation, 401)
                or statuses.listed(self.operation, 400, 403)
                or (400, 401, 403)
            )
            if expected := wrong if self.settings.bad_token is None else self._refusal("bad_token"):
                scene = Scene(self.kit, self.helpers, "credentials")
                own = tuple((one, Attr(Name("user"), one)) for one in ("username", "email"))
                scene.keep("credentials", Record((*own, ("password", Fake("password")))))
                yield self._test(
                    "no_auth",
                    "refuses a wrong password",
                    expected,
                    scene,
                    scene.call(scene.request(self.operation)),
                )
            return
        if self.trial.account == "none":
            return
        tokens: list[tuple[Refusal, str, Node]] = [
            ("no_auth", "refuses a request without credentials", NOTHING),
            ("bad_token", "refuses made-up credentials", self.accounts.made_up_token()),
        ]
        for kind, title, token in tokens:
            if expected := self._refusal(kind):
                scene, request = self._start()
                yield self._test("no_auth", title, expected, scene, scene.call(request, CLIENT, token))

    def _other_user(self) -> Iterator[Test]:
        is_asked = bool(self.settings.other_user)
        if self.trial.account == "none" or not (is_asked or self.kit.auth.sign_up):
            return
        is_for_admins = self.trial.account == "admin"
        if not (is_for_admins or self._is_owned(is_asked)):
            return
        expected = (
            (403,) if is_for_admins and self.settings.other_user is None else self._refusal("other_user")
        )
        if expected:
            scene, request = self._start()
            call = scene.call(request, CLIENT, Attr(Name("other_user"), "token"))
            yield self._test(
                "other_user",
                "refuses an ordinary user" if is_for_admins else "refuses another user",
                expected,
                scene,
                call,
            )

    def _is_owned(self, is_asked: bool) -> bool:
        """Does the path name something of the user's own, which others may not touch?"""
        links = [
            one
            for one in self.trial.ids.values()
            if isinstance(one, Link) and one.resource.manner != "listed"
        ]
        requests = {one.resource: self.helpers.of(one.resource).request for one in links}
        owned = [
            one
            for one, request in requests.items()
            if request.account == "user" and (one.manner == "created" or one.takes_new_ids)
        ]
        is_about_user = any(isinstance(one, Shape) for one in self.trial.ids.values())
        if is_asked or "403" in self.operation.responses:
            return bool(owned) or is_about_user
        if self.target and self.target.resource in owned and self.target.is_direct:
            return self.operation.method not in READING or not self._is_open(self.target)
        return any(one.resource in owned and one.is_direct and not self._is_open(one) for one in links)

    def _is_open(self, link: Link) -> bool:
        """Anybody may read it, so anybody may act on it, as by a comment or a like."""
        readers = (
            one
            for one in self.kit.document.operations
            if one.method == "GET" and base_of(one.path) == link.resource.base
        )
        return any(self.kit.account(one) == "none" for one in readers)

    def _not_found(self) -> Iterator[Test]:
        if not self.trial.ids or not (expected := self._refusal("not_found")):
            return
        name, found = list(self.trial.ids.items())[-1]
        shape, noun = (found.shape, found.resource.noun) if isinstance(found, Link) else (found, "user")
        own = [one.schema for one in self.operation.parameters if one.place == "path" and one.name == name]
        asked = shape_at(self.kit.document, own[0], ())
        is_stricter = asked and (
            asked.type != "string"
            or asked.format
            or {"pattern", "minLength", "maxLength"} & asked.facts.keys()
        )
        try:
            scene, request = self._start({name: asked if asked and is_stricter else shape})
        except Unreachable:
            return
        title = f"does not find an unknown {noun.replace('_', ' ')}"
        yield self._test("not_found", title, expected, scene, scene.call(request))

    def _repeated(self) -> Iterator[Test]:
        operation, given = self.operation, self.settings.repeated
        key = next(
            (
                one.name
                for one in operation.parameters
                if one.place == "header" and "idempotency" in one.name.lower()
            ),
            None,
        )
        is_creation = bool(self.made and self.made.manner == "created") or operation is self.kit.auth.sign_up
        expected: Statuses = ()
        if key:
            title, expected = (
                "does nothing more for the same idempotency key",
                tuple(successes_of(operation)),
            )
        elif is_creation and "409" in operation.responses and self._sends_a_name():
            title, expected = "refuses the same again", (409,)
        elif operation.method == "PUT" and operation is not self.kit.auth.sign_up:
            title, expected = (
                "gives the same result when repeated",
                statuses.success(operation, self.settings, False),
            )
            expected = () if expected == (201,) and not given else expected
        elif (
            operation.method == "DELETE"
            and self.target
            and (self.target.resource.manner == "created" or self.target.resource.takes_new_ids)
        ):
            is_own = operation == next(self.kit.resources.removals_of(self.target.resource), None)
            title, expected = (
                "does not find what it has deleted",
                self._refusal("not_found") if is_own else (),
            )
        if not expected or given is False:
            return
        expected = (given,) if given else expected
        scene, request = self._start()
        request = scene.named_body(request, "body")
        if request.query:
            request = replace(request, query=scene.keep("query", request.query))
        if key:
            others = request.headers.entries if isinstance(request.headers, Mapping) else ()
            request = replace(
                request,
                headers=scene.keep("headers", Mapping(tuple((dict(others) | {key: Fake("uuid")}).items()))),
            )
        first = scene.keep("first", runtime("succeeded", scene.call(request, SETUP_CLIENT)))
        scene.steps += self._removal(scene, request, first)
        checks = self._answer_checks(scene, request, expected) if expected[0] < 300 and not key else []
        if key:
            levels = levels_of(self.kit.document, answer_of(operation))
            ids = [(*trail, "id") for trail, level in levels if "id" in level.properties]
            checks += [ExpectFields(((one, runtime("id_in", first, *one)),)) for one in ids[:1]]
        yield self._test("repeated", title, expected, scene, scene.call(request), *checks)

    def _sends_a_name(self) -> bool:
        payload = payload_of(self.operation)
        levels = levels_of(self.kit.document, payload.schema) if payload else []
        sent = [(*trail, name) for trail, level in levels for name in level.required]
        return any(
            value_at(self.trial.fields, one) and re.fullmatch(IDENTIFYING, snake(str(one[-1])))
            for one in sent
        )

    def _rate_limit(self) -> Iterator[Test]:
        limit = rate_limit_of(self.operation, self.settings)
        if limit is None:
            if "429" in self.operation.responses and self.settings.rate_limit is None:
                self.gaps.append(
                    "no rate limit test: the document gives no small number of requests; set `rate_limit`"
                )
            return
        scene, request = self._start()
        scene.steps.append(Do(runtime("repeat", limit.requests, Later(scene.call(request, SETUP_CLIENT)))))
        is_own = (
            self.kit.auth.sign_up
            and not limit.is_by_address
            and (request.account == "user" or limit.is_by_user)
        )
        also = () if is_own else (after_test(runtime("wait_out", RESPONSE)),)
        yield self._test(
            "rate_limit",
            f"refuses more than {limit.requests} requests",
            (429,),
            scene,
            scene.call(request),
            also=also,
        )
