"""What happened in the month."""

from ..model import Month
from . import abroad, card, chatter, lookalikes, mishaps, paperwork, sales, standing, suppliers, unmatched


def tell(month: Month) -> None:
    for part in (
        suppliers,
        standing,
        card,
        abroad,
        mishaps,
        lookalikes,
        sales,
        unmatched,
        paperwork,
        chatter,
    ):
        part.tell(month)
