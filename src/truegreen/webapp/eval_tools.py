"""`app inspect` as a tool for `skill eval`.

A case is data that the audit does not read as code. So its page may load nothing from outside the case's
folder, and `app run`, which would run a shell command from it, is no tool.
"""

from collections.abc import Callable
from typing import Any

import msgspec

from truegreen.core.literals import Language
from truegreen.core.tool_error import as_tool_errors, path_in_case
from truegreen.webapp.extra import require_playwright
from truegreen.webapp.inspection.model import Request


class _Arguments(msgspec.Struct, forbid_unknown_fields=True):
    path: str
    language: Language = "typescript"
    selector: str | None = None
    text: bool = False


@as_tool_errors()
def _inspect(arguments: Any, folder: str) -> Any:
    given = msgspec.convert(arguments, _Arguments)
    path = path_in_case(folder, given.path)
    require_playwright()
    from truegreen.webapp.inspection.engine import inspect

    return inspect(Request(path, given.language, given.selector, text=given.text, only_from=folder))


TOOLS: dict[str, Callable[[Any, str], Any]] = {"app-inspect": _inspect}
