"""What a rule's numbers do: bound what is allowed, set something off, or just state a value."""

import re
from functools import lru_cache
from typing import Literal

import msgspec

from truegreen.review.language.outcomes import EXCLUSIVE, OBLIGATION, PROHIBITION
from truegreen.review.language.quantities import OPPOSITE, Quantity, quantities_in
from truegreen.review.language.words import clauses, grammar, sentences, span_at, unquoted

_MAY = grammar("may|can|allow*|accept*|valid|mo[żg]*|wolno|dozwolon*|ważn*|przyjm*", "可|允许|支持|能|有效")
_BENEFIT = grammar(
    "free|discount*|off|bonus|earn*|receive*|gets?|qualif*|fee|charg*|approv*|darmow*|bezpłat*|gratis|rabat*|zniżk*|opłat[aęy]|otrzym*|dostaje|akceptacj*|zatwierdz*|zaakceptow*",
    "免|包邮|折|减|赠|送|奖励|审批|审核|收取|不收|收费",
)
_WHEN = grammar("if|when|once|after|whenever|jeśli|jeżeli|gdy|kiedy|po", "如果|若|当|时|后|则")
_AHEAD = grammar("before|prior|ahead of|przed")
_LIFETIME = grammar("valid for|expires?|is held|are held|ważn*|wygasa", "有效期|有效|过期|失效|保留时[长间]")
_EXACT = grammar("exactly|consists? of|dokładnie|składa się", "须为|必须[为是]|固定")


class Limit(msgspec.Struct, frozen=True):
    """For a gate, `quantity` holds for what is allowed, and for a trigger for what sets it off."""

    role: Literal["gate", "trigger", "value"]
    quantity: Quantity
    clause: tuple[int, int]
    sentence: tuple[int, int]


@lru_cache(maxsize=4096)
def limits_in(rule: str) -> tuple[Limit, ...]:
    own = unquoted(rule)
    found = []
    for one in quantities_in(rule):
        if own[one.start] != "§":
            sentence, clause = span_at(sentences(own), one.start), span_at(clauses(own), one.start)
            role, relation = _role(one, own, sentence)
            found.append(Limit(role, msgspec.structs.replace(one, relation=relation), clause, sentence))
    return tuple(found)


def _role(
    one: Quantity, own: str, sentence: tuple[int, int]
) -> tuple[Literal["gate", "trigger", "value"], str]:
    whole, before, after = own[slice(*sentence)], own[sentence[0] : one.start], own[one.end : sentence[1]]
    relation = one.relation
    if (
        one.kind == "time"
        and _AHEAD.match(after.lstrip())
        and re.search(r"(?:up to|until|later than|do|najpozniej|pozniej niz)(?: na)? $", before)
    ):
        return "gate", ">="  # "up to 24 hours before" is a floor
    if relation == "=":
        if one.kind == "time" and _LIFETIME.search(whole) and not _AHEAD.match(after.lstrip()):
            return "gate", "<="
        if re.search(r"(?:only|tylko|wylacznie) $|[只仅][^,]{0,4}$", before) and one.kind in ("", "times"):
            return "gate", "<="
        if one.kind == "length" and (_EXACT.search(whole) or OBLIGATION.search(before)):
            return "gate", "="
        is_threshold = one.kind in ("times", "time") and re.search(
            r"\b(?:after|po)\b[^,]{0,15}$|连续|累计", before
        )
        return (
            ("trigger", ">=")
            if is_threshold or (one.kind == "time" and re.match("[^,]{0,8}(?:后|未|没|无)", after))
            else ("value", "=")
        )
    is_benefit = _BENEFIT.search(whole) is not None
    if one.is_limit:
        is_threshold = is_benefit and not (OBLIGATION.search(before) or relation == "<=")
        return "trigger" if is_threshold else "gate", relation
    if (
        PROHIBITION.search(whole)
        and not is_benefit
        and not (relation in ("<=", ">=") and _MAY.search(before))
    ):
        return "gate", OPPOSITE[relation]
    demands = OBLIGATION.search(before) or EXCLUSIVE.search(whole) or _MAY.search(whole)
    return "gate" if demands and not is_benefit else "trigger", relation
