"""The status that each kind of test expects: the settings' word, or the document's, or HTTP's."""

import re
from typing import Literal

from truegreen.api.document.model import Document, Operation
from truegreen.api.generation.fields import answer_of, successes_of
from truegreen.core.api_settings import OperationSettings
from truegreen.core.errors import InputError

Refusal = Literal["bad_input", "no_auth", "bad_token", "other_user", "not_found"]
Statuses = tuple[int, ...]  # several where nothing decides between them; none where there is no such test

_USUAL: dict[Refusal, Statuses] = {
    "bad_input": (400, 422),
    "no_auth": (401,),
    "bad_token": (401,),
    "other_user": (403, 404),
    "not_found": (404,),
}


def listed(operation: Operation, *statuses: int) -> Statuses:
    return tuple(one for one in statuses if str(one) in operation.responses)


def success(operation: Operation, settings: OperationSettings, is_new: bool) -> Statuses:
    documented = successes_of(operation)
    if settings.success and documented and settings.success not in documented:
        raise InputError(
            f"`success = {settings.success}` for {operation.key} is not among the statuses in the document. "
            "A difference is to be reported, so mend the API or the document, or set `skip`."
        )
    if settings.success:
        return (settings.success,)
    if is_new and 201 in documented:
        return (201,)
    usual = tuple([one for one in documented if one != 201] or documented or (200, 201, 202, 204))
    # Frameworks list a 200 with no schema for an operation that only ever redirects.
    redirects = () if answer_of(operation) else listed(operation, 302, 303, 307)
    return tuple(dict.fromkeys(usual + redirects))


def refusal(document: Document, operation: Operation, settings: OperationSettings, kind: Refusal) -> Statuses:
    if (given := getattr(settings, kind)) is not None:
        return (given,) if given else ()
    documented = listed(operation, *_USUAL[kind])
    if kind == "other_user":
        # A 404 may be meant for missing things alone, unless the document lists 403 where it has one.
        is_thorough = any("403" in one.responses for one in document.operations)
        return documented[:1] if documented and is_thorough else _USUAL[kind]
    said = [one for one in documented if re.search(r"(?i)validat", operation.responses[str(one)].description)]
    return tuple(said) or documented or _USUAL[kind]


def difference(operation: Operation, settings: OperationSettings, kind: Refusal) -> str:
    """Where the settings expect a status that the document does not list."""
    given = getattr(settings, kind)
    if not given or operation.response_to(given) or not (documented := listed(operation, *_USUAL[kind])):
        return ""
    return f"`{kind}` is set to {given}, but the document lists {' and '.join(map(str, documented))} instead"
