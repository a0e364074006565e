"""The records that the story fills in and the writers read."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from random import Random

# The three accounts go by the names of their statement files.
MAIN, EURO, CARD = "wyciag_20261101_20261220.sta", "camt053_EUR_20261220.xml", "history_csv_20261220.csv"
ZLOTY_PER = {"PLN": Decimal(1), "EUR": Decimal("4.2718"), "USD": Decimal("3.6894"), "GBP": Decimal("4.9126")}


def day(n: int) -> date:
    """The n-th of November. 0 and less reach into October, 31 and more into December."""
    return date(2026, 10, 31) + timedelta(n)


def cents(value: Decimal | str | int) -> Decimal:
    return Decimal(value).quantize(Decimal("0.01"), ROUND_HALF_UP)


@dataclass(frozen=True)
class Party:
    name: str
    street: str
    city: str
    domain: str
    tax_id: str | None
    iban: str
    country: str = "PL"
    currency: str = "PLN"
    layout: str = ""
    numbering: str = ""
    descriptor: str = ""

    @property
    def town(self) -> str:
        return self.city.split(" ", 1)[1] if self.city[0].isdigit() else self.city.split()[0].strip(",")


@dataclass(frozen=True)
class Line:
    name: str
    quantity: int
    unit: str
    price: Decimal
    rate: int | str = 23  # "zw" is exempt, "np" is taxed by the buyer

    @property
    def net(self) -> Decimal:
        return cents(self.price * self.quantity)

    @property
    def vat(self) -> Decimal:
        return cents(self.net * self.rate / 100 if isinstance(self.rate, int) else 0)

    @property
    def gross(self) -> Decimal:
        return self.net + self.vat


@dataclass
class Invoice:
    seller: Party
    buyer: Party
    number: str
    issued: date
    lines: list[Line]  # of a correction: the differences
    currency: str
    layout: str
    order: str
    terms: int = 14
    paid: str = ""  # how, if it was paid by the time of issue: "karta", "gotówka" or "przelew"
    note: str = ""
    title: str = ""  # replaces the layout's own word for an invoice
    corrects: Invoice | None = None
    arrears: Decimal = Decimal(0)
    readable: bool = True
    key: str = ""
    routes: list[str] = field(default_factory=list)

    @property
    def net(self) -> Decimal:
        return sum((line.net for line in self.lines), Decimal(0))

    @property
    def vat(self) -> Decimal:
        return sum((line.vat for line in self.lines), Decimal(0))

    @property
    def gross(self) -> Decimal:
        return self.net + self.vat

    @property
    def settled(self) -> Decimal:
        return self.gross if self.paid else Decimal(0)

    @property
    def left(self) -> Decimal:
        return self.gross - self.settled

    @property
    def due(self) -> date:
        return self.issued + timedelta(0 if self.paid else self.terms)

    @property
    def sold(self) -> date:
        """Often before the issue, so that the first date on a page is not always the right one."""
        return self.issued - timedelta(0 if self.paid else self.issued.day % 3)

    def by_rate(self) -> list[tuple[int | str, Decimal, Decimal]]:
        groups: dict[int | str, list[Line]] = {}
        for line in self.lines:
            groups.setdefault(line.rate, []).append(line)
        return [(rate, sum(x.net for x in xs), sum(x.vat for x in xs)) for rate, xs in groups.items()]


@dataclass
class Booking:
    statement: str
    booked: date
    amount: Decimal
    title: str
    party: Party | None
    expect: str
    how: str
    invoices: list[Invoice] = field(default_factory=list)
    channel: str = "transfer"  # or "card", "fee"
    made: date | None = None  # a card is used before the bank books it
    original: tuple[Decimal, str] | None = None


@dataclass
class Attachment:
    name: str
    data: bytes
    mime: str = "application/pdf"
    inline: bool = False


@dataclass
class Mail:
    boxes: list[str]
    sent: datetime
    sender: tuple[str, str]
    to: list[str]
    subject: str
    body: str
    attachments: list[Attachment] = field(default_factory=list)
    html: bool = False
    bulk: bool = False
    enclosed: Mail | None = None
    answers: Mail | None = None


@dataclass
class Month:
    rng: Random
    invoices: list[Invoice] = field(default_factory=list)
    bookings: list[Booking] = field(default_factory=list)
    mails: list[Mail] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
