"""The many ways to write an amount, a date and an identifier."""

import unicodedata
from datetime import date
from decimal import Decimal

MONTHS_PL = {10: "października", 11: "listopada", 12: "grudnia"}
MONTHS_EN = {10: "October", 11: "November", 12: "December"}
MONTHS_DE = {10: "Oktober", 11: "November", 12: "Dezember"}
SMALL = [
    "",
    *"jeden dwa trzy cztery pięć sześć siedem osiem dziewięć dziesięć jedenaście dwanaście".split(),
    *"trzynaście czternaście piętnaście szesnaście siedemnaście osiemnaście dziewiętnaście".split(),
]
TENS = [
    *"dwadzieścia trzydzieści czterdzieści pięćdziesiąt sześćdziesiąt".split(),
    *"siedemdziesiąt osiemdziesiąt dziewięćdziesiąt".split(),
]
HUNDREDS = ["", *"sto dwieście trzysta czterysta pięćset sześćset siedemset osiemset dziewięćset".split()]


def money(value: Decimal, group: str = " ", point: str = ",") -> str:
    return f"{value:,.2f}".translate({ord(","): group, ord("."): point})


def english(value: Decimal, currency: str) -> str:
    symbol = {"USD": "$", "EUR": "€", "GBP": "£"}[currency]
    return f"{'-' if value < 0 else ''}{symbol}{abs(value):,.2f}"


def percent(rate: int | str) -> str:
    return f"{rate}%" if isinstance(rate, int) else rate


def _words(n: int) -> list[str]:
    rest = n % 100
    tail = [SMALL[rest]] if rest < 20 else [TENS[rest // 10 - 2], SMALL[rest % 10]]
    return [word for word in (HUNDREDS[n // 100], *tail) if word]


def in_words(value: Decimal, unit: str = "PLN") -> str:
    thousands, rest = divmod(int(abs(value)), 1000)
    few = thousands % 10 in (2, 3, 4) and thousands % 100 not in (12, 13, 14)
    noun = "tysiąc" if thousands == 1 else "tysiące" if few else "tysięcy"
    words = ([*_words(thousands), noun] if thousands else []) + _words(rest)
    return f"{' '.join(words) or 'zero'} {unit} {int(abs(value) * 100) % 100:02}/100"


def dotted(when: date) -> str:
    return f"{when:%d.%m.%Y}"


def long_polish(when: date) -> str:
    return f"{when.day} {MONTHS_PL[when.month]} {when.year} r."


def long_american(when: date) -> str:
    return f"{MONTHS_EN[when.month]} {when.day}, {when.year}"


def short_british(when: date) -> str:
    return f"{when.day} {MONTHS_EN[when.month][:3]} {when.year}"


def long_german(when: date) -> str:
    return f"{when.day}. {MONTHS_DE[when.month]} {when.year}"


def dashed(nip: str) -> str:
    return f"{nip[:3]}-{nip[3:6]}-{nip[6:8]}-{nip[8:]}"


def spaced(iban: str) -> str:
    return " ".join(iban[i : i + 4] for i in range(0, len(iban), 4))


def domestic(iban: str) -> str:
    """Poles leave out the country code at home."""
    return spaced(iban)[2:]


def plain(text: str) -> str:
    text = text.replace("ł", "l").replace("Ł", "L").replace("ß", "ss")
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


def slug(number: str, joint: str = "_") -> str:
    return number.replace("/", joint).replace(" ", joint)
