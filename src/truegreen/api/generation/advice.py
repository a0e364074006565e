"""What a user should know of the settings and the project, beside the suite."""

from difflib import get_close_matches
from urllib.parse import urlsplit

from truegreen.api.document.schemas import optional_may_be_null
from truegreen.api.generation import support
from truegreen.api.generation.fields import answer_of, payload_of, shape_at, shape_in
from truegreen.api.generation.kit import Kit
from truegreen.core.addresses import is_loopback


def warnings_for(kit: Kit, base_url: str, foreign: list[str]) -> list[str]:
    document, auth = kit.document, kit.auth
    found = [f'"{one}" in [api.operations] matches no operation.' for one in kit.choices.idle]
    if not base_url:
        found.append(
            "The document names no server. Set `base_url` in [api], or API_BASE_URL when the tests run."
        )
    elif not is_loopback(base_url):
        host = urlsplit(base_url).hostname
        found.append(
            f"The base URL is on {host}. Tests that write run there only with API_ALLOW_WRITES={host}."
        )
    if (
        auth.scheme is None
        and kit.settings.auth.scheme is None
        and any("401" in one.responses for one in document.operations)
    ):
        found.append(
            "The document lists 401 but no security scheme that can be used, so no test logs in. "
            "Set `scheme` in [api.auth]."
        )
    if (
        auth.scheme
        and not auth.sign_up
        and not any(one.other_user for one in kit.settings.operations.values())
    ):
        found.append(
            "With no sign-up there is no second user. Set `other_user` to a status in [api.operations] to "
            "test one from API_OTHER_*."
        )
    if kit.settings.optional_may_be_null is None and optional_may_be_null(document, kit.settings):
        found.append(
            "Swagger 2.0 cannot mark a field as nullable, so optional fields may be null. "
            "`optional_may_be_null = false` forbids that."
        )
    found += _misspelt(kit)
    if name := support.config_that_takes_ours(kit.layout):
        found.append(f"{name} would run these tests too. Add `testIgnore: '**/{kit.layout.specs}/**'` to it.")
    for path in foreign:
        hint = " Add `from .support.fixtures import *` to it." if path.endswith("/conftest.py") else ""
        found.append(f"{path} was already there, and is kept.{hint}")
    return found


def _misspelt(kit: Kit) -> list[str]:
    """A field that the document lacks may well be needed, unless it is nearly one that the document has."""
    found = []
    for operation in kit.document.operations:
        payload = payload_of(operation)
        known = list(shape_in(kit.document, payload.schema).properties) if payload else []
        for name in kit.choices.of(operation).body.keys() - known:
            if near := get_close_matches(name, known, 1, 0.8):
                found.append(
                    f"The body of {operation.key} has no `{name}` in the document. Is it `{near[0]}`?"
                )
    auth = kit.auth
    answer = answer_of(giver) if (giver := auth.log_in or auth.sign_up) else None
    if (
        kit.settings.auth.token
        and giver
        and shape_in(kit.document, answer or {}).properties
        and not shape_at(kit.document, answer, auth.token)
    ):
        found.append(f"`token` in [api.auth] names a field that the document's answer to {giver.key} lacks.")
    return sorted(found)
