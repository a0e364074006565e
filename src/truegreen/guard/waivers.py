"""Waivers from truegreen.toml: what each covers, and why one covered nothing."""

import datetime
from collections.abc import Collection
from fnmatch import fnmatchcase

from truegreen.core.config import Waiver
from truegreen.core.errors import InputError
from truegreen.guard.catalogue import Kind
from truegreen.testcode.patterns import glob_matches
from truegreen.testcode.suite.model import Test

# A file that was not read, or a change to the waivers, must always reach a person.
_NEVER_WAIVED = (Kind.NOT_UNDERSTOOD, Kind.GUARD_SETTINGS_CHANGED, Kind.STALE_WAIVER)


class Waivers:
    def __init__(self, waivers: tuple[Waiver, ...], where: str) -> None:
        self.waivers = waivers
        self.used: set[Waiver] = set()
        names = {name for kind in Kind if kind not in _NEVER_WAIVED for name in (kind.id, kind.rule.name)}
        for waiver in (waiver for waiver in waivers if waiver.rule not in names):
            raise InputError(
                f"{where} waives {waiver.rule}, which is no rule that can be waived. See docs/guard-rules.md."
            )

    def covering(self, kind: Kind, paths: list[str], tests: list[Test]) -> Waiver | None:
        """One for a test does not cover a shared helper that reaches others."""
        for waiver in self.waivers:
            is_in_place = any(_holds(waiver, path) for path in paths) or (
                tests and all(_holds(waiver, t.path) for t in tests)
            )
            is_for_them = not waiver.test or (tests and all(_names(waiver.test, test) for test in tests))
            if (
                waiver.rule in (kind.id, kind.rule.name)
                and is_in_place
                and is_for_them
                and not _has_expired(waiver)
            ):
                self.used.add(waiver)
                return waiver
        return None

    def stale(self, paths: Collection[str]) -> list[tuple[Waiver, str]]:
        return [(waiver, _why_idle(waiver, paths)) for waiver in self.waivers if waiver not in self.used]


def _holds(waiver: Waiver, path: str) -> bool:
    glob = waiver.path.removeprefix("./").rstrip("/")
    return path == glob or glob_matches(glob, path) or glob_matches(f"{glob}/**", path)


def _names(wanted: str, test: Test) -> bool:
    titles = (test.title, test.titles[-1], test.titles[-1].partition("[")[0])
    return any(title == wanted or fnmatchcase(title, wanted) for title in titles)


def _has_expired(waiver: Waiver) -> bool:
    return waiver.expires is not None and waiver.expires < datetime.date.today()


def _why_idle(waiver: Waiver, paths: Collection[str]) -> str:
    if _has_expired(waiver):
        return f"expired on {waiver.expires}"
    return (
        "waived nothing in this change" if any(_holds(waiver, path) for path in paths) else "matches no file"
    )
