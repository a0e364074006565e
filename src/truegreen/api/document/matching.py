"""Which operation a request's path belongs to."""

import re
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import parse_qsl, unquote

from truegreen.api.document.model import TEMPLATE, Document, Operation
from truegreen.core import addresses

_FILE_LIKE = r"(?i)path$|^(?:file|ref|branch|proxy|rest|wildcard|archive|object_?key)(?:[_-]?name)?$"
_Segments = tuple[str, ...]


def segments_of(path: str) -> _Segments:
    """Split first, so that an encoded slash stays inside its segment."""
    return tuple(unquote(one) for one in re.split("[?#]", path, maxsplit=1)[0].split("/") if one)


def base_of(server: str) -> _Segments:
    return segments_of(re.sub(r"^(?:[^/]*//[^/]*|\{[^}]*\})", "", server))


def bases_of(document: Document) -> list[_Segments]:
    """The longest first, and last the empty one."""
    return sorted({(), *map(base_of, document.servers)}, key=len, reverse=True)


def after_base(segments: _Segments, base: _Segments) -> _Segments | None:
    fits = len(segments) >= len(base) and all(
        a == b or "{" in b for a, b in zip(segments, base, strict=False)
    )
    return segments[len(base) :] if fits else None


class _Route:
    def __init__(self, operation: Operation) -> None:
        self.operation, self.segments = operation, segments_of(operation.path)
        self.pieces = [re.split(TEMPLATE, one)[::2] for one in self.segments]  # the text around parameters
        self.query = {
            pair for pair in parse_qsl(operation.path.partition("?")[2], True) if "{" not in pair[1]
        }
        marked = {one.name for one in operation.parameters if one.holds_slashes}
        names = [re.findall(TEMPLATE, one) for one in self.segments]
        self.marked = [at for at, many in enumerate(names) if marked.intersection(many)]
        # OpenAPI cannot say that a parameter holds slashes, so most documents only hint at it by its name.
        self.likely = [at for at, many in enumerate(names) if any(re.search(_FILE_LIKE, one) for one in many)]
        self.rank = [(len(one) == 1, sum(map(len, one)) if len(one) > 1 else 0) for one in self.pieces]

    def fit(self, segments: _Segments) -> int:
        """0 if it does not fit, 1 by a guess about slashes, 2 as the document says, 3 segment by segment."""
        extra = len(segments) - len(self.segments)
        if extra <= 0:
            return 3 if extra == 0 and all(map(_fits, self.pieces, segments)) else 0
        for quality, places in ((2, self.marked), (1, self.likely)):
            for at in places:
                joined = (
                    *segments[:at],
                    "/".join(segments[at : at + extra + 1]),
                    *segments[at + extra + 1 :],
                )
                if all(map(_fits, self.pieces, joined)):
                    return quality
        return 0


def _fits(pieces: list[str], segment: str) -> bool:
    """Without a regular expression, which many parameters in one segment would make very slow."""
    if len(pieces) == 1:
        return pieces[0] == segment
    at = len(pieces[0])
    for piece in pieces[1:-1]:
        if (at := segment.find(piece, at + 1)) < 0:
            return False
        at += len(piece)
    return (
        segment.startswith(pieces[0]) and segment.endswith(pieces[-1]) and at < len(segment) - len(pieces[-1])
    )


class Matcher:
    def __init__(self, operations: Iterable[Operation]) -> None:
        # By the number of segments, then by where the literal ones stand, then by those.
        self._routes: dict[int, dict[tuple[int, ...], dict[_Segments, list[_Route]]]] = defaultdict(dict)
        self._stretching: list[_Route] = []
        for route in map(_Route, operations):
            places = tuple(at for at, pieces in enumerate(route.pieces) if len(pieces) == 1)
            alike = self._routes[len(route.segments)].setdefault(places, {})
            alike.setdefault(tuple(route.segments[at] for at in places), []).append(route)
            self._stretching += [route] * bool(route.marked or route.likely)

    def at(self, segments: _Segments, written: str = "") -> list[Operation]:
        """Those of any method, the best first. `written` decides by its query and its last slash."""
        path, _, query = written.partition("?")
        pairs = set(parse_qsl(query, True))
        near = [one for one in self._stretching if len(one.segments) < len(segments)]
        for places, alike in self._routes.get(len(segments), {}).items():
            near += alike.get(tuple(segments[at] for at in places), ())
        fitting = [(quality, one) for one in near if (quality := one.fit(segments)) and one.query <= pairs]

        def order(pair: tuple[int, _Route]) -> tuple[object, ...]:
            quality, route = pair
            ends_alike = route.operation.path.endswith("/") == path.endswith("/")
            return route.rank, quality, len(route.query), ends_alike

        return [route.operation for _, route in sorted(fitting, key=order, reverse=True)]


def operations_at(document: Document, written: str) -> list[Operation]:
    """For a path or an address as a person gives it, with or without the base path."""
    parts = addresses.split(written) if addresses.is_url(written) else None
    path = f"{parts.path}?{parts.query}" if parts else written
    matcher, segments = Matcher(document.operations), segments_of(path)
    rests = (rest for base in bases_of(document) if (rest := after_base(segments, base)) is not None)
    return next(filter(None, (matcher.at(rest, path) for rest in rests)), [])
