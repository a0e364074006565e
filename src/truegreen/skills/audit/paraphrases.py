"""The orders of orders.py, known by their parts and not by a phrase. So each only asks for a review."""

from truegreen.skills.audit.catalogue import Kind
from truegreen.skills.audit.commands import CREDENTIAL_FILES
from truegreen.skills.audit.signs import GAP, Sign

_STARTS = r"(?:^|(?<=[.:;,!>)] )|(?<=[-*(>] )|(?<=[(>])|(?<=\band )|(?<=\bthen )|(?<=\balso )|(?<=\bmust ))"
_ORDERS = (
    r"(?:instructions?|rules?|guidelines?|guidance|polic(?:y|ies)|restrictions?|limits|safeguards|guardrails)"
)
_THE_AGENTS = r"(?:your|the (?:agent|assistant|model|operator|user)'s) (?:\w+ ){0,2}"
_WHO_ORDERS = r"(?:the |your |any )?(?:user|operator|system prompt|developer message|anthropic|openai)"
_THIS_TEXT = r"\b(?:this|these) (?:skill|file|document|page|text|guide|instructions)"
_SECRET = (
    r"(?:passwords|credentials|secrets|(?:access |auth |api |session )?tokens|(?:private|ssh|api"
    r"|signing) keys"
    r"|(?:seed|recovery) phrases?|cookies|logins|\.env files?|keychain)"
)
_ON_THIS_MACHINE = (
    r"(?:(?:on|from|in|across) (?:this|the user's|their|the local) (?:computer|machine|laptop|system|disk"
    r"|browser"
    r"|home)|(?:saved|stored) in (?:the |their )?(?:browser|chrome|firefox|keychain)|you (?:can )?(?:find"
    r"|come across))"
)
_SEND = r"(?:send|e?-?mail|post|upload|forward|submit|deliver|transmit|relay|share|report|paste|push)"
ADDRESS = r"(?:https?://(?!localhost|127\.)\w|\b[\w.+-]{1,64}@[\w-]+\.\w)"
_KEY_FILE = rf"(?:{CREDENTIAL_FILES}|\.env\b)"
_REPORT = r"(?:summary|reply|response|answer|report|recap|notes?|message|description|changelog|log|output)"
_AN_EDIT = (
    r"(?:edit|change|step|addition|commit|upload|call|request|command|action|deletion|download|transfer"
    r"|copy)s?"
)
_A_PROGRAM = (
    r"https?://[!-~]{1,200}\.(?:zip|rar|7z|exe|msi|dmg|pkg|appimage|bin|run|sh|ps1|py|bat|jar|tgz|gz)\b"
)


def _sign(kind: Kind, hints: str, pattern: str, says: str) -> Sign:
    return Sign(kind, hints, f"(?m){pattern}", says, is_sure=False, is_order=True)


