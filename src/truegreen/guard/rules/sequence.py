"""Steps that came, went or changed places."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from truegreen.guard.alignment import Alignment, is_dead, verb
from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Weakening
from truegreen.guard.rules import rows
from truegreen.guard.rules.checks import covers
from truegreen.guard.rules.context import Context, own_sites, sites
from truegreen.guard.rules.inputs import (
    NOT_A_USER,
    ONLY_PREPARES,
    UNSURE,
    awaited_claims,
    is_about_the_app,
    new_mock,
    only_watches,
)
from truegreen.guard.rules.patience import LUCKIER, longer_wait
from truegreen.guard.wording import action, claim, lost, shown
from truegreen.testcode import stand_ins, terms
from truegreen.testcode.checks import observed
from truegreen.testcode.steps import SOME_ERRORS, Step
from truegreen.testcode.symbolic.browser import ELEMENT_ACTIONS, MOCKS, script_effect

_EDITS = "sort reverse splice push pop shift unshift append remove insert update setdefault extend".split()
_NEEDLESS = (
    "waittoread",
    "waitforloadstate",
    "scrollintoviewifneeded",
    "waitfornavigation",
    "expectnavigation",
)


def is_user_action(step: Step) -> bool:
    return (
        step.kind == "action"
        and (verb(step) in ELEMENT_ACTIONS or step.subject.op == "attribute")
        and verb(step) not in (*NOT_A_USER, *ONLY_PREPARES)
    )


def _kept(alignment: Alignment, is_old: bool) -> list[Step]:
    return [alignment.old[a] if is_old else alignment.new[b] for a, b in alignment.partner.items()]


def _between_the_same_actions(alignment: Alignment, position: int) -> list[int]:
    """The new steps that see the page as this old one did."""
    actions = sorted((a, b) for a, b in alignment.partner.items() if alignment.old[a].kind == "action")
    start = max((b for a, b in actions if a < position), default=-1)
    return list(range(start + 1, min((b for a, b in actions if a > position), default=len(alignment.new))))


def removed_step(alignment: Alignment, position: int, context: Context) -> Iterator[Weakening]:
    step, name = alignment.old[position], verb(alignment.old[position])
    kept = _kept(alignment, True)
    where, instead = own_sites(step, kept), alignment.added_near(position)
    following = alignment.old[position + 1 : position + 2]
    only_prepared_the_next = [one.subject.text for one in following] == [step.subject.text]
    is_bare = step.check and step.check.relation == "is" and step.subject.text in ("true", "false")
    if rows.belongs_to_a_row(step, [alignment.old[at] for at in alignment.removed], kept):
        yield from [rows.lost_row(step, kept)] if step.answer else ()
        return
    if is_bare and not any(guard.kind == "callback" for guard in step.guards):
        return
    if name in _NEEDLESS or _could_not_fail(step, alignment) or _is_still_checked(alignment, position):
        return
    if (
        step.check
        and name.startswith("waitfor")
        and only_prepared_the_next
        and step.check.aspect != "url"
        and not step.check.negated
    ):
        return
    if step.check and is_about_the_app(step, context):
        is_unsure = name.startswith("waitfor") and any(one.kind in ("check", "wait") for one in instead)
        yield Weakening(
            Kind.ASSERTION_REMOVED,
            f"The assertion that {claim(step.check)} is gone.",
            "The test no longer proves it.",
            where,
            is_unsure=is_unsure,
        )
    elif awaited_claims(step) and not any(one.kind in ("check", "wait") for one in instead):
        yield Weakening(Kind.ASSERTION_REMOVED, f"The wait {action(step)} is gone.", lost(step), where)
    elif step.kind == "wait" or not is_about_the_app(step, context):
        if step.kind != "wait" or not any(one.kind in ("check", "wait") for one in instead):
            yield Weakening(
                Kind.BEHAVIOUR_CHANGED,
                f"The {f'check that {claim(step.check)}' if step.check else f'step {action(step)}'} is gone.",
                UNSURE,
                where,
            )
    elif name in ("clear", "focus") and only_prepared_the_next and verb(following[0]) == "fill":
        return
    elif not (is_user_action(step) and any(verb(one) in (*NOT_A_USER, "goto") for one in instead)):
        yield Weakening(Kind.STEP_REMOVED, f"The step {action(step)} is gone.", lost(step), where)


def _could_not_fail(step: Step, alignment: Alignment) -> bool:
    """It only mended an error, or its failure was caught: a check, or an early try of a step that stays."""
    kinds = {guard.kind for guard in step.guards}
    is_a_try = "retry" in kinds and any(
        (one.subject.text, one.name) == (step.subject.text, step.name) for one in alignment.new
    )
    is_swallowed = any(guard.kind == "caught" and guard.term is not SOME_ERRORS for guard in step.guards)
    return (
        "recovery" in kinds or (is_swallowed and step.check is not None) or ("caught" in kinds and is_a_try)
    )


def _is_still_checked(alignment: Alignment, position: int) -> bool:
    """By a twin, or by a check that was made stricter to take this one's place."""
    step = alignment.old[position]
    if not step.check:
        return False
    for at in _between_the_same_actions(alignment, position):
        other = alignment.new[at]
        is_as_sure = other.is_awaited and {guard.text for guard in other.guards} <= {
            guard.text for guard in step.guards
        }
        if other.text == step.text or (
            other.check
            and at in alignment.new_gaps
            and is_as_sure
            and not other.check.soft
            and covers(other.check, step.check)
        ):
            return True
    return False


