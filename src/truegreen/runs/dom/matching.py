"""Matches the elements of two versions of a page, one to one.

Likeness alone cannot tell that an element is gone: its neighbour is alike too. So all that did not change is
matched first, and is then no candidate for anything else.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache

import msgspec

from truegreen.runs.dom.aria import name_of, role_of
from truegreen.runs.dom.captions import caption_of, heading_of
from truegreen.runs.dom.node import UNRENDERED, Document, Node
from truegreen.runs.dom.selector import attribute_kind

_LEAD = 0.08  # over the runner-up, on a scale from 0 to 1
_ROUNDS = (0.85, 0.75, 0.65, 0.55, 0.55)  # the surest first, since each match informs the next
_WEIGHTS = {"name": 2, "href": 1.5, "type": 1, "placeholder": 1, "action": 1, "alt": 1, "id": 1, "class": 0.7}
_STATE = ("style", "value", "src", "checked", "selected", "disabled", "aria-expanded", "aria-busy")
_CONTROLS = ("button", "link", "textbox", "checkbox", "radio", "combobox", "tab", "menuitem", "option")
_WORD = r"[A-Z]?[a-z]+|[A-Z]+|\d+|[^\W_]+"
_MOST_CANDIDATES = 200
_LONGEST_TEXT = 300


class Counterpart(msgspec.Struct, frozen=True):
    """What became of an element. With no `node`, `reason` says why."""

    node: Node | None
    reason: str = ""
    is_relabelled: bool = False
    twins: tuple[Node, ...] = ()  # all alike, and in the order of the page


def elements_of(page: Document) -> list[Node]:
    bodies = [one.body for one in (page, *page.frames())]
    return [node for body in bodies for node in (body, *body.descendants()) if node.tag not in UNRENDERED]


def label_of(node: Node) -> str:
    return (name_of(node) or node.text)[:_LONGEST_TEXT]


def _children(node: Node) -> list[Node]:
    inner = [node.frame.body] if node.frame else []
    return [
        child for child in node.children if isinstance(child, Node) and child.tag not in UNRENDERED
    ] + inner


def _attributes(node: Node) -> dict[str, str]:
    return {k: v for k, v in node.attrs.items() if not k.startswith("__playwright") and k not in _STATE}


def _hooks(node: Node) -> set[tuple[str, str]]:
    named = _attributes(node).items()
    return {(k, v) for k, v in named if v and (k in ("id", "name", "href") or attribute_kind(k) == "testid")}


def _hooks_follow_the_words(old: Node, new: Node) -> bool:
    """As #save does when it becomes #publish with its label. A first hook replaces none."""

    def rest(node: Node, key: str) -> set[str]:
        value, label = (re.findall(_WORD, text) for text in (node.attrs.get(key, ""), label_of(node)))
        return set(map(str.lower, value)) - set(map(str.lower, label))

    gained = {key for key, _ in _hooks(new)} if not _hooks(old) else set()
    keys = (_attributes(old).keys() | _attributes(new).keys()) - gained
    is_a_control = role_of(old) == role_of(new) and role_of(old) in _CONTROLS
    return is_a_control and all(rest(old, key) == rest(new, key) for key in keys)


def _alike(one: str, other: str) -> float:
    if one == other:
        return 1
    from rapidfuzz.fuzz import ratio  # slow to load, and most diagnoses match no pages

    differs_in_numbers = re.sub(r"\d+", "0", one) == re.sub(r"\d+", "0", other)
    return 0.7 if differs_in_numbers else 0.007 * ratio(one, other)


