"""Writes a suite over an earlier one. A record of what was written tells edits from our own text."""

import os
import posixpath
import re
from collections.abc import Callable

import msgspec

from truegreen.api.generation.model import File
from truegreen.core.documents import to_json
from truegreen.core.errors import InputError
from truegreen.core.home import make_folder
from truegreen.core.paths import is_plain_relative, is_within, replace_file, shown_path
from truegreen.core.text import decode, digest

RECORD_NAME = "generated.json"
FORMAT_VERSION = 1


class Record(msgspec.Struct, frozen=True):
    version: int = FORMAT_VERSION
    names: dict[str, str] = {}  # so that a new operation renames nothing
    files: dict[str, str] = {}  # each with the digest of its text as it was written


def read_record(path: str) -> Record:
    if (text := _read(path)) is None:
        return Record()
    try:
        version = msgspec.json.decode(text, type=dict).get("version")
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise InputError(
                f"{shown_path(path)} has version {version}, which is newer than this truegreen. Upgrade it."
            )
        record = msgspec.json.decode(text, type=Record)
    except msgspec.DecodeError as error:
        raise InputError(
            f"{shown_path(path)} is damaged: {error}. Restore it; without it, no file is updated."
        ) from error
    odd = [one for one in record.names.values() if not re.fullmatch(r"[a-z0-9_]+", one)]
    if odd := odd + [one for one in record.files if not is_plain_relative(one)]:
        raise InputError(f"{shown_path(path)} is damaged: {odd[0]!r} is no name of ours. Restore it.")
    return record


class Change(msgspec.Struct, frozen=True):
    files: list[File]
    texts: dict[str, str]  # to write
    digests: dict[str, str]


def change_for(
    root: str, earlier: Record, texts: dict[str, str], is_spec: Callable[[str], bool], is_whole: bool
) -> Change:
    """`is_whole` says that `texts` are all there should be."""
    files, digests = [], dict(earlier.files)
    for path, text in sorted(texts.items()):
        there, written, fresh = _read(os.path.join(root, path)), earlier.files.get(path), _digest(text)
        if there is None and written and is_spec(path):
            files.append(File(path, "left_out"))
        elif there is not None and _digest(there) not in (written, fresh):
            files.append(File(path, "kept", written not in (None, fresh)))
        else:
            files.append(
                File(
                    path, "added" if there is None else "unchanged" if _digest(there) == fresh else "updated"
                )
            )
            digests[path] = fresh
    stale = {
        path: _read(os.path.join(root, path)) for path in earlier.files if path not in texts and is_whole
    }
    unneeded = {
        path for path, there in stale.items() if there is not None and _digest(there) == earlier.files[path]
    }
    files += [
        File(path, "removed")
        for path in sorted(
            _unused(root, unneeded, set(texts) - {one.path for one in files if one.state == "kept"})
        )
    ]
    files += [
        File(path, "kept", True)
        for path, there in stale.items()
        if there is not None and path not in unneeded
    ]
    gone = {one.path for one in files if one.state == "removed"}
    changed = {one.path: texts[one.path] for one in files if one.state in ("added", "updated")}
    digests |= {path: _digest(text) for path, text in changed.items()}
    return Change(files, changed, {path: one for path, one in sorted(digests.items()) if path not in gone})


def _unused(root: str, unneeded: set[str], ours: set[str]) -> set[str]:
    """A file that people's own code still mentions stays, with all that it mentions in turn."""
    others = []
    for top in {path.partition("/")[0] for path in unneeded | ours} if unneeded else ():
        for folder, folders, names in os.walk(os.path.join(root, top)):
            folders[:] = [one for one in folders if one != "node_modules" and not one.startswith(".")]
            paths = [os.path.relpath(os.path.join(folder, name), root).replace(os.sep, "/") for name in names]
            others += [
                one for one in paths if one.endswith((".ts", ".js", ".py")) and one not in unneeded | ours
            ]
    unused = set(unneeded)
    while others:
        words = set(re.findall(r"\w+", _read(os.path.join(root, others.pop())) or ""))
        needed = {path for path in unused if posixpath.basename(path).partition(".")[0] in words}
        unused -= needed
        others += needed
    return unused


def apply(
    root: str, change: Change, starters: dict[str, str], record_path: str, names: dict[str, str]
) -> None:
    removed = [one.path for one in change.files if one.state == "removed"]
    texts = starters | change.texts
    for path in (*texts, *removed, record_path):
        if not is_within(os.path.join(root, path), os.path.realpath(root)):
            raise InputError(
                f"{path} is behind a link that leaves {shown_path(root)}, so nothing was written."
            )
    for path, text in texts.items():
        make_folder(os.path.dirname(os.path.join(root, path)))
        replace_file(os.path.join(root, path), text.encode(errors="replace"))
    for path in removed:
        os.remove(os.path.join(root, path))
    replace_file(
        os.path.join(root, record_path),
        to_json(Record(FORMAT_VERSION, dict(sorted(names.items())), change.digests)),
    )


def _digest(text: str) -> str:
    """Git may check a file out with other line ends."""
    return digest(text.replace("\r\n", "\n"))


def _read(path: str) -> str | None:
    try:
        with open(path, "rb") as file:
            return decode(file.read())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise InputError(f"Cannot read {shown_path(path)}: {error.strerror}.") from error
