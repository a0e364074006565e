"""`app inspect` as a tool for `skill eval`.

A case is data that the audit does not read as code. So its page may load nothing from outside the case's
folder, and `app run`, which would run a shell command from it, is no tool.
"""

import os
from collections.abc import Callable
from typing import Any

import msgspec

from truegreen.core.errors import InputError
from truegreen.core.paths import is_within
from truegreen.core.tool_error import ToolError
from truegreen.webapp.extra import require_playwright
from truegreen.webapp.inspection.model import Language, Request


class _Arguments(msgspec.Struct, forbid_unknown_fields=True):
    path: str
    language: Language = "typescript"
    selector: str | None = None
    text: bool = False


def _inspect(arguments: Any, folder: str) -> Any:
    try:
        given = msgspec.convert(arguments, _Arguments)
        path = os.path.join(folder, given.path)
        if "://" in given.path or "\0" in path or not is_within(path, folder):
            raise ToolError("outside_project", "The page is not in the case's folder.")
        require_playwright()
        from truegreen.webapp.inspection.engine import inspect

        return inspect(Request(path, given.language, given.selector, text=given.text, only_from=folder))
    except msgspec.ValidationError as error:
        raise ToolError("schema_rejected", str(error)) from error
    except InputError as error:
        raise ToolError("bad_input", str(error)) from error


TOOLS: dict[str, Callable[[Any, str], Any]] = {"app-inspect": _inspect}
