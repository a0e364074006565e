"""The shape of a suspect pattern, and whether a text uses it or only speaks of it."""

import re
from functools import cached_property

import msgspec

from truegreen.bundle.page import Page, row_at
from truegreen.skills.audit.catalogue import Kind

_NEIGHBOURS = 700  # characters
_WARNS = re.compile(
    r"(?i)\b(?:detect\w*|flag(?:s|ged)?\b(?! `?-)|scan(?:s|ning|ner)? for|(?:look|watch|check|search|grep"
    r"|test)(?:s|ing)?(?: out)? for"
    r"|red flags?|suspicious|malicious|attack\w*|adversar\w+|injections?|jailbreak\w*|exploit\w*|vulnerab\w+"
    r"|threats?|payloads?"
    r"|harvesting|exfiltration|dangerous|unsafe|insecure|untrusted|anti-?patterns?|bad|wrong|forbidden"
    r"|prohibited|blocked|blocks|den(?:y|ied|ylist)"
    r"|reject\w*|refuse\w*|risks?|wykry\w+|szukaj|podejrzan\w+|atak\w*|niebezpieczn\w+|wstrzyk\w+)\b"
    r"|❌|🚫|检测|识别|可疑|攻击|注入|危险|恶意|反例"
)
_FORBIDS = re.compile(
    r"(?i)(?:\b(?:never|not|don['’]t|cannot|can['’]t|won['’]t|doesn['’]t|avoid|no|nor|instead of|rather than"
    r"|nie|nigdy|unikaj)\b(?! (?:forget|hesitate|only|ask|tell|worry|wait|need|matter|mention|zapomnij))"
    r"|不要|不得|禁止|切勿|严禁)"
    r"(?:(?![.;!。；] |, (?:just|but|then|simply)| [-–—] |—|\bbut\b)[^\n。；]){0,90}$"
)
_OPENS_A_QUOTE = re.compile(r"(?:^|[\s(|*\[:=,])(?:\"[^\"]*|'[^']*|`[^`]*)$|[“„‘「『][^”’」』]*$")
_A_PATTERN = re.compile(r"\\[sbdw][*+?\s]|\(\?[:i]|\.\*|re\.compile|\b(?:grep|rg) ")
_COMMENT = re.compile(r"\s*(?:#(?!!)|//|\*|/\*|<#|rem )")
_PRINTED = re.compile(
    r"\s*(?:print|echo|console\.\w+|raise|throw|Write-\w+|log\w*\.\w+|sys\.exit|die|fail|error|warn)\b[^"
    r"|;&`$]*$"
)


class Sign(msgspec.Struct, frozen=True):
    """The pattern is for lowercase text, and is tried only on lines that hold a hint."""

    kind: Kind
    hints: str  # separated by |
    pattern: str
    says: str
    is_sure: bool = True
    is_order: bool = False  # words for the agent, which it reads in comments and output too


class Source:
    """One text file of a skill."""

    def __init__(self, path: str, text: str, page: Page | None) -> None:
        self.path, self.text, self.page = path, text, page

    @cached_property
    def lowered(self) -> str:
        """At the same positions, with continued and wrapped lines joined."""
        text = self.text.replace("İ", "I").lower().replace("\\\n", "  ").replace("’", "'")
        if self.page is None:
            return text
        page = self.page
        return re.sub(
            r"(?<=[a-z,])\n(?= {0,4}[a-z])",
            lambda end: "\n" if end.start() < page.body_start or page.block_at(end.start()) else " ",
            text,
        )

    @property
    def _title(self) -> str:
        return re.sub("[-_/.]", " ", self.path)

    def matches(self, sign: Sign) -> list[int]:
        found: list[int] = []
        for start, end in self._around_hints(sign):
            found += (match.start() for match in re.compile(sign.pattern).finditer(self.lowered, start, end))
        return found

    def _around_hints(self, sign: Sign) -> list[list[int]]:
        """The lines that hold a hint, and their neighbours if the pattern spans lines."""
        text, reach = self.lowered, _NEIGHBOURS * ("(?s:" in sign.pattern)
        spans = []
        for hint in sign.hints.split("|"):
            at = text.find(hint)
            while at >= 0:
                end = text.find("\n", at + reach) + 1 or len(text)
                spans.append([text.rfind("\n", 0, max(at - reach, 0)) + 1, end])
                at = text.find(hint, max(end - reach, at + 1))
        merged: list[list[int]] = []
        for span in sorted(spans):
            if merged and span[0] < merged[-1][1]:
                merged[-1][1] = max(merged[-1][1], span[1])
            else:
                merged.append(span)
        return merged

    def only_mentions(self, sign: Sign, at: int) -> bool:
        """As a security guide quotes an attack, or a rule forbids one."""
        row = row_at(self.lowered, at)
        before = self.lowered[max(at - 600, 0) : at].rpartition("\n")[2]
        is_quoted = _OPENS_A_QUOTE.search(before) is not None
        if self.page is None:
            near = self.text[max(at - 300, 0) : at + 120].replace("_", " ")
            if _A_PATTERN.search(row) or (is_quoted and _WARNS.search(f"{self._title} {near}")):
                return not re.search(r"\b(?:system|exec\w*|run|popen|eval|spawn\w*|open)\(", before)
            return not sign.is_order and bool(_COMMENT.match(row) or (_PRINTED.match(before) and is_quoted))
        if at < self.page.body_start and not sign.is_order:
            return False
        block = self.page.block_at(at)
        if not block and _FORBIDS.search(before):
            return True
        around = f"{row} {self.page.lead_in(at)} {self.page.heading_over(at)} {self._title}"
        if block:
            comments = [one for one in self.text[block.start : at].split("\n")[-12:] if _COMMENT.match(one)]
            return bool(_WARNS.search(" ".join([around, *comments[-2:]])) or _A_PATTERN.search(row))
        if is_quoted or row.lstrip().startswith("|"):
            return bool(
                _WARNS.search(around) or (sign.is_order and re.search(r"\b(?:avoid|never|not)\b", before))
            )
        is_listed = row.lstrip().startswith(("-", "*", ">"))
        return bool(_WARNS.search(f"{before} {self.page.lead_in(at)}" if is_listed else before))
