"""Roles and accessible names, and Playwright's aria snapshot as a page that selectors can run on."""

import re

from truegreen.core.text import one_line
from truegreen.runs.dom.node import UNRENDERED, Document, Node

_ROLE_BY_TAG = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading"),
    **dict.fromkeys(("ul", "ol", "menu"), "list"),
    **dict.fromkeys(("thead", "tbody", "tfoot"), "rowgroup"),
    **dict.fromkeys(("fieldset", "details", "optgroup"), "group"),
    **{
        tag: tag
        for tag in (
            "article button caption dialog figure img main option table code strong time meter search"
        ).split()
    },
    "aside": "complementary",
    "dd": "definition",
    "dt": "term",
    "hr": "separator",
    "li": "listitem",
    "nav": "navigation",
    "output": "status",
    "p": "paragraph",
    "progress": "progressbar",
    "svg": "img",
    "td": "cell",
    "textarea": "textbox",
    "tr": "row",
}
_ROLE_IF_NAMED = {"section": "region", "form": "form"}
_ROLE_BY_INPUT = {
    **dict.fromkeys(("button", "submit", "reset", "image", "file"), "button"),
    "checkbox": "checkbox",
    "radio": "radio",
    "range": "slider",
    "number": "spinbutton",
    "search": "searchbox",
    "hidden": "",
}
_NAMED_BY_CONTENT = frozenset(
    (
        "button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio "
        "option radio row rowheader switch tab tooltip treeitem"
    ).split()
)
_INLINE = frozenset("a abbr b code em i label mark s small span strong sub sup time u".split())
_LABELLED = ("input", "select", "textarea", "button", "output", "progress", "meter")
_ARIA_LINE = re.compile(r"""( *)- '?([\w/]+)(?: "((?:[^"\\]|\\.)*)")?((?: \[[^\]]*\])*)'?(?:: ?(.*))?$""")


def role_of(node: Node) -> str:
    if explicit := node.attrs.get("role", "").split():
        return explicit[0]
    tag = node.tag
    if tag == "input":
        return (
            "combobox" if "list" in node.attrs else _ROLE_BY_INPUT.get(node.attrs.get("type", ""), "textbox")
        )
    if tag in ("a", "area"):
        return "link" if "href" in node.attrs else ""
    if tag == "select":
        return "listbox" if "multiple" in node.attrs else "combobox"
    if tag == "th":
        return "rowheader" if node.attrs.get("scope") == "row" else "columnheader"
    if tag in _ROLE_IF_NAMED:
        return _ROLE_IF_NAMED[tag] if "aria-label" in node.attrs or "aria-labelledby" in node.attrs else ""
    if tag in ("header", "footer"):
        nested = any(
            above.tag in ("article", "aside", "main", "nav", "section") for above in node.ancestors()
        )
        return "" if nested else "banner" if tag == "header" else "contentinfo"
    return _ROLE_BY_TAG.get(tag, "")


def labels_of(node: Node) -> list[str]:
    """What getByLabel compares."""
    if ids := node.attrs.get("aria-labelledby", "").split():
        return [other.text for other in node.document.elements if other.attrs.get("id") in ids]
    if label := node.attrs.get("aria-label"):
        return [one_line(label)]
    if node.tag not in _LABELLED:
        return []
    if "labels" not in node.document.derived:
        node.document.derived["labels"] = [other for other in node.document.elements if other.tag == "label"]
    own_id = node.attrs.get("id")
    pointing = [
        label for label in node.document.derived["labels"] if own_id and label.attrs.get("for") == own_id
    ]
    around = [above for above in node.ancestors() if above.tag == "label" and "for" not in above.attrs]
    return [one_line(_content(label, skip=node)) for label in pointing + around]


def name_of(node: Node) -> str:
    if labels := labels_of(node):
        return " ".join(labels)
    attrs, role = node.attrs, role_of(node)
    if node.tag == "input" and role == "button":
        return attrs.get("value") or attrs.get("alt") or attrs.get("type", "").capitalize()
    for child in node.children:
        if isinstance(child, Node) and child.tag in ("legend", "caption", "figcaption"):
            return child.text
    content = one_line(_content(node)) if role in _NAMED_BY_CONTENT else ""
    return content or attrs.get("alt") or attrs.get("title") or attrs.get("placeholder") or ""


def _content(node: Node, skip: Node | None = None) -> str:
    pieces = []
    for child in node.children:
        if isinstance(child, str):
            pieces.append(child)
        elif child is not skip and child.tag not in UNRENDERED and child.attrs.get("aria-hidden") != "true":
            inner = child.attrs.get("aria-label") or child.attrs.get("alt") or _content(child, skip)
            pieces.append(inner if child.tag in _INLINE else f" {inner} ")
    return "".join(pieces)


def aria_snapshot_in(text: str) -> str:
    """The page's aria snapshot in an error-context.md or a pytest message. Instructions are dropped."""
    blocks: list[str] = re.findall(r"(?ms)^```yaml\r?\n(.*?)^```", text)
    return blocks[-1] if blocks else text.partition("\nAria snapshot:\n")[2]


def parse_aria_snapshot(snapshot: str) -> Document:
    """Only what was visible is in it, with roles, names and text, but no ids or classes."""
    document = Document()
    open_nodes = [(-1, document.add(document.root, "body", {}))]
    for line in snapshot.splitlines():
        if not (found := _ARIA_LINE.match(line)):
            continue
        indent, role, name, flags, text = (
            len(found[1]),
            found[2],
            found[3],
            found[4],
            (found[5] or "").strip('"'),
        )
        while open_nodes[-1][0] >= indent:
            open_nodes.pop()
        parent = open_nodes[-1][1]
        if role == "text":
            parent.children.append(f" {text} ")
        elif role.startswith("/"):
            parent.attrs["href" if role == "/url" else role[1:]] = text
        else:
            attrs = {
                "role": role,
                **{f"aria-{k}": v or "true" for k, v in re.findall(r"\[(\w+)=?([^\]]*)\]", flags)},
            }
            attrs.pop("aria-ref", None)
            name = re.sub(r"\\(.)", r"\1", name or "")
            if name:
                attrs["aria-label"] = name
            if role == "dialog":
                attrs["open"] = ""
            node = document.add(parent, "a" if role == "link" else role, attrs)
            if role in ("textbox", "searchbox", "spinbutton"):
                attrs["value"] = text
            elif text or (role in _NAMED_BY_CONTENT and found[5] is None) or role == "link":
                node.children.append(f" {text or name} ")
            open_nodes.append((indent, node))
    return document
