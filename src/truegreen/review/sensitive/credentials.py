"""Passwords, keys and tokens."""

import re
from collections.abc import Iterator

from truegreen.core.redaction import secret_spans
from truegreen.review.language.words import fold, grammar
from truegreen.review.sensitive.model import Secret, has, is_made_up

_LIVE = grammar(
    "prod|production|live|real|actual|personal|produkc*|prawdziw*|rzeczywist*|prywatn*",
    "生产|线上|真实|正式|本人的",
)
_PASSWORD_WORD = re.compile(r"pass(?:word|phrase|code|wd)|pwd|has[łl](?:o|em|a)|密码|口令")
_LOGIN = re.compile(r"log ?in|sign ?in|credential|zalog|user ?name|用户名|账号|登录")
_LABEL = rf"(?i)(?:{_PASSWORD_WORD.pattern})[\"'”]?(?: (?:field|is|to|as|of|jest|na))?\s?"
_SIGNS = r"!#-&(-+\--:<-_a-~ąćęłńóśźż"
# A comma or a semicolon is part of a password where more of it follows at once.
_LABELLED = re.compile(
    _LABEL + r"(?P<sign>[:=]|为|是|填写?|输入)?\s?"
    rf"(?:[\"'“„「`](?P<quoted>[^\s\"'”」`\u3400-\u9fff]{{4,64}})[\"'”」`]|(?P<value>(?![(/.-])(?:[{_SIGNS}]|[,;](?=\w)(?![a-z]+[:=])(?=[!-~])){{4,64}}))"
)
_STRONG = re.compile(r"(?<![!-~])[\"'(]?(?P<value>[!#-&*+\--9?-Z^_a-z~]{8,64})(?![!#-&*+\--9?-Z^_a-z~])")
_WORDS = re.compile(r"[^\W\d_](?:[a-ząćęłńóśźż./_-]*)|(?:[A-Z][a-z]+[/-])+[A-Z]?[a-z]+|\d+-\w+|\d{1,5}")
_STOCK_PASSWORD = re.compile(
    r"test|pass|p@ss|pa\$\$|pwd|hasl|demo|abc|qwe|asdf|1234|wrong|valid|correct|secret|example|dummy|sample"
    r"|xxx|aaa|new|nowe|old|stare|zle|bledn|admin|user|qa|temp|change"
)
_OF_A_POLICY = grammar(
    "new password|characters?|length|uppercase|strength|weak|regist*|sign[- ]?up|reset|change|now* hasł*"
    "|znak*|rejestr*|zmian*|zmień",
    "新密码|注册|长度|强度|复杂度|重置|修改密码|设置密码|位",
)
_PLACEHOLDER = re.compile(
    r"[<{\[$%*]|.*(?:\*\*|[>}\]]$)|(.)\1+$|[A-Z_]+$|(?i:.*(?:xxxx|your|redacted|placeholder))"
)
_LABELLED_TOKEN = re.compile(
    r"(?i)(?:token\w{0,2}|secret|api[ _-]?key|access[ _-]?key|app[ _-]?key|\bkey|klucz\w{0,2}(?: api)?|密钥"
    r"|秘钥|令牌|cookie|session ?id)"
    r"[^\n\w]{0,4}(?:[为是]|is )?\s?(?P<value>[A-Za-z\d][A-Za-z\d_.+/=-]{15,200})"
)


def passwords_in(text: str, folded: str) -> Iterator[Secret]:
    if not (has(_PASSWORD_WORD, folded) or has(_LOGIN, folded) or "konto" in folded):
        return
    # A password that a case makes up, to try the rules for one, is nobody's.
    is_input = has(_OF_A_POLICY, folded) and not has(_LOGIN, folded)
    for match, value, is_assigned in _candidates(text):
        if len(value) < 4 or _PLACEHOLDER.match(value) or re.search(r"://|@[\w-]+\.[a-z]{2}", value):
            continue
        classes = sum(bool(re.search(one, value)) for one in ("[a-z]", "[A-Z]", r"\d", r"[\W_]"))
        is_chosen = len(value) >= 8 and classes >= 3 and not _STOCK_PASSWORD.search(fold(value))
        is_live = classes >= 2 and has(_LIVE, folded)
        if not _WORDS.fullmatch(value):
            yield Secret(
                "password", value, is_live or (is_chosen and not is_input and not is_made_up(folded, match))
            )
        elif is_assigned and is_live:
            yield Secret("password", value, True)


def _candidates(text: str) -> Iterator[tuple[re.Match[str], str, bool]]:
    """What follows the word, and whatever else has letters, digits and signs."""
    for match in _LABELLED.finditer(text):
        yield match, match["quoted"] or match["value"].rstrip(".:)"), bool(match["quoted"] or match["sign"])
    for match in _STRONG.finditer(text):
        if all(re.search(one, match["value"]) for one in ("[A-Za-z]", r"\d", "[!#$%&*@^]")):
            yield match, match["value"].rstrip(".:)"), False


def tokens_in(text: str) -> Iterator[Secret]:
    spans = [*secret_spans(text), *(match.span("value") for match in _LABELLED_TOKEN.finditer(text))]
    for start, end in spans:
        value, before = text[start:end].strip().rstrip("."), text[max(start - 40, 0) : start]
        is_key = "PRIVATE KEY" in before
        is_of_address = before.endswith(":") and "://" in before and text[end : end + 1] == "@"
        is_random = re.fullmatch(r"(?=.*\d)(?=.*[A-Za-z])[!-~]{16,}", value)
        if (is_key or is_of_address or is_random) and not _PLACEHOLDER.match(value):
            is_stock = re.search(r"(?i)test|example|dummy|fake|invalid|expired|sample|123456|abcdef", value)
            yield Secret("token", value, is_key or not is_stock)
