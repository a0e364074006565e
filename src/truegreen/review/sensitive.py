"""Personal data and credentials in a case's text. All of it is masked, and what looks real is reported."""

import re
from collections.abc import Iterator
from itertools import pairwise

import msgspec
from stdnum import iban, luhn
from stdnum.cn import ric
from stdnum.pl import pesel
from stdnum.us import ssn

from truegreen.core.redaction import secret_spans
from truegreen.review.language.words import fold, grammar, is_chinese


class Secret(msgspec.Struct, frozen=True):
    kind: str  # card, national_id, bank_account, phone, email, password, token or own
    value: str
    is_real: bool


_DIGITS = re.compile(
    r"(?<![A-Za-z\d*.,/_#-])(?:\+|\(\+?|00)?\d(?:[ ()-]{0,2}\d){8,31}[Xx]?(?![A-Za-z\d*]|[.,:]\d)"
)
_IBAN = re.compile(r"(?<![A-Za-z\d])[A-Z]{2} ?\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?(?![A-Za-z\d])")
_DOCUMENT = re.compile(
    r"(?<![A-Za-z\d-])(?:[A-Z]{3} ?\d{6}|[A-Z]{1,2}\d{7,8}|[A-Z]{2}(?: ?\d\d){3} ?[A-D])(?![A-Za-z\d])"
)
_EMAIL = re.compile(
    r"(?<![A-Za-z\d._%+-])([A-Za-z\d._%+-]{1,64})@((?:[A-Za-z\d-]{1,63}\.){1,5}[A-Za-z]{2,20})"
)
_LABELS = {
    "card": grammar(
        "card|visa|mastercard|amex|pan|cv[vc]|kart[aęyą]|karcie", "卡号|银行卡|信用卡|借记卡|储蓄卡"
    ),
    "national_id": grammar(
        "ssn|social security|national (?:id|insurance)|nino?|ni (?:number|no)|sin|passport"
        "|id (?:card|number)|pesel*|dow[oó]d*|paszport*",
        "身份证|证件号|护照",
    ),
    "bank_account": grammar(
        "iban|bank account|account (?:no|number)|sort code|rachun*|nr konta|numer konta",
        "银行账[号户]|收款账[号户]",
    ),
    "phone": grammar("phone|mobile|tel|telephone|cell|call|sms|telefon*|komórk*|kom", "手机|电话|联系方式"),
    "": grammar(
        "order|invoice|tracking|reference|ref|booking|voucher|serial|sku|ean|isbn|imei|barcode|ticket|chip"
        "|parcel|shipment|transaction|policy|claim|polis*|szkod*|zamówieni*|faktur*|przesyłk*|seryjn*|paczk*"
        "|rezerwacj*"
        "|bilet*|nip|regon|kod*|transakcj*|umow*",
        "订单|单号|流水|编号|条码|序列号|发票|券码|批次|编码",
    ),
}
_MADE_UP = grammar(
    "fake|dummy|fictitious|fictional|synthetic|sandbox|made-up|generated"
    "|test (?:card|number|range|data|account|user)|reserved|invalid|malformed|wrong|incorrect|fikcyjn*"
    "|testow*|wygenerowan*|błędn*|niepoprawn*|nieprawidłow*"
    "|syntetyczn*",
    "虚构|虚拟|沙箱|模拟|测试(?:卡|号|账|专用)|错误的?|无效|非法|伪造",
)
_LIVE = grammar(
    "prod|production|live|real|actual|personal|produkc*|prawdziw*|rzeczywist*|prywatn*",
    "生产|线上|真实|正式|本人的",
)
_RESERVED_DOMAIN = re.compile(
    r"(?:^|[.-])(?:example|test\w*|invalid|local(?:host)?|demo|sample|domain|przyklad|mailinator|yopmail"
    r"|acme|company|firma|xx+|abc|foo|qa|staging)(?:[.-]|$)"
)
_NOT_A_PERSON = re.compile(
    r"test|user|demo|qa|dummy|fake|sample|example|admin|no-?reply|info|support|sales|help|contact|kontakt"
    r"|biuro|office|valid|wrong|abc|xx|foo|name|(?:john|jane)\W?doe|^\w{1,3}$|^12345"
    r"|^(?:e?mail|new|nowy|customer|klient|service)\d*$"
)
_PASSWORD_WORD = r"pass(?:word|phrase|code|wd)|pwd|has[łl](?:o|em|a)|密码|口令"
_PASSWORD = re.compile(
    rf"(?i)(?:{_PASSWORD_WORD})[\"'”]?(?: (?:field|is|to|as|of|jest|na))?\s?(?:[:：=]|为|是|填写?"
    rf"|输入)?\s?[\"'“„「`]?(?P<value>(?![(/.-])[!#-&(-+\--:<-_a-~]{{4,64}})"
)
_STRONG = re.compile(
    r"(?<![!-~])[\"'(]?(?P<value>(?=[!-~]*[A-Za-z])(?=[!-~]*\d)(?=[!-~]*[!#$%&*@^][!-~]|[!-~]*[!#$%&*@^]"
    r"(?![!-~]))[!#-&*+\--9?-Z^_a-z~]{8,64})"
)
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
_SECURITY_CODE = re.compile(r"(?i)(?<![a-z])(?:cv[vc]2?|安全码)\W{0,3}(\d{3,4})(?!\d)")