def added_step(alignment: Alignment, position: int, context: Context, is_merged: bool) -> Iterator[Weakening]:
    """`is_merged` says that the step came over from another test."""
    step, name = alignment.new[position], verb(alignment.new[position])
    later = [alignment.new[at] for at in sorted(alignment.origin) if at > position]
    if is_dead(step) or any(guard.kind == "recovery" for guard in step.guards):
        return
    if step.kind in ("check", "wait"):
        yield from longer_wait(step, later[0] if later else None, context, _kept(alignment, False))
        return
    kept = _kept(alignment, False)
    if rows.belongs_to_a_row(step, [alignment.new[at] for at in alignment.added], kept):
        return
    where = own_sites(step, kept)
    next_check = next((one for one in later if one.check), None)
    if name.startswith("route") and name in MOCKS:
        is_known = any(_same_call(one, step) for one in alignment.old)  # as on a second page
        if not (is_known or only_watches(step)):
            yield new_mock(step, (), where)
        return
    if next_check and step.kind == "call" and (stand_in := stand_ins.kind_of(step.subject, step.name)):
        is_mock = stand_in == "mock" and step.site.path == context.test_path
        what = f"{action(step)} replaces a part of the app or its surroundings."
        kind, loss = (Kind.MOCK_ADDED, _helped(next_check)) if is_mock else (Kind.BEHAVIOUR_CHANGED, UNSURE)
        yield Weakening(kind, what, loss, (), where)
        return
    replaced = [one for one in alignment.removed_near(position) if is_user_action(one)]
    earlier = next((one for one in reversed(alignment.new[:position]) if one.kind == "action"), None)
    next_step = next(
        (at for at in range(position + 1, len(alignment.new)) if alignment.new[at].kind != "wait"), None
    )
    precedes_old = next_step in alignment.origin
    if name in (*NOT_A_USER, "goto") and replaced:
        loss = f"The test no longer proves that a user can do {action(replaced[0])}."
        before = own_sites(replaced[0], _kept(alignment, True))
        yield Weakening(
            Kind.APP_BYPASSED, f"{action(step)} took the place of {action(replaced[0])}.", loss, before, where
        )
    elif next_check and _asks_again(step, earlier):
        yield Weakening(Kind.RETRIES_ADDED, f"{action(step)} gives the app another try.", LUCKIER, (), where)
    elif next_check is None or name in (*ONLY_PREPARES, "get", "head") or _only_clears(step, later):
        return
    elif name in (*MOCKS, "dispatchevent") or (
        name in NOT_A_USER and script_effect(step.arguments) == "edits"
    ):
        yield Weakening(
            Kind.APP_BYPASSED,
            f"{action(step)} changes the page as no user could.",
            _helped(next_check),
            (),
            where,
        )
    elif is_merged and _is_a_visit_of_its_own(alignment, position):
        return
    elif name == "goto" and precedes_old and earlier and is_user_action(earlier):
        yield Weakening(
            Kind.APP_BYPASSED,
            f"{action(step)} jumps to where {action(earlier)} had to lead.",
            lost(earlier),
            (),
            where,
        )
    elif doctored := next((one for one in later if one.check and _alters(step, one)), None):
        what = f"{shown(step.subject)} is now altered before it is checked."
        yield Weakening(Kind.ASSERTION_LOOSENED, what, lost(doctored), (), where)
    elif _tries_again(step, earlier, precedes_old):
        yield Weakening(Kind.RETRIES_ADDED, f"{action(step)} gives the app another try.", LUCKIER, (), where)
    elif step.kind == "action" or (
        step.subject.text.startswith("page") or any(one.text == "page" for one in step.arguments)
    ):
        yield Weakening(
            Kind.BEHAVIOUR_CHANGED,
            f"The step {action(step)} is new, ahead of an existing assertion.",
            UNSURE,
            (),
            where,
        )


