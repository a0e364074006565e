"""A valid request, and what its answer must hold."""

import re

from msgspec.structs import replace

from truegreen.api.document.model import Operation, Schema
from truegreen.api.generation import statuses
from truegreen.api.generation.bodies import renames
from truegreen.api.generation.cases.lists import fill_list
from truegreen.api.generation.cases.subject import Subject
from truegreen.api.generation.code import (
    NOTHING,
    RESPONSE,
    SETUP_CLIENT,
    Attr,
    ExpectSchema,
    Let,
    Name,
    Node,
    Test,
    Trail,
    runtime,
)
from truegreen.api.generation.echoes import echo_checks
from truegreen.api.generation.fields import answer_of, levels_of
from truegreen.api.generation.kit import Kit, Request
from truegreen.api.generation.scene import SENT, Scene
from truegreen.api.generation.statuses import Statuses

_VERBS = {"GET": "returns", "HEAD": "finds", "PUT": "stores", "PATCH": "changes", "DELETE": "deletes"}


def success_test(subject: Subject) -> Test:
    scene, request = subject.start()
    request = scene.named_body(request, "body")
    filled = fill_list(subject, scene, request)
    is_new = (
        bool(subject.made)
        or subject.operation.method == "POST"
        or subject.operation is subject.kit.auth.sign_up
    )
    expected = statuses.success(subject.operation, subject.settings, is_new)
    verb = "creates" if subject.made and expected == (201,) else _VERBS.get(subject.operation.method)
    title = f"{verb} the {subject.noun}" if verb else "accepts the request"
    checks = [
        *answer_checks(subject, scene, request, expected),
        *filled,
        *_read_back(subject, scene, request),
    ]
    also = subject.removal(scene, request, RESPONSE)
    return subject.test("success", title, expected, scene, scene.call(request), *checks, also=also)


def answer_checks(subject: Subject, scene: Scene, request: Request, expected: Statuses) -> list[Node]:
    document, operation = subject.kit.document, subject.operation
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
    source, sent = request, None
    if subject.made or operation.method in ("PUT", "PATCH") or operation is subject.kit.auth.sign_up:
        sent = request.body
    if subject.target and operation.method in ("GET", "PUT", "PATCH"):
        resource, key = subject.target.resource, subject.target.key
        is_alike = answer == answer_of(resource.operation) and resource in scene.made
        if is_alike and key.source == "answer" and not key.is_guessed:
            fields = {key.trail: scene.made[resource](key)}
        if is_alike and operation.method == "GET":
            source = subject.helpers.of(resource).request
            is_shown = echo_checks(document, source, NOTHING, answer, RESPONSE, {})
            sent = scene.made[resource](SENT) if is_shown else None
    elif operation.method == "GET" and re.search(r"/(?:me|user|whoami)/?$", operation.path):
        fields = _own_fields(subject, answer)
    source = source if sent else replace(source, fields=None)
    echoed = echo_checks(document, source, sent or NOTHING, answer, RESPONSE, fields)
    return [ExpectSchema(subject.schemas.name_for(operation, answer)), *echoed]


def _own_fields(subject: Subject, answer: Schema) -> dict[Trail, Node]:
    """What a fresh user signed up with."""
    asked = subject.accounts.asked if subject.trial.account == "user" else {}
    return {
        (*trail, one): Attr(Name("user"), one)
        for trail, level in levels_of(subject.kit.document, answer)
        for one in ("username", "email")
        if one in level.properties and one in asked
    }


def _read_back(subject: Subject, scene: Scene, request: Request) -> list[Node]:
    """An answer may echo a change that was never stored."""
    kit, operation = subject.kit, subject.operation
    is_change = operation.method in ("PUT", "PATCH") and operation is not kit.auth.sign_up
    if not is_change or not request.body or "202" in operation.responses or renames(operation):
        return []
    reader = next((one for one in kit.document.operations if one.key == f"GET {operation.path}"), None)
    if not reader or kit.choices.of(reader).skip or _takes_more_than_a_path(kit, reader):
        return []
    checks = echo_checks(kit.document, request, request.body, answer_of(reader), Name("stored"), {})
    account = request.account if kit.account(reader) == "none" else kit.account(reader)
    call = scene.call(Request(reader, account, request.path), SETUP_CLIENT)
    return [Let("stored", runtime("succeeded", call)), *checks] if checks else []


def _takes_more_than_a_path(kit: Kit, operation: Operation) -> bool:
    settings = kit.choices.of(operation)
    is_asked = any(one.required and one.place != "path" for one in operation.parameters)
    return bool(is_asked or settings.query or settings.headers)