class Matching:
    def __init__(self, old: Document, new: Document) -> None:
        self.old, self.new = elements_of(old), elements_of(new)
        self.partner: dict[Node, Node] = {}  # both ways
        self._parent = {child: node for node in (*self.old, *self.new) for child in _children(node)}
        self._label = cache(label_of)
        self._shape: dict[Node, int] = {}
        for node in (*self.old[::-1], *self.new[::-1]):
            inner = tuple(self._shape.get(child) for child in _children(node))
            self._shape[node] = hash((node.tag, frozenset(_attributes(node).items()), node.own_text, inner))
        self._neighbours = self._texts_around(self.old) | self._texts_around(self.new)
        self._join(old.body, new.body)
        self._join_unique(self.old, self.new, self._shape.get)
        self._join_unique(
            self.old, self.new, lambda node: _hooks(node) and (node.tag, frozenset(_hooks(node)))
        )
        self._join_unique(self.old, self.new, self._holder_of_words)
        for threshold in _ROUNDS:
            self._join_siblings()
            self._join_best(threshold)
        self._join_siblings()
        self._join_last_controls()

    def counterpart(self, node: Node) -> Counterpart:
        if partner := self.partner.get(node):
            return self._checked(node, partner)
        ranked = self._ranked(node, [one for one in self.new if one not in self.partner])
        if not ranked or ranked[0][0] < _ROUNDS[-1]:
            taken = self._ranked(
                node, [one for one in self.new if one.tag == node.tag][: 5 * _MOST_CANDIDATES]
            )
            has_a_look_alike = bool(taken) and taken[0][0] >= _ROUNDS[-1]
            return Counterpart(
                None, "it is gone" + ", and its look-alike was there before" * has_a_look_alike
            )
        close = [one for score, one in ranked if score > ranked[0][0] - _LEAD]
        if len(close) > 1 and all(self._shape[one] == self._shape[node] for one in close):
            return Counterpart(ranked[0][1], twins=self._twins_of(ranked[0][1]))
        return Counterpart(None, "no element is clearly more like it than another")

    def _checked(self, old: Node, new: Node) -> Counterpart:
        """An element may change its words or its hooks. With both changed it is another."""
        a, b = self._label(old), self._label(new)
        is_relabelled = _alike(a, b) < 0.7
        keeps_its_markup = bool(_hooks(old) & _hooks(new)) or (old.tag, _attributes(old)) == (
            new.tag,
            _attributes(new),
        )
        keeps_its_content = any(
            self.partner.get(one) in new.descendants() for one in _children(old) if one.text
        )
        if is_relabelled and not (keeps_its_markup or keeps_its_content or _hooks_follow_the_words(old, new)):
            return Counterpart(None, "what stands in its place has other words and other hooks")
        if not (_hooks(old) & _hooks(new) or re.search(r"[^\W\d_]{2}", a)) and self._left_its_place(old, new):
            return Counterpart(None, "it is gone, and its look-alike stands beside other words")
        if self._left_its_column(old, new):
            return Counterpart(None, "it is gone, and its look-alike stands under another heading")
        if not keeps_its_markup and self._has_another_caption(old, new):
            return Counterpart(None, "it is gone, and what stands in its place has another caption")
        return Counterpart(
            new, is_relabelled=is_relabelled and not keeps_its_content, twins=self._twins_of(new)
        )

    def _has_another_caption(self, old: Node, new: Node) -> bool:
        """A value means what its caption says, even if it stays the same."""
        was, now = ("" if role_of(one) in (*_CONTROLS, "heading") else caption_of(one) for one in (old, new))
        is_still_there = any(one.own_text.strip(" :") == was for one in self.new)
        return bool(was and now) and _alike(was.lower(), now.lower()) < 0.7 and not is_still_there

    def _left_its_column(self, old: Node, new: Node) -> bool:
        was, now = heading_of(old), heading_of(new)
        return (
            bool(was and now) and was != now and any(one.tag == "th" and one.text == was for one in self.new)
        )

    def _left_its_place(self, old: Node, new: Node) -> bool:
        """A number or an icon has only the words before it to say what it is. Those are elsewhere now."""
        was, now = self._neighbours[old][0], self._neighbours[new][0]
        return (
            was != now
            and any(one.own_text[:_LONGEST_TEXT] == was for one in self.new)
            and self._anchor(new) is not self.partner.get(self._anchor(old) or old)
        )

    def _twins_of(self, node: Node) -> tuple[Node, ...]:
        twins = tuple(one for one in self.new if self._shape[one] == self._shape[node])
        return twins if len(twins) > 1 else ()

    def _texts_around(self, nodes: list[Node]) -> dict[Node, tuple[str, str]]:
        """The nearest words before each element, and after it."""
        before, last = {}, ""
        for node in nodes:
            before[node], last = last, node.own_text[:_LONGEST_TEXT] or last
        after, following = {}, {nodes[0]: ""} if nodes else {}
        for node in nodes:
            coming = following.get(node, "")
            after[node] = coming
            for child in _children(node)[::-1]:
                following[child], coming = coming, child.text[:60] or coming
        return {node: (before[node], after[node]) for node in nodes}

    def _join(self, old: Node, new: Node) -> None:
        if old not in self.partner and new not in self.partner:
            self.partner[old], self.partner[new] = new, old
            if self._shape.get(old) == self._shape.get(new):
                for a, b in zip(_children(old), _children(new), strict=False):
                    self._join(a, b)

    def _groups(self, nodes: Iterable[Node], key: Callable[[Node], object]) -> dict[Hashable, list[Node]]:
        groups = defaultdict(list)
        for node in nodes:
            if node not in self.partner and (found := key(node)):
                groups[found].append(node)
        return groups

    def _join_unique(self, old: list[Node], new: list[Node], key: Callable[[Node], object]) -> None:
        theirs = self._groups(new, key)
        for found, ours in self._groups(old, key).items():
            if len(ours) == len(theirs[found]) == 1:
                self._join(ours[0], theirs[found][0])

    def _holder_of_words(self, node: Node) -> object:
        """A row or card is known by its words, wherever it moved."""
        return any(child in self.partner for child in _children(node)) and (node.tag, self._label(node))

    def _join_siblings(self) -> None:
        """Under matched parents, equally many children that look alike keep their order."""
        for node in (one for one in self.old if one in self.partner):
            for key in (self._shape.get, lambda one: (role_of(one), self._label(one), one.tag)):
                theirs = self._groups(_children(self.partner[node]), key)
                for found, ours in self._groups(_children(node), key).items():
                    is_telling = len(ours) > 1 or key == self._shape.get
                    for a, b in (
                        zip(ours, theirs[found], strict=True)
                        if is_telling and len(ours) == len(theirs[found])
                        else ()
                    ):
                        self._join(a, b)

    def _join_best(self, threshold: float) -> None:
        keys: list[Callable[[Node], object]] = [self._label, self._anchor, lambda node: node.tag]
        indexes = [self._groups(self.new, key) for key in keys]
        options: dict[Node, list[tuple[float, Node]]] = defaultdict(list)
        for node in (one for one in self.old if one not in self.partner):
            asked = [self._label(node), self.partner.get(self._anchor(node) or node), node.tag]
            lists = [index.get(key, []) for index, key in zip(indexes, asked, strict=True)]
            for other in {one for many in lists if len(many) <= _MOST_CANDIDATES for one in many}:
                score = self._score(node, other)
                options[node].append((score, other))
                options[other].append((score, node))
        winners = {
            node: _clear_winner(_without_wrappers(node, scored), threshold)
            for node, scored in options.items()
        }
        for node in self.old:
            if (winner := winners.get(node)) and winners[winner] is node:
                self._join(node, winner)

    def _join_last_controls(self) -> None:
        """One control of a kind went and one came, in one place, and only their words differ."""
        theirs = self._groups(self.new, lambda node: (role_of(node), self._anchor(node)))
        ours = self._groups(
            self.old, lambda node: (role_of(node), self.partner.get(self._anchor(node) or node))
        )
        for key, went in ours.items():
            if len(went) == len(theirs[key]) == 1 and _hooks_follow_the_words(went[0], theirs[key][0]):
                self._join(went[0], theirs[key][0])

    def _anchor(self, node: Node) -> Node | None:
        """The nearest ancestor that has a partner."""
        above = self._parent.get(node)
        while above and above not in self.partner:
            above = self._parent.get(above)
        return above

    def _ranked(self, node: Node, candidates: list[Node]) -> list[tuple[float, Node]]:
        return sorted(((self._score(node, one), one) for one in candidates), key=lambda pair: -pair[0])

    def _score(self, old: Node, new: Node) -> float:
        a, b = _attributes(old), _attributes(new)
        parts = [
            (_WEIGHTS.get(key, 0.7), _alike(a.get(key, ""), b.get(key, ""))) for key in a.keys() | b.keys()
        ]
        if (heavy := sum(weight for weight, _ in parts)) > 4:  # a framework's many attributes count as a few
            parts = [(weight * 4 / heavy, value) for weight, value in parts]
        if self._label(old) or self._label(new):
            parts.append((3.5, _alike(self._label(old), self._label(new))))
        parts += [(1.2, role_of(old) == role_of(new)), (0.7, old.tag == new.tag)]
        parts.append((1.2, self.partner.get(self._anchor(old) or old) is self._anchor(new)))
        parts += zip((1.2, 0.6), map(_alike, self._neighbours[old], self._neighbours[new]), strict=True)
        ours, theirs = _children(old), _children(new)
        if ours or theirs:
            kept = sum(self._parent.get(self.partner.get(child, child)) is new for child in ours)
            parts.append((1.5, max(kept / max(len(ours), len(theirs)), 0.5 * (len(ours) == len(theirs)))))
        return sum(weight * value for weight, value in parts) / sum(weight for weight, _ in parts)


