"""MT940 in the style of ING Bank Śląski: cp852, two :86: fields an entry, subfields after a tilde."""

from decimal import Decimal

from ..firms import ACCOUNTS, US
from ..model import MAIN, Booking
from ..spelling import money

WIDTH = 27  # a subfield ends here, even in the middle of an invoice number


def _signed(amount: Decimal, between: str = "") -> str:
    return f"{'D' if amount < 0 else 'C'}{between}{money(abs(amount), '')}"


def _entry(serial: int, booking: Booking) -> list[str]:
    code, kind = ("020", "IBCB") if booking.amount < 0 else ("034", "ELXR")
    if booking.channel == "fee":
        code, kind = "094", "COCG"
    title = [f"~2{n}{booking.title[n * WIDTH : (n + 1) * WIDTH]}" for n in range(6)]
    lines = [
        f":61:{booking.booked:%y%m%d%m%d}{_signed(booking.amount)}S{code}{97201840000 + serial * 37}",
        f":86:{code}",
        f":86:{code}~00{kind}{title[0]}",
        "".join(title[1:3]),
        "".join(title[3:]),
    ]
    if party := booking.party:
        name, place = party.name.upper(), f"{party.street} {party.city}".strip().upper()
        lines += [
            f"~29{party.iban[2:]}~30{party.iban[4:12]}~31{party.iban[12:]}",
            f"~32{name[:WIDTH]}~33{name[WIDTH : 2 * WIDTH]}",
            f"~38{party.iban}",
            f"~62{place[:WIDTH]}~63{place[WIDTH : 2 * WIDTH]}",
        ]
    return [*lines, f"~34{code}"]


def render(bookings: list[Booking], opening: Decimal) -> bytes:
    closing = _signed(opening + sum(booking.amount for booking in bookings), "261220PLN")
    lines = [":20:MT940", f":25:/{ACCOUNTS[MAIN]}", ":28C:00011", f":60F:{_signed(opening, '261101PLN')}"]
    for serial, booking in enumerate(bookings):
        lines += _entry(serial, booking)
    lines += [f":62F:{closing}", f":64:{closing}", f":86:NAME ACCOUNT OWNER:{US.name.upper()}", "-", ""]
    return "\r\n".join(lines).encode("cp852")
