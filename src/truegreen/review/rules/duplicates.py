"""Cases that test the same thing, in the same words or in others. Each is compared with only a few."""

from collections import defaultdict
from collections.abc import Iterator

from truegreen.review.rulebook import ActiveRule
from truegreen.review.rules.model import Hit, Quote, Scene
from truegreen.review.rules.pairs import Pairs
from truegreen.review.rules.parts import actions_of

_RAREST, _NEIGHBOURS, _MOST_COMPARED, _MOST_RULES = 6, 12, 8, 3


class Neighbours:
    """The earlier cases that share a requirement, or values and a rare word."""

    def __init__(self, pairs: Pairs) -> None:
        self._pairs = pairs
        self._holders: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._unique = max(pairs.rarity.values(), default=0)

    def _keys(self, position: int) -> list[tuple[str, str]]:
        one, rarity = self._pairs.profiles[position], self._pairs.rarity
        values, rules = (
            " ".join(sorted(one.values)),
            [f"§{name}" for name in sorted(one.rules)[:_MOST_RULES]],
        )
        shared = [term for term in one.terms if rarity[term] < self._unique] or one.terms
        rarest = sorted(shared, key=lambda term: (-rarity[term], term))[:_RAREST]
        return [*(("", rule) for rule in rules), *((values, name) for name in (*rules, *rarest))]

    def of(self, position: int) -> list[int]:
        profiles = self._pairs.profiles
        near = {other for key in self._keys(position) for other in self._holders[key][-_NEIGHBOURS:]}
        return sorted(
            near, key=lambda other: (-len(profiles[position].terms & profiles[other].terms), other)
        )[:_MOST_COMPARED]

    def add(self, position: int) -> None:
        for key in self._keys(position):
            self._holders[key].append(position)


def duplicate(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    linked = rule.entry.settings.get("likelihood", 0.5)
    unlinked = rule.entry.settings.get("likelihood_unlinked", linked)
    pairs = Pairs(scene)
    neighbours, copies = Neighbours(pairs), dict[object, int]()
    for position, (case, one) in enumerate(zip(scene.cases, pairs.profiles, strict=True)):
        if not (case.title or case.steps):
            continue
        is_whole = bool(actions_of(case) and one.results)
        # With no steps or no result, only its title and module tell what a case is for.
        text = (one.preconditions, one.inputs, one.results, one.values, is_whole or (one.title, case.module))
        first = copies.setdefault(text, position)
        if first != position and not pairs.differ_in_title(pairs.profiles[first], one):
            yield _hit(scene, position, first, "")
        elif is_whole:
            weighed = ((pairs.likelihood(other, position), -other) for other in neighbours.of(position))
            likelihood, other = max(weighed, default=(0, 0))
            enough = linked if one.rules & pairs.profiles[-other].rules else unlinked
            if likelihood and likelihood >= enough:
                yield _hit(scene, position, -other, "reworded")
            else:
                neighbours.add(position)


def _hit(scene: Scene, position: int, first: int, message: str) -> Hit:
    return Hit((Quote(position), Quote(first)), message=message, values={"case": scene.cases[first].id})
