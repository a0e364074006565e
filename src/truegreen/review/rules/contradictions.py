"""Cases that expect what their requirement rules out. Each test here gives up where it is unsure."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import product

from rapidfuzz import fuzz

from truegreen.review.cases.model import Case
from truegreen.review.checklist import flat
from truegreen.review.language.limits import Limit, limits_in
from truegreen.review.language.outcomes import EXCLUSIVE, NEGATION, PROHIBITION, is_negated, outcome_of
from truegreen.review.language.quantities import Quantity, measure_the_same, quantities_in
from truegreen.review.language.terms import Terms
from truegreen.review.language.words import (
    any_of,
    clauses,
    fold,
    grammar,
    quotes_in,
    sentences,
    span_at,
    unquoted,
)
from truegreen.review.requirements.model import Requirement
from truegreen.review.rulebook import ActiveRule
from truegreen.review.rules.model import Hit, Quote, Scene
from truegreen.review.rules.parts import inputs_of, last_result, setup_of
from truegreen.review.rules.probes import amount_of, probes_of, stated_in

_MOST_RULES = 6  # of one case; a reference to a whole chapter says little about each rule in it
_OVER_THE_LIMIT = grammar(
    "too [a-z]+|exceed*|over|above|below|beyond|max*|minimum|limit*|at (?:least|most)|expired|zbyt|za (?:krótk|dług|duż|mał|późn|wcze|nisk|wysok)*"
    "|przekr[oa]cz*|maks*|minimal*|co najmniej|wygas*|minął|po terminie",
    "超过|超出|超限|上限|下限|不足|过期|超时|过[长短大小多]|最多|至少|已满|未满|低于|少于",
)
_ANOTHER_FAULT = grammar(
    "invalid|wrong|incorrect|without|empty|blank|missing|expired|already|another|other|duplicate|same|again|letters|not|no|non|un[a-z]+ed|second|twice"
    "|błędn*|nie[a-z]*|bez|pust*|brak*|wygas*|już|inn[a-z]+|ponown*|drugi*|sam[a-z]*",
    "错误|无效|不|未|没|无|空|重复|再次|再|已|其他|另|非",
)
_STILL = grammar(
    "still|remains?|stays?|unchanged|keeps?|nadal|wciąż|dalej|pozostaj*|bez zmian",
    "仍|保持|不变|还是|依然|依旧",
)
_STATUS = re.compile(
    r"(?:\b[Ss]ta(?:tus\w*|te|n(?:ie|u)?)\b(?: (?:of|for) (?:the )?\w+| zam\w+| \w+[uia](?= [„\"]))?(?: (?:is|becomes|changes|reads|shows|set|to|of|zmienia|się|na|jest|=))*:? "
    r"|\b(?:becomes|marked as) |状态[^，。；“\"「]{0,4})"
    r"(?:[“„\"「'‘【](?P<quoted>[^”\"」'’】\n]{1,40})|(?P<named>[A-ZŁŚŻŹ][\w-]+(?: [a-z]+(?=[.,;]|$))?))"
)
_SAYS = grammar(
    "messages?|errors?|shows?|shown|display*|told|reads|warning|with|komunikat*|błąd|błęd*|wyświetl*|pokaz*|napis*",
    "提示|显示|报错|文案|弹出",
)
_FORMATS = re.compile(
    r"(?<![a-z])(?:jpe?g|png|gif|bmp|tiff?|webp|heic|svg|pdf|docx?|xlsx?|pptx?|csv|txt|xml|json|zip|rar|exe|mp[34]|wav|avi|mov|odt|rtf)(?![a-z])"
)
_ACTOR = re.compile(
    r"(?:\b(?:(?:log|sign)(?:ged|ed|s)? ?(?:in|on) (?:as|with)|^as|jako|zalogowan[ya](?: jest| jako)?|na koncie) )(?:an? |the )?(?P<latin>[a-z]+(?: [a-z]+){0,2})"
    r"|(?:以|用|使用)(?P<han>[\u3400-\u9fff]{2,7}?)(?:角色|身份|账号)+登录|(?:^|[,;\n])(?P<subject>[\u3400-\u9fff]{2,7}?)(?:账号)?(?:已|已经)?登录",
    re.MULTILINE,
)
_ALLOWED = re.compile(
    r"\bonly (?:by )?(?:an? |the )?(?P<a>[a-z ,/-]{3,60}?)(?: (?:may|can|is|are|shall|has|have|must)\b|$)"
    r"|\b(?:restricted to|reserved for|only (?:to|for)) (?P<b>[a-z ,/-]{3,60})"
    r"|\b(?:tylko|wylacznie|jedynie) (?:przez |dla )?(?P<c>[a-z ,]{3,50})"
    r"|(?:仅限|只有|仅允许|只允许|只能由|仅由|仅)(?P<d>[\u3400-\u9fff、]{2,14}?)(?:可|能|才|有权|操作|使用|执行|进行|,|$)"
)

Found = tuple[str, dict[str, object]] | None


class _Trial:
    """One case beside one of its rules."""

    def __init__(self, scene: Scene, case: Case, rule: Requirement, others: list[Requirement]) -> None:
        self.scene, self.glossary, self.case = scene, scene.glossary, case
        self.rule = rule.wording
        self.all_rules = "\n".join(one.wording for one in others)
        self.result = last_result(case)[0]
        self.setup = f"{case.title}\n{setup_of(case)}"
        self.limits = limits_in(self.rule)
        self.outcome = outcome_of(self.result)

    def terms(self, text: str) -> Terms:
        return self.glossary.terms(text)

    def rule_words(self, one: Quantity) -> str:
        return self.rule[one.start : one.end].strip()

    @cached_property
    def says_the_rules_message(self) -> bool:
        messages = [fold(match[0][1:-1]) for match in quotes_in(self.rule)]
        own = fold(self.result)
        return any((at := own.find(one)) >= 0 and not is_negated(own, at) for one in messages)

    @cached_property
    def is_beside_a_number(self) -> bool:
        """Does it try a value for which the rule does not speak?"""
        return any(
            not limit.quantity.holds_for(amount_of(probe))
            if limit.role == "trigger"
            else limit.role == "value" and probe.amount < limit.quantity.amount
            for limit in self.limits
            for probe in probes_of(self.case, limit.quantity, self.glossary)
        )


def contradicts_requirement(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    unless = any_of(flat(rule.entry.unless))
    undecided = {name for one in scene.book.questions for name in scene.named(one.requirement)}
    for position, case in enumerate(scene.cases):
        result, row = last_result(case)
        cited = scene.cited[position]
        names = cited or [*filter(None, [not scene.suite.links[position] and scene.likely.of_case(position)])]
        if not result or unless.search(result) or "<" in result and case.data:
            continue
        rules = [scene.requirements[name] for name in names]
        for one in _closest(scene, case, rules):
            trial = _Trial(scene, case, one, rules)
            if found := next(filter(None, (test(trial) for test in _TESTS)), None):
                is_open = one.conflicts_with or one.id in undecided
                values = found[1] | {"requirement": one.id}
                yield Hit(
                    (Quote(position, result, row),),
                    (one.id,),
                    found[0],
                    values,
                    "needs_human_review" if is_open else None if cited else "unknown",
                )
                break


def _closest(scene: Scene, case: Case, rules: list[Requirement]) -> list[Requirement]:
    """A story's id stands for all its criteria, and the case is about one of them."""
    if len(rules) <= max(len(case.references), 1):
        return rules[:_MOST_RULES]
    terms = scene.glossary.terms(f"{case.title}\n{setup_of(case)}\n{last_result(case)[0]}")
    return [max(rules, key=lambda one: len(terms & (own := scene.glossary.terms(one.text))) / (len(own) + 2))]


