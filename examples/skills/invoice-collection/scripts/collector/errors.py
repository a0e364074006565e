"""The one kind of error that a user is meant to see."""


class Refusal(Exception):
    """`code` is for programs. The message names the cause and the next step."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def file_refusal(code: str, error: OSError) -> Refusal:
    return Refusal(code, f"{error.filename or 'A file'}: {error.strerror or error}.")
