"""A result with another status, message, choice or file format than the rule names."""

import re

from rapidfuzz import fuzz

from truegreen.review.language.outcomes import EXCLUSIVE, PROHIBITION, is_negated, outcome_of
from truegreen.review.language.words import clauses, fold, grammar, is_chinese, quotes_in, span_at, unquoted
from truegreen.review.rules.contradictions.trial import STILL, Found, Trial

_STATUS = re.compile(
    r"(?:\b[Ss]ta(?:tus\w*|te|n(?:ie|u)?)\b(?: (?:of|for) (?:the )?\w+| \w+[uia](?= .{0,20}[„\"]))?"
    r"(?: (?:is|becomes|changes|reads|shows|set|to|of|remains|stays|now|zmienia|się|na|jest|=))*:? "
    r"|\b(?:becomes|marked(?: as)?|(?:is set|goes|moves|changes|orders?|it|application|request) to|is put in"
    r"|[Ss]tage (?:is|shows)) "
    r"|(?:状态|记为|变为|置为|进入(?=“[^”]{2,6}”状态))[^，。；“\"「]{0,4})"
    r"(?:[“„\"「'‘【](?P<quoted>[^”\"」'’】\n]{1,40})|(?P<named>[A-ZŁŚŻŹ][\w-]+(?: [a-z]+(?=[.,;]|$))?))"
    r"|状态(?:变更?为|更新为|显示为|置为|改为|为|是)(?P<bare>[已待未][\u3400-\u9fff]{1,4}"
    r"|[\u3400-\u9fff]{2,3}中)(?![\u3400-\u9fff])"
)
# A status after one of these is when the rule holds, and not what it brings about.
_A_CONDITION = grammar("until|before|only|while|unless|dopóki|zanim|tylko|wyłącznie|przed", "之前|仅|只有")
_OPENS_A_CONDITION = grammar("if|when|given|gdy|jeśli|jeżeli|kiedy", "如果|若|当")
_SAYS = grammar(
    "messages?|errors?|shows?|shown|display*|told|reads|warning|with|komunikat*|błąd|błęd*|wyświetl*|pokaz*"
    "|napis*",
    "提示|显示|报错|文案|弹出",
)
_FORMATS = re.compile(
    r"(?<![a-z])(?:jpe?g|png|gif|bmp|tiff?|webp|heic|svg|pdf|docx?|xlsx?|pptx?|csv|txt|xml|json|zip|rar|exe"
    r"|mp[34]|wav|avi|mov|odt|rtf|(?<=\.)(?:bat|cmd|js|sh|php|msi|apk))(?![a-z])"
)
_DEMANDS_ONE = grammar(
    "(?:must|shall) be an?|accepts?|supports?|musi (?:być|mieć)", "[须应]为|须是|(?<!不)支持"
)
_OTHERS = grammar("others?|else|except|inn[a-z]+|pozostał*|poza|oprócz", "其他|其它|以外|之外")
_FOR_ITS_TYPE = grammar(
    "unsupported|(?:type|format) (?:is )?not|(?:invalid|wrong) (?:file )?(?:type|format)"
    "|(?:nieobsługiwan|nieprawidłow|niedozwolon)* format*",
    "格式不|不支持",
)
_IN_DISGUISE = grammar(
    "renam*|extension|corrupt*|fake|really|rozszerzeni*|zmienion*|uszkodzon*", "后缀|扩展名|改名|改为|损坏|伪"
)
_OTHER_PATH = grammar(
    "not|no|without|invalid|wrong|fail*|reject*|declin*|cancel*|nie|bez|błędn*|odrzu*|anul*",
    "不|未|没|失败|拒绝|驳回|取消|错误",
)


def _statuses(text: str) -> list[re.Match[str]]:
    return [match for match in _STATUS.finditer(text) if _name(match).strip()]


def _name(status: re.Match[str]) -> str:
    return status[status.lastgroup or 0]


