"""CAMT.053.001.02 for the EUR account."""

from decimal import Decimal

from ..firms import ACCOUNTS, US
from ..markup import DECLARATION, leaf, leaves, node
from ..model import EURO, Booking, Party

CREATED = "2026-12-20T23:30:00+01:00"


def _amount(value: Decimal) -> list[str]:
    return [leaf('Amt Ccy="EUR"', abs(value)), leaf("CdtDbtInd", "DBIT" if value < 0 else "CRDT")]


def _balance(code: str, value: Decimal, when: str) -> str:
    return node(
        "Bal", node("Tp > CdOrPrtry", leaf("Cd", code)), *_amount(value), node("Dt", leaf("Dt", when))
    )


def _side(tag: str, party: Party, iban: str) -> list[str]:
    return [node(tag, leaf("Nm", party.name)), node(f"{tag}Acct > Id", leaf("IBAN", iban))]


def _details(booking: Booking) -> str:
    parts = [node("Refs", leaf("EndToEndId", "NOTPROVIDED"))]
    if booking.original:
        value, currency = booking.original
        parts.append(node("AmtDtls > InstdAmt", leaf(f'Amt Ccy="{currency}"', value)))
    if booking.party:
        ours, theirs = (US, ACCOUNTS[EURO]), (booking.party, booking.party.iban)
        debtor, creditor = (ours, theirs) if booking.amount < 0 else (theirs, ours)
        parts.append(node("RltdPties", *_side("Dbtr", *debtor), *_side("Cdtr", *creditor)))
    return node("NtryDtls > TxDtls", *parts, node("RmtInf", leaf("Ustrd", booking.title)))


def _entry(serial: int, booking: Booking) -> str:
    domain, family, sub = "PMNT", "ICDT" if booking.amount < 0 else "RCDT", "ESCT"
    if booking.channel == "fee":
        domain, family, sub = "ACMT", "MDOP", "CHRG"
    return node(
        "Ntry",
        *_amount(booking.amount),
        leaf("Sts", "BOOK"),
        node("BookgDt", leaf("Dt", booking.booked)),
        node("ValDt", leaf("Dt", booking.booked)),
        leaf("AcctSvcrRef", f"{booking.booked:%Y%m%d}{640100 + serial * 13}"),
        node("BkTxCd > Domn", leaf("Cd", domain), node("Fmly", leaves(Cd=family, SubFmlyCd=sub))),
        _details(booking),
    )


def render(bookings: list[Booking], opening: Decimal) -> bytes:
    owner = node("Ownr", leaf("Nm", US.name))
    statement = node(
        "Stmt",
        leaves(Id="EUR/2026/011", ElctrncSeqNb=11, CreDtTm=CREATED),
        node("FrToDt", leaves(FrDtTm="2026-11-01T00:00:00+01:00", ToDtTm=CREATED)),
        node("Acct", node("Id", leaf("IBAN", ACCOUNTS[EURO])), leaf("Ccy", "EUR"), owner),
        _balance("OPBD", opening, "2026-11-01"),
        _balance("CLBD", opening + sum(booking.amount for booking in bookings), "2026-12-20"),
        *(_entry(serial, booking) for serial, booking in enumerate(bookings)),
    )
    root = 'Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02" > BkToCstmrStmt'
    header = node("GrpHdr", leaves(MsgId="STM20261220233000", CreDtTm=CREATED))
    return (DECLARATION + node(root, header, statement)).encode()