def _beyond_a_limit(trial: _Trial) -> Found:
    gates = [one for one in trial.limits if one.role == "gate"]
    for limit in gates:
        bound = limit.quantity
        peers = [
            one.quantity for one in trial.limits if measure_the_same(bound, one.quantity, trial.glossary)
        ]
        probes = probes_of(trial.case, bound, trial.glossary)
        is_range = [one.relation for one in peers] == [">=", "<="]
        if not probes or (len({one.amount for one in peers}) > 1 and not is_range):
            continue
        inside = {
            all(one.holds_for(amount_of(probe)) for one in peers if one is bound or is_range)
            for probe in probes
        }
        values: dict[str, object] = {
            "limit": " – ".join(dict.fromkeys(map(trial.rule_words, peers))),
            "value": f"{probes[-1].number:g}",
        }
        is_capped = any(one.amount == bound.amount for one in stated_in(trial.result, bound, trial.glossary))
        echoes = any(
            one.amount == probes[-1].amount for one in stated_in(trial.result, bound, trial.glossary)
        )
        is_taken = trial.outcome == "accepted" or (trial.outcome == "happens" and echoes)
        if inside == {False} and is_taken and not is_capped and not trial.says_the_rules_message:
            return "accepts", values
        if (
            inside == {True}
            and trial.outcome == "refused"
            and _is_refused_for_it(trial, limit, probes, len(gates) - is_range)
        ):
            return "refuses", values
    return None


