"""Is an element hidden or disabled? A snapshot has no computed style, so the style sheets are consulted."""

import re
from functools import lru_cache

from truegreen.runs.dom.node import UNRENDERED, Document, Node, describe
from truegreen.runs.dom.selector import UnsupportedSelector

_HIDING = {"display": "none", "visibility": "hidden"}
_DECLARATION = re.compile(r"(?<![\w-])(display|visibility)\s*:\s*([\w-]+)\s*(!\s*important)?")
_NAME = r"(?:[\w-]|\\.)++"  # utility classes have escapes, as in .md\:flex

_Rule = tuple[int, str, str, str, bool]  # order, selector, property, value, importance


def hidden_by(node: Node) -> str | None:
    """What hides the element, or None if nothing recorded does."""
    inherits_visibility = True
    for element in (node, *node.ancestors()):
        attrs, style = element.attrs, _style(element)
        is_hidden_input = element.tag == "input" and attrs.get("type") == "hidden"
        if is_hidden_input or element.tag in UNRENDERED:
            return f"{describe(element)}, which is never shown"
        if "hidden" in attrs and not _outranks_hidden(element, style):
            return f"the hidden attribute on {describe(element)}"
        if element.tag == "dialog" and "open" not in attrs:
            return f"the closed {describe(element)}"
        if element.tag == "details" and "open" not in attrs and element is not node:
            in_summary = any(inner.tag == "summary" for inner in (node, *node.ancestors()))
            if not in_summary:
                return f"the closed {describe(element)}"
        for name, (value, origin) in style.items():
            if _HIDING[name] == value and (name == "display" or inherits_visibility):
                return f"{name}: {value} in {origin}"
        if style.get("visibility", ("",))[0] == "visible":
            inherits_visibility = False
    return None


def is_disabled(node: Node) -> bool:
    return any(
        "disabled" in n.attrs or n.attrs.get("aria-disabled") == "true" for n in (node, *node.ancestors())
    )


def _outranks_hidden(node: Node, style: dict[str, tuple[str, str]]) -> bool:
    """Any display rule beats the hidden attribute, unless the page's own reset restores it."""
    if style.get("display", ("none",))[0] == "none":
        return False
    return not any("[hidden" in sheet for sheet in _sheets(node.document))


def _style(node: Node) -> dict[str, tuple[str, str]]:
    """Value and origin by property. A small cascade: importance, inline style, specificity, then order."""
    winners: dict[str, tuple[tuple[bool, int, int, int], str, str]] = {}
    for name, value, important in _DECLARATION.findall(node.attrs.get("style", "")):
        winners[name] = (bool(important), 10_000, 0, 0), value, f"the style of {describe(node)}"
    hooks = {f".{name}" for name in node.classes} | {f"#{node.attrs.get('id')}", node.tag}
    hooks.update(f"[{name}" for name in node.attrs)
    rules = [
        (number, *rule)
        for number, sheet in enumerate(_sheets(node.document))
        for hook in hooks
        for rule in _rules(sheet, node.document.width).get(hook, ())
    ]
    # Matching is the costly part, and most elements have only rules that cannot change the answer.
    if "hidden" in node.attrs or any(name == "visibility" or value == "none" for *_, name, value, _ in rules):
        for number, order, selector, name, value, important in rules:
            plain = re.sub(r"\\.", "", selector)
            specificity = 100 * plain.count("#") + 10 * len(re.findall(r"[.\[:]", plain))
            rank = (important, specificity, number, order)
            if (name not in winners or rank > winners[name][0]) and _matches(node, selector):
                winners[name] = rank, value, f"the rule {selector}"
    return {name: (value, origin) for name, (_, value, origin) in sorted(winners.items())}


def _matches(node: Node, selector: str) -> bool:
    if re.fullmatch(rf"[.#]?{_NAME}", selector):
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
def _rules(sheet: str, width: float) -> dict[str, list[_Rule]]:
    """The sheet's display and visibility rules at this width, by a hook that their subject must have."""
    rules: dict[str, list[_Rule]] = {}
    blocks: list[str] = []
    for order, piece in enumerate(re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", sheet).split("}")):
        *heads, body = piece.split("{")
        blocks += [head.rpartition(";")[2].strip() for head in heads]
        if heads and ("display" in body or "visibility" in body):
            # A media query may stand around its rule or inside it.
            selectors = [block for block in blocks if not block.startswith("@")]
            if len(selectors) == 1 and all(_applies(b, width) for b in blocks if b.startswith("@")):
                for selector in map(str.strip, selectors[0].split(",")):
                    for name, value, important in _DECLARATION.findall(body):
                        rule = order, selector, name, value, bool(important)
                        rules.setdefault(_hook(selector), []).append(rule)
        del blocks[-1:]
    return rules


def _hook(selector: str) -> str:
    subject = re.split(r"[\s>+~]+", re.sub(r":(?:not|has)\([^()]*\)", "", selector))[-1]
    hook = re.search(rf"[.#]{_NAME}|\[[\w-]+", subject) or re.match(r"[\w-]+", subject)
    return hook[0].replace("\\", "") if hook and "::" not in subject else ""


def _applies(at_rule: str, width: float) -> bool:
    """Of media queries, only those by width are understood."""
    if not at_rule.startswith("@media"):
        return at_rule.startswith(("@layer", "@supports"))
    return any(_fits(query, width) for query in at_rule.split(","))


def _fits(query: str, width: float) -> bool:
    limits = re.findall(
        r"\(\s*(min-width|max-width|width\s*[<>]=?)[\s:]*(\d+(?:\.\d+)?)(px|r?em)\s*\)", query
    )
    if re.search(r"print|\bnot\b", query) or len(limits) != query.count("(") or (limits and not width):
        return False
    for side, size, unit in limits:
        pixels = float(size) * (1 if unit == "px" else 16)
        room = width - pixels if "min" in side or ">" in side else pixels - width
        if room < 0 or (room == 0 and side.endswith(("<", ">"))):
            return False
    return True
