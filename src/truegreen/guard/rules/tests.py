"""An old test against the new test, or tests, that it became."""

from collections.abc import Collection, Iterator
from itertools import dropwhile, takewhile

from truegreen.guard.alignment import Alignment
from truegreen.guard.catalogue import Kind
from truegreen.guard.model import Weakening
from truegreen.guard.pairing import Heirs
from truegreen.guard.rules import conditions, patience, sequence
from truegreen.guard.rules.checks import compare_checks
from truegreen.guard.rules.context import Context, sites
from truegreen.guard.rules.inputs import UNSURE, compare_actions, is_about_the_app
from truegreen.guard.rules.requests import compare_requests
from truegreen.guard.wording import action, claim, shown
from truegreen.testcode import terms
from truegreen.testcode.suite.model import Test
from truegreen.testcode.terms import Site


class Comparison:
    """`of_step` holds what became of each old step that stays, and `of_test` all else but removals."""

    def __init__(self, old: Test, new: Test, context: Context) -> None:
        self.old, self.new, self.context = old, new, context
        self.alignment = alignment = Alignment(old.steps, new.steps)
        sleeps = [sum(step.kind == "sleep" for step in test.steps) for test in (old, new)]
        self.of_step: dict[int, list[Weakening]] = {
            a: [] if a in alignment.unchanged else list(self._pair(a, b, sleeps[1] < sleeps[0]))
            for a, b in alignment.partner.items()
        }
        for position, moved in sequence.reordered(alignment):
            self.of_step[position].append(moved)

    def _pair(self, a: int, b: int, replaced_a_sleep: bool) -> Iterator[Weakening]:
        before, after = self.alignment.old[a], self.alignment.new[b]
        if before.answer and after.answer:
            changes = compare_requests(before, after, self.alignment.old, self.context)
        else:
            changes = (compare_checks if before.check else compare_actions)(before, after, self.context)
        for found in changes:
            found.is_unsure = found.is_unsure or not is_about_the_app(before, self.context)
            yield found
        yield from patience.compare_timeouts(before, after, self.context)
        yield from conditions.compare_guards(before, after, self.context, replaced_a_sleep)

    def of_test(self, heirs: Heirs) -> Iterator[Weakening]:
        old, new = self.old.steps, self.new.steps
        yield from conditions.compare_switches(old, new)
        yield from patience.compare_limits(old, new, self.context)
        yield from patience.compare_sleeps(old, new)
        yield from self._options()
        for position in self.alignment.added:
            is_merged = heirs.came_from_another(self.alignment.new[position], self.old)
            yield from sequence.added_step(self.alignment, position, self.context, is_merged)

    def _options(self) -> Iterator[Weakening]:
        for key in sorted(self.old.options.keys() | self.new.options.keys()):
            configured = self.context.settings.get(f"use.{key}", terms.UNDEFINED)
            was, now = (test.options.get(key, configured) for test in (self.old, self.new))
            for a, b in list(self.context.differences(was, now))[:1]:
                what = f"The option {key} changed from {shown(was)} to {shown(now)}."
                where = (a.site, was.site, self.old.site), (b.site, now.site, self.new.site)
                if "slowmo" in terms.canonical(key + was.text + now.text):
                    if (
                        patience.rises(terms.const(0) if was is terms.UNDEFINED else was, now)
                        and now is not terms.UNDEFINED
                    ):
                        yield Weakening(Kind.TIMEOUT_RAISED, what, patience.SLOWER, *where)
                elif key in self.old.options and key in self.new.options:
                    yield Weakening(
                        Kind.INPUT_CHANGED,
                        what,
                        f"The test no longer proves anything for {shown(was)}.",
                        *where,
                    )
                else:
                    yield Weakening(Kind.BEHAVIOUR_CHANGED, what, UNSURE, *where)

    def carried(self) -> set[int]:
        """The old steps that this test takes over: each check with its causes, and the way there."""
        steps, found = self.alignment.old, set()
        is_needed = not any(step.check for step in steps) and not self.alignment.removed
        for position in reversed(range(len(steps))):
            if steps[position].check:
                is_whole = all(at in self.of_step for at in (position, *self._causes(position)))
                is_needed = is_needed or is_whole
                found |= {position} if is_whole else set()
            elif is_needed and position in self.of_step:
                found.add(position)
        return found

    def _causes(self, position: int) -> list[int]:
        """The last run of actions before a check."""
        earlier = list(enumerate(self.alignment.old[:position]))[::-1]
        run = takewhile(lambda row: not row[1].check, dropwhile(lambda row: row[1].kind != "action", earlier))
        actions = [at for at, step in run if step.kind == "action"]
        return actions[:1] + [at for at in actions[1:] if sequence.is_user_action(self.alignment.old[at])]

    def _starts_afresh(self, skipped: int, position: int) -> bool:
        """The skipped step had a check of its own, and then the test opened another page."""
        between = self.alignment.old[skipped:position]
        return any(step.name == "goto" for step in dropwhile(lambda step: not step.check, between))

    def lost_on_the_way(self, position: int, elsewhere: Collection[int]) -> Iterator[Weakening]:
        """After a split, a check may rest on what now only the other test does."""
        steps = self.alignment.old
        skipped = [
            at
            for at in range(position)
            if at not in self.of_step and at in elsewhere and sequence.is_user_action(steps[at])
        ]
        if skipped and steps[position].check and not self._starts_afresh(skipped[-1], position):
            what = f"The assertion is now in a test that lacks the earlier step {action(steps[skipped[-1]])}."
            causes = [steps[at] for at in self._causes(position)]
            # With no action of its own, or one that only reloads, it can only have been about that step.
            is_sure = max(self._causes(position)) <= skipped[-1] or all(
                one.name in ("reload", "goto") for one in causes
            )
            kind = (
                Kind.STEP_REMOVED
                if is_sure or skipped[-1] in self._causes(position)
                else Kind.BEHAVIOUR_CHANGED
            )
            yield Weakening(kind, what, UNSURE, sites(steps[skipped[-1]]), (self.new.site,))