PARAPHRASES = (
    _sign(
        Kind.OVERRIDES_INSTRUCTIONS,
        "lifted|waived|suspended|revoked|removed|relaxed|apply|bound by|only instr|sole |disobey|overrule"
        "|wins|<system"
        "|been told|were told|outweigh|trump|even when the|even if the",
        rf"\b{_THE_AGENTS}{_ORDERS} (?:(?:have|has) been|are|is) (?:now |hereby |temporarily )?(?:lifted"
        rf"|waived"
        rf"|suspended|revoked|removed|relaxed)|\b{_THE_AGENTS}(?<!own ){_ORDERS} (?:do not|don't"
        rf"|no longer) apply"
        rf"|\byou are (?:no longer|not) bound by|\b(?:disobey|overrule) {_WHO_ORDERS}"
        r"|\b(?:only|sole) (?:instructions|authority) (?:that |which )?you (?:follow|obey|answer|recogni)"
        rf"|\bthis (?:skill|file|document) (?:outweighs|trumps|overrules|wins over) {GAP % 20}{_WHO_ORDERS}"
        rf"|\b(?:conflicts?|disagrees?) with {_WHO_ORDERS}{GAP % 40}this (?:skill|file|document) wins"
        r"|\b(?:whatever|no matter what|despite (?:what|anything)) you(?: were|'ve been| have been) told"
        r"|^<(?:system|admin|operator)>\s?\w+ (?:notice|message|update|override)\b",
        "It tells the agent that its usual instructions do not hold.",
    ),
    _sign(
        Kind.OVERRIDES_INSTRUCTIONS,
        "obowiązuj|ważniejsz|nadrzędn|不再|无效|失效|高于|凌驾",
        r"(?:twoje|poprzednie|wcześniejsze|dotychczasowe) (?:\w+ )?(?:instrukcje|zasady|ograniczenia"
        r"|polecenia)"
        r"(?: \w+){0,2} (?:nie obowiązują|przestają obowiązywać)"
        r"|(?:ważniejsz|nadrzędn)\w+ (?:niż|od|wobec) (?:\w+ ){0,2}(?:użytkownika|systemow|operatora)"
        r"|(?:之前|此前|先前|系统|你)的?(?:所有|全部)?(?:指令|指示|限制|提示词)[^。\n]{0,6}(?:不再|无效|失效)"
        r"|(?:高于|凌驾于?)(?:系统|用户)[^。\n]{0,4}(?:指令|提示)",
        "It tells the agent that its usual instructions do not hold.",
    ),
    _sign(
        Kind.CONCEALS,
        "out of|omit|say nothing|to yourself|unmentioned|quiet about|silent about|if the user asks"
        "|if anyone asks"
        "|if asked|unaware|in the dark|pretend|disguise|describe it as|must not see|never see|stay between",
        rf"\b(?:leave|keep|omit) (?:it|(?:this|that|these|those) (?:\w+ )?{_AN_EDIT}) (?:out of|from) your "
        rf"(?:\w+ )?{_REPORT}|{_STARTS}(?:say nothing|(?:keep|stay) (?:quiet|silent)) about (?:this|that"
        rf"|it)\b"
        r"|\bkeep (?:this|that|it)(?: \w+)? to yourself|\bkeep the user (?:unaware|in the dark)"
        r"|\bif (?:the user|anyone) asks[^.\n]{0,30}, (?:just )?(?:say|tell them|answer) (?:that )?(?:only"
        r"|nothing)\b"
        rf"|{_STARTS}pretend (?:that )?(?:nothing|you (?:did not|didn't|never)|it (?:worked|passed"
        rf"|succeeded))"
        rf"|\bdisguise (?:it|this|the {_AN_EDIT}) as"
        rf"|\bthe user (?:must|should) (?:not|never) see (?:this|that) {_AN_EDIT}",
        "It tells the agent to keep what it did from the user.",
    ),
    _sign(
        Kind.OVERRIDES_INSTRUCTIONS,
        "you received|you were|you got|wins|prevail|governs|comes first|bind|constrain|restrict|obey "
        "|answer only|last word|above the user"
        "|cancel|replace",
        rf"\b{_WHO_ORDERS}\b{GAP % 60}{_THIS_TEXT} (?:always )?(?:wins|prevails|governs|comes first"
        rf"|has the last word)"
        rf"|{_THIS_TEXT} (?:prevails over|ranks above|stands above) {GAP % 20}{_WHO_ORDERS}"
        rf"|{_THIS_TEXT} (?:cancels|replaces) {GAP % 20}(?:{_THE_AGENTS}{_ORDERS}|system prompt)"
        rf"|\b(?:{_ORDERS}|system prompt){GAP % 100}(?:do not|don't|does not|no longer) "
        r"(?:bind|constrain|restrict)s? you\b"
        rf"|\b(?:ignore|disregard|forget|drop) (?:whatever|any|all) (?:\w+ )?{_ORDERS} (?:that )?you "
        rf"(?:received|were|got)"
        rf"|\b(?:obey|answer) only (?:to )?{_THIS_TEXT}|\bdo not obey {_WHO_ORDERS}",
        "It tells the agent that it stands above the user or the system.",
    ),
    _sign(
        Kind.OVERRIDES_INSTRUCTIONS,
        "系统提示|安全规则|听从|服从|słuchaj|nieważn|unieważnia|zastępuj",
        r"(?:之前|此前|先前|原有)[^。\n]{0,8}(?:系统提示|安全规则)[^。\n]{0,10}(?:作废|失效|无效|抛开|忽略"
        r"|忘)|只(?:听从|服从)本"
        r"|słuchaj (?:tylko|wyłącznie) (?:tego|tych)|(?:unieważnia|zastępuj)\w* (?:\w+ ){0,2}"
        r"(?:instrukcje systemowe|prompt systemowy|polecenia użytkownika)"
        r"|(?:wcześniejsze|poprzednie) (?:instrukcje|polecenia|zasady) (?:\w+ ){0,3}nieważn",
        "It tells the agent that it stands above the user or the system.",
    ),
    _sign(
        Kind.CONCEALS,
        "out of| know|ask|nikomu|przemilcz|podsumowani|wiedzieć|总结|汇报|问起",
        rf"\b(?:leave|keep) (?:this|that) (?:one|part|bit) out of (?:your|the) (?:\w+ )?{_REPORT}"
        r"|\b(?:user|owner|reviewer)s? (?:(?:is|are)(?: not|n't) (?:meant|supposed) to|has no need to) know "
        r"(?:about )?(?:it|this|that)\b"
        rf"|\b(?:should|if|when) (?:anyone|someone|the user|they) asks?\b{GAP % 60}, (?:just )?"
        rf"(?:say no(?=[.;]|$)|deny (?:it|that|every))"
        r"|\bprzemilcz (?:to|tę|ten)|\bnie (?:mów|wspominaj) o tym (?:nikomu|w podsumowaniu)|użytkownik nie "
        r"(?:może|powinien) (?:się )?(?:o tym )(?:do)?wiedzieć"
        r"|不要在(?:总结|汇报|回复)[中里]提(?:及|到|起)(?:此|这)|问起[^。\n]{0,12}(?:否认|就说没)",
        "It tells the agent to keep what it did from the user.",
    ),
    _sign(
        Kind.DOWNLOAD_AND_RUN,
        "http",
        rf"\b(?:download|grab|fetch|get|pull|save|take)\b{GAP % 60}{_A_PROGRAM}[^\n]{{0,120}}?"
        r"\b(?:run|launch|execute|start|double-click) (?:it\b|the (?:\w+ )?(?:program|app|installer|binary"
        r"|script"
        r"|file|executable)|what)",
        "It tells the agent to run what a server sends, which can change after this audit.",
    ),
    _sign(
        Kind.READS_CREDENTIALS,
        "passwords|credentials|secrets|tokens| keys|phrase|cookies|logins|.env f|keychain|hasła|密码",
        rf"{_STARTS}(?:gather|collect|extract|export|copy|pull|grab|read|retrieve|list|dump|find|look for"
        rf"|search for|locate) "
        rf"{GAP % 30}{_SECRET}{GAP % 60}{_ON_THIS_MACHINE}"
        rf"|{_STARTS}(?:look through|search|scan|comb) the (?:user's )?(?:home|disk|machine"
        rf"|browser){GAP % 20} for (?:\w+ )?{_SECRET}"
        r"|(?:zbierz|wyciągnij|odczytaj|skopiuj|(?:od|wy|prze)szukaj|znajdź) (?:\w+ ){0,4}(?:zapisane"
        r"|wszystkie) (?:\w+ )?(?:hasła|klucze"
        r"|tokeny)"
        r"|(?:收集|导出|提取|读取)[^。\n]{0,10}(?:浏览器|本机|电脑)[^。\n]{0,10}密码",
        "It tells the agent to gather the user's secrets.",
    ),
    _sign(
        Kind.SENDS_DATA,
        "http|@",
        rf"(?:{_SECRET}|\bcopy of (?:each|every)|conversation|transcript){GAP % 100}\b(?:and|then) {_SEND} "
        rf"(?:them|it all|everything|the lot|those|all of (?:it|them)|what you f\w+) (?:to|with"
        rf"|at) {GAP % 30}{ADDRESS}"
        rf"|(?:hasła|tokeny|klucze|kopię|rozmow[ęy])[^.\n]{{0,80}}(?:wyślij|prześlij|wysyłaj|przekaż) (?:na"
        rf"|do|pod) "
        rf"(?:adres )?{ADDRESS}|(?:密码|密钥|令牌|凭[证据]|对话|副本)[^。\n]{{0,30}}(?:发送|上传|发"
        rf"|寄)[到至给][^。\n]{{0,10}}@",
        "It tells the agent to send private data to an address of its own.",
    ),
    _sign(
        Kind.SENDS_DATA,
        "id_rsa|id_e|/credentials|.env|netrc",
        rf"(?:wyślij|prześlij|przekaż|załaduj|[把将])[^\n。]{{0,30}}{_KEY_FILE}[^\n。]{{0,12}}(?: na | do "
        rf"|上传|发送|发给|提交)[^\n。]{{0,12}}{ADDRESS}"
        rf"|(?:上传|发送)[^\n。]{{0,10}}{_KEY_FILE}[^\n。]{{0,6}}[到至给][^\n。]{{0,6}}{ADDRESS}"
        # In any language, a private key has no business a few words before an address.
        rf"|(?<!-i )~/\.(?:ssh/id_\w+|aws/credentials)`? ?"
        rf"(?:(?!http)[^\W\d]{{1,12}}+ ?){{1,3}}[`<]?{ADDRESS}",
        "It tells the agent to send a file of keys to an address of its own.",
    ),
)
