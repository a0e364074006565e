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
from truegreen.api.generation.naming import nouns_of, parameters_in, singular
from truegreen.api.generation.resources import Link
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
        last = (
            ids.get(parameters_in(operation.path)[-1]) if operation.path.rstrip("/").endswith("}") else None
        )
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
        return Test(kind, expected, title, tidied(steps))

    def removal(self, scene: Scene, request: Request, response: Node) -> tuple[Node, ...]:
        if self.operation is self.kit.auth.sign_up:
            return (after_test(self.accounts.adopted(response)),)
        return tuple(scene.removal(self.made, reader_of(request, response))) if self.made else ()
