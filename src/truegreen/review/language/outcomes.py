"""Whether a result says yes or no, and whether a rule allows or forbids."""

import re
from typing import Literal

from truegreen.review.language.words import fold, grammar, is_chinese, quotes_in, unquoted

# With no word of success or of refusal, a result says that something `happens`, or `denies` it.
Outcome = Literal["accepted", "refused", "happens", "denies", "unclear"]

NEGATION = grammar(
    r"no|not|never|none|nothing|nobody|neither|nor|without|cannot|[a-z]+n't|unable|absent|nowhere|nie|bez|brak*|żad*|nic",
    "不(?![同少断仅])|未(?!来)|没|无(?![线效])|非(?!常)|勿",
)
_REFUSAL = grammar(
    r"reject*|refus*|turned (?:down|away)|den(?:y|ie[sd])|declin*|block*|prevent*|disabled|gr[ae]yed|errors?"
    r"|invalid|incorrect"
    r"|fail*|forbidden|cannot|can't|won't|unable|unavailable|unchanged|unauthori[sz]ed|locked|read-only"
    r"|warning|validation|too [a-z]+|exceed*|required|must|insufficient|expired|hidden|stays|remains|still"
    r"|40[0-9]|41[35]|42[29]"
    r"|odrzuc*|odmow*|odmawia*|błąd|błęd*|blokuje|zablokowan*|nieprawidłow*|niepoprawn*|nieaktywn*"
    r"|niedostępn*|niemożliw*|wyszarz*|uniemożliwia|niedozwolon*|przekr[oa]cz*|zbyt"
    r"|za (?:krótk|dług|duż|mał|późn|wcze|nisk|wysok)*"
    r"|wymagan*|musi|ostrzeżeni*|walidacj*|pozostaj*|nadal|wciąż|dalej|nieudan*|nieprzyję*|niezapisan*|wygas*|minął|ukryt*",
    "失败|拒绝|被拒|拦截|阻止|驳回|错误|报错|有误|无法|不能|不可|不允许|禁止|置灰|禁用|只读|无效|非法|超过"
    "|超出|超限|超标|不足|过期|失效|锁定|仍|停留|不变|请先|请输入|请填写|请选择|必须|必填|已满|约满|已达"
    "|上限|异常|隐藏|限制|过[长短大小多]|提示[仅只]",
)
_SUCCESS = grammar(
    r"accept*|succe*|allowed|permitted|saved|created|added|confirmed|complete[sd]|approved|uploaded"
    r"|submitted|placed|reserved|enrolled|sold|registered|booked|issued|processed"
    r"|goes (?:through|into)|go through"
    r"|granted|applied|updated|changed|sent|signed|logged in|opens|starts|stored|recorded|published|deleted"
    r"|removed|cancell?ed|scheduled|paid|refunded|enabled|executed|20[014]"
    r"|przyję*|przyjmuje|[za]*akcept*|zapisan*|zapisuje|utworzon*|tworzy|dodan*|dodaje|potwierdzon*"
    r"|zatwierdzon*|złożon*|zarejestrowan*|założon*|powstaje|pomyśln*|powodzeniem|sukces*|udan*|udaje"
    r"|wysłan*|zmienion*"
    r"|można|zrealizowan*|wykonan*|pozwala|umożliwia|zalogowan*|otwiera|trafia|wgran*|usunięt*|anulowan*"
    r"|zarezerwowan*|przechodzi|wydan*|zlecon*|wypożyczon*|sprzedan*|wpuszcza|odwołan[yae]|wystawion*",
    "成功|通过|允许|生效|完成|接受|受理|保存|已(?:创建|添加|提交|生成|发送|支付|取消|删除|修改|上传|确认"
    "|发布)|可以|正常|生成|放行",
)
_LIVES_ON = grammar(
    "(?:still|stays|remains) (?:signed in|logged in|valid|available|works)"
    "|(?:nadal|wciąż|pozostaje) (?:jest )?(?:zalogowan*|działa|ważn*)",
    "仍然?(?:有效|可用|处于登录|保持登录)",
)
PROHIBITION = grammar(
    r"(?:must|shall|may|should|can|will|does|do|is|are) (?:not|never)|cannot|can't|mustn't|never|prohibited"
    r"|forbidden|reject*|refus*|denied|blocked|declined|disabled|no [a-z]+ (?:may|can|shall)"
    r"|nie (?:(?:moż|mog)*|wolno|powin*|należy|da się|jest|są|podlega*|przyjmuj*|pozwala*|przysługuj*)"
    r"|zabron*|niedozwolon*|niemożliw*|odrzuc*|odmawia*|blokuje|uniemożliwia",
    "不得|不能|不可|不允许|不予|禁止|严禁|无法|不支持|不开放|拒绝|不应|拦截|不受理|无此?权",
)
EXCLUSIVE = grammar(
    r"only|solely|exclusively|restricted to|reserved for|tylko|wyłącznie|jedynie",
    "仅限|仅|只有|只能|只剩|只允许|只可|只支持|方可|才能|才可",
)
PERMISSION = grammar("can|may|moż*|mog*", "可")
OBLIGATION = grammar(
    r"must|shall|required?|requires|needs?|mandatory|has to|musi|muszą|wymaga*|należy|obowiązkow*|powin*",
    "必须|须|必填|需要?|应当?",
)


def is_negated(folded: str, position: int) -> bool:
    """By a word shortly before it, in the same clause."""
    clause = re.split(r"[,.;:。\n]| and | but | i | ale | oraz ", folded[max(position - 40, 0) : position])[
        -1
    ]
    near = clause[-4:] if is_chinese(clause) else " ".join(clause.split(" ")[-5:])
    return NEGATION.search(near) is not None


def outcome_of(result: str) -> Outcome:
    own = unquoted(result)
    said = " ".join(fold(match[0]) for match in quotes_in(result))
    own = _LIVES_ON.sub(lambda match: "allowed".ljust(len(match[0])), own)
    refusals = [match for match in _REFUSAL.finditer(own) if not is_negated(own, match.start())]
    successes = [(match.start(), is_negated(own, match.start())) for match in _SUCCESS.finditer(own)]
    is_refused = bool(
        refusals or _REFUSAL.search(said) or NEGATION.search(said) or any(no for _, no in successes)
    )
    affirmed = [start for start, no in successes if not no]
    if is_refused:
        # "Saved, and the old one is locked" is no refusal.
        leads = affirmed and refusals and affirmed[0] < refusals[0].start()
        return "unclear" if leads or (affirmed and not refusals and not successes[0][1]) else "refused"
    if affirmed or _SUCCESS.search(said):
        return "accepted"
    denials = [
        match for match in NEGATION.finditer(own) if not _REFUSAL.search(own, match.end(), match.end() + 25)
    ]
    return "unclear" if not result.strip() else "denies" if denials else "happens"
