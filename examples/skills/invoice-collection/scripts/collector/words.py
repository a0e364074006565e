"""Text as it is compared."""

import functools
import hashlib
import re
import unicodedata

from stdnum import iban

_UNACCENTED = {"ł": "l", "ø": "o", "đ": "d", "ß": "s", "–": "-", "—": "-", "−": "-", "’": "'", "º": "°"}
_ACCOUNT = re.compile(r"\b(?:[A-Z]{2} ?)?\d{2}(?:[ -]?[A-Z0-9]){11,30}")


@functools.cache
def _plain(letter: str) -> str:
    small = letter.lower()[0]
    return _UNACCENTED.get(small) or unicodedata.normalize("NFKD", small)[0]


def fold(text: str) -> str:
    """Lower case without accents, letter for letter, so that positions stay."""
    return text.lower() if text.isascii() else "".join(map(_plain, text))


def squash(text: str) -> str:
    return re.sub(r"[\W_]+", "", fold(text))


def one_line(text: str) -> str:
    return " ".join(text.split())


def shape(text: str) -> str:
    """What the numbers of one series, or the titles of one standing order, have in common."""
    return re.sub(r"\d+", "#", one_line(fold(text)))


def short_hash(data: bytes) -> str:
    """Ids are stored, so this must not change."""
    return hashlib.sha256(data).hexdigest()[:10]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def account_key(text: str) -> str:
    """Polish banks leave the country out."""
    key = re.sub(r"[\W_]+", "", text).upper()
    return f"PL{key}" if re.fullmatch(r"\d{26}", key) else key


def accounts_in(text: str) -> tuple[str, ...]:
    found: dict[str, None] = {}
    for match in _ACCOUNT.finditer(text):
        # The pattern may run on into the next word.
        ends = [end.end() for end in re.finditer(r"\w+", match[0])]
        keys = (account_key(match[0][:end]) for end in ends)
        if key := next((key for key in keys if len(key) >= 15 and iban.is_valid(key)), None):
            found[key] = None
    return tuple(found)


def references_in(text: str) -> tuple[str, ...]:
    """Words that could be the number of an order, a contract or a document."""
    words = re.findall(r"[a-z0-9]+(?:[/_-][a-z0-9]+)*", fold(text))
    dates = r"\d\d-\d\d-\d{4}|\d{4}-\d\d-\d\d|\d\d-\d{3}"  # and postcodes
    long = (one for one in words if len(one) >= 6 and len(re.findall(r"\d", one)) >= 3)
    return tuple(dict.fromkeys(squash(one) for one in long if not re.fullmatch(dates, one)))
