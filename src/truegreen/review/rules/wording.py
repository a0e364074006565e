"""Results and steps whose wording leaves the verdict, or the path, to the tester."""

import re
from collections.abc import Iterator

from truegreen.review.language.outcomes import NEGATION
from truegreen.review.language.quantities import quantities_in
from truegreen.review.language.words import HAN, clauses, fold, grammar, is_chinese, unquoted
from truegreen.review.rulebook import ActiveRule
from truegreen.review.rules.declared import first_match
from truegreen.review.rules.model import Hit, Quote, Scene
from truegreen.review.rules.parts import last_result

# These praise an event. They are vague only where the event is, as in "works correctly".
_PRAISE = grammar(
    "correct*|proper*|normal*|right|as expected|poprawn*|prawidłow*|właściw*|normaln*|zgodnie z oczekiwani*",
    "正常|正确|顺利|无误|符合预期",
)
_EVENT = grammar(
    r"redirect*|navigat*|lands?|taken to|opens|closes|closed|reject*|refus*|den(?:y|ie[sd])|disabled|enabled"
    r"|gr[ae]yed|locked|blocked|logged (?:in|out)|signed (?:in|out)|saved|created|deleted|removed|added|sent"
    r"|listed|downloaded|uploaded|masked|highlighted|outlined|empty|unchanged|disappears?|hidden|sorted by"
    r"|cancell?ed|contains?|lists|includes|equals?|matches|red|green|status is"
    r"|(?:appears?|shown|displayed|visible) (?:in|on|under|next to|at|beside)|arrives?|receives?"
    r"|przekierow*|przenosi*|przeniesion*|otwiera|zamyka|odrzuc*|nieaktywn*|zablokowan*|[zw][ay]logowan*"
    r"|zapisan*|utworzon*|usunięt*|dodan*|wysłan*|pobran*|pust*|znika|zawiera|czerwon*|zielon*|anulowan*"
    r"|trafia|(?:widoczn*|pojawia się|widnieje) (?:na|w|pod|obok)",
    "跳转|进入|返回|弹出|关闭|置灰|锁定|拒绝|保存|删除|新增|生成|发送|收到|下载|为空|消失|变为|标红|红色"
    "|绿色|不变|包含|一致|列出|弹开|打开|扣除|状态为|出现在|登录",
)
# A result made of nothing else says only that all went well.
_HOLLOW = grammar(
    r"ok|okay|fine|good|well|pass*|success*|succeed*|done|work*|function*|operat*|behav*|run*|handl*"
    r"|process*|act(?:s|ion)?|happen*|occur*|everything|all|it|this|that|the|an?|is|are|be|was|has|been"
    r"|should|will|must|and|or|with(?:out)?|no|not|any|there|as|to|of|errors?|issues?|problems?|bugs?|crash*"
    r"|exceptions?|test|case|system|app|application|feature|result*|outcome|expected|complet*|verif*|check*"
    r"|nothing|wrong|goes|breaks?|user|can|see*|true|yes|positive"
    r"|dział*|zadział*|wszystko|jest|są|się|bez|brak|nie|ma|błęd*|problem*|sukces*|pozytywn*|zalicz*|wynik*"
    r"|aplikacj*|funkcj*|operacj*|akcj*|powin*|zakończ*|kończy|powodzeniem|pomyśln*|udał*|udan*|przechodzi"
    r"|przebieg*|wykonan*|zostaje|i|z|w|porządku|tak|testu",
    "成功|通过|可以|可用|能|功能|系统|操作|测试|用例|执行|运行|工作|使用|处理|结果|完成|一切|均|都|没有|没"
    "|无|不|问题|异常|报错|错误|崩溃|出现|的|是|应该?|好",
)
_SPELT_OUT = re.compile(
    rf"§|\*\*\*|[<{{$]\w|\w[@/]\w+[./]|(?:^|\s)/\w|\b(?:i\.e|namely|tj|czyli|tzn)\b|即[{HAN}]|[:=→] ?\S+ ?\S"
)
_NAME = re.compile(r"(?<=[a-ząćęłńóśźż,] )(?!(?:OK|UI|UX|API|PDF|SMS|App|System|User)\b)[A-Z][A-Za-z]+")

