"""The words that mark a sentence as something else than a rule, even with a "must" in it."""

import re

from truegreen.review.requirements.wording import CONDITION, OBLIGATION, words

_ABOUT_THE_DOCUMENT = words(
    """rfc_?(?:2119|8174) bcp_14 (?:key_?)?words?_["“'‘]?(?:must|shall) to_be_interpreted testers? ^readers
    (?:this|the_present)_(?:document|section|chapter|specification|spec|prd|srs|appendix|draft|memo|paper)
    (?:table|figure|diagram|section|rule|requirement|list|item|point)s?_(?:below|above)(?!_(?:\\W?\\d|an?_|the_))
    (?:described|covered|discussed|documented)_(?:elsewhere|separately|in_(?:section|chapter|a_separate))
    outside_the_scope out_of_scope numbers_yet not_(?:yet_)?(?:been_)?numbered ^last_(?:updated|revised)
    (?:niniejsz*|ten|tym|tego|ta|tej)_(?:dokumen*|rozdzia*|sekcj*|specyfikacj*) słow[ao]_kluczowe testerz*
    (?:dokument|rozdział|sekcja|regulamin|tabela)_(?:opisuje|określa|przedstawia|definiuje) wchodzi_w_życie
    ^poniższ* należy_(?:rozumieć|interpretować|czytać) poza_zakresem redakcyjn*""",
    """本(?:文档?|章节?|节|说明书|规格) 制定本 本(?:办法|规定|制度|细则|规则|规范)(?:所称|自|由|适用) 负责解释
    [“"「]必须[”"」] 如下?图 下表(?:列出|给出|为|是) 不展开 另行立项 本期不
    ^(?:以下|下面|这部分|这几条|上述)[^，。]{0,6}(?:来自|整理|是)""",
)
_OPENS_AN_ASIDE = words(
    """for_(?:example|instance|illustration|context|reference|details|more|information) e\\.g examples? see
    refer_to cf imagine suppose say because that(?:_is|['’]s)_why to_illustrate fyi todo idea
    the_(?:idea|aim|goal|intent|intention|purpose|point|rationale|thinking|hope|reason)_(?:\\w+_){0,3}(?:is|was)
    (?:this|that|it|which)_(?:\\w+ly_|also_)?(?:keeps|helps|avoids|prevents|reduces|ensures|protects|makes)
    (?:this|that|which)_(?:gives|saves|lets|stops|matters|way|comes|mirrors|matches|reflects|was)
    (?:this|that)_is_(?:because|why|meant|intended|to|how|what|an?|the) thanks thank_you hi hello dear regards
    please_(?:send|let|read|review) (?:figure|fig\\.|table|rysunek|rys\\.|tabela)_\\d+ na_przykład np
    przykład* zob zobacz patrz dzięki_temu dlatego powodem celem chodzi_o ma_to wynika_to to_dlatego
    pozwala_to to_pozwala zapobiega_to chroni_to w_ten_sposób pomysł według podsumowując
    dla_(?:orientacji|ilustracji|jasności|przykładu|porównania)""",
    """例如 比如 举.?例 示例 算例 例[：:] [参详]见 这样 这是 此举 之所以 原因[是在] 因为 其?目的[是在] 这么做
    .{0,3}[图表]\\s?\\d+(?:[\\s.：:-]|$)""",
)
_NARRATIVE = words(
    """^(?:today(?!['’])|currently|at_present|at_the_moment|right_now|until_now|so_far|previously,|originally)
    ^in_the_past historically used_to_(?:be|have|take) (?<!the_)last_(?:year|spring|summer|autumn|winter)
    (?:in|since)_(?:19|20)\\d\\d ^last_(?:month|week|quarter) (?:must|have_to|has_to)_(?:currently|today)
    we_(?:want|hope|believe|think|expect|know|plan|chose|learned|saw|found|tried|had|were|still|would)
    we_(?:must|need|should|have)_(?:to_)?(?:not_)?(?:launch|ask|check|decide|remember|find|confirm|discuss)
    (?:old|legacy|present)_(?:system|process|tool|site|portal|platform) complain(?:ed|s) competitors?
    said told_us felt thinks? thought worried remarked pointed_out reminded_us wondered joked hopes?
    (?:mentioned|recalled|suggested|noted|admitted|argued)_that would_like frustrat* nice_to someday
    (?:later|future)_(?:release|phase) under_discussion nothing_was_(?:decided|agreed) must_(?:admit|say)
    still_(?:\\w+_to_)?(?:send_us|confirm|decide|supply|agree|owes_us) (?:has|have)_yet_to should_feel
    (?:often|usually|currently|sometimes)_(?:must|ha(?:s|ve)_to|needs?_to|cannot|can['’]t)
    ^(?:obecnie|dziś|dzisiaj|dotąd|do_tej_pory|wcześniej|kiedyś|dawniej) w_(?:zeszłym|ubiegłym)_(?:roku|sez*)
    (?:musi|muszą|trzeba)_(?:\\w{1,3}_)?(?:dziś|dzisiaj|obecnie|jeszcze|będzie|przyznać|pamiętać) dotychczas
    (?:często|zwykle|obecnie|dziś)_(?:musi|muszą|trzeba) (?:w|od)_(?:19|20)\\d\\d chcemy musimy muszę
    planujemy (?!ustali|uzgodni|przyję)\\w{2,15}li(?:by)?śmy skarż* narzeka* konkurencj* w_przyszłości(?!\\.)
    na_kiedyś (?:mówi|wspomina|wspomnia|zwraca|pyta|prosi|opowiada|sugerowa|proponowa|narzeka)(?:ł[aoy]?|li)
    (?:przypomina|uważa|twierdzi|podkreśla|obawia_się|liczy_na_to|ma_nadzieję)(?:ją)?(?=,_że)
    (?:stary|starym|starego)_system*""",
    """^(?:目前|现在|现阶段|此前|过去(?!\\s?\\d)|以往|以前|原先|原来|随着|近年) 去年 [旧老原]系统 调研 竞品
    抱怨 痛点 旨在 据统计 数据显示 后续版本 历史上 不得不 (?:用户|客户|客服|员工)(?:普遍)?反[馈映][，,] 访谈
    原话 觉得 (?<![确默])认为 [提谈聊]到 吐槽 (?<![小解传来])说(?!明) 打算 力争 再议 还没来得及 复盘
    会上(?![传报架涨升线锁]) (?:经常|往往|常常|只好)(?:需要|必须|不能)""",
)
_OPINION = words(
    """often usually typically sometimes rarely mostly tend_to (?<!too_)(?<!how_)many popular busiest biggest
    (?<!at_)(?<!the_)most(?!_recent) important(?!:) (?-i:us|I) easy easier simple heart likes prefers? might
    would probably perhaps everybody (?:about|around|roughly|some|nearly)_\\d[\\d,.]{0,9} expects? being_\\w+
    these_(?:came|come|are|were) strongly really quite very
    (?<!to_)(?:next|this)_(?:year|autumn|winter|spring|summer) często zwykle zazwyczaj czasem rzadko
    najczęściej większość (?<!zbyt_)wiel[ue] popularn* najważniejsz* kluczow* nasz* nam chcą wolą lubią
    prawdopodobnie około bardzo raczej podobno niestety przyszłym_roku""",
    """经常 往往 通常 常常 大多 大部分 多数 不少 很 许多 普遍 [最很]重要 重要的 核心 希望 期望 提升 体验 一直
    较[多大高少] 可能 容易 是.{0,20}之一 我们 大家 预计[需在将于会] 左右 大约 比较 出现过 了。 沿用 现有 曾经
    明年 下滑""",
)
# Of the project, rather than of the product.
_PROJECT_TALK = words(
    """pilot workshops? (?:the|this|that|our)_meeting designers? mock-?ups? logo at_some_point wants
    worth_(?:remembering|noting|mentioning) a_lot_of lots_of in_the_(?:spring|summer|autumn|winter)
    considering pilotaż* warsztat(?:y|ach|ów) spotkani(?:u|ach) makie[tc]* grafikom warto rozważa*
    wiosną jesienią ^poniżej_\\D\\w+ pan_\\w+ pani_\\w+""",
    "试点 领导 意见不 考虑 再定 讨论 提起 反复 设计师 上个?[月周]有 因此 老大难 沟通后 要不要 计划[在于明]",
)
_PAST = words(
    """was were had did took came went grew led spoke met ran (?:has|have)_(?:grown|become|drawn|asked)
    (?<!is_)(?<!are_)(?<!be_)\\w{2,12}ed_(?:that|several|us|some|this|about) był[aoy]? byli
    (?!czyli|chwili|lokali|profili|maili|\\w{0,6}(?:stał|ział|riał|nał))\\w{2,20}[aiyę](?:ł[aoy]?|li)
    (?:zebr|omówi|spis|zgłosz|porusz)[ao]no"""
)
_CODE = re.compile(
    r"^(?://|/\*|#|--|\$ |[{}]|\"\w+\":|(?:GET|POST|PUT|PATCH|DELETE) /\S*$|SELECT |def |curl |\[\w+\]$)"
    r"|\{$|^(?:(?:const|let|var) )?[a-z_.]+ ?:?= |^[^\s;]{0,40};[^\s;]{0,40};\S"
    r"|^(?:if|for|while|return|raise|assert|throw) .{0,200}(?:[=(_]|\w\.\w)"
)
_QUOTED = re.compile(r"\"[^\"]{0,200}\"|[“„「][^”\"」]{0,200}[”\"」]")
_REPORTS = words("agreed decided confirmed must shall ustal* uzgodni*", "确定 决定 确认 要求")
_COVER = words(
    """version revision rev draft issue prepared written approved reviewed author* specification confidential
    wersj* wydani* rewizj* projekt opracowa* załącznik* specyfikacj* dokument* document""",
    "版本 稿 编写 起草 评审 说明书 规格 文档",
)
_CLAUSE = words("that which who whose któr*")


