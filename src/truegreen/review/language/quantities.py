"""The numbers in a text, each with what it measures and how it bounds."""

import re
from functools import lru_cache

import msgspec

from truegreen.review.language import numerals
from truegreen.review.language.relations import Relation, relation_of
from truegreen.review.language.terms import Glossary
from truegreen.review.language.words import HAN, fold, grammar, language_of

MINUTE, HOUR, DAY = 60, 3600, 86_400
YEAR = 360 * DAY  # so that it equals 12 months

# What is measured, how much of its base unit, and the unit's spellings.
_UNITS: tuple[tuple[str, float, str, str], ...] = (
    ("time", 0.001, "ms|millisecond*|milisekund*", "毫秒"),
    ("time", 1, "s|secs?|seconds?|sek|sekund*", "秒钟?"),
    ("time", MINUTE, "mins?|minut*", "分钟|分(?![之别配数])"),
    ("time", HOUR, "h|hrs?|hours?|godz*", "个?小时|个?钟头"),
    ("time", DAY, "days?|dni*|dzień|dob[ayę]|dób", "天|个?(?:工作|自然)?日"),
    ("time", YEAR, "years?[- ]old|years of age|lat(?:ek|ka)|rok[u]? życia", "周?岁"),
    ("time", 7 * DAY, "weeks?|tydzień|tygod*", "周|个?星期"),
    ("time", 30 * DAY, "months?|miesi*|mies", "个月"),
    ("time", YEAR, "years?|yrs?|lata?|rok[u]?|letni*", "年"),
    ("percent", 1, "per ?cent|procent*|proc", "%"),
    ("money", 1, "usd|eur|gbp|pln|cny|rmb|chf|euros?|dollars?|pounds?|yuan|zł|złot*", "元|块钱?|[€£$]"),
    ("money", 0.1, "", "角|毛"),
    ("money", 0.01, "cents?|pence|gr|grosz*", ""),
    ("mass", 1000, "kg|kilo|kilogram*", "千克|公斤"),
    ("mass", 1, "g|gram*", "克"),
    ("mass", 0.001, "mg", "毫克"),
    ("volume", 1, "ml", "毫升"),
    ("volume", 1000, "l|liters|litr*", "升"),
    ("mass", 1e6, "t|tonnes?|ton[ay]?|tons", "吨"),
    ("distance", 1000, "km|kilomet*", "公里|千米"),
    ("distance", 0.01, "cm|centimet*|centymetr*", "厘米"),
    ("distance", 0.001, "mm|millimet*|milimetr*", "毫米"),
    ("distance", 1, "m|met(?:er|re)s?|metr*", "米"),
    ("size", 1, "kb|kib|kilob*", ""),
    ("size", 1024, "mb|mib|megab*", "兆"),
    ("size", 1024**2, "gb|gib|gigab*", ""),
    ("temperature", 1, "degrees?|stopni*", "°c|℃|摄氏度"),
    ("fahrenheit", 1, "", "°f|℉"),
    ("energy", 1, "kwh", "千瓦时|度电?"),
    (
        "length",
        1,
        "characters?|chars?|digits?|letters|liter[yę]?|znak*|cyfr*",
        "个?字符|个?汉?字|位(?:数字?)?",
    ),
    ("points", 1, "points?|pts|pkt|punkt*", "个?积分"),
    ("times", 1, "times?|attempts?|tries|retries|razy?|krotn*|prób*", "次|遍"),
)
_UNIT = re.compile(
    "(?:[ -]?| (?:consecutive|business|working|calendar|full|kolejn\\w+|peln\\w+) )(?:"
    + "|".join(f"({grammar(latin, chinese).pattern})" for _, _, latin, chinese in _UNITS)
    + ")"
)
_MONTHS = (
    "january|february|march|april|may(?! be)|june|july|august|september|october|november|december|stycznia"
    "|lutego|marca|kwietnia|maja|czerwca|lipca|sierpnia|wrzesnia|pazdziernika|listopada|grudnia"
)
_DIGITS = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)|\d{1,3}(?: \d{3})+(?:,\d\d)?(?!\d)|\d+(?:[.,]\d+)?"
_NUMBER = re.compile(
    r"(?P<name>\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?(?: ?日)?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d{7,}|\d{4}"
    r"(?:-\d{3,})+"
    rf"|(?:\d\d? ?|(?<=每))月 ?\d\d? ?[日号]|\d\d?(?:st|nd|rd|th)? (?:{_MONTHS})(?: \d{{4}})?"
    r"|(?<![a-z])(?!(?:usd|eur|gbp|pln|rmb|cny|x|max|min)\d)[a-z]+[-_#]?\d[\w-]*)"
    r"|(?P<clock>\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m(?![a-z]))?|\d\d? ?[ap]\.?m(?![a-z]))"
    rf"|(?P<digits>(?:(?<![\w%)])-|(?<=[{HAN}])-(?=\d+ ?[°℃]))?(?:{_DIGITS}))(?P<scale> ?(?:万|tys\b\.?|k\b"
    r"|mln\b|million\b))?"
    r"(?P<nth>(?:st|nd|rd|th)\b)?"
    rf"|(?<![a-z])(?P<latin>{numerals.LATIN})|(?<![唯同任每另统某逐下上这那])(?P<han>{numerals.CHINESE})"
    rf"(?=[{numerals.MEASURE_WORDS}])",
    re.ASCII,
)
# Spans and counts that hold no numeral.
_IDIOMS = [
    (grammar(latin, chinese), kind, amount)
    for latin, chinese, kind, amount in (
        ("half an hour|pół godziny", "半个?小时", "time", 30 * MINUTE),
        ("(?:a )?quarter of an hour|kwadrans*", "一刻钟", "time", 15 * MINUTE),
        ("(?:a )?fortnight", "半个月", "time", 14 * DAY),
        ("(?<!na )dob[aęy]", "", "time", DAY),
        ("an hour|(?<=przez )godzinę|(?<=po )godzinie", "", "time", HOUR),
        ("(?:(?<=for )|(?<=after )|(?<=within ))a day", "", "time", DAY),
        (
            "(?:(?<=for )|(?<=after )|(?<=within ))a week|(?<=przez )tydzień|(?<=po )tygodniu",
            "",
            "time",
            7 * DAY,
        ),
        ("twice|dwukrotn*", "", "times", 2),
        ("trzykrotn*", "", "times", 3),
        ("pięciokrotn*", "", "times", 5),
    )
]
_CURRENCY = re.compile(r"(?:[$€£¥]|\b(?:usd|eur|gbp|pln|rmb|cny|chf)) ?$")
_AGED = re.compile(r"\b(?:aged?(?: of| is)?|wieku?)\b[^.;\d]{0,12}(?:\d+ ?(?:to|and|-|–|do) ?)?$")
# Elsewhere "one" is mostly an article.
_COUNTS_ONE = re.compile(
    r"(?:(?:than|only|least|most|exactly|tylko|niz|najmniej|najwyzej) |[只仅限最至][\u3400-\u9fff]{0,3})$"
)
_NOUN = re.compile(rf"(?:[ -][a-z]+){{0,3}}[{HAN} ]{{0,5}}")
_LARGEST = 1e15
_JOINS = re.compile(r" ?(?:-|–|—|~|to|and|do|a|至|到) ?(?:[$€£¥]|usd |eur |gbp |pln )?")


