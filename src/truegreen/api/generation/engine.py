"""`api generate`: from a document and the settings to files."""

import os
import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from truegreen import __version__
from truegreen.api.document.model import Document, Operation
from truegreen.api.document.schemas import optional_may_be_null
from truegreen.api.generation import support, writing
from truegreen.api.generation.choices import matches
from truegreen.api.generation.kit import Kit
from truegreen.api.generation.model import AuthSummary, File, Generated
from truegreen.api.generation.naming import Names
from truegreen.api.generation.suite import suite_of
from truegreen.api.project import Layout
from truegreen.core.addresses import is_loopback
from truegreen.core.api_settings import ApiSettings
from truegreen.core.documents import SCHEMA_VERSION
from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path


def generate(
    document: Document,
    settings: ApiSettings,
    layout: Layout,
    only: Sequence[str] = (),
    is_dry_run: bool = False,
) -> Generated:
    support.check_layout(layout)

    def is_wanted(operation: Operation) -> bool:
        return not only or any(
            one == operation.id or one in operation.tags or ("/" in one and matches(one, operation))
            for one in only
        )

    if not any(map(is_wanted, document.operations)):
        raise InputError(
            f"No operation matches {', '.join(only)}. See `truegreen api list`."
            if only
            else f"{document.source} has no operations."
        )
    record_path = f"{layout.specs}/{writing.RECORD_NAME}"
    earlier = writing.read_record(os.path.join(layout.root, record_path))
    kit = Kit(document, settings, layout, Names(earlier.names))
    base_url = _base_url(document, settings)
    suite = suite_of(kit, is_wanted)
    texts = suite.files | support.support_files(kit, base_url)
    specs = {one.spec for one in suite.operations}
    change = writing.change_for(layout.root, earlier, texts, specs.__contains__, is_whole=not only)
    starters = support.starter_files(layout, list(texts))
    starters = {
        path: text for path, text in starters.items() if not os.path.lexists(os.path.join(layout.root, path))
    }
    if not earlier.files and (hidden := support.hidden_fixtures(layout, texts)):
        raise InputError(
            f"The tests that are already in {layout.specs} would get our fixture `{hidden[0]}` in place of "
            "the project's. Set `specs` and `clients` in [api] to a folder of their own, such as "
            f"{layout.specs}/generated and {layout.specs}/generated/http."
        )
    if not is_dry_run:
        writing.apply(layout.root, change, starters, record_path, kit.names.given)
    auth = kit.auth
    flow = [one.key if one else None for one in (auth.sign_up, auth.log_in, auth.remove)]
    foreign = [one.path for one in change.files if one.state == "kept" and one.path not in earlier.files]
    return Generated(
        SCHEMA_VERSION,
        {"truegreen": __version__, "api": document.version},
        [*document.warnings, *_warnings(kit, base_url, foreign)],
        document.source,
        layout.framework,
        shown_path(os.path.join(layout.root, "")).rstrip("/") or ".",
        base_url,
        is_dry_run,
        AuthSummary(auth.scheme.kind if auth.scheme else None, flow[0], flow[1], flow[2], suite.accounts),
        suite.operations,
        [*change.files, *(File(path, "added") for path in starters)],
        [] if is_dry_run else support.next_commands(layout),
    )


def _base_url(document: Document, settings: ApiSettings) -> str:
    """A document from a running server often names the production host first."""
    if settings.base_url and not re.fullmatch(r"https?://[^\s@/?#]+(?:/[^\s?#]*)?", settings.base_url):
        raise InputError(
            "The base URL must be like http://localhost:8000/api, with no password or query in it."
        )
    source = urlsplit(document.source) if re.match(r"https?://", document.source) else None
    servers = [
        urlsplit(one) for one in document.servers if "@" not in one and "[" not in one.replace("[::1]", "")
    ]
    if settings.base_url:
        return settings.base_url.rstrip("/")
    if source and is_loopback(document.source):
        return f"{source.scheme}://{source.netloc}{servers[0].path if servers else ''}".rstrip("/")
    whole = sorted(
        (one for one in servers if one.scheme in ("http", "https")),
        key=lambda one: not is_loopback(one.geturl()),
    )
    return whole[0].geturl().rstrip("/") if whole else ""


def _warnings(kit: Kit, base_url: str, foreign: list[str]) -> list[str]:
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
    for path in foreign:
        hint = " Add `from .support.fixtures import *` to it." if path.endswith("/conftest.py") else ""
        found.append(f"{path} was already there, and is kept.{hint}")
    return found
