"""Success for someone whom the rule does not allow."""

import re

from truegreen.review.language.outcomes import EXCLUSIVE, PERMISSION, PROHIBITION
from truegreen.review.language.terms import Terms
from truegreen.review.language.words import HAN, clauses, fold, grammar, is_chinese, sentences, span_at
from truegreen.review.rules.contradictions.trial import Found, Trial

# In each of these, the last group that matched names the role.
_ACTOR = re.compile(
    r"\b(?:(?:log|sign)(?:ged|ed|s)? ?(?:in|on) as|^as|jako|zalogowan[yae](?: jest| jako)?|na koncie) "
    r"(?:an? |the )?([a-z]+(?: [a-z]+){0,2})|((?:[a-z]+ ){1,3})(?:is|has) (?:logged|signed) (?:in|on)"
    r"|([a-z]+) (?:jest )?zalogowan"
    rf"|(?:以|用|使用|登录人是)([{HAN}a-z ]{{2,9}}?)(?:角色|身份|账号|登录|$)"
    rf"|(?:^|[,;\n])([{HAN}]{{2,7}}?)(?:账号)?(?:已|已经)?登录",
    re.MULTILINE,
)
_ALLOWED = re.compile(
    r"\bonly (?:by )?(?:an? |the )?([a-z ,/'-]{3,70}?)(?: (?:may|can|is|are|shall|has|have|must)\b|$)"
    r"|\b(?:restricted to|reserved for|only (?:to|for)) ([a-z ,/-]{3,60})"
    r"|\b(?:tylko|wylacznie|jedynie) (?:przez |dla )?(?!wlasn|swo|(?:do|po|w|z|na|od|gdy|wtedy|jesli|raz) )"
    r"([a-z ]{3,40}?)(?: (?:moze|moga|ma|maja)\b|[^a-z ]|$)"
    rf"|(?:仅限|只有|仅允许|只允许|只能由|仅由|仅)([{HAN}、]{{2,14}}?)(?:可|能|才|有权|操作|使用|执行|进行|,"
    r"|$)"
)
# For a role that we have no word for.
_NAMES_A_PERSON = re.compile(
    r"^\W*only [a-z ]+ (?:may|can)\b|^\W*(?:tylko|wylacznie) [a-z ]+ mo[zg]"
    r"|moze [a-z ]*(?:tylko|wylacznie) [a-z]+ ?[a-z]*[.,]|有权|仅限.*操作|只有.{2,6}(?:可以|能)"
)
# "Who has no QA role" names the role, and denies it.
_LACKING = re.compile(
    r"\b(?:no|not|without|non|bez|nie)\b[ -](?:[a-z]+ ?){1,4}"
    rf"|(?:没有|不是|非|无|不具有|不含)[{HAN}]{{2,8}}?(?:角色|权限|的|身份|(?![{HAN}]))"
    rf"|[{HAN}]{{2,5}}未(?:授权|审批|批准)"
)
_HAS_NONE = grammar("no (?:access|rights?)|nie ma(?:ją)?", "没有权限")
_EITHER = grammar("or|and|lub|albo|i", "或|和|、")


def another_role(trial: Trial) -> Found:
    named = (match for span in sentences(trial.own) if (match := _ALLOWED.search(trial.own, *span)))
    match, roles = next(named, None), trial.glossary.roles
    if not match or not trial.goes_through:
        return None
    start, end = match.span(match.lastindex or 0)
    permitted, sentence = trial.terms(trial.own[start:end]), span_at(sentences(trial.own), start)
    if not (permitted & roles or _NAMES_A_PERSON.search(trial.own[slice(*sentence)] + ".")):
        return None
    deed = trial.terms(trial.own[slice(*sentence)]) - permitted - roles
    if not deed & trial.terms(f"{trial.case.title}\n{trial.inputs}"):
        return None

    def is_permitted(terms: Terms) -> bool:
        """A support agent is no support manager."""
        key = permitted & roles or permitted
        return (
            bool(permitted & terms)
            if _EITHER.search(trial.own, start, end)
            else len(key & terms) > len(key) / 2
        )

    setup = fold(trial.setup)
    is_denied = any(trial.terms(lack) & permitted for lack in _LACKING.findall(setup))
    setup = _LACKING.sub(" ", setup)
    actors = trial.terms(" ".join(one[one.lastindex or 0] for one in _ACTOR.finditer(setup)))
    acting = actors or trial.terms(_LACKING.sub(" ", _who_starts(trial))) & roles
    is_named = is_permitted(trial.terms(_LACKING.sub(" ", fold(trial.result)))) and not is_denied
    if is_named or is_permitted(actors if actors & roles else trial.terms(setup)):
        return None
    is_wrong = is_denied or (acting and not _has_a_right(trial, acting & roles))
    return ("role", {"wanted": trial.rule[start:end].strip()}) if is_wrong else None


def _who_starts(trial: Trial) -> str:
    """The preconditions, and the subject of each line. Further on, a role may as well be what is acted on."""
    lines = fold(f"{trial.case.title}\n{trial.inputs}").split("\n")
    subjects = (line[:6] if is_chinese(line) else " ".join(line.split()[:2]) for line in lines)
    return "\n".join([fold(trial.case.preconditions), *subjects])


def _has_a_right(trial: Trial, roles: Terms) -> bool:
    """The rest of the rule may allow others something too."""
    parts = [trial.own[slice(*span)] for span in clauses(trial.own)]
    rest = " ".join(
        part
        for part in parts
        if not (EXCLUSIVE.search(part) or PROHIBITION.search(part) or _HAS_NONE.search(part))
    )
    kept = next((part for part in parts if _ALLOWED.search(part)), "")
    done = trial.terms(f"{trial.case.title}\n{trial.inputs}") - trial.glossary.roles
    if len(done & trial.terms(kept) - trial.terms(rest)) > len(done & trial.terms(rest) - trial.terms(kept)):
        return False  # whatever else it allows, the case does what is kept for one role
    is_several = len([*sentences(trial.own)]) > 1
    return bool(roles & trial.terms(rest)) if roles else is_several and PERMISSION.search(rest) is not None
