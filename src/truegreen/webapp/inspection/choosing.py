"""Chooses each element's locator. The browser runs every one, and must find that element alone."""

import asyncio
from collections.abc import AsyncIterator, Iterable

import msgspec
from playwright.async_api import Page

from truegreen.webapp.inspection.candidates import Candidate, Candidates
from truegreen.webapp.inspection.chains import Chain, call, located
from truegreen.webapp.inspection.in_page import NUMBERS
from truegreen.webapp.inspection.model import Basis
from truegreen.webapp.inspection.survey import ITEMS, Node, Survey

_NEAREST = 6  # plain ancestors that are tried as a scope


class Choice(msgspec.Struct, frozen=True):
    by: Basis
    chain: Chain
    scope: int | None = None  # the number of the ancestor whose locator it starts with


class Chooser:
    """For one frame, which `entry` leads into."""

    def __init__(self, page: Page, survey: Survey, entry: Chain, candidates: Candidates) -> None:
        self._page, self._survey, self._entry, self._candidates = page, survey, entry, candidates
        self._asked: dict[Chain, asyncio.Task[list[int]]] = {}
        self.scopes: dict[int, Choice | None] = {}

    async def choose(self, node: Node) -> Choice | None:
        """None if the element has left the page."""
        async for choice in self._choices(node):
            if await self._matches(choice.chain) == [node.id]:
                return choice
        return None

    async def _choices(self, node: Node) -> AsyncIterator[Choice]:
        ways = self._candidates
        seen, bare = list(ways.as_seen(node)), list(ways.by_role_alone(node))
        hooks, markup = list(ways.by_hook(node)), list(ways.by_markup(node))
        above = list(self._survey.above(node))
        meant = [one for one in above if _means_something(one) and one.keys != node.keys]
        meant += [
            one for one in above if _means_something(one) and one not in meant and one.role not in ITEMS
        ]
        meant.sort(key=lambda one: -one.id)
        plain = [one for one in above if not _means_something(one) and one.tag not in ("html", "body")]
        plain = plain[:_NEAREST] + [one for one in plain[_NEAREST:] if "id" in one.attributes]
        items = [one for one in meant if one.role in ITEMS]
        # With no scope, a candidate must be the only one of the whole frame.
        tiers: list[tuple[list[Node] | None, list[Candidate]]] = [
            (None, seen),
            (meant, seen),
            (items[:1], [] if seen else bare),
            (None, hooks),
            (plain, seen),
            (None, ([] if seen else bare) + markup),
            (meant, ([] if seen else bare) + hooks + markup),
            (plain, hooks + markup),
        ]
        for scopes, candidates in tiers:
            if scopes is None:
                for one in candidates:
                    yield Choice(one.by, self._entry + one.chain)
            else:
                async for choice in self._within(scopes, candidates, node):
                    yield choice
        async for choice in self._by_position(
            node, meant, [*seen, *bare, *markup, ways.any_of_its_kind(node)]
        ):
            yield choice

    async def _within(self, scopes: list[Node], ways: list[Candidate], node: Node) -> AsyncIterator[Choice]:
        for scope in scopes:
            for way in ways:
                # The frame-wide answer is shared by all rows, and spares the scopes that cannot help.
                inside = [one for one in await self._matches(self._entry + way.chain) if scope.contains(one)]
                if inside == [node.id] and (outer := await self._scope(scope)):
                    yield Choice(way.by, outer.chain + way.chain, scope.id)

    async def _by_position(
        self, node: Node, above: list[Node], ways: list[Candidate]
    ) -> AsyncIterator[Choice]:
        starts: list[tuple[Chain, int | None]] = [(self._entry, None)]
        for scope in above:
            if outer := await self._scope(scope):
                starts.insert(0, (outer.chain, scope.id))
                break
        for start, number in starts:
            for way in ways:
                if node.id in (found := await self._matches(start + way.chain)):
                    yield Choice("position", (*start, *way.chain, call("nth", found.index(node.id))), number)

    async def _scope(self, node: Node) -> Choice | None:
        if node.id not in self.scopes:
            self.scopes[node.id] = await self._find_scope(node)
        return self.scopes[node.id]

    async def _find_scope(self, node: Node) -> Choice | None:
        ways = self._candidates
        own = list(ways.as_seen(node))
        if node.role not in ITEMS:
            own += ways.by_role_alone(node)
        own += ways.by_hook(node)
        if node.role not in ITEMS:
            own += ways.by_role_and_text(node) if node.role else ways.by_markup(node)
        if alone := await self._first_unique(node, (Choice(one.by, self._entry + one.chain) for one in own)):
            return alone
        outer = [one for one in self._survey.above(node) if one.role and one.role not in ITEMS]
        return await self._first_unique(node, [one async for one in self._within(outer[:2], own, node)])

    async def _first_unique(self, node: Node, choices: Iterable[Choice]) -> Choice | None:
        for choice in choices:
            if await self._matches(choice.chain) == [node.id]:
                return choice
        return None

    def _matches(self, chain: Chain) -> asyncio.Task[list[int]]:
        if chain not in self._asked:
            self._asked[chain] = asyncio.create_task(self._ask(chain))
        return self._asked[chain]

    async def _ask(self, chain: Chain) -> list[int]:
        found: str = await located(self._page, chain).evaluate_all(NUMBERS)
        return [int(number) for number in found.split(",") if number]


def _means_something(node: Node) -> bool:
    return node.role not in ("", "heading") or "data-testid" in node.attributes
