"""Zip archives, read in place and within limits. Nothing is ever unpacked to a path that they name."""

import struct
import zipfile
import zlib
from typing import IO

from truegreen.core import limits
from truegreen.core.errors import InputError, LimitError
from truegreen.core.text import path_parts

ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
_LOCAL_HEADER = struct.Struct("<4s2xHH8xIIHH")
_SIZES_FOLLOW = 0x08
_CHUNK = 1 << 16
_SMALLEST_DIRECTORY_ENTRY = 46


def _entry_name(name: str) -> str | None:
    parts = path_parts(name)
    if name.endswith(("/", "\\")) or not parts or ".." in parts or parts[0] == "__MACOSX":
        return None
    return "/".join(parts)


def _refusal(label: str, reason: str) -> LimitError:
    return LimitError(f"{label} is refused: {reason}. Pass the report or trace inside it instead.")


def check_limits(label: str, count: int, unpacked: int, packed: int) -> None:
    if count > limits.ARCHIVE_ENTRIES:
        raise _refusal(label, f"it has more than the limit of {limits.ARCHIVE_ENTRIES:,} entries")
    if unpacked > limits.ARCHIVE_BYTES:
        raise _refusal(
            label, f"it unpacks to more than the limit of {limits.ARCHIVE_BYTES // limits.GIB} GiB"
        )
    if unpacked > max(limits.PACK_RATIO_FROM_BYTES, packed * limits.PACK_RATIO):
        raise _refusal(label, f"it unpacks to more than the limit of {limits.PACK_RATIO} times its size")


class Archive:
    """The files in a zip. If it is cut off, `damaged` is set and it holds what could be recovered."""

    def __init__(self, file: IO[bytes], label: str) -> None:
        self.label = label
        self.damaged = False
        self._file = file
        self._packed = file.seek(0, 2)
        self._entries: dict[str, zipfile.ZipInfo] = {}
        self._recovered: dict[str, bytes] = {}
        self._check_declared_count()
        try:
            self._zip = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, ValueError, OSError, NotImplementedError):
            self._recover()
        else:
            entries = self._zip.infolist()
            self._check(len(entries), sum(entry.file_size for entry in entries))
            if entries and min(entry.header_offset for entry in entries) > 0 and self._starts_with_entry():
                # Cut off after a stored inner zip, whose directory zipfile takes for the outer one's.
                self._recover()
            else:
                self._entries = {name: entry for entry in entries if (name := _entry_name(entry.filename))}

    def names(self) -> list[str]:
        return list(self._entries or self._recovered)

    def __contains__(self, name: str) -> bool:
        return name in self._entries or name in self._recovered

    def size(self, name: str) -> int:
        return len(self._recovered[name]) if self.damaged else self._entries[name].file_size

    def checksum(self, name: str) -> int:
        return zlib.crc32(self._recovered[name]) if self.damaged else self._entries[name].CRC

    def read(self, name: str, at_most: int | None = None) -> bytes:
        if name not in self:
            raise InputError(f"{self.label} has no entry {name}.")
        if self.damaged:
            return self._recovered[name][:at_most]
        entry = self._entries[name]
        if at_most is None and entry.file_size > limits.FILE_BYTES:
            raise _refusal(
                self.label, f"{name} unpacks to more than the limit of {limits.FILE_BYTES // limits.GIB} GiB"
            )
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile unpacks the other methods with no bound on the size.
            raise InputError(f"{self.label}: {name} is not packed with deflate. Unpack the archive first.")
        try:
            with self._zip.open(entry) as stream:
                # An explicit size, so that an entry that lies about its own cannot fill the memory.
                return stream.read(entry.file_size + 1 if at_most is None else at_most)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError) as error:
            raise InputError(f"{self.label}: cannot unpack {name} ({error}).") from error

    def close(self) -> None:
        self._file.close()

    def _check(self, count: int, unpacked: int) -> None:
        check_limits(self.label, count, unpacked, self._packed)

    def _check_declared_count(self) -> None:
        """zipfile parses a whole directory before it counts, so read the zip64 count first."""
        if self._packed > limits.ARCHIVE_ENTRIES * _SMALLEST_DIRECTORY_ENTRY:
            self._file.seek(-1024, 2)
            _, found, record = self._file.read().rpartition(b"PK\x06\x06")
            if found and len(record) >= 36:
                self._check(int.from_bytes(record[28:36], "little"), 0)

    def _starts_with_entry(self) -> bool:
        self._file.seek(0)
        return self._file.read(4) == ZIP_MAGIC[0]

    def _recover(self) -> None:
        """Walk the local headers: a cut-off zip has lost its directory, but not its first entries."""
        self.damaged = True
        self._file.seek(0)
        count = unpacked = 0
        while len(header := self._file.read(_LOCAL_HEADER.size)) == _LOCAL_HEADER.size:
            magic, flags, method, packed_size, _, name_size, extra_size = _LOCAL_HEADER.unpack(header)
            if magic != ZIP_MAGIC[0]:
                break
            if self._file.tell() + name_size > self._packed:
                break
            name = _entry_name(self._file.read(name_size).decode(errors="replace"))
            self._file.seek(extra_size, 1)
            deflated = method == zipfile.ZIP_DEFLATED
            data = self._inflate(unpacked) if deflated else self._file.read(min(packed_size, self._packed))
            count, unpacked = count + 1, unpacked + len(data)
            self._check(count, unpacked)
            if name:
                self._recovered[name] = data
            if flags & _SIZES_FOLLOW:
                position = self._file.tell()
                self._file.seek(position + max(self._file.read(28).find(ZIP_MAGIC[0]), 0))
        if not self._recovered:
            raise InputError(
                f"{self.label} is cut off, or is not a readable zip archive. Download or record it again."
            )

    def _inflate(self, unpacked_before: int) -> bytes:
        inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        data = bytearray()
        while not inflater.eof and (chunk := self._file.read(_CHUNK)):
            try:
                data += inflater.decompress(chunk)
            except zlib.error:
                break
            self._check(0, unpacked_before + len(data))
            if unpacked_before + len(data) > limits.FILE_BYTES:
                raise _refusal(self.label, "it is cut off, and too large to recover")
        self._file.seek(-len(inflater.unused_data), 1)
        return bytes(data)
