"""Opens an OpenAPI document."""

import os
import re
from collections.abc import Sequence
from contextlib import closing
from typing import Literal

from truegreen.api.document import access
from truegreen.api.document.converting import Converter
from truegreen.api.document.model import Document, Scheme
from truegreen.api.document.operations import operations_of
from truegreen.api.document.references import Node, Resolver
from truegreen.api.document.sources import Sources, is_folder_name
from truegreen.api.project import Project
from truegreen.core.addresses import is_url, without_credentials
from truegreen.core.errors import InputError, LimitError
from truegreen.core.text import encodable, shorten

_OTHER_KINDS = {
    "swaggerVersion": "a Swagger 1 document. Convert it to Swagger 2.0 or OpenAPI 3",
    "asyncapi": "an AsyncAPI document. Give an OpenAPI document",
    "item": "a Postman collection. Convert it to OpenAPI",
    "log": "a HAR file. Give the API's OpenAPI document first",
}


def open_document(project: Project, given: str | None, allow_remote: Sequence[str] = ()) -> Document:
    """The one that was given, or else the project's."""
    settings = project.settings
    if not given and not settings.document:
        raise InputError(
            "Name the OpenAPI document's file or address, or set `document` under [api] in truegreen.toml."
        )

    def from_project(path: str) -> str:
        return os.path.normpath(os.path.join(project.folder, path))

    source = given or (settings.document if is_url(settings.document) else from_project(settings.document))
    allowed = [from_project(one) if is_folder_name(one) else one for one in settings.allow_remote]
    return load_document(source, (*allow_remote, *allowed))


def load_document(source: str, allow_remote: Sequence[str] = ()) -> Document:
    shown = encodable(without_credentials(source) if is_url(source) else source)
    if re.match(r"(?:localhost|[\w.-]+:[0-9]+)/", source) and not os.path.exists(source):
        raise InputError(f"There is no file {shown}. An address starts with http:// or https://.")
    with closing(Sources(source, allow_remote)) as sources:
        try:
            return _document(Resolver(sources).root, shown)
        except RecursionError as error:
            raise LimitError(f"{shown} nests too deeply to be read.") from error


def _document(root: Node, source: str) -> Document:
    sources, dialect = root.resolver.sources, _dialect(root, source)
    named = root["definitions"] if dialect == "2.0" else root["components"]["schemas"]
    converter = Converter(named, dialect == "3.1")
    operations = operations_of(root, converter)
    if not operations:
        cause = next(iter(sources.warnings), "Give the document's main file, which has its `paths`.")
        raise InputError(f"{source} describes no operation. {cause}")
    schemes = access.schemes_in(root["securityDefinitions"]) | access.schemes_in(
        root["components"]["securitySchemes"]
    )
    for name in (name for one in operations for names in one.security or () for name in names):
        if name not in schemes:
            sources.warn(f"The security scheme {name} is used, and not defined.")
            schemes[name] = Scheme("other")
    schemas = converter.named_schemas()
    return Document(
        source,
        dialect,
        root["info"].text("title"),
        root["info"].text("version"),
        access.servers_of(root, dialect == "2.0"),
        operations,
        schemes,
        schemas,
        tuple(sources.warnings),
        tuple(sources.files),
    )


def _dialect(root: Node, source: str) -> Literal["2.0", "3.0", "3.1"]:
    version = root.text("openapi") or root.text("swagger")
    if not version:
        if root.value is None:
            raise InputError(f"{source} is empty. Name an OpenAPI or Swagger document.")
        kind = next((kind for key, kind in _OTHER_KINDS.items() if key in root.names()), None)
        raise InputError(
            f"{source} is {kind}."
            if kind
            else f"{source} is not an OpenAPI document: it has no `openapi` or `swagger` field at its top."
        )
    number = re.match(r"v?([23])(?:\.([0-9]{1,3}))?(?![0-9])", version)
    if number is None:
        raise InputError(
            f"{source} has the version {shorten(version, 20)}. Give Swagger 2.0, or OpenAPI 3.0 to 3.2."
        )
    major, minor = int(number[1]), int(number[2] or 0)
    if major == 3 and minor > 1:
        root.resolver.sources.warn(f"OpenAPI 3.{minor} was read as 3.1, so what is new in it may be missing.")
    return "2.0" if major == 2 else "3.1" if minor else "3.0"
