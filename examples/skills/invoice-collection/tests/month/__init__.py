"""November 2026 of an invented Polish company, with the answers in truth.json.

The data and its labels were written by a model that had not seen the program under test. The seed
changes quantities, serial numbers, wording and times; the firms and the events stay the same.
Needs reportlab, pypdf, Pillow and the DejaVu fonts.
"""

from pathlib import Path
from random import Random

from . import bank, mime, story, truth
from .model import Month

__all__ = ["build"]


def build(folder: Path, seed: int = 1) -> None:
    """Write mail/, ksef/, inbox/, statements/ and truth.json. The same seed gives the same bytes."""
    month = Month(Random(seed))
    story.tell(month)
    files = month.files | mime.mailboxes(month.mails) | bank.statements(month.bookings)
    files["truth.json"] = truth.render(month)
    for name, data in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
