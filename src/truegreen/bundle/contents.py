"""A skill's files in memory, to hash, compare and write."""

import difflib
import os
from hashlib import sha256

import msgspec

from truegreen.bundle.folder import Bundle
from truegreen.core.errors import InputError
from truegreen.core.paths import is_plain_relative
from truegreen.core.text import decode


class Content(msgspec.Struct, frozen=True):
    data: bytes
    is_executable: bool = False


Contents = dict[str, Content]
Hashes = dict[str, str]


def contents_of(bundle: Bundle) -> Contents:
    """A link inside the skill becomes a file, and one that leaves it is dropped."""
    for path in bundle.whole().files:
        if not is_plain_relative(path) or not path.isprintable():
            raise InputError(f"{bundle.name} has a file whose name not every system can hold: {path!a}.")
    return {
        path: Content(bundle.read(path), bundle.files[path].is_executable) for path in sorted(bundle.files)
    }


def hash_of(data: bytes) -> str:
    """Git on Windows changes line ends, and that is no edit. Lock files store this, so it cannot change."""
    return sha256(data if b"\0" in data else data.replace(b"\r\n", b"\n")).hexdigest()


def hashes_of(contents: Contents) -> Hashes:
    return {path: hash_of(content.data) for path, content in contents.items()}


def digest_of(hashes: Hashes) -> str:
    listing = "".join(f"{hashes[path]}  {path}\n" for path in sorted(hashes))
    return f"sha256:{sha256(listing.encode(errors='replace')).hexdigest()}"


def write_contents(contents: Contents, folder: str) -> None:
    """Into a new folder. Raises OSError, also where a file system takes two names for one."""
    os.makedirs(folder)
    for path, content in contents.items():
        full = os.path.join(folder, *path.split("/"))
        os.makedirs(os.path.dirname(full), exist_ok=True)
        mode = 0o777 if content.is_executable else 0o666
        with open(full, "xb", opener=lambda name, flags, mode=mode: os.open(name, flags, mode)) as file:  # type: ignore[misc]
            file.write(content.data)


def diff_of(old: Contents, new: Contents) -> str:
    rows: list[str] = []
    for path in sorted(old.keys() | new.keys()):
        before, after = (side[path].data if path in side else None for side in (old, new))
        if before is not None and after is not None and hash_of(before) == hash_of(after):
            continue
        names = [
            "/dev/null" if data is None else f"{side}/{path}" for side, data in (("a", before), ("b", after))
        ]
        if b"\0" in (before or b"") + (after or b""):
            rows.append(f"Binary files {names[0]} and {names[1]} differ")
        else:
            lines = [decode(data or b"").splitlines() for data in (before, after)]
            changed = list(difflib.unified_diff(lines[0], lines[1], names[0], names[1], lineterm=""))
            rows += changed or [f"--- {names[0]}", f"+++ {names[1]}"]
    return "".join(f"{row}\n" for row in rows)