def is_about_the_document(text: str) -> bool:
    return _ABOUT_THE_DOCUMENT.search(text) is not None


def names_the_document(text: str) -> bool:
    return _COVER.search(text) is not None


def is_remark(text: str) -> bool:
    """A question, an example, a reason, code, or a word to the reader."""
    opening = _OPENS_AN_ASIDE.match(text.lstrip("(（"))
    return bool(text.endswith(("?", "？")) or opening or _CODE.search(text) or is_about_the_document(text))


def is_aside(text: str) -> bool:
    """A remark, a piece of history, or what somebody said or hopes."""
    own_words = _QUOTED.sub("", text)
    return is_remark(text) or not own_words.strip(" .。") or bool(_NARRATIVE.search(own_words))


def sounds_like_background(text: str) -> bool:
    """Weaker than `is_aside`: an obligation outweighs it."""
    text = _QUOTED.sub("", text)
    if OBLIGATION.search(text):
        return False
    past = _PAST.search(text)
    before = text[: past.start()] if past else ""
    is_history = past and not (CONDITION.search(before) or _CLAUSE.search(before))
    return bool(is_history or _OPINION.search(text) or _PROJECT_TALK.search(text))


def introduces_no_rules(lead_in: str) -> bool:
    """Such as "For example:" or "Last year we saw:", and unlike "The rules below apply:"."""
    return is_aside(lead_in) and not is_about_the_document(lead_in) and not _REPORTS.search(lead_in)
