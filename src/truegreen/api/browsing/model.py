"""What `api list` and `api show` print."""

from typing import Any, Literal

import msgspec

from truegreen.api.document.showing import About


class Row(msgspec.Struct, frozen=True, omit_defaults=True):
    method: str
    path: str
    id: str = ""
    summary: str = ""
    tags: list[str] = []
    is_deprecated: bool = False


class Listing(msgspec.Struct):
    schema_version: int
    versions: dict[str, str]
    warnings: list[str]
    document: About
    servers: list[str]
    auth: dict[str, str]  # each security scheme, in words
    matching: int
    page: int
    pages: int
    operations: list[Row]
    tags: dict[str, int]  # the commonest among all that match


class Field(msgspec.Struct, omit_defaults=True):
    """A parameter, a body or a part of one. A list has the fields of its items."""

    name: str
    type: str  # such as `string | null` or `array of Pet`
    is_required: bool = False
    rules: dict[str, Any] = {}  # JSON Schema's keywords, such as format, enum and minimum
    description: str = ""
    fields: list["Field"] = []
    options: list["Field"] = []  # of which the value fits one
    # Why its parts are not here: it holds itself, they were shown at `same_as`, or they lie too deep.
    cut: Literal["cycle", "repeated", "depth"] | None = None
    same_as: str = ""
    more_fields: int = 0  # beyond those that are shown


class Content(msgspec.Struct):
    media_types: list[str]
    value: Field


class Answer(msgspec.Struct, omit_defaults=True):
    status: str
    description: str = ""
    headers: list[str] = []
    content: list[Content] = []


class Detail(msgspec.Struct):
    schema_version: int
    versions: dict[str, str]
    warnings: list[str]
    document: About
    operation: Row
    description: str
    servers: list[str]
    auth: list[str] | None  # alternatives, in words; null where the document does not say
    depth: int  # levels of fields; a short request may have more
    deeper: list[str]  # the first places that were cut, as --field takes them
    parameters: dict[str, list[Field]] = {}  # by place
    body: list[Content] = []
    responses: list[Answer] = []
    field: Field | None = None  # with --field, in place of those three
