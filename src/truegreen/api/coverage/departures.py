"""How one answer departs from the document. Sightings with the same key have one cause."""

from collections.abc import Hashable, Iterator
from fnmatch import fnmatchcase

import msgspec

from truegreen.api.coverage.bodies import Comparer, Mismatch
from truegreen.api.coverage.model import Kind
from truegreen.api.coverage.traffic.model import Exchange
from truegreen.api.document.model import READING, Document, Operation, Response, Schema, essence
from truegreen.api.document.schemas import flattened
from truegreen.runs.json_lines import well_formed

_WITHOUT_BODY = (204, 205, 304)


class Sign(msgspec.Struct, frozen=True):
    kind: Kind
    key: Hashable
    message: str
    mismatch: Mismatch | None = None


class Inspector:
    def __init__(self, document: Document, optional_may_be_null: bool) -> None:
        self._document, self._comparer = document, Comparer(document, optional_may_be_null)
        self.compared = 0
        self.has_body: dict[str, bool] = {}  # by answer with a schema: did the run keep any of its bodies?
        self.unknown_credentials = 0
        self.unusable: dict[str, None] = {}  # answers that the validator could not take

    def signs(self, operation: Operation, exchange: Exchange) -> Iterator[Sign]:
        status = exchange.status
        yield from self._open_access(operation, exchange)
        # A framework gives every operation the same 401 or 422. A success or a crash is the operation's own.
        scope = None if 400 <= status < 500 else operation.key
        if (response := operation.response_to(status)) is None:
            if operation.responses:
                listed = "" if scope is None else f" It lists {', '.join(operation.responses)}."
                yield Sign(
                    "status", (status, scope), f"The document does not list the answer {status}.{listed}"
                )
        elif response.media_types and exchange.method != "HEAD" and status not in _WITHOUT_BODY:
            yield from self._content(operation, response, exchange, scope)

    def _open_access(self, operation: Operation, exchange: Exchange) -> Iterator[Sign]:
        needs = operation.security
        if not needs or not all(needs) or not 200 <= exchange.status < 300 or exchange.has_credentials:
            return
        # A client's certificate does not show in a request.
        if any(all(self._document.schemes[name].kind == "other" for name in names) for names in needs):
            return
        if exchange.has_credentials is None:
            self.unknown_credentials += 1
            return
        # Global security often covers public reads by mistake. An open write must not hide among those.
        is_reading = operation.method in READING
        act = "read" if is_reading else "write"
        yield Sign(
            "open-access",
            needs if is_reading else operation.key,
            f"A {act} succeeded without credentials, which the document requires.",
        )

    def _content(
        self, operation: Operation, response: Response, exchange: Exchange, scope: str | None
    ) -> Iterator[Sign]:
        got, schema = essence(exchange.content_type), _schema_for(response, exchange.content_type)
        if exchange.body == "":
            if flattened(self._document, response.json_schema or {}).keys() - {"title", "description"}:
                yield Sign(
                    "body",
                    ("empty", exchange.status, scope),
                    "The body is empty, where the document describes one.",
                )
            return
        if schema is None:
            schema, wanted = (
                response.json_schema,
                " or ".join(dict.fromkeys(map(essence, response.media_types))),
            )
            # Without a type and a kept body, there may have been no body at all.
            if got or exchange.body:
                yield Sign(
                    "content-type",
                    (got, wanted),
                    f"The content type is {got or 'missing'}, where the document says {wanted}.",
                )
        if schema and got.endswith(("/json", "+json")) and schema.get("format") != "binary":
            yield from self._body(operation, schema, exchange, scope)

    def _body(
        self, operation: Operation, schema: Schema, exchange: Exchange, scope: str | None
    ) -> Iterator[Sign]:
        answer = f"{operation.key} → {exchange.status}"
        self.has_body[answer] = self.has_body.get(answer) or exchange.body is not None
        if exchange.body is None:
            return
        try:
            body = _parsed(exchange.body)
        except (ValueError, RecursionError):
            yield Sign("body", ("broken", scope), "The body is not JSON, though its content type says so.")
            return
        try:
            mismatches = self._comparer.compare(schema, body)
        except (ValueError, RecursionError):
            self.unusable[answer] = None
            return
        self.compared += 1
        for one in mismatches:
            # The top of a body is the operation's own choice, whichever schema it names.
            is_shared = one.schema and not (len(one.path) == 0 and one.rule[-1] == "type")
            key = (one.rule, one.problem, None if is_shared else scope)
            yield Sign("body", key, f"{f'`{one.field}`' if one.field else 'The body'} {one.problem}.", one)


def _parsed(body: str) -> object:
    try:
        return msgspec.json.decode(body.removeprefix("\ufeff"))
    except msgspec.DecodeError:
        if "\\ud" not in body.lower():
            raise
        return msgspec.json.decode(well_formed(body))


def _schema_for(response: Response, content_type: str) -> Schema | None:
    """The most exact media type counts: `application/json`, then `application/*`, then `*/*`."""
    got = essence(content_type)
    fitting = [
        one for one in response.media_types if fnmatchcase(got or "/", essence(one).replace("[", "[[]"))
    ]
    if fitting:
        return response.media_types[min(fitting, key=lambda one: one.count("*"))]
    # Documents write this for a file of any type.
    return {} if "application/octet-stream" in response.media_types else None
