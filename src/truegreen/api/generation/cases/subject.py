"""The operation under test, and what its kinds of test share."""

from truegreen.api.document.model import Operation
from truegreen.api.generation import statuses
from truegreen.api.generation.accounts import Accounts
from truegreen.api.generation.code import (
    GIVEN,
    RESPONSE,
    THEN,
    WHEN,
    ExpectStatus,
    Let,
    Node,
    Test,
    after_test,
    tidied,
)
from truegreen.api.generation.fields import Shape
from truegreen.api.generation.helpers import Helpers
from truegreen.api.generation.kit import Kit, Request
from truegreen.api.generation.naming import ends_with_id, nouns_of, parameters_in, shape_of, singular
from truegreen.api.generation.resources import Link, Resource
from truegreen.api.generation.risks import risk_of
from truegreen.api.generation.scene import Scene, reader_of
from truegreen.api.generation.schema_files import SchemaFiles
from truegreen.api.generation.statuses import Refusal, Statuses


class Subject:
    def __init__(
        self, kit: Kit, helpers: Helpers, accounts: Accounts, schemas: SchemaFiles, operation: Operation
    ) -> None:
        """Raises `Unreachable` if no request can be made at all."""
        self.kit, self.helpers, self.accounts, self.schemas = kit, helpers, accounts, schemas
        self.operation = operation
        self.settings = kit.choices.of(operation)
        self.made = kit.resources.made_by(operation)
        self.trial = self.start()[1]
        self.risk = risk_of(kit, self.trial)
        self.gaps: list[str] = []
        self.differences: list[str] = []
        ids = self.trial.ids
        last = ids.get(parameters_in(operation.path)[-1]) if ends_with_id(operation.path) else None
        self.target = last if isinstance(last, Link) else None
        noun = "".join(nouns_of(operation.path)[-1:]) or "root"
        self.noun = (singular(noun) if self.made else noun).replace("_", " ")

    def start(
        self, unknown: dict[str, Shape] | None = None, is_refused: bool = False
    ) -> tuple[Scene, Request]:
        is_sign_up = self.operation is self.kit.auth.sign_up
        scene = Scene(self.kit, self.helpers, "credentials" if is_sign_up else "user", is_refused)
        if is_sign_up:
            scene.keep("credentials", self.accounts.new_credentials())
        return scene, scene.request(self.operation, unknown)

    def parent(self, child: Resource) -> Resource | None:
        """The last thing in the path that a test makes, and then makes the child in."""
        ids = self.helpers.of(child).request.ids.values()
        needed = [one.resource for one in ids if isinstance(one, Link) and one.resource.manner != "listed"]
        named = [one.resource for one in self.trial.ids.values() if isinstance(one, Link)]
        return needed[-1] if needed and needed[-1] in named else None

    def is_private(self, resource: Resource) -> bool:
        """A fresh user makes it, and the test of reading it expects that no other user can."""
        kit = self.kit
        if not kit.auth.sign_up or resource.manner != "created" or kit.account(resource.operation) != "user":
            return False
        return any(
            kit.account(one) == "user" and kit.choices.of(one).other_user is not False
            for one in kit.document.operations
            if one.method == "GET" and shape_of(one.path) == f"{resource.base}/{{}}"
        )

    def refusal(self, kind: Refusal) -> Statuses:
        found = statuses.difference(self.operation, self.settings, kind)
        self.differences += [found] * bool(found and found not in self.differences)
        return statuses.refusal(self.kit.document, self.operation, self.settings, kind)

    def test(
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
        return Test(kind, expected, title.replace("_", " "), tidied(steps))

    def removal(self, scene: Scene, request: Request, response: Node) -> tuple[Node, ...]:
        if self.operation is self.kit.auth.sign_up:
            return (after_test(self.accounts.adopted(response)),)
        return tuple(scene.removal(self.made, reader_of(request, response))) if self.made else ()