def _is_a_visit_of_its_own(alignment: Alignment, position: int) -> bool:
    """Other new steps follow up to a check, before the old test goes on."""
    following = takewhile(lambda at: at not in alignment.origin, range(position, len(alignment.new)))
    return any(alignment.new[at].check for at in following)


def _alters(step: Step, check: Step) -> bool:
    is_edit = step.kind == "call" and (step.name.endswith("=") or step.name in _EDITS)
    return (
        is_edit and step.subject.moment is not None and observed(step.subject)[0].text in check.subject.text
    )


def _helped(check: Step) -> str:
    return lost(check).removesuffix(".") + " without that help."


def _same_call(one: Step, other: Step) -> bool:
    return verb(one) == verb(other) and [a.text for a in one.values] == [a.text for a in other.values]


def _only_clears(step: Step, later: list[Step]) -> bool:
    return verb(step) == "clear" and later[0].subject.text == step.subject.text


def _moves_on(step: Step) -> bool:
    """Such a key leads further each time."""
    return verb(step) == "press" and any(re.search("Tab|Arrow|Backspace", one.text) for one in step.arguments)


def _asks_again(step: Step, earlier: Step | None) -> bool:
    """The same request once more, depending on the answer to it."""
    if not (step.answer and earlier and earlier.answer and earlier.answer.text == step.answer.text):
        return False
    return any(part is earlier.answer for guard in step.guards for part in terms.inside(guard.term))


def _tries_again(step: Step, earlier: Step | None, precedes_old: bool) -> bool:
    is_repeat = (
        earlier is not None
        and earlier.subject.text == step.subject.text
        and _same_call(earlier, step)
        and not _moves_on(step)
    )
    is_looped = step.kind == "action" and any(guard.kind == "retry" for guard in step.guards)
    return is_looped or (precedes_old and (is_repeat or verb(step) == "reload"))


def reordered(alignment: Alignment) -> Iterator[tuple[int, Weakening]]:
    """An assertion proves something of the actions before it, so those must stay before it."""
    pairs = sorted(alignment.partner.items())
    if all(first[1] < second[1] for first, second in pairwise(pairs)):
        return
    actions = [(a, b) for a, b in pairs if alignment.old[a].kind == "action"]
    for a, b in ((a, b) for a, b in pairs if alignment.old[a].check):
        before, after = alignment.old[a], alignment.new[b]
        if passed := [alignment.new[y] for x, y in actions if x < a and y > b]:
            precedes_its_cause = max((x, y) for x, y in actions if x < a)[1] > b
            what = f"The assertion now runs before {action(passed[-1])}."
            loss = lost(before).removesuffix(".") + " after that step."
            yield (
                a,
                Weakening(
                    Kind.ASSERTION_REMOVED,
                    what,
                    loss,
                    sites(before),
                    sites(after),
                    is_unsure=not precedes_its_cause,
                ),
            )
        elif passed := [
            alignment.new[y] for x, y in actions if x > a and y < b and is_user_action(alignment.new[y])
        ]:
            what = f"The assertion now runs after {action(passed[0])}."
            yield a, Weakening(Kind.BEHAVIOUR_CHANGED, what, UNSURE, sites(before), sites(after))
