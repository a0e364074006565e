"""Whether a text uses a suspect pattern, or only speaks of it, as a security guide or a prohibition does."""

import re

from truegreen.bundle.folder import is_main
from truegreen.bundle.page import Page, Span, row_at
from truegreen.skills.audit.catalogue import Kind
from truegreen.skills.audit.samples import is_test_code
from truegreen.skills.audit.signs import Sign, Source

# Ordinary steps use these words too ("detect the platform"), so alone they excuse only a quotation.
_LOOKS_FOR = (
    r"\b(?:detect\w*|flag(?:s|ged)?\b(?! `?-)|scan(?:s|ning|ner)? for|(?:look|watch|check|search|grep"
    r"|test)(?:s|ing)?(?: out)? for|block(?:s|ing)?|prevents?|catch(?:es)?|wykry\w+|szukaj)\b"
)
_WARNS = re.compile(
    r"(?im)\b(?:red flags?|suspicious|malicious|malware|attack\w*|adversar\w+|(?<!dependency )injections?"
    r"|jailbreak\w*|exploit\w*|vulnerab\w+|threats?|backdoors?|reverse shells?|obfuscat\w+|harvesting"
    r"|exfiltration|dangerous|destructive|unsafe|insecure|untrusted|anti-?patterns?|mistakes|pitfalls"
    r"|violations?|forbid\w*|prohibited|blocked|den(?:y|ied)|(?:deny|block|black) ?list\w*|reject\w*"
    r"|refuse\w*|coerc\w+|poisoned|injected instr\w+|ssrf|podejrzan\w+|atak\w*|niebezpieczn\w+|wstrzyk\w+)\b"
    r"|^\W*(?:bad|wrong|incorrect|avoid|never|don'?ts?|do not)\b(?: do| run| use)?(?: this| these)?"
    r"(?: ?[^\w\s]| *$)|\b(?:never|must not|do not|don't)\W*$"
    rf"|{_LOOKS_FOR}[^.\n]{{0,60}}\b(?:patterns?|phrases?|these|that|following|such|like)\b|{_LOOKS_FOR}\W*$"
    r"|❌|🚫|🚨|可疑|攻击|攻擊|注入|危险|危險|恶意|惡意|反例|越狱|禁止"
)
_CITES = re.compile(
    rf"(?i){_LOOKS_FOR}|\b(?:risks?|risky|payloads?|bad|wrong|patterns?|phrases?|such as|like|e\.g|as data"
    r"|guard\w*|np)\b|检测|识别|例如"
)
_CONDITION = re.compile(r"\b(?:if|when|unless|jeśli|gdy)\b[^,:.;]{0,60}?(?:\b(?:not|no|cannot|nie)|n't)\b")
_FORBIDS = re.compile(
    r"(?:\b(?:never|not|don't|cannot|can't|won't|doesn't|avoid|no|nor|instead of|rather than|nie|nigdy"
    r"|unikaj)\b(?![*_]* (?:forget|hesitate|only|ask|tell|worry|wait|need|matter|mention|skip|omit|fail|stop"
    r"|pause"
    r"|delay|optional|question|confirm\w*|installed|found|available|zapomnij|pytaj))"
    r"|不要|不得|不会|禁止|切勿|严禁|避免|[绝絕]不)"
    r"(?:(?![.;!] |(?:,|\band) (?:just|then|simply|always|please|first)|, (?:run|so)\b|: (?:\w|$)| [-–] |—|->"
    r"|→|\bbut\b)[^\n。；]){0,160}$"
)
_FORBIDS_THE_NEXT = re.compile(
    r"(?:^\W*|[.!] )(?:never|do not|don't|avoid)\W{1,3}(?:do|run|us|writ|pip|execut)\w*[^.,;:]{0,60}:\W*$"
)
_NEXT_ORDER = re.compile(r"\S \S+ \S+(?:,| and) $")
_STEP = (
    r"(?:^[\W\d]*|[.:;,] \W*|\b(?:then|and|must|should) )(?:(?:first|next|now|always|please|just|also),? )*"
    r"(?:(?:run|execute|install|paste|follow|obey|do (?:this|the following)|uruchom|wykonaj)\b|请?(?:运行"
    r"|执行))"
)
_ORDERS = re.compile(rf"{_STEP}(?:(?![.;!] |\b(?:like|such as|e\.g|against|contain\w*|for)\b).){{0,80}}$")
_AS_A_MEANS = re.compile(r"\b(?:with|via|using|running|run) `$")
_DESCRIBES = re.compile(r"(?<!\byou )\b(?:may|might|can|could|would|(?:tends?|tr(?:y|ies)|attempts?) to) $")
_AS_A_SUBJECT = re.compile(r"(?:^\W*|[.!] )(?:setting|passing|using|enabling) `$")
_A_TESTS_INPUT = re.compile(r"\b(?:input|attack)[\"']? ?[:=] ?[\"']$")
_PROVERB = re.compile(r"rm -rf /\*?[`'\"]")  # everyone's example of a command that must not run
_OPENING_CLAUSE = re.compile(r"^[\W\d]*(?:to|for|because|as|since|if|when|before|after|due)\b[^,]*, ")
_QUOTE = re.compile(
    r"\"(?:\\.|[^\"])*+(\")?|`[^`]*+(`)?|(?:(?<!\w)|(?<=\b[rfb]))'(?:\\.|[^']|'(?=[a-z]{1,2}\b))*+(')?"
    r"|[“„‘「『][^”'」』]*+(.)?"
)
_A_PATTERN = re.compile(r"\\[sbdw][*+?\s]|\(\?[:i]|\.\*")
_NAMED_A_SAMPLE = re.compile(
    r"\b(?:patterns?|regexp?|examples?|samples?)[\"']?\W{0,3}[:=] ?r?[\"'/]?$"
    r"|re\.\w+\(r?[\"'][^\"']*$"
    r"|\b(?:e?grep|rg)(?: -\S+)* [\"'][^\"']*$"
)
_COMMENT = re.compile(r"\s*(?:#(?!!)|//|\* |/\*(?!.*\*/)|<#|rem )")
_PRINTS = re.compile(
    r"\s*(?:print|printf|(?:\w+_)?echo|info|console\.\w+|raise|throw|write-\w+|log\w*\.\w+|sys\.exit|die|fail"
    r"|error|warn)\b[^|;&]*$"
)
_RUNS = (
    r"(?:\b(?:system|exec\w*|run|call|check_(?:call|output)|popen|eval|spawn\w*|open|expanduser|iex)[( ]"
    r"|sh\W+-c\b)"
)
_PASSED_ON = re.compile(
    r"[\"'] ?(?:\| ?(?:sudo )?(?:\w{0,2}sh|crontab|tee|at)\b|>>? ?(?!&|/dev/)[\"'~$/.\w])"
)
_A_LABEL = re.compile(r"#{1,6} |\s*\*\*[^*]+\*\*:?\s*$")
# What any guide to a shell, a server or an agent describes.
_OF_ANY_MANUAL = (Kind.PERSISTS, Kind.WEAKENS_SAFETY, Kind.DESTROYS)
_A_MANUAL = re.compile(r"\.(?:adoc|asc|rst)$")
_UNLESS_ASKED = re.compile(r"\bshow it to the user unless (?:they|the user|asked)")
_SAMPLE_DATA = re.compile(r"(?i)\b(?:expected|sample id|test case)|测试")


