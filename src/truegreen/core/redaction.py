"""Masks secrets: values that an artifact shows to be secret, and text that looks like one."""

import json
import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote, quote_plus

from truegreen.core.text import printable

MASK = "***"
_SHORTEST_SECRET = 3

_SECRET_WORD = (
    r"passw(?:or)?d|passwort|passphrase|passcode|pwd|secret|token|api[-_]?key|access[-_]?key|private[-_]?key"
    r"|credentials?|session[-_]?(?:id|key)|authorization|cookie"
)
_SECRET_NAME = (
    rf"(?i){_SECRET_WORD}|(?:^|[-_. ])(?:auth|pass|pw|key|sid|sig|signature|jwt|otp|pin|cv[cv]|session|csrf)$"
)

# Each pattern runs only on text that holds one of its cheap hints, and masks its group `secret`.
# Gaps are bounded, or a minified line would be scanned to its end from every word.
_LOOKS_SECRET: tuple[tuple[tuple[str, ...], str], ...] = (
    (("://",), r"://[^\s/:@]*:(?!\d+[?#])(?P<secret>[^\s/]+)@"),
    (
        ("bearer ", "basic "),
        r"\b(?:[Bb]earer|Basic|basic(?= \w*[A-Z])) (?P<secret>(?=[a-zA-Z]*[\d=_.+/-]"
        r"|[a-zA-Z]{20})[\w.~+/=-]{8,})",
    ),
    (
        ("cookie:", "authorization:"),
        r"(?im)(?:cookie|authorization): *+(?!(?:req|request|this|self|ctx|process"
        r"|res)\.\w)(?P<secret>[^\n'\"`{]+)",
    ),
    (("eyj",), r"(?P<secret>\beyJ[\w-]{8,}\.[\w-]{4,}\.[\w-]*)"),
    (
        ("ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "sk_", "sk-", "xox", "akia", "aiza"),
        r"\b(?P<secret>(?:gh[pos]_|github_pat_|glpat-|sk_(?:live|test)_|sk-|xox[a-z]-|AKIA|AIza)[\w-]{16,})",
    ),
    (("private key",), r"(?s)PRIVATE KEY-----(?P<secret>.+?)(?:-----END|\Z)"),
    (
        ("?", "&"),
        r"(?i)[?&#](?:[\w.-]*(?:token|secret|password|key|signature|credential)|sig|sid|auth|jwt|pwd|pass"
        r"|session(?:_?id)?)=(?P<secret>[^&\s\"'<>#`]+)",
    ),
    (
        ("pass", "pwd", "secret", "token", "key", "credential", "session", "authoriz", "cookie"),
        rf"(?i)(?:{_SECRET_WORD})\\?[\"']?\]?\s*(?::|={{1,3}})\s*\\?(?P<q>[\"'`])(?P<secret>.+?)\\?(?P=q)",
    ),
    (
        ("pass", "pwd", "secret", "token", "key", "session"),
        rf"(?i)(?:{_SECRET_WORD})=(?P<secret>[^\s&;,\"'`<>(){{}}=]+)",
    ),
    (
        ("textbox",),
        r"(?i)textbox \"[^\"\n]*(?:pass|secret|token|pin\b)[^\"\n]*\"(?: \[[^\]]*\])*: (?P<secret>.+)",
    ),
    (
        ("fill(", "type(", "sequentially("),
        r"(?i)(?:passw|pwd|secret)(?:[^\n]{0,300}+\n){0,2}?[^\n]{0,300}?(?:fill|type"
        r"|sequentially)\((?P<q>[\"'`])(?P<secret>[^\n]+?)(?P=q)\)",
    ),
    (
        ("fill(", "type("),
        r"(?i)(?:fill|type)\([\"'`][^\n,]{0,200}(?:passw|pwd"
        r"|secret)[^\n,]{0,200}, *(?P<q>[\"'`])(?P<secret>[^\n]+?)(?P=q)",
    ),
)


def is_secret_name(name: str) -> bool:
    """Does a header, field or variable of this name hold a secret?"""
    return re.search(_SECRET_NAME, name) is not None


def secrets_in(data: object, secret: bool = False) -> Iterator[str]:
    """The values in decoded JSON that stand under a secret's name."""
    if isinstance(data, str):
        if secret:
            yield data
    elif isinstance(data, list):
        for item in data:
            yield from secrets_in(item, secret)
    elif isinstance(data, dict):
        if isinstance(data.get("name"), str) and "value" in data:
            yield from secrets_in(data["value"], is_secret_name(data["name"]))
            return
        for name, value in data.items():
            yield from secrets_in(value, not isinstance(value, dict) and is_secret_name(name))


def _patterns_for(text: str) -> Iterator[str]:
    lowered = text.lower()
    for hints, pattern in _LOOKS_SECRET:
        for hint in hints:
            if hint in lowered:
                yield pattern
                break


def secret_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where the text looks like a secret, for a caller that weighs each place itself."""
    return (match.span("secret") for pattern in _patterns_for(text) for match in re.finditer(pattern, text))


def _hide(match: re.Match[str]) -> str:
    start, end = match.span("secret")
    return match.string[match.start() : start] + MASK + match.string[end : match.end()]


def _spellings(secret: str) -> set[str]:
    escaped = secret.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    in_json = {json.dumps(secret, ensure_ascii=only_ascii)[1:-1] for only_ascii in (True, False)}
    in_urls = {quote(secret, safe="", errors="replace"), quote_plus(secret, errors="replace")}
    return {secret, escaped, *in_json, *in_urls}


class Redactor:
    """Mask before shortening: half a secret no longer matches, and is still half a secret."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        spelled = {s for secret in secrets if len(secret) >= _SHORTEST_SECRET for s in _spellings(secret)}
        self._secrets = sorted(spelled, key=lambda secret: (-len(secret), secret))

    def mask(self, text: str) -> str:
        text = self.mask_known(printable(text))
        for pattern in _patterns_for(text):
            text = re.sub(pattern, _hide, text)
        return text

    def mask_known(self, text: str) -> str:
        for secret in self._secrets:
            if secret not in text:
                continue
            if len(secret) < 8 or secret.isalpha():
                # A password such as "admin" must not eat into /admin/users or flask-admin.
                text = re.sub(rf"(?<![\w/.#-]){re.escape(secret)}(?![\w/-]|\.\w)", MASK, text)
            else:
                text = text.replace(secret, MASK)
        return text

    def mask_name(self, name: str) -> str:
        """For titles and paths, which identify things: a password that is a plain word stays."""
        for secret in self._secrets:
            if len(secret) >= 6 and not secret.isalpha():
                name = name.replace(secret, MASK)
        return printable(name)
