#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = []
# ///
"""Checks a finished offer: its prices, which it asks the CRM for again, its sums, dates and company details.

It exits with 0 for `pass`, 1 for `block`, and 2 if it could not check."""

import argparse
import datetime
import re
import sys
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

sys.dont_write_bytecode = True

from crm import Failure  # noqa: E402
from prices import (  # noqa: E402
    INDIVIDUAL,
    Line,
    add_none_of_them,
    is_among,
    look_up,
    quantity_in,
    show,
    totals_of,
    written,
)

COMPANY = Path(__file__).parents[1] / "assets/company.toml"
HEADER = ["Product", "Code", "Quantity", "Unit price", "Amount"]
_CURRENCY = r"[€$£]|\b(?:eur|usd|gbp|pln|chf|euros?|dollars?|pounds?|zł)\b"
_MONEY = re.compile(
    rf"(?:{_CURRENCY}) ?\d[\d,.]*|\d[\d,.]*k? ?(?:{_CURRENCY})|: \d[\d,.]*$"
    r"|(?<![\d.])\d+[.,]\d\d\b(?!\.\d| ?(?:%|x\b|[ckm]?m\b|kg\b|metres?|hours?))"
    r"|\d+ ?% (?:off|discount|less)|discount of \d+ ?%|(?:includ\w+|incl\.?|with) VAT|VAT (?:is )?included",
    re.IGNORECASE,
)


class Finding(NamedTuple):
    rule: str
    line: int | None
    message: str


class Row(NamedTuple):
    at: int
    cells: list[str]
    line: Line


def plain(text: str) -> str:
    """Without Markdown's escapes and emphasis."""
    return " ".join(re.sub(r"\\(.)|[*_`]|\\$", r"\1", text).split())


def is_amount(text: str, amount: Decimal, currency: str) -> bool:
    return text in (written(amount, currency), f"{amount:.2f} {currency}")


def rows_in(lines: list[str]) -> Iterator[Row | Finding]:
    for at, text in enumerate(lines, 1):
        cells = [plain(one) for one in re.findall(r"\|((?:\\.|[^\\|])*)(?=\|)", text.strip())]
        if not text.lstrip().startswith("|") or cells == HEADER or re.fullmatch(r"[-|: ]+", text):
            continue
        if len(cells) == 5 and (quantity := quantity_in(cells[2])):
            yield Row(at, cells, look_up(cells[1] or cells[0], quantity))
        else:
            yield Finding(
                "form", at, "The table needs the template's headings, and a plain number as each quantity."
            )


def check_prices(rows: list[Row], others: list[str]) -> Iterator[Finding]:
    for at, (name, _, _, unit, amount), line in rows:
        if line.choices and not is_among(line.asked, others):
            like = ", ".join(one.name for one in line.choices)
            yield Finding(
                "price", at, f"The CRM has {like}. Ask the user whether {line.asked} is one of those."
            )
        elif not (product := line.product):
            if (unit.lower(), amount.lower()) != (INDIVIDUAL, INDIVIDUAL):
                yield Finding(
                    "price", at, f"The CRM has no {line.asked}, so both cells must say: {INDIVIDUAL}."
                )
        elif name != product.name or not is_amount(unit, product.price, product.currency):
            right = written(product.price, product.currency)
            yield Finding("price", at, f"In the CRM, {product.code} is {product.name} at {right}.")
        elif not is_amount(amount, line.amount, product.currency):
            yield Finding("sum", at, f"The amount is {written(line.amount, product.currency)}.")


def check_sums(lines: list[str], rows: list[Row]) -> Iterator[Finding]:
    """And that no other figure passes for a price."""
    totals, stated = totals_of([one.line for one in rows]), set()
    listed = {one.cells[0] for one in rows}
    for at, text in enumerate(lines, 1):
        label, _, value = plain(text).removeprefix("- ").partition(": ")
        if label in totals:
            stated.add(label)
            if not is_amount(value, *totals[label]):
                yield Finding("sum", at, f"{label} is {written(*totals[label])}.")
        elif (
            all(at != one.at for one in rows)
            and label not in listed
            and (found := _MONEY.search(plain(text)))
        ):
            yield Finding(
                "price", at, f"“{found[0]}” is not from the CRM. Only the table has prices, and they are net."
            )
    yield from (
        Finding("sum", None, f"The line `- {label}: ...` is missing.")
        for label in totals
        if label not in stated
    )