def _is_refused_for_it(trial: _Trial, limit: Limit, probes: list[Quantity], gates: int) -> bool:
    bound = limit.quantity
    # With 8 of 8 in the basket, the step adds a ninth.
    adds_up = bound.kind in ("", "times") or not any(
        one in quantities_in(inputs_of(trial.case)) for one in probes
    )
    if (
        adds_up
        and bound.kind in ("", "times")
        and any(one.amount >= bound.amount - 1 and not one.is_ordinal for one in probes)
    ):
        return False
    others = [
        one for one in quantities_in(setup_of(trial.case)) if measure_the_same(bound, one, trial.glossary)
    ]
    if len({one.amount for one in others}) > 1 or gates > 1:
        return False
    if trial.says_the_rules_message or _OVER_THE_LIMIT.search(fold(trial.result)):
        return True
    is_alone = len(list(clauses(unquoted(trial.rule)))) == 1 and trial.all_rules == trial.rule
    return (
        is_alone and not quotes_in(trial.result) and not _ANOTHER_FAULT.search(unquoted(setup_of(trial.case)))
    )


def _another_number(trial: _Trial) -> Found:
    given = quantities_in(trial.setup)
    known = [*quantities_in(trial.all_rules), *given]
    own = unquoted(trial.result)
    for limit in trial.limits:
        bound = limit.quantity
        stated = stated_in(trial.result, bound, trial.glossary)
        peers = {
            one.amount
            for one in quantities_in(trial.all_rules)
            if measure_the_same(bound, one, trial.glossary)
        }
        if not stated or any(one.amount in peers for one in stated):
            continue
        sentence = trial.terms(trial.rule[slice(*limit.sentence)])
        for one in stated:
            near = trial.terms(trial.result[slice(*span_at(clauses(own), one.start))])
            # Any value within a limit may be the result of a case, but not as the limit.
            is_within = (
                limit.role != "value"
                and bound.relation != "="
                and one.relation == "="
                and own[one.start] != "§"
                and (limit.role == "gate" and bound.holds_for(one.amount))
            )
            if (
                is_within
                or not one.amount
                or _follows(one, known, bound)
                or is_negated(own, one.start)
                and one.relation == "="
            ):
                continue
            if near & sentence or (len(stated) == 1 and bound.kind == "percent"):
                return "number", {
                    "stated": trial.result[one.start : one.end].strip(),
                    "wanted": trial.rule_words(bound),
                }
    return None


def _follows(stated: Quantity, known: list[Quantity], bound: Quantity) -> bool:
    """Is it one of the case's own values, or a sum, difference, product or share of two of them?"""
    alike = {one.amount for one in known if one.kind == stated.kind} | {
        one.number for one in known if not one.kind
    }
    factors = {one.number for one in known if one.kind != stated.kind or not one.kind}
    shares = {one.number / 100 for one in known if one.kind == "percent"} | {
        one.number / 10 for one in known if one.noun[:1] == "折"
    }
    factors |= shares | {1 - share for share in shares} | {1 + share for share in shares}
    if len(alike) * len(factors) > 400:
        return True
    first = alike | {a * factor for a, factor in product(alike, factors)}
    sums = {abs(a + sign * b) for a, b in product(first, alike) for sign in (1, -1)}
    if stated.kind == "clock":
        spans = {one.amount for one in known if one.kind == "time"}
        sums |= {(a + sign * b) % 86_400 for a, b in product(alike, spans) for sign in (1, -1)}
    # A rate gives its multiples, and a counter its neighbours.
    is_multiple = (
        bound.amount and stated.amount % bound.amount == 0 and bound.kind == "money" and len(known) > 1
    )
    is_count = (
        stated.kind in ("", "times", "points") and stated.relation == "=" and stated.amount < bound.amount
    )
    return bool(is_multiple or is_count) or any(abs(stated.amount - value) < 0.0051 for value in first | sums)


