"""The words that mark a sentence as a rule, in English, Chinese and Polish."""

import re

from truegreen.review.requirements.blocks import HAN, width_of


def words(spaced: str, chinese: str = "") -> re.Pattern[str]:
    """Alternatives apart by white space, in which `_` is a space and `*` any ending."""
    whole = "|".join(spaced.split()).replace("_", " ").replace("*", r"\w{0,12}")
    return re.compile("|".join([rf"\b(?:{whole})\b", *chinese.split()]), re.IGNORECASE)


OBLIGATION = words(
    """must mustn['’]t shall should shouldn['’]t cannot can['’]t can_not may_not (?:has|have|needs?)_to
    (?:is|are)_(?:not_)?(?:required|mandatory|forbidden|prohibited|allowed|permitted|to_be) (?:may|can)_only
    musi muszą musz[aą] powin(?:ien|na|no|ny|ni) należy trzeba nie_(?:może|mogą|można|wolno) zabrania* zabronion*
    niedozwolon* niedopuszczaln* wymagan[aey] obowiązkow* zobowiązan* ma_obowiązek (?:ma|mają)_być""",
    """必须 (?<![无毋])须(?!知) 不得(?!不) 禁止 严禁 不允许 不能 不可(?![用避]) 不应 应当 应该 仅限 只能 仅能 只允许 不予 必填 需要?(?![求])
    (?<![响对相适供反效回答感])应(?![用对答聘急收付届])""",
)
LIMIT = words(
    """only at_(?:most|least) (?:no|not)_(?:more|less|fewer|later|earlier|longer)_than up_to maximum minimum max min
    within limit* capped exceed* never always may can will requires? optional
    wyłącznie tylko jedynie maksymaln* minimaln* maks co_(?:najmniej|najwyżej) najpóźniej najwcześniej w_ciągu
    nie_(?:więcej|mniej|dłużej|później|wcześniej|częściej) przekracza* może mogą można wymaga* nigdy zawsze przysługuj*""",
    "上限 下限 最[多少长短大小高低迟晚早] 至[少多] 不(?:超过|少于|低于|高于|大于|小于|晚于|早于) 以[内上下] 仅 只有 可(?![能靠见]) 允许 支持 一律 限 [≤≥<>]",
)
CONDITION = words(
    """if when whenever once after before unless until upon while each every per any all no otherwise automatically
    immediately by_default then without
    jeśli jeżeli gdy kiedy po przed dopóki każd* wszystki* w_przypadku w_razie automatyczn* natychmiast domyślnie
    powyżej poniżej bez""",
    "如果 若 当(?![前然]) [时后前内的者][，,] 则 每 自动 立即 默认 超[过时出] 未 否则 均 按 即 满 所有 不再 无法",
)
BEHAVIOUR = words(
    """(?:is|are|stays?|remains?|gets?)_(?:not_|\\w{2,12}ly_)?(?:\\w{2,15}ed|sent|shown|kept|paid|held|hidden|set|given|made
    |taken|written|free|valid|visible|available|unique|read-only|case-\\w+|due|final) (?:do|does)_not
    (?:show|display|send|receive|get|see|return|reject|refuse|accept|allow|let|lock|block|expire|cost|ship|pay|charge
    |store|keep|log|record|save|create|delete|remove|add|cancel|open|close|list|contain|include|generate|calculate|earn
    |validate|check|redirect|support|provide|offer|ask|prompt|warn|email|mark|move|go|start|end|last|run|count|use|need
    |become|appear|export|import|sort|update|reset|release|refund|issue|assign|trigger|load|respond|take|carry|hold
    |enter|select|choose|click|confirm|approve|sign|round|cover|enable|disable|print|renew|belong|consist|work)(?:e?s)?
    appl(?:y|ies) notif(?:y|ies) verif(?:y|ies) retr(?:y|ies) carries
    (?:jest|są|zostaj[eą]|zostan(?:ie|ą)|będ(?:zie|ą))_(?:\\w{2,15}_){0,2}\\w{2,20}(?:[aeo]n[aeyio]|[ęiy]t[aeyo]|tn[aey]|czn[aey])
    \\w{2,20}uj[eą] \\w{2,20}(?:[aeo]ne|[ao]n[ay])_(?:jest|są)
    (?:wyświetl|wysył|otrzym|zawier|umożliwi|pozwal|odrzuc|wygas|nalicz|zapewni|sprawdz|zwrac|usuw|powiadami|trw|pobier
    |wybier|udostępni|zamyk|otwier|zmieni|oblicz|trafi|podleg|potwierdz|zatwierdz|oznacz|dział|zwalni|przydziel|wrac)a(?:ją)?
    (?:wyno|płac|widz|tworz|przechodz|trac|licz|kończ|prowadz|wynos)[iyą] (?:dosta|doda|nada|poda|wyda)j[eą] system aplikacja""",
    """系统 显示 展示 提示 发送 推送 通知 跳转 返回 生成 记录 保[存留] 锁定 取消 关闭 拒绝 拦截 校验 计算 收取 扣[除减] 退[回还款] 失效 有效 过期
    免[运费] 包邮 释放 进入 变[为更] 视为 置灰 隐藏 排[序列] 触发 导[出入] 加密 脱敏 审[批核] 提供 采用 包[含括] 发放 获得 享 同步 更新 删除 不[计参设退]
    填写 输入 点击 选择 提交 承担 负责""",
)
VALUE = re.compile(
    r"\d|\b(?:TB[DCA]|two|three|four|five|six|seven|ten|twice|dw(?:a|ie|óch)|trz(?:y|ech)|pięć|do ustalenia)\b"
    r"|待定|待确认|[一两二三四五六七八九十百]+[个次天日张件年月元倍位条人]",
    re.IGNORECASE,
)
STORY = re.compile(
    r"as (?:an?|the) .{1,80}\bI(?: want|['’]d like| would like| need| can)|jako .{1,80}\b(?:chc|potrzebuj|mogę)"
    r"|作为.{1,40}(?:我?(?:希望|想)|我(?:需要|要|可以|能))",
    re.IGNORECASE,
)
_ANNOUNCES = words("following as_follows below następując* poniższ* poniżej", "如下 以下 下列 下表")
_FULL_STOP = re.compile(r"[.。!！?？;；,，][\"”’)）]?$")
_HAS_HAN = re.compile(f"[{HAN}]")


def has_rule_word(text: str) -> bool:
    return bool(OBLIGATION.search(text) or LIMIT.search(text))


def signs_of_behaviour(text: str) -> int:
    return sum(1 for pattern in (LIMIT, CONDITION, BEHAVIOUR, VALUE) if pattern.search(text))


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
    bare = re.sub(r"[(（][^()（）]{0,40}[)）]", "", text).strip()
    if _HAS_HAN.search(bare):
        is_short = width_of(bare) <= 14 and not re.search(r"\d|必须|不得|不能|禁止|仅限", bare)
        return is_short or not (
            width_of(bare) > 32 or "，" in bare or OBLIGATION.search(bare) or signs_of_behaviour(bare) > 1
        )
    count = len(bare.split())
    if count <= 2 or bare.isupper():
        return True
    return count <= 8 and not OBLIGATION.search(bare) and signs_of_behaviour(bare) < 2
