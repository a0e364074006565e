"""Where a file is: on disk, or inside (nested) archives. A place is cheap to hand to another process."""

import io
import os
import posixpath
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager

import msgspec

from truegreen.core import limits
from truegreen.core.errors import InputError, LimitError
from truegreen.core.paths import shown_path
from truegreen.core.text import path_parts
from truegreen.runs.archive import Archive

_OPEN_CONTAINERS = 4
_containers: dict["Place", Archive] = {}


class Place(msgspec.Struct, frozen=True, order=True):
    path: str
    members: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "!/".join((shown_path(self.path), *self.members))

    @property
    def parts(self) -> list[str]:
        return [part for piece in (self.path, *self.members) for part in path_parts(piece)]

    @property
    def name(self) -> str:
        return posixpath.basename(self.members[-1]) if self.members else os.path.basename(self.path)

    @property
    def folder(self) -> "Place":
        if self.members:
            return Place(self.path, (*self.members[:-1], posixpath.dirname(self.members[-1])))
        return Place(os.path.dirname(self.path))

    def child(self, *names: str) -> "Place":
        if self.members:
            return Place(self.path, (*self.members[:-1], posixpath.join(self.members[-1], *names)))
        return Place(os.path.join(self.path, *names))

    def inside(self, member: str) -> "Place":
        return Place(self.path, (*self.members, member))

    def is_file(self) -> bool:
        return self.members[-1] in self._container() if self.members else os.path.isfile(self.path)

    def size(self) -> int:
        return self._container().size(self.members[-1]) if self.members else os.path.getsize(self.path)

    def checksum(self) -> int:
        return self._container().checksum(self.members[-1]) if self.members else zlib.crc32(self.read())

    def read(self, at_most: int | None = None) -> bytes:
        if self.members:
            return self._container().read(self.members[-1], at_most)
        with self._open_on_disk() as file:
            if at_most is None and self.size() > limits.FILE_BYTES:
                raise LimitError(f"{self} is larger than the limit of {limits.FILE_BYTES // limits.GIB} GiB.")
            return file.read(at_most)

    @contextmanager
    def archive(self) -> Iterator[Archive]:
        with closing(self._open_archive()) as archive:
            yield archive

    def _open_on_disk(self) -> io.BufferedReader:
        try:
            return open(self.path, "rb")
        except OSError as error:
            raise InputError(f"Cannot read {self}: {error.strerror}.") from error

    def _open_archive(self) -> Archive:
        if len(self.members) >= limits.ARCHIVE_DEPTH:
            raise LimitError(f"{self} is nested deeper than the limit of {limits.ARCHIVE_DEPTH} archives.")
        file = io.BytesIO(self.read()) if self.members else self._open_on_disk()
        try:
            return Archive(file, str(self))
        except InputError:
            file.close()
            raise

    def _container(self) -> Archive:
        """Kept open, since an artifact's directory would otherwise be parsed again for every trace."""
        outer = Place(self.path, self.members[:-1])
        archive = _containers.pop(outer, None) or outer._open_archive()
        _containers[outer] = archive
        if len(_containers) > _OPEN_CONTAINERS:
            _containers.pop(next(iter(_containers))).close()
        return archive


def close_containers() -> None:
    """Call when done, and before forking: processes must not share a file position."""
    while _containers:
        _containers.popitem()[1].close()
