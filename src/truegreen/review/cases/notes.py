"""The wording of warnings and errors about what was read."""

from collections.abc import Iterable

from truegreen.core.errors import InputError
from truegreen.core.text import listed, one_line, printable, shorten
from truegreen.review.cases.model import Reading
from truegreen.review.masking import mask

MOST_LISTED = 12


class NoCasesError(InputError):
    """The file is sound, and holds something else. In a folder, that is only worth a warning."""


def quoted(text: str) -> str:
    # Masked first, since a secret that is cut short would no longer be recognised.
    return f'"{shorten(one_line(printable(mask(text[:2000]))), 50)}"'


def places(word: str, numbers: Iterable[int]) -> str:
    """Such as "rows 3, 7-9"."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    names = [str(first) if first == last else f"{first}-{last}" for first, last in runs]
    return f"{word}{'' if len(runs) == 1 and runs[0][0] == runs[0][1] else 's'} {listed(names, MOST_LISTED)}"


def extend(reading: Reading, more: Reading) -> None:
    reading.cases += more.cases
    reading.sources += more.sources
    reading.warnings += more.warnings
