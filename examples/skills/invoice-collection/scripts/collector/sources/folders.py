"""Files in a folder: whatever people put there, or invoices downloaded from KSeF."""

import datetime
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from collector.errors import Refusal
from collector.files import configured_path
from collector.reading.xml_invoices import read_xml
from collector.sources.interface import Item, Source, SourceSettings
from collector.words import counted, short_hash
from collector.xml_files import parse_xml

_OF_THE_SYSTEM = ("thumbs.db", "desktop.ini")


class Folder(SourceSettings, frozen=True, kw_only=True, tag="folder"):
    """A file's time says when it was saved, not which month it is of. So each file belongs to every week."""

    path: str

    def open(self, workspace: Path) -> AbstractContextManager[Source]:
        return nullcontext(_Files(configured_path(workspace, self.path), self.day_of))

    def day_of(self, data: bytes) -> datetime.date | None:
        return None


class Ksef(Folder, frozen=True, kw_only=True, tag="ksef"):
    """An invoice belongs to the week of its date of issue."""

    def day_of(self, data: bytes) -> datetime.date | None:
        root = parse_xml(data)
        found = None if root is None else read_xml(root)
        return found[1].date if found else None


class _Files:
    def __init__(self, folder: Path, day_of: Callable[[bytes], datetime.date | None]) -> None:
        self.folder = folder
        self.files: dict[str, tuple[Path, datetime.date | None]] = {}
        try:
            for path in self._paths():
                data = path.read_bytes()
                self.files.setdefault(short_hash(data), (path, day_of(data)))
        except OSError as error:
            raise Refusal("no_access", f"Cannot read {error.filename}: {error.strerror}.") from error

    def _paths(self) -> Iterator[Path]:
        def fail(error: OSError) -> None:
            raise error

        for parent, folders, names in os.walk(self.folder, onerror=fail):
            folders[:] = sorted(one for one in folders if not one.startswith("."))
            for name in sorted(names):
                is_wanted = not name.startswith((".", "~$")) and name.lower() not in _OF_THE_SYSTEM
                if is_wanted and (path := Path(parent, name)).is_file():
                    yield path

    def describe(self) -> str:
        return counted(len(self.files), "file")

    def keys(self, since: datetime.date, until: datetime.date) -> list[str]:
        return [key for key, (_, day) in self.files.items() if day is None or since <= day <= until]

    def fetch(self, key: str) -> Item | None:
        path = self.files[key][0]
        name = os.fsencode(path.relative_to(self.folder)).decode(errors="replace")
        return Item(path.read_bytes(), name) if path.is_file() else None
