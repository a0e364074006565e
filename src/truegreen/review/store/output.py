"""What leaves the store is masked again: a query can join parts, and other programs can write rows."""

from typing import Any

from truegreen.core.nested import texts_through
from truegreen.core.text import printable
from truegreen.review.masking import mask


def masked(value: Any) -> Any:
    """Each text in decoded JSON."""
    return texts_through(lambda text: printable(mask(text)), value, printable)
