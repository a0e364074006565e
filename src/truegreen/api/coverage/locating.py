"""Where the API was in a run. A test server's address and base path are seldom those of the document."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import msgspec

from truegreen.api.coverage.traffic.model import Exchange
from truegreen.api.document.matching import Matcher, after_base, base_of, segments_of
from truegreen.api.document.model import Document, Operation
from truegreen.core import addresses

_Base = tuple[str, ...]
_LONGEST_GUESS = 4  # segments of a base path that the document does not name
_MOST_GUESSES = 30
_MOST_PATHS = 2_000


class Located(msgspec.Struct, frozen=True):
    path: str  # from the base
    operation: Operation | None
    is_known_path: bool  # for some method


class Locator:
    def __init__(
        self, document: Document, exchanges: Iterable[Exchange], given: Sequence[str], hints: Sequence[str]
    ) -> None:
        """`given` are the API's addresses, where the user named them. `hints` are likely ones."""
        self._at = cache(Matcher(document.operations).at)
        # Other queries would only fill the cache.
        self._needs_query = any("?" in one.path for one in document.operations)
        servers = {*document.servers, *hints, *(url for one in document.operations for url in one.servers)}
        self._documented = set(map(base_of, servers))
        self.bases: dict[str, list[_Base]] = defaultdict(list)  # by origin
        for url in given:
            self.bases[origin_of(url)].append(base_of(url))
        requests: dict[str, set[tuple[str, _Base]]] = defaultdict(set)
        known = {origin_of(one) for one in (*servers, *given, document.source) if addresses.is_url(one)}
        for one in exchanges:
            known |= {origin_of(one.url)} if one.kind == "suite" else set()
            if one.kind != "resource" and not (one.method == "OPTIONS" and one.kind == "call"):
                requests[origin_of(one.url)].add((one.method, base_of(one.url)))
        if not given:
            self._find(requests, known)
        for origin in (origin_of(url) for url in given if not base_of(url)):
            # Who names only the host means the API's base path on it.
            self.bases[origin] = self._bases_for(sorted(requests[origin]))[0] or self.bases[origin]

    def locate(self, exchange: Exchange) -> Located | None:
        """None if it is not to the API."""
        segments, found = base_of(exchange.url), None
        path, _, query = exchange.url.partition("#")[0].partition("?")
        written = f"{'/' * path.endswith('/')}?{query if self._needs_query else ''}"
        for base in self.bases.get(origin_of(exchange.url), ()):
            if (rest := after_base(segments, base)) is not None:
                fitting = self._at(rest, written)
                operation = next((one for one in fitting if one.method == exchange.method), None)
                if found is None or operation:
                    found = Located("/" + "/".join(rest), operation, bool(fitting))
                if operation:
                    break
        return found

    def _find(self, requests: dict[str, set[tuple[str, _Base]]], known: set[str]) -> None:
        found = {origin: self._bases_for(sorted(many)) for origin, many in requests.items()}
        has_known = any(found[origin][0] for origin in known & found.keys())
        for origin, (bases, share) in found.items():
            # Another service may have a path or two like the API's.
            may_be = share >= 0.5 and (addresses.is_loopback(origin) or not has_known)
            if bases and (origin in known or may_be):
                self.bases[origin] = bases

    def _bases_for(self, requests: list[tuple[str, _Base]]) -> tuple[list[_Base], float]:
        """The best base path first, and the share of the requests under it that the document knows."""
        requests = requests[:: len(requests) // _MOST_PATHS + 1]
        starts = Counter(
            path[:size] for _, path in requests for size in range(1, min(len(path), _LONGEST_GUESS) + 1)
        )
        guesses = {one for one, _ in starts.most_common(_MOST_GUESSES)}
        scores = {base: self._score(base, requests) for base in {(), *self._documented, *guesses}}
        # A guess must explain more than the document's own base path does.
        ranked = sorted(
            scores,
            key=lambda base: (scores[base][0], base in self._documented, -len(base), base),
            reverse=True,
        )
        best = ranked[0]
        if not scores[best][0]:
            return [], 0
        others = [one for one in ranked[1:] if one in self._documented and scores[one][0]]
        return sorted([best, *others], key=len, reverse=True), scores[best][1]

    def _score(self, base: _Base, requests: list[tuple[str, _Base]]) -> tuple[float, float]:
        """By the literal segments that fit, since a path of parameters alone fits anything."""
        score, fitting, under = 0.0, 0, 0
        for method, path in requests:
            if (rest := after_base(path, base)) is not None:
                under += 1
                if operation := next((one for one in self._at(rest, "") if one.method == method), None):
                    literal = sum("{" not in one for one in segments_of(operation.path))
                    is_telling = literal > 0 or base in self._documented or not base
                    score, fitting = score + is_telling * (1 + literal), fitting + is_telling
        return score, fitting / max(under, 1)


def origin_of(url: str) -> str:
    return _origin("/".join(url.split("/", 3)[:3]))


@cache
def _origin(url: str) -> str:
    scheme, host, port = addresses.origin(url)
    # Each of these is this machine.
    host = "127.0.0.1" if host in ("localhost", "::1", "0.0.0.0") else f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}" + f":{port}" * (port != (443 if scheme == "https" else 80))
