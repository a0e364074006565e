"""Finding and writing the user's files."""

import os
import shutil
from pathlib import Path


def configured_path(workspace: Path, written: str) -> Path:
    # Path.expanduser would raise for a name such as ~archive, which is nobody's home.
    return workspace / os.path.expanduser(written)


def write_whole(path: Path, data: bytes) -> None:
    """An interruption leaves the old file or the new one."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    # A fixed name, so that the next run takes over what an interrupted one left.
    part = path.with_name(f".{path.name}.part")
    with part.open("wb") as file:
        file.write(data)
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, part)
    part.replace(path)