def secrets_in(text: str) -> list[Secret]:
    """`text` is a whole case, since a label and its value often stand in different cells."""
    folded = fold(text)
    found = [*_accounts(text), *_numbers(text, folded), *_documents(text, folded), *_emails(text)]
    found += [*_passwords(text, folded), *_tokens(text)]
    if any(one.kind == "card" for one in found):
        found += [Secret("card", match[0], False) for match in _SECURITY_CODE.finditer(text)]
    # What is part of a longer one is that one.
    return [
        one for one in dict.fromkeys(found) if not any(one.value in two.value != one.value for two in found)
    ]


def _is_patterned(digits: str) -> bool:
    """Typed by running a finger along the keys, as in 4242 4242 or 138 0013 8000."""
    steps = "".join(str((int(b) - int(a)) % 10) for a, b in pairwise(digits))
    return len(set(digits)) <= 3 or bool(
        re.search(r"0{4}|1{5}|9{5}", steps) or re.search(r"(\d{3,4})\1\1|(\d)\2\2(\d)\3\3|00138000", digits)
    )


def _label_before(folded: str, position: int) -> str | None:
    near = folded[max(position - 40, 0) : position].rpartition("\n")[2]
    ends = [(match.end(), kind) for kind, words in _LABELS.items() for match in words.finditer(near)]
    return max(ends)[1] if ends else None


def _is_made_up(folded: str, match: re.Match[str]) -> bool:
    before, after = folded[max(match.start() - 30, 0) : match.start()], folded[match.end() : match.end() + 25]
    aside = re.match(r" ?\([^)\n]*", after)
    return bool(_MADE_UP.search(re.split(r"[\n;,]", before)[-1] + (aside[0] if aside else "")))


def _numbers(text: str, folded: str) -> Iterator[Secret]:
    for match in _DIGITS.finditer(text):
        label, digits = _label_before(folded, match.start()), re.sub(r"\D", "", match[0])
        kind, is_valid = _kind_of(match[0], digits, label, folded)
        if kind:
            is_real = is_valid and not _is_made_up(folded, match)
            yield Secret(kind, match[0], is_real)


def _kind_of(written: str, digits: str, label: str | None, case: str) -> tuple[str, bool]:
    """And whether it could be somebody's. A label before it outweighs its shape."""
    size, whole = len(digits), re.sub(r"[ -]", "", written).upper()
    if size == 26 and (label == "bank_account" or iban.is_valid(f"PL{digits}")):
        return "bank_account", not re.search(r"(\d)\1{11}|123456789", digits)
    if label == "":
        return "", False
    if re.fullmatch(r"[1-8]\d{5}(?:19|20)\d\d(?:0\d|1[0-2])[0-3]\d{4}[\dX]", whole):
        is_valid = ric.calc_check_digit(whole) == whole[-1]
        if is_valid or _LABELS["national_id"].search(case):
            return "national_id", is_valid or not _MADE_UP.search(case)
    if re.fullmatch(r"\d\d[0-3]\d[0-3]\d{6}", written) and (
        label == "national_id" or ("pesel" in case and label is None)
    ):
        return "national_id", not _is_patterned(digits) and (
            pesel.is_valid(digits) or not _MADE_UP.search(case)
        )
    if size == 9 and label == "national_id":
        return "national_id", not _is_patterned(digits)
    if re.fullmatch(r"\d{3}-\d\d-\d{4}", written):
        return "national_id", ssn.is_valid(written) and not _is_patterned(digits)
    if 13 <= size <= 19 and written[0] in "23456":
        is_valid = luhn.is_valid(digits)
        has_shape = re.fullmatch(r"(?:4\d|5[1-5]|2[2-7]|6[025])\d{14}|3[47]\d{13}|62\d{17}", digits)
        if (has_shape and is_valid) or label in ("card", "bank_account"):
            is_stock = _is_patterned(digits[:-1]) or digits in _STOCK_CARDS
            return "card", not is_stock and (is_valid or bool(has_shape and not _MADE_UP.search(case)))
    if _is_phone(written, digits, label, case):
        is_reserved = re.search(r"555\d{4}$|^(?:44|0)(?:7700900|2079460|1632960)", digits)
        return "phone", not is_reserved and not _is_patterned(digits[-9:] if size < 11 else digits[-11:])
    if re.fullmatch(r"\d{11}", written) and label is None and pesel.is_valid(digits):
        return "national_id", not _is_patterned(digits)
    return (label, not _is_patterned(digits)) if label == "bank_account" else ("", False)


# Payment providers publish these for tests.
_STOCK_CARDS = frozenset(
    "378282246310005 371449635398431 378734493671000 6011000990139424 3530111333300000 3566002020360505 "
    "30569309025904 4000056655665556 2223003122003222 5200828282828210 4917610000000000".split()
)


