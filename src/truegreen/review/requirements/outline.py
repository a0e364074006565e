"""Blocks as a tree: what stands under which heading, lead-in or item."""

import re

import msgspec

from truegreen.review.requirements import markers
from truegreen.review.requirements.blocks import Block, Kind, Place, width_of
from truegreen.review.requirements.headings import stance_of
from truegreen.review.requirements.labels import is_known_label, label_of
from truegreen.review.requirements.scenarios import is_scenario, step_of, with_scenarios_joined
from truegreen.review.requirements.wording import OBLIGATION, announces, ends_sentence, is_title, leads_in

_CONTENTS_LINE = re.compile(r"[.·]{8}|…{4}|(?:\. ){6}|(?:\.{4}|…{2}) ?\d{1,4}$")
_BARE_NUMBER = re.compile(r"(\d{1,2}) (?=[^\W\d_a-z])")
_DEEPEST = 30


class Node(msgspec.Struct):
    block: Block
    kind: Kind
    text: str  # without its marker and id
    id: str = ""
    number: str = ""
    style: str = ""  # the same for the members of one list, or for headings of one rank
    children: list["Node"] = []

    @property
    def title(self) -> str:
        marker = self.block.marker if self.number or self.id else ""
        return f"{marker} {self.block.text}".strip()


def outline_of(blocks: list[Block]) -> Node:
    blocks = [block for block in blocks if not _CONTENTS_LINE.search(block.text)]
    nodes = [_node(block) for block in with_scenarios_joined(blocks)]
    root = Node(Block(Kind.HEADING, "", Place(0)), Kind.HEADING, "")
    headings = [root]
    body: list[Node] = []
    for index, node in enumerate(nodes):
        following = nodes[index + 1] if index + 1 < len(nodes) else None
        if index and _ends_a_box(last := nodes[index - 1], node):
            # "Example" at the top of a box says nothing of what follows the box.
            headings = [one for one in headings if one.block.box != last.block.box]
            body = [one for one in body if one.block.box != last.block.box]
        if node.kind is Kind.HEADING or _acts_as_heading(node, body, following):
            _make_heading(node)
            del headings[min(_depth_of(node, headings), _DEEPEST) :]
            headings[-1].children.append(node)
            headings.append(node)
            body.clear()
            continue
        if node.id and (peer := _peer_of(node, headings)):
            del headings[peer:]
            body.clear()
        while body and (len(body) > _DEEPEST or not _holds(body, node, headings[-1])):
            body.pop()
        (body or headings)[-1].children.append(node)
        body.append(node)
    return root


def _ends_a_box(last: Node, node: Node) -> bool:
    """A box that ends in a title is a banner over what follows."""
    return (
        last.block.box not in (0, node.block.box)
        and last.kind is not Kind.HEADING
        and not leads_in(last.text)
    )


def _node(block: Block) -> Node:
    node = Node(block, block.kind, block.text)
    if block.kind is Kind.TABLE:
        return node
    is_bullet = block.marker and not any(map(str.isalnum, block.marker))
    text = f"{'-' if is_bullet else block.marker} {block.text}".strip()
    if marker := markers.marker_of(text):
        node.text, node.number, node.style = marker.rest, marker.name, marker.style
        node.kind = Kind.HEADING if block.kind is Kind.HEADING else Kind.ITEM
    elif block.marker and markers.leading_id(text):
        node.text = text
    elif block.marker:
        node.number, node.style = block.marker.strip(".)"), "1."
    elif (bare := _BARE_NUMBER.match(text)) and is_title(text[bare.end() :]):
        node.text, node.number, node.style = text[bare.end() :], bare[1], "1."
    for _ in range(2):  # a section number may stand before the id
        lead = markers.leading_id(node.text)
        if lead and (not node.id or (node.id[0].isdigit() and not lead.name[0].isdigit())):
            node.number = node.id or node.number
            node.text, node.id, node.style = lead.rest, lead.name, node.style or lead.style
    return node


