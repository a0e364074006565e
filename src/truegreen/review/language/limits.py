"""What a rule's numbers do: bound what is allowed, set something off, or just state a value."""

import re
from functools import lru_cache
from typing import Literal

import msgspec

from truegreen.review.language.outcomes import EXCLUSIVE, OBLIGATION, PROHIBITION
from truegreen.review.language.quantities import Quantity, quantities_in
from truegreen.review.language.relations import OPPOSITE, Relation
from truegreen.review.language.words import clauses, grammar, sentences, span_at, unquoted

Role = Literal["gate", "trigger", "value"]

_MOST_NUMBERS = 30  # more make a table, and no limit
_MAY = grammar(
    "may|can|allow*|accept*|valid|(?:moż|mog)*|wolno|available|dostępn*|dozwolon*|ważn*|przyjm*",
    "可|允许|支持|能|有效|范围",
)
_BENEFIT = grammar(
    "free|discount*|off|bonus|earn*|receive*|gets?|qualif*|fee|charg*|approv*|darmow*|bezpłat*|gratis|rabat*|zniżk*|opłat[aęy]|otrzym*|dostaje|akceptacj*|zatwierdz*|zaakceptow*",
    "免|包邮|折|减|赠|奖励|审批|审核|收取|不收|收费",
)
_LEADS_TO = grammar("means|results in|entitles|oznacza|skutkuje|uprawnia")
_OTHERWISE = grammar("otherwise|later|inaczej|później|w przeciwnym", "否则|逾期|超出的|超期|(?<=,)过期")
# "Up to 24 hours before" and "closes 2 hours before" are floors.
_CUT_OFF = re.compile(r"(?:up to|until|later than|closes?|do|najpozniej|pozniej niz)(?: na)? $")
_NOT_DONE = re.compile(
    r"(?:\b(?:not|nie|nie\w+[ao]n[yae]|un\w+ed)\b[^,·]{0,30}(?:within|w ciagu) ·)|·之?内[^,]{0,3}[未没无]"
)
_AHEAD = grammar("before|prior|ahead of|przed")
_LIFETIME = grammar("valid for|expires?|is held|are held|ważn*|wygasa", "有效期|有效|过期|失效|保留时[长间]")
_EXACT = grammar("exactly|consists? of|dokładnie|składa się", "须为|必须[为是]|固定")


class Limit(msgspec.Struct, frozen=True):
    """For a gate, `quantity` holds for what is allowed, and for a trigger for what sets it off."""

    role: Role
    quantity: Quantity
    clause: tuple[int, int]
    sentence: tuple[int, int]


@lru_cache(maxsize=4096)
def limits_in(rule: str) -> tuple[Limit, ...]:
    own = unquoted(rule)
    found = []
    for one in quantities_in(rule)[:_MOST_NUMBERS]:
        if own[one.start] != "§":
            sentence, clause = span_at(sentences(own), one.start), span_at(clauses(own), one.start)
            role, relation = _role(one, own, sentence)
            found.append(Limit(role, msgspec.structs.replace(one, relation=relation), clause, sentence))
    return tuple(found)


def _role(one: Quantity, own: str, sentence: tuple[int, int]) -> tuple[Role, Relation]:
    whole, before, after = own[slice(*sentence)], own[sentence[0] : one.start], own[one.end : sentence[1]]
    relation, is_ahead = one.relation, one.kind == "time" and _AHEAD.match(after.lstrip())
    is_benefit = bool(_BENEFIT.search(whole) or _LEADS_TO.search(after))
    if is_ahead and _CUT_OFF.search(before):
        return "trigger" if is_benefit else "gate", ">="
    if one.kind == "time" and before.rstrip().endswith("前") and re.match("停止|截止|关闭", after):
        return "gate", ">="
    if one.kind == "time" and before.rstrip().endswith("前") and re.match("开放|开启|开始", after):
        return "gate", "<="
    if (is_ahead or _AHEAD.search(after)) and re.search(r"\b(?:opens?|najwczesniej) $", before):
        return "gate", "<="
    if one.kind == "time" and relation == "<=" and _NOT_DONE.search(before + "·" + after):
        return "trigger", ">"
    if relation == "=":
        return _role_of_a_plain_number(one, before, after, bool(is_ahead))
    if one.is_limit:
        is_threshold = is_benefit and not (OBLIGATION.search(before) or relation == "<=")
        return "trigger" if is_threshold else "gate", relation
    # In "within 60 days; later ones are refused", the ban is for the other side.
    is_demanded = OBLIGATION.search(before) and not PROHIBITION.search(before)
    is_banned = PROHIBITION.search(_OTHERWISE.split(whole)[0]) and not is_demanded
    if is_banned and not is_benefit and not (relation in ("<=", ">=") and _MAY.search(before)):
        return "gate", OPPOSITE[relation]
    is_condition = OBLIGATION.search(after) and not is_demanded
    # In "those under 18 may book only by phone", the number says whom the rule is for.
    is_allowed = (
        EXCLUSIVE.search(before)
        or _MAY.search(before)
        or (relation in ("<=", ">=") and (EXCLUSIVE.search(after) or _MAY.search(after)))
    )
    demands = is_demanded or is_allowed
    return "gate" if demands and not is_benefit and not is_condition else "trigger", relation


def _role_of_a_plain_number(one: Quantity, before: str, after: str, is_ahead: bool) -> tuple[Role, Relation]:
    if one.kind == "time" and _LIFETIME.search(before + after) and not is_ahead:
        return "gate", "<="
    if one.kind in ("", "times") and re.search(r"(?:only|tylko|wylacznie) $|[只仅][^,]{0,4}$", before):
        return "gate", "<="
    if one.kind == "length" and (_EXACT.search(before) or OBLIGATION.search(before)):
        return "gate", "="
    is_after = re.search(r"\b(?:after|po)\b[^,]{0,15}$|连续|累计", before) or (
        one.kind == "time" and re.match("[^,]{0,8}(?:后|未|没|无)", after)
    )
    return ("trigger", ">=") if is_after and one.kind in ("times", "time") else ("value", "=")
