"""Why a tool gave no result. Eval cases expect these codes, so they never change."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import msgspec

from truegreen.core.errors import InputError
from truegreen.core.paths import is_within

Code = Literal["schema_rejected", "outside_project", "bad_input", "failed", "timeout"]


class ToolError(Exception):
    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code


@contextmanager
def as_tool_errors() -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        raise ToolError("schema_rejected", str(error)) from error
    except InputError as error:
        raise ToolError("bad_input", str(error)) from error


def path_in_case(folder: str, given: str) -> str:
    path = os.path.join(folder, given)
    if "://" in given or "\0" in path or not is_within(path, folder):
        raise ToolError("outside_project", "A path is not in the case's folder.")
    return path
