"""Reads the elements of one frame. Roles and names are Playwright's own, so `getByRole` agrees with them."""

import asyncio
import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal, cast

import msgspec
from playwright.async_api import Frame

from truegreen.core.redaction import is_secret_name
from truegreen.webapp.inspection.in_page import ENGINE, NOTED, script

CONTROLS = (
    "button link textbox searchbox checkbox radio switch combobox listbox option slider spinbutton tab "
    "menuitem menuitemcheckbox menuitemradio treeitem"
).split()
LANDMARKS = "banner navigation main complementary contentinfo search form region dialog alertdialog".split()
GROUPS = "table grid treegrid tablist tabpanel menu menubar toolbar tree group radiogroup".split()
ITEMS = ["row", "listitem", "article"]
MESSAGES = ["alert", "status"]
_ROLES = [*CONTROLS, *LANDMARKS, *GROUPS, *ITEMS, *MESSAGES, "heading"]
GLYPHS = "[\ue000-\uf8ff\U000f0000-\U0010ffff]"  # icon fonts put these into names
_SECRET_FILLS = r"password|one-time-code|cc-number|cc-csc"
_NAME_MILLISECONDS = 300_000  # all are asked for at once, so the last one waits for the others


class Node(msgspec.Struct):
    id: int
    end: int  # the number of the last node inside it
    parent: int
    kind: Literal["", "control", "clickable", "frame", "closed", "text"]
    role: str = ""
    in_view: bool = True
    tag: str = ""
    type: str = ""
    text: str = ""
    keys: list[str] = []
    attributes: dict[str, str] = {}
    states: list[str] = []
    label: str = ""
    icon: str = ""  # the classes of the icon inside it
    value: str = ""
    options: list[str] = []
    name: str = ""
    level: int | None = None

    @property
    def is_control(self) -> bool:
        return self.kind in ("control", "clickable")

    @property
    def holds_secret(self) -> bool:
        if self.tag not in ("input", "textarea"):
            return False
        names = [self.label, *(self.attributes.get(one, "") for one in ("name", "id", "placeholder"))]
        fill = f"{self.type} {self.attributes.get('autocomplete', '')}"
        return bool(re.search(_SECRET_FILLS, fill)) or any(map(is_secret_name, [self.name, *names]))

    def contains(self, number: int) -> bool:
        return self.id < number <= self.end


class _Answer(msgspec.Struct):
    nodes: list[Node]
    secrets: list[str]


class Survey:
    def __init__(self, frame: Frame, answer: _Answer, chosen: int) -> None:
        self.frame, self.chosen, self._passwords = frame, chosen, answer.secrets
        self.nodes = {node.id: node for node in answer.nodes}
        self.frames: dict[int, Survey] = {}  # by the number of the element that holds each

    def above(self, node: Node) -> Iterator[Node]:
        while node.parent in self.nodes:
            node = self.nodes[node.parent]
            yield node

    def everything(self) -> Iterator[tuple["Survey", Node]]:
        """In the order of the page, with each frame's nodes in its place."""
        for node in self.nodes.values():
            yield self, node
            if node.id in self.frames:
                yield from self.frames[node.id].everything()

    def secrets(self) -> list[str]:
        return self._passwords + [node.value for node in self.nodes.values() if node.holds_secret]

    async def name(self, nodes: Iterable[Node]) -> None:
        await asyncio.gather(*map(self._name, nodes))

    async def _name(self, node: Node) -> None:
        """The first line of an element's aria snapshot is the one public source of its name."""
        element = self.frame.locator(f"{ENGINE}={node.id}")
        line = (await element.aria_snapshot(timeout=_NAME_MILLISECONDS)).partition("\n")[0]
        if quoted := re.match(r"- ('(?:[^']|'')*')", line):
            line = f"- {quoted[1][1:-1].replace(chr(39) * 2, chr(39))}"
        said = re.match(rf'- {node.role}(?: ("(?:[^"\\]|\\.)*"|/.*/))?((?: \[[^\]]*\])*)', line)
        if said:
            node.name = _unquoted(said[1] or "")
            level = re.search(r"level=(\d+)", said[2])
            node.level = int(level[1]) if level and node.role == "heading" else None


def said_once(name: str) -> str:
    """A picture's alt text and its caption often make a name of the same words twice."""
    half = name[: len(name) // 2]
    return half if name == f"{half} {half}" else name


def _unquoted(name: str) -> str:
    """A name between slashes is printed as it is."""
    try:
        return msgspec.json.decode(name, type=str)
    except ValueError:
        return name * name.startswith("/")


async def survey_of(frame: Frame, selector: str | None) -> Survey:
    await frame.evaluate(
        f"() => void Object.assign({NOTED} ??= {{}}, {{roles: new Map(), chosen: new Set()}})"
    )
    note = f"(found, role) => found.forEach((one) => {NOTED}.roles.set(one, role))"
    await asyncio.gather(*(frame.get_by_role(cast(Any, role)).evaluate_all(note, role) for role in _ROLES))
    choose = f"(found) => ({NOTED}.chosen = new Set(found)).size"
    chosen = await frame.locator(selector).evaluate_all(choose) if selector else 0
    answer = await frame.evaluate(
        f"(given) => {script('survey')}({{...given, describe: {script('describe')}}})",
        {"controlRoles": CONTROLS, "whole": not selector},
    )
    return Survey(frame, msgspec.json.decode(answer, type=_Answer), chosen)
