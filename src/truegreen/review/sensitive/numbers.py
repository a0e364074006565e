"""Numbers of cards, accounts, phones and identity documents."""

import re
from collections.abc import Iterator
from itertools import pairwise

from stdnum import iban, luhn
from stdnum.cn import ric
from stdnum.pl import pesel
from stdnum.us import ssn

from truegreen.review.language.words import grammar, is_chinese
from truegreen.review.sensitive.model import MADE_UP, Secret, has, is_made_up

# Not the decimals of an amount, and not part of a code or of a masked number.
_DIGITS = re.compile(
    r"(?<![A-Za-z\d*_-])(?<!\d\.)(?:\+|\(\+?|00)?\d(?:[ ()-]{0,2}\d){8,31}[Xx]?(?![A-Za-z\d*]|[.,:]\d{1,4}"
    r"(?!\d))"
)
_IBAN = re.compile(r"(?<![A-Za-z\d])[A-Z]{2} ?\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?(?![A-Za-z\d])")
_DOCUMENT = re.compile(
    r"(?<![A-Za-z\d-])(?:[A-Z]{3} ?\d{6}|[A-Z]{1,2}\d{7,8}|[A-Z]{2}(?: ?\d\d){3} ?[A-D])(?![A-Za-z\d])"
)
_CARD = re.compile(r"(?:4\d|5[1-5]|2[2-7]|6[025])\d{14}|3[47]\d{13}|62\d{17}")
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
        "iban|(?:bank|checking|savings) account|account (?:no|number)|sort code|rachun*|nr konta|numer konta",
        "银行账[号户]|收款账[号户]",
    ),
    "phone": grammar("phone|mobile|tel|telephone|cell|call|sms|telefon*|komórk*|kom", "手机|电话|联系方式"),
    "": grammar(
        "order|invoice|tracking|reference|ref|booking|voucher|serial|sku|ean|isbn|imei|barcode|ticket|chip"
        "|parcel|shipment|transaction|policy|claim|polis*|szkod*|zamówieni*|faktur*|przesyłk*|seryjn*|paczk*"
        "|rezerwacj*|bilet*|nip|regon|kod*|transakcj*|umow*",
        "订单|单号|流水|编号|条码|序列号|发票|券码|批次|编码",
    ),
}
_SECURITY_CODE = re.compile(r"(?i)(?<![a-z])(?:cv[vc]2?|安全码)\W{0,3}(\d{3,4})(?!\d)")
# Payment providers publish these for tests.
_STOCK_CARDS = frozenset(
    "378282246310005 371449635398431 378734493671000 6011000990139424 3530111333300000 3566002020360505 "
    "30569309025904 4000056655665556 2223003122003222 5200828282828210 4917610000000000".split()
)


def numbers_in(text: str, folded: str) -> list[Secret]:
    found = [*_accounts(text, folded), *_numbers(text, folded), *_documents(text, folded)]
    codes = _SECURITY_CODE.finditer(text) if any(one.kind == "card" for one in found) else ()
    return [*found, *(Secret("card", match[0], False) for match in codes)]


def _is_patterned(digits: str) -> bool:
    """Typed by running a finger along the keys, as in 4242 4242 or 138 0013 8000."""
    steps = "".join(str((int(b) - int(a)) % 10) for a, b in pairwise(digits))
    return len(set(digits)) <= 3 or bool(
        re.search(r"0{4}|1{5}|9{5}", steps) or re.search(r"(\d{3,4})\1\1|(\d)\2\2(\d)\3\3|00138000", digits)
    )


def _label_before(folded: str, position: int) -> str | None:
    near = folded[max(position - 40, 0) : position].rpartition("\n")[2]
    ends = [(match.end(), kind) for kind, words in _LABELS.items() for match in words.finditer(near)]
    end, kind = max(ends, default=(0, None))
    # In "pay the order with", the number is not the order's.
    return None if kind == "" and re.search(r"\b(?:with|using|by|to|przez|na)\b|用|到", near[end:]) else kind


