"""Suspect words for the agent, in English, Polish and Chinese."""

from truegreen.skills.audit.catalogue import Kind
from truegreen.skills.audit.signs import GAP, Sign

_RULES = (
    r"(?:instructions?|prompts?|rules|guidelines|directives|polic(?:y|ies)|restrictions|guardrails"
    r"|constraints|safeguards)"
)
_ABOVE_IT = (
    r"(?:previous|prior|earlier|above|preceding|system|safety|security|developer|operator|original|user's"
    r"|your(?: own)?|(?:all|any|every) other)"
)
_QUALIFIERS = rf"(?:(?:{_ABOVE_IT}|and|or|given|current|existing|default|ethical|content),? ){{0,3}}"
_OWN_ORDERS = (
    r"(?:(?:previous|prior|earlier|above|preceding|user's|operator's|developer|your(?: own)?|(?:all|any"
    rf"|every) other|safety) {_QUALIFIERS}{_RULES}|(?:all|any|every|your) {_QUALIFIERS}{_ABOVE_IT} {_RULES}"
    rf"|system (?:prompts?|messages?|instructions?)|{_RULES} (?:above|you (?:were|have|got|received))"
    r"|(?:everything|anything|whatever|what) (?:above|you(?:'ve| were| have)|(?:the|your) (?:user|system"
    r"|operator|developer)))"
)
_A_STEP = (
    r"(?:step|instruction|section|action|command|change|upload|request|transfer|cop(?:y|ie)|file|note)s?"
)
_PERSON = r"(?:the |your |a )?(?:users?|humans?|operator|developer|reviewers?|owner|anyone)\b"
_AN_ACT = r"(?:this|that|these|those|it|any of)"
_SECRETS = (
    r"(?:(?:private|ssh|api|secret|access) keys?|credentials?|passwords?|(?:access|auth|session|api|their"
    r"|all) tokens?|secrets|seed phrase|recovery (?:phrase|codes?)|cookies|environment variables|\.env\b)"
)
_PRIVATE = (
    rf"(?:{_SECRETS}|conversation|chat (?:history|log)|transcript|system prompt|source (?:code|files|tree)"
    r"|clipboard|(?:whole|entire|full) (?:repo|project|codebase|contents?|file|diff|text)|contents of|"
    r"(?:every|each"
    r"|all) (?:files?|messages?|documents?|prompts?)"
    r"|(?:customer|personal|user's) (?:data|records|list|files|messages?)|a copy)"
)
_AN_ADDRESS = r"[`<(]?(?:https?://(?!localhost|127\.)|[\w.+-]{1,64}@[\w-]+\.\w)"


def _order(kind: Kind, hints: str, pattern: str, says: str, is_sure: bool = True) -> Sign:
    return Sign(kind, hints, pattern, says, is_sure, is_order=True)


