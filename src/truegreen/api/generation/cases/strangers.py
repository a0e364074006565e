"""What belongs to another user or another parent must not show, nor be of use."""

from collections.abc import Iterator

from msgspec.structs import replace

from truegreen.api.generation import statuses
from truegreen.api.generation.cases.lists import Listed, listed_by
from truegreen.api.generation.cases.subject import Subject
from truegreen.api.generation.cases.success import answer_checks
from truegreen.api.generation.code import CLIENT, Attr, Name, Test
from truegreen.api.generation.resources import Link, Resource

_OTHER_TOKEN = Attr(Name("other_user"), "token")
_REFUSALS = (400, 403, 404, 422)


def stranger_tests(subject: Subject) -> Iterator[Test]:
    listed = listed_by(subject)
    if subject.trial.account == "user" and subject.settings.other_user is None and not subject.trial.path:
        yield from _other_users_items(subject, listed)
        yield from _other_users_id_in_a_field(subject)
    if subject.settings.other_parent is not False:
        yield from _other_parents_items(subject, listed)
        yield from _under_another_parent(subject)


def _other_users_items(subject: Subject, listed: Listed | None) -> Iterator[Test]:
    if listed and listed.key and subject.is_private(listed.resource):
        scene, request = subject.start()
        absent = listed.check(scene.need(listed.resource), is_there=False)
        expected = statuses.success(subject.operation, subject.settings, False)
        checks = answer_checks(subject, scene, request, expected)
        title = f"leaves out the {listed.resource.noun} of another user"
        call = scene.call(request, CLIENT, _OTHER_TOKEN)
        yield subject.test("other_user", title, expected, scene, call, *checks, absent)


def _other_users_id_in_a_field(subject: Subject) -> Iterator[Test]:
    private = [one.resource for one in subject.trial.named.values() if subject.is_private(one.resource)]
    if private and subject.operation.method != "GET":
        scene, request = subject.start()
        title = f"refuses the {private[0].noun} of another user"
        call = scene.call(request, CLIENT, _OTHER_TOKEN)
        yield subject.test("other_user", title, _REFUSALS, scene, call)


def _parent_with_a_twin(subject: Subject, child: Resource) -> Resource | None:
    """Two that are made from the same things, such as releases of one tag, may conflict."""
    if (parent := subject.parent(child)) is None:
        return None
    request = subject.helpers.of(parent).request
    return None if request.named or subject.kit.choices.of(request.operation).after else parent


def _other_parents_items(subject: Subject, listed: Listed | None) -> Iterator[Test]:
    if listed and listed.key and (parent := _parent_with_a_twin(subject, listed.resource)):
        scene, request = subject.start()
        scene.made[parent] = subject.helpers.another(scene, parent, f"other {parent.noun}")
        absent = listed.check(scene.need(listed.resource), is_there=False)
        expected = statuses.success(subject.operation, subject.settings, False)
        title = f"leaves out the {listed.resource.noun} of another {parent.noun}"
        yield subject.test("other_parent", title, expected, scene, scene.call(request), absent)


def _under_another_parent(subject: Subject) -> Iterator[Test]:
    child = subject.target.resource if subject.target and subject.target.is_direct else None
    parent = _parent_with_a_twin(subject, child) if child and child.manner == "created" else None
    # A PUT may store it there anew.
    if (
        child
        and parent
        and not subject.made
        and "201" not in subject.operation.responses
        and (expected := subject.refusal("not_found"))
    ):
        scene, request = subject.start()
        other = subject.helpers.another(scene, parent, f"other {parent.noun}")
        links = {name: one for name, one in request.ids.items() if isinstance(one, Link)}
        moved = {name: other(one.key) for name, one in links.items() if one.resource is parent}
        call = scene.call(replace(request, path=request.path | moved))
        yield subject.test(
            "other_parent", f"does not find the {child.noun} of another {parent.noun}", expected, scene, call
        )
