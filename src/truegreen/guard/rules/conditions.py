"""Whether a step, or a whole test, still runs and still counts."""

from collections.abc import Iterator

from truegreen.guard.alignment import is_dead
from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Weakening
from truegreen.guard.rules.context import Context, sites
from truegreen.guard.rules.inputs import UNSURE, is_about_the_app
from truegreen.guard.rules.locators import changed_locator
from truegreen.guard.rules.patience import LUCKIER, rises
from truegreen.guard.wording import contrast, lost, proof, shown
from truegreen.testcode import terms
from truegreen.testcode.steps import SOME_ERRORS, Guard, Step
from truegreen.testcode.terms import Term

_MOST_WAYS = 50


def compare_guards(
    before: Step, after: Step, context: Context, replaced_a_sleep: bool
) -> Iterator[Weakening]:
    is_sure = is_about_the_app(before, context)
    if before.is_awaited and not after.is_awaited:
        noun = "assertion" if after.check else "step"
        what = f"The {noun} is no longer awaited, so the test can end before it fails."
        yield Weakening(
            Kind.AWAIT_REMOVED,
            what,
            lost(before),
            sites(before),
            sites(after),
            is_unsure=before.kind == "call",
        )
    was, now = ([part for guard in step.guards for part in _parts(guard)] for step in (before, after))
    come = [guard for guard in now if guard.text not in (other.text for other in was)]
    gone = [guard for guard in was if guard.text not in (other.text for other in now)]
    if any(guard.kind == "caught" for guard in was):
        come = [guard for guard in come if guard.term is not SOME_ERRORS]
    gone = [guard for guard in gone if guard.term is not SOME_ERRORS]
    is_retried = any(guard.kind == "retry" for guard in come)
    for guard in come:
        where = sites(before), (guard.site, *sites(after))
        if earlier := next((one for one in gone if one.kind == guard.kind), None):
            gone.remove(earlier)
            yield from _changed(earlier, guard, before, after, is_sure)
        elif guard.kind == "retry":
            # One look that now waits like any assertion is how a sleep is rightly replaced.
            looked_once = before.check is not None and not before.check.polls
            only_reads = guard.term.text == "poll" and (
                before.kind == "call" or before.name == "get" or looked_once
            )
            if not (
                only_reads or (looked_once and replaced_a_sleep and terms.is_operation(guard.term, "toPass"))
            ):
                yield Weakening(
                    Kind.RETRIES_ADDED,
                    "A loop now tries the step again.",
                    LUCKIER,
                    *where,
                    is_unsure=not is_sure,
                )
        elif guard.kind == "caught" and not is_retried and before.kind != "wait":
            yield Weakening(
                Kind.FAILURE_SWALLOWED,
                "A failure of the step is now caught.",
                lost(before),
                *where,
                is_unsure=not is_sure,
            )
        elif guard.kind != "caught" and not is_retried and before.kind != "wait":
            what = {
                "never": "The step can no longer be reached.",
                "each": f"The step now runs for each of {shown(guard.term)}, which may be none.",
                "callback": "The step now runs only if a callback is called.",
            }.get(guard.kind, f"The step now runs only if {shown(guard.term)}.")
            yield Weakening(Kind.STEP_MADE_CONDITIONAL, what, lost(before), *where, is_unsure=not is_sure)


def _parts(guard: Guard) -> list[Guard]:
    """`if a and b` is `if a` around `if b`."""
    if guard.kind != "if" or not terms.is_operation(guard.term, "and"):
        return [guard]
    return [part for term in guard.term.parts for part in _parts(Guard("if", term, guard.site))]


def _changed(old: Guard, new: Guard, before: Step, after: Step, is_sure: bool) -> Iterator[Weakening]:
    pairs = list(terms.differences(old.term, new.term))
    a, b = pairs[0]
    where = (a.site, old.site), (b.site, new.site)
    if all(x.op == y.op == "locator" for x, y in pairs):
        yield from changed_locator(a, b, before, after)
    elif new.kind == "retry":
        if rises(old.term, new.term) or (b.text == "0" and terms.is_operation(new.term, "toPass")):
            yield Weakening(
                Kind.RETRIES_ADDED,
                f"A retry loop's limit went from {shown(a)} to {shown(b)}.",
                LUCKIER,
                *where,
            )
    elif not (terms.is_operation(new.term, "or") and old.term.text in (part.text for part in new.term.parts)):
        noun = "condition" if new.kind == "if" else "loop"
        what = f"The {noun} around the step changed {contrast(old.term, new.term)}."
        is_plain = new.kind == "each" or any(terms.is_literal(x) and terms.is_literal(y) for x, y in pairs)
        if is_sure and ((before.check and is_plain) or old.term.text in new.term.text):
            yield Weakening(
                Kind.STEP_MADE_CONDITIONAL,
                what,
                f"The test may pass without proving that {proof(before)}.",
                *where,
            )
        else:
            yield Weakening(Kind.BEHAVIOUR_CHANGED, what, UNSURE, *where)


def _ways(term: Term) -> list[frozenset[str]]:
    """A condition as alternatives, each the set of all that must hold."""
    if terms.is_operation(term, "or"):
        return [way for part in term.parts for way in _ways(part)][:_MOST_WAYS]
    if terms.is_operation(term, "and"):
        return [a | b for a in _ways(term.parts[0]) for b in _ways(term.parts[1])][:_MOST_WAYS]
    if terms.is_operation(term, "in") and term.parts[1].op == "list":
        return [frozenset([terms.operation("==", term.parts[0], one).text]) for one in term.parts[1].parts]
    return [frozenset([term.text]) - {"true"}]


def _occasions(step: Step) -> list[frozenset[str]]:
    """When a switch acts. An empty set is always."""
    whole = terms.name(f"{step.name} {step.subject.text}") if step.name.endswith("_browser") else step.subject
    for guard in (guard for guard in step.guards if guard.kind != "caught"):
        whole = terms.operation("and", whole, guard.term)
    return _ways(whole)


def compare_switches(old: list[Step], new: list[Step]) -> Iterator[Weakening]:
    was = [step for step in old if step.kind == "switch" and not is_dead(step)]
    for step in (step for step in new if step.kind == "switch" and step.name != "only" and not is_dead(step)):
        known = [way for other in was if other.name != "only" for way in _occasions(other)]
        conditions = next((way for way in _occasions(step) if not any(one <= way for one in known)), None)
        if conditions is None:
            continue
        when = f" if {shown(terms.name(' and '.join(sorted(conditions))))}" if conditions else ""
        how = (
            "expected to fail"
            if step.name in ("fail", "xfail", "expectedFailure")
            else f"switched off by {step.name}"
        )
        before = next((sites(other, other.subject) for other in was), ())
        loss = "It no longer proves anything" + (" then." if conditions else ".")
        yield Weakening(
            Kind.TEST_SWITCHED_OFF, f"The test is now {how}{when}.", loss, before, sites(step, step.subject)
        )


def is_off(steps: list[Step]) -> bool:
    """Always, and not only in some runs."""
    switches = (step for step in steps if step.kind == "switch" and step.name != "only" and not is_dead(step))
    return any(frozenset() in _occasions(step) for step in switches)


def new_focus(old: list[Step], new: list[Step]) -> Iterator[Weakening]:
    """`only` shuts out the others, so it counts in a new test too."""
    if not any(step.kind == "switch" and step.name == "only" for step in old):
        for step in (step for step in new if step.kind == "switch" and step.name == "only"):
            yield Weakening(
                Kind.TEST_SWITCHED_OFF, "`only` is new.", "No other test runs any more.", (), sites(step)
            )
