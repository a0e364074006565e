"""Words and numbers, normalised so that prose, identifiers and page text can be compared."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\da-zA-Z_]+")
_NUMBER = re.compile(r"(?<![\w.])\d+(?:[,_]\d{3})*(?:[.,]\d+)?")
_STEM_LENGTH = 7

_FILLER = frozenset(
    (
        "a an and are as at be been but by can could did do does for from get got had has have how if in "
        "into is it its just may no not of off on once one or our out per should so some than that the "
        "their them then there these they this those to too up us was we were what when where which "
        "while who why will with would you your async await break catch const def elif else except false "
        "finally function let none null pass self static throw true try type typeof undefined var void "
        "boolean div span string px rem src lib js jsx ts tsx py html css json http https www com "
        "localhost index expect test tests spec api chromium firefox webkit locator internal testid data "
        "nth role has first"
    ).split()
)
_UP_TO_TWELVE = "zero one two three four five six seven eight nine ten eleven twelve".split()
_NUMBER_WORDS = {word: number for number, word in enumerate(_UP_TO_TWELVE)} | {
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "hundred": 100,
}


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    """Crude, but the same on both sides of every comparison."""
    word = word.lower()
    if word.endswith(("ies", "ied")) and len(word) > 4:
        word = word[:-3] + "y"
    elif word.endswith("s") and not word.endswith(("ss", "us")) and len(word) > 3:
        word = word[:-1]
    for ending in ("ation", "ing", "ion", "ed"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            word = word[: -len(ending)]
            break
    if len(word) > 3 and (word[-1] == "e" or word[-1] == word[-2]):
        word = word[:-1]
    return word[:_STEM_LENGTH]


def all_words(text: str) -> set[str]:
    return set(map(stem, _WORD.findall(text)))


@lru_cache(maxsize=8_192)
def words(text: str) -> frozenset[str]:
    """The stems that say what a text is about."""
    return frozenset(
        stem(word) for word in _WORD.findall(text) if len(word) > 1 and word.lower() not in _FILLER
    )


def stems(listed: str) -> frozenset[str]:
    return frozenset(map(stem, listed.split()))


def numbers(text: str) -> list[float]:
    found = []
    for number in _NUMBER.findall(text):
        grouped = re.sub(r"[,_](?=\d{3}(?!\d))", "", number)
        found.append(float(grouped.replace(",", ".")))
    return found


def spoken_numbers(text: str) -> list[float]:
    return numbers(text) + [
        _NUMBER_WORDS[word] for word in re.findall(r"[a-z]+", text.lower()) if word in _NUMBER_WORDS
    ]


def same_amount(one: float, other: float, of_time: bool = False, said: str = "") -> bool:
    """Equal but for the unit: 1299 cents, 0.08 for 8%; and of a time, 5000 ms or 60 minutes for an hour.

    Days and weeks must be `said`, since 1 and 7 meet by chance.
    """
    spans = [scale for unit, scale in (("day", 24), ("week", 7)) if unit in said.lower()]
    scales = (1, 100, 1000, 60, 60_000, 3600, *spans) if of_time else (1, 100)
    return any(abs(one * scale - other) < 1e-6 or abs(one - other * scale) < 1e-6 for scale in scales)


def occurrences(needle: str, text: str) -> int:
    """Of the needle as a whole: `cart` is not in `cart-total`."""
    count, at = 0, text.find(needle) if needle else -1
    while at >= 0:
        end = at + len(needle)
        before, after = text[at - 1 : at] if at else "", text[end : end + 1]
        count += not (_joins(before) and _joins(needle[0])) and not (_joins(after) and _joins(needle[-1]))
        at = text.find(needle, end)
    return count


def _joins(character: str) -> bool:
    # Chinese and Japanese have no spaces between words.
    return character in ("-", "_") or (character.isalnum() and character < "\u2e80")
