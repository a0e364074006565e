"""The changes that the guard must block, made to the meaning of a suite before it is written."""

from dataclasses import replace
from itertools import islice
from random import Random
from zlib import crc32

from tests.guard.properties.suite import ACTIONS, ALL_CHECKS, INPUTS, WITHOUT_WAITING

_WAITING_CHECKS = tuple(verb for verb in ALL_CHECKS if verb not in WITHOUT_WAITING)
_EXPECTING = ("text", "contains", "value", "count", "url", "shows", "equals")
_ON_ONE_ELEMENT = (*ACTIONS, "text", "contains", "value", "visible", "pattern", "equals")
_TYPESCRIPT_ONLY = {"soft", "unawaited", "fixme", "only", "slow", "dropped project", "config timeout"}
_TYPESCRIPT_ONLY |= {"config expect timeout"}


def _other_value(step):
    if isinstance(step.value, int):
        return replace(step, value=step.value + 500)
    # A text that held the old one would make a check for a substring stricter.
    return replace(step, value="/error" if step.verb == "url" else "Something went wrong")


def _with_locator(step, **changes):
    return replace(step, locator=replace(step.locator, **changes))


def _other_text(step):
    return _with_locator(step, text="Error") if step.locator.by in ("text", "role") else step


def _flaws(verbs, *names):
    return {name: (verbs, lambda step, name=name: replace(step, flaw=name)) for name in names}


def _widenings(*names):
    return {
        name: (_ON_ONE_ELEMENT, lambda step, name=name: _with_locator(step, widened=name)) for name in names
    }


# The verbs that each applies to, and the step that takes the place of the old one, or None.
_OF_A_STEP = {
    "expected value": (_EXPECTING, _other_value),
    "text of a presence check": (("visible",), _other_text),
    "input": (INPUTS, _other_value),
    "check removed": (ALL_CHECKS, lambda step: None),
    "action removed": (ACTIONS, lambda step: None),
    "exact to contains": (("text",), lambda step: replace(step, verb="contains")),
    "text to visible": (
        ("text", "contains", "value"),
        lambda step: replace(step, verb="visible", value=None),
    ),
    "wider pattern": (("pattern",), lambda step: replace(step, value="^Order .*")),
    "wider range": (("above",), lambda step: replace(step, value=step.value - 1)),
    "wider tolerance": (("screenshot",), _other_value),
    "step timeout": (("goto", *ACTIONS, *_WAITING_CHECKS), lambda step: replace(step, timeout=90000)),
    "exact dropped": (_ON_ONE_ELEMENT, lambda step: _with_locator(step, exact=False)),
    **_widenings("first", "nth", "or"),
    **_flaws(ALL_CHECKS, "negated", "soft", "trivial", "early return", "condition", "caught", "retry loop"),
    **_flaws(_WAITING_CHECKS, "unawaited"),
    **_flaws((*ACTIONS, *ALL_CHECKS), "sleep"),
    **_flaws(("goto", *ACTIONS), "route mock"),
    **_flaws(("click", "check", "fill"), "force"),
    **_flaws(("click",), "dispatched", "evaluated", "jump"),
}
_OF_A_TEST = ("test removed", "skip", "fixme", "fail", "only", "slow", "test timeout", "test retries")
_OF_A_TEST += ("deselected", "file ignored", "file unmatched")
_OF_THE_CONFIG = ("config timeout", "config expect timeout", "config retries", "dropped project")


def _targets(suite):
    """Each test alone, and each family as a whole, so that a weakening also lands in the body of a table."""
    families = {}
    for case in suite.cases:
        families.setdefault(case.family, []).append(case)
    return [[case] for case in suite.cases] + [cases for cases in families.values() if len(cases) > 1]


def _with_cases(suite, target, change):
    cases = (change(case) if case in target else case for case in suite.cases)
    return replace(suite, cases=tuple(case for case in cases if case))


def _of_a_step(suite, verbs, change):
    def edit(steps, at):
        new = change(steps[at]) if steps[at].verb in verbs else steps[at]
        return (*steps[:at], *([new] if new else []), *steps[at + 1 :])

    for target in _targets(suite):
        for at in range(len(target[0].steps)):
            yield _with_cases(suite, target, lambda case, at=at: replace(case, steps=edit(case.steps, at)))
    if any(case.signs_in for case in suite.cases):
        for at in range(len(suite.set_up)):
            yield replace(suite, set_up=edit(suite.set_up, at))


def _of_a_test(suite, how):
    for target in _targets(suite):
        # `only` on every test switches nothing off.
        if how != "only" or len(target) < len(suite.cases):
            yield _with_cases(suite, target, lambda case: how != "test removed" and replace(case, flaw=how))


def _results(suite, how):
    if how in _OF_THE_CONFIG:
        return [replace(suite, flaw=how)]
    results = _of_a_test(suite, how) if how in _OF_A_TEST else _of_a_step(suite, *_OF_A_STEP[how])
    return [result for result in results if result != suite]


def weakenings(suite, language, salt, count):
    """`count` kinds of weakening, each alone at one place in the suite.

    Hypothesis repeats its choices from a list and leaves most kinds untried; a checksum spreads them evenly.
    """
    names = [*_OF_A_STEP, *_OF_A_TEST, *_OF_THE_CONFIG]
    names = [name for name in names if language == "typescript" or name not in _TYPESCRIPT_ONLY]
    chance = Random(crc32(repr((suite, salt)).encode()))
    chance.shuffle(names)
    possible = ((how, results) for how in names if (results := _results(suite, how)))
    return [(how, chance.choice(results)) for how, results in islice(possible, count)]
