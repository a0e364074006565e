"""Is an element hidden or disabled? A snapshot has no computed style, so the style sheets are consulted."""

import re
from functools import lru_cache

from truegreen.runs.dom.node import UNRENDERED, Document, Node, describe
from truegreen.runs.dom.selector import UnsupportedSelector

_HIDING = {"display": "none", "visibility": "hidden"}
_DECLARATION = re.compile(r"(?<![\w-])(display|visibility)\s*:\s*([\w-]+)\s*(!\s*important)?")


def hidden_by(node: Node) -> str | None:
    """What hides the element, or None if nothing recorded does."""
    for element in (node, *node.ancestors()):
        attrs = element.attrs
        if "hidden" in attrs or (element.tag == "input" and attrs.get("type") == "hidden"):
            return f"the hidden attribute on {describe(element)}"
        if element.tag in UNRENDERED or (element.tag == "dialog" and "open" not in attrs):
            return f"the closed {describe(element)}"
        if element.tag == "details" and "open" not in attrs and element is not node:
            in_summary = any(inner.tag == "summary" for inner in (node, *node.ancestors()))
            if not in_summary:
                return f"the closed {describe(element)}"
        if rule := _hiding_rule(element):
            return rule
    return None


def is_disabled(node: Node) -> bool:
    return any(
        "disabled" in n.attrs or n.attrs.get("aria-disabled") == "true" for n in (node, *node.ancestors())
    )


def _hiding_rule(node: Node) -> str | None:
    """A small cascade: importance, then inline style, then specificity, then order."""
    winners: dict[str, tuple[tuple[bool, int, int], str, str]] = {}
    for name, value, important in _DECLARATION.findall(node.attrs.get("style", "")):
        winners[name] = (bool(important), 10_000, 0), value, f"the style of {describe(node)}"
    hooks = {f".{name}" for name in node.classes} | {f"#{node.attrs.get('id')}", node.tag}
    hooks.update(f"[{name}" for name in node.attrs)
    rules = [
        rule
        for sheet in _sheets(node.document)
        for hook in hooks
        for rule in _rules(sheet, node.document.width).get(hook, ())
    ]
    if any(_HIDING[name] == value for _, _, name, value, _ in rules):
        for order, selector, name, value, important in rules:
            specificity = 100 * selector.count("#") + 10 * len(re.findall(r"[.\[:]", selector))
            rank = (important, specificity, order)
            if (name not in winners or rank > winners[name][0]) and _matches(node, selector):
                winners[name] = rank, value, f"the rule {selector}"
    for name, (_, value, origin) in winners.items():
        if _HIDING[name] == value:
            return f"{name}: {value} in {origin}"
    return None


def _matches(node: Node, selector: str) -> bool:
    if re.fullmatch(r"[.#]?[\w-]+", selector):
        return True
    from truegreen.runs.dom.css import select

    known = node.document.derived.setdefault("styled", {})
    if selector not in known:
        try:
            known[selector] = select(node.document.root, "css", selector)
        except UnsupportedSelector:
            known[selector] = []
    return node in known[selector]


def _sheets(document: Document) -> list[str]:
    if "sheets" not in document.derived:
        inline = [node.own_text for node in document.elements if node.tag == "style"]
        document.derived["sheets"] = document.stylesheets() + inline
    sheets: list[str] = document.derived["sheets"]
    return sheets


@lru_cache(maxsize=64)
def _rules(sheet: str, width: float) -> dict[str, list[tuple[int, str, str, str, bool]]]:
    """The sheet's display and visibility rules at this width, by a hook that their subject must have."""
    rules: dict[str, list[tuple[int, str, str, str, bool]]] = {}
    blocks: list[str] = []
    for order, piece in enumerate(re.sub(r"(?s)/\*.*?\*/", "", sheet).split("}")):
        *heads, body = piece.split("{")
        blocks += [head.rpartition(";")[2].strip() for head in heads]
        if (
            heads
            and ("display" in body or "visibility" in body)
            and all(_applies(rule, width) for rule in blocks[:-1])
        ):
            for selector in map(str.strip, blocks[-1].split(",")):
                subject = re.split(r"[\s>+~]+", selector)[-1]
                if "::" not in subject and (
                    hook := re.search(r"[.#][\w-]+|\[[\w-]+", subject) or re.match(r"\w+", subject)
                ):
                    for name, value, important in _DECLARATION.findall(body):
                        rules.setdefault(hook[0], []).append((order, selector, name, value, bool(important)))
        del blocks[-1:]
    return rules


def _applies(at_rule: str, width: float) -> bool:
    """Of media queries, only those by width are understood."""
    if not at_rule.startswith("@media"):
        return at_rule.startswith(("@layer", "@supports"))
    limits = re.findall(
        r"\(\s*(min-width\s*:|max-width\s*:|width\s*[<>]=?)\s*(\d+(?:\.\d+)?)(px|r?em)\s*\)", at_rule
    )
    if re.search(r"print|\bnot\b|,", at_rule) or len(limits) != at_rule.count("(") or (limits and not width):
        return False
    pixels = [
        ("min" in side or ">" in side, float(size) * (1 if unit == "px" else 16))
        for side, size, unit in limits
    ]
    return all(width >= size if at_least else width <= size for at_least, size in pixels)