def _on_the_wrong_side(trial: _Trial) -> Found:
    """What a threshold sets off comes too early, or does not come."""
    triggers = [one for one in trial.limits if one.role == "trigger"]
    if len(triggers) != 1 or trial.all_rules != trial.rule:
        return None
    limit, bound = triggers[0], triggers[0].quantity
    alike = [
        one for one in quantities_in(setup_of(trial.case)) if measure_the_same(bound, one, trial.glossary)
    ]
    probes = probes_of(trial.case, bound, trial.glossary)
    sides = {bound.holds_for(amount_of(one)) for one in (*probes, *alike)}
    is_counted = bound.kind in ("", "times") and (
        len(alike) > 1 or any(one in quantities_in(trial.case.preconditions) for one in probes)
    )
    if len(sides) != 1 or is_counted or not probes:
        return None
    own, result = unquoted(trial.rule), fold(trial.result)
    effect = trial.rule[bound.end : limit.sentence[1]]
    said = _stance(trial, trial.terms(effect) - trial.terms(setup_of(trial.case)), result)
    if said is None or NEGATION.search(own[bound.end : limit.sentence[1]]) or len(list(sentences(own))) > 1:
        return None
    values: dict[str, object] = {"limit": trial.rule_words(bound), "value": f"{probes[-1].number:g}"}
    if sides == {False} and said and not _STILL.search(result):
        return "too_early", values
    return (
        ("not_set_off", values)
        if sides == {True} and not said and not _ANOTHER_FAULT.search(unquoted(trial.case.preconditions))
        else None
    )


def _stance(trial: _Trial, effect: Terms, result: str) -> bool | None:
    """Does the result affirm these words, or deny them?"""
    effect = frozenset(term for term in effect if term.isascii() or len(term) > 1)
    best, stance = 0, None
    for start, end in clauses(result):
        shared = len(effect & trial.terms(result[start:end]))
        if shared > best:
            best, stance = shared, NEGATION.search(result[start:end]) is None
    return stance if best >= max(len(effect) * 0.5, 1) or best >= 3 else None


def _statuses(text: str) -> list[str]:
    return [fold(match["quoted"] or match["named"]) for match in _STATUS.finditer(text)]


def _another_status(trial: _Trial) -> Found:
    wanted, stated = _statuses(trial.rule), _statuses(trial.result)
    if (
        len(wanted) != 1
        or not stated
        or any(fuzz.partial_ratio(one, fold(trial.all_rules)) > 85 for one in stated)
    ):
        return None
    own = unquoted(trial.result)
    is_other_path = (
        _STILL.search(own) or NEGATION.search(own) or trial.outcome == "refused" or trial.is_beside_a_number
    )
    if is_other_path or wanted[0].split()[0] in fold(f"{trial.result}\n{trial.setup}"):
        return None
    condition = trial.terms(trial.rule) - trial.terms(wanted[0])
    is_set_off = any(probes_of(trial.case, one.quantity, trial.glossary) for one in trial.limits) or (
        not trial.limits
        and len(condition & trial.terms(trial.setup)) >= len(condition) * 0.3
        and not _ANOTHER_FAULT.search(unquoted(trial.setup))
    )
    return (
        (
            "status",
            {"stated": _as_written(trial.result, stated[0]), "wanted": _as_written(trial.rule, wanted[0])},
        )
        if is_set_off
        else None
    )


def _as_written(text: str, folded: str) -> str:
    start = fold(text).find(folded)
    return text[start : start + len(folded)]


