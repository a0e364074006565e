"""A document's operations, the same whichever version or files it was written in."""

from typing import Any, Literal

import msgspec

# JSON Schema 2020-12, whatever the dialect was. Its only references are `{"$ref": "#/$defs/NAME"}`, to
# `Document.schemas`. A file's content is `{"type": "string", "format": "binary"}`.
Schema = dict[str, Any]

REFERENCE = "#/$defs/"
TEMPLATE = r"\{([^{}]+)\}"  # a parameter in a path
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "QUERY")
READING = ("GET", "HEAD", "OPTIONS")


class Parameter(msgspec.Struct, frozen=True):
    name: str
    place: Literal["path", "query", "header", "cookie"]
    required: bool
    schema: Schema  # with the parameter's own examples under `examples`
    description: str = ""
    # How a list or an object is written, in OpenAPI 3's words: `form` without `explode` is `a=1,2`.
    style: str = "form"
    explode: bool = True
    holds_slashes: bool = False  # the document says so, as with `{path+}`


class Body(msgspec.Struct, frozen=True):
    media_types: dict[str, Schema]  # in the document's order; `{}` where it gives no schema
    required: bool
    description: str = ""


class Response(msgspec.Struct, frozen=True):
    description: str
    media_types: dict[str, Schema] = {}  # empty where it has no body
    headers: dict[str, Schema] = {}

    @property
    def json_schema(self) -> Schema | None:
        return next((schema for kind, schema in self.media_types.items() if is_json(kind)), None)


class Scheme(msgspec.Struct, frozen=True):
    """OAuth 2 and OpenID Connect count as `bearer`."""

    kind: Literal["basic", "bearer", "api-key", "other"]
    place: Literal["header", "query", "cookie"] = "header"
    parameter: str = "Authorization"
    token_url: str = ""  # of OAuth's password flow
    description: str = ""


class Operation(msgspec.Struct, frozen=True):
    method: str  # in capitals
    path: str  # each `{name}` in it has a parameter, even where the document forgot it
    id: str = ""
    summary: str = ""
    description: str = ""
    tags: tuple[str, ...] = ()
    is_deprecated: bool = False
    parameters: tuple[Parameter, ...] = ()
    body: Body | None = None
    responses: dict[str, Response] = {}  # by "200", "4XX" or "default"
    # Alternatives, each naming the schemes that it needs together. An empty one allows anybody, and None
    # means that the document does not say.
    security: tuple[tuple[str, ...], ...] | None = None
    extensions: dict[str, Any] = {}  # its `x-` fields
    servers: tuple[str, ...] = ()  # where they are not the document's

    @property
    def key(self) -> str:
        return f"{self.method} {self.path}"

    def response_key(self, status: int) -> str | None:
        return next(
            (key for key in (str(status), f"{status // 100}XX", "default") if key in self.responses), None
        )

    def response_to(self, status: int) -> Response | None:
        return self.responses.get(self.response_key(status) or "")


class Document(msgspec.Struct, frozen=True):
    source: str  # the path or address as given, without credentials
    dialect: Literal["2.0", "3.0", "3.1"]
    title: str
    version: str
    servers: tuple[str, ...]  # with their base paths; absolute where the document or its address allows
    operations: tuple[Operation, ...]
    schemes: dict[str, Scheme]
    schemas: dict[str, Schema]  # names are letters, digits, `_`, `.` and `-`
    warnings: tuple[str, ...] = ()
    files: tuple[str, ...] = ()  # those on this machine that it was read from

    @property
    def methods(self) -> set[str]:
        return {*METHODS, *(one.method for one in self.operations)}


def essence(media_type: str) -> str:
    return media_type.partition(";")[0].strip().lower()


def is_json(media_type: str) -> bool:
    kind = essence(media_type)
    return kind.endswith(("/json", "+json")) or kind == "*/*"
