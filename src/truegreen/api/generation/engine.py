"""`api generate`: from a document and the settings to files."""

import os
import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from truegreen import __version__
from truegreen.api.document.model import Document, Operation
from truegreen.api.generation import support, writing
from truegreen.api.generation.advice import warnings_for
from truegreen.api.generation.choices import matches
from truegreen.api.generation.kit import Kit
from truegreen.api.generation.model import AuthSummary, File, Generated
from truegreen.api.generation.naming import Names
from truegreen.api.generation.suite import suite_of
from truegreen.api.project import Layout
from truegreen.core.addresses import is_loopback, is_url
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
    if not earlier.files and (hidden := support.clashing_fixtures(layout)):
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
        [*document.warnings, *warnings_for(kit, base_url, foreign)],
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
    source = urlsplit(document.source) if is_url(document.source) else None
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
