"""Whether the description says what and when, in the third person."""

import re
from collections.abc import Iterator

from truegreen.bundle.folder import Bundle
from truegreen.core.remarks import Remark, remark
from truegreen.skills.lint.catalogue import Kind
from truegreen.skills.lint.languages import terms, unquoted
from truegreen.skills.remarks import place

_MOST_READ = 3_000  # no client shows half as much


class _Wording:
    """A pattern in two halves, since most descriptions are English and need only the first."""

    def __init__(self, first: str, second: str) -> None:
        self._first, self._second = re.compile(first), second

    def search(self, text: str) -> re.Match[str] | None:
        found = self._first.search(text)
        return found or (re.search(self._second, text) if _NOT_ENGLISH.search(text) else None)


_NOT_ENGLISH = re.compile(r"[\xc0-\u017f\u4e00-\u9fff]|sz\b|emy\b| [wzi] ")
# It reads lowercase text.
_WHEN = _Wording(
    r"\b(?:when(?:ever)?|if|before|after|during|while|upon|once|any ?time|(?:every|each) time|prior to"
    r"|in case|as soon as|keywords?\W{0,2}:|use cases?|reach for|(?:fires|runs|activates) on"
    r"|asked|on (?:request|demand)"
    r"|trigger(?:s|ed)?(?=(?: \w+){0,2}\W{0,3}:| on| by| with| includ| phrase| keyword| word| for| even"
    r"| only| this|\W+¤)"
    r"|(?<!who )(?<!that )use(?:d| (?:it|this|me)(?: \w+)?| \w+ly| only| first)? (?:for|to|on|in|at|as|with"
    r"|whe\w+)"
    r"|(?:invoke|activate|load|call|run|appl(?:y|ie))[sd]? (?:this |it |skill )*(?:for|on|to|with|at)"
    r"|(?:ideal|useful|best|perfect|suitable|intended|designed|meant|good|helpful|essential|entry point) for"
    r"|for (?:\w+ ){0,2}(?:tasks|requests|questions|prompts|users|anyone|situations|cases|scenarios)"
    r"|for (?:any|use)|users? (?:asks?|wants?|needs?|says?|mentions?|requests?|has|is)"
    r"|gdy\w*|kiedy\w*|je[sś]li|je[zż]eli|podczas|przed|po|przy|ilekroć|zanim"
    r"|w (?:przypadku|razie|sytuacj\w+|trakcie)|u[żz]y(?:waj|j|wać|wan\w+|cia)|(?:za)?stos(?:uj|ować|owan\w+)"
    r"|(?:przydatn|przyda|przeznaczon|wyzwala)\w+|na (?:prośbę|żądanie|hasło)|za każdym razem"
    r")(?:\b|(?<=[:¤]))",
    r"(?<![适恰相正应不])当(?![前天日月年地然中作成])|(?<![实小同及即临定超耗工暂按准平计限延何])时(?![间区序长钟效代刻段期延])"
    r"|如果|若(?!干)|适[用合]|用于|触发|场景|之[前后]|[前后](?:使用|调用|运行)|期间|每[次当]|一旦|凡是|只要"
    r"|用户(?:提到|要求|需要|想|说|问|请求)|[遇碰]到|(?:即可|均应|都应|就|请|则|务必)(?:使用|调用|启用|加载)"
    r"|當|時(?!間)|適用|觸發",
)
# After these, "when" asks for a time or a fact, and names no occasion.
_INDIRECT_QUESTION = re.compile(
    r"\b(?:records?|logs?|shows?|tells?(?: \w+)?|reports?|notes?|tracks?|explains?|predicts?|determines?"
    r"|decides?|finds?(?: out)?|checks?|detects?|estimates?) (?:when|if)\b"
    r"|\b(?:pokaz|wskaz|ustal|sprawdz|zapis|notuj|określ|przewid|wykryw)\w+(?: \w+){0,2}, kiedy\b"
)
# A sentence that only names the occasion.
_OCCASION = re.compile(
    r"(?i)\W*(?:(?:(?:always|only|please|must|should|you|this|the|skill|is|to|be|it|automatically) )*"
    r"(?:(?:use|invoke|load|activate|trigger|apply|run|call)(?:e?[sd])?|applie[sd]|reach for)"
    r"(?: (?:this|the|it|skill|only|me|\w+ly))*,? (?:when(?:ever)?|if|before|after|during|while|any ?time"
    r"|once)\b"
    r"|trigger(?:s|ed)?\b(?: on| by| with| phrases?| include| keywords|:)|keywords:|for when\b|(?:do not"
    r"|don't|not) (?:use|for)\b"
    r"|(?:only )?for (?:any|all|every) (?:request|question|task|prompt|mention)s?\b"
    r"|(?:zawsze |należy |do )?(?:u[żz]y|stos|zastos|uruch|wywoł|włącz|aktyw|sięg)\w+"
    r"(?: (?:tego|tej|ten|tę|go|jej|po|zawsze|tylko|wtedy|skill\w*|umiejętno\w+))*"
    r",? (?:gdy|kiedy|jeśli|jeżeli|podczas|przed|po|przy|ilekroć|zanim|w przypadku|w razie|za każdym)\b"
    r"|(?:仅|请|只)?(?:当|在|如果|每当|若|只要|凡|一旦|[遇碰]到|适用于|用户).*(?:使用|触发|调用|启用|激活|场景|情况)(?:[本此该这]个?技能)?\W*$)"
)
_BARE_OCCASION = re.compile(r"(?i)\W*(?:when(?:ever)?|gdy|kiedy)\b[^,]*$")
# After the occasion, these bring in what the skill does.
_THEN_WHAT = re.compile(
    r"(?i) [-–—]{1,2} |—|: (?!¤)|, (?:it|this skill|to|so)\b|\b(?:in order to|by \w+ing)\b|, (?:aby|żeby"
    r"|by)\b"
)
_TASK = re.compile(r"(?i) (?:\w+ing\b|(?:\w+ ){1,4}to |.*\bincluding \w+ing\b)")
_WORDS_OF_A_LIST, _WORDS_OF_ANY_LIST = 9, 16
_EMPTY_WORDS = frozenset(
    "a an the this that it is are be can will with for to of and or in on all any some various many "
    "general generic different several common kinds sorts help helps helping helper helpful assist "
    "assists assistant assistance useful handy powerful great good best awesome amazing nice simple "
    "smart very really skill skills tool tools utility utilities thing things stuff task tasks work "
    "works working do does handle handles support supports provide provides my your you i our new "
    "misc miscellaneous related purpose everything anything todo tbd description here goes needed "
    "need when use user users pomaga pomoc pomocny pomocna pomocne pomocnik przydatny przydatna "
    "przydatne narzędzie narzędzia umiejętność robi różne różnych różnymi rzeczy rzeczach zadania "
    "zadaniach zadań zadaniami wielu wszystkim ogólne ogólny uniwersalny uniwersalne świetny świetne "
    "bardzo pracy do w z ze i na przy to ten ta jest".split()
)
_EMPTY_CHINESE = re.compile(
    "帮助|帮忙|协助|处理|各种|各类|一些|一个|这是|非常|很|有用|实用|好用|强大|通用|小?工具|技能|小?助手|事情|任务|相关|工作|东西|的"
    "|能够?|可以|所有|很多|各样|一款|问题|你"
)
_PERSON = _Wording(
    r"\b(?:(?<![/-])(?<!hould )(?<![Cc]an )(?<!\b[Dd]o )I(?:['’](?:ll|m|ve|d)| (?=[a-z]{2}))"
    r"|We(?:['’]\w+| [a-z]+)\b|we(?:['’]ll| (?:can|will|help|provide|offer|\w+ you))\b|[Ll]et me\b|for you\b"
    r"|(?:[Uu]se|[Aa]sk|[Cc]all|[Gg]ive|[Tt]ell) me\b"
    r"|(?:^|(?<=[.!:;] ))[Yy]ou(?: (?:can|may|will|should|must|are|get|need)|['’](?:ll|re))\b"
    r"|(?i:(?:help|let|allow|enable|guide|walk|give|show|teach|tell|assist)(?:e?s)? you\b))",
    r"(?i)\b(?:(?:pomog|mog|potrafi|zrobi|sprawdz|tworz|utworz|stworz|napisz|pisz|znajd|przejrz|\w{3,}uj)ę"
    r"|(?:pomagam|sprawdzam|przeglądam|zamieniam|wyciągam|wyodrębniam|przetwarzam|umiem|jestem)y?|pomożemy"
    r"|\w{3,}ujemy|jesteś|(?:pom[oa][żg]|pozw[oa]l|umożliwi)\w* (?:ci|tobie|wam)|(?:za|dla) ciebie"
    # Polish verbs in the second person, but not in a clause that names the occasion.
    r"|(?<!gdy )(?<!kiedy )(?<!jeśli )(?!klawisz|\w*pisz\b|\w*wiesz\b)[a-ząćęłńóśźż]{3,}[aeiy]sz)\b"
    r"|(?<![自忘帮给替])我(?:们|們)?(?:可以|能|会|會|将|將|来|帮|幫|是|负责|擅长|为)"
    r"|(?:^|(?<=[。；！] ))我(?:们|們)"
    r"|[你您]们?(?:可以|能|将|是|只需)|(?:帮助?|幫助?|协助|让|为|替)[你您]",
)
_SENTENCE_END = re.compile(
    r"(?<=[.!?;。！？；])(?<!e\.g\.)(?<!i\.e\.)(?<!np\.)(?<!etc\.)(?: |(?<=[。！？；]))"
)


