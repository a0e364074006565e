"""What a case lacks, or holds, whatever it is about."""

import re
from collections.abc import Iterator

from truegreen.core.redaction import MASK
from truegreen.review.language.words import fold, grammar, unquoted
from truegreen.review.rulebook import ActiveRule
from truegreen.review.rules.declared import line_of
from truegreen.review.rules.model import Hit, Quote, Scene, texts_of
from truegreen.review.rules.parts import DITTO, actions_of, results_of, says_nothing

_SCRIPTED = ("manual", "gherkin")
_RESULT_INSIDE = re.compile(
    r"(?im)^\W*(?:expected(?: results?)?|预期(?:结果)?|期望(?:结果)?|oczekiwany (?:wynik"
    r"|rezultat))\W*[:：]\s*\w"
)
_CHECK = grammar(
    r"(?:verify|check|ensure|confirm|assert|make sure|validate) that [a-z]+ [a-z]+"
    r"|(?:upewnij się|sprawdź|zweryfikuj),? że [a-z]+",
)
_THEN = grammar(
    "and then|then|after that|afterwards|and(?= (?:click|press|enter|select|open|type))|następnie|potem"
    "|po czym",
    "然后|接着|随后|之后再|并点击|后点击",
)


def _lacking(position: int, text: str) -> Hit:
    """ "As above" means something only until the rows are sorted."""
    is_ditto = position > 0 and DITTO.search(fold(text)) is not None
    return Hit(
        (Quote(position, text),),
        message="ditto" * is_ditto,
        status="needs_human_review" if is_ditto else None,
    )


def no_steps(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    for position, case in enumerate(scene.cases):
        # Gherkin may well check the state that its Given set up.
        if (
            case.kind in _SCRIPTED
            and not actions_of(case)
            and not (case.kind == "gherkin" and case.preconditions and case.results)
        ):
            yield _lacking(position, " ".join(case.actions))


def no_expected_result(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    for position, case in enumerate(scene.cases):
        if case.kind in _SCRIPTED and not results_of(case):
            inside = next(
                (
                    text
                    for text in case.actions
                    if _RESULT_INSIDE.search(text) or _CHECK.search(unquoted(text))
                ),
                "",
            )
            if inside:
                yield Hit((Quote(position, inside),), message="inside", status="needs_human_review")
            else:
                yield _lacking(position, " ".join(case.results))


def sensitive_data(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    for position, (case, secrets) in enumerate(zip(scene.cases, scene.secrets, strict=True)):
        if kinds := [one.kind for one in secrets if one.is_real]:
            text, row = next((one for one in texts_of(case) if MASK in one[0]), ("", None))
            yield Hit((Quote(position, line_of(text, max(text.find(MASK), 0)), row),), message=kinds[0])


def unchecked_last_step(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    for position, case in enumerate(scene.cases):
        if case.steps and results_of(case) and not case.expected and says_nothing(case.steps[-1].expected):
            yield Hit((Quote(position, case.steps[-1].action, case.steps[-1].row),))


def too_many_steps(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    most = rule.entry.settings.get("most", 15)
    for position, case in enumerate(scene.cases):
        if len(case.steps) > most:
            yield Hit((Quote(position),), values={"count": len(case.steps), "most": f"{most:g}"})


def several_actions_in_a_step(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    most = rule.entry.settings.get("most", 2)
    for position, case in enumerate(scene.cases):
        crowded = (one for one in case.steps if len(_THEN.findall(unquoted(one.action))) >= most)
        if step := next(crowded, None):
            yield Hit((Quote(position, step.action, step.row),))
