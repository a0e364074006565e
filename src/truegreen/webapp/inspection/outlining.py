"""Turns a reading into the document's parts and controls, with secrets masked."""

import re

from truegreen.core.literals import Language
from truegreen.core.redaction import MASK
from truegreen.core.text import one_line, shorten
from truegreen.webapp.inspection.chains import INTO_FRAME, spelled
from truegreen.webapp.inspection.model import Control, Part
from truegreen.webapp.inspection.reading import Place, Reading
from truegreen.webapp.inspection.survey import GLYPHS, GROUPS, LANDMARKS, MESSAGES, Node, Survey

CLOSED = "closed shadow root"
_LONGEST_NAME = 150
_LONGEST_TEXT = 1_000
_PLAIN_TYPES = ("text", "search", "checkbox", "radio", "submit", "button", "reset", "image", "range")


class Outliner:
    def __init__(self, reading: Reading, language: Language, with_text: bool) -> None:
        self._reading, self._language = reading, language
        # Without a control, as on an error page, the text is all that there is to see.
        self._with_text = with_text or not reading.choices
        self.parts: list[Part] = []
        self.controls: list[Control] = []
        self._add(reading.top, None)
        self._drop_empty_groups()

    def _add(self, survey: Survey, holder: int | None) -> None:
        numbers: dict[int, int] = {}
        for node in survey.nodes.values():
            number = len(self.parts) + len(self.controls) + 1
            parent = next((numbers[one.id] for one in survey.above(node) if one.id in numbers), holder)
            place = (survey, node.id)
            if node.is_control and place in self._reading.choices:
                self.controls.append(self._control(node, place, number, parent))
                if place in self._reading.scopes:
                    numbers[node.id] = number
            elif part := self._part(node, place, number, parent):
                self.parts.append(part)
                numbers[node.id] = number
                if node.id in survey.frames:
                    self._add(survey.frames[node.id], number)

    def _control(self, node: Node, place: Place, number: int, parent: int | None) -> Control:
        choice = self._reading.choices[place]
        return Control(
            number,
            parent,
            node.role or (node.tag if node.kind == "control" else "clickable"),
            self._shown(_worded(node.name) or node.label or ("" if node.value else node.text)),
            spelled(choice.chain, self._language),
            choice.by,
            type="" if node.type in _PLAIN_TYPES else node.type,
            states=node.states,
            value=MASK if node.value and node.holds_secret else self._shown(node.value),
            options=[self._shown(option) for option in node.options],
            url=self._shown(node.attributes.get("href", ""), _LONGEST_TEXT),
        )

    def _part(self, node: Node, place: Place, number: int, parent: int | None) -> Part | None:
        scope, frame = self._reading.scopes.get(place), self._reading.choices.get(place)
        chain = scope.chain if scope else (*frame.chain, INTO_FRAME) if frame else None
        role, name = node.role or node.tag, _worded(node.name)
        if node.kind == "text":
            is_shown, role, name = self._with_text, "text", node.text
        elif node.kind == "frame":
            is_shown, role = True, "frame"
            name = node.attributes.get("title") or node.attributes.get("src", "")
        elif node.kind == "closed":
            is_shown, role, name = True, CLOSED, node.tag
        elif role in MESSAGES:
            is_shown, name = bool(node.text), node.text
        else:
            is_shown = node.role in LANDMARKS or (bool(name) and node.role in ("heading", *GROUPS))
        if not (chain or (is_shown and node.in_view)):
            return None
        name = self._shown(name, _LONGEST_TEXT if role in ("text", *MESSAGES) else _LONGEST_NAME)
        locator = spelled(chain, self._language) if chain else None
        return Part(number, parent, role, name, node.level, node.states, locator)

    def _drop_empty_groups(self) -> None:
        """Such as a list's header, or a frame outside the view."""
        parents = {one.parent for one in self.controls}
        kept = []
        for part in reversed(self.parts):
            if part.id in parents or not (part.role in GROUPS or part.locator):
                parents.add(part.parent)
                kept.append(part)
        self.parts = kept[::-1]

    def _shown(self, text: str, limit: int = _LONGEST_NAME) -> str:
        return shorten(one_line(self._reading.redactor.mask(text)), limit)


def _worded(name: str) -> str:
    return re.sub(GLYPHS, "", name).strip()
