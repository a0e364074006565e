"""What a heading or a label says of the text under it."""

import re
from enum import Enum, auto
from functools import lru_cache


class Stance(Enum):
    RULES = auto()  # all that stands here is meant as a rule
    OPEN = auto()  # a topic: each statement is judged by itself
    BACKGROUND = auto()  # only an unmistakable rule counts
    NONE = auto()  # nothing here is a rule, whatever its wording
    WITHDRAWN = auto()


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


# Enough wherever they stand in a title.
_NEVER = _any(
    r"change ?log|(?:revision|version|document|change|amendment) (?:history|record)$|history of changes",
    r"glossary|terminology|abbreviations|acronyms|traceability|table of contents|bibliography|acknowledge?ments",
    r"(?:open|outstanding|unresolved|pending) (?:questions|issues|points|items|decisions)|out[ -]of[ -]scope",
    r"not in scope|non-?goals|meeting (?:notes|minutes)|(?:notes|minutes) (?:from|of)|(?:workshop|interview) notes",
    r"how to (?:read|use) this|about this doc|to (?:the )?readers?|non-?normative|\binformative\b|parking lot",
    r"(?:worked|usage|code|calculation) examples?|^examples?\b|^sample |^why\b|alternatives considered|\bfaq\b",
    r"future (?:work|ideas|enhancements|considerations|releases|scope)|won['’]t have|what(?:['’]s| has)? changed",
    r"(?:修订|版本|文档)(?:历史|记录|说明|履历|信息|变更)|^(?:变更|修改|更新)(?:历史|记录|日志|说明)|术语|名词(?:解释|定义|说明)|缩略|词汇",
    r"(?:追踪|跟踪|追溯)(?:矩阵|表|关系)|(?:待定|待确认|待讨论|待决|未决|遗留|开放|待解决|待澄清)的?(?:问题|事项)|纪要|(?:会议|访谈|讨论)记录",
    r"不在.{0,4}范围|范围之?外|非目标|不做|本期不|参考(?:资料|文献|文档)|阅读(?:说明|指南|须知|对象)|(?:示例|样例|举例)|常见问题",
    r"(?:后续|未来|远期)(?:规划|计划|展望|迭代)",
    r"^(?:historia|rejestr|dziennik|wykaz|lista|karta) (?:zmian|wersji|dokumentu|rewizji)(?: dokumentu| w dokumencie)?$",
    r"słowni(?:k|czek)(?:$| poj| term| skr)|spis treści|(?:macierz|matryca) (?:śledz|pokry|identyfik|powiąz|wymag)",
    r"(?:pytania|kwestie|sprawy|punkty|tematy|zagadnienia) (?:otwarte|do )|otwarte (?:pytania|kwestie|sprawy|punkty|tematy)",
    r"poza zakresem|wyłączenia z zakresu|(?:notatk\w+|protokół|ustalenia) ze? |jak czytać|dla czytelnik|^przykład|^dlaczego",
    r"metryka dokumentu|o (?:tym )?dokumencie|na przyszłość",
)
# These must be a whole part of a title: "History" holds no rule, while "Order history" does.
_NEVER_ALONE = _any(
    r"contents|history|revisions?|changes|definitions?|terms|references?|related (?:documents|links|work)|questions?",
    r"rationale|reason(?:ing)?|justification|(?:document )?(?:conventions|control|information)|approvals?|sign-?offs?",
    r"(?:intended )?audience|reading (?:guide|suggestions)|authors?|contacts?|risks?|timeline|milestones|roadmap|e\.g\.",
    r"action items|next steps|attendees|agenda|minutes|discussion|to-?dos?|see also|licen[sc]e|cover|read ?me|legend",
    r"not included|exclusions|key ?words|notation|(?:requirements?|normative) language|revision log|comments?|team",
    r"目录|定义|名词|约定|(?:文档|编写|用词|用语)约定|(?:预期)?读者(?:对象)?|理由|原因|设计(?:理由|考虑|思路)|风险|里程碑|排期|项目计划|封面",
    r"例如?|问题|待确认|待办|不包[含括]|参会人员?|填写说明|签署|审批签字",
    r"definicje|pojęcia|skróty|akronimy|terminologia|historia|zmiany|uzasadnienie|powód|konwencje|bibliografia|źródła",
    r"dokumenty (?:po|z)wiązane|odniesienia|ryzyka|harmonogram|pytani[ae]|autorzy|zatwierdzenia|okładka|metryka|legenda",
    r"strona tytułowa|do ustalenia|do wyjaśnienia|komentarze?|uczestnicy|notatki|np\.",
)
_BACKGROUND = _any(
    r"(?:(?:business|project|product|document|system|general|executive|key|our|the) )?"
    r"(?:introduction|background|purpose|scope|overview|summary|context|goals?|objectives?|vision|motivation|problem)"
    r"(?: statement| of (?:this|the) (?:document|project|product|system))?",
    r"abstract|preface|foreword|about|in scope|assumptions?|dependencies|stakeholders|(?:user )?personas?|notes?|nb|tip",
    r"(?:current|existing) (?:state|situation|process|system)|as-is|success (?:metrics|criteria)|kpis?|target users|remarks?",
    r"user (?:classes|characteristics|research)|product perspective|(?:implementation|design|technical|editor['’]s) notes?",
    r"(?:项目|业务|产品|需求|文档|编写|系统|建设)?(?:背景|目的|目标|概述|简介|范围|概况|愿景)(?:介绍|说明)?|引言|前言|摘要|适用范围",
    r"现状(?:分析)?|痛点|假设|依赖|干系人|用户(?:画像|特点|特征)|目标用户|备注|注|提示|成功指标",
    r"(?:wstęp|wprowadzenie|tło|cele?|zakres|kontekst|wizja|streszczenie|podsumowanie|przeznaczenie)"
    r"(?: (?:dokumentu|projektu|produktu|systemu|biznesow[ey]))?",
    r"założenia|zależności|interesariusze|persony|(?:stan|sytuacja) obecn[ya]|obecn[ya] (?:stan|sytuacja)|uwag[ai]|notatka",
    r"opis ogólny|informacje ogólne|grupa docelowa",
)
_RULES = _any(
    r"requirements?\b|\brules?\b|criteri(?:a|on)|constraints|\blimits\b|validation|permissions|polic(?:y|ies)|^acs?$",
    r"需求$|要求|规则|验收|约束|限制|校验|权限|规定",
    r"wymagani|reguł[ay]|zasady|kryteri|ograniczenia|limity|walidacj|uprawnienia",
)
_WITHDRAWN = _any(
    r"(?:withdrawn|deprecated|obsolete|removed|retired|superseded|dropped|rejected|deleted)"
    r"(?: (?:requirements|rules|ideas|proposals))?",
    r"已?(?:废弃|作废|废止|删除|撤销)的?(?:需求|规则|条款)|已(?:废弃|作废|废止|删除)",
    r"(?:wymagania |reguły )?(?:wycofane|usunięte|odrzucone)(?: wymagania| reguły)?",
)
_APPENDIX = _any(r"^(?:appendix|annex|załącznik|dodatek|附录|附件)(?: nr)? ?[A-Z\d一二三四五]?\b[ .:：–—-]*")
_PARTS = _any(r"\s(?:and|&|i|oraz|[-–—])\s|[,/、，()（）:：]|[与和及]")

