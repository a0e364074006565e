"""The one kind of error that a user is meant to see."""


class Refusal(Exception):
    """`code` is for programs. The message names the cause and the next step."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