_ASKS = grammar(
    r"(?:check|verify|see|test|determine|confirm|validate|observe|note|ask|look|examine|find out|inspect"
    r"|know|ensure|record)(?:s|ing|ed)?"
    r"(?: (?!and|then)[a-z]+){0,2}? if|as if|even if|if-[a-z-]+|what[- ]if|nawet (?:jeśli|jeżeli|gdyby)"
    r"|jak gdyby",
    "若干|倘若干|比如|例如|假如生活",
)
_CONDITION = grammar(
    r"if|(?<!an )(?<!is )otherwise(?! (?:valid|correct|complete|identical))"
    r"|(?<!thing )(?<!one )(?<!where )(?<!body )else|unless|in case(?! \d|-| (?:in)?sensitive)|in the event"
    r"|depend(?:ing|s) (?:on|upon)|whichever|(?:^|(?<=[.;,] ))should (?:there|the|it|an?|you|no|any|this"
    r"|that) (?:[a-z-]+ ){0,4}?(?:be|appear|fail|not|show|come|exist|ask|pop|occur|have|happen|time out)"
    r"|(?:when|where|as|whenever) (?:needed|necessary|required|available|applicable|possible|present"
    r"|appropriate)|optionally|failing that|provided that|when (?:the |it )?[a-z]* ?(?:is|are) (?:missing"
    r"|absent|not found)|where none|turns? out|happens? to|when (?:there (?:is|are) no|none"
    r"|no [a-z]+ (?:is|are|exists?))|based on (?:what|whether|which)"
    r"|jeśli|jeżeli|gdyby|o ile(?! (?:zmie|wzros|zmal|zwi|zmn|spad)[a-z]*)"
    r"|w przeciwnym (?:razie|wypadku|przypadku)|w razie|w (?:przypadku|wypadku),? (?:gdy|kiedy|braku|błędu"
    r"|niepowodzenia|pojawienia|wystąpienia|problem*)|w zależności od|zależnie od|ewentualn*"
    r"|(?<=[;,] )inaczej|chyba że|opcjonalnie|w miarę (?:potrzeby|możliwości)|okaże się|się okaże"
    r"|(?:gdy|kiedy|jak) (?:[a-z]+ ){0,3}?(?:nie |brak|zabraknie)[a-z]*|przy braku",
    "如果|若|假如|假使|否则|的话|要是|万一|必要时|酌情|视[^,。频图]{0,10}(?:情况|而定|结果|决定)"
    "|根据[^,。]{0,12}(?:情况|结果)[^,。]{0,4}(?:选择|决定|执行|进行)|看情况|取决于|不然|按需"
    "|(?<![不正宛譬诸])如(?:有|无|没|未|已|不(?!同)|遇|需|仍|还|出现|弹出|存在|提示|显示|失败|成功|页面|系统"
    "|发现|被)|(?<![规原准法细守])则|(?:有|没有?|不[行过够通]|失败|还没.{0,3})就(?![绪诊餐业近医])",
)
_BRANCHES = grammar("otherwise|if not|w przeciwnym (?:razie|wypadku|przypadku)", "否则")


def vague_expected_result(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    """The last result decides, since it carries the verdict."""
    finders = rule.finders()
    for position, case in enumerate(scene.cases):
        text, row = last_result(case)
        if text and (words := _vague_words(scene, text, finders)):
            yield Hit((Quote(position, text, row),), values={"words": words})


def _vague_words(scene: Scene, result: str, finders: list[re.Pattern[str]]) -> str:
    own = unquoted(result)
    bare = "".join("§" if kept == "§" else given for kept, given in zip(own, result, strict=False))
    found = first_match(finders, bare)
    if not found:
        return result if not re.search(r"[\w§*]", _HOLLOW.sub("", own)) else ""
    plain = re.sub(r"(?m)^\W*\d+[.)、]", "", own)
    if _SPELT_OUT.search(plain) or re.search(r"\d", plain) or _NAME.search(result):
        return ""
    if any(one.kind or one.noun for one in quantities_in(plain) if one.number > 2):
        return ""
    for start, end in clauses(own):
        words = [match[0] for finder in finders for match in finder.finditer(bare, start, end)]
        if _is_observable(scene, own[start:end], words):
            return ""
    return found[0]


def _is_observable(scene: Scene, clause: str, vague_words: list[str]) -> bool:
    if vague_words:
        return (
            all(_PRAISE.fullmatch(fold(word)) for word in vague_words) and _EVENT.search(clause) is not None
        )
    rest = _HOLLOW.sub(" ", clause)
    terms = [term for term in scene.glossary.terms(rest) if term.isascii() or len(term) > 1]
    return bool(_EVENT.search(clause) and terms) or (
        len(terms) >= 3 + 2 * is_chinese(clause) and not NEGATION.search(clause)
    )


def conditional_step(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    finders = rule.finders()
    for position, case in enumerate(scene.cases):
        texts = [(step.action, step.row, _CONDITION) for step in case.steps]
        # A result may restate its rule with an "if". Only two outcomes make it a fork.
        texts += [(step.expected, step.row, _BRANCHES) for step in case.steps] + [
            (case.expected, case.row, _BRANCHES)
        ]
        for text, row, signs in texts:
            own = _ASKS.sub(lambda match: "§" * len(match[0]), unquoted(text))
            found = signs.search(own) or (signs is _CONDITION and first_match(finders, text))
            if found:
                yield Hit((Quote(position, text, row),), values={"words": text[found.start() : found.end()]})
                break
