"""A server's output. It goes straight to a file, so no amount of it can block the server."""

import os
import tempfile
from typing import BinaryIO

from truegreen.core import home
from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path
from truegreen.core.redaction import Redactor, is_secret_name
from truegreen.core.text import decode, shorten, strip_ansi

_LINES = 20
_LONGEST_LINE = 300
_BYTES = 256 * 1024
_SHORTEST_SECRET = 8
_FOLDERS = ("PWD", "OLDPWD")


def redactor() -> Redactor:
    """A server's secrets are those of our environment."""
    ours = (value for name, value in os.environ.items() if is_secret_name(name) and name not in _FOLDERS)
    return Redactor(value for value in ours if len(value) >= _SHORTEST_SECRET)


def open_log(folder: str, port: int) -> tuple[BinaryIO, str]:
    """Only the user may read it, since nothing in it is masked. A read-only checkout is no reason to fail."""
    name = f"server-{port}.log"
    try:
        home.make_folder(folder)
        path = os.path.join(folder, name)
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND, 0o600)
    except (InputError, OSError):
        descriptor, path = tempfile.mkstemp(f"-{name}", "truegreen-")
    return open(descriptor, "ab"), os.path.abspath(path)


def end_of(path: str) -> str:
    try:
        with open(path, "rb") as file:
            start = file.seek(max(file.seek(0, os.SEEK_END) - _BYTES, 0))
            text = strip_ansi(decode(file.read()))
    except OSError as error:
        return f"Its log {shown_path(path)} cannot be read: {error.strerror}."
    # The first word may be the half of a secret. A progress bar counts as what it showed last.
    text = text.split(maxsplit=1)[-1] if start and text.strip() else text
    drawn = "\n".join(line.rstrip().rpartition("\r")[2] for line in text.split("\n") if line.strip())
    lines = [f"  | {shorten(line, _LONGEST_LINE)}" for line in redactor().mask(drawn).splitlines()[-_LINES:]]
    return "\n".join([f"The end of {shown_path(path)}:", *lines]) if lines else "It printed nothing."
