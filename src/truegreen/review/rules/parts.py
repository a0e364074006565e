"""A case as the rules that read it need it: what it sets up, and what it expects."""

import re
from functools import lru_cache

from msgspec.structs import replace

from truegreen.review.cases.model import Case, Step
from truegreen.review.language.words import fold, grammar

_NOTHING_YET = grammar(
    r"tbd|tbc|tba|todo|to do|wip|fixme|n/?a|none|null|pending|later|missing|xxx+|placeholder"
    r"|not (?:yet )?(?:defined|written|specified)|to be [a-z]+(?:ed|ne|en)|to follow|coming soon"
    r"|(?:same )?as (?:above|before|usual|title)|see (?:the )?(?:above|title|summary)|ditto|idem"
    r"|brak|nd|n/d|nie dotyczy|do (?:uzupełnienia|ustalenia|dopisania|opisania|zrobienia|potwierdzenia"
    r"|doprecyzowania)|uzupełni[ćę]|dopis[a-z]+|jw|j\.w|jak wyżej|patrz (?:wyżej|tytuł)|w przygotowaniu"
    r"|później|wkrótce",
    "待补充?|待定|待确认|待完善|待编写|待写|待填写?|后续?补充?|暂无|暂缺|^无$|^略$|省略|同上|见标题|如题"
    "|同标题|未填写?|^空$",
)
DITTO = grammar(r"(?:as|see) (?:the )?above|ditto|idem|jw|j\.w|jak wyżej|patrz wyżej", "同上")
_ABOUT_ITSELF = grammar(
    "steps?|expected|results?|details|will|be|added|yet|in|up|here|krok*|opis*|wynik*|rezultat*|oczekiwan*",
    "步骤|预期|结果|操作",
)
# Whatever follows one of these, such as a name or a date, is still only a note.
_OPEN_NOTE = grammar(
    "tbd|tbc|todo|to be (?:confirmed|defined|decided|written|added|determined|agreed|filled|completed)"
    "|(?:[a-z]+ )?(?:dopisz[ęe]|uzupełni[ęe]my|uzupełnię)"
    "|do (?:uzupełnienia|ustalenia|uzgodnienia|potwierdzenia|dopisania)",
    "待补|待定|待确认$|待[与和跟].{1,5}确认|见实际结果",
)
_LONGEST_NOTE, _MOST_EXAMPLES = 70, 50


@lru_cache(maxsize=4096)
def says_nothing(text: str) -> bool:
    """Empty, or a note that the text is still to come. The status "Pending" is neither."""
    if len(text) > _LONGEST_NOTE:
        return False
    folded = (
        re.sub(r"^[\W\d_]+|[\W_]+$", "", fold(text))
        if re.search(r"[^\W\d]", text)
        else re.sub(r"^\d[.)、]|[\W_]", "", text)
    )
    rest = _ABOUT_ITSELF.sub("", _NOTHING_YET.sub("", folded))
    is_note = _NOTHING_YET.search(folded) is not None and not re.search(r"\w", rest) and folded != "pending"
    return not folded or is_note or _OPEN_NOTE.match(folded) is not None


def actions_of(case: Case) -> list[str]:
    return [text for text in case.actions if not says_nothing(text)]


def results_of(case: Case) -> list[str]:
    return [text for text in case.results if not says_nothing(text)]


def inputs_of(case: Case) -> str:
    return "\n".join(
        filter(None, [*(text for step in case.steps for text in (step.action, step.data)), case.data])
    )


def setup_of(case: Case) -> str:
    return "\n".join(filter(None, [case.preconditions, inputs_of(case)]))


def last_result(case: Case) -> tuple[str, int | None]:
    """With its row. Results with no action between them are one, as are a Then and its Ands."""
    if not says_nothing(case.expected):
        return case.expected, case.row
    texts, row = list[str](), None
    for step in reversed(case.steps):
        if not says_nothing(step.expected):
            texts, row = [step.expected, *texts], step.row
        if texts and step.action:
            break
    return "\n".join(texts), row


def is_outline(case: Case) -> bool:
    return case.data.startswith("|") and any("<" in step.action + step.expected for step in case.steps)


def instances_of(case: Case) -> list[Case]:
    """A scenario outline is one case for each row of its examples."""
    if not is_outline(case):
        return [case]
    lines = (line.strip() for line in case.data.split("\n"))
    names, *rows = (
        [cell.strip() for cell in line.strip("|").split("|")] for line in lines if line.startswith("|")
    )
    return [
        _filled(case, dict(zip(names, row, strict=False))) for row in rows[:_MOST_EXAMPLES] if row != names
    ]


def _filled(case: Case, values: dict[str, str]) -> Case:
    def fill(text: str) -> str:
        return re.sub(r"<([^<>]+)>", lambda match: values.get(match[1], match[0]), text)

    steps = tuple(Step(fill(one.action), fill(one.expected), fill(one.data), one.row) for one in case.steps)
    return replace(case, title=fill(case.title), steps=steps, data="")
