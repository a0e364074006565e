"""XML and HTML, parsed with no entities and no network."""

import re

from lxml import etree

from truegreen.core.errors import InputError
from truegreen.core.text import one_line
from truegreen.review.files.content import Archive
from truegreen.review.files.grid import IMAGE

Element = etree._Element

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
# Exporters copy these from what users pasted, although XML forbids them.
_FORBIDDEN = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*(?:[0-8bcef]|1[\da-f])|0*(?:[0-8]|1[12]));", re.I
)
_BLOCKS = frozenset("p div br li tr ul ol table pre blockquote hr h1 h2 h3 h4 h5 h6 dt dd".split())


def parse_xml(text: str, path: str) -> Element:
    if "<!ENTITY" in text.partition("<![CDATA[")[0]:
        raise InputError(f"{path} declares XML entities, which are not read. Export it again without them.")
    lines_cut = found[0].count("\n") if (found := _DECLARATION.match(text)) else 0
    text = "\n" * lines_cut + _FORBIDDEN.sub(" ", _DECLARATION.sub("", text))
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(text.encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{path} is damaged or cut off: its XML breaks at line {error.lineno}. Export it again."
        ) from error


def parse_part(archive: Archive, name: str) -> Element:
    return parse_xml(archive.read(name).decode("utf-8-sig", "replace"), archive.path)


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def parse_html(text: str) -> Element | None:
    parser = etree.HTMLParser(no_network=True, remove_comments=True, remove_pis=True, encoding="utf-8")
    root: Element | None = etree.fromstring(text.encode(errors="replace") or b" ", parser)
    return root


def text_of_html(root: Element) -> str:
    """A line for each block. Ordered lists keep their numbers, by which steps and results are paired."""
    pieces: list[str] = []
    counts: dict[Element, int] = {}
    for event, element in etree.iterwalk(root, events=("start", "end")):
        tag = element.tag
        if tag in _BLOCKS and not (event == "start" and pieces and pieces[-1].endswith(". ")):
            pieces.append("\n")
        if event == "end":
            if element is not root:
                is_cell = tag in ("td", "th") and element.getnext() is not None
                pieces.append(" | " * is_cell + (element.tail or ""))
            continue
        parent = element.getparent()
        if tag == "li" and parent is not None and parent.tag == "ol":
            start = parent.get("start", "1")
            counts[parent] = counts.get(parent, int(start[:6]) - 1 if start.isdecimal() else 0) + 1
            pieces.append(f"{counts[parent]}. ")
        elif tag == "img":
            pieces.append(IMAGE)
        if element.text and tag not in ("script", "style"):
            pieces.append(element.text)
    return "\n".join(filter(None, (one_line(line) for line in "".join(pieces).split("\n"))))