class Quantity(msgspec.Struct, frozen=True):
    """`kind` is empty for a count, which `noun` tells of, or for a bare number."""

    number: float  # as written
    amount: float  # in the base unit
    kind: str
    start: int
    end: int
    noun: str = ""
    relation: Relation = "="
    is_limit: bool = False  # its own words say that nothing beyond it is allowed
    is_ordinal: bool = False
    written: str = ""  # with its unit

    def holds_for(self, amount: float) -> bool:
        difference = round(amount - self.amount, 6)
        sign = "=" if not difference else "<" if difference < 0 else ">"
        return sign in self.relation


@lru_cache(maxsize=4096)
def quantities_in(text: str) -> tuple[Quantity, ...]:
    folded = fold(text)
    found = [one for match in _NUMBER.finditer(folded) if (one := _quantity(folded, match))]
    for idiom, kind, amount in _IDIOMS:
        for match in idiom.finditer(folded):
            if not any(one.start < match.start() < one.end for one in found):
                found = [one for one in found if not match.start() <= one.start < match.end()]
                found.append(Quantity(amount, amount, kind, *match.span()))
    found = _joined(folded, sorted(found, key=lambda one: one.start))
    starts = [0, *(one.end for one in found)]
    found = [
        one if one.is_limit else _bounded(folded, one, at) for one, at in zip(found, starts, strict=False)
    ]
    return tuple(_with_its_words(text, one) for one in found)


def measure_the_same(one: Quantity, other: Quantity, glossary: Glossary) -> bool:
    if one.kind == other.kind == "time":
        # An age is no rental period.
        return max(one.amount, other.amount) < 10 * YEAR or min(one.amount, other.amount) >= YEAR
    if one.kind or other.kind or one.noun == other.noun:
        return one.kind == other.kind
    if one.noun.isascii():
        return bool(
            glossary.terms(" ".join(one.noun.split()[:2])) & glossary.terms(" ".join(other.noun.split()[:2]))
        )
    # The first character is the measure word.
    shared = glossary.terms(one.noun[1:4]) & glossary.terms(other.noun[1:4])
    return (
        bool(shared)
        or (one.noun[:1] == other.noun[:1] != "个")
        or {one.noun[:1], other.noun[:1]} == {"人", "名"}
    )


