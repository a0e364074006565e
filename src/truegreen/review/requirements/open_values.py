"""Limits that have no value. Only the source's own words are given back, so none is ever made up."""

import re

from truegreen.review.language.quantities import quantities_in
from truegreen.review.language.terms import Glossary, Terms
from truegreen.review.language.words import clauses, grammar, is_chinese, span_at, unquoted
from truegreen.review.requirements.model import Requirement

_MEASURES = (
    "time*|periods?|durations?|intervals?|delays?|numbers?|amounts?|sizes?|lengths?|counts?|quantit*|values?"
    "|sums?|levels?|limits?|thresholds?|rates?|percentages?|fees?|ages?|distances?|windows?|deadlines?|days"
    "|hours|minutes|frequency|volumes?"
)
_POLISH_MEASURES = (
    "czas*|okres*|termin*|liczb*|iloś*|kwot*|wartoś*|rozmiar*|wielkoś*|limit*|próg*|długoś*|poziom*|wysokoś*"
    "|dni|odstęp*|wiek*"
)
_TO_COME = grammar(
    r"tb[acd]|todo|to be (?:[a-z]+ )?(?:determined|defined|decided|confirmed|agreed|specified|set|announced"
    r"|provided|fixed)|not (?:yet )?(?:been )?(?:decided|defined|agreed|determined|set|fixed)(?= yet|\W*$)"
    r"|not yet (?:been )?(?:decided|defined|agreed|determined|set|fixed)"
    r"|(?:will|to) (?:confirm|decide) (?:the )?(?:figure|value|number|limit)"
    r"|(?:x{1,3}|n{1,2}) ?(?:%|(?:days|hours|minutes|seconds|times|attempts|items|characters|mb|dni|minut"
    r"|godzin|prób|znaków|zł))"
    r"|do (?:ustalenia|potwierdzenia|uzgodnienia|określenia|doprecyzowania|decyzji)(?=\W*$|\W*\)| z "
    r"| przez )|ustali|określi|zostan* (?:ustal|określ|uzgodn|podan)*",
    r"待定|待[^,。;]{1,6}(?:确定|决定)|待确[认定](?![状订的])|待补充|待议|待商定|未定"
    r"|另行(?:规定|确定|通知|约定)|(?<![a-z])(?:x{1,3}|n) ?(?:天|次|个|元|分钟|小时|秒|条|位|件)|\?{2,}"
    r"|(?<= )\?(?= |$)|_{3,}",
)
_NO_FIGURE = grammar(
    r"(?:certain|reasonable|acceptable|appropriate|suitable|sufficient|adequate|sensible|short|long|brief"
    r"|limited|some|small|large|high|low|extended|prolonged|excessive"
    r"|(?:an?|the) (?:pre-?)?(?:specified|defined|determined|agreed|set|fixed|configured|configurable"
    rf"|prescribed|permitted|allowed|allowable|required)) (?:[a-z]+ )?(?:{_MEASURES})"
    r"|a (?:period|number|while) of|for a (?:while|period|time)|after a (?:while|period|time|delay)"
    r"|too (?:many|much|long|often|large|big|old|frequently|high|low|late|short|heavy|small)"
    r"|(?:several|a few|repeated|multiple|numerous) (?:[a-z]+ ){0,2}(?:attempts|failures|tries|times|days"
    r"|hours|minutes|seconds|weeks|months|logins)|promptly|quickly|fast|timely|in good time|undue delay"
    r"|as soon as possible|shortly|soon|frequently|regularly|periodically"
    r"|(?:long|large|big|strong|fast) enough|(?:large|big|high-value|oversized?|bulk|heavy) (?:orders?"
    r"|files?|amounts?|payments?|transfers?|transactions?|refunds?|purchases?|uploads?|claims?)|(?:określon"
    r"|ustalon|pewn|rozsądn|odpowiedni|dopuszczaln|akceptowaln|wymagan|uzgodnion|wyznaczon|zdefiniowan|krótk"
    r"|dłuższ|dług|stosown|dozwolon|ograniczon|jaki[mś]|przewidzian|niewielk"
    rf"|duż)* (?:[a-z]+ )?(?:{_POLISH_MEASURES})"
    rf"|(?:{_POLISH_MEASURES}) (?:uzgodnion|ustalon|określon)*|zbyt (?:[a-z]+)"
    r"|(?:kilku?|kilka|wielu|wielokrotn*) (?:[a-z]+ )?(?:prób*|dni*|minut*|godzin*|razy|sekund*)"
    r"|niezwłocznie|szybko|bez zbędnej zwłoki|jak najszybciej|wkrótce|regularnie|okresowo|cyklicznie",
    "(?:一定|规定|指定|限定|约定|合理|适当|允许|较长|较短|一段|可接受|足够|特定|预设)的?[^,。;]{0,3}(?:时间"
    "|时长|时限|期限|次数|数量|金额|额度|大小|比例|范围|天数|工作日|年限|重量|人数|长度|上限|阈值|间隔|限额)"
    "|(?<![超通不经跳])(?:过于|[过太])(?:频繁|多|大|长|久|高)|多次(?:[输失错登尝]|未)|若干|长时间|长期未"
    "|尽快|及时|定期|不久|大额|频繁",
)
_A_LIMIT = grammar(
    r"limits?|limited(?! to)|capped|cap|ceiling|max|maximum|minimum|threshold|quota|time[- ]?out"
    r"|limit(?:u|em|ie|y|ów|owan*)|maksymaln*|maksimum|minimaln*|pr[oó]g(?:u|iem)?|ograniczon[aey](?! do)",
    "限定值|规定值|上限|下限|阈值|限额|时限|期限|最大值?|最小值?|最[长短高低][^,。;]{0,2}(?:时间|时长|金额"
    "|间隔|期限)|(?:有|受|设|做|加以|进行|予以)[^,。;]{0,4}限制|限制[^,。;]{0,6}(?:次数|数量|大小|长度|频率)",
)
_SET_ELSEWHERE = grammar(
    r"no (?:[a-z]+ )?limit|unlimited|(?:their|its|his|her|own|credit|remaining|this|that|these|chosen) "
    r"(?:[a-z]+ )?(?:limits?|maximum|minimum|threshold|quota)"
    r"|(?:sets?|change|raise|lower|edit|view|shows?|displays?)[a-z]* (?:[a-z]+ ){0,3}limits?|bez limitu"
    r"|(?:swój|swoj*|własn*|tego|ten) limit*|(?:zmi[ae]n|ustaw|podnie|podwyższ|obniż)* (?:[a-z]+ )?limit*"
    r"|limit*(?= [a-z ]*(?:zmienić|ustawić))",
    "[无不]设?上?限|该上限|此上限|(?:修改|调整|设置|调高|调低)[^,。;]{0,6}(?:限额|上限|阈值)",
)
_CITES = re.compile(r"\b[a-z]{1,6}-\d|§\d|\b(?:section|table|rozdzia\w+|tabel\w+|pkt) \d")
_VALUE_FOLLOWS = re.compile(r"[^,.;。]{0,12}?(?:[(:=]| of| wynosząc\w+|,即|为) ?[^,.;。\d]{0,14}\d| ?\d")


