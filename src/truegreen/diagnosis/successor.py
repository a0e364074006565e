"""Finds the element that a selector used to match, where an edit gave it another hook."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from truegreen.diagnosis.changes.change import Change, tokens
from truegreen.diagnosis.changes.changeset import ChangeSet
from truegreen.diagnosis.changes.words import occurrences, words
from truegreen.runs.dom.aria import role_of
from truegreen.runs.dom.node import UNRENDERED, Document, Node
from truegreen.runs.dom.query import try_query
from truegreen.runs.dom.selector import Part, Term, attribute_kind, attributes, terms

_MOST_TRIES = 8
_HOOK_ATTRIBUTES = {"id", "class", "className", "data-testid", "data-test", "data-qa", "data-cy"}
_TAGS_BY_ROLE = {
    "button": ("button", "input"),
    "link": ("a",),
    "heading": ("h1", "h2", "h3", "h4", "h5", "h6"),
    "list": ("ul", "ol"),
    "listitem": ("li",),
    "cell": ("td",),
    "row": ("tr",),
    "navigation": ("nav",),
    "textbox": ("input", "textarea"),
    "combobox": ("select",),
    "banner": ("header",),
    "contentinfo": ("footer",),
}


class Successor(msgspec.Struct, frozen=True):
    change: Change
    old_line: str
    new_line: str
    term: Term | None  # None where only the nesting changed
    renamed: list[Node]  # the elements that had the hook
    targets: list[Node]  # what the selector would have found


def find_renamed(page: Document, parts: tuple[Part, ...], changes: ChangeSet) -> Iterator[Successor]:
    """An edit must lead from the old hook to the element: a look-alike may always have been there."""
    tries = 0
    yield from _generated(page, parts, changes)
    hooks = [term for term in terms(parts) if term.kind != "text"]
    for term in sorted(hooks, key=lambda term: term.is_generic):
        for change, old_line, new_line in _edits(term, changes):
            for nodes in _written_by(page, change, new_line, term) + _computed(page, change, term, changes):
                if (tries := tries + 1) > _MOST_TRIES:
                    return
                with _pretending(
                    nodes,
                    [other for other in hooks if other is term or _lost(other, old_line, new_line)],
                    parts,
                ):
                    targets = try_query(page, parts) or _with_other_renames(
                        page, parts, hooks, term, change, changes
                    )
                if targets:
                    yield Successor(change, old_line, new_line, term, nodes, targets)


def _generated(page: Document, parts: tuple[Part, ...], changes: ChangeSet) -> Iterator[Successor]:
    """A hook built from a name or a prefix, where an edit replaced that piece."""
    for term in (term for term in terms(parts) if term.kind in ("id", "class", "testid")):
        for change in (change for change in reversed(changes.app) if not change.is_style):
            for old_line, new_line in change.pairs:
                was, now = tokens(old_line), tokens(new_line)
                swaps = [
                    (a, b) for a, b in zip(was, now, strict=False) if a != b and 2 < len(a) < len(term.value)
                ]
                for old, new in swaps[:3] if len(was) == len(now) else ():
                    value = re.sub(
                        rf"(?<![a-zA-Z]){re.escape(old)}(?![a-z])", new.replace("\\", ""), term.value
                    )
                    nodes = [
                        n
                        for n in page.elements
                        if value != term.value
                        and any(
                            attribute_kind(k) == term.kind and value in str(v).split()
                            for k, v in n.attrs.items()
                        )
                    ]
                    if nodes and not changes.mentions(value):
                        with _pretending(nodes, [term], parts):
                            targets = try_query(page, parts)
                        if targets:
                            yield Successor(change, old_line, new_line, term, nodes, targets)


def find_renamed_in_source(parts: tuple[Part, ...], changes: ChangeSet) -> tuple[Successor, str] | None:
    """With no DOM to ask: a line in which nothing but the hook changed, and the new hook."""
    for term in (term for term in terms(parts) if term.kind in ("id", "class", "testid")):
        for change, old_line, new_line in _edits(term, changes):
            came = [token for token in tokens(new_line) if token not in tokens(old_line)]
            went = {token for token in tokens(old_line) if token not in tokens(new_line)}
            attribute = re.search(rf"[\w-]+ ?[=:] ?\{{?[\"'`][^\"'`]*{re.escape(term.value)}", old_line)
            if (
                attribute
                and came
                and went - _HOOK_ATTRIBUTES == {term.value}
                and len(set(came) - _HOOK_ATTRIBUTES) == 1
            ):
                return Successor(change, old_line, new_line, term, [], []), next(
                    c for c in came if c not in _HOOK_ATTRIBUTES
                )
    return None


def _with_other_renames(
    page: Document, parts: tuple[Part, ...], hooks: list[Term], done: Term, first: Change, changes: ChangeSet
) -> list[Node] | None:
    """One commit often renames a container and what is in it."""
    for term in (hook for hook in hooks if hook is not done and hook.kind != "role"):
        for change, _, new_line in _edits(term, changes):
            for nodes in (
                _written_by(page, change, new_line, term)[:1] if change.commit is first.commit else ()
            ):
                with _pretending(nodes, [term], parts):
                    if found := try_query(page, parts):
                        return found
    return None


def _spellings(term: Term) -> list[str]:
    if not term.is_generic:
        # An id may be built from a prefix and a number.
        return list(
            dict.fromkeys(
                (term.value, re.sub(r"(?<=[-_])[^-_]+$", "", term.value), term.value.removeprefix("data-"))
            )
        )
    tags = (term.value,) if term.kind == "tag" else (term.value, *_TAGS_BY_ROLE.get(term.value, ()))
    return [
        form
        for tag in tags
        for form in (f"<{tag}", f"'{tag}'", f'"{tag}"', f'"{tag.upper()}"', f"'{tag.upper()}'")
    ]


def _has(spelling: str, line: str) -> int:
    if spelling[-1] in "-_":
        return len(re.findall(rf"(?<![\w-]){re.escape(spelling)}(?:[$#]?\{{|['\"] *[+~]|%)", line))
    return occurrences(spelling, line)


def _lost(term: Term, old_line: str, new_line: str) -> bool:
    if term.is_generic:
        return any(_has(s, old_line) > _has(s, new_line) for s in _spellings(term))
    # With class="title" become class={styles.title}, the word stays and the hook goes.
    return any(
        _has(s, old_line) > _has(s, re.sub(r"\b\w+(?:\.\w+|\[['\"][\w-]+)", "", new_line))
        or _moved(s, old_line, new_line)
        for s in _spellings(term)
    )


def _moved(value: str, old_line: str, new_line: str) -> bool:
    """From one attribute to another, as from id to data-testid."""
    if value not in old_line or value not in new_line:
        return False
    holder = rf"([\w-]+)=\{{?[\"'`][^\"'`]*(?<![\w-]){re.escape(value)}(?![\w-])"
    return bool(set(re.findall(holder, old_line)) - set(re.findall(holder, new_line)))


def _edits(term: Term, changes: ChangeSet) -> Iterator[tuple[Change, str, str]]:
    spellings = _spellings(term)
    for change in reversed(changes.app):
        if change.is_style or not any(spelling in change.old_text for spelling in spellings):
            continue
        paired = dict(change.pairs)
        for old_line in change.old:
            if old_line in paired and _lost(term, old_line, paired[old_line]):
                yield change, old_line, paired[old_line]
            elif old_line not in paired and _lost(term, old_line, ""):
                yield from _rewritten(old_line, [change, *changes.beside(change)])


def _rewritten(old_line: str, commit: list[Change]) -> Iterator[tuple[Change, str, str]]:
    """A line that went may have come back elsewhere in the commit, in another shape."""
    old = {token for token in tokens(old_line) if len(token) > 2} - {
        "class",
        "className",
        "div",
        "span",
        "data-testid",
    }
    lines = [
        (len(old.intersection(tokens(line))), c, line)
        for c in commit
        if not c.is_style
        for line in c.new[:200]
    ]
    for shared, change, line in sorted(lines, key=lambda found: -found[0])[:2]:
        if shared and shared * 3 >= len(old):
            yield change, old_line, line


def _written_by(page: Document, change: Change, line: str, term: Term) -> list[list[Node]]:
    """The elements that this line of source produces, in groups, best fit first."""
    written = set(tokens(line))
    fresh = {token for token in written if token in change.gained}
    prefixes = tuple(token for token in written if token[-1] in "-_" and len(token) > 2)
    modules = re.findall(r"(?:styles?|classes|css|s)(?:\.|\[['\"])([\w-]+)", line)
    tags = set(re.findall(r"<([a-z][\w-]*)", line)) | {token.lower() for token in fresh if term.is_generic}
    groups: dict[tuple[int, str, frozenset[str]], list[Node]] = {}
    for node in page.body.descendants():
        if node.tag in UNRENDERED:
            continue
        values = [
            v
            for name, text in node.attrs.items()
            if name[0] != "_" and type(text) is str and name not in ("style", "href")
            for v in text.split()[:12]
        ]
        hits = {v for v in values if v in written and len(v) > 1}
        hits.update(p for p in prefixes for v in values if v.startswith(p))
        hits.update(m for m in modules for v in node.classes if m in v)
        hits.update(
            name for name in node.attrs if name in fresh and name.startswith("data-") and "test" not in name
        )
        new_hooks = len(hits & (fresh | set(modules)))
        said = len(node.children) == 1 and len(node.own_text) > 1 and node.own_text in line
        score = (
            3 * new_hooks
            + len(hits)
            + 2 * said
            + (node.tag in tags) * (1 + (node.tag in fresh or node.tag.upper() in fresh))
        )
        if score >= 2:
            groups.setdefault((score, node.tag, frozenset(hits)), []).append(node)
    return [groups[key] for key in sorted(groups, key=lambda key: -key[0])[:3]]


def _computed(page: Document, change: Change, term: Term, changes: ChangeSet) -> list[list[Node]]:
    """Elements whose hook of this kind stands nowhere in the source, and that the commit's code builds."""
    if term.kind not in ("id", "testid"):
        return []
    built = "\n".join(other.new_text for other in (change, *changes.beside(change)))
    pieces = re.findall(r"\}([-_][\w-]+)[`'\"]|[`'\"]([\w-]+[-_])(?:\$?\{|['\"] *\+)", built)
    found = []
    for node in page.elements if pieces else ():
        for value in (value for name, value in node.attrs.items() if attribute_kind(name) == term.kind):
            fits = any(value.endswith(end) if end else value.startswith(start) for end, start in pieces)
            if fits and words(value) & words(term.value) and not changes.mentions(value):
                found.append([node])
    return found[:3]