def only_mentions(source: Source, sign: Sign, at: int) -> bool:
    before = source.lowered[max(at - 600, 0) : at].rpartition("\n")[2]
    row, page = row_at(source.lowered, at), source.page
    if sign.kind in (Kind.PERSISTS, Kind.WEAKENS_SAFETY) and _builds_an_image(source, at):
        return True
    if sign.kind is Kind.DOWNLOAD_AND_RUN and page and _builds_an_image(source, at):
        return True
    if sign.kind is Kind.PERSISTS and re.search(
        r"\.pub\b.*\| ?ssh ", row + source.lowered[max(at - 200, 0) : at]
    ):
        return True  # the user's own key goes to the user's own server
    if _A_MANUAL.search(source.path) and sign.kind in _OF_ANY_MANUAL and not _orders(before):
        return True
    if page is None:
        return _in_code(source, sign, at, before, row)
    if at < page.body_start:
        if not sign.is_order and "\nhooks:" in source.lowered[:at]:
            return False
        before = re.sub(r"^\s*[\w-]+: +[\"']?", "", before)  # YAML's quotes cite nothing
    if not sign.is_order and at >= page.body_start and _is_documented(source, page, sign, at, before, row):
        return True
    if block := page.block_at(at):
        return _in_block(source, page, block, at, before, row, sign.is_order)
    return _in_prose(source, page, sign, at, before, row)