_FIELD = _any(
    r"priority|status|owner|authors?|version|date|source|created|(?:last )?(?:updated|modified)|reviewers?|approved by",
    r"estimate|story points|effort|tags?|needs|covers|depends(?: on)?|related|traces?(?: to)?|verification|actors?|epic",
    r"type|category|title|name|project|product|document|release|sprint|prepared (?:by|for)|from|to|cc|subject|sent",
    r"优先级|状态|负责人|作者|版本号?|日期|来源|(?:编写|编制|审核|提出|批准|创建)(?:人|日期|时间)?|(?:更新|发布|生效)(?:日期|时间)|文档.{1,4}",
    r"参与者|执行者|(?:项目|用例|需求|功能)?名称|关联需求|密级",
    r"priorytet|właściciel|autor(?:ka|zy)?|wersja|data|źródło|zatwierdziła?|aktor(?:zy)?|powiązane|nazwa|tytuł|projekt",
    r"(?:ostatnia|data) (?:aktualizacj[ai]|zmiana|utworzenia)|estymacja|typ|kategoria|od|do|temat",
)
_STATEMENT = _any(
    r"description|statement|requirement|rule|text|details?|(?:user )?story",
    r"(?:需求|功能|规则|用例)?(?:描述|内容|说明)|需求|规则|用户故事",
    r"opis|treść|wymaganie|reguła|historyjka(?: użytkownika)?",
)
_ID = _any(
    r"(?:req(?:uirement)? |rule |use case )?(?:id|identifier)|(?:需求|规则|用例|功能)?(?:编号|标识)|identyfikator"
)
_LABEL = re.compile(r"([^:：.。,，]{1,40})[:：](?!//)\s*")


@lru_cache(maxsize=4096)
def stance_of(title: str) -> Stance | None:
    title = _APPENDIX.sub("", re.sub(r"^\W+", "", title[:160])).strip(" :：.")
    parts = [part.strip() for part in _PARTS.split(title) if part.strip()]
    if any(map(_WITHDRAWN.fullmatch, parts)):
        return Stance.WITHDRAWN
    if any(map(_NEVER.search, (title, *parts[:2]))) and not (len(parts) > 1 and _is_rules_first(parts[0])):
        return Stance.NONE
    known = [part for part in parts if _NEVER_ALONE.fullmatch(part) or _BACKGROUND.fullmatch(part)]
    if len(known) < len(parts) and _RULES.search(title):
        return Stance.RULES
    if known and (known[0] == parts[0] or len(known) > 1):
        if len(known) < len(parts) and parts[0].lower() in ("terms", "changes", "zmiany"):
            return None
        return Stance.NONE if all(map(_NEVER_ALONE.fullmatch, known)) else Stance.BACKGROUND
    return None


def _is_rules_first(part: str) -> bool:
    return _RULES.search(part) is not None and not _NEVER.search(part)


def label_of(text: str) -> tuple[str, str]:
    """("Priority", "High") for "Priority: High", and an empty label where there is none."""
    found = _LABEL.match(text)
    return (found[1].strip(), text[found.end() :]) if found else ("", text)


def is_field(label: str) -> bool:
    """Does it label a fact about a rule or a document, such as its owner?"""
    return _FIELD.fullmatch(label) is not None


def labels_statement(label: str) -> bool:
    return _STATEMENT.fullmatch(label) is not None


def labels_id(label: str) -> bool:
    return _ID.fullmatch(label) is not None


def is_known_label(label: str) -> bool:
    return bool(label) and (
        is_field(label) or labels_statement(label) or labels_id(label) or bool(stance_of(label))
    )
