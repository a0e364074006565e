"""A bank's CSV export, with whatever stands above and below its table."""

import csv
import datetime
import io
import re
from decimal import Decimal

from collector.dates import Order, dates_in, order_shown
from collector.decoding import decode
from collector.errors import Refusal
from collector.money import currencies_in, money_in, with_cents
from collector.records import Transaction
from collector.statements.csv_columns import Columns, columns_in, columns_named
from collector.statements.details import labelled_details
from collector.statements.interface import Hints, Statement
from collector.words import account_key, accounts_in, fold, one_line

Rows = list[list[str]]
_LEAVING = ("s", "soll", "d", "dr", "db", "debit", "dbit", "af", "wn", "obciazenie")


def read(data: bytes, hints: Hints) -> Statement:
    rows, start, columns = _table(decode(data, hints.encoding), hints)
    table = _Table(rows, start, columns, hints)
    found = Statement([], [])
    for number, row in enumerate(rows[start:], start + 1):
        if not any(row) or (row == rows[start - 1] and start):
            continue
        try:
            one = table.transaction(row)
        except ValueError as error:
            raise Refusal("bad_file", f"Row {number}: {error}") from error
        if one:
            found.transactions.append(one)
        elif table.day(row):
            found.warnings.append(f"row {number} has no amount, and is left out")
    if not found.transactions:
        found.warnings.append("it has no transactions")
    return found


def _table(text: str, hints: Hints) -> tuple[Rows, int, Columns]:
    ways = []
    for separator in ";,\t|":
        try:
            lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
            ways.append([[one_line(cell).strip("'") for cell in row] for row in lines])
        except csv.Error:
            continue
    if hints.columns and ways:
        rows = max(
            ways, key=lambda rows: sorted(map(len, filter(None, rows)))[len(list(filter(None, rows))) // 2]
        )
        return (rows, *columns_named(hints.columns, rows))
    for rows in ways:
        for at, row in enumerate(rows[:60]):
            if columns := columns_in(row):
                return rows, at + 1, columns
    advice = "For a CSV, name them, as in --columns date=1,title=3,name=4,amount=6."
    raise Refusal(
        "bad_file", f"It is not MT940 or CAMT.053, and has no known headers for date and amount. {advice}"
    )


class _Table:
    def __init__(self, rows: Rows, start: int, columns: Columns, hints: Hints) -> None:
        self.columns, self.hints = columns, hints
        above = " ; ".join(cell for row in rows[:start] for cell in row)
        self.own = accounts_in(above)
        self.named_currencies = currencies_in(above)
        dates = [one for row in rows[start:] for one in dates_in(self.cell(row, "date"))]
        is_english = not start or re.search(r"\bdate\b", fold(" ".join(rows[start - 1])))
        self.order: Order | None = hints.date_order or order_shown(dates) or (None if is_english else "dmy")
        figures = " ".join(
            self.cell(row, field) for row in rows[start:] for field in ("amount", "debit", "credit")
        )
        self.decimal_marks = set(re.findall(r"\d([.,])\d\d?(?![\d.,])", figures))

    def cells(self, row: list[str], field: str) -> list[str]:
        return [row[at] for at in self.columns[field] if at < len(row) and row[at]]

    def cell(self, row: list[str], field: str) -> str:
        return next(iter(self.cells(row, field)), "")

    def day(self, row: list[str]) -> datetime.date | None:
        text = self.cell(row, "date")
        written = dates_in(re.sub(r"^(20\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", text))
        if not written or written[0].start > 12:
            return None
        if day := written[0].read(self.order):
            return day
        raise ValueError(f"{text} could be day first or month first. Give --date-order.")

    def amount(self, text: str) -> Decimal:
        bare = re.sub(r"[\s'’+]|[^\W\d]{2,4}\.?|[€$£]", "", text).replace("−", "-").replace("–", "-")
        match = re.fullmatch(r"(-|\()?(\d[\d.,]*)(-|\))?", bare)
        marks = re.findall("[.,]", bare)
        if match and re.fullmatch(r"[1-9]\d{0,2}(?:[.,]\d{3})+", match[2]) and len(set(marks)) == 1:
            if len(marks) == 1 and len(self.decimal_marks) != 1:
                raise ValueError(
                    f"in {text!r} the {marks[0]!r} may mark thousands or decimals. Export cents too."
                )
            marks = [*self.decimal_marks] if len(marks) == 1 else []
        whole, _, cents = match[2].partition(marks[-1] if marks else "!") if match else ("", "", "")
        if not re.fullmatch(r"\d+|\d{1,3}(?:[.,]\d{2,3})*[.,]\d{3}", whole) or not re.fullmatch(
            r"\d*", cents
        ):
            raise ValueError(f"{text!r} is no amount.")
        amount = with_cents(Decimal(f"{re.sub('[.,]', '', whole)}.{cents}"))
        return -amount if match and (match[1] or match[3]) else amount

    def signed_amount(self, row: list[str]) -> Decimal | None:
        if text := self.cell(row, "amount"):
            is_leaving = fold(self.cell(row, "sign")) in _LEAVING or re.search(r"\d ?(?:DR|S)$", text)
            amount = self.amount(re.sub(r"(?<=\d) ?[SH]$", "", text))
            return -abs(amount) if is_leaving else amount
        debit, credit = (self.cell(row, field).strip("-") for field in ("debit", "credit"))
        return abs(self.amount(credit or "0")) - abs(self.amount(debit or "0")) if debit or credit else None

    def currency(self, row: list[str]) -> str:
        written = " ".join(self.cell(row, field) for field in ("amount", "debit", "credit"))
        if re.fullmatch(r"[A-Za-z]{3}", code := self.cell(row, "currency")):
            return code.upper()
        for found in (
            currencies_in(f"{written} {code}"),
            {self.hints.currency or ""} - {""},
            self.named_currencies,
        ):
            if len(found) == 1:
                return next(iter(found)).upper()
        raise ValueError("it names no currency. Give --currency.")

    def transaction(self, row: list[str]) -> Transaction | None:
        """None for a balance, a total or a note."""
        if not (day := self.day(row)):
            is_total = re.search(r"saldo|balance|total|razem|suma|summe|kontostand", fold(" ".join(row)))
            has_money = any(money_in(self.cell(row, field)) for field in ("amount", "debit", "credit"))
            if has_money and not is_total and (self.cell(row, "title") or self.cell(row, "name")):
                raise ValueError(f"{self.cell(row, 'date')!r} is no date.")
            return None
        if (amount := self.signed_amount(row)) is None:
            return None
        details = labelled_details(" ".join(dict.fromkeys(self.cells(row, "title"))))
        accounts = [key for key in map(account_key, self.cells(row, "account")) if key not in self.own]
        names = self.cells(row, "name")
        original = " ".join(self.cells(row, "original"))
        return Transaction(
            day,
            amount,
            self.currency(row),
            title=f"{details.title} ({original})" if money_in(original) else details.title,
            name=" ".join(names) or details.name,
            account=accounts[0] if len(accounts) == 1 else details.account,
            type=one_line(f"{self.cell(row, 'type')} {details.type}"),
            own_account=self.own[0] if len(self.own) == 1 else "",
        )
