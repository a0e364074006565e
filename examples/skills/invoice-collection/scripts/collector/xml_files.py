"""XML from strangers: no entity is expanded, and nothing is fetched."""

from lxml import etree

from collector.words import one_line

Element = etree._Element


def parse_xml(data: bytes | str) -> Element | None:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except (etree.XMLSyntaxError, ValueError):
        return None
    etree.strip_elements(root, etree.Entity, with_tail=False)
    return root


def every(element: Element, path: str) -> list[Element]:
    """The path's names are taken in any namespace, since each version of a format has its own."""
    return element.findall("/".join(f"{{*}}{name}" if name not in ".*" else name for name in path.split("/")))


def texts(element: Element, *paths: str) -> list[str]:
    found = (one_line(one.text or "") for path in paths for one in every(element, path))
    return [text for text in found if text]


def first(element: Element, *paths: str) -> str:
    return next(iter(texts(element, *paths)), "")


def root_name(element: Element) -> str:
    return etree.QName(element).localname


def as_text(element: Element) -> str:
    return etree.tostring(element, encoding="unicode")
