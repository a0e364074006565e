"""Locators as terms, in one spelling for each meaning."""

import re

from truegreen.testcode import terms
from truegreen.testcode.terms import Site, Term, canonical, fields_of, method_of, string_of

BY_TEXT = frozenset("getbytext getbylabel getbyplaceholder getbyalttext getbytitle".split())
FINDERS = BY_TEXT | {"locator", "getbyrole", "getbytestid", "framelocator"}
REFINERS = frozenset("filter first last nth or and contentframe owner describe".split())
POSITIONS = ("first", "last", "nth")


def extended(base: Term, method: str, arguments: list[Term], site: Site) -> Term:
    name = canonical(method)
    if name == "describe":
        return base
    if name == "nth" and (end := {0: "first", -1: "last"}.get(arguments[0].value) if arguments else None):
        return _link(base, end, [], site)
    if name == "framelocator":
        inside = "content_frame" if "_" in method else "contentFrame"
        return _link(extended(base, "locator", arguments, site), inside, [], site)
    if name == "locator" and arguments and (selector := string_of(arguments[0])):
        tidy = _tidy_selector(selector)
        if (picked := re.fullmatch(r"(.+?)\s*>>\s*nth=(-?\d+)", tidy)) and len(arguments) == 1:
            many = extended(base, method, [terms.const(picked[1], arguments[0].site)], site)
            return extended(many, "nth", [terms.const(int(picked[2]), site)], site)
        arguments = [
            arguments[0] if tidy == selector else terms.const(tidy, arguments[0].site),
            *arguments[1:],
        ]
    if arguments and arguments[-1].op == "object":
        options = {
            key: value
            for key, value in fields_of(arguments[-1]).items()
            if value.text != "null" and (key, value.text) != ("exact", "false")
        }
        last, arguments = [terms.record(options, site)] * bool(options), arguments[:-1]
        if name == "locator" and last:
            return _link(_link(base, method, arguments, site), "filter", last, site)
        if name == "filter" and not last:
            return base
        arguments = arguments + last
    return _link(base, method, arguments, site)


def _link(base: Term, method: str, arguments: list[Term], site: Site) -> Term:
    link = terms.call(base, method, arguments, site)
    link.op, link.moment = "locator", None
    return link


def _tidy_selector(selector: str) -> str:
    """Formatters swap the quotes inside a selector, and an attribute's value needs none."""
    selector = re.sub(r"""(?<=[=(])'([^'"]*)'""", r'"\1"', selector.strip())
    return re.sub(r"(\[[\w-]+[~|^$*]?=)([A-Za-z][\w-]*)\]", r'\1"\2"]', selector)


def is_handle(value: object) -> bool:
    """What `page.$` found, which unlike a locator is null where there is no such element."""
    return isinstance(value, Term) and value.op == "locator" and value.moment is not None


def links_of(locator: Term) -> tuple[Term, list[Term]]:
    """The page or frame that a locator starts from, and its calls in order."""
    links = []
    while locator.op == "locator":
        links.append(locator)
        locator = locator.parts[0]
    return locator, links[::-1]


def options_of(link: Term) -> dict[str, Term]:
    return {canonical(key): value for key, value in fields_of(link.parts[-1]).items()}


def texts_in(locator: Term) -> list[tuple[str, Term]]:
    """The words that a locator asks for, each with how: as `text`, or as a control's `name`."""
    found = []
    for link in links_of(locator)[1]:
        method, options = method_of(link), options_of(link)
        first = link.parts[1] if len(link.parts) > 1 else terms.NOTHING
        if method in BY_TEXT:
            found.append(("text" if method == "getbytext" else "name", first))
        elif method == "getbyrole" and "name" in options:
            found.append(("text" if string_of(first) in _ROLES_OF_CONTENT else "name", options["name"]))
        elif method == "locator":
            selector = string_of(first) or first.text.strip("`")
            asked = (next(filter(None, groups), "") for groups in re.findall(_TEXT_IN_SELECTOR, selector))
            found += [("text", terms.const(words.strip().strip("\"'"), first.site)) for words in asked]
        found += [("text", options["hastext"])] if "hastext" in options else []
        found += texts_in(options["has"]) if "has" in options else []
    return found


_ROLES_OF_CONTENT = ("heading", "cell", "gridcell", "row", "alert", "status", "listitem", "paragraph")
_TEXT_IN_SELECTOR = (
    r"""(?:^|>>\s*)text\s*=\s*(.+?)(?=\s*>>|$)|:(?:has-text|text|text-is|text-matches)\(("[^"]*"|'[^']*')"""
    r"""|(?:text\(\)|normalize-space\(\.?\)|\(\.)\s*[=,]\s*("[^"]*"|'[^']*')"""
)
