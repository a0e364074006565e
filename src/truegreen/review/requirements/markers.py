"""What leads a line: a bullet, a number, or the document's own id for a rule."""

import re

import msgspec

from truegreen.review.language.words import HAN

_NUMERAL = "[一二三四五六七八九十百零〇两]{1,6}"
_MARKERS = {
    "bullet": r"[-*+–—](?:\s+|$)(?:\[[ xX]\]\s*)?|\[[ xX]\]\s+|o\s+(?=[A-Z])"
    r"|[•·●○◦▪■□◆◇▶►➢➤‣⁃☐☑☒✓✔✅\ue000-\uf8ff]\ufe0f?\s*",
    "chapter": rf"第(?:{_NUMERAL}|\d{{1,3}})(?:章|部分|篇)\s*"
    r"|(?:Rozdział|ROZDZIAŁ|Chapter) [\dIVX]{1,5}\b\.?\s*",
    "part": rf"第(?:{_NUMERAL}|\d{{1,3}})节\s*",
    "han": rf"{_NUMERAL}[、．.]\s*",
    "(han)": rf"[（(]{_NUMERAL}[）)]、?\s*",
    "(1)": r"[（(]\d{1,3}[）)]\s*",
    "1)": r"\d{1,3}[）)]\s*",
    "1.": rf"\d{{1,3}}(?:\.\s+|\.$|[、．]\s*|\.(?=[{HAN}]))",
    "circled": r"[①-⑳]\s*",
    "a)": r"[（(]?(?:[a-z]|[ivx]{2,4})[）)]\s*|[a-z]\.\s+",
    "I.": r"[IVX]{1,4}\.\s+",
    "A.": r"[A-H][.)]\s+",
}
_MARKER = re.compile("|".join(f"({pattern})" for pattern in _MARKERS.values()))

_CODE = (
    r"[A-Z][A-Z\d]{0,11}(?:[-_./][A-ZĄĆĘŁŃÓŚŹŻ][A-Za-z\dĄĆĘŁŃÓŚŹŻ]{0,15}){0,4}[-_./‑–]?\d{1,5}"
    r"(?:[-._][A-Z]{0,3}\d{1,4}){0,4}(?:\.?[a-z](?![a-z]))?"
)
_OTHER = r"[a-z]{2,8}~[\w.-]{1,80}~\d{1,4}|[A-Za-z][a-z]{1,7}[-_]\d{1,4}(?:\.\d{1,3}){0,3}"
_SPELLED = (
    r"(?:(?:Rule|Requirement|Req\.?|Story|Reguła|Wymaganie|Zasada|REQ|N?FR|BR|UC|US|AC|WN?F|RB) "
    r"|(?:规则|需求)[- ]?)\d{1,4}(?:\.\d{1,3}){0,3}"
)
_ARTICLE = (
    rf"第\s?(?:{_NUMERAL}|\d{{1,3}})\s?条|§ ?\d{{1,3}}[a-z]?(?:\.\d{{1,3}}){{0,2}}"
    r"|(?:Art\.|Article) \d{1,3}[a-z]?"
)
_DOTTED = r"\d{1,2}(?:\.\d{1,3}){1,5}"
_NAMED = rf"(?:{_OTHER}|{_SPELLED}|{_CODE})(?![A-Za-z\d])"
_LEADING = re.compile(
    r"(?:(?:Requirement|User [Ss]tory|Story|Rule|Use [Cc]ase|Wymaganie|Reguła|Historyjka"
    r"|需求|规则|用户故事) ?)??"
    rf"(?P<open>[\[(（【])?(?P<id>{_NAMED}|{_ARTICLE}|{_DOTTED}(?![\d%]))(?(open)[\])）】])"
    r"(?P<gap>\s*[:：.、．)|]\s*|\s*[-–—]{1,2}\s+|\s*[–—]{1,2}|\s*)"
)
_TRAILING = re.compile(rf"[\[(（【](?:ID[:：] ?)?(?P<id>{_NAMED})[\])）】](?P<stop>[.。;；]?)$")
_ANYWHERE = re.compile(rf"(?<![A-Za-z\d]){_NAMED}")
# These have the shape of an id, and name a standard, a product or a priority.
_NO_ID = re.compile(
    # A padded number is one of a series, and so is a short one after two letters and a hyphen.
    r"(?!(?!UTC|GMT)[A-Z]+[-_]0\d|[A-Z]{2}[-_]\d{1,3}(?!\d))"
    r"(?:ISO|IEC|IEEE|RFC|UTF|SHA|AES|RSA|MD|TLS|SSL|HTTP|WCAG|PCI|GBT?|GB/T|PN|EN|MP|IE|IPV|COVID|CVE"
    r"|PSD|SOC|EAN|CO"
    r"|USD|EUR|PLN|GBP|CNY|RMB|UTC|GMT|HTML|CSS|FY|VIP|TOP|WIN|OAUTH|TIER|LEVEL"
    r"|PRE|POST|UNDER|OVER|MID)[-_./ ]?\d.*"
    r"|P[0-4]|H5|P9\d|P50|E\.164",
    re.IGNORECASE,
)
_UNIT = re.compile(r"[倍元秒米万亿折克吨]|小时|分钟|公[斤里]|[KMGT]B\b")
_GOES_ON = re.compile(r"[,，/]|(?:的|中|所述|和|与|及|至|规定的|已)")


class Lead(msgspec.Struct, frozen=True):
    name: str  # the id or the number, as a case would cite it
    style: str  # the same for the members of one series
    rest: str


def marker_of(text: str) -> Lead | None:
    found = _MARKER.match(text)
    if not found or not found.lastindex:
        return None
    style = list(_MARKERS)[found.lastindex - 1]
    return Lead("" if style == "bullet" else found[0].strip(" .．、()（）"), style, text[found.end() :])


def leading_id(text: str) -> Lead | None:
    """None also where the id is the subject of a sentence, as in "BR-02 applies here too"."""
    found = _LEADING.match(text)
    if not found or _NO_ID.fullmatch(found["id"]):
        return None
    name, rest = found["id"], text[found.end() :]
    if rest and not (found["open"] or found["gap"].strip()):
        is_lowercase_word = rest[0].islower() and not rest[1:2].isupper()
        is_attached = not found["gap"] and _GOES_ON.match(rest)
        if is_lowercase_word or is_attached or (name[0].isdigit() and _UNIT.match(rest)):
            return None
    if name[0].isdigit():
        return Lead(name, "." * name.count("."), rest)
    return Lead(name, "article" if re.fullmatch(_ARTICLE, name) else re.sub(r"\d+|~.*", "", name), rest)


def trailing_id(text: str) -> Lead | None:
    found = _TRAILING.search(text, max(0, len(text) - 120))
    if not found or _NO_ID.fullmatch(found["id"]) or not found.start():
        return None
    return Lead(found["id"], re.sub(r"\d+|~.*", "", found["id"]), text[: found.start()].rstrip())


def whole_id(text: str) -> str | None:
    lead = leading_id(text)
    return lead.name if lead and not lead.rest else None


def ids_in(text: str) -> list[str]:
    return _ANYWHERE.findall(text)


def without_ids(text: str) -> str:
    return _ANYWHERE.sub("", text)


def is_dotted(style: str) -> bool:
    return style.startswith(".")
