"""One page of a document's operations."""

import math
from collections import Counter
from collections.abc import Sequence

from truegreen.api.browsing.model import Listing, Row
from truegreen.api.document.model import Document, Operation, Scheme
from truegreen.api.document.showing import heading, shown
from truegreen.core.errors import InputError
from truegreen.core.text import counted, first_line

MOST_SERVERS = 3
_MOST_TAGS = 50
_MOST_SCHEMES = 10


def list_operations(
    document: Document, tags: Sequence[str], methods: Sequence[str], words: str, limit: int, page: int
) -> Listing:
    """Any of the tags, any of the methods, and all of the words."""
    wanted_tags, wanted_methods = _known_tags(document, tags), _known_methods(document, methods)
    found = [
        one
        for one in document.operations
        if (not tags or wanted_tags.intersection(one.tags))
        and (not methods or one.method in wanted_methods)
        and _has_words(one, words)
    ]
    pages = max(math.ceil(len(found) / limit), 1)
    if page > pages:
        raise InputError(
            f"There is no page {page}: {counted(len(found), 'operation')} fill {counted(pages, 'page')}."
        )
    return Listing(
        *heading(document),
        [shown(one) for one in document.servers[:MOST_SERVERS]],
        {shown(name, 80): in_words(one) for name, one in list(document.schemes.items())[:_MOST_SCHEMES]},
        len(found),
        page,
        pages,
        [row_of(one) for one in found[(page - 1) * limit : page * limit]],
        dict(Counter(shown(tag, 80) for one in found for tag in one.tags).most_common(_MOST_TAGS)),
    )


def row_of(operation: Operation) -> Row:
    return Row(
        shown(operation.method, 20),
        shown(operation.path),
        shown(operation.id, 120),
        shown(operation.summary or first_line(operation.description), 100),
        [shown(tag, 80) for tag in operation.tags[:10]],
        operation.is_deprecated,
    )


def in_words(scheme: Scheme) -> str:
    if scheme.kind == "api-key":
        return f"API key in {scheme.place} {shown(scheme.parameter, 80)}"
    words = {"basic": "HTTP Basic", "bearer": "bearer token", "other": "another kind"}[scheme.kind]
    return f"{words} from {shown(scheme.token_url)}" if scheme.token_url else words


def _has_words(operation: Operation, words: str) -> bool:
    summary = operation.summary or first_line(operation.description)
    text = " ".join((operation.key, operation.id, summary, *operation.tags)).casefold()
    return all(word in text for word in words.casefold().split())


def _known_tags(document: Document, tags: Sequence[str]) -> set[str]:
    known = list(dict.fromkeys(tag for one in document.operations for tag in one.tags))
    wanted = set()
    for tag in tags:
        if not (same := {one for one in known if one.casefold() == tag.casefold()}):
            from rapidfuzz import process, utils

            near = process.extract(tag, known, processor=utils.default_process, limit=5)
            names = ", ".join(shown(one[0], 80) for one in near)
            advice = f"The nearest are {names}." if near else "It has no tags at all: use --search."
            raise InputError(f"The document has no tag {shown(tag, 80)}. {advice}")
        wanted |= same
    return wanted


def _known_methods(document: Document, methods: Sequence[str]) -> set[str]:
    wanted = {one.strip().upper() for many in methods for one in many.split(",")}
    if unknown := sorted(wanted - document.methods):
        raise InputError(f"--method takes an HTTP method, such as GET, and {shown(unknown[0], 20)} is none.")
    return wanted
