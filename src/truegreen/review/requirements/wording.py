"""The words that mark a sentence as a rule, in English, Chinese and Polish."""

import re

from truegreen.review.language.words import is_chinese
from truegreen.review.requirements.blocks import width_of


def _alternatives(listed: str) -> str:
    """They stand apart by white space. In each, `_` is a space, and `*` after a stem is any ending."""
    return re.sub(r"(?<!\.)\*", r"\\w{0,12}", "|".join(listed.split()).replace("_", " "))


def phrases(listed: str) -> re.Pattern[str]:
    return re.compile(_alternatives(listed), re.IGNORECASE)


def words(spaced: str, chinese: str = "") -> re.Pattern[str]:
    return re.compile("|".join([rf"\b(?:{_alternatives(spaced)})\b", *chinese.split()]), re.IGNORECASE)


OBLIGATION = words(
    """must mustn['’]t shall should shouldn['’]t cannot can['’]t can_not may_not (?:has|have|needs?)_to
    (?:is|are)_(?:not_)?(?:required|mandatory|forbidden|prohibited|allowed|permitted|to_be) (?:may|can)_only
    musi muszą powin(?:ien|na|no|ny|ni) należy trzeba nie_(?:może|mogą|można|wolno) zabrania* zabronion*
    niedozwolon* niedopuszczaln* wymagan[aey] obowiązkow* zobowiązan* ma_obowiązek (?:ma|mają)_być
    ^only_(?:\\w+_){1,4}(?:may|can) ^(?:tylko|wyłącznie|jedynie)_(?:\\w+_){1,4}(?:może|mogą)""",
    """必须 (?<![无毋])须(?!知) 不得(?!不) 禁止 严禁 不允许 不能 不可(?![用避]) 不应 应当 应该 仅限 只能 仅能
    只允许 不予 必填 (?<![无所按供])需(?![求要]) (?<![响对相适供反效回答感])应(?![用对答聘急收付届])
    ^只有.{1,12}(?:才能|可以)""",
)
LIMIT = words(
    """only at_(?:most|least) (?:no|not)_(?:more|less|fewer|later|earlier|longer)_than up_to maximum minimum
    max min within limit* cap capped exceed* never always may can will requires? optional
    wyłącznie tylko jedynie maksymaln* minimaln* maks naj(?:mniej|wyżej|później|wcześniej) w_ciągu wolno
    nie_(?:więcej|mniej|dłużej|później|wcześniej|częściej) przekracza* może mogą można wymaga(?:ją)? nigdy
    zawsze przysługuj* limit* ograniczon*""",
    """上限 下限 最[多少长短大小高低迟晚早] 至[少多] 不(?:超过|少于|低于|高于|大于|小于|晚于|早于) 以[内上下]
    仅 只(?![是好]) 有权 无权 可(?![能靠见]) 能够 需要 允许 支持 一律 限 封顶 [≤≥<>]""",
)
CONDITION = words(
    """if when whenever once after before unless until upon while each every per any all no otherwise
    automatically immediately by_default then without regardless whether at_the_(?:end|start)
    jeśli jeżeli gdy kiedy po przed dopóki dopiero każd* wszystki* w_przypadku w_razie automatyczn*
    natychmiast domyślnie powyżej poniżej bez nie niezależnie od_razu raz""",
    """如果 若 当(?![前然]) [时后前内的者][，,] 则 每 自动 立即 默认 超[过时出] 未 否则 均 按 即 满 所有 无法
    不(?![少错过同仅断]) 期间 之[前后日] 一旦 才 同[一时] [次当]日 一致""",
)
BEHAVIOUR = words(
    """(?:is|are|stays?|remains?|gets?)_(?:not_|\\w{2,12}ly_)?\\w{2,15}ed (?:do|does)_not (?:is|are)_\\W?\\d+
    (?:is|are)_(?:not_)?(?:sent|shown|kept|paid|held|hidden|set|given|made|taken|written|sold|put|free|valid)
    (?:is|are)_(?:not_)?(?:visible|available|unique|read-only|case-\\w+|due|final|exempt|eligible|non-\\w+)
    (?:show|display|send|receive|get|see|return|reject|refuse|accept|allow|let|lock|block|expire|cost)s?
    (?:ship|pay|charge|store|keep|log|record|save|create|delete|remove|add|cancel|open|close|list|earn)s?
    (?:contain|include|generate|calculate|validate|check|redirect|support|provide|offer|ask|prompt|warn)s?
    (?:email|mark|move|start|end|last|run|count|use|need|become|appear|export|import|sort|update|reset)s?
    (?:release|refund|issue|assign|trigger|load|respond|take|hold|enter|select|choose|click|confirm|lapse)s?
    (?:approve|sign|round|cover|enable|disable|print|renew|belong|consist|work|lose|forfeit|travel|incur)s?
    (?:appl|notif|verif|retr|carr|qualif)(?:y|ies) go(?:es)? \\w{3,15}(?<![sui])s_(?:the|an?|its|their|it)
    (?:jest|są|zostaj[eą]|zostan(?:ie|ą)|będ(?:zie|ą))_(?:\\w{2,15}_){0,2}\\w{2,20}(?:n[aeyio]|[ęiy]t[aeyo])
    \\w{2,20}(?:[ua]j[eą]|[iy]wa|[^n]ia|[ąę]ża|[ae]ra|aca|[ia]da) \\w{3,20}[aeiyą]_się
    \\w{2,20}[ao]n[aey]_(?:jest|są) (?:wyświetl|wysył|pozwal|odrzuc|wygas|nalicz|zapewni|sprawdz|usuw)a
    (?:trw|zamyk|zmieni|oblicz|podleg|potwierdz|zatwierdz|oznacz|dział|zwalni|przydziel|znik|dolicz)a
    \\w{2,20}(?:dz[ią]|dzie|[aeiy]my|[żl]ą) (?:bez|od)płatn* za_darmo ^\\w{2,15}s_\\w{3,15}(?<!ed)_(?:an?|the)
    (?:wyno|płac|widz|tworz|przechodz|trac|licz|kończ|prowadz|wynos)[iyą] system aplikacja""",
    """系统 显示 展示 提示 发送 推送 通知 跳转 返回 生成 记录 保[存留] 锁定 取消 关闭 拒[绝收] 拦截 校验
    计[算收入费] 收[取费] 扣[除减] 退[回还款] 失效 生效 有效 过期 (?<![避以难])免 含税 半价 [配派]送 绑定 包邮
    释放 进入 [变记转视]为 变更 置灰 隐藏 排[序列] 触发 导[出入] 加密 脱敏 审[批核] 提供 采用 包[含括]
    发[放出] 获得 享 同步 更新 删除 填写 输入 点击 选择 提交 承担 负责 暂停 停止 开放 清[零空除] 作废 冻结
    结算 办理 优先 匿名 归档 提醒 告警 分配 由.{1,12}[定理认] [为是]\\s?\\d""",
)
VALUE = re.compile(
    r"\d|\b(?:TB[DCA]|one|two|three|four|five|six|seven|ten|twice|half|jed(?:en|n[aoy]\w*)|dw(?:a|ie|óch)"
    r"|trz(?:y|ech)|pięć|połow[aęy]|do ustalenia)\b"
    r"|待定|待确认|[一两二三四五六七八九十百]+[次天日张件年月元倍位人折]",
    re.IGNORECASE,
)
_STORY = re.compile(
    r"as (?:an?|the) [^.]{1,80}(?:\b(?:I|we)(?: want|['’]d like| would like| need| can)|,$)"
    r"|I want\b|so that\b"
    r"|jako [^.]{1,80}(?:\b(?:chc|potrzebuj|mogę)|,$)|(?:chcę|abym|żebym)\b|(?-i:aby|żeby)\b"
    r"|作为.{1,40}(?:希望|想|我(?:需要|要|可以|能)|，$)|我希望|我想|以便",
    re.IGNORECASE,
)
_ANNOUNCES = words("following as_follows below następując* poniższ* poniżej", "如下 以下 下列 下表")
_FULL_STOP = re.compile(r"[.。!！?？;；,，][\"”’)）]?$")
_IN_BRACKETS = re.compile(r"[(（][^()（）]{0,40}[)）]")


