"""`api show` and a dry run of `api generate` as tools for `skill eval`.

A case is data that the audit does not read as code, so it can have nothing fetched and nothing written.
"""

from collections.abc import Callable
from contextlib import chdir
from typing import Any

import msgspec

from truegreen.api.browsing.detail import describe
from truegreen.api.document.finding import operation_named
from truegreen.api.document.loading import load_document
from truegreen.api.document.model import Document
from truegreen.api.generation.engine import generate
from truegreen.api.project import Project, layout_of
from truegreen.core.api_settings import Framework
from truegreen.core.config import load_config
from truegreen.core.tool_error import as_tool_errors, path_in_case


class _Generate(msgspec.Struct, forbid_unknown_fields=True):
    document: str
    framework: Framework | None = None
    only: tuple[str, ...] = ()


class _Show(msgspec.Struct, forbid_unknown_fields=True):
    document: str
    operation: str


def _opened(given: str, folder: str) -> Document:
    path_in_case(folder, given)
    with chdir(folder):
        return load_document(given)


@as_tool_errors()
def _generate(arguments: Any, folder: str) -> Any:
    given = msgspec.convert(arguments, _Generate)
    document, settings = _opened(given.document, folder), load_config(folder).api
    layout = layout_of(Project(folder, settings), given.framework, path_in_case(folder, settings.root))
    with chdir(folder):
        return generate(document, settings, layout, given.only, is_dry_run=True)


@as_tool_errors()
def _show(arguments: Any, folder: str) -> Any:
    given = msgspec.convert(arguments, _Show)
    document = _opened(given.document, folder)
    return describe(document, operation_named(document, given.operation), None, None, False)


TOOLS: dict[str, Callable[[Any, str], Any]] = {"api-generate": _generate, "api-show": _show}
