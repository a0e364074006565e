"""The rate limit that a document gives for an operation."""

import re

import msgspec

from truegreen.api.document.model import Operation
from truegreen.core.api_settings import OperationSettings

_MOST_REQUESTS = 200  # that a test sends unasked
_NUMBERS = "one two three four five six seven eight nine ten".split()
_STATED = (
    rf"(?i)\b(\d[\d,]*|{'|'.join(_NUMBERS)})\s*(?:[a-z-]+ ){{0,3}}?(?:per|an?|each|every|in|within|/)\s*"
    r"(?:[a-z-]+ ){0,4}?(?:\d+ ?)?(?:sec|second|min|minute|hour|day)s?\b"
)


class RateLimit(msgspec.Struct, frozen=True):
    requests: int
    is_by_user: bool
    is_by_address: bool


def rate_limit_of(operation: Operation, settings: OperationSettings) -> RateLimit | None:
    refusal = operation.responses.get("429")
    said = " ".join([refusal.description if refusal else "", operation.description, operation.summary])
    requests = settings.rate_limit
    if requests is None and refusal:
        stated = [
            re.search(r"\d+", str(value))
            for key, value in operation.extensions.items()
            if re.search(r"(?i)rate.?limit", key)
        ]
        words = [one[0] for one in stated if one] + re.findall(_STATED, said)
        numbers = [
            _NUMBERS.index(one.lower()) + 1 if one.isalpha() else int(one.replace(",", "")) for one in words
        ]
        requests = next((one for one in numbers[:1] if one <= _MOST_REQUESTS), None)
    is_by_user = re.search(r"(?i)\b(?:per|each|an?|one|same|this) (?:user\w*|account|e-?mail|customer)", said)
    return RateLimit(requests, bool(is_by_user), bool(re.search(r"\bIP\b", said))) if requests else None
