"""Which requirement a case reads like, where no reference says so."""

from collections import defaultdict
from functools import cached_property

from truegreen.review.cases.model import Case
from truegreen.review.language.quantities import quantities_in
from truegreen.review.language.terms import Glossary, Terms, weights_of
from truegreen.review.requirements.model import Requirement
from truegreen.review.rules.parts import setup_of

_ENOUGH = 0.5  # of a requirement's weight
_COMMON = 200  # a term of more requirements than this points at none


class Likeness:
    def __init__(
        self,
        cases: list[Case],
        requirements: dict[str, Requirement],
        cited: list[list[str]],
        glossary: Glossary,
    ) -> None:
        self._cases, self._requirements, self._cited, self._glossary = cases, requirements, cited, glossary

    def of_case(self, position: int) -> str | None:
        return self._best.get(position)

    def of_requirement(self, name: str) -> list[int]:
        return self._by_requirement.get(name, [])

    @cached_property
    def _by_requirement(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for position, name in self._best.items():
            found[name].append(position)
        return found

    @cached_property
    def _best(self) -> dict[int, str]:
        terms = {name: self._terms(one.text) for name, one in self._requirements.items()}
        weights, holders = weights_of(terms.values()), defaultdict(list)
        for name, some in terms.items():
            for term in some:
                holders[term].append(name)
        totals = {name: sum(map(weights.__getitem__, some)) for name, some in terms.items()}
        without_id = {name for name, one in self._requirements.items() if not one.has_own_id}
        best = {}
        for position, case in enumerate(self._cases):
            # A case that names its rule may still test one that has no id to name.
            if self._cited[position] and not without_id:
                continue
            shared: dict[str, list[float]] = defaultdict(list)
            for term in self._terms("\n".join([case.title, setup_of(case), *case.results])):
                for name in holders.get(term, ()) if len(holders.get(term, ())) <= _COMMON else ():
                    shared[name].append(weights[term])
            shares = [
                (round(sum(some) / totals[name], 6), name) for name, some in shared.items() if len(some) > 1
            ]
            share, name = max(shares, default=(0, ""))
            if share >= _ENOUGH and (not self._cited[position] or name in without_id):
                best[position] = name
        return best

    def _terms(self, text: str) -> Terms:
        return self._glossary.terms(text) | {
            f"{one.amount:g}{one.kind}" for one in quantities_in(text) if one.kind
        }
