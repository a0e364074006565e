"""Why a tool gave no result. Eval cases expect these codes, so they never change."""

from typing import Literal

Code = Literal["schema_rejected", "outside_project", "bad_input", "failed", "timeout"]


class ToolError(Exception):
    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
