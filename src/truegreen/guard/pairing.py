"""Which new test is which old one, whatever it is called now and wherever it moved."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

from truegreen.testcode.steps import Step
from truegreen.testcode.suite.model import Test

_MOST_HEIRS = 12
_ALIKE = 0.45
_MOST_SHARING = 60  # a feature of more tests than this tells none apart


def paired(old: list[Test], new: list[Test]) -> tuple[list[tuple[Test, Test]], list[Test], list[Test]]:
    """The pairs, the old tests that are left, and the new ones that are left."""
    pairs: list[tuple[Test, Test]] = []
    keys: list[Callable[[Test], Hashable]] = [
        lambda test: (test.path, test.titles, test.fingerprint),
        lambda test: (test.titles[-1:], test.fingerprint),
        lambda test: (test.is_test, test.fingerprint),
        lambda test: (test.path, test.titles) if not test.row else test,
    ]
    for key in keys:
        waiting = defaultdict(list)
        for test in reversed(new):
            waiting[key(test)].append(test)
        found = [(test, waiting[key(test)].pop()) for test in old if waiting.get(key(test))]
        pairs += found
        old, new = _without(old, new, found)
    found = _by_likeness(old, new)
    return pairs + found, *_without(old, new, found)


def _without(
    old: list[Test], new: list[Test], pairs: list[tuple[Test, Test]]
) -> tuple[list[Test], list[Test]]:
    taken = {test for pair in pairs for test in pair}
    return [test for test in old if test not in taken], [test for test in new if test not in taken]


def _features(test: Test) -> set[str]:
    found = set()
    for step in test.steps:
        found |= {step.text, f"{step.kind} {step.subject.text}", *(one.text for one in step.arguments)}
        found |= (
            {f"expects {step.check.expected.text}", f"checks {step.check.aspect}"}
            if step.check
            else {step.name}
        )
    return found


def _by_likeness(old: list[Test], new: list[Test]) -> list[tuple[Test, Test]]:
    features = {test: _features(test) for test in (*old, *new)}
    holders = defaultdict(list)
    for test in new:
        for feature in (*features[test], test.titles[-1:]):
            holders[feature].append(test)
    options = []
    for rank, test in enumerate(old):
        lists = sorted(
            (holders[one] for one in (*features[test], test.titles[-1:]) if one in holders), key=len
        )
        telling = [many for many in lists if len(many) <= _MOST_SHARING] or [
            many[:_MOST_SHARING] for many in lists[:1]
        ]
        for other in Counter(other for many in telling for other in many):
            share = len(features[test] & features[other]) / (len(features[test] | features[other]) or 1)
            score = share + 0.3 * (test.titles[-1:] == other.titles[-1:]) + 0.05 * (test.path == other.path)
            if test.is_test == other.is_test and (
                score >= _ALIKE or (test.path, test.titles) == (other.path, other.titles)
            ):
                options.append((-score, rank, other.path, other.site.line, other.title, test, other))
    pairs, taken = [], set()
    for *_, test, other in sorted(options, key=lambda option: option[:5]):
        if test not in taken and other not in taken:
            pairs.append((test, other))
            taken |= {test, other}
    return pairs


class Heirs:
    """Finds the tests that a part of an old test may have moved to, by the steps that are new in them."""

    def __init__(self, changed: list[tuple[Test | None, Test]], gone: list[Test]) -> None:
        self._with: dict[str, list[Test]] = defaultdict(list)
        earlier = [*gone, *(before for before, _ in changed if before)]
        self._holders = Counter(text for test in earlier for text in _texts(test))
        for before, after in changed:
            for mark in _marks(after.steps) - _marks(before.steps if before else []):
                self._with[mark].append(after)

    def came_from_another(self, step: Step, old: Test) -> bool:
        """As the steps of one test do, seen from the test that it was merged with."""
        return self._holders[step.text] > (step.text in _texts(old))

    def of(self, steps: list[Step]) -> list[Test]:
        """The likeliest first."""
        shared: dict[Test, float] = defaultdict(float)
        for mark in sorted(_marks(steps)):
            for other in self._with.get(mark, [])[:_MOST_SHARING]:
                shared[other] += 1 / len(self._with[mark])
        return sorted(shared, key=lambda other: -shared[other])[:_MOST_HEIRS]


def _texts(test: Test) -> set[str]:
    return {step.text for step in test.steps}


def _marks(steps: list[Step]) -> set[str]:
    checks = [step.check for step in steps if step.check]
    found = {text for check in checks for text in (check.subject.text, check.expected.text) if text}
    return found | {step.text for step in steps if step.check or not checks}
