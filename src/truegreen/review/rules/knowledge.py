"""The rules that only a project's or a version's layer gives something to check."""

import re
from collections.abc import Iterator

from truegreen.review.language.words import any_of
from truegreen.review.rulebook import ActiveRule
from truegreen.review.rules.model import Hit, Quote, Scene, texts_of

_MOST_NAMED = 10


def unknown_module(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    modules = scene.book.terms.get("modules", {})
    known = {word.casefold() for name, others in modules.items() for word in (name, *others)}
    for position, case in enumerate(scene.cases if known else ()):
        # ZenTao writes /Shop/Cart(#51).
        levels = [case.module, *re.split(r" > |/|[(（]#\d+[)）]", case.module)]
        if case.module and known.isdisjoint(level.strip().casefold() for level in levels):
            yield Hit((Quote(position, case.module),), values={"module": case.module})


def untested_term(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    terms = [(kind, name, others) for kind, some in scene.book.terms.items() for name, others in some.items()]
    text = "\n".join(text for case in scene.cases if terms for text, _ in texts_of(case))
    for kind, name, others in terms:
        if not any_of([f"{word}*" for word in (name, *others)]).search(text):
            yield Hit(message=kind, values={"term": name})


def changed_requirement(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    for change in scene.book.changes:
        yield _about(scene, change.requirement, change.note)


def open_question(scene: Scene, rule: ActiveRule) -> Iterator[Hit]:
    for question in scene.book.questions:
        yield _about(scene, question.requirement, question.question)


def _about(scene: Scene, reference: str, note: str) -> Hit:
    names = scene.named(reference)
    values: dict[str, object] = {"requirement": reference, "note": note}
    if not names:
        return Hit(message="absent", values=values, status="unknown")
    cases = sorted({position for name in names for position in scene.citing[name]})
    values["count"] = len(cases)
    return Hit(tuple(map(Quote, cases[:_MOST_NAMED])), tuple(names), values=values, on_requirement=True)
