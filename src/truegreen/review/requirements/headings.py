"""What a heading or a label says of the text under it."""

import re
from enum import Enum, auto
from functools import lru_cache

from truegreen.review.requirements.wording import phrases, words


class Stance(Enum):
    RULES = auto()  # all that stands here is meant as a rule
    OPEN = auto()  # a topic: each statement is judged by itself
    BACKGROUND = auto()  # only an unmistakable rule counts
    NONE = auto()  # nothing here is a rule, whatever its wording
    WITHDRAWN = auto()


# Enough wherever they stand in a title.
_NEVER = words(
    """change_?log (?:revision|version|document|change|amendment|issue|edit)_(?:history|record|log)$
    history_of_changes what(?:['’]s|_has)?_changed release_notes changes_(?:since|in_this|from_v*)
    glossary terminology abbreviations acronyms vocabulary word_list (?:words|terms)_(?:we_use|used)
    traceability table_of_contents bibliography acknowledge?ments parking_lot faq
    (?:open|outstanding|unresolved|pending)_(?:questions|issues|points|items|decisions) still_(?:open|to)
    out[-_]of[-_]scope not_in_(?:scope|this) non-?goals won['’]t_(?:have|do) not_doing not_covered
    meeting_(?:notes|minutes) ^minutes_(?:from|of) how_to_(?:read|use)_this about_this_doc*
    (?:to|for)_(?:the_)?readers? non-?normative informative alternatives_considered
    (?:worked|usage|code|calculation)_examples? ^examples? ^illustration ^sample_(?:data|payload|request)s?
    not_(?:yet_)?(?:settled|decided|agreed) undecided ^to_(?:be_)?(?:discuss|decide)*
    ^(?:seed|test|demo|mock|dummy)_data$ ^dane_(?:testowe|przykładowe)$
    kpis? ^(?:requirements?_)?prioriti[sz]ation$ ^priorytetyzacja_wymagań
    future_(?:work|ideas|enhancements|considerations|releases|scope) ideas
    ^(?:historia|rejestr|dziennik|wykaz|lista|karta)_(?:zmian|wersji|dokumentu|rewizji|wydań)(?:_w?_?dok*)?$
    co_się_zmieniło słowni(?:k|czek)(?:$|_poj*|_term*|_skr*) użyte_(?:określenia|pojęcia|terminy|skróty)
    spis_treści (?:macierz|matryca)_(?:śledz|pokry|identyfik|powiąz|wymag)* poza_zakresem
    (?:pytania|kwestie|sprawy|punkty|tematy|zagadnienia)_(?:otwarte|do) otwart[ey]_(?:pyta|kwest|spraw|tem)*
    wyłączenia_z_zakresu czego_nie (?:notatk*|protokół)_ze? jak_czytać dla_czytelnik* ^przykład*
    metryka_dokumentu o_(?:tym_)?dokumencie na_przyszłość pomysły""",
    """(?:修订|版本|文档|改版)(?:历史|记录|说明|履历|信息|变更|沿革)
    ^(?:变更|修改|更新|改动)(?:历史|记录|日志|说明)$ 术语 名词(?:解释|定义|说明) 缩略 词汇 释义
    (?:追踪|跟踪|追溯)(?:矩阵|表|关系) 纪要 (?:会议|访谈|讨论)记录 常见问题
    (?:待定|待确认|待讨论|待决|未决|遗留|开放|待解决|待澄清)的?(?:问题|事项) 不在.{0,4}范围 范围之?外
    非目标 不做的? 本期不 参考(?:资料|文献|文档) 阅读(?:说明|指南|须知|对象) 示例 样例 举.?例 算例 仅供
    (?:后续|未来|远期)(?:规划|计划|展望|迭代) ^测试数据$""",
)
# These must be a whole part of a title: "Definitions" holds no rule, while "Report definitions" may.
_NEVER_ALONE = phrases(
    """contents definitions? key_terms related_(?:documents|links|work) rationale reason(?:ing)? e\\.g\\. why
    justification (?:document_)?conventions document_(?:control|information) (?:intended_)?audience see_also
    reading_(?:guide|suggestions) action_items next_steps attendees minutes read_?me not_included key_?words
    notation (?:requirements?|normative)_language who(?:_is|['’]s)_who impact
    目录 定义 名词 用词 用语 (?:文档|编写|用词|用语)约定 (?:预期)?读者(?:对象)? 理由 原因 封面 例[如子]?
    设计(?:理由|考虑|思路) 项目计划 待确认 不包[含括] 参会人员? 填写说明 审批签字
    definicje pojęcia określenia skróty akronimy terminologia uzasadnienie powód konwencje bibliografia
    dokumenty_(?:po|z)wiązane odniesienia okładka metryka rewizje strona_tytułowa np\\. kto_jest_kim
    do_(?:ustalenia|wyjaśnienia) dlaczego wpływ"""
)
# Parts of many documents, and features of some products.
_EITHER = phrases(
    """history revisions? changes versions terms references? questions? approvals? sign-?offs? authors? team
    contacts? risks? timeline milestones roadmap agenda discussion to-?dos? licen[sc]e cover legend comments?
    exclusions 约定 风险 里程碑 排期 问题 待办 签署 historia zmiany wersje źródła ryzyka harmonogram
    pytani[ae] autorzy zatwierdzenia legenda komentarze? uczestnicy notatki"""
)
_WHOSE = "(?:(?:business|project|product|document|system|general|executive|key|our|the|user|control)_)?"
_OF_WHAT = "(?:_statement|_of_(?:this|the)_\\w+|_(?:dokumentu|projektu|produktu|systemu|biznesow[ey]))?"
_BACKGROUND = phrases(
    f"""{_WHOSE}(?:introduction|background|purpose|scope|overview|summary|context){_OF_WHAT}
    {_WHOSE}(?:goals?|objectives?|vision|motivation|problem){_OF_WHAT}
    abstract preface foreword about in_scope assumptions? dependencies (?:\\w+_)?stakeholders nb tip remarks?
    (?:user_)?personas? (?:\\w+_)?note notes (?:current|existing)_(?:state|situation|process|system) as-is
    success_(?:metrics|criteria) what_success.* kpis? target_users product_perspective why_.*
    where_(?:we|things)_.* .{{0,20}}(?:problem|pain_points|so_far|today)
    user_(?:classes|characteristics|research) (?:implementation|design|technical|editor['’]s)_notes
    (?:项目|业务|产品|需求|文档|编写|系统|建设|本期)?(?:背景|目的|目标|概述|简介|范围|概况|愿景|前景)(?:介绍|说明)?
    引言 前言 摘要 写在前面 为什么.* 适用范围 .{{0,6}}(?:现状|痛点|背景|缘起|由来)(?:分析)?
    .{{0,6}}(?:遇到|存在|解决)的问题 假设 依赖 干系人 涉众.* 目标用户
    用户(?:画像|特点|特征) 备注 注 提示 成功指标
    (?:wstęp|wprowadzenie|tło|cele?|zakres|kontekst|wizja|streszczenie|podsumowanie|przeznaczenie){_OF_WHAT}
    założenia(?:_projektowe)? zależności interesariusze persony (?:stan|sytuacja)_obecn[ya] uwagi
    obecn[ya]_(?:stan|sytuacja) uwaga(?:_\\w+)? notatka(?:_\\w+)? opis_ogólny informacje_ogólne po_co_.*
    dlaczego_.* skąd_.* o_co_chodzi o_projekcie jak_jest_.* punkt_wyjścia grupa_docelowa"""
)
_RULES = words(
    """requirements? rules? criteri(?:a|on) constraints limits validation permissions polic(?:y|ies) ^acs?$
    wymagani* reguł[ay] zasady kryteri* ograniczenia limity walidacj* uprawnienia""",
    "需求$ 要求 规则 验收 约束 限制 校验 权限 规定",
)
_WITHDRAWN = phrases(
    """(?:withdrawn|deprecated|obsolete|retired|superseded)(?:_requirements|_rules)?
    (?:removed|dropped|rejected|deleted)_(?:requirements|rules|proposals)
    已?(?:废弃|作废|废止|删除|撤销)的?(?:需求|规则|条款) 已(?:废弃|作废|废止)
    (?:wymagania|reguły)_(?:wycofane|usunięte|odrzucone) (?:wycofane|usunięte|odrzucone)_(?:wymagania|reguły)
    wycofane"""
)
_APPENDIX = re.compile(
    r"^\W*(?:(?:appendix|annex|załącznik|dodatek)(?: nr)?(?: [A-Z\d]\b)?|附[录件]? ?[A-Z\d一二三四五])?\W*",
    re.IGNORECASE,
)
_PARTS = re.compile(r"\s(?:and|&|i|oraz|[-–—])\s|[,/、，()（）:：]|[与和及]", re.IGNORECASE)


def _parts(title: str) -> list[str]:
    bare = _APPENDIX.sub("", title[:160], count=1).strip(" :：.?？")
    return [part.strip() for part in _PARTS.split(bare) if part.strip()]


@lru_cache(maxsize=4096)
def stance_of(title: str) -> Stance | None:
    parts = _parts(title)
    if not parts:
        return None
    if any(map(_WITHDRAWN.fullmatch, parts)):
        return Stance.WITHDRAWN
    if _NEVER.search(parts[0]) or (any(map(_NEVER.search, parts)) and not _RULES.search(parts[0])):
        return Stance.NONE
    never = [part for part in parts if _NEVER_ALONE.fullmatch(part) or _EITHER.fullmatch(part)]
    known = [part for part in parts if part in never or _BACKGROUND.fullmatch(part)]
    if any(_RULES.search(part) for part in parts if part not in known):
        return Stance.RULES
    if parts[0] not in known or (len(known) == 1 < len(parts) and _EITHER.fullmatch(parts[0])):
        return None
    return Stance.NONE if never == known else Stance.BACKGROUND


def may_name_a_feature(title: str) -> bool:
    return all(map(_EITHER.fullmatch, _parts(title)))
