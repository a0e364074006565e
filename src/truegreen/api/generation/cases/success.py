"""A valid request, and what its answer must hold."""

import re

from truegreen.api.generation import statuses
from truegreen.api.generation.cases.subject import Subject
from truegreen.api.generation.code import (
    RESPONSE,
    Attr,
    ExpectFields,
    ExpectSchema,
    Lookup,
    Name,
    Node,
    Test,
    Trail,
)
from truegreen.api.generation.echoes import echoes
from truegreen.api.generation.fields import answer_of, levels_of
from truegreen.api.generation.kit import Request, Unreachable
from truegreen.api.generation.risks import risk_of
from truegreen.api.generation.scene import SENT, Scene
from truegreen.api.generation.statuses import Statuses

_VERBS = {"GET": "returns", "HEAD": "finds", "PUT": "stores", "PATCH": "changes", "DELETE": "deletes"}


def success_test(subject: Subject) -> Test:
    scene, request = subject.start()
    request = scene.named_body(request, "body")
    if subject.operation.method == "GET" and not subject.target:
        _fill_list(subject, scene)
    is_new = (
        bool(subject.made)
        or subject.operation.method == "POST"
        or subject.operation is subject.kit.auth.sign_up
    )
    expected = statuses.success(subject.operation, subject.settings, is_new)
    verb = "creates" if subject.made and expected == (201,) else _VERBS.get(subject.operation.method)
    title = f"{verb} the {subject.noun}" if verb else "accepts the request"
    checks = answer_checks(subject, scene, request, expected)
    also = subject.removal(scene, request, RESPONSE)
    return subject.test("success", title, expected, scene, scene.call(request), *checks, also=also)


def _fill_list(subject: Subject, scene: Scene) -> None:
    """An empty list fits any schema."""
    resource = subject.kit.resources.created_under(subject.operation)
    try:
        if resource and not risk_of(subject.kit, subject.helpers.of(resource).request):
            scene.need(resource)
    except Unreachable:
        pass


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
    if request.body and (
        subject.made or operation.method in ("PUT", "PATCH") or operation is subject.kit.auth.sign_up
    ):
        fields = {shown: Lookup(request.body, sent) for shown, sent in echoes(document, request, answer)}
    if subject.target and operation.method in ("GET", "PUT", "PATCH"):
        resource, key = subject.target.resource, subject.target.key
        is_alike = answer == answer_of(resource.operation) and resource in scene.made
        if is_alike and key.source == "answer" and not key.is_guessed:
            fields = {key.trail: scene.made[resource](key)} | fields
        if is_alike and operation.method == "GET":
            earlier = list(echoes(document, subject.helpers.of(resource).request, answer))
            fields |= {shown: Lookup(scene.made[resource](SENT), sent) for shown, sent in earlier}
    elif (
        operation.method == "GET"
        and request.account == "user"
        and subject.kit.auth.sign_up
        and re.search(r"/(?:me|user|whoami)/?$", operation.path)
    ):
        for trail, level in levels_of(document, answer):
            known = [
                one
                for one in ("username", "email")
                if one in level.properties and one in subject.accounts.asked
            ]
            fields |= {(*trail, one): Attr(Name("user"), one) for one in known}
    checks: list[Node] = [ExpectSchema(subject.schemas.name_for(operation, answer))]
    return checks + ([ExpectFields(tuple(fields.items()))] if fields else [])
