"""Counts requests by operation and status, and gathers departures by their cause."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import get_args

import msgspec

from truegreen.api.coverage.departures import Sign
from truegreen.api.coverage.model import Departure, Kind, OperationCoverage, Sighting, State, StatusCoverage
from truegreen.api.coverage.traffic.model import Exchange, Role
from truegreen.api.document.model import Operation
from truegreen.core.evidence import Evidence, Ledger

_MOST_TESTS = 5
_MOST_CITED = 3


class _Seen(msgspec.Struct):
    first: Exchange
    sign: Sign
    requests: int = 0
    tests: dict[str, bool] = {}  # whether each sent it as more than set-up


class Tally:
    def __init__(self, show: Callable[[str], str]) -> None:
        self._show = show
        self._counts: dict[str, Counter[tuple[int, Role]]] = defaultdict(Counter)
        self._tests: dict[str, dict[str, bool]] = defaultdict(dict)
        self._causes: dict[tuple[Kind, Hashable], dict[tuple[str, int], _Seen]] = defaultdict(dict)
        self._departure_ids: dict[str, dict[str, None]] = defaultdict(dict)

    def count(self, operation: Operation, exchange: Exchange) -> None:
        self._counts[operation.key][exchange.status, exchange.role] += 1
        _add_test(self._tests[operation.key], exchange)

    def note(self, name: str, exchange: Exchange, signs: Iterable[Sign]) -> None:
        # A list repeats one fault in each of its items.
        firsts: dict[tuple[Kind, Hashable], Sign] = {}
        for sign in signs:
            firsts.setdefault((sign.kind, sign.key), sign)
        for cause, sign in firsts.items():
            seen = self._causes[cause].setdefault((name, exchange.status), _Seen(exchange, sign))
            if exchange.role == "test" and seen.first.role != "test":
                seen.first, seen.sign = exchange, sign
            seen.requests += 1
            _add_test(seen.tests, exchange)

    def departures(self, ledger: Ledger, evidence: Callable[[Exchange, Sign], Evidence]) -> list[Departure]:
        """The gravest kind first, and within a kind what touches most operations."""
        found = []
        ranked = sorted(
            self._causes.items(),
            key=lambda pair: (get_args(Kind).index(pair[0][0]), -len(pair[1]), min(pair[1])),
        )
        for number, ((kind, _), places) in enumerate(ranked, 1):
            # The shortest way to the field names it best.
            ordered = sorted(
                places.items(),
                key=lambda pair: (len(pair[1].sign.message), pair[1].first.role != "test", pair[0]),
            )
            sign = ordered[0][1].sign
            for name, _ in places:
                self._departure_ids[name][f"D{number}"] = None
            found.append(
                Departure(
                    f"D{number}",
                    kind,
                    self._show(sign.message),
                    self._show(sign.mismatch.field) if sign.mismatch else None,
                    (sign.mismatch.schema or None) if sign.mismatch else None,
                    sum(one.requests for one in places.values()),
                    [
                        Sighting(self._show(name), status, one.requests, self._named(one.tests))
                        for (name, status), one in ordered
                    ],
                    [ledger.cite(evidence(one.first, one.sign)) for _, one in ordered[:_MOST_CITED]],
                )
            )
        return found

    def coverage_of(self, operation: Operation) -> OperationCoverage:
        """After `departures`."""
        counts = self._counts[operation.key]
        by_key: dict[str, Counter[Role]] = {key: Counter() for key in operation.responses}
        for (status, role), number in counts.items():
            by_key.setdefault(operation.response_key(status) or str(status), Counter())[role] += number
        return OperationCoverage(
            self._show(operation.method),
            self._show(operation.path),
            self._show(operation.summary),
            self._show(operation.tags[0]) if operation.tags else "",
            operation.is_deprecated,
            _state(role for _, role in counts),
            any(status < 400 and role == "test" for status, role in counts),
            counts.total(),
            [
                StatusCoverage(key, _state(roles), key in operation.responses, roles.total())
                for key, roles in sorted(by_key.items())
                if key != "default" or roles
            ],
            self._named(self._tests[operation.key]),
            list(self._departure_ids[operation.key]),
        )

    def _named(self, tests: dict[str, bool]) -> list[str]:
        names = sorted(tests, key=lambda name: (not tests[name], name))[:_MOST_TESTS]
        return [self._show(name) + " (set-up)" * (not tests[name]) for name in names]


def _add_test(tests: dict[str, bool], exchange: Exchange) -> None:
    if exchange.test:
        tests[exchange.test] = tests.get(exchange.test, False) or exchange.role == "test"


def _state(roles: Iterable[Role]) -> State:
    found = set(roles)
    return "tested" if "test" in found else "setup-only" if found else "untouched"
