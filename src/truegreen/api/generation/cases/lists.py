"""What a list must hold. An empty one fits any schema."""

import msgspec

from truegreen.api.generation.cases.subject import Subject
from truegreen.api.generation.code import RESPONSE, ExpectAmong, ExpectSome, Node, Trail, runtime
from truegreen.api.generation.fields import answer_of, first_item
from truegreen.api.generation.kit import Request, Unreachable
from truegreen.api.generation.naming import shape_of
from truegreen.api.generation.resources import Key, Resource
from truegreen.api.generation.risks import risk_of
from truegreen.api.generation.scene import Reader, Scene


class Listed(msgspec.Struct, frozen=True):
    resource: Resource
    place: Trail | None  # of the items in the answer
    key: Key | None  # that tells one item from another

    def check(self, made: Reader, is_there: bool) -> Node:
        assert self.key and self.place is not None
        ids = runtime("ids_in", RESPONSE, *self.place, self.key.trail[-1])
        return ExpectAmong(made(self.key), ids, is_there)


def listed_by(subject: Subject) -> Listed | None:
    """What the operation lists, if a test can make one."""
    kit, operation = subject.kit, subject.operation
    resource = kit.resources.created_under(operation) if operation.method == "GET" else None
    try:
        if not resource or subject.target or risk_of(kit, subject.helpers.of(resource).request):
            return None
    except Unreachable:
        return None
    if subject.helpers.may_skip(resource) and not subject.trial.ids:
        return None
    items = first_item(kit.document, answer_of(operation))
    if resource.base != shape_of(operation.path):  # as the items of a cart are
        items = [one for one in items if one[0][:-1] == (resource.base.rpartition("/")[2],)]
    if not items:
        return Listed(resource, None, None)
    key = kit.resources.id_of(resource)
    return Listed(
        resource, items[0][0][:-1], key if key and key.trail[-1] in items[0][1].properties else None
    )


def fill_list(subject: Subject, scene: Scene, request: Request) -> list[Node]:
    """Makes an item, and gives the check for it."""
    if (listed := listed_by(subject)) is None:
        return []
    made = scene.need(listed.resource)
    if listed.place is None or request.query:  # a filter may leave it out
        return []
    # Among other people's items, it may be on a later page.
    is_alone = subject.parent(listed.resource) or subject.is_private(listed.resource)
    if listed.key and is_alone:
        return [listed.check(made, is_there=True)]
    is_made = listed.key or listed.resource.takes_new_ids  # a POST that tells nothing may have added nothing
    return [ExpectSome(runtime("items_in", RESPONSE, *listed.place))] if is_made else []
