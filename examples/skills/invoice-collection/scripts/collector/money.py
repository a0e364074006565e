"""Amounts as people write them, read into exact decimals."""

import re
from decimal import Decimal
from typing import NamedTuple

_CODES = (
    "PLN EUR USD GBP CHF CZK SEK NOK DKK HUF RON BGN UAH CAD AUD NZD JPY CNY INR SGD HKD TRY ILS BRL MXN ZAR"
).split()
_SIGNS = {"zł": "PLN", "zl": "PLN", "€": "EUR", "euro": "EUR", "£": "GBP", "us$": "USD", "$": "USD"}
_SIGNS |= {"ca$": "CAD", "a$": "AUD", "kč": "CZK", "₹": "INR", "rs": "INR", "rs.": "INR"}
_CURRENCY = (
    rf"(?<![^\W\d])(?:{'|'.join(_CODES)}|(?i:z[łl]|euro?|pln|kč)|Rs\.?)(?![^\W\d])|(?:US|CA|A)?\$|[€£₹]"
)
_FIGURE = r"(?:\d{1,3}(?:[ .,'’]\d{3})+|\d+)(?P<cents>[.,]\d\d?|,[-–])?"
_MONEY = re.compile(
    rf"(?P<open>\()?(?P<minus>(?<![\w.,])[-−–] ?(?=\D)|(?<![\w.,])[-−–])?(?:(?P<before>{_CURRENCY}) ?[-−–]?"
    rf"|(?<![\w.,/]))(?P<figure>{_FIGURE})(?![.,/]?\d"
    rf"| ?%)(?P<trailing>-(?!\w))?(?: ?(?P<after>{_CURRENCY}))?(?P<close>\))?"
)


class Money(NamedTuple):
    amount: Decimal
    currency: str
    start: int


def _code(sign: str) -> str:
    return _SIGNS.get(sign.lower(), sign.upper())


def currencies_in(text: str) -> set[str]:
    return {_code(one) for one in re.findall(_CURRENCY, text)}


def money_in(text: str) -> list[Money]:
    """A whole number counts only beside a currency."""
    found = []
    for match in _MONEY.finditer(re.sub(r"[\xa0\u202f\u2009]", " ", text)):
        sign, cents = match["after"] or match["before"] or "", match["cents"] or ""
        if sign or len(cents) == 3:
            whole = re.sub(r"\D", "", match["figure"].removesuffix(cents))
            amount = Decimal(f"{whole}.{re.sub(r'[^0-9]', '', cents):0<2}")
            lead = match.string[match.start() : match.start("figure")]
            is_negative = re.search("[-−–]", lead) or match["trailing"] or (match["open"] and match["close"])
            found.append(Money(-amount if is_negative else amount, _code(sign), match.start()))
    return found


def with_cents(amount: Decimal) -> Decimal:
    """Two decimal places, or more where that would round."""
    rounded = amount.quantize(Decimal("0.01"))
    return rounded + 0 if rounded == amount else amount


def plain_amount(text: str) -> Decimal | None:
    """As XML and the command line have it."""
    is_plain = re.fullmatch(r"[-+]?\d{1,15}(?:\.\d{0,8})?", text.strip(), re.ASCII)
    return with_cents(Decimal(text)) if is_plain else None