def check_individual(text: str, rows: list[Row]) -> Iterator[Finding]:
    heading, _, last = re.split(r"(?m)^#+ ", text)[-1].partition("\n")
    listed = [plain(one).casefold() for one in re.findall(r"(?m)^\s*[-*] (.+)", last)]
    unpriced = {one.cells[0].casefold(): one for one in rows if not one.line.product}
    for name, row in unpriced.items():
        if plain(heading).lower() != INDIVIDUAL or name not in listed:
            yield Finding("individual", row.at, f"List {row.cells[0]} in a last section, Individual pricing.")
    if plain(heading).lower() == INDIVIDUAL and (not unpriced or set(listed) - unpriced.keys()):
        yield Finding(
            "individual", None, "Individual pricing lists only the table's products without a price."
        )


def check_dates(lines: list[str], today: datetime.date) -> Iterator[Finding]:
    days = {}
    for label in ("Date", "Valid until"):
        values = {plain(one).partition(": ")[2] for one in lines if plain(one).startswith(f"{label}: ")}
        try:
            (days[label],) = (datetime.datetime.strptime(one, "%Y-%m-%d").date() for one in values)
        except ValueError:
            yield Finding(
                "validity",
                None,
                f"It needs one line `{label}: YYYY-MM-DD`, with a real day. Do not guess it.",
            )
    if not 0 <= (today - days.get("Date", today)).days <= 31:
        yield Finding("validity", None, f"The offer's date is {days['Date']}, and today is {today}.")
    if not 0 <= (days.get("Valid until", today) - today).days <= 366:
        yield Finding("validity", None, f"{days['Valid until']} is past, or over a year away. Ask the user.")


def check_form(lines: list[str], company: dict[str, Any]) -> Iterator[Finding]:
    text = " ".join(map(plain, lines))
    for key, value in company.items():
        if not re.search(rf"(?<![\w.]){re.escape(plain(str(value)))}(?!\.?\w)", text):
            yield Finding("company", None, f"The company's {key} is missing or differs. It is {value}.")
    if not any(re.match(r"# Offer for (?![\[<{]|(?i:tbd|customer)$)\W*\w", one) for one in lines):
        yield Finding("customer", None, "It needs the heading `# Offer for CUSTOMER`. Ask the user for whom.")
    yield from (
        Finding("form", at, "A {{placeholder}} is left.") for at, one in enumerate(lines, 1) if "{{" in one
    )


def check(offer: Path, company_file: Path, today: datetime.date, others: list[str]) -> dict[str, Any]:
    try:
        data = offer.read_bytes()
        text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
        company = tomllib.loads(company_file.read_text(encoding="utf-8-sig"))
    except UnicodeError as error:
        raise Failure("bad_file", f"Save {offer} and {company_file} as UTF-8 text.") from error
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise Failure(
            "bad_file", f"Cannot read {getattr(error, 'filename', company_file)}: {error}."
        ) from error
    lines = text.replace("\xa0", " ").splitlines()
    read = list(rows_in(lines))
    rows = [one for one in read if isinstance(one, Row)]
    findings = [
        *(one for one in read if isinstance(one, Finding)),
        *[Finding("form", None, "It has no row of products.")] * (not rows),
        *check_prices(rows, others),
        *check_sums(lines, rows),
        *check_individual("\n".join(lines), rows),
        *check_dates(lines, today),
        *check_form(lines, company),
    ]
    return {"status": "block" if findings else "pass", "findings": [one._asdict() for one in findings]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="example: check_offer.py offer.md")
    parser.add_argument("offer", type=Path, help="a Markdown file in the form of the template")
    parser.add_argument(
        "--company", type=Path, default=COMPANY, metavar="FILE", help="by default the skill's"
    )
    day = datetime.date.fromisoformat
    parser.add_argument("--today", type=day, default=datetime.date.today(), help="check as on this day")
    add_none_of_them(parser)
    options = parser.parse_args()
    try:
        return show(check(options.offer, options.company, options.today, options.none_of_them))
    except Failure as failure:
        return show(failure.answer)


if __name__ == "__main__":
    sys.exit(main())
