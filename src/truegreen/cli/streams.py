"""Text on its way out. Files and pipes get UTF-8, and a terminal what it can show."""

import codecs
import locale
import os
import sys
import unicodedata
from contextlib import suppress

import click

_STAND_INS = (
    dict.fromkeys("“”„«»「」『』", '"')
    | dict.fromkeys("‘’‚′", "'")
    | dict.fromkeys("‐‑–—−─", "-")
    | dict(zip("›‹×✗✓•·│、。łŁøØđĐı", "><xx+*.|,.lLoOdDi", strict=True))
    | {"→": "->", "←": "<-", "≥": ">=", "≤": "<=", "≠": "!=", "€": "EUR", "£": "GBP", "ß": "ss"}
)


def emit(text: str | bytes, err: bool = False) -> None:
    """Bytes, such as JSON, pass as they are."""
    if isinstance(text, str):
        if not (sys.stderr if err else sys.stdout).isatty():
            text = text.encode(errors="replace")
        elif sys.platform != "win32":  # its console takes text, whatever the code page
            text = legible(text, terminal_encoding())
    click.echo(text, nl=False, err=err)


def legible(text: str, encoding: str) -> bytes:
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        return b"".join(_nearest(character, encoding) for character in text)


def _nearest(character: str, encoding: str) -> bytes:
    """The last resort is an escape, since two texts of question marks would look the same."""
    bare = "".join(one for one in unicodedata.normalize("NFKD", character) if not unicodedata.combining(one))
    for candidate in (character, _STAND_INS.get(character, bare)):
        with suppress(UnicodeEncodeError):
            return candidate.encode(encoding)
    return character.encode("ascii", errors="backslashreplace")


def terminal_encoding() -> str:
    """What the user's settings say. Python's streams do not: they take the C locale for UTF-8."""
    get = os.environ.get
    is_coerced = bool(sys.flags.utf8_mode) and not get("LC_ALL") and get("LC_CTYPE") == "C.UTF-8"
    named = get("LC_ALL") or (None if is_coerced else get("LC_CTYPE")) or get("LANG")
    # A container often names no locale, or one that it lacks, and its terminal knows UTF-8.
    found = (
        "utf-8" if not named or "utf" in named.lower() else "ascii" if is_coerced else locale.getencoding()
    )
    try:
        return codecs.lookup(get("PYTHONIOENCODING", "").partition(":")[0] or found).name
    except LookupError:
        return "ascii"


def restart_in_utf8() -> None:
    """git and Playwright name files in UTF-8 in any locale, and Python opens those only in UTF-8 mode."""
    if sys.getfilesystemencoding() == "utf-8" or sys.flags.utf8_mode or os.name != "posix":
        return
    # A folder or an argument that really is in the locale's encoding needs that encoding.
    with suppress(UnicodeError, OSError):
        for word in (os.getcwd(), *sys.argv):
            os.fsencode(word).decode()
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
