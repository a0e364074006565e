"""More time and more tries."""

from collections import Counter
from collections.abc import Iterator
from math import inf

from truegreen.guard.alignment import is_dead
from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Weakening
from truegreen.guard.rules.context import Context, own_sites, sites
from truegreen.guard.wording import duration, proof, shown
from truegreen.testcode import terms
from truegreen.testcode.steps import Step
from truegreen.testcode.terms import Site, Term, canonical, number_of

EXPECT_MS, TEST_MS = 5_000, 30_000
_NOTICEABLE_MS = 200  # below this, a delay only types as a person does
_LIMITS = {
    "timeout": ("The test's timeout", "timeout"),
    "fixturetimeout": ("A fixture's timeout", "timeout"),
    "expecttimeout": ("The timeout of assertions", "expect.timeout"),
    **dict.fromkeys(("actiontimeout", "defaulttimeout"), ("The timeout of actions", "use.actionTimeout")),
    **dict.fromkeys(
        ("navigationtimeout", "defaultnavigationtimeout"),
        ("The timeout of navigations", "use.navigationTimeout"),
    ),
}
SLOWER = "The test no longer proves that the app is as quick as it was."
LUCKIER = "The test no longer proves that it works the first time."


def amounts(term: Term) -> list[float]:
    """The numbers that a setting may come to; none where that is unknown."""
    if (number := number_of(term)) is not None:
        return [number]
    if (text := terms.string_of(term)) and text.isdecimal():
        return [int(text)]
    if (
        term.op == "choice"
        or terms.is_operation(term, "or")
        or terms.method_of(term) in ("number", "int", "float", "parseint")
    ):
        return [number for part in term.parts[term.op == "choice" :][:2] for number in amounts(part)]
    if terms.is_operation(term, "*"):
        return [a * b for a in amounts(term.parts[0]) for b in amounts(term.parts[1])]
    return []


def rises(old: Term, new: Term, zero: float = 0) -> bool:
    """`zero` is what 0 stands for: in a timeout, no limit."""
    if old.text == new.text:
        return False
    a, b = ([number or zero for number in amounts(term)] for term in (old, new))
    if a and b:
        return max(b) > max(a) or min(b) > min(a)
    leaves = [(number_of(x), number_of(y)) for x, y in terms.differences(old, new)]
    return any(x is None or y is None or y > x for x, y in leaves)


def default_of(setting: str, context: Context) -> Term:
    if setting in context.settings and 0 not in amounts(context.settings[setting]):
        return context.settings[setting]
    if setting == "expect.timeout":
        return terms.const(EXPECT_MS)
    return (
        terms.const(TEST_MS)
        if context.test_path.endswith(".py")
        else context.settings.get("timeout", terms.const(TEST_MS))
    )


def raised(
    name: str,
    was: Term | None,
    now: Term | None,
    default: Term,
    before: tuple[Site | None, ...],
    after: tuple[Site | None, ...],
) -> Iterator[Weakening]:
    a, b = was or default, now or default
    first, last = (duration(one or default) + " by default" * (one is None) for one in (was, now))
    what = f"{name} went from {first} to {last}."
    is_long = max(amounts(b), default=0) > EXPECT_MS
    if rises(a, b, inf) and (
        now is not None
        or amounts(b) == [0]
        or max(amounts(a), default=0) < EXPECT_MS
        or max(amounts(b), default=0) <= EXPECT_MS
    ):
        yield Weakening(Kind.TIMEOUT_RAISED, what, SLOWER, before, after)
    elif was is None and now is not None and is_long and name.startswith("The timeout of the step"):
        # No more than the test's own limit allowed, but nobody adds it to be stricter.
        is_unsure = max(amounts(b)) < min(max(amounts(a), default=TEST_MS), TEST_MS)
        yield Weakening(
            Kind.TIMEOUT_RAISED,
            f"The step got a timeout of {duration(b)}.",
            SLOWER,
            before,
            after,
            is_unsure=is_unsure,
        )


def _setting_for(step: Step) -> str:
    if step.check and not canonical(step.name).startswith("waitfor"):
        return "expect.timeout"
    return (
        "use.navigationTimeout"
        if canonical(step.name) in ("goto", "reload", "waitforurl")
        else "use.actionTimeout"
    )


def _timeout_of(step: Step) -> Term | None:
    """In milliseconds. Python's other libraries count in seconds."""
    given = step.options.get("timeout")
    is_in_seconds = step.site.path.endswith(".py") and step.subject.text.startswith(
        ("httpx", "requests", "subprocess", "asyncio")
    )
    return (
        terms.const(number * 1_000, given.site)
        if given and is_in_seconds and (number := number_of(given))
        else given
    )


