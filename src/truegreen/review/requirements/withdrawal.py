"""Whether the document takes a rule back."""

import re

_WORDS = (
    r"withdrawn|deprecated|obsolete|removed|deleted|retired|superseded|dropped|rejected|cancell?ed|descoped|repealed"
    r"|wycofan[aeyo]|usunięt[aeyo]|uchylon[aey]|nieaktualn[aey]|odrzucon[aey]|anulowan[aey]|skreślon[aey]"
    r"|已?(?:废弃|作废|废止)|已(?:删除|取消|移除|拒绝|撤销|撤回)"
)
_WHEN = (
    r"(?:\s?[,，:：;；–—-]| (?:in|on|by|since|as of|w|od|przez|dnia) (?:\w+ )?(?:v?\d|(?-i:[A-Z]))| ?v?\d)"
)
_STATUS = re.compile(
    rf"\W{{0,3}}(?:{_WORDS}|won['’]t(?: have| do)?|out of scope)(?:\W{{0,3}}$|{_WHEN}| ?[(（])", re.I
)
_NOTE = re.compile(
    rf"^(?:(?:this (?:rule|requirement) (?:was|is|has been)|wymaganie|reguła|本条|该需求) ?)?(?:{_WORDS})"
    rf"(?:[.。]|$|{_WHEN}| ?[(（])"
    rf"|(?:^|(?<=[.。])\s?)[\[(（【](?:{_WORDS})[^\])）】]{{0,80}}[\])）】]"
    rf"|[\[(（【](?:withdrawn|deprecated|obsolete|superseded|wycofan[aey]|已?(?:废弃|作废|废止))[^\])）】]{{0,80}}[\])）】]"
    r"|\bstatus[:：] ?(?:withdrawn|deprecated|obsolete|wycofan)",
    re.IGNORECASE,
)
# "Rejected: the applicant gets an e-mail" describes a state of the product, and withdraws nothing.
_STATE = re.compile(
    r"(?:rejected|cancell?ed|deleted|odrzucon.|anulowan.|已(?:取消|拒绝|撤销|撤回))\s?[:：–—-]", re.I
)
_A_TOPIC = re.compile(r"rejected|cancell?ed|deleted|odrzucon.|anulowan.|作废|已(?:取消|拒绝|撤销|撤回)", re.I)
_LONGEST_NOTE = 200


def is_withdrawn_status(value: str) -> bool:
    return _STATUS.match(value) is not None


def may_be_a_topic(title: str) -> bool:
    """Above a rule's text, "Cancelled" says what the rule is about."""
    return _A_TOPIC.fullmatch(title) is not None


def is_withdrawn(text: str, struck: str = "") -> bool:
    """`text` is what is left beside the struck-out words. A struck-out value is only a correction."""
    if len(struck) > 12 and len(struck) > len(text):
        return not _is_replaced(text)
    if len(struck) > 12 and len(text) < _LONGEST_NOTE and re.search(_WORDS, text, re.IGNORECASE):
        return True
    return _NOTE.search(text) is not None and not _STATE.match(text)


def _is_replaced(text: str) -> bool:
    return bool(re.search(r"\b(?:must|shall|musi)\b|必须|不得", text)) and not _NOTE.search(text)