@contextmanager
def _pretending(nodes: list[Node], hooks: list[Term], parts: tuple[Part, ...]) -> Iterator[None]:
    """Gives the elements their old hooks back, so that Playwright's whole selector can be the judge."""
    page = nodes[0].document
    saved = [(node, node.tag, node.attrs) for node in nodes]
    derived, page.derived = page.derived, {}
    for node in nodes:
        node.attrs = dict(node.attrs)
        for term in hooks:
            _give(node, term, parts[term.part])
    try:
        yield
    finally:
        page.derived = derived
        for node, tag, attrs in saved:
            node.tag, node.attrs = tag, attrs


def _give(node: Node, term: Term, part: Part) -> None:
    if term.kind == "tag":
        node.tag = term.value
    elif term.kind == "class":
        exact = re.search(r"@class\s*=|\[class=", part.body)
        node.attrs["class"] = term.value if exact else f"{node.attrs.get('class', '')} {term.value}"
    elif term.kind in ("id", "role"):
        if term.kind == "id" or role_of(node) != term.value:
            node.attrs[term.kind] = term.value
        if term.kind == "role" and (level := attributes(part.body).get("level")):
            node.attrs["aria-level"] = level
    else:
        named = re.search(rf"([\w-]+)\s*[~|^$*]?[=,]\s*\\?[\"']?{re.escape(term.value)}", part.body)
        node.attrs[named[1] if named else term.value] = term.value
