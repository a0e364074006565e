"""The errors that a user can act on. Anything else is our own bug."""


class InputError(Exception):
    """Bad arguments or unusable input. The message names the cause and the next step."""


class LimitError(InputError):
    """Input beyond a limit in `limits.py`."""
