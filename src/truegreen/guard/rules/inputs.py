"""An action against what it became."""

import re
from collections.abc import Iterator
from itertools import islice

from truegreen.guard.alignment import verb
from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Weakening
from truegreen.guard.rules.context import Context, sites
from truegreen.guard.rules.locators import changed_locator
from truegreen.guard.wording import action, contrast, lost, shown
from truegreen.testcode import terms
from truegreen.testcode.steps import Step
from truegreen.testcode.symbolic.browser import SCRIPTS
from truegreen.testcode.terms import Site, Term, canonical

NOT_A_USER = SCRIPTS | {"dispatchevent"}
ONLY_PREPARES = ("hover", "focus", "blur", "scrollintoviewifneeded")
_NEUTRAL = ("timeout", "delay", "nowaitafter", "waituntil", "force", "trial", "maxretries", "strict", "steps")
_HOW_NOT_WHAT = ("position", "failonstatuscode", "headers", "times", "ignorehttpserrors", "maxredirects")
_OUTCOMES = ("download", "popup", "page", "dialog")  # events that are what a step is for
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_MOST_DIFFERENCES = 20  # in one value
UNSURE = "A diff cannot tell whether the test still proves the same."


def is_about_the_app(step: Step, context: Context) -> bool:
    """An unknown call in shared code is often plumbing, such as starting a server."""
    if step.name == "throw":  # often only for the type checker, or to report a bad set-up
        is_listening = any(guard.kind == "callback" for guard in step.guards)
        return is_listening or step.subject.moment is not None or "page" in step.subject.text
    if step.kind != "call":
        return step.kind != "wait" or bool(awaited_claims(step))
    touched = " ".join(term.text for term in (step.subject, *step.arguments))
    if step.name.endswith(("=", "setattr")) or (step.name in ("on", "once") and "'dialog'" not in touched):
        return False
    checks = canonical(step.name).startswith(("assert", "expect", "verify", "check", "should"))
    is_in_the_test = context.is_test and step.site.path == context.test_path
    return checks or touched.startswith("page") or " page" in touched or is_in_the_test


def awaited_claims(step: Step) -> set[str]:
    """What a wait expects, as an assertion would: a download, a response's status, a script's answer."""
    is_script = verb(step) == "waitforfunction"
    parts = [part for one in step.arguments for part in terms.inside(one) if step.kind == "wait"]
    asked = {
        part.text
        for part in parts
        if terms.is_operation(part, *_COMPARISONS) or terms.method_of(part) == "ok"
    }
    written = {
        "".join(text.split()) for one in step.arguments[:1] if is_script and (text := terms.string_of(one))
    }
    named = [verb(step).removeprefix("expect"), *map(terms.string_of, step.arguments[:1])]
    events = {name for name in named if step.kind == "wait" and name in _OUTCOMES}
    return (
        events
        | written
        | {text for text in asked if is_script or re.search(r"\.(?:status|ok|method)\b", text)}
    )


def _conditions(wait: Step) -> set[str]:
    """All that a wait's predicate asks for."""
    predicate = wait.arguments[-1] if wait.arguments else terms.NOTHING
    pending, found = (
        list(predicate.parts[0].parts) if terms.is_operation(predicate, "function") else [],
        set(),
    )
    while pending:
        if terms.is_operation(part := pending.pop(), "and"):
            pending += part.parts
        else:
            found.add(
                " == ".join(sorted(one.text for one in part.parts))
                if terms.is_operation(part, "==")
                else part.text
            )
    return found | {one.text for one in wait.arguments[:-1] if found}


def only_watches(route: Step) -> bool:
    handler = route.arguments[-1].text if verb(route) == "route" and route.arguments else ""
    passes_on = any(word in handler for word in (".continue()", ".continue_()", ".fallback()"))
    return passes_on and "fulfill" not in handler and "abort" not in handler


def new_mock(route: Step, before: tuple[Site | None, ...], after: tuple[Site | None, ...]) -> Weakening:
    what = f"Requests to {shown(route.arguments[0] if route.arguments else route.subject)} are now mocked."
    return Weakening(
        Kind.MOCK_ADDED, what, "The test no longer proves that the real service answers so.", before, after
    )