def names_in(text: str) -> set[str]:
    """Dates, long numbers and codes such as P-1042, which measure nothing."""
    return {match[0] for match in _NUMBER.finditer(fold(text)) if match["name"]}


def _quantity(text: str, match: re.Match[str]) -> Quantity | None:
    start, end = match.span()
    if match["name"] or (match[0] == "ten" and language_of(text) == "pl"):
        return None
    if match["clock"]:
        hours, minutes = [*map(int, re.findall(r"\d+", match[0])), 0][:2]
        hours = hours % 12 + 12 * ("p" in match[0]) if match[0].endswith("m") else hours
        return Quantity(hours * 60 + minutes, hours * HOUR + minutes * MINUTE, "clock", start, end)
    number = _number(match)
    if abs(number) > _LARGEST:
        return None
    is_ordinal = bool(match["nth"] or text[start - 1 : start] == "第" or numerals.ORDINAL.fullmatch(match[0]))
    before = text[max(start - 30, 0) : start]
    kind, factor = ("money", 1.0) if _CURRENCY.search(before) else ("", 1.0)
    if not kind and (unit := _UNIT.match(text, end)):
        (kind, factor, _, _), end = _UNITS[(unit.lastindex or 1) - 1], unit.end()
    if not kind and _AGED.search(before):
        kind, factor = "time", YEAR
    noun = found[0] if not kind and (found := _NOUN.match(text, end)) else ""
    if noun and (times := re.search(r"\b(?:attempts?|tries|times|prob\w*|razy)\b", noun)):
        kind, end, noun = "times", end + times.end(), ""
    if not match["digits"] and number == 1 and kind in ("", "times") and not _COUNTS_ONE.search(before):
        return None
    return Quantity(number, round(number * factor, 6), kind, start, end, noun.strip(), is_ordinal=is_ordinal)


def _number(match: re.Match[str]) -> float:
    if not match["digits"]:
        return numerals.value_of(match["latin"] or match["han"])
    digits = re.sub(r" |,(?=\d{3}(?!\d))", "", match["digits"]).replace(",", ".")
    scale = (match["scale"] or "").strip()[:1]
    return float(digits) * {"万": 1e4, "t": 1e3, "k": 1e3, "m": 1e6}.get(scale, 1)


def _joined(text: str, found: list[Quantity]) -> list[Quantity]:
    """Reads "17 h 59 min" as one span, "9 × 4 cm" as its longest side, and "8 to 20" as two bounds."""
    replace, result = msgspec.structs.replace, list[Quantity]()
    for one in found:
        last = result[-1] if result else None
        between = text[last.end : one.start] if last else ""
        if (
            last
            and last.kind == one.kind == "time"
            and between.strip() in ("", "and", "i", "零")
            and last.amount > one.amount
        ):
            result[-1] = replace(last, amount=last.amount + one.amount, end=one.end)
        elif last and between.strip() in ("×", "x", "*") and not last.kind and one.kind in ("", "distance"):
            number, unit = max(last.number, one.number), one.amount / one.number if one.number else 1
            result[-1] = replace(one, number=number, amount=number * unit, start=last.start)
        elif last and _is_range(text, last, one, between):
            kind, factor = one.kind or last.kind, one.amount / one.number if one.number else 1
            amount = last.amount if last.kind else last.number * factor
            result[-1] = replace(last, amount=amount, kind=kind, noun=one.noun, relation=">=", is_limit=True)
            result.append(replace(one, kind=kind, relation="<=", is_limit=True))
        else:
            result.append(one)
    return result


def _is_range(text: str, low: Quantity, high: Quantity, between: str) -> bool:
    needs = {"and": "between", "a": "miedzy"}.get(between.strip().partition(" ")[0], "")
    return (
        bool(_JOINS.fullmatch(between))
        and needs in text[max(low.start - 15, 0) : low.start]
        and (not low.kind or not high.kind or low.kind == high.kind)
        and (low.amount < high.amount if low.kind else low.number < high.number)
    )


def _with_its_words(text: str, one: Quantity) -> Quantity:
    currency = _CURRENCY.search(fold(text[max(one.start - 4, 0) : one.start]))
    noun = (
        one.noun.partition(" ")[0]
        if one.noun.isascii()
        else one.noun[:1] * (one.noun[:1] in numerals.MEASURE_WORDS)
    )
    end = one.end + len(noun) + (bool(noun) and text[one.end] in " -")
    return msgspec.structs.replace(
        one, written=text[one.start - (len(currency[0]) if currency else 0) : end].strip()
    )


def _bounded(text: str, one: Quantity, since: int) -> Quantity:
    before, after = text[max(since, one.start - 80) : one.start], text[one.end : one.end + 30]
    relation, is_limit = relation_of(before, after, one.noun)
    return msgspec.structs.replace(one, relation=relation, is_limit=is_limit)
