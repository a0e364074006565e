"""Evaluates a Playwright selector on a recorded page. Unlike Playwright, it finds hidden elements too."""

import re
from collections.abc import Callable

from truegreen.runs.dom import aria
from truegreen.runs.dom.node import UNRENDERED, Document, Node
from truegreen.runs.dom.selector import Part, TextMatch, UnsupportedSelector, attributes, nested, text_match
from truegreen.runs.dom.visibility import hidden_by, is_disabled


def query(document: Document, parts: tuple[Part, ...]) -> list[Node]:
    """Raises UnsupportedSelector for what we cannot evaluate."""
    known: dict[tuple[Part, ...], list[Node]] = document.derived.setdefault("queries", {(): [document.root]})
    if parts not in known:
        known[parts] = _apply(query(document, parts[:-1]), parts[-1], document.root)
    return known[parts]


def try_query(document: Document | None, parts: tuple[Part, ...]) -> list[Node] | None:
    """None where there is no page or the selector is beyond us."""
    try:
        return query(document, parts) if document and parts else None
    except UnsupportedSelector:
        return None


def resolve(document: Document, parts: tuple[Part, ...]) -> list[Node] | None:
    """As Playwright would: a role finds only what is shown. None where the selector is beyond us."""
    shown: list[Part] = []
    for part in parts:
        shown += [
            part,
            *[Part("visible", "true")] * (part.engine == "role" and "include-hidden" not in part.body),
        ]
    return try_query(document, tuple(shown)) if shown else [document.root]


def _within(scope: Node, parts: tuple[Part, ...]) -> list[Node]:
    found = [scope]
    for part in parts:
        found = _apply(found, part, scope)
    return found


def _apply(current: list[Node], part: Part, origin: Node) -> list[Node]:
    engine, body = part.engine, part.body
    if (inner := nested(part)) is not None:
        if engine in ("has", "has-not"):
            return [node for node in current if bool(_within(node, inner)) == (engine == "has")]
        if engine == "chain":
            return _in_order([found for node in current for found in _within(node, inner)])
        other = _within(origin, inner)
        return _in_order(current + other) if engine == "or" else [node for node in current if node in other]
    if engine == "nth" and re.fullmatch(r"-?\d+", body):
        return current[int(body) : int(body) + 1 or None]
    if engine == "control":
        return [node.frame.root for node in current if node.frame] if body == "enter-frame" else current
    if engine == "visible":
        return [node for node in current if (hidden_by(node) is None) == (body == "true")]
    if engine in ("has-text", "has-not-text"):
        match = text_match(body)
        return [node for node in current if match.matches(node.raw_text) == (engine == "has-text")]
    if engine in ("css", "xpath"):
        return _in_order([found for scope in current for found in _select(scope, engine, body)])
    accepts = _predicate(part)
    # Only a text selector can match its own scope.
    return _in_order(
        [n for scope in current for n in [scope][: engine == "text"] + scope.descendants() if accepts(n)]
    )


def _select(scope: Node, engine: str, body: str) -> list[Node]:
    if engine == "css" and (simple := re.fullmatch(r"([a-z][\w-]*)?(?:#([\w-]+)|\.([\w-]+))?", body)):
        tag, wanted_id, wanted_class = simple.groups()
        return [
            node
            for node in scope.descendants()
            if tag in (None, node.tag)
            and wanted_id in (None, node.attrs.get("id"))
            and (wanted_class is None or wanted_class in node.classes)
        ]
    from truegreen.runs.dom.css import select

    return select(scope, engine, body)


def _in_order(nodes: list[Node]) -> list[Node]:
    return sorted(dict.fromkeys(nodes), key=lambda node: node.index)


def _predicate(part: Part) -> Callable[[Node], bool]:
    if part.engine == "text":
        text = text_match(part.body)
        return lambda node: _is_smallest_with(node, text)
    if part.engine == "label":
        label = text_match(part.body)
        return lambda node: any(map(label.matches, aria.labels_of(node)))
    if part.engine in ("testid", "attr"):
        wanted = [(names.split(","), text_match(value)) for names, value in attributes(part.body).items()]
        return lambda node: all(
            any(name in node.attrs and match.matches(node.attrs[name]) for name in names)
            for names, match in wanted
        )
    if part.engine == "role":
        role, options = part.body.partition("[")[0], attributes(part.body)
        return lambda node: (
            aria.role_of(node) == role and all(_has_option(node, *item) for item in options.items())
        )
    raise UnsupportedSelector(part.engine)


def _is_smallest_with(node: Node, match: TextMatch) -> bool:
    if node.tag in UNRENDERED or node.parent is None:
        return False
    if node.tag == "input" and node.attrs.get("type") in ("button", "submit"):
        return match.matches(node.value)
    if not node.children or not match.matches(node.raw_text):
        return False
    return not any(
        isinstance(c, Node) and c.tag not in UNRENDERED and match.matches(c.raw_text) for c in node.children
    )


def _has_option(node: Node, name: str, value: str) -> bool:
    if name == "name":
        return text_match(value).matches(aria.name_of(node))
    if name == "level":
        return node.attrs.get("aria-level", node.tag[1:]) == value
    if name == "disabled":
        return is_disabled(node) == (value != "false")
    if name in ("checked", "selected", "pressed", "expanded"):
        state = node.attrs.get(f"aria-{name}") or node.attrs.get(f"__playwright_{name}_") or "false"
        return state == (value or "true")
    return True
