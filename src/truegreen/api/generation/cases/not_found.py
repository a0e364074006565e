"""A request for something that does not exist."""

from collections.abc import Iterator

from truegreen.api.generation.cases.subject import Subject
from truegreen.api.generation.code import (
    Test,
)
from truegreen.api.generation.fields import parameter_shape
from truegreen.api.generation.kit import Unreachable
from truegreen.api.generation.resources import Link


def not_found_tests(subject: Subject) -> Iterator[Test]:
    if not subject.trial.ids or not (expected := subject.refusal("not_found")):
        return
    name, found = list(subject.trial.ids.items())[-1]
    shape, noun = (found.shape, found.resource.noun) if isinstance(found, Link) else (found, "user")
    asked = parameter_shape(subject.kit.document, subject.operation, name)
    is_stricter = (
        asked.type != "string" or asked.format or {"pattern", "minLength", "maxLength"} & asked.facts.keys()
    )
    try:
        scene, request = subject.start({name: asked if is_stricter else shape})
    except Unreachable:
        return
    title = f"does not find an unknown {noun.replace('_', ' ')}"
    yield subject.test("not_found", title, expected, scene, scene.call(request))
