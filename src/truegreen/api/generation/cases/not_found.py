"""A request for something that does not exist."""

from collections.abc import Iterator

from truegreen.api.generation.cases.subject import Subject
from truegreen.api.generation.code import (
    Test,
)
from truegreen.api.generation.fields import shape_at
from truegreen.api.generation.kit import Unreachable
from truegreen.api.generation.resources import Link


def not_found_tests(subject: Subject) -> Iterator[Test]:
    if not subject.trial.ids or not (expected := subject.refusal("not_found")):
        return
    name, found = list(subject.trial.ids.items())[-1]
    shape, noun = (found.shape, found.resource.noun) if isinstance(found, Link) else (found, "user")
    own = [one.schema for one in subject.operation.parameters if one.place == "path" and one.name == name]
    asked = shape_at(subject.kit.document, own[0], ())
    is_stricter = asked and (
        asked.type != "string" or asked.format or {"pattern", "minLength", "maxLength"} & asked.facts.keys()
    )
    try:
        scene, request = subject.start({name: asked if asked and is_stricter else shape})
    except Unreachable:
        return
    title = f"does not find an unknown {noun.replace('_', ' ')}"
    yield subject.test("not_found", title, expected, scene, scene.call(request))
