"""The code that gives a test its accounts: fresh users who sign up, or those of the environment."""

from truegreen.api.document.model import Operation
from truegreen.api.generation.code import (
    RESPONSE,
    SETUP,
    SETUP_CLIENT,
    Argument,
    Call,
    Do,
    Function,
    Let,
    Name,
    Node,
    Record,
    Return,
    Symbol,
    after_test,
    names_in,
    runtime,
)
from truegreen.api.generation.credentials import credentials_of
from truegreen.api.generation.fields import Shape
from truegreen.api.generation.kit import Kit, Request, Unreachable
from truegreen.api.generation.samples import NoSample, text_for
from truegreen.api.generation.scene import NothingNew, Scene
from truegreen.core.errors import InputError

VARIABLES = {"user": "API", "other_user": "API_OTHER", "admin": "API_ADMIN"}
_CREDENTIALS = Name("credentials")
_SETUP = Argument("setup", "setup")


class Accounts:
    def __init__(self, kit: Kit) -> None:
        self._kit, self._auth = kit, kit.auth
        self.asked = credentials_of(kit)
        self.file = kit.symbol("support", "auth").module

    def _call(self, name: str, *arguments: Node) -> Call:
        return Call(Symbol(self.file, name), arguments, waits=name != "new_credentials")

    def new_credentials(self) -> Node:
        return self._call("new_credentials")

    def new_value(self, credential: str) -> Node:
        """One that the sign-up would take."""
        return text_for(self.asked.get(credential, Shape("string", {})), credential)

    def adopted(self, response: Node) -> Node:
        """Logs in a user who has just signed up, and has them removed after the test."""
        return self._call("finish_sign_up", SETUP, _CREDENTIALS, response)

    def made_up_token(self) -> Node:
        if self._auth.scheme and self._auth.scheme.kind == "basic":
            return runtime("basic_token", self.new_credentials())
        return runtime("unique_name", 40)

    def functions(self) -> list[Function]:
        try:
            own = [*self._sign_up(self._auth.sign_up)] if self._auth.sign_up else []
            return [self._new_credentials(), *self._log_in(), *own, *map(self._account, VARIABLES)]
        except (Unreachable, NoSample) as error:
            raise InputError(f"No test user can be made: {error}. See [api.auth].") from error

    def _new_credentials(self) -> Function:
        fields = [(one, self.new_value(one)) for one in ("username", "email", "password")]
        return Function("new_credentials", (), (Return(Record(tuple(fields))),))

    def _request(self, operation: Operation, user: str) -> tuple[Scene, Request]:
        scene = Scene(self._kit, NothingNew(), user)
        request = scene.request(operation)
        return scene, request

    def _with_admin(self, steps: list[Node]) -> tuple[Node, ...]:
        admin = [Let("admin", self._call("admin_account", SETUP))] if "admin" in names_in(steps) else []
        return (*admin, *steps)

    def _token_in(self, response: Node) -> Node:
        scheme = self._auth.scheme
        if scheme and scheme.kind == "basic":
            return runtime("basic_token", _CREDENTIALS)
        if scheme and scheme.place == "cookie" and not self._auth.token:
            return runtime("cookie_in", response, scheme.parameter)
        return runtime("id_in", response, *self._auth.token)

    def _log_in(self) -> list[Function]:
        if not self._auth.log_in or self._is_basic():
            return []
        scene, request = self._request(self._auth.log_in, _CREDENTIALS.id)
        scene.keep(RESPONSE.id, scene.call(request, SETUP_CLIENT))
        arguments = (_SETUP, Argument(_CREDENTIALS.id, "credentials"))
        return [Function("log_in", arguments, (*scene.steps, Return(self._token_in(RESPONSE))))]

    def _is_basic(self) -> bool:
        return bool(self._auth.scheme and self._auth.scheme.kind == "basic")

    def _sign_up(self, operation: Operation) -> list[Function]:
        logs_in = self._auth.log_in and not self._is_basic()
        token = self._call("log_in", SETUP, _CREDENTIALS) if logs_in else self._token_in(RESPONSE)
        known = [runtime("id_in", RESPONSE, *self._auth.user_id)] if self._auth.user_id else []
        steps: list[Node] = [Do(runtime("succeeded", RESPONSE))]
        steps.append(Let("user", runtime("account_of", _CREDENTIALS, token, *known)))
        if self._auth.remove:
            try:
                scene, request = self._request(self._auth.remove, "user")
                steps += [*scene.steps, after_test(scene.call(request, SETUP_CLIENT))]
            except Unreachable:
                pass
        arguments = (_SETUP, Argument(_CREDENTIALS.id, "credentials"), Argument(RESPONSE.id, "response"))
        finish = Function("finish_sign_up", arguments, self._with_admin([*steps, Return(Name("user"))]))
        scene, request = self._request(operation, _CREDENTIALS.id)
        steps = [
            Let(_CREDENTIALS.id, self.new_credentials()),
            *scene.steps,
            Let(RESPONSE.id, scene.call(request, SETUP_CLIENT)),
        ]
        return [
            finish,
            Function("sign_up", (_SETUP,), self._with_admin([*steps, Return(self.adopted(RESPONSE))])),
        ]

    def _account(self, name: str) -> Function:
        value: Node = self._call("sign_up", SETUP)
        if name == "admin" or not self._auth.sign_up:
            logs_in = [Symbol(self.file, "log_in")] if self._auth.log_in and not self._is_basic() else []
            value = runtime("account_from_environment", SETUP, VARIABLES[name], *logs_in)
        return Function(f"{name}_account", (_SETUP,), (Return(value),))
