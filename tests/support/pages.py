"""Pages from markup, for selectors and style rules that the recorded page does not have."""

from lxml import html

from truegreen.runs.dom.node import Document
from truegreen.runs.dom.query import query
from truegreen.runs.dom.selector import parse


def page(markup, *sheets, width=800):
    document = Document(stylesheets=lambda: list(sheets))
    document.width = width

    def add(parent, element):
        node = document.add(parent, element.tag, dict(element.attrib))
        node.children += [element.text] if element.text else []
        for child in element:
            add(node, child)
            node.children += [child.tail] if child.tail else []

    add(document.root, html.document_fromstring(f"<html><body>{markup}</body></html>"))
    return document


def find(document, selector):
    return query(document, parse(selector))