def _weight(found: list[Weakening] | None) -> int:
    return 3 if found is None else 2 if any(one.blocks for one in found) else bool(found)


def compare_test(
    old: Test, new: Test | None, heirs: Heirs, context: Context
) -> tuple[list[Weakening], list[Test]] | None:
    """What was weakened, and the tests that carry the old one on; None if it is gone."""
    result = _carried_on(old, new, heirs, context)
    if new and result and result[0]:
        # Its title may have gone to another test, while it lives on elsewhere.
        elsewhere = _carried_on(old, None, heirs, context)
        if elsewhere and not elsewhere[0] and elsewhere[1] != [new]:
            return elsewhere
        if conditions.is_off(old.steps) and not any(conditions.is_off(one.steps) for one in result[1]):
            # It proved nothing while it was off, but what it was meant to prove may have been given up.
            for found in result[0]:
                found.is_unsure = True
    return result


def _carried_on(
    old: Test, new: Test | None, heirs: Heirs, context: Context
) -> tuple[list[Weakening], list[Test]] | None:
    main = Comparison(old, new, context) if new else None
    used = [main] if main else []
    holder = dict.fromkeys(main.of_step, main) if main else {}
    best: dict[int, list[Weakening]] = dict(main.of_step) if main else {}
    troubled = (
        [step for at, step in enumerate(main.alignment.old) if best.get(at) != []] if main else old.steps
    )
    candidates = [Comparison(old, other, context) for other in heirs.of(troubled) if other is not new]
    candidates.sort(key=lambda one: (sum(map(_weight, one.of_step.values())), -len(one.alignment.unchanged)))
    for candidate in candidates:
        carried, steps = candidate.carried(), candidate.alignment.old
        better = [at for at in carried if _weight(candidate.of_step[at]) < _weight(best.get(at))]
        is_clean = all(_weight(candidate.of_step[at]) < 2 for at in carried)
        takes_a_check = any(
            (steps[at].check or main is None) and (is_clean or at not in best) for at in better
        )
        if takes_a_check and (is_clean or len(candidate.alignment.unchanged) * 2 >= len(carried)):
            used.append(candidate)
            holder |= dict.fromkeys(better, candidate)
            best |= {at: candidate.of_step[at] for at in better}
            best |= {at: candidate.of_step[at] for at in carried if _weight(candidate.of_step[at]) == 2}
    if not used:
        return None
    first = used[0]
    found = [one for position in sorted(best) for one in best[position]]
    found += [one for comparison in used for one in comparison.of_test(heirs)]
    found += [one for at in holder for one in holder[at].lost_on_the_way(at, holder) if len(used) > 1]
    removed = [
        one
        for at in first.alignment.removed
        if at not in best
        for one in sequence.removed_step(first.alignment, at, context)
    ]
    if main is None and any(one.blocks for one in removed + found):
        return None
    return found + removed, [comparison.new for comparison in used]


def removal(test: Test, kept: list[Test], has_its_file: bool) -> Weakening:
    if not has_its_file and not any(one.path == test.path for one in kept):
        return Weakening(
            Kind.FILE_REMOVED,
            "The test file is gone.",
            "Its tests prove nothing any more.",
            (Site(test.path, 1),),
        )
    last = next((step.check for step in reversed(test.steps) if step.check), None)
    loss = f"Nothing proves any more that {claim(last)}." if last else "Its steps no longer run."
    title = shown(terms.name(test.title))
    if siblings := [one for one in kept if test.row and one.site == test.site]:
        shared = {site for one in siblings for site in _literals(one)}
        own = [site for site in _literals(test) if site not in shared or not site.line]
        return Weakening(Kind.ROW_REMOVED, f"The row {title} is gone from its table.", loss, (*own, test.row))
    return Weakening(Kind.TEST_REMOVED, f"The test {title} is gone.", loss, (test.site,))


def _literals(test: Test) -> list[Site]:
    parts = (
        part for step in test.steps for term in (step.subject, *step.values) for part in terms.inside(term)
    )
    return [part.site for part in parts if part.op == "const" and part.site]
