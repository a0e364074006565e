"""One tool, and the boundary where whatever goes wrong in it becomes a ToolError."""

from collections.abc import Callable
from contextlib import chdir
from typing import Any

import msgspec

from truegreen.core.crash_log import log_crash
from truegreen.core.errors import InputError
from truegreen.core.redaction import Redactor
from truegreen.core.text import first_line, shorten
from truegreen.core.tool_error import Code, ToolError
from truegreen.mcp.paging import Json
from truegreen.mcp.scope import Scope, open_scope

_LONGEST_ERROR = 2_000


class Tool(msgspec.Struct, frozen=True):
    """A call changes the working folder while it lasts, and may fork: one at a time, in the main thread."""

    name: str
    description: str
    input_schema: Json
    answer: Callable[[Json, Scope], Json]

    def call(self, arguments: Any, root: str) -> Json:
        """`root` is the project's folder. Raises ToolError."""
        try:
            scope = open_scope(root)
        except InputError as error:
            raise refusal("bad_input", str(error)) from error
        return self.call_in(arguments, scope)

    def call_in(self, arguments: Any, scope: Scope) -> Json:
        self.check(arguments)
        try:
            # Results name files from the working folder.
            with chdir(scope.here):
                return self.answer(arguments, scope)
        except ToolError as error:
            raise refusal(error.code, str(error)) from error
        except InputError as error:
            raise refusal("bad_input", str(error)) from error
        except Exception as error:
            told = f"truegreen met a bug of its own ({type(error).__name__}). {log_crash(error)}"
            raise refusal("failed", told) from error

    def check(self, arguments: Any) -> None:
        import jsonschema_rs

        try:
            jsonschema_rs.validate(self.input_schema, arguments)
        except ValueError as error:  # also for what is no JSON at all
            place = "/".join(map(str, getattr(error, "instance_path", ())))
            reason = shorten(Redactor().mask(first_line(str(error))), 300)
            takes = ", ".join(self.input_schema["properties"])
            told = f"{place or 'Arguments'}: {reason}. {self.name} takes {takes}."
            raise refusal("schema_rejected", told) from error


def refusal(code: Code, message: str) -> ToolError:
    return ToolError(code, shorten(Redactor().mask(message), _LONGEST_ERROR))
