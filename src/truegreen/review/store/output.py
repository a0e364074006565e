"""What leaves the store is masked again: a query can join parts, and other programs can write rows."""

from typing import Any

from truegreen.core.text import printable
from truegreen.review.masking import mask


def masked(value: Any) -> Any:
    """Each text in decoded JSON."""
    if isinstance(value, str):
        return printable(mask(value))
    if isinstance(value, list):
        return list(map(masked, value))
    if isinstance(value, dict):
        return {printable(name): masked(item) for name, item in value.items()}
    return value
