"""E-mail addresses outside the domains that are kept for examples."""

import re
from collections.abc import Iterator

from truegreen.review.sensitive.model import Secret

_EMAIL = re.compile(
    r"(?<![A-Za-z\d._%+-])([A-Za-z\d._%+-]{1,64})@((?:[A-Za-z\d-]{1,63}\.){1,5}[A-Za-z]{2,20})"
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


def mailboxes_in(text: str) -> Iterator[Secret]:
    for match in _EMAIL.finditer(text) if "@" in text else ():
        local, domain = match[1].lower(), match[2].lower()
        is_in_address = re.search(r"://[^\s/]*$", text[max(match.start() - 80, 0) : match.start()])
        if not (_RESERVED_DOMAIN.search(domain) or is_in_address):
            is_personal = re.search(r"[._]|\d\d", local) or re.match(
                r"(?:gmail|outlook|hotmail|yahoo|icloud|qq|163|126|wp|onet|o2|interia)\.", domain
            )
            yield Secret("email", match[0], bool(is_personal) and not _NOT_A_PERSON.search(local))