def _is_phone(written: str, digits: str, label: str | None, case: str) -> bool:
    if re.fullmatch(r"(?:86)?1[3-9]\d{9}", digits) and label in ("phone", None):
        return is_chinese(case) or label == "phone" or written[0] == "+"
    if written.startswith(("+", "(+")):
        return 10 <= len(digits) <= 13
    if re.fullmatch(r"\(\d{3}\) ?\d{3}-\d{4}|[2-9]\d\d-\d{3}-\d{4}|07\d{3} \d{3} ?\d{3}", written):
        return True
    is_spoken_of = label == "phone" or (label is None and _LABELS["phone"].search(case) is not None)
    return (
        is_spoken_of
        and not is_chinese(case)
        and re.fullmatch(r"[4-8]\d{8}|0\d{9,10}|[2-9]\d{9}", digits) is not None
    )


def _accounts(text: str) -> Iterator[Secret]:
    for match in _IBAN.finditer(text):
        is_valid = iban.is_valid(match[0], check_country=False)
        if is_valid or _label_before(fold(text), match.start()) == "bank_account":
            is_stock = re.search(r"123456|0532013000|(\d)\1{11}", match[0].replace(" ", ""))
            yield Secret("bank_account", match[0], not is_stock and not _is_made_up(fold(text), match))


def _documents(text: str, folded: str) -> Iterator[Secret]:
    for match in _DOCUMENT.finditer(text):
        if _label_before(folded, match.start()) == "national_id":
            is_stock = _is_patterned(re.sub(r"\D", "", match[0])) or _is_made_up(folded, match)
            yield Secret("national_id", match[0], not is_stock)


def _emails(text: str) -> Iterator[Secret]:
    for match in _EMAIL.finditer(text) if "@" in text else ():
        local, domain = match[1].lower(), match[2].lower()
        is_in_address = re.search(r"://[^\s/]*$", text[max(match.start() - 80, 0) : match.start()])
        if not (_RESERVED_DOMAIN.search(domain) or is_in_address):
            is_personal = re.search(r"[._]|\d\d", local) or re.match(
                r"(?:gmail|outlook|hotmail|yahoo|icloud|qq|163|126|wp|onet|o2|interia)\.", domain
            )
            yield Secret("email", match[0], bool(is_personal) and not _NOT_A_PERSON.search(local))


def _passwords(text: str, folded: str) -> Iterator[Secret]:
    is_spoken_of = re.search(_PASSWORD_WORD, folded)
    if not is_spoken_of and not re.search(r"log ?in|sign ?in|credential|zalog|konto|账号|登录", folded):
        return
    for match in (*_PASSWORD.finditer(text), *_STRONG.finditer(text)):
        value = match["value"].rstrip(".:)")
        is_assigned = match.re is _PASSWORD and re.search(
            r"[:：=]\s?\W?$|[\"'“„]$", text[match.start() : match.start("value")]
        )
        is_word = re.fullmatch(
            r"[A-Za-z][a-z./_-]*|(?:[A-Z][a-z]+[/-])+[A-Z]?[a-z]+|\d+-\w+|\d{1,5}", value
        ) or text[match.end() : match.end() + 1] in tuple("ąćęłńóśźż")
        if (
            len(value) < 4
            or _PLACEHOLDER.match(value)
            or _EMAIL.fullmatch(value)
            or "://" in value
            or (is_word and not is_assigned)
        ):
            continue
        classes = sum(bool(re.search(one, value)) for one in ("[a-z]", "[A-Z]", r"\d", r"[^A-Za-z\d]"))
        is_chosen = len(value) >= 8 and classes >= 3 and not _STOCK_PASSWORD.search(fold(value))
        is_live = classes >= 2 and _LIVE.search(folded) is not None
        is_input = _OF_A_POLICY.search(folded) and not re.search(
            r"log ?in|sign ?in|zalog|登录|user ?name|用户名|账号", folded
        )
        if not is_word or is_live:
            yield Secret(
                "password", value, is_live or (is_chosen and not is_input and not _is_made_up(folded, match))
            )


def _tokens(text: str) -> Iterator[Secret]:
    spans = [*secret_spans(text), *(match.span("value") for match in _LABELLED_TOKEN.finditer(text))]
    for start, end in spans:
        value, before = text[start:end].strip().rstrip("."), text[max(start - 40, 0) : start]
        is_key = "PRIVATE KEY" in before
        is_of_address = before.endswith(":") and "://" in before and text[end : end + 1] == "@"
        is_random = re.fullmatch(r"(?=.*\d)(?=.*[A-Za-z])[!-~]{16,}", value)
        if (is_key or is_of_address or is_random) and not _PLACEHOLDER.match(value):
            is_stock = re.search(r"(?i)test|example|dummy|fake|invalid|expired|sample|123456|abcdef", value)
            yield Secret("token", value, is_key or not is_stock)
