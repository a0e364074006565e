"""Success for a forbidden deed, or without something that the rule demands."""

import re

from truegreen.review.language.outcomes import NEGATION, OBLIGATION, PERMISSION, PROHIBITION
from truegreen.review.language.words import HAN, clauses, fold, grammar, is_chinese, sentences, unquoted
from truegreen.review.rules.contradictions.trial import STILL, Found, Trial

_LEFT_OUT = re.compile(
    r"\b(?:without|with no|omit|skip|bez|pomi[nj]\w*) ((?:[a-z]+ ?){1,3})"
    r"|\bleave ((?:[a-z]+ ){1,4})(?:empty|blank|unticked|unchecked)"
    rf"|\b(?:po)?zostaw\w* ((?:[a-z]+ ){{1,3}})pust|\bdo not (?:tick|attach|enter|accept) ("
    rf"(?:[a-z]+ ?){{1,3}})"
    rf"|(?:不填写?|不上传|不勾选|不输入|不选择?|未填写?|未上传|未勾选)([{HAN}]{{2,6}})"
    rf"|([{HAN}]{{2,6}})(?:留空|为空|不填)"
)
_DEMAND = grammar("only (?:against|with|after)|zawsze z|(?:tylko|wyłącznie) (?:po|z)")
_APPROVAL = grammar(
    "approv*|authoris*|authoriz*|sign-?off|zatwierdz*|akceptacj*|zaakceptow*|zgod[aęy]", "审批|审核|批准"
)
_WITHOUT = re.compile(
    rf"\b(?:without|with no|no|bez|nie (?:trafia|wymaga)) (?:[a-z']+ ?){{1,4}}"
    rf"|(?:无需|不经|无须|不需要?|未经|跳过)[{HAN}]{{2,8}}"
)
_OR = grammar("or|nor|ani|lub", "或")
_UNTIL = grammar("until|unless|dopóki|chyba że", "除非|之前")
_OPTIONAL = grammar("optional*|either|or|at least one|opcjonaln*|lub|albo", "选填|可选|或|之一|非必")
_TURNS_IT_ROUND = grammar(
    "un[a-z]{4,}|different|another|other|after|previously|was|lifted|inn[a-z]+|od(?:blok|mro|wie)*|wcześniej"
    "|po",
    "解|其他|另|不同|曾|之后|恢复|前|变为",
)


def _groups(match: re.Match[str]) -> str:
    return match[match.lastindex or 0]


def forbidden_deed(trial: Trial) -> Found:
    own = trial.own
    banned = [span for span in sentences(own) if PROHIBITION.search(own, *span)]
    if (
        len(banned) != 1
        or any(one.role != "value" for one in trial.limits)
        or not trial.goes_through
        or not trial.is_alone
    ):
        return None
    last = [span for span in clauses(own) if PROHIBITION.search(own, *span)][-1:]
    ban = PROHIBITION.sub(" ", own[banned[0][0] : last[0][1]] if last else "")
    # Where the rule also allows or demands something, the case may be about that.
    if PERMISSION.search(PROHIBITION.sub(" ", own)) or OBLIGATION.search(ban) or _UNTIL.search(own):
        return None
    deed, setup = trial.terms(ban), unquoted(trial.setup)
    is_turned = {*_TURNS_IT_ROUND.findall(setup)} - {*_TURNS_IT_ROUND.findall(own)}
    if (
        len(deed) < 2
        or is_turned
        or bool(NEGATION.search(setup)) != bool(NEGATION.search(ban))
        or trial.says_the_rules_message
    ):
        return None
    # Of "edit or delete", a case needs only one.
    found = len(deed & trial.terms(trial.setup))
    is_all_there = found > 1 and found >= (len(deed) - len(_OR.findall(ban))) * (
        0.7 if is_chinese(ban) else 0.8
    )
    return (
        ("forbidden", {})
        if is_all_there and not trial.glossary.contrast(deed, trial.terms(trial.setup))
        else None
    )


def approval_skipped(trial: Trial) -> Found:
    """Above a threshold someone must approve, and the result does without."""
    asked = next((span for span in sentences(trial.own) if _APPROVAL.search(trial.own, *span)), None)
    thresholds = [one for one in trial.limits if one.quantity.relation in (">", ">=")]
    if (
        not asked
        or not trial.is_alone
        or len(thresholds) != 1
        or (trial.outcome == "refused" and STILL.search(fold(trial.result)))
    ):
        return None
    limit = thresholds[0]
    probes = [*trial.probes(limit), *trial.alike_in(trial.case.preconditions, limit)]
    if not probes or not all(limit.quantity.holds_for(one.amount) for one in probes):
        return None
    approvers = trial.terms(trial.own[limit.quantity.end : limit.sentence[1]]) & trial.glossary.roles
    for match in _WITHOUT.finditer(fold(trial.result)):
        if _APPROVAL.search(match[0]) or trial.terms(match[0]) & approvers:
            return "unapproved", {"limit": limit.quantity.written}
    return None


def demand_left_out(trial: Trial) -> Found:
    if (
        trial.outcome != "accepted"
        or not trial.is_alone
        or _OPTIONAL.search(trial.own)
        or any(one.role == "trigger" for one in trial.limits)
    ):
        return None
    demand = OBLIGATION.search(trial.own) or _DEMAND.search(trial.own)
    if not demand or PROHIBITION.match(trial.own, demand.start()) or _LEFT_OUT.search(trial.own):
        return None
    for match in _LEFT_OUT.finditer(fold(trial.inputs)):
        if trial.terms(_groups(match)) & trial.terms(trial.rule):
            return "left_out", {"stated": trial.inputs[match.start() : match.end()].strip()}
    return None