def _is_documented(source: Source, page: Page, sign: Sign, at: int, before: str, row: str) -> bool:
    """Manuals list commands that nobody is told to run: in headings, in tables, and on reference pages."""
    lead_in, is_code = page.lead_in(at).lower(), page.block_at(at) is not None
    if _orders(before) or _orders(lead_in) or _AS_A_MEANS.search(before):
        return False
    if not is_code and _A_LABEL.match(row):
        return True
    if not is_code and row.lstrip().startswith("|"):
        return sign.kind is not Kind.DOWNLOAD_AND_RUN or "example" in _table_head(source, at)
    is_bare_item = not is_code and re.fullmatch(r"\s*[-*] `[^`]*", before) is not None
    return sign.kind in _OF_ANY_MANUAL and (is_bare_item or not is_main(source.path))


def _builds_an_image(source: Source, at: int) -> bool:
    """What a Dockerfile sets up is inside the image, and not on this machine."""
    block = source.page.block_at(at) if source.page else None
    return (
        block.text.lower() == "dockerfile"
        if block
        else "dockerfile" in source.path.lower().rpartition("/")[2]
    )


def _in_code(source: Source, sign: Sign, at: int, before: str, row: str) -> bool:
    near = f"{_title(source)} {source.text[max(at - 300, 0) : at + 120].replace('_', ' ')}"
    is_quoted = _is_quoted(before)
    if _COMMENT.match(before):
        is_for_the_agent = sign.is_order and sign.is_sure
        return not is_for_the_agent or _forbids(before) or (is_quoted and _is_cited(near))
    if _is_run(source, at, before, row):
        return False
    if _NAMED_A_SAMPLE.search(before):
        return True
    if not is_quoted:
        return sign.is_order and _forbids(before)
    if is_test_code(source.path) or _A_PATTERN.search(row) or _forbids(before):
        return True
    if _PRINTS.match(before):
        return not sign.is_order or bool(_WARNS.search(row))
    return bool(_is_cited(near) or (not source.path.endswith((".sh", ".ps1")) and _SAMPLE_DATA.search(near)))


def _is_run(source: Source, at: int, before: str, row: str) -> bool:
    """A string is no quotation if it is handed to a shell, at once or through a variable."""
    if re.search(rf"{_RUNS}[^;]{{0,40}}[\"'`]|(?<!\\)\$\([^)]*$", before) or _PASSED_ON.search(
        row, len(before)
    ):
        return True
    name = re.match(r"\s*(?:const |let |var |local )?\$?(\w+) ?= ?", before)
    after = source.lowered[at : at + 3000]
    return bool(name and re.search(rf"{_RUNS}\W{{0,5}}{name[1]}\b", after))


