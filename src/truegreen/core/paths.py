"""Paths: whether one stays in a folder, how to show it, and writing to it in one step."""

import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress

from truegreen.core.errors import InputError


def is_within(path: str, folder: str) -> bool:
    """True if `path` stays inside `folder` once links are followed. `folder` is a real path."""
    return os.path.join(os.path.realpath(path), "").startswith(os.path.join(folder, ""))


def is_under(path: str, places: Iterable[str]) -> bool:
    """By spelling, for paths in a repository. A place is a file, a folder, or empty for the top."""
    return any(not place or f"{path}/".startswith(f"{place}/") for place in places)


def is_plain_relative(path: str) -> bool:
    """Can this be joined to a folder, on any system, without leaving it or reaching git's own files?"""
    parts = re.split(r"[/\\]", path)
    return not re.search(r"^[A-Za-z]:|\0", path) and not any(
        part.lower() in ("", ".", "..", ".git") for part in parts
    )


def check_folder(option: str, folder: str | None) -> None:
    if folder and not os.path.isdir(folder):
        raise InputError(f"{option} {folder} is not a folder. Check the path.")


def shown_path(path: str) -> str:
    here = os.path.join(os.getcwd(), "")
    return path.removeprefix(here).replace(os.sep, "/")


def replace_file(path: str, content: bytes) -> None:
    """A reader sees all of the old content or all of the new, even after a crash."""
    draft = f"{path}.{os.urandom(4).hex()}.tmp"
    try:
        with open(draft, "xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        os.replace(draft, path)
    except OSError as error:
        raise InputError(f"Cannot write {shown_path(path)}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            os.remove(draft)
