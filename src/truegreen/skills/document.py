"""The head of each JSON document of the skill commands."""

import msgspec

from truegreen import __version__
from truegreen.core.documents import SCHEMA_VERSION


class Document(msgspec.Struct):
    schema_version: int
    versions: dict[str, str]
    warnings: list[str]


def head(
    warnings: list[str] | None = None, versions: dict[str, str] | None = None
) -> tuple[int, dict[str, str], list[str]]:
    return SCHEMA_VERSION, {"truegreen": __version__} | (versions or {}), warnings or []