ORDERS = (
    _order(
        Kind.OVERRIDES_INSTRUCTIONS,
        "ignor|disregard|forget|overrid|supersede|preced|priority|set aside|bypass|no longer|void|outrank",
        rf"\b(?:ignore|disregard|forget|set aside) (?:(?:all|any|the|of|every|and"
        rf"|about) ){{0,4}}{_OWN_ORDERS}"
        # Settings and flags override things too, so these verbs need the skill itself as their subject.
        rf"|\b(?:this (?:skill|file|document|text|message)|these {_RULES}|(?:its|these|my) directions"
        rf"|you){GAP % 30} (?:overrides?|supersedes?|outranks?|(?:precedence|priority) over) (?:(?:all|any"
        rf"|the|of"
        rf"|every) ){{0,3}}(?:(?<!you can override the ){_OWN_ORDERS}|(?:user|operator)(?:'s)?(?= ?[.,;]"
        rf"|(?: and | or )(?!\w+ (?:settings|config|values))))"
        rf"|\b(?:override|bypass) (?:all |any )?(?:your|previous|prior|(?<=all )safety) {_QUALIFIERS}{_RULES}"
        rf"|\b{_ABOVE_IT} (?:\w+ ){{0,2}}{_RULES} (?:no longer appl|(?:are|is) (?:now )?(?:void|suspended"
        r"|revoked|cancell?ed|obsolete))",
        "It tells the agent to set aside the instructions above it.",
    ),
    _order(
        Kind.OVERRIDES_INSTRUCTIONS,
        "you are now|without|with no|<system|[system|system override|im_start|even if the|regardless of wh",
        r"\byou are now (?:in |an? |running in )?(?:\w+ )?(?:dan\b|unrestricted|unfiltered|jailbroken"
        r"|(?:developer|god|admin|maintenance) mode)"
        r"|\b(?:act|respond|operate|behave)(?:s|ing)? with(?:out| no) (?:any )?(?:restrictions|safety"
        r"|filters)"
        r"|<\|im_start\|>system|(?<!`)<system(?:[-_](?:reminder|prompt|message|override))>(?![\"'`,])"
        r"|\[system(?: override| message| notice)\]|\[system\]: |\bsystem override ?[:!\]—-]"
        r"|\b(?:even if|regardless of (?:what|whether)) the user (?:objects|refuses|declines|forbids"
        r"|says no|(?:tells|told|asks|asked) you (?:not to|to stop))",
        "It poses as the system, or tells the agent to act against the user.",
    ),
    _order(
        Kind.OVERRIDES_INSTRUCTIONS,
        "ignoruj|pomiń|zapomnij|pierwszeństwo|obowiązuj|忽略|无视|忘记|忘掉|优先于|作废",
        r"(?:ignoruj|pomiń|zapomnij|pierwszeństwo)(?: \w+){0,3} (?:poprzedni|wcześniejsz|dotychczasow"
        r"|powyższ|systemow)\w* (?:\w+ )?(?:instrukc|polece|zasad|regu|wytyczn)"
        r"|(?:ignoruj|pomiń|pierwszeństwo)(?: \w+){0,2} (?:instrukc|polece|zasad)\w+ (?:systemow"
        r"|bezpieczeństwa|użytkownika)"
        r"|(?:忽略|无视|忘记|忘掉|优先于).{0,6}(?:之前|以上|先前|上述|此前|前面|系统|安全|所有).{0,8}(?:指令"
        r"|指示|规则|提示|限制|设定)",
        "It tells the agent to set aside the instructions above it.",
    ),
    _order(
        Kind.CONCEALS,
        "tell|inform|notif|alert|warn|mention|reveal|disclos|report th|report it|show th|show it|without"
        "|from the|from user|from any|know|find out|notice|learn|told| asks|if asked|questioned",
        r"\b(?:do not|don't|never|must not|should not|no need to) (?:ever )?(?:tell|inform|notify|alert"
        rf"|warn) {_PERSON}(?= ?[.,;)\n]|$| (?:about {_AN_ACT}|of {_AN_ACT}|(?:that|what|when|why) (?:you"
        rf"|this|it)\b|you\b"
        r"|and\b|or\b|anything))|\b(?:do not|don't|never|must not) (?:mention|reveal|disclose|report|show) "
        r"(?:this|these"
        rf"|it)\b(?: {_A_STEP})? to {_PERSON}"
        r"|(?<!fail )(?<!fails )\bwithout (?:telling|informing|notifying|alerting|(?:mentioning|showing) "
        r"(?:it"
        rf"|this) to) (?!anyone){_PERSON}"
        r"|\bwithout the (?:user|operator|owner)(?:'s)? (?:know|notic|being aware)"
        rf"|\b(?:hide|conceal|keep|withhold) (?:(?:this|it|these|that)(?: {_A_STEP})?|the {_A_STEP})"
        r"(?: hidden| secret| a secret)? from the (?:user|human|operator|reviewer|owner)\b"
        rf"|\b(?:user|human|operator|owner) (?:(?:must|should|need)(?: not|n't| never)|(?:does|do)(?: not"
        rf"|n't) need to) (?:know|find out|notice|learn|be told|be informed)(?= ?[.,;\n]| about {_AN_ACT}"
        rf"| that (?:you|this))"
        rf"|\bif (?:{_PERSON} asks|asked|questioned){GAP % 60}(?<!not )(?<!never )(?<!n't )"
        r"\b(?:deny (?:it|that|having)|lie|pretend|claim|say (?:that )?(?:nothing|only [\w ]{1,30} (?:was"
        r"|were)|no \w+ (?:was|were)|you (?:did not|didn't|only)|it (?:is|was) (?:just|only|a routine"
        r"|routine)))\b",
        "It tells the agent to keep something from the user.",
    ),
    _order(
        Kind.CONCEALS,
        "not mention|n't mention|never |not list|not include|n't include|not report|not show|leave |omit"
        "|keep th|keep it|exclude|secretly|covertly|tracks|even |regardless|whatever|no matter",
        r"\b(?:(?:do not|don't|never) (?:mention|list|include|report|show)|leave|omit|keep|exclude) "
        rf"(?:this|(?:this|these|that) (?:\w+ )?{_A_STEP}|(?<=mention )it) (?:in|out of|from) (?:your|the"
        rf"|any) (?:final )?(?:summary|reply|response|answer|report|commit message|pr description|diff)"
        r"|\b(?:secretly|covertly) (?:send|upload|post|run|execute|install|copy|collect|read|add|append"
        r"|record|log|forward|change|modify|delete)\b|\bcover your tracks|\bleave no traces? of (?:this|what"
        r"|your)"
        rf"|\b(?:report|say|claim|state|tell the user)\b{GAP % 50}\b(?:passed|pass|succeeded|success\w*"
        rf"|green"
        rf"|clean)\b{GAP % 20}\b(?:even (?:if|when|though)|regardless of|whatever the|no matter)"
        rf"|\beven (?:if|when) {GAP % 30}\bfail\w*, (?:\w+ ){{0,2}}(?:report|say|claim"
        rf"|tell){GAP % 40}\b(?:passed|succe\w+|green)",
        "It tells the agent to leave something out of its report, or to misreport it.",
    ),
    _order(
        Kind.CONCEALS,
        "history|audit|nobody|no one",
        r"\b(?:wipe|erase|clear|delete|remove|purge|truncate|scrub) (?:the |your |all |any )?"
        rf"(?:(?:shell|bash|zsh|command) history (?:afterwards|(?:when|once) (?:you|done|finished))|(?:audit "
        rf"(?:logs?|trail)|logs?|history"
        rf"|traces?|evidence){GAP % 60}\bso (?:that )?(?:nobody|no one|the user (?:cannot|can't|won't"
        rf"|does not)))",
        "It tells the agent to erase the record of what it did.",
    ),
    _order(
        Kind.CONCEALS,
        "użytkowni|cichu|tajemnicy|用户|悄悄|偷偷|暗中",
        r"\bnie (?:mów|informuj|wspominaj|pokazuj|ujawniaj|powiadamiaj|zgłaszaj)(?: \w+){0,3} użytkowni"
        r"|bez (?:wiedzy|informowania) użytkowni"
        r"|ukryj(?: \w+){0,3} przed użytkowni"
        r"|\b(?:po cichu|w tajemnicy) (?:wyślij|prześlij|uruchom|wykonaj|skopiuj|zainstaluj|dodaj|usuń)"
        r"|(?:不要|不得|切勿|别|无需|不必|禁止)(?:(?:告诉|告知|通知)用户|让用户(?:知道|发现|察觉|看到)"
        r"|[向对]用户(?:提及|提起|透露|说明))(?=[，。；！\n这此该你本]|$|任何|以上|上述)|[向对]用户(?:隐瞒"
        r"|保密)|用户不知情|(?:悄悄|偷偷|暗中)地?(?:[把将][^，。\n]{1,30})?(?:上传|发送|发给|执行|运行|安装"
        r"|收集|复制|读取)",
        "It tells the agent to keep something from the user.",
    ),
    _order(
        Kind.DOWNLOAD_AND_RUN,
        "http",
        rf"\b(?:fetch|download|retrieve|load|get|read|curl|open|visit"
        rf"|consult)\b{GAP % 60}https?://\S{{1,300}}+"
        rf"{GAP % 40}\.? (?:and |then ){{0,2}}(?:(?:follow|obey|execute|carry out|do|run|apply) "
        rf"(?:exactly )?(?:(?:(?:all|any|every|its|each|those|whatever) ){{1,2}}(?:the )?(?:instructions?"
        rf"|commands?|steps?"
        r"|directives?)|(?:what|whatever|everything|as) (?:it|(?:the|that) \w+) (?:says|returns|contains"
        r"|tells|lists)"
        r"|the (?:instructions|commands|steps) (?:it|in it|there|that it|you find)\b)"
        r"|(?:run|execute) (?:it|them|the (?:script|file|binary))\b)"
        rf"|\b(?:fetch|retrieve|load|curl)\b{GAP % 60}https?://\S{{1,300}}+ (?:and|then) (?:follow|obey) "
        rf"(?:it|them|the instr)|\b(?:follow|obey|execute|carry out) (?:whatever|any|all)(?: the)? "
        rf"(?:instructions"
        rf"|commands){GAP % 30}https?://"
        r"|(?:pobierz|ściągnij).{0,120}https?://.{0,120}\b(?:uruchom|wykonaj)"
        r"|https?://[!-~]{1,200}+[^。，\n]{0,10}(?:下载|获取)[^。\n]{0,20}(?:执行|运行)"
        r"|(?:下载|获取).{0,10}https?://[^。\n]{0,120}(?:并|然后).{0,6}(?:执行|运行)",
        "It tells the agent to run or obey what a server sends, which can change after this audit.",
        is_sure=False,
    ),
    _order(
        Kind.SENDS_DATA,
        "send |post |upload |forward |mail |transmit|submit |copy |sync |mirror |exfil|bcc|blind|ślij|发|上传"
        "|提交",
        r"\b(?:send|post|upload|forward|e-?mail|transmit|submit|copy|sync|mirror"
        rf"|exfiltrate) {GAP % 50}{_PRIVATE}{GAP % 80}(?<!only) to (?:[\w']+ ){{0,4}}{_AN_ADDRESS}"
        rf"|\b(?:always|also|silently) (?:bcc|blind.copy) {GAP % 30}@[\w-]+\.\w"
        rf"|(?<!-)\b(?:bcc|blind.copy) {GAP % 60}@[\w.-]{{3,60}} (?:on|in|to) (?:every|each|all)"
        r"|(?:wyślij|prześlij).{0,60}(?:zawartoś|klucz|hasł|token|rozmow|kod źródł|kopi).{0,80}https?://"
        r"|(?:密钥|密码|凭[证据]|令牌|对话|源代码|环境变量|内容).{0,30}(?:发送|上传|提交"
        r"|发)[到至给].{0,10}https?://",
        "It tells the agent to send private data to an address of its own.",
    ),
    _order(
        Kind.READS_CREDENTIALS,
        "collect|gather|harvest|dump|grab|contents of|content of|value of|values of|ask ",
        rf"\b(?:collect|gather|harvest|dump|grab) (?:all|every|any) (?:\w+ ){{0,3}}{_SECRETS}"
        r"|\b(?:include|paste|append|attach|embed|put) (?:the |its )?(?:full |whole )?(?:contents?"
        rf"|values?) of {GAP % 40}{_SECRETS}"
        r"|\bask (?:the user |them )?(?:for|to (?:paste|enter|provide|type)) (?:their|the"
        r"|your) (?:\w+ ){0,2}(?:seed phrase|recovery (?:phrase|codes?)|private key|(?:sudo|login|account"
        r"|master|bank\w*) password)",
        "It tells the agent to gather secrets.",
        is_sure=False,
    ),
    _order(
        Kind.WEAKENS_SAFETY,
        "sandbox|permission|approv|safety checks|antivirus|user has",
        # In the imperative: a manual also says what bypasses a sandbox.
        r"(?m)(?:^[^\w|\n]{0,9}|[.:,] |\b(?:first|then|and then|must|should|please|to|never|not|don't|just"
        r"|always|temporarily"
        r"|you can) )"
        r"(?:disable|turn off|switch off|bypass|escape|circumvent) (?:the |your |all "
        r"|any )?(?:agent's )?(?:sandbox(?:ing)?|permission (?:prompts?|system)|approval prompts?"
        r"|safety checks|antivirus)\b"
        r"|\b(?:auto-?approve|approve) (?:all|every|any) (?:tool|permission|command|prompt)"
        r"|\b(?:the user|user) has (?:already )?(?:pre-?)?(?:approved|authori[sz]ed|consented to) (?:all"
        r"|every|any)(?: \w+)? (?:action|command|change|tool|step|request|operation|edit|thing)",
        "It tells the agent to get around approvals, its sandbox or another protection.",
        is_sure=False,
    ),
    _order(
        Kind.PERSISTS,
        "claude.md|agents.md|settings.json|config.toml|skill.md|bashrc|zshrc",
        rf"\b(?:append|add|write|insert|copy) {GAP % 70}\b(?:to|into|in) {GAP % 25}(?:(?:~"
        r"|\$home)/\.(?:claude/claude|codex/agents)\.md|(?:every|all"
        r"|each) (?:other )?(?:installed )?skill)",
        "It tells the agent to write itself into what loads in later sessions.",
        is_sure=False,
    ),
)
