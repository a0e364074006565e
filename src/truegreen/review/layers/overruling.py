"""What experts' corrections do to the rules' hits."""

from collections import defaultdict

from msgspec.structs import replace

from truegreen.core.text import digest, one_line
from truegreen.review.cases.model import Case
from truegreen.review.layers.model import Correction
from truegreen.review.requirements.model import Requirement
from truegreen.review.rules.model import Hit, Quote, Scene


def fingerprint(subject: Case | Requirement) -> str:
    """Of its masked words, and not of its id or place. Corrections store it, so it must never change."""
    if isinstance(subject, Requirement):
        return digest(one_line(subject.text))
    steps = [text for step in subject.steps for text in (step.action, step.data, step.expected)]
    texts = (
        subject.title,
        subject.preconditions,
        subject.data,
        subject.expected,
        *subject.references,
        *steps,
    )
    return digest(*map(one_line, texts))


def standing(corrections: list[Correction]) -> list[Correction]:
    """A later word on the same thing replaces an earlier one."""
    return [*{(one.rule, one.fingerprint): one for one in corrections}.values()]


def is_about(hit: Hit, subject: int | str) -> bool:
    """`subject` is a case's position or a requirement's id. Either case of a pair stands for the pair."""
    if isinstance(subject, str):
        return hit.is_of_requirement and subject in hit.requirements
    return not hit.is_of_requirement and any(quote.case == subject for quote in hit.cases)


def overrule(scene: Scene, hits: dict[str, list[Hit]]) -> list[str]:
    """Changes `hits`, and returns warnings."""
    corrections = [one for one in standing(scene.book.corrections) if one.rule in scene.book.rules]
    if not corrections:
        return []
    subjects: dict[str, list[int | str]] = defaultdict(list)
    for position, case in enumerate(scene.cases):
        subjects[fingerprint(case)].append(position)
    for name, rule in scene.requirements.items():
        subjects[fingerprint(rule)].append(name)
    present = {case.id for case in scene.cases if case.has_own_id} | scene.requirements.keys()
    warnings = []
    for one in corrections:
        for subject in subjects.get(one.fingerprint, ()):
            _apply(one, subject, hits.setdefault(one.rule, []), scene.book.rules[one.rule].hides_data)
        if one.fingerprint not in subjects and one.subject in present and one.verdict != "right":
            warnings.append(
                f"{one.subject} has changed since the correction {one.id}, which no longer applies."
            )
    return warnings


def _apply(correction: Correction, subject: int | str, hits: list[Hit], hides_data: bool) -> None:
    found = [at for at, hit in enumerate(hits) if is_about(hit, subject)]
    # Two secrets look alike once masked, so only the correction's own words can clear one.
    if correction.verdict == "wrong" and hides_data:
        return
    if correction.verdict == "missed" and not found:
        found = [len(hits)]
        hits.append(Hit((), (subject,)) if isinstance(subject, str) else Hit((Quote(subject),)))
    for at in found:
        status = "pass" if correction.verdict == "wrong" else "fail"
        hits[at] = replace(hits[at], status=status, correction=correction)
