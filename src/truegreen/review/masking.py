"""Takes sensitive data out of cases and requirements, before anything else sees them."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from msgspec.structs import replace

from truegreen.core.redaction import MASK
from truegreen.core.text import printable
from truegreen.review.cases.model import Case, Source, Step
from truegreen.review.language.words import composed, longest_first
from truegreen.review.requirements.model import Requirement
from truegreen.review.sensitive import secrets_in
from truegreen.review.sensitive.model import Secret
from truegreen.review.suite import Link, Suite

_WORD = re.compile(r"[!#-&*+\--9?-Z^_a-z~]{6,}")
# A requirement may well name the company's own phone, mailbox or account.
_PUBLIC = ("phone", "email", "bank_account")


class Masker:
    """`finders` are a team's own signs of sensitive data, and `harmless` the values that it has cleared."""

    def __init__(self, finders: Sequence[re.Pattern[str]] = (), harmless: Iterable[str] = ()) -> None:
        self._finders, self._harmless = finders, [*harmless]
        self._known: set[str] = set()
        self._masked_sheet = cache(self.mask)

    def secrets(self, text: str) -> list[Secret]:
        own = [Secret("own", match[0], True) for finder in self._finders for match in finder.finditer(text)]
        found = [one for one in (*own, *secrets_in(text)) if one.value.strip("* ")]
        return [one for one in found if not any(is_the_value(word, one.value) for word in self._harmless)]

    def mask(self, text: str) -> str:
        text = _plain(text)
        return self._without(self.secrets(text))(text)

    def apply(self, suite: Suite) -> tuple[Suite, list[tuple[Secret, ...]]]:
        """And what each case held."""
        secrets = [tuple(self.secrets(_plain(_whole(case)))) for case in suite.cases]
        # The same password may stand in another case with nothing to say what it is.
        self._known = {
            one.value for some in secrets for one in some if one.is_real and _WORD.fullmatch(one.value)
        }
        cases, links = [], []
        for case, found, of_case in zip(suite.cases, secrets, suite.links, strict=True):
            hide = self._without(found)
            cases.append(self._placed(_through(hide, case), case))
            links.append(tuple(Link(hide(one.reference), one.requirement) for one in of_case))
        rules = suite.requirements and [*map(self.requirement, suite.requirements)]
        return Suite(cases, rules, links), secrets

    def requirement(self, rule: Requirement, kept: Sequence[str] = ()) -> Requirement:
        """Only what looks real, and is not of a kind to be `kept`: a rule is quoted word for word."""
        found = self.secrets(_plain(f"{rule.section}\n{rule.context}\n{rule.text}"))
        hide = self._without([one for one in found if one.is_real and one.kind not in kept])
        texts = {name: hide(getattr(rule, name)) for name in ("text", "section", "context")}
        sheet = rule.sheet and self._masked_sheet(rule.sheet)
        return replace(rule, to_confirm=[*map(hide, rule.to_confirm)], sheet=sheet, **texts)

    def source(self, source: Source) -> Source:
        columns = {part: self.mask(header) for part, header in source.columns.items()}
        sheet, others = source.sheet and self.mask(source.sheet), [*map(self.mask, source.other_columns)]
        return replace(source, sheet=sheet, columns=columns, other_columns=others)

    def _placed(self, case: Case, raw: Case) -> Case:
        """An id that is masked tells no case from another, so the place stands in for it."""
        sheet = self._masked_sheet(case.sheet)
        name = case.id.replace(case.sheet, sheet) if case.sheet else case.id
        if raw.has_own_id and name != raw.id and name != case.title and case.row:
            return replace(case, id=f"{sheet} row {case.row}".strip(), sheet=sheet, has_own_id=False)
        return replace(case, id=name, sheet=sheet)

    def _without(self, secrets: Sequence[Secret]) -> Callable[[str], str]:
        values = sorted({one.value for one in secrets}, key=longest_first)

        def hide(text: str) -> str:
            text = _plain(text)
            for value in values:
                text = text.replace(value, MASK)
            return _WORD.sub(self._hide_known, text) if self._known else text

        return hide

    def _hide_known(self, match: re.Match[str]) -> str:
        word = match[0].rstrip(".")
        return MASK + match[0][len(word) :] if word in self._known else match[0]


def _plain(text: str) -> str:
    return composed(printable(text))


def is_the_value(written: str, value: str) -> bool:
    """Whole, but for spaces and hyphens. A `*` at the start stands for any, as in *@shop.example."""
    first, second = (re.sub(r"[\s-]", "", text).casefold() for text in (written, value))
    return second.endswith(first[1:]) if first.startswith("*") and len(first) > 1 else first == second


def _whole(case: Case) -> str:
    """A step's data goes on its action's line, where the words that name it are."""
    steps = [f"{step.action} {step.data}\n{step.expected}" for step in case.steps]
    others = [f"{header}: {text}" for header, text in case.others.items()]
    texts = (case.title, case.description, case.preconditions, *steps, case.data, case.expected, *others)
    return "\n".join(
        [
            *texts,
            case.module,
            case.priority,
            *case.tags,
            *case.references,
            case.id,
        ]
    )


def _through(change: Callable[[str], str], case: Case) -> Case:
    names = ("id", "title", "expected", "preconditions", "data", "description", "module", "priority")
    return replace(
        case,
        steps=tuple(
            Step(change(one.action), change(one.expected), change(one.data), one.row) for one in case.steps
        ),
        references=tuple(map(change, case.references)),
        tags=tuple(map(change, case.tags)),
        others={change(header): change(text) for header, text in case.others.items()},
        **{name: change(getattr(case, name)) for name in names},
    )


def mask(text: str) -> str:
    return Masker().mask(text)


def masked_suite(suite: Suite) -> Suite:
    return Masker().apply(suite)[0]


def masked_requirement(rule: Requirement) -> Requirement:
    return Masker().requirement(rule, _PUBLIC)
