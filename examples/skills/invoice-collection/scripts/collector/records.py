"""What is read, decided and stored. New fields need a default, so that older workspaces still open."""

import datetime
from decimal import Decimal
from typing import Literal

from msgspec import Struct

Kind = Literal["cost", "income"]


class Party(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    tax_id: str = ""


class Company(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    tax_id: str = ""
    accounts: tuple[str, ...] = ()
    other_names: tuple[str, ...] = ()


class Invoice(Struct, frozen=True, omit_defaults=True):
    """A field that could not be read stays empty."""

    number: str = ""
    date: datetime.date | None = None
    seller: Party = Party()
    buyer: Party = Party()
    amount: Decimal | None = None  # gross; of a correction, the signed difference
    currency: str = ""
    kind: Kind | None = None
    due: datetime.date | None = None
    payable: Decimal | None = None  # what it asks for, where that is not its amount
    is_correction: bool = False
    accounts: tuple[str, ...] = ()
    references: tuple[str, ...] = ()  # the other long numbers on it, such as an order's
    brands: tuple[str, ...] = ()  # from the seller's web addresses: a card's statement names the shop

    @property
    def other_party(self) -> Party:
        return self.buyer if self.kind == "income" else self.seller


class Origin(Struct, frozen=True, omit_defaults=True):
    name: str = ""  # as the sender called it: only ever shown, never part of a path
    sender: str = ""
    subject: str = ""
    received: datetime.date | None = None
    is_announced: bool = False  # its message speaks of an invoice, or it lies in a folder of invoices


class Content(Struct, frozen=True, omit_defaults=True):
    """All that the rules see of a file."""

    form: Literal["pdf", "xml", "image", "mail", "other"]
    text: str = ""  # laid out as on the page, with a form feed between pages
    headlines: tuple[str, ...] = ()  # the first page's large print, largest first
    xml: str = ""
    problem: str = ""


class Reading(Struct, frozen=True, omit_defaults=True):
    status: Literal["invoice", "held", "skipped"]
    reason: str = ""
    invoice: Invoice = Invoice()
    is_unrelated: bool = False  # no business of ours, so nothing of it is kept
    is_pointer: bool = False  # a link or a receipt: settled once the invoice that it names is filed


class Document(Struct, omit_defaults=True):
    id: str
    extension: str
    origin: Origin
    content: Content
    reading: Reading
    sources: list[str]
    status: Literal["filed", "duplicate", "held", "skipped"] = "held"
    reason: str = ""
    same_as: str = ""
    place: str = ""  # where the archive has it
    row: str = ""  # what the register was last given


class Transaction(Struct, frozen=True, omit_defaults=True):
    date: datetime.date
    amount: Decimal  # negative when money leaves
    currency: str
    title: str = ""
    name: str = ""  # of the other party
    account: str = ""
    type: str = ""  # the bank's own code or words
    own_account: str = ""
    id: str = ""
