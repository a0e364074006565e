"""CSS and XPath on a recorded page, through an lxml copy of it that is made on first use."""

import re
from functools import lru_cache
from typing import Any

from cssselect import HTMLTranslator, SelectorError
from lxml import etree

from truegreen.core.text import printable
from truegreen.runs.dom.node import SHADOW_ROOT, Document, Node
from truegreen.runs.dom.selector import UnsupportedSelector

_INDEX = "truegreen-index"
_UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_XML_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*\Z")
_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF))


class _Translator(HTMLTranslator):
    """Adds Playwright's own pseudo-classes."""

    def _has_text(self, subject: str, function: Any) -> str:
        wanted = self.xpath_literal(function.arguments[0].value.lower())
        return f"contains(translate(normalize-space({subject}), '{_UPPER}', '{_UPPER.lower()}'), {wanted})"

    def xpath_has_text_function(self, xpath: Any, function: Any) -> Any:
        return xpath.add_condition(self._has_text(".", function))

    def xpath_text_function(self, xpath: Any, function: Any) -> Any:
        return xpath.add_condition(f"text()[{self._has_text('.', function)}]")

    def xpath_text_is_function(self, xpath: Any, function: Any) -> Any:
        return xpath.add_condition(
            f"text()[normalize-space(.) = {self.xpath_literal(function.arguments[0].value)}]"
        )

    def xpath_visible_pseudo(self, xpath: Any) -> Any:
        return xpath


@lru_cache(maxsize=2048)
def _compiled(engine: str, selector: str) -> etree.XPath | None:
    try:
        if engine == "css":
            # `:scope > li` and `> li` start at the scope itself.
            relative = re.match(r"\s*(?::scope\b|(?=[>+~]))(.*)", selector, re.DOTALL)
            prefix, selector = ("self::", f"*{relative[1]}") if relative else ("descendant::", selector)
            selector = _Translator().css_to_xpath(selector, prefix)
        elif selector.lstrip("(").startswith("/"):
            selector = selector.replace("/", "./", 1)
        return etree.XPath(selector)
    except (SelectorError, etree.XPathError, ValueError, IndexError, RecursionError):
        return None


def _mirror(document: Document) -> dict[int, etree._Element]:
    if "mirror" not in document.derived:
        twins: dict[int, etree._Element] = {-1: etree.Element("document")}

        def copy(node: Node, twin: etree._Element) -> None:
            for child in node.children:
                if isinstance(child, str):
                    text = _xml_text(child)
                    if len(twin):
                        twin[-1].tail = (twin[-1].tail or "") + text
                    else:
                        twin.text = (twin.text or "") + text
                elif child.tag == SHADOW_ROOT:
                    # Playwright's CSS pierces open shadow roots.
                    twins[child.index] = twin
                    copy(child, twin)
                else:
                    attrs = {k: _xml_text(str(v)) for k, v in child.attrs.items() if _XML_NAME.match(k)}
                    if child.attrs.get("__playwright_checked_") == "true":
                        attrs["checked"] = ""
                    elif "__playwright_checked_" in child.attrs:
                        attrs.pop("checked", None)
                    attrs[_INDEX] = str(child.index)
                    twins[child.index] = etree.SubElement(
                        twin, child.tag if _XML_NAME.match(child.tag) else "x", attrs
                    )
                    copy(child, twins[child.index])

        copy(document.root, twins[-1])
        document.derived["mirror"] = twins
    mirror: dict[int, etree._Element] = document.derived["mirror"]
    return mirror


def _xml_text(text: str) -> str:
    return (
        text
        if text.isprintable() or (text.isspace() and "\f" not in text)
        else printable(text).translate(_NOT_XML)
    )


def select(scope: Node, engine: str, selector: str) -> list[Node]:
    """`engine` is css or xpath."""
    query = _compiled(engine, selector)
    try:
        found = query(_mirror(scope.document)[scope.index]) if query else None
    except (etree.XPathError, ValueError):
        found = None
    if not isinstance(found, list):
        raise UnsupportedSelector(selector)
    indexes = (item.get(_INDEX) for item in found if isinstance(item, etree._Element))
    return [scope.document.elements[int(index)] for index in indexes if index]
