"""Operations whose success would harm what no test has made."""

import re

from truegreen.api.document.model import READING
from truegreen.api.generation.kit import Kit, Request
from truegreen.api.generation.naming import nouns_of
from truegreen.api.generation.resources import Link

_SWEEPING = r"flush|purge|wipe|truncate|shutdown|restart|reboot|reset(?:_all|_database|_db)?|restore|migrate"
_LOGS_OUT = r"log_?(?:out|off)|sign_?out"
_ENDS_A_LOGIN = rf"{_LOGS_OUT}|revoke|deactivate|.*password.*|.*rotate.*|.*regenerate.*"


def risk_of(kit: Kit, request: Request) -> str:
    operation = request.operation
    nouns = nouns_of(operation.path)
    # Some servers do these on a GET.
    acts = operation.method not in READING or re.fullmatch(rf"{_SWEEPING}|{_LOGS_OUT}", "".join(nouns[-1:]))
    if not acts or kit.choices.of(operation).skip is False:
        return ""
    made = kit.resources.made_by(operation)
    is_fresh = kit.auth.sign_up is not None
    is_about_ours = any(isinstance(one, Link) or is_fresh for one in request.ids.values())
    if is_about_ours or (made and made.manner == "chosen" and made.takes_new_ids and not request.ids):
        return ""
    if any(re.fullmatch(_SWEEPING, one) for one in nouns[-1:]):
        return "it may change the whole server"
    if (request.account == "user" and is_fresh) or operation in (kit.auth.sign_up, kit.auth.log_in):
        return ""
    if any(re.fullmatch(_ENDS_A_LOGIN, one) for one in nouns):
        return "it may end the login that all tests share"
    if operation.method != "POST":
        return "it would change or delete what the test did not create"
    return ""
