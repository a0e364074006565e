"""The settings of a project or of a command line."""

import re
from collections.abc import Iterator
from math import inf

from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Weakening
from truegreen.guard.rules.checks import TOLERANCES
from truegreen.guard.rules.inputs import UNSURE
from truegreen.guard.rules.patience import EXPECT_MS, LUCKIER, SLOWER, TEST_MS, amounts, rises
from truegreen.guard.wording import duration, shown
from truegreen.testcode import terms
from truegreen.testcode.terms import Site, Term

NOT_PASSED = "A green run no longer proves that they passed."
_DEFAULT_MS = {"timeout": TEST_MS, "expect.timeout": EXPECT_MS, "webServer.timeout": 60_000}
_PROTECTIONS = {
    "forbidOnly": "A stray `only` no longer fails the run.",
    "failOnFlakyTests": "A flaky test no longer fails the run.",
}
_SHAPES_THE_TEST = ("use.", "snapshotDir", "snapshotPathTemplate", "dependencies", "globalSetup")
_ONLY_RECORDS = (
    "use.trace",
    "use.video",
    "use.screenshot",
    "use.headless",
    "use.launchOptions",
    "use.channel",
)


def compare_settings(
    old: dict[str, Term], new: dict[str, Term], places: tuple[Site, Site]
) -> Iterator[Weakening]:
    for key in sorted(old.keys() | new.keys()):
        was, now = old.get(key, terms.UNDEFINED), new.get(key, terms.UNDEFINED)
        if was.text == now.text:
            continue
        a, b = next(terms.differences(was, now))
        before = (a.site, was.site, places[0]) if key in old else ()
        after = (b.site, now.site, places[1]) if key in new else ()
        if verdict := _judged(key, was, now, old, places[0].path):
            yield Weakening(*verdict, before, after)


def _engine(device: Term) -> str:
    engines = {"WebKit": "(?i)webkit|safari|iphone|ipad", "Firefox": "(?i)firefox"}
    return next((name for name, pattern in engines.items() if re.search(pattern, device.text)), "Chromium")


def _judged(key: str, was: Term, now: Term, old: dict[str, Term], path: str) -> tuple[Kind, str, str] | None:
    last = key.rpartition(".")[2].lower()
    change = f"The setting {key.replace('....', '.device')} went from {shown(was)} to {shown(now)}."

    def grows(default: float, zero: float = 0) -> bool:
        a, b = (terms.const(default) if one is terms.UNDEFINED else one for one in (was, now))
        return rises(a, b, zero)

    if last.endswith("timeout"):
        is_pytest = (
            not path.endswith(("ts", "js"))
            and "playwright" not in path
            and key == "timeout"
            and "timeout" not in old
        )
        default = inf if is_pytest and path.endswith((".ini", ".toml", ".cfg")) else _DEFAULT_MS.get(key, inf)
        default = EXPECT_MS if key.startswith("expect.toHave") else default
        # One that is new, and no shorter than the whole test's, is not there to be strict.
        is_generous = (
            key.startswith(("use.", "expect.toPass"))
            and was is terms.UNDEFINED
            and min(amounts(now), default=0) > TEST_MS
        )
        if grows(default, inf) or is_generous:
            a, b = (duration(terms.const(default) if one is terms.UNDEFINED else one) for one in (was, now))
            return Kind.TIMEOUT_RAISED, f"The setting {key} went from {a} to {b}.", SLOWER
    elif last == "slowmo":
        return (Kind.TIMEOUT_RAISED, change, SLOWER) if grows(0) else None
    elif key in ("retries", "reruns"):
        return (Kind.RETRIES_ADDED, change, LUCKIER) if grows(0) else None
    elif last in TOLERANCES:
        return (
            (Kind.ASSERTION_LOOSENED, change, "Screenshots may differ more from their baselines.")
            if grows(TOLERANCES[last])
            else None
        )
    elif key in ("ignoreSnapshots", "updateSnapshots"):
        if now.text not in ("undefined", "false", "'none'", "'missing'"):
            return Kind.BASELINE_CHANGED, change, "Snapshots are no longer held against their baselines."
    elif key == "ignoreFailures":
        return (Kind.CI_IGNORES_FAILURE, change, NOT_PASSED) if now is not terms.UNDEFINED else None
    elif key in _PROTECTIONS:
        return (
            (Kind.TEST_SWITCHED_OFF, change, _PROTECTIONS[key])
            if now.text in ("undefined", "false") and was.text not in ("undefined", "false")
            else None
        )
    elif (
        key in ("use....", "use.browserName")
        and terms.UNDEFINED not in (was, now)
        and _engine(was) != _engine(now)
    ):
        return Kind.TEST_DESELECTED, change, f"The tests no longer prove anything in {_engine(was)}."
    elif last == "stylepath":
        return (
            (Kind.ASSERTION_LOOSENED, change, "A style sheet can hide what differs.")
            if now is not terms.UNDEFINED
            else None
        )
    elif key in ("shard", "shard.total"):
        return (
            (Kind.TEST_DESELECTED, change, "Only a part of the tests runs.")
            if was is terms.UNDEFINED and terms.is_literal(now)
            else None
        )
    elif key.startswith(_SHAPES_THE_TEST) and not key.startswith(_ONLY_RECORDS):
        is_only_added = was is terms.UNDEFINED and key.endswith(
            ("baseURL", "testIdAttribute", "dependencies", "globalSetup", "...")
        )
        return None if is_only_added else (Kind.BEHAVIOUR_CHANGED, change, UNSURE)
    return None
