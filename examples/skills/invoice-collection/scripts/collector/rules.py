"""rules.json: what corrections have taught."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from collector.decoding import decode
from collector.errors import Refusal
from collector.files import write_whole

FILE_NAME = "rules.json"
VERSION = 1
Field = Literal["number", "date", "amount", "currency", "party", "kind", "ignore", "date_order"]


class _Rule(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="rule"
):
    pass


class ForDocument(_Rule, frozen=True, kw_only=True, tag="document"):
    """This very file has this value."""

    id: str
    field: Field
    value: str


class ForIssuer(_Rule, frozen=True, kw_only=True, tag="issuer"):
    """Documents with this mark (a tax id, a name or a sender) have the field at this label, or this value."""

    mark: str
    field: Field
    label: str = ""
    value: str = ""
    only: str = ""  # the shape of the number, or for `ignore` the number or the heading itself


class ForSender(_Rule, frozen=True, kw_only=True, tag="sender"):
    """It sends invoices, so what cannot be read in its mail is held, not passed over."""

    sender: str


class ForTransaction(_Rule, frozen=True, kw_only=True, tag="transaction"):
    """This very transaction pays these invoices, or needs none, or with neither lacks its document."""

    id: str
    invoices: tuple[str, ...] = ()
    no_invoice: str = ""
    not_invoices: tuple[str, ...] = ()


class ForPayee(_Rule, frozen=True, kw_only=True, tag="payee"):
    """The bank's account or words for a party; or for payments with this title, that need no invoice."""

    payee: str
    party: str = ""
    title: str = ""
    no_invoice: str = ""


Rule = ForDocument | ForIssuer | ForSender | ForTransaction | ForPayee


class _File(Struct):
    version: int
    rules: list[Rule]


def load_rules(folder: Path) -> list[Rule]:
    if not (path := folder / FILE_NAME).exists():
        return []
    try:
        data = msgspec.json.decode(decode(path.read_bytes()), type=dict)
        if data.get("version") != VERSION:
            raise Refusal("bad_state", f"{path} is not of version {VERSION}. Upgrade the skill.")
        return msgspec.convert(data, _File).rules
    except msgspec.DecodeError as error:
        raise Refusal("bad_state", f"{path} is not valid: {error}.") from error


def save_rules(folder: Path, rules: list[Rule]) -> None:
    write_whole(folder / FILE_NAME, msgspec.json.format(msgspec.json.encode(_File(VERSION, rules))) + b"\n")


def covers(sender_rule: str, sender: str) -> bool:
    return sender.endswith(sender_rule) if sender_rule.startswith("@") else sender == sender_rule
