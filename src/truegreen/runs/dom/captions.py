"""The words that say what a value on the page means."""

from truegreen.runs.dom.node import UNRENDERED, Node

_LONGEST_CAPTION = 30


def _siblings(node: Node) -> list[Node]:
    children = node.parent.children if node.parent else [node]
    return [one for one in children if isinstance(one, Node) and (one is node or one.tag not in UNRENDERED)]


def caption_of(node: Node) -> str:
    """As in "Total: <b>7</b>", or a term before its definition."""
    if node.parent is None:
        return ""
    siblings = _siblings(node)
    before = siblings[: siblings.index(node)][-1:]
    is_a_pair = len(siblings) == 2 or any(one.tag in ("dt", "th", "label") for one in before)
    words = node.parent.own_text or (before[0].text if before and is_a_pair else "")
    return words.strip(" :") if len(words) <= _LONGEST_CAPTION else ""


def heading_of(node: Node) -> str:
    """Of a cell's column. Empty where the row and the headings differ in length."""
    table = next((one for one in node.ancestors() if one.tag == "table"), None) if node.tag == "td" else None
    first = next((one for one in table.descendants() if one.tag == "th"), None) if table else None
    cells, headings = _siblings(node), _siblings(first) if first else []
    is_a_heading_row = len(cells) == len(headings) and all(one.tag == "th" for one in headings[1:])
    return headings[cells.index(node)].text if is_a_heading_row else ""