def _acts_as_heading(node: Node, body: list[Node], following: Node | None) -> bool:
    if node.block.struck:
        return False
    if node.id and not node.text and following and not following.id:
        return node.kind is Kind.PARAGRAPH and not node.block.level
    if following is None or node.kind is Kind.TABLE or node.style in ("bullet", "a)", "circled"):
        return False
    if step_of(node.text) == "title" and is_scenario(following.text):
        return False
    if node.style in ("chapter", "part"):
        return not ends_sentence(node.text)
    is_emphasised = node.block.is_bold and width_of(node.text) < 90 and not OBLIGATION.search(node.text)
    if leads_in(node.text) or not (is_title(node.text) or (is_emphasised and not ends_sentence(node.text))):
        return False
    if not node.id and is_known_label(label_of(node.text)[0]):
        return False
    if not node.style:
        awaits_text = body and leads_in(body[-1].text) and is_known_label(body[-1].text[:-1])
        return not node.block.level and not awaits_text
    if body and leads_in(body[-1].text):
        return False
    if node.id and not node.id[0].isdigit():
        if following.id and following.style == node.style:
            return False
        return node.kind is Kind.PARAGRAPH or following.kind is Kind.PARAGRAPH
    if is_emphasised or stance_of(node.text):
        return True
    in_a_list = any(one.style == node.style and _follows(one, node) for one in body[-1:])
    return not in_a_list and not (following.style == node.style and _follows(node, following))


def _follows(first: Node, second: Node) -> bool:
    if first.number.isdecimal() and second.number.isdecimal():
        return int(second.number) == int(first.number) + 1
    return True


def _make_heading(node: Node) -> None:
    node.kind = Kind.HEADING
    if node.id[:1].isdigit():
        node.id, node.number = "", node.id
    if not node.id and (trailing := markers.trailing_id(node.text)):
        node.text, node.id, node.style = trailing.rest, trailing.name, node.style or trailing.style
    if not node.style and node.text.isupper() and node.text.isascii():
        node.style = "capitals"


def _is_marked_up(heading: Node) -> bool:
    return heading.block.kind is Kind.HEADING


def _depth_of(node: Node, headings: list[Node]) -> int:
    """How many of the open headings stay open."""
    for depth, one in enumerate(headings[1:], 1):
        if _is_marked_up(node):
            is_subsection = one.number and node.number.startswith(f"{one.number}.")
            if not is_subsection and (not _is_marked_up(one) or one.block.level >= node.block.level):
                return depth
        elif not _is_marked_up(one) and _closes(node, one):
            return depth
    return len(headings)


def _closes(node: Node, one: Node) -> bool:
    if not one.style:
        return True
    if markers.is_dotted(one.style) and markers.is_dotted(node.style):
        return len(one.style) >= len(node.style)
    return one.style == node.style


def _peer_of(node: Node, headings: list[Node]) -> int | None:
    """FR-2 with its statement on one line ends an FR-1 that was written as a title."""
    for depth, one in enumerate(headings):
        if one.id and one.style == node.style and not _is_marked_up(one):
            return depth
    return None


def _holds(body: list[Node], node: Node, heading: Node) -> bool:
    parent = body[-1]
    if parent.kind is Kind.TABLE:
        return False
    if node.id and parent.id:
        return node.id.startswith((f"{parent.id}.", f"{parent.id}-")) or (
            node.style != parent.style and node.block.level >= parent.block.level and leads_in(parent.text)
        )
    if parent.kind is Kind.ITEM and node.block.level != parent.block.level:
        return node.block.level > parent.block.level
    if node.kind is Kind.PARAGRAPH and not node.id:
        if parent.id:
            return parent.style == "article" or not parent.text or is_known_label(label_of(node.text)[0])
        is_bare_label = leads_in(parent.text) and is_known_label(parent.text[:-1])
        has_room = not parent.children or bool(heading.id)
        return is_bare_label and has_room and not is_known_label(label_of(node.text)[0])
    if node.kind is Kind.TABLE and parent.children:
        return False
    if node.kind is Kind.ITEM and any(
        one.kind is Kind.ITEM and (one.style, one.block.level) == (node.style, node.block.level)
        for one in body
    ):
        return False
    if step_of(parent.text) == "title":
        return not node.id and not (parent.children and is_scenario(parent.children[0].text))
    if leads_in(parent.text):
        return not (
            node.id and node.kind is Kind.PARAGRAPH and parent.children and not parent.children[-1].id
        )
    if node.id or node.kind is Kind.TABLE:
        return False
    return bool(parent.id or parent.number) or (parent.kind is Kind.PARAGRAPH and announces(parent.text))