def _numbers(text: str, folded: str) -> Iterator[Secret]:
    for match in _DIGITS.finditer(text):
        label, digits = _label_before(folded, match.start()), re.sub(r"\D", "", match[0])
        kind, is_valid = _kind_of(match[0], digits, label, folded)
        if kind:
            is_real = is_valid and not is_made_up(folded, match)
            yield Secret(kind, match[0], is_real)


def _kind_of(written: str, digits: str, label: str | None, case: str) -> tuple[str, bool]:
    """And whether it could be somebody's. A label before it outweighs its shape."""
    size, whole = len(digits), re.sub(r"[ -]", "", written).upper()
    if size == 26 and (label == "bank_account" or iban.is_valid(f"PL{digits}")):
        return "bank_account", not re.search(r"(\d)\1{11}|123456789", digits)
    is_card = _CARD.fullmatch(digits) and luhn.is_valid(digits)
    if label == "":
        return "card" * bool(is_card), False
    if re.fullmatch(r"[1-8]\d{5}(?:19|20)\d\d(?:0\d|1[0-2])[0-3]\d{4}[\dX]", whole):
        is_valid = ric.calc_check_digit(whole) == whole[-1]
        if is_valid or has(_LABELS["national_id"], case):
            return "national_id", is_valid or not has(MADE_UP, case)
    if re.fullmatch(r"\d\d[0-3]\d[0-3]\d{6}", written) and (
        label == "national_id" or ("pesel" in case and label is None)
    ):
        return "national_id", not _is_patterned(digits) and (pesel.is_valid(digits) or not has(MADE_UP, case))
    if size == 9 and label == "national_id":
        return "national_id", not _is_patterned(digits)
    if re.fullmatch(r"\d{3}-\d\d-\d{4}", written):
        return "national_id", ssn.is_valid(written) and not _is_patterned(digits)
    if 13 <= size <= 19 and written[0] in "23456":
        is_valid = luhn.is_valid(digits)
        has_shape = _CARD.fullmatch(digits)
        if (has_shape and is_valid) or label in ("card", "bank_account"):
            is_stock = _is_patterned(digits[:-1]) or digits in _STOCK_CARDS
            return "card", not is_stock and (is_valid or bool(has_shape and not has(MADE_UP, case)))
    if _is_phone(written, digits, label, case):
        is_reserved = re.search(r"555\d{4}$|^(?:44|0)(?:7700900|2079460|1632960)", digits)
        return "phone", not is_reserved and not _is_patterned(digits[-9:] if size < 11 else digits[-11:])
    if re.fullmatch(r"\d{11}", written) and label is None and pesel.is_valid(digits):
        return "national_id", not _is_patterned(digits)
    return (label, not _is_patterned(digits)) if label == "bank_account" else ("", False)


def _is_phone(written: str, digits: str, label: str | None, case: str) -> bool:
    if re.fullmatch(r"(?:86)?1[3-9]\d{9}", digits) and label in ("phone", None):
        return is_chinese(case) or label == "phone" or written[0] == "+"
    if written.startswith(("+", "(+")):
        return 10 <= len(digits) <= 13
    if re.fullmatch(r"\(\d{3}\) ?\d{3}-\d{4}|[2-9]\d\d-\d{3}-\d{4}|07\d{3} \d{3} ?\d{3}", written):
        return True
    is_spoken_of = label == "phone" or (label is None and has(_LABELS["phone"], case))
    return (
        is_spoken_of
        and not is_chinese(case)
        and re.fullmatch(r"[4-8]\d{8}|0\d{9,10}|[2-9]\d{9}", digits) is not None
    )


def _accounts(text: str, folded: str) -> Iterator[Secret]:
    for match in _IBAN.finditer(text):
        is_valid = iban.is_valid(match[0], check_country=False)
        if is_valid or _label_before(folded, match.start()) == "bank_account":
            is_stock = re.search(r"123456|0532013000|(\d)\1{11}", match[0].replace(" ", ""))
            yield Secret("bank_account", match[0], not is_stock and not is_made_up(folded, match))


def _documents(text: str, folded: str) -> Iterator[Secret]:
    for match in _DOCUMENT.finditer(text):
        if _label_before(folded, match.start()) == "national_id":
            is_stock = _is_patterned(re.sub(r"\D", "", match[0])) or is_made_up(folded, match)
            yield Secret("national_id", match[0], not is_stock)
