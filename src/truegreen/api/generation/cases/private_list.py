"""A list must not show what another user may not read."""

from collections.abc import Iterator

from truegreen.api.document.model import Operation
from truegreen.api.generation import statuses
from truegreen.api.generation.cases.subject import Subject
from truegreen.api.generation.cases.success import answer_checks
from truegreen.api.generation.code import CLIENT, RESPONSE, Attr, ExpectAbsent, Name, Test, runtime
from truegreen.api.generation.fields import answer_of, first_item
from truegreen.api.generation.kit import Kit, Unreachable
from truegreen.api.generation.naming import parameters_in, shape_of
from truegreen.api.generation.resources import Link


def private_list_tests(subject: Subject) -> Iterator[Test]:
    kit, operation = subject.kit, subject.operation
    is_own = subject.trial.account == "user" and kit.auth.sign_up and subject.settings.other_user is None
    if operation.method != "GET" or not is_own or subject.trial.path:
        return
    link, items = _private_item(kit, operation), first_item(kit.document, answer_of(operation))
    if not link or not items or link.key.trail[-1] not in items[0][1].properties:
        return
    scene, request = subject.start()
    try:
        made = scene.need(link.resource)(link.key)
    except Unreachable:
        return
    expected = statuses.success(operation, subject.settings, False)
    listed = runtime("ids_in", RESPONSE, *items[0][0][:-1], link.key.trail[-1])
    yield subject.test(
        "other_user",
        f"leaves out another user's {link.resource.noun.replace('_', ' ')}",
        expected,
        scene,
        scene.call(request, CLIENT, Attr(Name("other_user"), "token")),
        *answer_checks(subject, scene, request, expected),
        ExpectAbsent(made, listed),
    )


def _private_item(kit: Kit, listing: Operation) -> Link | None:
    """The id of one of its items, where reading that is for its maker alone."""
    resource = kit.resources.created_under(listing)
    if resource is None or kit.account(resource.operation) != "user":
        return None
    for reader in kit.document.operations:
        if reader.method == "GET" and shape_of(reader.path) == shape_of(listing.path) + "/{}":
            is_private = kit.account(reader) == "user" and kit.choices.of(reader).other_user is not False
            for link in kit.resources.for_parameter(reader, parameters_in(reader.path)[0]):
                if is_private and link.resource is resource and link.key.source == "answer":
                    return link
    return None