def has_rule_word(text: str) -> bool:
    return bool(OBLIGATION.search(text) or LIMIT.search(text))


def signs_of_behaviour(text: str) -> int:
    return sum(1 for pattern in (LIMIT, CONDITION, BEHAVIOUR, VALUE) if pattern.search(text))


def is_story(text: str) -> bool:
    """A user story, or one of its three lines."""
    return _STORY.match(text) is not None


def leads_in(text: str) -> bool:
    return text.endswith((":", "："))


def announces(text: str) -> bool:
    return _ANNOUNCES.search(text) is not None


def ends_sentence(text: str) -> bool:
    return _FULL_STOP.search(text[-2:]) is not None


def is_title(text: str) -> bool:
    """Does it name a topic, rather than state something?"""
    if ends_sentence(text) or leads_in(text) or width_of(text) > 70:
        return False
    bare = _IN_BRACKETS.sub("", text).strip()
    if is_chinese(bare):
        if width_of(bare) <= 14 and not re.search(r"\d|必须|不得|不能|禁止|仅限", bare):
            return True
        is_short = width_of(bare) <= 32 and "，" not in bare
    elif len(bare.split()) <= 2 or bare.isupper():
        return True
    else:
        is_short = len(bare.split()) <= 8
    return is_short and not OBLIGATION.search(bare) and signs_of_behaviour(bare) < 2
