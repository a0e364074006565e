"""Whether two spellings mean one party."""

import functools
import re

from collector.records import Company, Party
from collector.words import fold, squash

LEGAL_FORM = (
    r"(?<![a-z0-9])(?:sp(?:olka)?\.? ?z ?o(?:graniczona odpowiedzialnoscia|\.? ?o\.?)"
    r"|spolka (?:akcyjna|jawna|komandytowa|cywilna|partnerska)|sp\. ?[jkp]\.?|(?:p\.)?s\. ?[ac]\.?|sa"
    r"|gmbh(?: & co\.? kg)?|ag|kg|ug|ohg|gbr|e\.k\.|ltd\.?|limited|inc\.?|llc|llp|plc|pbc|corp(?:oration|\.)?"
    r"|b\.?v\.?|n\.?v\.?|s\.?a\.?r\.?l\.?|s\.?a\.?s\.?|s\.?r\.?[lo]\.?|s\.l\.|oy|ab|aps|a/s|pty|pvt\.?)"
    r"(?![a-z0-9])"
)
# They tell a trade or a place, and no firm from another.
_COMMON = frozenset(
    "and the und biuro firma zaklad przedsiebiorstwo handlowe handlowa handlowo uslugowe uslugowa uslugi "
    "produkcyjno phu fhu pphu ppuh fh hurtownia sklep kancelaria studio centrum grupa group company polska "
    "poland polskie europe emea international services service systems solutions rachunkowe hotel stacja "
    "paliw restauracja drukarnia agencja fundacja pracownia transport deutschland ireland www com".split()
)


@functools.cache
def own_words(name: str) -> tuple[str, ...]:
    words = [one for one in re.findall(r"[^\W_]+", re.sub(LEGAL_FORM, " ", fold(name))) if len(one) > 1]
    return tuple([one for one in words if one not in _COMMON] or words)


@functools.cache
def _words(text: str) -> frozenset[str]:
    """Also with neighbours joined, since banks break names anywhere and drop spaces."""
    words = re.findall(r"[^\W_]+", fold(text))
    return frozenset("".join(words[at : at + size]) for size in (1, 2, 3) for at in range(len(words)))


def _has_word(text: str, word: str) -> bool:
    # German banks write ü as ue, and Polish ones as u.
    return word in _words(text) or word in _words(re.sub(r"(?i)([aou])e|(s)s", r"\1\2", text))


def is_named(name: str, text: str) -> bool:
    """All of the name's own words are in the text, or enough of a long or cut-off name."""
    words = own_words(name)
    found = sum(_has_word(text, word) for word in words)
    if not words or found == len(words) or (found >= 2 and found * 3 >= len(words) * 2):
        return bool(words)
    joined = "".join(words)
    return len(joined) >= 8 and joined[:16] in squash(text)


def leads(name: str, descriptor: str) -> bool:
    """A shop is known by any word of its firm's name, if the descriptor starts with it."""
    return any(len(word) >= 4 and squash(descriptor).startswith(word) for word in own_words(name))


def has_brand(name: str, text: str) -> bool:
    """A card's descriptor keeps little more than a firm's first word."""
    brand = next(iter(own_words(name)), "")
    return len(brand) >= 3 and (_has_word(text, brand) or (len(brand) >= 6 and brand in squash(text)))


def tax_key(tax_id: str) -> str:
    return re.sub(r"^[a-z]{2}(?=.{8})", "", squash(tax_id))


def are_one(party: Party, other: Party) -> bool:
    if party.tax_id and other.tax_id:
        return tax_key(party.tax_id) == tax_key(other.tax_id)
    return is_named(party.name, other.name) or is_named(other.name, party.name)


def names_company(company: Company, text: str) -> bool:
    """Stricter than for a bank's spelling: an invoice has the name in one piece."""
    if (key := tax_key(company.tax_id)) and key in squash(text):
        return True
    bare = (
        re.sub(rf"(?:\W*{LEGAL_FORM})+$", "", fold(name)) for name in (company.name, *company.other_names)
    )
    patterns = (r"\W*".join(re.findall(r"[^\W_]+", name)) for name in bare)
    return any(one and re.search(rf"(?<![\w@.]){one}(?![\w@]|\.\w)", fold(text)) for one in patterns)


def is_company(company: Company, party: Party) -> bool:
    if party.tax_id and company.tax_id and len(tax_key(party.tax_id)) == len(tax_key(company.tax_id)):
        return tax_key(party.tax_id) == tax_key(company.tax_id)
    return names_company(company, party.name)
