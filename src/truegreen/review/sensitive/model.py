"""A sensitive value, and the words around it that tell whether it is somebody's."""

import re
from functools import lru_cache

import msgspec

from truegreen.review.language.words import grammar

MADE_UP = grammar(
    "fake|dummy|fictitious|fictional|synthetic|sandbox|made-up|generated"
    "|test (?:card|number|range|data|account|user)|reserved|invalid|malformed|wrong|incorrect|fikcyjn*"
    "|testow*|wygenerowan*|błędn*|niepoprawn*|nieprawidłow*"
    "|syntetyczn*",
    "虚构|虚拟|沙箱|模拟|测试(?:卡|号|账|专用)|错误的?|无效|非法|伪造",
)


class Secret(msgspec.Struct, frozen=True):
    kind: str  # card, national_id, bank_account, phone, email, password, token or own
    value: str
    is_real: bool


@lru_cache(maxsize=32)
def has(words: re.Pattern[str], case: str) -> bool:
    """Each of a case's many values asks the same of the whole text."""
    return words.search(case) is not None


def is_made_up(folded: str, match: re.Match[str]) -> bool:
    before, after = folded[max(match.start() - 30, 0) : match.start()], folded[match.end() : match.end() + 25]
    aside = re.match(r" ?\([^)\n]*", after)
    return bool(MADE_UP.search(re.split(r"[\n;,]", before)[-1] + (aside[0] if aside else "")))