def changed_values(
    old: Term, new: Term, before: Step, after: Step, context: Context, is_sure: bool = True
) -> Iterator[Weakening]:
    for a, b in islice(context.differences(old, new), _MOST_DIFFERENCES):
        if a.op == b.op == "locator" or a.text.rstrip("0123456789") == b.text.rstrip("0123456789") == "page":
            yield from changed_locator(a, b, before, after)
            continue
        where, whole = (sites(before, a), sites(after, b)), (old, new) if old.op == "const" else (a, b)
        what = f"An input changed {contrast(*whole)}."
        # Two ways to work a value out may give the same, and a unique name is another at each run anyway.
        is_computed = not terms.is_literal(a) and not terms.is_literal(b) and a.op not in ("object", "list")
        is_default = any(
            terms.is_operation(x, "or") and x.parts[-1].text == y.text for x, y in ((a, b), (b, a))
        )
        if (
            is_sure
            and not is_default
            and is_about_the_app(before, context)
            and not (is_computed and "function(" not in old.text)
        ):
            loss = f"The test no longer proves what the app does with {shown(whole[0])}."
            yield Weakening(Kind.INPUT_CHANGED, what, loss, *where, (whole,))
        else:
            yield Weakening(Kind.BEHAVIOUR_CHANGED, what, UNSURE, *where)


def compare_actions(before: Step, after: Step, context: Context) -> Iterator[Weakening]:
    where, name = (sites(before), sites(after)), verb(after)

    def turned_on(option: str) -> Term | None:
        was, now = (step.options.get(option, terms.FALSE) for step in (before, after))
        return now if now.text not in ("false", was.text) else None

    user = f"The test no longer proves that a user can do {action(before)}."
    if force := turned_on("force"):
        yield Weakening(
            Kind.APP_BYPASSED, "The action is now forced.", user, sites(before), sites(after, force)
        )
    if verb(before) != name or turned_on("trial"):
        what = f"{action(before)} became {action(after)}{' as a trial' * bool(turned_on('trial'))}."
        if (
            verb(before) in NOT_A_USER
            and name not in (*NOT_A_USER, *ONLY_PREPARES)
            and not turned_on("trial")
        ):
            return
        if name in NOT_A_USER:
            yield Weakening(Kind.APP_BYPASSED, what, user, *where)
        elif name in ONLY_PREPARES or turned_on("trial") or {name, verb(before)} == {"check", "uncheck"}:
            yield Weakening(Kind.STEP_REMOVED, what, lost(before), *where)
        else:
            yield Weakening(Kind.BEHAVIOUR_CHANGED, what, UNSURE, *where)
        return
    if before.subject.op == "locator" or after.subject.op == "locator":
        if before.subject.text != after.subject.text:
            yield from changed_locator(before.subject, after.subject, before, after)
    elif (
        name not in ("get", "post", "put", "patch", "delete")
        or before.subject.op == after.subject.op == "call"
    ):
        yield from changed_values(before.subject, after.subject, before, after, context, is_sure=False)
    if name == "route" and only_watches(before) and not only_watches(after):
        yield new_mock(after, sites(before), sites(after))
        return
    if awaited_claims(before) - awaited_claims(after):
        what = f"The wait {action(before)} now waits for something else."
        yield Weakening(Kind.EXPECTED_VALUE_CHANGED, what, lost(before), *where)
        return
    if before.kind == "wait" and _conditions(before) and _conditions(before) <= _conditions(after):
        return
    old, new = (step.arguments if name not in ("check", "uncheck") else () for step in (before, after))
    if len(old) == len(new):
        for a, b in zip(old, new, strict=True):
            yield from changed_values(a, b, before, after, context)
    else:
        yield from changed_values(terms.listed(old), terms.listed(new), before, after, context)
    for key in sorted((before.options.keys() | after.options.keys()) - set(_NEUTRAL)):
        was, now = (step.options.get(key, terms.UNDEFINED) for step in (before, after))
        is_dropped_check = key == "failonstatuscode" and was.value is True
        is_sure = key not in _HOW_NOT_WHAT or is_dropped_check
        if not (key in ("failonstatuscode", "check") and now.value is True):
            yield from changed_values(was, now, before, after, context, is_sure)
