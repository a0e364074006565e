#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = []
# ///
"""Prices an offer's products from the CRM at CRM_URL, and prints its rows and totals as JSON."""

import argparse
import json
import re
import sys
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, NamedTuple

# Or Python would leave its caches inside an installed skill.
sys.dont_write_bytecode = True

from crm import Failure, Product, search  # noqa: E402

INDIVIDUAL = "individual pricing"


class Line(NamedTuple):
    asked: str
    quantity: Decimal
    product: Product | None
    choices: list[Product]  # products with a like name; none is ever taken unasked

    @property
    def amount(self) -> Decimal:
        return cents(self.product.price * self.quantity) if self.product else Decimal(0)


def cents(amount: Decimal) -> Decimal:
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def quantity_in(text: str) -> Decimal | None:
    """1,000 and 1.000 could each be one or a thousand."""
    is_plain = re.fullmatch(r"[0-9]{1,9}(\.[0-9][0-9]?)?", text.strip())
    return Decimal(text) if is_plain and Decimal(text) else None


def look_up(asked: str, quantity: Decimal) -> Line:
    found = search(asked)
    exact = [one for one in found if asked.casefold() in (one.code.casefold(), one.name.casefold())]
    if not found:
        # One word too many, or one mistyped, must not make a known product unknown.
        words = re.findall(r"[^\W\d]{4,}", asked)
        found = list(dict.fromkeys(one for word in words if word != asked for one in search(word)))
    return Line(asked, quantity, exact[0], []) if len(exact) == 1 else Line(asked, quantity, None, found)


def is_among(name: str, others: list[str]) -> bool:
    return name.casefold() in (" ".join(one.split()).casefold() for one in others)


def add_none_of_them(parser: argparse.ArgumentParser) -> None:
    told = "the user says that this is none of the CRM's choices"
    parser.add_argument("--none-of-them", action="append", default=[], metavar="PRODUCT", help=told)


def totals_of(lines: list[Line]) -> dict[str, tuple[Decimal, str]]:
    """VAT is rounded once for each rate, as on an invoice."""
    priced = [(one.product, one.amount) for one in lines if one.product]
    currencies = {product.currency for product, _ in priced}
    if len(currencies) > 1:
        raise Failure("mixed_currencies", f"Make one offer for each of {', '.join(sorted(currencies))}.")
    net = sum((amount for _, amount in priced), Decimal(0))
    rates = {product.vat for product, _ in priced}
    vat = sum(cents(sum(amount for one, amount in priced if one.vat == rate) * rate / 100) for rate in rates)
    sums = {"Net total": net, "VAT": Decimal(vat), "Gross total": net + vat}
    return {label: (amount, currency) for label, amount in sums.items() for currency in currencies}


def written(amount: Decimal, currency: str) -> str:
    return f"{amount:,.2f} {currency}"


def escaped(text: str) -> str:
    """So that a name stays text in Markdown."""
    return re.sub(r"([\\|*_`<>\[\]])", r"\\\1", text)


def row_of(line: Line) -> str:
    cells = [escaped(line.asked), "", str(line.quantity), INDIVIDUAL, INDIVIDUAL]
    if one := line.product:
        prices = (written(one.price, one.currency), written(line.amount, one.currency))
        cells = [escaped(one.name), escaped(one.code), str(line.quantity), *prices]
    return f"| {' | '.join(cells)} |"


def price(items: list[str], others: list[str]) -> dict[str, Any]:
    lines = []
    for item in items:
        name, _, number = item.rpartition("=")
        if not name.strip() or not (quantity := quantity_in(number)):
            raise Failure(
                "bad_item",
                f'{item!r} needs a product and a quantity with no comma, as in "Cable=2.5". Ask the user.',
            )
        lines.append(look_up(" ".join(name.split()), quantity))
    if unclear := [one for one in lines if one.choices and not is_among(one.asked, others)]:
        choices = {one.asked: {choice.code: choice.name for choice in one.choices} for one in unclear}
        return {"status": "ask", "choices": choices}
    individual = [escaped(one.asked) for one in lines if not one.product]
    return {
        "status": "individual" if individual else "priced",
        "rows": [row_of(one) for one in lines],
        "totals": [f"- {label}: {written(*total)}" for label, total in totals_of(lines).items()],
        "individual": individual,
    }


def show(answer: dict[str, Any]) -> int:
    sys.stdout.buffer.write(json.dumps(answer, indent=1, ensure_ascii=False).encode(errors="replace") + b"\n")
    return 2 if "error" in answer else int(answer["status"] == "block")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog='example: prices.py "Task chair=4" DSK-140=2'
    )
    parser.add_argument("items", nargs="+", metavar="PRODUCT=QUANTITY", help="a product's name or code")
    add_none_of_them(parser)
    options = parser.parse_args()
    try:
        return show(price(options.items, options.none_of_them))
    except Failure as failure:
        return show(failure.answer)


if __name__ == "__main__":
    sys.exit(main())
