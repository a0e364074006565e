"""Replaces several folders and files: all of them, or none.

Each new one is written beside its target and swapped in. A journal stands while that goes on, so that the
next command undoes what a killed one left.
"""

import ctypes
import os
import shutil
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress

import msgspec

from truegreen.bundle.contents import Content, Contents, write_contents
from truegreen.core.documents import to_json
from truegreen.core.errors import InputError
from truegreen.core.paths import replace_file, shown_path
from truegreen.core.processes import interruptible, undisturbed
from truegreen.skills.stored import read_stored

_STAGE = ".truegreen-staging"  # hidden, so no client lists what is in it
_FORMAT_VERSION = 1
_HERE, _EXCHANGE = -100, 2  # AT_FDCWD, and the flag on Linux and macOS alike

Replacements = Mapping[str, Contents | Content | bytes | None]  # None deletes


class _Move(msgspec.Struct, frozen=True):
    """Inodes tell how far it got, and keep a journal from elsewhere from moving anything."""

    target: str
    old: int | None
    new: int | None


class _Journal(msgspec.Struct):
    version: int
    moves: list[_Move]


def replace_all(replacements: Replacements, journal: str) -> None:
    moves: list[_Move] = []
    try:
        with interruptible():
            for target, content in replacements.items():
                moves.append(_stage(target, content))
            replace_file(journal, to_json(_Journal(_FORMAT_VERSION, moves)))
            for move in moves:
                _swap_in(move)
            with undisturbed():
                os.remove(journal)
                moves = []  # from here on the change stands
    except BaseException as error:
        with undisturbed():
            for move in moves:
                _undo(move)
            _finish(list(replacements), journal)
        if isinstance(error, OSError):
            place = shown_path(str(error.filename or "a skill")).partition(_STAGE)[0] or "."
            raise InputError(f"Cannot write in {place}: {error.strerror}. Nothing was changed.") from error
        raise
    with undisturbed():
        for target in replacements:
            _clear(target)


def recover(journal: str, keep: Callable[[str, str], object]) -> bool:
    """`keep` gets each half-installed copy and its name, since someone may have edited it meanwhile."""
    found = read_stored(journal, _Journal, _FORMAT_VERSION)
    if found is None:
        return False
    with undisturbed():
        for move in found.moves:
            if move.new is not None and _inode(move.target) == move.new:
                keep(move.target, os.path.basename(move.target))
            _undo(move)
        _finish([move.target for move in found.moves], journal)
    return True


def _staged(target: str, role: str = "new") -> str:
    folder, name = os.path.split(target)
    return os.path.join(folder, _STAGE, name, role)


def _stage(target: str, content: Contents | Content | bytes | None) -> _Move:
    staged = _staged(target)
    _clear(target)
    os.makedirs(os.path.dirname(os.path.dirname(staged)), exist_ok=True)
    if isinstance(content, dict):
        write_contents(content, staged)
    elif content is not None:
        file = Content(content) if isinstance(content, bytes) else content
        write_contents({os.path.basename(staged): file}, os.path.dirname(staged))
    return _Move(target, _inode(target), _inode(staged))


def _swap_in(move: _Move) -> None:
    target = move.target
    os.makedirs(os.path.dirname(_staged(target)), exist_ok=True)
    if os.path.lexists(target):
        if move.new is not None and _exchange(_staged(target), target):
            return
        os.rename(target, _staged(target, "old"))
    if move.new is not None:
        os.rename(_staged(target), target)


def _undo(move: _Move) -> None:
    target = move.target
    if move.new is not None and _inode(target) == move.new:
        os.makedirs(os.path.dirname(_staged(target)), exist_ok=True)
        os.rename(target, _staged(target, "undone"))
    for old in (_staged(target), _staged(target, "old")):
        if move.old is not None and _inode(old) == move.old and not os.path.lexists(target):
            os.rename(old, target)


def _finish(targets: list[str], journal: str) -> None:
    with suppress(FileNotFoundError):
        os.remove(journal)
    for target in targets:
        _clear(target)


def _clear(target: str) -> None:
    stage, name = os.path.join(os.path.dirname(target), _STAGE), os.path.basename(target)
    with suppress(OSError):
        if os.path.islink(stage):
            os.remove(stage)
        elif name not in ("", ".", ".."):
            shutil.rmtree(os.path.join(stage, name), ignore_errors=True)
            os.rmdir(stage)


def _inode(path: str) -> int | None:
    return os.lstat(path).st_ino if os.path.lexists(path) else None


def _exchange(one: str, other: str) -> bool:
    """In one step, where the system can."""
    first, second = os.fsencode(one), os.fsencode(other)
    with suppress(AttributeError, OSError):
        if sys.platform == "linux":
            return not ctypes.CDLL(None).renameat2(_HERE, first, _HERE, second, _EXCHANGE)
        if sys.platform == "darwin":
            return not ctypes.CDLL(None).renamex_np(first, second, _EXCHANGE)
    return False
