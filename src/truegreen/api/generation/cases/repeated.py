"""The same request twice."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from truegreen.api.generation import statuses
from truegreen.api.generation.cases.subject import Subject
from truegreen.api.generation.cases.success import answer_checks
from truegreen.api.generation.code import (
    SETUP_CLIENT,
    ExpectFields,
    Fake,
    Mapping,
    Test,
    runtime,
    value_at,
)
from truegreen.api.generation.fields import answer_of, levels_of, payload_of, successes_of
from truegreen.api.generation.naming import snake
from truegreen.api.generation.resources import VERSIONS
from truegreen.api.generation.samples import IDENTIFYING
from truegreen.api.generation.statuses import Statuses


def repeated_tests(subject: Subject) -> Iterator[Test]:
    operation, given = subject.operation, subject.settings.repeated
    key = next(
        (
            one.name
            for one in operation.parameters
            if one.place == "header" and "idempotency" in one.name.lower()
        ),
        None,
    )
    is_creation = (
        bool(subject.made and subject.made.manner == "created") or operation is subject.kit.auth.sign_up
    )
    title = ""
    expected: Statuses = ()
    if key:
        title, expected = (
            "does nothing more for the same idempotency key",
            tuple(successes_of(operation)),
        )
    elif "409" in operation.responses and (_sends_a_name(subject) if is_creation else _is_done_once(subject)):
        title, expected = "refuses the same again", (409,)
    elif (
        operation.method == "PUT"
        and operation is not subject.kit.auth.sign_up
        and not _names_a_version(subject)
    ):
        title, expected = (
            "gives the same result when repeated",
            statuses.success(operation, subject.settings, False),
        )
        expected = () if expected == (201,) and not given else expected
    elif (
        operation.method == "DELETE"
        and subject.target
        and (subject.target.resource.manner == "created" or subject.target.resource.takes_new_ids)
    ):
        is_own = operation == next(subject.kit.resources.removals_of(subject.target.resource), None)
        title, expected = (
            "does not find what it has deleted",
            subject.refusal("not_found") if is_own else (),
        )
    if given:
        title, expected = title or ("refuses" if given >= 400 else "accepts") + " the same again", (given,)
    if not expected or given is False:
        return
    scene, request = subject.start()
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
    scene.steps += subject.removal(scene, request, first)
    checks = answer_checks(subject, scene, request, expected) if expected[0] < 300 and not key else []
    if key:
        levels = levels_of(subject.kit.document, answer_of(operation))
        ids = [(*trail, "id") for trail, level in levels if "id" in level.properties]
        checks += [ExpectFields(((one, runtime("id_in", first, *one)),)) for one in ids[:1]]
    yield subject.test("repeated", title, expected, scene, scene.call(request), *checks)


def _is_done_once(subject: Subject) -> bool:
    """An action on a thing, such as cancelling it. A 409 alone may be about any other state."""
    said = subject.operation.responses["409"].description
    return subject.operation.method == "POST" and bool(subject.trial.ids) and "already" in said.lower()


def _names_a_version(subject: Subject) -> bool:
    """Which is out of date the second time."""
    return any(snake(str(one[-1])) in VERSIONS for one in subject.trial.borrowed)


def _sends_a_name(subject: Subject) -> bool:
    payload = payload_of(subject.operation)
    levels = levels_of(subject.kit.document, payload.schema) if payload else []
    sent = [(*trail, name) for trail, level in levels for name in level.required]
    return any(
        value_at(subject.trial.fields, one) and re.fullmatch(IDENTIFYING, snake(str(one[-1]))) for one in sent
    )
