"""A locator that finds nothing, too much or the wrong thing, pointed at what it found in the green run."""

import re
from collections.abc import Iterator
from itertools import accumulate, chain

import msgspec
from tree_sitter import Node as Syntax

from truegreen.repair.patches import selectors
from truegreen.repair.patches.literals import ways_to_swap
from truegreen.repair.patches.model import Candidate, Spot
from truegreen.repair.patches.selectors import Finder, Parts
from truegreen.repair.patches.style import Style, call_parts, method_of
from truegreen.repair.sources import Edit, covers
from truegreen.runs.dom import selector
from truegreen.runs.dom.matching import Counterpart, Matching
from truegreen.runs.dom.node import Document, Node
from truegreen.runs.dom.query import resolve
from truegreen.testcode import terms
from truegreen.testcode.locators import BY_TEXT, FINDERS, links_of
from truegreen.testcode.syntax import parts_of, text_of, walk
from truegreen.testcode.terms import Term

Edits = tuple[Edit, ...]
_READS_TEXT = ("textContent", "innerText")
_MOST_SCOPES = 6


def counterparts(spot: Spot) -> list[Counterpart]:
    """What became of each element that the step used. Empty where the runs cannot tell."""
    return [spot.matching.counterpart(node) for node in spot.used[1]] if spot.matching and spot.used else []


def candidates(spot: Spot) -> Iterator[Candidate]:
    found = counterparts(spot)
    wanted = [one.node for one in found if one.node]
    if not (found and len(wanted) == len(found) and spot.matching and spot.used and spot.red.dom):
        return
    if set(resolve(spot.red.dom, spot.red.parts) or ()) == set(wanted):
        return
    for position, subject in _subjects(spot).items():
        search = _Search(spot, subject, spot.used, spot.red.dom, wanted, spot.matching)
        for edits in search.all_ways(bool(found[0].twins)):
            after = _subjects(spot, edits).get(position)
            if after and after.text != subject.text and search.is_right(after):
                yield Candidate(edits, f"{subject.text} becomes {after.text}, which finds the same element.")


def _subjects(spot: Spot, edits: Edits = ()) -> dict[int, Term]:
    """The failing locator in the source, by the position of its step. It may be read before it is checked."""
    sources = spot.sources.edited(edits) if edits else spot.sources
    steps = {at: step for at in spot.positions if (step := spot.step(at, sources))}
    read_at = [
        (path, one.line)
        for one in (spot.call.stack if spot.call else ())[:1]
        if (path := spot.locate(one.file))
    ]
    for at, step in enumerate(sources.steps_of(spot.selected)) if not steps else ():
        parts = [part for term in (step.subject, *step.values) for part in terms.inside(term)]
        if any(covers(part.site, *place) for part in parts for place in read_at) or _reads(
            step.subject, spot
        ):
            steps[at] = step
    found = {}
    for at, step in steps.items():
        locators = [
            one for term in (step.subject, *step.values) for one in terms.inside(term) if one.op == "locator"
        ]
        if locators:
            found[at] = next((one for one in locators if not edits and _reads(one, spot)), locators[0])
    exact = {at: one for at, one in found.items() if _reads(one, spot)}
    return found if edits else dict(list((exact or found).items())[:3])


def _parts_of(locator: Term) -> Parts:
    return selector.parse(selector.from_locator(locator.text))


def _reads(locator: Term, spot: Spot) -> bool:
    asked = ([term.value for term in selector.terms(parts)] for parts in (_parts_of(locator), spot.red.parts))
    return locator.op == "locator" and sorted(next(asked)) == sorted(next(asked))


class _Link(msgspec.Struct, frozen=True):
    """One call of the chain: its parts of the selector, and its syntax if it is written as a call."""

    term: Term
    start: int
    end: int
    syntax: tuple[Syntax, Syntax, Syntax] | None
    style: Style


