"""The address of a request: where its server ends, and which endpoint its path stands for."""

import re
from collections.abc import Callable

from truegreen.testcode import terms
from truegreen.testcode.terms import Term, method_of, string_of

ANY = "{}"
_ONLY_SPELLS = ("encodeuricomponent", "encodeuri", "quote", "quoteplus", "string", "str", "tostring", "href")
_ADDS_A_PARAMETER = ("copysetparam", "copyaddparam")
_AN_ID = r"(?i)-?\d+(?:\.\d+)?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{16,}|.*(?:@|%40).*"


def pieces_of(term: Term) -> list[Term]:
    """What a text was put together from, less the calls that only make a piece fit for an address."""
    method, given = method_of(term), term.parts[1:]
    is_joined = term.op == "const" and "".join(terms.spelled(one.value) for one in term.parts) == term.value
    if term.op == "join" or is_joined:
        return [piece for part in term.parts for piece in pieces_of(part)]
    if method in _ONLY_SPELLS:
        return pieces_of(given[0] if given else term.parts[0])
    if method in _ADDS_A_PARAMETER:
        return pieces_of(term.parts[0])
    if method in ("pathname", "search") and term.op == "attribute" and method_of(term.parts[0]) == "url":
        return pieces_of(split(term.parts[0])[1]) if method == "pathname" else []
    if term.op == "choice":
        then, otherwise = map(pieces_of, given)
        return then if [one.text for one in then] == [one.text for one in otherwise] else [term]
    if method == "url" and given and (len(given) == 1 or given[1].op == "object"):
        return pieces_of(given[0])
    if method in ("urljoin", "url") and len(given) == 2:
        return [piece for part in given[:: 1 if method == "urljoin" else -1] for piece in pieces_of(part)]
    return [] if term.text == "''" else [term]


def query_of(address: Term) -> Term | None:
    """The parameters that httpx's URL was given beside its text."""
    method = method_of(address)
    if address.op == "choice":
        ways = [query_of(way) or terms.UNDEFINED for way in address.parts[1:]]
        return terms.choice(address.parts[0], *ways)
    if method in _ADDS_A_PARAMETER and len(address.parts) == 3:
        earlier = query_of(address.parts[0]) or terms.NULL
        added = {terms.spelled(address.parts[1].value): address.parts[2]}
        return terms.record((terms.fields_of(earlier) or {"...": earlier}) | added, address.site)
    return terms.fields_of(address.parts[-1]).get("params") if method == "url" else None


def is_address(term: Term) -> bool:
    """As against a key that has a slash in it."""
    texts = [terms.spelled(one.value) if one.op == "const" else "\0" for one in pieces_of(term)]
    return re.match(r"https?://|\0*/|\0+[\w-]+/", "".join(texts)) is not None


def split(address: Term) -> tuple[Term | None, Term]:
    """The server, if the address has one, and the rest."""
    pieces = pieces_of(address)
    has_scheme = bool(pieces) and (string_of(pieces[0]) or "").startswith("http")
    seen = ""
    for at, piece in enumerate(pieces):
        if (text := string_of(piece)) is None:
            seen += "\0"
            continue
        end = re.match(r"[^/]*//[^/]*(?=/)" if has_scheme else r"\0*(?::\0?\d*)?(?=[^\0:\d])", seen + text)
        if end:
            cut = max(end.end() - len(seen), 0)
            server = [*pieces[:at], *[terms.const(text[:cut], piece.site)] * bool(cut)]
            rest = [terms.const(text[cut:], piece.site), *pieces[at + 1 :]]
            whole = server[0] if len(server) == 1 else terms.joined(server, pieces[0].site)
            return whole if server else None, terms.joined(rest, address.site)
        seen += text
    return (address, terms.const("/", address.site)) if has_scheme else (None, address)


def endpoint_of(path: Term, is_given: Callable[[Term], bool] = lambda piece: False) -> str | None:
    """With `{}` for each parameter. `is_given` tells a known piece that is one from a part of the path."""
    text = ""
    for piece in pieces_of(path):
        known = terms.spelled(piece.value) if piece.op == "const" else None
        is_a_value = known is not None and text.endswith("/") and "/" not in known and is_given(piece)
        text += ANY if known is None or is_a_value else known
    return None if text.startswith(ANY) else route_of(text)


def route_of(path: str) -> str:
    """What the paths of one endpoint have in common, as far as one of them tells."""
    segments = []
    for segment in filter(None, re.split(r"[?#]", path)[0].split("/")):
        # After a word, an unknown piece is a query string that may be empty.
        bare = re.sub(r"(?<=[a-zA-Z}])(?:\{\})+$", "", segment)
        segments.append(ANY if re.fullmatch(_AN_ID, bare) else bare)
    return "/" + "/".join(segments)
