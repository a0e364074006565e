"""App code that still reaches for a hook which a commit took from the markup."""

import re

from truegreen.diagnosis.changes.change import Change
from truegreen.diagnosis.scene import Scene
from truegreen.git.repo import Line
from truegreen.runs.dom.selector import Term

_CLOSE_BY = 15  # lines


def lost_hooks(old_line: str, new_line: str) -> list[Term]:
    kept = _hooks_in(new_line)
    return [term for term in _hooks_in(old_line) if term not in kept]


def _hooks_in(line: str) -> list[Term]:
    return [
        Term("id" if attribute == "id" else "class", name, 0)
        for attribute, value in re.findall(r"""(?<![\w-])(id|class|className)=["']([\w -]+)["']""", line)
        for name in value.split()
    ]


def dangling_use(scene: Scene, term: Term | None, change: Change) -> Line | None:
    if term is None or term.kind not in ("id", "class", "attribute"):
        return None
    name = re.escape(term.value)
    uses = {
        "id": (
            r"(?:ById\(|\b(?:for|htmlFor|form"
            rf"|aria-controls)=\{{?)\s*[\"'`]{name}[\"'`]|[\"'`][^\"'`]*#{name}(?![\w-])"
        ),
        "class": (
            rf"(?:ClassName|hasClass|classList\.contains)\(\s*[\"'`]{name}[\"'`]"
            rf"|(?:Selector(?:All)?|closest|matches|find|\$\$?|\bon)\([^)]*\.{name}(?![\w-])"
        ),
        "attribute": rf"(?:\.get|form\[|getAttribute|body\[)\(?[\"']{name}[\"']|[\"'`][^\"'`]*\[{name}[\]=]",
    }[term.kind]
    if scene.dom and any(term.value in (*n.classes, n.attrs.get("id")) for n in scene.dom.elements):
        return None
    lines = scene.changes.mentions(term.value)
    if any(
        re.search(rf"\b(?:id|class|className|name)=\{{?[\"'][^\"']*(?<![\w-]){name}(?![\w-])", line.text)
        for line in lines
    ):
        # Other markup still has the hook, and the code may be meant for that, unless it stands close by.
        end = change.hunk.last_line
        lines = [line for line in lines if line.path == change.path and 0 <= line.number - end <= _CLOSE_BY]
    return next(
        (
            line
            for line in lines
            if len(line.text) < 400
            and not line.path.endswith((".css", ".scss", ".md"))
            and re.search(uses, line.text)
        ),
        None,
    )
