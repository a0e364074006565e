"""A project as it stands in a folder."""

import os
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from truegreen.core import limits
from truegreen.core.paths import is_within
from truegreen.core.text import decode
from truegreen.testcode.project import Project

_NOT_SOURCE = ("node_modules", "__pycache__", "site-packages", "test-results", "playwright-report")
_MOST_FILES = 200_000


def project_in(folder: str) -> Project:
    """Without hidden folders and installed packages. No link is followed out of it."""
    real = os.path.realpath(folder)

    @cache
    def read(path: str) -> str | None:
        place = os.path.join(real, path)
        if not (os.path.isfile(place) and is_within(place, real)):
            return None
        try:
            with open(place, "rb") as file:
                data = file.read(limits.TEST_FILE_BYTES + 1)
        except OSError:
            return None
        return re.sub(r"\r\n?", "\n", decode(data)) if len(data) <= limits.TEST_FILE_BYTES else None

    return Project(dict.fromkeys(islice(_files_in(real), _MOST_FILES)), read)


def _files_in(root: str) -> Iterator[str]:
    for folder, inner, names in os.walk(root):
        inner[:] = sorted(one for one in inner if one[0] != "." and one not in _NOT_SOURCE)
        if "pyvenv.cfg" in names and folder != root:
            inner.clear()
            continue
        start = os.path.join(folder, "")[len(os.path.join(root, "")) :].replace(os.sep, "/")
        yield from (start + name for name in sorted(names))
