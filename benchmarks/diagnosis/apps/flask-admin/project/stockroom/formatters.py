from typing import Any

from markupsafe import Markup

STATUSES = {
    "new": ("Awaiting payment", "warning"),
    "paid": ("Paid", "info"),
    "shipped": ("Shipped", "success"),
}


def money(cents: int) -> str:
    return f"${cents / 100:,.2f}"


def money_column(view: Any, context: Any, model: Any, name: str) -> str:
    return money(getattr(model, name))


def status_badge(view: Any, context: Any, model: Any, name: str) -> Markup:
    label, colour = STATUSES[model.status]
    return Markup('<span class="badge badge-{}">{}</span>').format(colour, label)