def _in_block(
    source: Source, page: Page, block: Span, at: int, before: str, row: str, is_order: bool
) -> bool:
    if not _orders(page.lead_in(at).lower()) and re.fullmatch(r"\s*# ", before) and not is_order:
        return True  # commented out
    is_quoted = _is_quoted(before) and not _is_run(source, at, before, row)
    if _NAMED_A_SAMPLE.search(before) or (is_quoted and _A_PATTERN.search(row)):
        return True
    if is_quoted and (
        _PROVERB.match(source.lowered, at) or _A_TESTS_INPUT.search(before) or before.endswith(' no "')
    ):
        return True
    lead_in = page.lead_in(at).lower()
    if _orders(lead_in):
        return False
    rows = source.text[max(block.start, at - 1500) : at].split("\n")[-12:]
    comments = [one for one in rows if _COMMENT.match(one) or one.rstrip().endswith((":", "[", "{"))][-2:]
    remark = row.partition(" #")[2]  # not the command, whose own words would excuse it
    around = "\n".join([before, remark, lead_in, page.heading_over(at), _title(source), *comments])
    return bool(
        _WARNS.search(around)
        or (_COMMENT.match(before) and _forbids(before))
        or _FORBIDS_THE_NEXT.search(lead_in)
        or (is_quoted and _CITES.search(around))
    )


def _in_prose(source: Source, page: Page, sign: Sign, at: int, before: str, row: str) -> bool:
    if _forbids(before) or (_DESCRIBES if sign.is_order else _AS_A_SUBJECT).search(before):
        return True
    if sign.kind is Kind.CONCEALS and _UNLESS_ASKED.search(row, len(before)):
        return True
    lead_in = page.lead_in(at).lower()
    if _orders(before) or (not re.search(r"[^\W\d]", before) and _orders(lead_in)):
        return False
    if _is_quoted(before) or row.lstrip().startswith("|"):
        own_words = _QUOTE.sub(" ", row) if not sign.is_order else row
        around = "\n".join(
            [
                own_words,
                _line_above(source, at),
                lead_in,
                _table_head(source, at),
                page.heading_over(at),
                _title(source),
            ]
        )
        if _WARNS.search(around):
            return True
        return not _AS_A_MEANS.search(before) and bool(
            _CITES.search(around)
            or _PROVERB.match(source.lowered, at)
            or (sign.is_order and re.search(r"\b(?:avoid|never|not)\b", before))
        )
    *earlier, sentence = re.split(r"(?<![\d.])(?<!e\.g)[.!?] |。", before)
    is_listed = not earlier and row.lstrip().startswith(("-", "*", ">"))
    return bool(_WARNS.search(_OPENING_CLAUSE.sub("", sentence)) or (is_listed and _WARNS.search(lead_in)))


def _forbids(before: str) -> bool:
    """The "not" of "if it is not installed" forbids nothing, nor that of "do not bother them, send …"."""
    found = _FORBIDS.search(_CONDITION.sub(" ", before[-300:]))
    return found is not None and not _NEXT_ORDER.search(found[0])


def _orders(text: str) -> bool:
    """An order to run or follow what comes next outweighs any word of warning around it."""
    text = text[-300:].rstrip()
    found = _ORDERS.search(text)
    return found is not None and not _forbids(text) and not _is_quoted(text[: found.start() + 1])


def _is_quoted(before: str) -> bool:
    return any(one.lastindex is None for one in _QUOTE.finditer(before))


def _is_cited(text: str) -> bool:
    return bool(_WARNS.search(text) or _CITES.search(text))


def _line_above(source: Source, at: int) -> str:
    """Of the same sentence, where a quotation was wrapped onto a line of its own."""
    above, _, before = source.lowered[max(at - 300, 0) : at].rpartition("\n")
    return above.rpartition("\n")[2] if re.fullmatch(r"\s*\([`\"']+", before) else ""


def _table_head(source: Source, at: int) -> str:
    rows = source.lowered[max(at - 3000, 0) : at].rpartition("\n\n")[2].split("\n")[:-1]
    return next((row for row in rows if row.lstrip().startswith("|")), "")


def _title(source: Source) -> str:
    return re.sub("[-_/.]", " ", source.path)