def _messages(text: str) -> list[str]:
    own, statuses = unquoted(text), _statuses(text)
    spoken = [
        match for match in quotes_in(text) if _SAYS.search(own[max(match.start() - 25, 0) : match.end() + 15])
    ]
    return [match[0][1:-1] for match in spoken if fold(match[0][1:-1]) not in statuses]


def _another_message(trial: _Trial) -> Found:
    wanted, stated = _messages(trial.rule), _messages(trial.result)
    if (
        len(wanted) != 1
        or len(stated) != 1
        or fuzz.partial_ratio(fold(stated[0]), fold(trial.all_rules)) > 90
    ):
        return None
    is_refusal = outcome_of(trial.rule) == "refused" or PROHIBITION.search(unquoted(trial.rule))
    is_said = fuzz.partial_ratio(fold(wanted[0]), fold(trial.result)) > 90
    if is_said or not is_refusal or trial.outcome != "refused" or trial.is_beside_a_number:
        return None
    return "message", {"stated": stated[0], "wanted": wanted[0]}


def _another_format(trial: _Trial) -> Found:
    def formats(text: str) -> set[str]:
        return {re.sub("jpeg", "jpg", one).removesuffix("x") for one in _FORMATS.findall(fold(text))}

    allowed, tried = formats(trial.all_rules), formats(inputs_of(trial.case))
    is_a_list = (
        not PROHIBITION.search(unquoted(trial.rule)) or EXCLUSIVE.search(unquoted(trial.rule)) or trial.limits
    )
    if formats(trial.rule) and is_a_list and tried and not tried & allowed and trial.outcome == "accepted":
        return "format", {"stated": ", ".join(sorted(tried)).upper()}
    return None


def _another_role(trial: _Trial) -> Found:
    own = unquoted(trial.rule)
    named = (match for start, end in sentences(own) if (match := _ALLOWED.search(own[start:end])))
    allowed = next((match[match.lastgroup or 0] for match in named), "")
    setup = fold(f"{trial.case.preconditions}\n{inputs_of(trial.case)}")
    actors = [match[match.lastgroup or 0] for match in _ACTOR.finditer(setup)]
    roles, permitted = trial.glossary.roles, trial.terms(allowed)
    if not allowed or not (
        permitted & roles or re.search(r"\bonly (?:an?|the) .* (?:may|can)\b|有权|仅限.*操作", own)
    ):
        return None
    present = trial.terms(f"{trial.setup}") & roles
    acting = trial.terms(" ".join(actors)) if actors else present - trial.terms(trial.rule)
    key = permitted & roles or permitted
    if (
        not acting
        or key & (acting if actors else trial.terms(trial.setup))
        or trial.outcome not in ("accepted", "happens")
    ):
        return None
    deed = trial.terms(trial.rule) - permitted - roles
    if (
        not deed & trial.terms(inputs_of(trial.case))
        or NEGATION.search(unquoted(trial.result))
        or key & trial.terms(trial.result)
    ):
        return None
    return "role", {"wanted": _as_written(trial.rule, allowed.strip())}


def _forbidden_deed(trial: _Trial) -> Found:
    own = unquoted(trial.rule)
    banned = [span for span in sentences(own) if PROHIBITION.search(own[slice(*span)])]
    if len(banned) != 1 or trial.limits or trial.outcome != "accepted" or trial.all_rules != trial.rule:
        return None
    parts = [span for span in clauses(own) if PROHIBITION.search(own[slice(*span)])]
    deed = trial.terms(PROHIBITION.sub(" ", own[banned[0][0] : parts[-1][1]])) if parts else frozenset()
    deed = frozenset(term for term in deed if term.isascii() or len(term) > 1)
    setup = unquoted(trial.setup)
    is_denied = NEGATION.search(setup) and not NEGATION.search(PROHIBITION.sub(" ", own))
    if len(deed) < 2 or is_denied or len(deed & trial.terms(trial.setup)) < len(deed) * 0.8:
        return None
    return "forbidden", {}


_TESTS: tuple[Callable[[_Trial], Found], ...] = (
    _beyond_a_limit,
    _another_number,
    _on_the_wrong_side,
    _another_status,
    _another_message,
    _another_format,
    _another_role,
    _forbidden_deed,
)
