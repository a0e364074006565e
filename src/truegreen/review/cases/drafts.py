"""A case while its parts are being collected."""

import re
from dataclasses import dataclass, field

from truegreen.core.text import one_line
from truegreen.review.cases.cells import split_references, split_tags
from truegreen.review.cases.model import Case, Kind, Source, Step
from truegreen.review.cases.scenarios import is_scenario, read_scenario
from truegreen.review.cases.steps import from_rows, holds_results, paired

STEP_PARTS = ("steps", "expected", "data")
_KINDS: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    ("gherkin", re.compile(r"(?im)^(?:gherkin|cucumber|bdd|scenario|behaviou?r driven.*)$")),
    ("exploratory", re.compile(r"(?i)explorator|eksploracyjn|探索")),
    ("automated", re.compile(r"(?im)^(?:automated|automation|automatic|generic|自[动動]化?|automatyczny)$")),
)


@dataclass(frozen=True, slots=True)
class Origin:
    """Where cases come from, and the habits of the tool that wrote them."""

    path: str
    format: str
    sheet: str = ""
    encoding: str | None = None
    can_refer: bool = True
    place_word: str = "row"
    is_home_made: bool = True
    quotes_steps: bool = False

    @property
    def shown(self) -> str:
        return f'{self.path}, sheet "{self.sheet}"' if self.sheet else self.path

    def source(self, cases: list[Case]) -> Source:
        steps = sum(len(case.steps) for case in cases)
        return Source(self.path, self.format, len(cases), steps, self.sheet or None, self.encoding)


@dataclass(slots=True)
class Draft:
    """`texts` is keyed by the parts of the vocabulary, and by "overall" for the whole case's result."""

    row: int
    texts: dict[str, list[str]] = field(default_factory=dict)
    step_rows: list[Step] = field(default_factory=list)
    others: dict[str, str] = field(default_factory=dict)

    def add(self, part: str, text: str) -> None:
        if text:
            self.texts.setdefault(part, []).append(text)

    def first(self, part: str) -> str:
        return self.texts[part][0] if self.texts.get(part) else ""

    def text(self, part: str, joint: str = "\n") -> str:
        """Rows of one case often repeat a cell."""
        texts = self.texts.get(part)
        if not texts:
            return ""
        return joint.join(texts if part in ("steps", "expected", "script") else dict.fromkeys(texts))

    @property
    def has_body(self) -> bool:
        return bool(self.step_rows) or any(part in self.texts for part in ("steps", "expected", "script"))

    def finish(self, origin: Origin) -> Case:
        types = self.text("type")
        kind: Kind = next((kind for kind, pattern in _KINDS if types and pattern.search(types)), "manual")
        steps, expected, data, is_gherkin = self._steps(origin, kind)
        own_id = one_line(self.first("id"))
        return Case(
            id=own_id or f"{origin.place_word} {self.row}",
            title=one_line(self.text("title")),
            steps=tuple(steps),
            expected=expected,
            preconditions=self.text("preconditions"),
            data=data,
            description=self.text("description"),
            references=split_references(self.text("references")),
            module=one_line(self.text("module", " > ")),
            priority=self.first("priority"),
            tags=tuple(split_tags(self.text("tags"))),
            kind="gherkin" if is_gherkin else kind,
            others=self.others,
            has_own_id=bool(own_id),
            can_refer=origin.can_refer,
            path=origin.path,
            sheet=origin.sheet,
            row=self.row,
        )

    def _steps(self, origin: Origin, kind: Kind) -> tuple[list[Step], str, str, bool]:
        actions, results, data = self.text("steps"), self.text("expected"), self.text("data")
        script, overall = self.text("script"), self.text("overall")
        if self.step_rows:
            if kind == "gherkin" and not any(row.expected for row in self.step_rows):
                actions = "\n".join(row.action for row in self.step_rows)
            else:
                return from_rows(self.step_rows), _joined(results, overall), data, False
        if holds_results(script):
            # The columns for single steps repeat this text, with nothing to pair them by.
            actions, results = script, ""
        elif not actions:
            actions = script
        if not results:
            results, overall = overall, ""
        if actions and (kind == "gherkin" or is_scenario(actions)):
            steps, examples = read_scenario(actions)
            _, results, data = paired("", results, data, False, origin.quotes_steps)
            return steps, _joined(results, overall), _joined(examples, data), True
        if actions and "TEXT" in self.texts.get("type", ()):  # MeterSphere's word for one unsplit text
            return [Step(actions, results, data)], overall, "", False
        steps, results, data = paired(actions, results, data, origin.is_home_made, origin.quotes_steps)
        return steps, _joined(results, overall), data, False


def _joined(one: str, other: str) -> str:
    return f"{one}\n{other}".strip()
