"""One skill's folder. Links are noted and never followed out of it."""

import errno
import os
import re
import stat
import zlib
from contextlib import suppress
from functools import cached_property
from operator import attrgetter

import msgspec

from truegreen.bundle.frontmatter import Frontmatter, read_frontmatter
from truegreen.core import limits
from truegreen.core.errors import InputError, LimitError
from truegreen.core.paths import is_within
from truegreen.core.text import decode

MAIN = "SKILL.md"
SCRIPT = re.compile(r"\.(?:py|sh|bash|zsh|[mc]?[jt]s|ps1|rb|pl|bat|cmd)$")
CLUTTER = frozenset({"__pycache__", ".DS_Store", "Thumbs.db", ".pytest_cache", ".ruff_cache", ".mypy_cache"})
NOT_ENTERED = frozenset({".git", ".truegreen", "node_modules", ".venv"})


class File(msgspec.Struct, frozen=True):
    size: int
    is_executable: bool


class Link(msgspec.Struct, frozen=True):
    target: str  # as written
    leaves: bool
    loops: bool


class Bundle:
    """Paths are relative, with `/`. Each file is read once, so what was audited is what gets installed.

    `main_within` is the tree in which a linked SKILL.md may be read.
    """

    def __init__(self, root: str, main_within: str | None = None) -> None:
        self.root = root or "."
        self.files: dict[str, File] = {}
        self.folders: set[str] = set()
        self.links: dict[str, Link] = {}
        self.left_out: list[str] = []
        self.refusals: dict[str, str] = {}  # by path: why it is not read
        self._main_within, self._size = main_within, 0
        self._bytes: dict[str, bytes] = {}
        self._texts: dict[str, str] = {}
        try:
            self._scan()
        except LimitError as error:
            self.refusals["."] = str(error)
        names = [*self.files, *self.links, *self.refusals]
        self.main = MAIN if MAIN in names else next((one for one in names if is_main(one)), MAIN)

    def _scan(self) -> None:
        pending = [""]
        while pending:
            prefix = pending.pop()
            try:
                entries = sorted(os.scandir(f"{self.root}/{prefix}"), key=attrgetter("name"))
            except OSError as error:
                self.refusals[prefix.rstrip("/") or "."] = f"cannot be read: {error.strerror}"
                continue
            for entry in entries:
                path = prefix + entry.name
                if entry.name in CLUTTER or entry.name in NOT_ENTERED:
                    self.left_out.append(path)
                elif entry.is_symlink():
                    self._take_link(path, entry.path)
                elif entry.is_dir():
                    self.folders.add(path)
                    pending.append(f"{path}/")
                else:
                    self._take_file(path, entry.stat())
                if len(self.files) + len(self.folders) + len(self.links) > limits.SKILL_FILES:
                    raise LimitError(f"holds more than the limit of {limits.SKILL_FILES:,} files")

    def _take_link(self, path: str, full: str) -> None:
        facts, loops = None, False
        try:
            facts = os.stat(full)
        except OSError as error:
            loops = error.errno == errno.ELOOP
        leaves = not is_within(full, os.path.realpath(self.root))
        is_folder = facts is not None and stat.S_ISDIR(facts.st_mode)
        loops = loops or (is_folder and is_within(os.path.dirname(full), os.path.realpath(full)))
        self.links[path] = Link(os.readlink(full), leaves, loops)
        if loops:
            self.refusals[path] = "is a link that leads back to itself"
        elif facts is None or is_folder:
            if not leaves:
                self.refusals[path] = f"is a link to {'a folder' if is_folder else 'nothing'}"
        elif not leaves or (is_main(path) and self._main_within and is_within(full, self._main_within)):
            self._take_file(path, facts)

    def _take_file(self, path: str, facts: os.stat_result) -> None:
        most = limits.SKILL_MD_BYTES if is_main(path) else limits.SKILL_FILE_BYTES
        if not stat.S_ISREG(facts.st_mode):
            self.refusals[path] = "is no ordinary file"
        elif facts.st_size > most:
            self.refusals[path] = f"is larger than the limit of {most // limits.MIB} MiB"
        else:
            self._size += facts.st_size
            if self._size > limits.SKILL_BYTES:
                raise LimitError(f"is larger than the limit of {limits.SKILL_BYTES // limits.MIB} MiB")
            self.files[path] = File(facts.st_size, bool(facts.st_mode & stat.S_IXUSR))

    def read(self, path: str) -> bytes:
        """Empty for a file that is absent. One that cannot be read joins the refusals."""
        if path not in self._bytes:
            self._bytes[path] = b""
            try:
                if path in self.files:
                    # No more than was counted against the limits, and no buffer of the limit's size.
                    with open(f"{self.root}/{path}", "rb", buffering=4096) as file:
                        self._bytes[path] = file.read(self.files[path].size)
            except OSError as error:
                self.refusals[path] = f"cannot be read: {error.strerror}"
        return self._bytes[path]

    def text(self, path: str) -> str:
        if path not in self._texts:
            self._texts[path] = as_text(self.read(path))
        return self._texts[path]

    def unpack(self, path: str) -> None:
        """From now on the text of a gzip file is what it holds, if that is within the limit."""
        if self.read(path).startswith(b"\x1f\x8b"):
            with suppress(zlib.error):
                unpacker = zlib.decompressobj(wbits=31)
                data = unpacker.decompress(self.read(path), limits.SKILL_FILE_BYTES)
                self._size += len(data)
                if unpacker.eof and not unpacker.unused_data and self._size <= limits.SKILL_BYTES:
                    self._texts[path] = decode(data)

    def is_text(self, path: str) -> bool:
        sample = self._texts[path][:4096] if path in self._texts else decode(self.read(path)[:4096])
        return "\0" not in sample and sample.count("\ufffd") <= len(sample) // 5

    @cached_property
    def front(self) -> Frontmatter:
        return read_frontmatter(self.text(self.main))

    @property
    def folder_name(self) -> str:
        return os.path.basename(os.path.abspath(self.root))

    @property
    def name(self) -> str:
        return self.front.word("name") or self.folder_name

    @cached_property
    def nested(self) -> list[str]:
        """The folders of the skills inside this one."""
        return [path.rpartition("/")[0] for path in self.files if "/" in path and path.endswith(f"/{MAIN}")]

    @cached_property
    def own_files(self) -> list[str]:
        inner = tuple(f"{folder}/" for folder in self.nested)
        return [path for path in self.files if not path.startswith(inner)]

    def whole(self) -> "Bundle":
        """Raises InputError unless every file can be read."""
        for path in self.files:
            self.read(path)
        for path, reason in self.refusals.items():
            raise InputError(f"{os.path.normpath(os.path.join(self.root, path))} {reason}.")
        if self.main not in self.files:
            raise InputError(f"{os.path.join(self.root, self.main)} is missing, or links out of the skill.")
        return self


def as_text(data: bytes) -> str:
    text = decode(data)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def is_main(path: str) -> bool:
    return path.lower() == "skill.md"