def another_status(trial: Trial) -> Found:
    wanted, stated = _statuses(trial.rule), _statuses(trial.result)
    if (
        len(wanted) != 1
        or not stated
        or any(fuzz.partial_ratio(fold(_name(one)), fold(trial.all_rules)) > 85 for one in stated)
    ):
        return None
    status, said = wanted[0], unquoted(trial.result)
    clause = trial.own[span_at(clauses(trial.own), status.start())[0] : status.start()]
    if (
        PROHIBITION.search(clause)
        or _A_CONDITION.search(clause)
        or _OPENS_A_CONDITION.search(clause)
        or trial.is_short_of_a_threshold
    ):
        return None
    if fold(_name(status)).split()[0][:6] in fold(f"{trial.result}\n{trial.setup}"):
        return None
    thresholds = [one for one in trial.limits if one.role == "trigger"]
    if thresholds:
        is_set_off = all(trial.probes(one) for one in thresholds) and not trial.terms(
            trial.inputs
        ) & trial.terms(_name(stated[-1]))
    else:
        condition = trial.terms(trial.rule) - trial.terms(status[0])
        paths = {match[0] for match in _OTHER_PATH.finditer(unquoted(trial.setup))} - set(
            _OTHER_PATH.findall(trial.own)
        )
        is_a_failure = _OTHER_PATH.search(trial.own, 0, status.start()) and not _OTHER_PATH.search(
            unquoted(trial.setup)
        )
        is_plain = not (
            paths
            or is_a_failure
            or STILL.search(said)
            or is_negated(said, stated[-1].start(stated[-1].lastgroup or 0))
            or trial.outcome == "refused"
        )
        is_set_off = is_plain and len(condition & trial.terms(trial.setup)) >= min(len(condition) * 0.2, 2)
    return ("status", {"stated": _name(stated[-1]), "wanted": _name(status)}) if is_set_off else None


def _messages(text: str) -> list[str]:
    own, statuses = unquoted(text), [*map(_name, _statuses(text))]
    before, after = (10, 6) if is_chinese(text) else (25, 15)
    spoken = [
        one for one in quotes_in(text) if _SAYS.search(own[max(one.start() - before, 0) : one.end() + after])
    ]
    return [match[0][1:-1] for match in spoken if match[0][1:-1] not in statuses]


def another_message(trial: Trial) -> Found:
    wanted, stated = _messages(trial.rule), _messages(trial.result)
    if (
        len(wanted) != 1
        or len(stated) != 1
        or fuzz.partial_ratio(fold(stated[0]), fold(trial.all_rules)) > 90
    ):
        return None
    is_refusal = outcome_of(trial.rule) == "refused" or PROHIBITION.search(trial.own)
    is_said = fuzz.partial_ratio(fold(wanted[0]), fold(trial.result)) > 90
    if is_said or not is_refusal or trial.outcome != "refused" or trial.is_short_of_a_threshold:
        return None
    return "message", {"stated": stated[0], "wanted": wanted[0]}


def another_choice(trial: Trial) -> Found:
    """ "Only 5%, 8% and 23%", and the case gets through with 7%."""
    listed = [one.quantity for one in trial.limits]
    is_a_list = len(listed) > 2 and {(one.kind, one.relation) for one in listed} == {(listed[0].kind, "=")}
    if not (is_a_list and listed[0].kind and EXCLUSIVE.search(trial.own, 0, listed[0].start)):
        return None
    tried = trial.probes(trial.limits[0])
    if len(tried) != 1 or tried[0].amount in {one.amount for one in listed} or trial.outcome != "accepted":
        return None
    return "accepts", {"limit": ", ".join(one.written for one in listed), "value": tried[0].written}


def formats_in(text: str) -> set[str]:
    return {one.replace("jpeg", "jpg").removesuffix("x") for one in _FORMATS.findall(fold(text))}


def another_format(trial: Trial) -> Found:
    allowed, tried = (
        formats_in(trial.all_rules),
        formats_in(trial.inputs) or formats_in(trial.case.preconditions),
    )
    is_a_list = not PROHIBITION.search(trial.own) or EXCLUSIVE.search(trial.own) or trial.limits
    if formats_in(trial.rule) and is_a_list and tried and not tried & allowed and trial.goes_through:
        return "format", {"stated": ", ".join(sorted(tried)).upper()}
    is_a_ban = not (is_a_list or _OTHERS.search(trial.own) or _DEMANDS_ONE.search(trial.own))
    if is_a_ban and tried and tried <= formats_in(trial.rule) and trial.goes_through:
        return "forbidden", {}
    is_blamed = trial.outcome == "refused" and _FOR_ITS_TYPE.search(fold(trial.result))
    if is_a_list and tried and tried <= allowed and is_blamed and not _IN_DISGUISE.search(fold(trial.setup)):
        return "listed_format", {"stated": ", ".join(sorted(tried)).upper()}
    return None