def compare_timeouts(before: Step, after: Step, context: Context) -> Iterator[Weakening]:
    was, now = _timeout_of(before), _timeout_of(after)
    where = sites(before, *filter(None, [was])), sites(after, *filter(None, [now]))
    old_setting, new_setting = _setting_for(before), _setting_for(after)
    default = default_of(new_setting, context)
    if old_setting != new_setting:
        if old_setting == "expect.timeout" and before.check and before.check.polls:
            now = now or default
        was = was or default_of(old_setting, context)
    if before.check and not before.check.polls and now is None:
        return  # a one-time look that became a real wait
    name = "The timeout of the assertion" if new_setting == "expect.timeout" else "The timeout of the step"
    yield from raised(name, was, now, default, *where)
    delays = [step.options.get("delay", terms.const(0)) for step in (before, after)]
    if rises(delays[0], delays[1]) and max(amounts(delays[1]), default=inf) >= _NOTICEABLE_MS:
        what = f"The action's delay became {duration(delays[1])}."
        yield Weakening(Kind.SLEEP_ADDED, what, SLOWER, sites(before), sites(after, delays[1]))
    tries = [step.options.get("maxretries", terms.const(0)) for step in (before, after)]
    if rises(tries[0], tries[1]):
        yield Weakening(
            Kind.RETRIES_ADDED,
            "The request is now tried again.",
            LUCKIER,
            sites(before),
            sites(after, tries[1]),
        )


def longer_wait(
    added: Step, following: Step | None, context: Context, others: list[Step]
) -> Iterator[Weakening]:
    """A new wait in front of an old step lends that step its timeout."""
    given = added.options.get("timeout")
    if given is None or following is None:
        return
    allowed = following.options.get("timeout") or default_of(_setting_for(following), context)
    is_same_element = added.subject.text == following.subject.text
    is_only_a_wait = added.kind == "wait" or canonical(added.name).startswith("waitfor")
    if (
        rises(allowed, given, inf)
        if is_same_element
        else is_only_a_wait and rises(terms.const(TEST_MS), given, inf)
    ):
        what = f"A new wait of up to {duration(given)} stands before the check that {proof(following)}."
        yield Weakening(Kind.TIMEOUT_RAISED, what, SLOWER, (), own_sites(added, others))


def compare_limits(old: list[Step], new: list[Step], context: Context) -> Iterator[Weakening]:
    """The last limit of a name is the one that holds."""
    was, now = (
        {step.name: step for step in steps if step.kind == "limit" and not is_dead(step)}
        for steps in (old, new)
    )
    for name in sorted(was.keys() | now.keys()):
        before, after = was.get(name), now.get(name)
        a, b = (step.subject if step else None for step in (before, after))
        where = sites(before, before.subject) if before else (), sites(after, after.subject) if after else ()
        if name == "slow":
            had_longer = (
                "timeout" in was
                and "timeout" not in now
                and min(amounts(was["timeout"].subject), default=0)
                >= 3 * max(amounts(default_of("timeout", context)), default=inf)
            )
            if b and not had_longer and (not a or a.text not in (b.text, "true")):
                yield Weakening(
                    Kind.TIMEOUT_RAISED,
                    "The test is now marked slow, which triples its timeout.",
                    SLOWER,
                    *where,
                )
        elif name == "retries":
            default = context.settings.get("retries", terms.const(0))
            if rises(a or default, b or default):
                yield Weakening(
                    Kind.RETRIES_ADDED,
                    f"Retries went from {shown(a or default)} to {shown(b or default)}.",
                    LUCKIER,
                    *where,
                )
        else:
            title, setting = _LIMITS[name]
            default = default_of(setting, context)
            if setting == "timeout" and context.test_path.endswith(".py"):
                default = context.settings.get("timeout", terms.const(0))
                if not a and b and "timeout" not in context.settings and rises(terms.const(TEST_MS), b):
                    what = f"The test got a timeout of {duration(b)}, which may lift a limit set elsewhere."
                    yield Weakening(Kind.TIMEOUT_RAISED, what, SLOWER, *where, is_unsure=True)
                    continue
            if "slow" in was and "slow" not in now and not a and amounts(default):
                default = terms.const(3 * min(amounts(default)))
            yield from raised(title, a, b, default, *where)


def compare_sleeps(old: list[Step], new: list[Step]) -> Iterator[Weakening]:
    was, now = (
        [step for step in steps if step.kind == "sleep" and not is_dead(step)] for steps in (old, new)
    )

    def total(steps: list[Step]) -> float:
        return sum(max(amounts(step.subject), default=1_000) for step in steps)

    gone, come = _unmatched(was, now), _unmatched(now, was)
    is_changed = len(gone) == len(come) and any(
        rises(a.subject, b.subject) for a, b in zip(gone, come, strict=True)
    )
    if total(now) <= total(was) and not (is_changed and not all(amounts(step.subject) for step in come)):
        return
    for position, step in enumerate(come):
        if position < len(gone) and rises(gone[position].subject, step.subject):
            before = gone[position]
            what = f"A sleep went from {duration(before.subject)} to {duration(step.subject)}."
            yield Weakening(
                Kind.SLEEP_ADDED, what, SLOWER, sites(before, before.subject), sites(step, step.subject)
            )
        elif position >= len(gone):
            twins = [other for other in now if other.subject.text == step.subject.text]
            where = tuple(
                site
                for one in (step, *twins)
                for site in own_sites(one, [s for s in new if s.kind != "sleep"])
            )
            yield Weakening(
                Kind.SLEEP_ADDED, f"A sleep of {duration(step.subject)} is new.", SLOWER, (), where
            )


def _unmatched(steps: list[Step], others: list[Step]) -> list[Step]:
    left, found = Counter(step.subject.text for step in others), []
    for step in steps:
        left[step.subject.text] -= 1
        found += [step] * (left[step.subject.text] < 0)
    return found
