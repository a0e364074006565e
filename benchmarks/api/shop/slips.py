"""The ways to break one operation without touching its handler."""

import functools
import inspect
import json
from collections.abc import Callable, Coroutine
from typing import Any, TypeAlias
from unittest import mock

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import create_model

Endpoint: TypeAlias = Callable[..., Coroutine[Any, Any, Any]]
_LOST = object()


class Slip:
    """Changes a handler, or what it answered."""

    def endpoint(self, original: Endpoint) -> Endpoint:
        return original

    def answer(self, response: Response) -> Response:
        return response


class Status(Slip):
    def __init__(self, right: int, wrong: int, body: bytes | None = None) -> None:
        self.right, self.wrong, self.body = right, wrong, body

    def answer(self, response: Response) -> Response:
        if response.status_code != self.right:
            return response
        if self.wrong == 500:
            return Response("Internal Server Error", 500, media_type="text/plain")
        body = response.body if self.body is None else self.body
        return Response(body, self.wrong, media_type="application/json" if body else None)


class Changed(Slip):
    """Changes a field of a successful answer, or loses it. `*` in the path is each item of a list."""

    def __init__(self, path: str, change: Callable[[Any], object] = lambda value: _LOST) -> None:
        self.path, self.change = path.split("."), change

    def answer(self, response: Response) -> Response:
        if response.status_code >= 300:
            return response
        body = self._changed(json.loads(bytes(response.body)), self.path)
        return Response(json.dumps(body), response.status_code, media_type="application/json")

    def _changed(self, value: Any, path: list[str]) -> object:
        if not path:
            return self.change(value)
        if path[0] == "*":
            return [self._changed(item, path[1:]) for item in value]
        fields = value | {path[0]: self._changed(value[path[0]], path[1:])}
        return {name: field for name, field in fields.items() if field is not _LOST}


def lost_if_null(path: str) -> Slip:
    return Changed(path, lambda value: _LOST if value is None else value)


class Declared(Slip):
    """A parameter of the handler gets another annotation, and with it other rules or another dependency."""

    def __init__(self, name: str, annotation: object) -> None:
        self.name, self.annotation = name, annotation

    def instead_of(self, annotation: Any) -> object:
        return self.annotation

    def endpoint(self, original: Endpoint) -> Endpoint:
        @functools.wraps(original)
        async def changed(**arguments: object) -> object:
            return await original(**arguments)

        signature = inspect.signature(original)
        parameters = dict(signature.parameters)
        old = parameters[self.name]
        parameters[self.name] = old.replace(annotation=self.instead_of(old.annotation))
        changed.__dict__["__signature__"] = signature.replace(parameters=list(parameters.values()))
        return changed


class BodyField(Declared):
    """A field of the request's body is declared anew, with fewer rules."""

    def __init__(self, field: str, annotation: object, default: object = ...) -> None:
        super().__init__("body", annotation)
        self.fields: dict[str, Any] = {field: (annotation, default)}

    def instead_of(self, annotation: Any) -> object:
        return create_model(annotation.__name__, __base__=annotation, **self.fields)


class Replaced(Slip):
    """A function that the handler calls does something else, or nothing. No handler waits, so no other
    request meets the replacement."""

    def __init__(self, target: str, replacement: Callable[..., object] = lambda *_: None) -> None:
        self.target, self.replacement = target, replacement

    def endpoint(self, original: Endpoint) -> Endpoint:
        @functools.wraps(original)
        async def changed(**arguments: object) -> object:
            with mock.patch(self.target, self.replacement):
                return await original(**arguments)

        return changed


def shadow(app: FastAPI, route: APIRoute, slip: Slip) -> None:
    """Puts a broken copy in front of the route. The copy is hidden, so the document stays as it was."""

    class BrokenRoute(APIRoute):
        def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
            handle = super().get_route_handler()

            async def broken(request: Request) -> Response:
                try:
                    return slip.answer(await handle(request))
                except (HTTPException, RequestValidationError) as error:
                    handlers: dict[Any, Endpoint] = app.exception_handlers  # type: ignore[assignment]
                    keys = (getattr(error, "status_code", None), *type(error).__mro__)
                    handler = next(handlers[key] for key in keys if key in handlers)
                    return slip.answer(await handler(request, error))

            return broken

    endpoint = slip.endpoint(route.endpoint)
    copy = BrokenRoute(
        route.path, endpoint, methods=route.methods, status_code=route.status_code, include_in_schema=False
    )
    app.router.routes.insert(0, copy)
