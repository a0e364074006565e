"""Keeps the traceback of our own bug in a file, so that the user sees one line."""

import sys

from truegreen import __version__
from truegreen.core.redaction import Redactor


def log_crash(error: BaseException) -> str:
    """Returns a sentence that says where the traceback is."""
    import platform
    import tempfile
    import traceback

    header = f"truegreen {__version__}, Python {platform.python_version()}, {sys.platform}\n"
    text = Redactor().mask(header + "".join(traceback.format_exception(error)))
    try:
        with tempfile.NamedTemporaryFile(
            "w", prefix="truegreen-", suffix=".log", encoding="utf-8", delete=False
        ) as log:
            log.write(text)
    except OSError:
        return f"No log could be written. The traceback:\n{text}"
    return f"The traceback is in {log.name}."