class _Search:
    def __init__(
        self,
        spot: Spot,
        subject: Term,
        used: tuple[Document, list[Node]],
        page: Document,
        wanted: list[Node],
        matching: Matching,
    ) -> None:
        self.spot, self.subject, self.page, self.wanted, self.matching = spot, subject, page, wanted, matching
        (self.green, self.used), self.parts = used, spot.red.parts
        settings = (runner.settings.get("use.testIdAttribute") for runner in spot.sources.suite.runners)
        self.test_id = next(filter(None, map(terms.string_of, settings)), "data-testid")
        call = spot.call
        self.checks_text = call is not None and (
            call.method in _READS_TEXT or "text" in str(call.params.get("expression", ""))
        )
        self.links = self._links()

    def all_ways(self, has_twins: bool) -> Iterator[Edits]:
        stale = [link for link in self.links if self._is_stale(link)][:1]
        is_markup = any(self.parts[link.start].engine in ("css", "xpath") for link in stale)
        is_ambiguous = self.spot.red.symptom.kind == "ambiguous"
        # A check of which tab is active must go on asking that, so its selector may only take new names.
        checks_a_state = not (self.spot.call and self.spot.call.is_trigger) and any(
            selectors.asks_for_a_state(self.parts[link.start : link.end]) for link in stale
        )
        for link in stale:
            yield from self._made_exact(link)
            yield from self._replaced(link) if is_markup and not checks_a_state else ()
        yield from self._renamed()
        for link in stale:
            yield from self._scoped(link) if is_ambiguous or self.wanted[0].document is not self.page else ()
            if not checks_a_state:
                yield from self._replaced(link, by_markup=True)
                yield from self._rewritten(link)
        yield from self._picked() if has_twins and is_ambiguous else ()

    def finds_them(self, parts: Parts) -> bool:
        return set(resolve(self.page, parts) or ()) == set(self.wanted)

    def is_right(self, edited: Term) -> bool:
        """Where the source tells the whole selector, that is the last word."""
        parts = _parts_of(edited)
        is_known = set(resolve(self.green, _parts_of(self.subject)) or ()) == set(self.used)
        return not is_known or self.test_id != "data-testid" or self.finds_them(parts)

    def _links(self) -> list[_Link]:
        chain_of_calls = links_of(self.subject)[1]
        sizes = [
            len(terms.fields_of(one.parts[-1]))
            if terms.method_of(one) == "filter"
            else len(_parts_of(terms.call(terms.NOTHING, one.value, one.parts[1:]))) or 1
            for one in chain_of_calls
        ]
        if sum(sizes) != len(self.parts):
            return []
        return [
            _Link(one, end - size, end, self._syntax(one), Style(self.spot.sources, one.site.path))
            for one, size, end in zip(chain_of_calls, sizes, accumulate(sizes), strict=True)
            if one.site
        ]

    def _syntax(self, link: Term) -> tuple[Syntax, Syntax, Syntax] | None:
        nodes = self.spot.sources.nodes_at(link.site) if link.site else ()
        calls = [
            parts
            for node in nodes
            if method_of(node) == terms.method_of(link) and (parts := call_parts(node))
        ]
        words = [
            str(one.value) for part in link.parts[1:] for one in terms.inside(part) if terms.string_of(one)
        ]
        return max(calls, key=lambda parts: sum(word in text_of(parts[2]) for word in words), default=None)

    def _now(self, link: _Link) -> list[Node]:
        """What the chain up to here should find."""
        was = resolve(self.green, self.parts[: link.end]) or []
        return (
            [now for node in was if (now := self.matching.counterpart(node).node)] if len(was) < 200 else []
        )

    def _is_stale(self, link: _Link) -> bool:
        """It lost the way to the wanted elements, or nothing before it picked up the unwanted."""
        found = set(resolve(self.page, self.parts[: link.end]) or ())
        way = {one for node in self.wanted for one in (node, *node.ancestors())}
        if terms.method_of(link.term) not in FINDERS:
            return False
        is_last = not any(
            terms.method_of(one.term) in FINDERS for one in self.links if one.start > link.start
        )
        return is_last or (way.isdisjoint(found) and self.parts[link.end].engine != "control")

    def _tried(self, link: _Link, *finders: Finder, keeps_it: bool = False) -> bool:
        fresh = tuple(part for finder in finders for part in finder.parts(self.test_id))
        head = (*self.parts[: link.start], *fresh, *self.parts[link.start : link.end * keeps_it])
        # Other code may use the same locator for the elements that this step passes over.
        keeps_the_rest = set(self._now(link)) <= set(resolve(self.page, head) or ())
        return keeps_the_rest and self.finds_them((*head, *self.parts[link.end :]))

    def _own_element(self, link: _Link) -> Node:
        way = [self.wanted[0], *self.wanted[0].ancestors()]
        return next((node for node in self._now(link) if node in way), self.wanted[0])

    def _renamed(self) -> Iterator[Edits]:
        for parts, swaps in selectors.renamings(self.parts, self.used, self.matching):
            yield from ways_to_swap(self.spot.sources, self.subject, swaps) if self.finds_them(parts) else ()

    def _replaced(self, link: _Link, by_markup: bool = False) -> Iterator[Edits]:
        """Only a call with literal arguments: any other would leave a constant or parameter unused."""
        if not link.syntax or any(
            "identifier" in one.type and one.type != "property_identifier"
            for one in walk(link.syntax[2])
            if not _is_a_key(one)
        ):
            return
        _, name, given = link.syntax
        node = self._own_element(link)
        finders = selectors.as_users_find(
            node, self.test_id, not (self.checks_text and node is self.wanted[0])
        )
        for finder in chain(finders, selectors.by_markup(node) if by_markup else ()):
            if self._tried(link, finder):
                yield (Edit(link.style.path, name.start_byte, given.end_byte, finder.written(link.style)),)

    def _made_exact(self, link: _Link) -> Iterator[Edits]:
        part, given = self.parts[link.start], parts_of(link.syntax[2]) if link.syntax else []
        exact = selector.Part(part.engine, re.sub(r'"i(?=\]|$)', '"s', part.body))
        takes_it = terms.method_of(link.term) in (*BY_TEXT, "getbyrole") and exact != part
        if (
            given
            and takes_it
            and self.finds_them((*self.parts[: link.start], exact, *self.parts[link.end :]))
        ):
            last = given[-1]
            if last.type == "object" and last.named_children:
                yield (
                    link.style.inserting(
                        parts_of(last)[-1].end_byte, f", {link.style.option('exact', True)}"
                    ),
                )
            else:
                yield (link.style.inserting(last.end_byte, f", {link.style.options({'exact': True})}"),)

    def _scoped(self, link: _Link) -> Iterator[Edits]:
        node = self._own_element(link)
        above = [one for one in node.ancestors() if one.tag not in ("body", "html")]
        scopes = [finder for one in above for finder in selectors.as_users_find(one, self.test_id, False)]
        scopes += [finder for one in above for finder in selectors.by_markup(one)]
        frames = [one for one in self.page.elements if one.frame is node.document]
        scopes += [
            Finder("frameLocator", css) for one in frames for css in (*selectors.hooks_of(one), "iframe")
        ]
        for scope in [one for one in scopes if self._tried(link, one, keeps_it=True)][:_MOST_SCOPES]:
            if link.syntax:
                yield (link.style.inserting(link.syntax[1].start_byte, f"{scope.written(link.style)}."),)

    def _rewritten(self, link: _Link) -> Iterator[Edits]:
        old = terms.string_of(link.term.parts[1]) if terms.method_of(link.term) == "locator" else None
        for css in selectors.other_css(self.parts[link.start], self._own_element(link)) if old else ():
            if old and self._tried(link, Finder("locator", css)):
                yield from ways_to_swap(self.spot.sources, link.term.parts[1], [(old, css)])

    def _picked(self) -> Iterator[Edits]:
        found, link = resolve(self.page, self.parts) or [], self.links[-1] if self.links else None
        if link and link.syntax and self.wanted[0] in found:
            at = found.index(self.wanted[0])
            pick = link.style.call("nth", at) if at else link.style.call("first")
            yield (link.style.inserting(link.syntax[2].end_byte, f".{pick}"),)


def _is_a_key(name: Syntax) -> bool:
    return name.parent is not None and name.parent.type == "keyword_argument" and name.prev_sibling is None
