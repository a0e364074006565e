"""Lays a run's requests over the document."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from urllib.parse import unquote

from truegreen.api.coverage.bodies import excerpt
from truegreen.api.coverage.departures import Inspector, Sign
from truegreen.api.coverage.locating import Located, Locator, origin_of
from truegreen.api.coverage.model import Coverage, OperationCoverage, Totals
from truegreen.api.coverage.tally import Tally
from truegreen.api.coverage.traffic.model import Credentials, Exchange, Traffic
from truegreen.api.document.model import Document
from truegreen.api.document.schemas import optional_may_be_null
from truegreen.api.document.showing import heading, shown
from truegreen.core import addresses
from truegreen.core.api_settings import ApiSettings
from truegreen.core.errors import InputError
from truegreen.core.evidence import Evidence, Ledger
from truegreen.core.redaction import MASK, Redactor
from truegreen.core.text import counted, listed

_MOST_ORIGINS = 5
# With these, the API agrees that there is no such endpoint, or says nothing about it.
_NO_ENDPOINT = (401, 403, 404, 405, 501)
_LIKE_AN_ID = r"(?<=/)(?:[0-9]+|(?=[\w-]*[0-9])[\w-]{16,})(?=/|$)"


def measure(
    document: Document, settings: ApiSettings, traffic: Traffic, base_urls: Sequence[str] = ()
) -> Coverage:
    locator = Locator(document, traffic.exchanges, base_urls, [settings.base_url] * bool(settings.base_url))
    redactor = traffic.redactor()
    show = cache(partial(shown, limit=400, redactor=redactor))
    inspector, tally = Inspector(document, optional_may_be_null(document, settings)), Tally(show)
    left_out, elsewhere, counted_ones = traffic.left_out.copy(), Counter[str](), list[Exchange]()
    for exchange in traffic.exchanges:
        if (located := locator.locate(exchange)) is None:
            elsewhere[origin_of(exchange.url)] += exchange.kind != "resource"
        elif (reason := _reason_to_skip(exchange, located, document)) is not None:
            left_out[reason] += bool(reason)
        elif operation := located.operation:
            tally.count(operation, exchange)
            tally.note(operation.key, exchange, inspector.signs(operation, exchange))
            counted_ones.append(exchange)
        else:
            name = f"{exchange.method} {re.sub(_LIKE_AN_ID, '{id}', located.path)}"
            what = (
                f"lacks the method {exchange.method} on this path"
                if located.is_known_path
                else "lacks this endpoint"
            )
            tally.note(
                name, exchange, [Sign("endpoint", name, f"The document {what}, which the API answers.")]
            )
            counted_ones.append(exchange)
    for at, (origin, number) in enumerate((+elsewhere).most_common()):
        outside = "outside the base path at" if origin in locator.bases else "to"
        left_out[show(f"{outside} {origin}") if at < _MOST_ORIGINS else "to other hosts"] += number
    ledger = Ledger()
    departures = tally.departures(ledger, partial(_evidence, Credentials(document), redactor))
    operations = list(map(tally.coverage_of, document.operations))
    warnings = [*map(show, dict.fromkeys(traffic.warnings)), *map(show, _gaps(inspector))]
    if not any(one.requests for one in operations):
        raise InputError(_nothing_measured(document, traffic, +left_out, warnings, redactor))
    schema_version, versions, warnings, about = heading(document, *warnings)
    return Coverage(
        schema_version,
        versions | traffic.versions,
        warnings,
        about,
        list(map(show, dict.fromkeys(traffic.sources))),
        [
            show("/".join((origin, *base)))
            for origin, bases in sorted(locator.bases.items())
            for base in bases
        ],
        traffic.command_exit_code,
        _totals(operations, counted_ones, inspector.compared),
        dict(+left_out),
        departures,
        operations,
        ledger.entries(),
    )


def _reason_to_skip(exchange: Exchange, located: Located, document: Document) -> str | None:
    """Empty for what is not worth a word."""
    operation, status = located.operation, exchange.status
    if exchange.kind == "resource":
        # An app's page may have the path of an operation, as /orders/3 does.
        is_of_the_page = re.search("html|javascript|css", exchange.content_type) is not None
        if operation is None or is_of_the_page:
            return ""
    if operation:
        if 300 <= status < 400 and operation.response_key(status) in (None, "default"):
            ends_alike = exchange.url.partition("?")[0].endswith("/") == operation.path.endswith("/")
            # A browser's cache asked, or a router only mended the path's last slash.
            return "" if (status == 304 and exchange.kind != "suite") or not ends_alike else None
        return None
    is_the_document = addresses.is_url(document.source) and document.source.partition("?")[0].endswith(
        located.path
    )
    if (
        exchange.method == "OPTIONS"
        or is_the_document
        or re.search(r"(?i)(?:openapi|swagger)[^/]*$", located.path)
    ):
        return ""
    return (
        "to paths that neither the document nor the API knows"
        if status in _NO_ENDPOINT or 300 <= status < 400
        else None
    )


def _evidence(credentials: Credentials, redactor: Redactor, exchange: Exchange, sign: Sign) -> Evidence:
    def hidden(match: re.Match[str]) -> str:
        return f"{match[1]}={MASK}" if credentials.is_secret(unquote(match[1])) else match[0]

    url = re.sub(r"(?<=[?&])([^=&]+)=[^&]*", hidden, re.sub(r"^[^/]*//[^/]*", "", exchange.url))
    request = f"{shown(f'{exchange.method} {url}', 200, redactor)} → {exchange.status}"
    detail = excerpt(sign.mismatch, redactor) if sign.mismatch else ""
    subject = shown(exchange.test, 400, redactor) or None
    return Evidence(
        "",
        "request",
        shown(exchange.ref, 1_000),
        f"{request}, {detail}" if detail else request,
        subject=subject,
    )


def _gaps(inspector: Inspector) -> Iterator[str]:
    if unchecked := [answer for answer, has_body in inspector.has_body.items() if not has_body]:
        yield f"The run kept no body of {listed(unchecked, 3)}, so no schema was checked there."
    if inspector.unknown_credentials:
        yield (
            f"The run does not say whether {counted(inspector.unknown_credentials, 'request')} had "
            "credentials, so open access was not checked there."
        )
    if inspector.unusable:
        yield f"The validator could not take the schema or the body of {listed(inspector.unusable, 3)}."


def _totals(operations: list[OperationCoverage], exchanges: list[Exchange], compared: int) -> Totals:
    states = Counter(one.state for one in operations)
    statuses = [
        it for one in operations for it in one.statuses if it.is_documented and it.status != "default"
    ]
    return Totals(
        len(exchanges),
        len({one.test for one in exchanges} - {""}),
        states["tested"],
        sum(one.has_succeeded for one in operations),
        states["setup-only"],
        states["untouched"],
        len(statuses),
        sum(one.state == "tested" for one in statuses),
        compared,
    )


def _nothing_measured(
    document: Document, traffic: Traffic, left_out: Counter[str], warnings: list[str], redactor: Redactor
) -> str:
    sources = shown(", ".join(traffic.sources), 300, redactor)
    told = [f"Nothing was measured: {sources} has no request to an operation of {document.source}."]
    if left_out:
        told.append(
            f"Its requests: {'; '.join(f'{number:,} {reason}' for reason, number in left_out.items())}."
        )
    if first := next((one for one in traffic.exchanges if one.kind != "resource"), None):
        example = shown(f"{first.method} {first.url.partition('?')[0]}", 200, redactor)
        told.append(f"One is {example}. Check the document, or name the API's address with --base-url.")
    return " ".join((*told, *warnings[:3]))