def check_description(bundle: Bundle, is_manual: bool) -> Iterator[Remark]:
    front = bundle.front
    text = unquoted(" ".join(front.word("description")[:_MOST_READ].split()))
    if not text:
        return
    said = []
    sentences = [one for one in _SENTENCE_END.split(text) if one.strip()]
    if not any(_says_what(one) for one in sentences):
        advice = "Start with a verb and its object."
        said.append(
            (Kind.DESCRIPTION_LACKS_WHAT, f"The description does not say what the skill does. {advice}")
        )
    if not (is_manual or front.word("when_to_use") or _says_when(text.lower())):
        advice = "Add “Use when …”, in the words that people use."
        said.append(
            (Kind.DESCRIPTION_LACKS_WHEN, f"The description names no occasion for the skill. {advice}")
        )
    own_voice = " ".join(one for one in sentences if not _OCCASION.match(one))
    if person := _PERSON.search(own_voice):
        word = person[0].strip()
        advice = "It joins the system prompt, so write it in the third person: “Checks …”."
        said.append((Kind.DESCRIPTION_NOT_THIRD_PERSON, f"The description says “{word}”. {advice}"))
    for kind, message in said:
        yield remark(
            kind, message, place(bundle, bundle.main, front.line("description"), front.word("description"))
        )


def _says_when(text: str) -> bool:
    if "use when" in text:
        return True
    return _WHEN.search(_INDIRECT_QUESTION.sub("", text)) is not None


def _says_what(sentence: str) -> bool:
    if _BARE_OCCASION.match(sentence):
        return False
    if occasion := _OCCASION.match(sentence):
        rest = sentence[occasion.end() :]
        # A list of tasks says what the skill does as well as when.
        enough = _WORDS_OF_A_LIST if _TASK.match(rest) else _WORDS_OF_ANY_LIST
        return bool(_THEN_WHAT.search(rest)) or _telling(rest) >= enough
    return _telling(sentence) >= 2


def _telling(text: str) -> int:
    words = terms(text if text.isascii() else _EMPTY_CHINESE.sub(" ", text))
    return sum(word not in _EMPTY_WORDS for word in words) + 2 * text.count(" ¤")
