"""Success for the wrong role, for a forbidden deed, or without something that the rule demands."""

import re

from truegreen.review.language.outcomes import NEGATION, OBLIGATION, PROHIBITION
from truegreen.review.language.terms import Terms
from truegreen.review.language.words import HAN, clauses, fold, grammar, is_chinese, sentences, unquoted
from truegreen.review.rules.contradictions.trial import STILL, Found, Trial
from truegreen.review.rules.parts import setup_of

_ACTOR = re.compile(
    r"(?:\b(?:(?:log|sign)(?:ged|ed|s)? ?(?:in|on) as|^as|jako|zalogowan[yae](?: jest| jako)?|na koncie) )(?:an? |the )?([a-z]+(?: [a-z]+){0,2})"
    r"|((?:[a-z]+ ){1,3})(?:is|has) (?:logged|signed) (?:in|on)|([a-z]+) (?:jest )?zalogowan"
    rf"|(?:以|用|使用|登录人是)([{HAN}a-z ]{{2,9}}?)(?:角色|身份|账号|登录|$)|(?:^|[,;\n])([{HAN}]{{2,7}}?)(?:账号)?(?:已|已经)?登录",
    re.MULTILINE,
)
_ALLOWED = re.compile(
    r"\bonly (?:by )?(?:an? |the )?([a-z ,/'-]{3,70}?)(?: (?:may|can|is|are|shall|has|have|must)\b|$)"
    r"|\b(?:restricted to|reserved for|only (?:to|for)) ([a-z ,/-]{3,60})"
    r"|\b(?:tylko|wylacznie|jedynie) (?:przez |dla )?(?!wlasn|swo|(?:do|po|w|z|na|od|gdy|wtedy|jesli|raz) )([a-z ]{3,40})"
    rf"|(?:仅限|只有|仅允许|只允许|只能由|仅由|仅)([{HAN}、]{{2,14}}?)(?:可|能|才|有权|操作|使用|执行|进行|,|$)"
)
_NAMES_A_PERSON = re.compile(
    r"\bonly (?:an?|the) .* (?:may|can)\b|moze [a-z ]*(?:tylko|wylacznie) [a-z]+ ?[a-z]*[.,]|有权|仅限.*操作|只有.{2,6}(?:可以|能)"
)
# "Who has no QA role" names the role, and denies it.
_LACKING = re.compile(
    rf"\b(?:no|not|without|non|bez|nie)\b[ -](?:[a-z]+ ?){{1,4}}|(?:没有|不是|非|无|不具有|不含)[{HAN}]{{2,8}}?(?:角色|权限|的|身份|(?![{HAN}]))"
)
_LEFT_OUT = re.compile(
    r"\b(?:without|with no|omit|skip|bez|pomi[nj]\w*) ((?:[a-z]+ ?){1,3})|\bleave ((?:[a-z]+ ){1,4})(?:empty|blank|unticked|unchecked)"
    rf"|\b(?:po)?zostaw\w* ((?:[a-z]+ ){{1,3}})pust|\bdo not (?:tick|attach|enter|accept) ((?:[a-z]+ ?){{1,3}})"
    rf"|(?:不填写?|不上传|不勾选|不输入|不选择?|未填写?|未上传|未勾选)([{HAN}]{{2,6}})|([{HAN}]{{2,6}})(?:留空|为空|不填)"
)
_DEMAND = grammar("only (?:against|with|after)|zawsze z|(?:tylko|wyłącznie) (?:po|z)")
_EITHER = grammar("or|and|lub|albo|i", "或|和|、")
_MAY = grammar("can|may|(?:moż|mog)*", "可以|可")
_APPROVAL = grammar(
    "approv*|authoris*|authoriz*|sign-?off|zatwierdz*|akceptacj*|zaakceptow*|zgod[aęy]", "审批|审核|批准"
)
_WITHOUT = re.compile(
    rf"\b(?:without|with no|no|bez|nie (?:trafia|wymaga)) (?:[a-z']+ ?){{1,4}}|(?:无需|不经|无须|不需要?|未经|跳过)[{HAN}]{{2,8}}"
)
_OPTIONAL = grammar("optional*|either|or|at least one|opcjonaln*|lub|albo", "选填|可选|或|之一|非必")
_TURNS_IT_ROUND = grammar(
    "un[a-z]{4,}|different|another|other|after|previously|was|lifted|inn[a-z]+|od(?:blok|mro|wie)*|wcześniej|po",
    "解|其他|另|不同|曾|之后|恢复|前|变为",
)


def _groups(match: re.Match[str]) -> str:
    return match[match.lastindex or 0]


def _who_starts(trial: Trial) -> str:
    """The preconditions, and the subject of the title and of each step."""
    lines = fold(f"{trial.case.title}\n{trial.inputs}").split("\n")
    subjects = (line[:6] if is_chinese(line) else " ".join(line.split()[:2]) for line in lines)
    return "\n".join([fold(trial.case.preconditions), *subjects])


def another_role(trial: Trial) -> Found:
    own, roles = trial.own, trial.glossary.roles
    named = ((match, span) for span in sentences(own) if (match := _ALLOWED.search(own, *span)))
    match, span = next(named, (None, (0, 0)))
    if not match or not trial.goes_through:
        return None
    permitted = trial.terms(_groups(match))
    if not (permitted & roles or _NAMES_A_PERSON.search(own)):
        return None
    key = permitted if _EITHER.search(_groups(match)) else permitted & roles or permitted
    setup = fold(f"{trial.case.title}\n{setup_of(trial.case)}")
    is_denied = any(trial.terms(lack) & permitted for lack in _LACKING.findall(setup))
    setup = _LACKING.sub(" ", setup)
    actors = trial.terms(" ".join(map(_groups, _ACTOR.finditer(setup))))
    # In a step, a role may as well be what is acted on.
    acting = actors or trial.terms(_LACKING.sub(" ", _who_starts(trial))) & roles
    # The rest of the rule may give other roles a right of their own.
    rest = [
        part
        for part in clauses(own)
        if not part[0] <= match.start() < part[1] and not PROHIBITION.search(own, *part)
    ]
    is_shared = acting & roles & trial.terms(" ".join(own[slice(*part)] for part in rest)) or (
        not acting & roles
        and any(_MAY.search(own, *part) for part in rest if not span[0] <= part[0] < span[1])
    )
    if (
        not (acting or is_denied)
        or key & (actors if actors & roles else trial.terms(setup))
        or (is_shared and not is_denied)
    ):
        return None
    deed = trial.terms(own[slice(*span)]) - permitted - roles
    if not deed & trial.terms(f"{trial.case.title}\n{trial.inputs}") or key & trial.terms(
        _LACKING.sub(" ", fold(trial.result))
    ):
        return None
    return "role", {"wanted": trial.rule[slice(*match.span(match.lastindex or 0))].strip()}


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
    if _MAY.search(ban) or OBLIGATION.search(ban):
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
    is_all_there = _share(deed, trial.terms(trial.setup)) >= (0.8 if not is_chinese(ban) else 0.7)
    return (
        ("forbidden", {})
        if is_all_there and not trial.glossary.contrast(deed, trial.terms(trial.setup))
        else None
    )


def _share(wanted: Terms, present: Terms) -> float:
    return len(wanted & present) / len(wanted)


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
            return "unapproved", {"limit": trial.words_of(limit.quantity)}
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