def open_values(rules: list[Requirement], glossary: Glossary) -> list[list[str]]:
    valued = [glossary.terms(f"{one.context} {one.text}") for one in rules if quantities_in(one.text)]
    return [_open_in(rule.text, valued, glossary) for rule in rules]


def _open_in(text: str, valued: list[Terms], glossary: Glossary) -> list[str]:
    own = unquoted(text)
    found = [*_TO_COME.finditer(own)]
    found += [match for match in _NO_FIGURE.finditer(own) if not _has_its_value(own, match)]
    if not (quantities_in(text) or _SET_ELSEWHERE.search(own) or _CITES.search(own)):
        found += [match for match in _A_LIMIT.finditer(own) if not _is_defined(own, match, valued, glossary)]
    spans = {span_at(clauses(own), match.start()) for match in found}
    return [words for start, end in sorted(spans) if (words := text[start:end].strip(" |"))]


def _has_its_value(own: str, match: re.Match[str]) -> bool:
    is_a_manner = (" " not in match[0] and match[0].isascii()) or match[0] in (
        "尽快",
        "及时",
        "定期",
        "大额",
        "频繁",
    )
    return bool(_VALUE_FOLLOWS.match(own, match.end()) or (is_a_manner and re.search(r"\d", own)))


def _is_defined(own: str, match: re.Match[str], valued: list[Terms], glossary: Glossary) -> bool:
    """ "The daily limit" may get its value in another rule."""
    before = own[: match.start()]
    if not is_chinese(own):
        named = " ".join([*before.split()[-1:], match[0], *own[match.end() :].split()[:1]])
        is_mention = re.search(r"\b(?:the|przekr\w+|powyzej|ponizej|osiagni\w+) (?:[a-z]+ ){0,2}$", before)
    else:
        named, is_mention = before[-2:] + match[0], re.search("(?:超过|超出|达到|低于)[^,。;]{0,6}$", before)
    terms = glossary.terms(named)
    return (
        bool(is_mention)
        and len(terms) > 1
        and any(len(terms & other) >= max(len(terms) - 1, 2) for other in valued)
    )
