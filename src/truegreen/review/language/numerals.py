"""Numbers that are written as words."""

import re

from truegreen.review.language.words import fold

_SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen",
    "zero|jed(?:en|n[aoąe]|nego|nej|nym)|dw(?:a|ie|óch|u|oma|oje)|trz(?:y|ech|ema)|czter(?:y|ech|ema)|pię(?:ć|ciu)|sześ(?:ć|ciu)|sied(?:em|miu)|o(?:siem|śmiu)|dziewię(?:ć|ciu)|dziesię(?:ć|ciu)|jedena(?:ście|stu)|dw[au]na(?:ście|stu)|trzyna(?:ście|stu)|czterna(?:ście|stu)|piętna(?:ście|stu)|szesna(?:ście|stu)|siedemna(?:ście|stu)|osiemna(?:ście|stu)|dziewiętna(?:ście|stu)",
)
_TENS = (
    "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety",
    "dw[au]dzie(?:ścia|stu)|trzydzie(?:ści|stu)|czterdzie(?:ści|stu)|pięćdziesi(?:ąt|ęciu)|sześćdziesi(?:ąt|ęciu)|siedemdziesi(?:ąt|ęciu)|osiemdziesi(?:ąt|ęciu)|dziewięćdziesi(?:ąt|ęciu)",
)
# From the third: "first" and "second" mostly count nothing.
_ORDINALS = (
    "third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth",
    "trzec(?:i|ia|ie|iej|iego|im)|czwart(?:[yae]|ej|ego|ym)|piąt(?:[yae]|ej|ego|ym)|szóst(?:[yae]|ej|ego|ym)|siódm(?:[yae]|ej|ego|ym)|ósm(?:[yae]|ej|ego|ym)|dziewiąt(?:[yae]|ej|ego|ym)|dziesiąt(?:[yae]|ej|ego|ym)"
    "|jedenast(?:[yae]|ej|ego|ym)|dwunast(?:[yae]|ej|ego|ym)",
)
_HAN_DIGITS = dict(zip("零〇一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_HAN_STEPS = {"十": 10, "百": 100, "千": 1000}


def _counted(lists: tuple[str, ...], first: int, step: int = 1) -> list[tuple[str, int]]:
    words = (re.split(r"\|(?![^(]*\))", fold(one)) for one in lists)
    return [(word, first + at * step) for some in words for at, word in enumerate(some)]


_WORDS = [*_counted(_SMALL, 0), *_counted(_TENS, 20, 10), *_counted(_ORDINALS, 3), ("sto|stu", 100)]
_ONE = "|".join(word for word, _ in _WORDS)
_TEN = "|".join(word for word, _ in _counted(_TENS, 0))
ORDINAL = re.compile(fold("|".join(_ORDINALS)))
LATIN = rf"(?:(?:{_TEN})[- ](?:{_ONE})|(?:{_ONE})(?: (?:hundred|thousand))?)(?![a-z])"
MEASURE_WORDS = (
    "个件张名人台条笔单份本辆间只项位种家门节篇箱瓶包套组页场班次天元块角毛周年岁秒分小公千克米吨倍折星级晚托"
)
CHINESE = "[零〇一二两三四五六七八九十][零〇一二两三四五六七八九十百千万]*?"


def value_of(numeral: str) -> int:
    if numeral.isascii():
        total = 0
        for word in re.split("[- ]", numeral):
            factor = {"hundred": 100, "thousand": 1000}.get(word)
            total = (
                total * factor if factor else total + next(n for one, n in _WORDS if re.fullmatch(one, word))
            )
        return total
    myriads, _, rest = numeral.rpartition("万")
    total = digit = 0
    for character in rest:
        if character in _HAN_STEPS:
            total, digit = total + (digit or 1) * _HAN_STEPS[character], 0
        else:
            digit = _HAN_DIGITS[character]
    return total + digit + (value_of(myriads) * 10_000 if myriads else 0)
