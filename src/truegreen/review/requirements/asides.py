"""The words that mark a sentence as something else than a rule, even with a "must" in it."""

import re

from truegreen.review.requirements.wording import CONDITION, OBLIGATION, words

_ABOUT_THE_DOCUMENT = words(
    """rfc_?(?:2119|8174) bcp_14 (?:key_?)?words?_["“'‘]?(?:must|shall) to_be_interpreted
    (?:this|the_present)_(?:document|section|chapter|specification|spec|prd|srs|appendix|draft|memo)
    readers? (?:table|figure|diagram|section|rules|requirements|list)s?_(?:below|above)
    (?:niniejsz*|ten|tym|tego|ta|tej)_(?:dokumen*|rozdzia*|sekcj*|specyfikacj*) czytelni(?:k|cy)* słow[ao]_(?:kluczowe|[„"]\\w+)
    (?:dokument|rozdział|sekcja|regulamin|tabela)_(?:opisuje|określa|zawiera|przedstawia|definiuje) wchodzi_w_życie
    poniższ*_(?:tabel*|diagram*|rysun*) należy_(?:rozumieć|interpretować|czytać)""",
    """本(?:文档?|章节?|节|说明书|规格) 读者 制定本 本(?:办法|规定|制度|细则|规则|规范)(?:所称|自|由|适用) 负责解释 [“"「]必须[”"」] 如下?图 下表(?:列出|给出|为|是)""",
)
_OPENS_AN_ASIDE = re.compile(
    r"[(（]?(?:(?:for (?:example|instance|context|reference|details|more)|e\.g|example|see|refer to|cf|imagine|suppose"
    r"|because|that is why|that's why|the (?:reason|idea|aim|goal|intent|intention|purpose|point|rationale|thinking)"
    r"|(?:this|that|it|which) (?:\w+ly |also )?(?:is (?:because|why|meant|intended|to|how|what|an?|the)|was|keeps|helps"
    r"|avoids|prevents|reduces|ensures|protects|makes|gives|saves|lets|stops|matters|way|comes|came|mirrors|matches|reflects)"
    r"|thanks|thank you|please (?:send|let|read|review)|hi|hello|dear|regards"
    r"|na przykład|np|przykład\w*|zob|zobacz|patrz|dzięki temu|dlatego|powodem|celem|chodzi o|ma to|wynika to|to dlatego"
    r"|pozwala to|to pozwala|zapobiega to|chroni to|w ten sposób|szczegóły)\b"
    r"|例如|比如|举例|示例|例[：:]|[参详]见|这样|这是|此举|之所以|原因|因为|目的|其目的|这一|这么做)",
    re.IGNORECASE,
)
_NARRATIVE = words(
    """^(?:today|currently|at_present|at_the_moment|right_now|until_now|so_far|previously|originally|in_the_past)
    historically used_to last_(?:year|quarter|summer|winter|spring|autumn|season) (?:in|since)_(?:19|20)\\d\\d
    we_(?:want|hope|believe|think|expect|know|plan|decided|agreed|chose|learned|saw|found|have|had|are|were|must|need|should)
    (?:old|legacy|previous)_(?:system|process|tool|version|site|app|portal|platform) complain(?:ed|s)? surveys?_show* research
    competitors? frustrat* nice_to in_(?:the_)?future (?:later|future)_(?:release|phase|version) under_discussion
    ^(?:obecnie|dziś|dzisiaj|dotąd|do_tej_pory|wcześniej|kiedyś|dawniej) dotychczas* w_(?:zeszłym|ubiegłym)_\\w+
    (?:w|od)_(?:19|20)\\d\\d \\w{2,15}[lł][iy]śmy chcemy musimy planujemy skarż* narzeka* konkurencj* w_przyszłości
    (?:stary|starym|starego|poprzedni*)_system*""",
    """^(?:目前|现在|现阶段|此前|过去|以往|以前|原先|原来|随着|近年) 去年 曾经? 旧系统 老系统 原系统 我们 调研 竞品 抱怨 痛点 旨在 据统计 数据显示
    未来 后续版本 历史上 不得不 (?:用户|客户|客服|员工)反[馈映][，,]""",
)
_OPINION = words(
    """often usually typically sometimes rarely mostly tend_to many (?<!at_)most(?!_recent) popular important(?!_:) busiest
    biggest we our us I easy easier simple heart likes? prefers? wants? hopes? probably perhaps might would
    często zwykle zazwyczaj czasem rzadko najczęściej większość wiel[ue] popularn* najważniejsz* kluczow* nasz* chcą
    wolą lubią prawdopodobnie""",
    "经常 往往 通常 常常 大多 大部分 多数 不少 很多 许多 普遍 重要 核心 主要 希望 提升 体验 一直 较[多大高少] 可能 容易 是.{0,20}之一",
)
_PAST = words(
    """was were had did took came went grew led lost (?:has|have)_(?:been|grown|become)
    był[aoy]? byli \\w{2,20}(?:[aiyeę]ł[oy]|[aiy]li|ował[a]?)"""
)
_CODE = re.compile(
    r"^(?://|/\*|#|--|\$ |[{}]|<\w+[ >]|\"\w+\":|(?:GET|POST|PUT|PATCH|DELETE) /\S*$|SELECT |def |curl |(?:const|let|var) \w+ =)"
    r"|[{}]$|\);$|^[\w.]+ ?:?= ?\S+$|^(?:if|for|while|return|raise|assert|throw) .{0,200}(?:[=(_]|\w\.\w)"
)
_QUOTED = re.compile(r"\"[^\"]{0,200}\"|[“„「][^”\"」]{0,200}[”\"」]")


def is_about_the_document(text: str) -> bool:
    return _ABOUT_THE_DOCUMENT.search(text) is not None


def is_aside(text: str) -> bool:
    """A question, an example, a reason, a piece of history, code, or a word to the reader."""
    if text.endswith(("?", "？")) or _OPENS_AN_ASIDE.match(text) or _CODE.search(text):
        return True
    own_words = _QUOTED.sub("", text)
    return not own_words.strip(" .。") or is_about_the_document(text) or bool(_NARRATIVE.search(own_words))


def sounds_like_background(text: str) -> bool:
    """Weaker than `is_aside`: an obligation outweighs it."""
    text = _QUOTED.sub("", text)
    if OBLIGATION.search(text):
        return False
    return bool(_OPINION.search(text) or (_PAST.search(text) and not _has_clause(text)))


def _has_clause(text: str) -> bool:
    return bool(CONDITION.search(text) or re.search(r"\b(?:that|which|who|któr\w+)\b", text))
