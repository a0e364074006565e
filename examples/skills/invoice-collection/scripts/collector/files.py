"""Writing a file so that an interruption leaves the old one or the new one."""

import os
import shutil
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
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
