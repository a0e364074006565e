"""Chooses the column for each part of a case, by its header and by what it holds."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from truegreen.core.errors import InputError
from truegreen.review.cases.headers import ORDINARY, SURE, WEAK, Meaning, header_meaning, key_of
from truegreen.review.cases.mapping import Mapping, named_columns
from truegreen.review.cases.numbering import numbered_items
from truegreen.review.files.grid import column_letter

_SAMPLE = 300
VERDICT = re.compile(
    r"(?i)\W*(?:(?:test|przypadek) )?(?:pass(?:ed)?|fail(?:ed)?|n?ok|ng|p|f|y|n|blocked|skip(?:ped)?|untested"
    r"|not (?:run|tested|executed)|as expected|pending|(?:nie ?)?(?:zaliczon|udan)[ya]|pozytywny|negatywny"
    r"|zablokowany|(?:测试|測試)?[不未]?通[过過]|失[败敗]|阻塞|未[执執]行|未[测測][试試]?|[不]?符合预期|)\W*"
)
DATE = re.compile(r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}(?:[ T][\d:]+| ?r\.?)?")
STEP_NUMBER = re.compile(r"(?i)(?:step|krok|步[骤驟])? ?#?\d{1,3}(?:\.\d+)?[.)]?")
_REFERENCES = re.compile(r"(?:[A-Za-z]{1,8}[-_.]?\d+(?:[._-]\d+)*[a-z]?(?:[,;、，；/\s]+|$))+")
_JOINED = ("references", "tags", "module", "type", "script")


class AmbiguousColumnsError(InputError):
    """Only a mapping can settle it."""


@dataclass
class Columns:
    header: list[str]
    parts: dict[str, list[int]] = field(default_factory=dict)
    numbered: list[dict[str, int]] = field(default_factory=list)  # "Step 1", "Expected 1", "Step 2", ...
    is_serial: bool = False  # the id only counts rows
    doubts: list[str] = field(default_factory=list)

    def one(self, part: str) -> int | None:
        return self.parts[part][0] if self.parts.get(part) else None

    def taken(self) -> dict[str, list[int]]:
        found = {part: list(indexes) for part, indexes in self.parts.items() if indexes}
        for group in self.numbered:
            for part, index in group.items():
                found.setdefault(part, []).append(index)
        return found

    @property
    def has_body(self) -> bool:
        return bool(self.taken().keys() & {"steps", "expected", "script"})

    def rest(self) -> list[int]:
        """A type only hints at the kind, so its text is kept with the other cells."""
        used = {index for part, indexes in self.taken().items() if part != "type" for index in indexes}
        return [index for index in range(len(self.header)) if index not in used]


def choose_columns(
    header: list[str], rows: list[list[str]], mapping: Mapping, where: str, is_chosen: bool
) -> Columns:
    """Unless it `is_chosen`, a table with neither steps nor results is not worth a question."""
    return _Chooser(header, rows, mapping, where).choose(is_chosen)


class _Chooser:
    def __init__(self, header: list[str], rows: list[list[str]], mapping: Mapping, where: str) -> None:
        self.header, self.rows, self.where = header, rows, where
        self.values = [[row[index] for row in rows if row[index]] for index in range(len(header))]
        self.columns = Columns(header, mapping.resolve(header))
        self.mapped = set(self.columns.parts)
        used = {index for indexes in self.columns.parts.values() for index in indexes}
        self.meanings = {index: self._meaning(index) for index in range(len(header)) if index not in used}

    def choose(self, is_chosen: bool) -> Columns:
        self._take_numbered()
        self._set_apart_whole_case_columns()
        candidates: dict[str, list[int]] = defaultdict(list)
        for index, meaning in self.meanings.items():
            if meaning and meaning.part not in ("other", "defect", *self.mapped):
                candidates[meaning.part].append(index)
        for part, indexes in candidates.items():
            self.columns.parts[part] = indexes if part in ("type", "script") else self._best(part, indexes)
        self._find_unnamed_steps()
        self._find_unnamed_references()
        self._use_description()
        self._judge_id()
        if is_chosen or self.columns.has_body:
            self._check_present("steps", "steps")
            self._check_present("expected", "expected results")
        return self.columns

    def _share(self, index: int, pattern: re.Pattern[str]) -> float:
        sample = self.values[index][:_SAMPLE]
        return sum(pattern.fullmatch(value) is not None for value in sample) / max(len(sample), 1)

    def _meaning(self, index: int) -> Meaning | None:
        meaning = header_meaning(self.header[index])
        if meaning is None:
            return None
        if meaning.part == "steps" and self._share(index, STEP_NUMBER) > 0.9:
            return Meaning("step-number", ORDINARY)
        # "Acceptance criterion" heads either the expected result or the id of a rule.
        if meaning.part in ("expected", "description") and self._share(index, _REFERENCES) > 0.7:
            return Meaning("references", ORDINARY)
        is_weak_result = meaning[:2] == ("expected", WEAK)
        is_verdict = is_weak_result and (not self.values[index] or self._share(index, VERDICT) > 0.6)
        is_date = key_of(self.header[index]) == "data" and self._share(index, DATE) > 0.8  # in Polish
        return Meaning("other", SURE) if is_verdict or is_date else meaning

    def _with(self, part: str) -> dict[int, Meaning]:
        return {index: one for index, one in self.meanings.items() if one and one.part == part}

    def _take_numbered(self) -> None:
        numbers = {one.number for one in self._with("steps").values() if one.number is not None}
        if len(numbers) < 2 or "steps" in self.mapped:
            return
        groups: dict[int, dict[str, int]] = {number: {} for number in sorted(numbers)}
        for index, one in list(self.meanings.items()):
            if one and one.number is not None and one.number in groups:
                groups[one.number][one.part] = index
                del self.meanings[index]
        self.columns.numbered = list(groups.values())

    def _set_apart_whole_case_columns(self) -> None:
        """TestRail has "Steps" and "Expected Result" for one template, and "Steps (Step)" for another."""
        for part, whole in (("steps", "script"), ("expected", "overall")):
            found = self._with(part)
            if part not in self.mapped and any(one.rank == SURE for one in found.values()):
                for index in (index for index, one in found.items() if one.rank == ORDINARY):
                    self.meanings[index] = Meaning(whole, SURE)

    def _rank(self, index: int) -> int:
        meaning = self.meanings.get(index)
        return meaning.rank if meaning else SURE

    def _best(self, part: str, indexes: list[int]) -> list[int]:
        if part == "expected" and any(self._rank(index) < WEAK for index in indexes):
            # Even an empty column of expectations is not to be replaced by what happened.
            indexes = [index for index in indexes if self._rank(index) < WEAK]
        indexes = [index for index in indexes if self.values[index]] or indexes
        rank = min(map(self._rank, indexes))
        best = list({tuple(self.values[i]): i for i in reversed(indexes) if self._rank(i) == rank}.values())
        best.reverse()
        if part in _JOINED:
            return best
        if len(best) > 1 and (part in ("steps", "expected") or (part, rank) == ("title", SURE)):
            raise AmbiguousColumnsError(
                f'{self.where}: the columns {named_columns(self.header, best)} could each be "{part}". '
                f"Choose with {' or '.join(f'--map {part}={column_letter(index)}' for index in best)}."
            )
        if part == "expected" and rank == WEAK:
            self._doubt(part, "expected results", best[0])
        return [max(best, key=lambda i: (len(set(self.values[i])), not "".join(self.values[i]).isdecimal()))]

    def _find_unnamed_steps(self) -> None:
        """Numbered lists under "Description", "Scenario" or an unknown header are the steps."""
        parts = self.columns.parts
        if "steps" in self.mapped or self.columns.taken().keys() & {"steps", "script"}:
            return
        lists = []
        for index, meaning in self.meanings.items():
            sample = self.values[index][:_SAMPLE]
            if meaning is None or meaning.part == "description" or meaning[:2] == ("title", WEAK):
                is_list = sum(len(numbered_items(one)[1]) > 1 for one in sample) * 2 > len(sample)
                if is_list or (meaning and meaning.part == "description" and "step-number" in parts):
                    lists.append(index)
        if len(lists) == 1:
            for part in [part for part, indexes in parts.items() if indexes == lists]:
                del parts[part]
            parts["steps"] = lists
            del self.meanings[lists[0]]

    def _find_unnamed_references(self) -> None:
        """Ids under an unknown header, in most rows that have a case's id. Priorities have too few values."""
        own = self.columns.one("id")
        if "references" in self.mapped or "references" in self.columns.parts or own is None:
            return
        found = [
            index
            for index, meaning in self.meanings.items()
            if meaning is None and self._share(index, _REFERENCES) > 0.7
            if len(set(self.values[index])) > 5 and len(self.values[index]) * 2 > len(set(self.values[own]))
        ]
        if len(found) == 1:
            self._doubt("references", "references to requirements", found[0])
            self.columns.parts["references"] = found
            del self.meanings[found[0]]

    def _use_description(self) -> None:
        parts, index, title = self.columns.parts, self.columns.one("description"), self.columns.one("title")
        if index is None or "description" in self.mapped:
            return
        if title is None and "title" not in self.mapped:
            parts["title"] = parts.pop("description")
        elif title is not None and self._rank(title) == WEAK and self._groups(title, index):
            parts.setdefault("module", []).append(title)
            parts["title"] = parts.pop("description")

    def _groups(self, coarse: int, fine: int) -> bool:
        """A "Scenario" that several ids share is a heading above their descriptions."""
        id_column = self.columns.one("id")
        ids = len(set(self.values[id_column])) if id_column is not None else 0
        return len(set(self.values[coarse])) < min(ids, len(set(self.values[fine]))) * 0.7

    def _judge_id(self) -> None:
        """A column such as "No." counts either the cases or the steps of each."""
        parts, chosen = self.columns.parts, self.columns.one("id")
        self.columns.is_serial = chosen is not None and self._rank(chosen) == WEAK
        title = self.columns.one("title")
        for index, meaning in self._with("id").items():
            if meaning.rank != WEAK or "step-number" in parts or self.values[index].count("1") < 2:
                continue
            key = title if index == chosen else chosen
            names = set() if key is None else set(self.values[key])
            if 0 < len(names) <= self.values[index].count("1"):
                parts["step-number"] = [index]
                if index == chosen:
                    del parts["id"]

    def _check_present(self, part: str, noun: str) -> None:
        taken = self.columns.taken()
        if part in taken or part in self.mapped or "script" in taken:
            return
        unknown = [
            index
            for index, meaning in self.meanings.items()
            if meaning is None and len(self.values[index]) * 2 >= len(self.rows) and self._is_prose(index)
        ]
        if len(unknown) == 1 and not self.header[unknown[0]] and any(self.header):
            self._doubt(part, noun, unknown[0])
            self.columns.parts[part] = unknown
            del self.meanings[unknown[0]]
        elif unknown:
            likeliest = column_letter(unknown[0 if part == "steps" and "title" in taken else -1])
            raise AmbiguousColumnsError(
                f"{self.where}: no header says which column holds the {noun}. It may be "
                f"{named_columns(self.header, unknown)}. Name it, as in --map {part}={likeliest}, "
                f"or pass --map {part}= if none does."
            )
        else:
            self.columns.doubts.append(f"no column holds the {noun}. If one does, pass --map {part}=COLUMN.")

    def _doubt(self, part: str, noun: str, index: int) -> None:
        self.columns.doubts.append(
            f"took {named_columns(self.header, [index])} for the {noun}. If it holds something else, "
            f"pass --map {part}= with the right column, or with none."
        )

    def _is_prose(self, index: int) -> bool:
        sample = self.values[index][:_SAMPLE]
        worded = sum(re.search(r"[^\W\d] \w|[一-鿿]{4}", value) is not None for value in sample)
        return worded * 2 > len(sample) and len(set(sample)) * 3 > len(sample)