def _core(node: Node) -> Node:
    """What is left of an element without the wrappers that hold nothing else."""
    while not node.own_text and len(inner := _children(node)) == 1:
        node = inner[0]
    return node


def _without_wrappers(node: Node, scored: list[tuple[float, Node]]) -> list[tuple[float, Node]]:
    """An element and its wrapper are no rivals: the one that does the job of `node` stands for both."""
    top, best = max(scored, key=lambda pair: pair[0])
    core = _core(best)
    tied = [one for score, one in scored if score > top - _LEAD and _core(one) is core]
    if len(tied) < 2:
        return scored

    def fitness(one: Node) -> tuple[bool, bool, bool]:
        has_its_role = role_of(one) == role_of(node)
        is_the_control = has_its_role and role_of(node) in _CONTROLS
        return is_the_control, bool(_hooks(one)) == bool(_hooks(node)), has_its_role

    first, second, *_ = sorted(tied, key=fitness, reverse=True)
    if fitness(first) == fitness(second):
        return scored
    return [(top, first), *(pair for pair in scored if pair[1] not in tied)]


def _clear_winner(scored: list[tuple[float, Node]], threshold: float) -> Node | None:
    best, *rest = sorted(scored, key=lambda pair: -pair[0])
    return best[1] if best[0] >= threshold and (not rest or best[0] - rest[0][0] >= _LEAD) else None
