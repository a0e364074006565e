"""What experts' corrections do to the rules' hits."""

from collections import defaultdict

from msgspec.structs import replace

from truegreen.review.layers.model import Correction
from truegreen.review.rulebook import ActiveRule
from truegreen.review.rules.model import Hit, Quote, Scene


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
    everything: list[int | str] = [*range(len(scene.cases)), *scene.requirements]
    for subject in everything:
        subjects[scene.fingerprints.of(subject)].append(subject)
    present = {case.id for case in scene.cases if case.has_own_id} | scene.requirements.keys()
    warnings = []
    for one in corrections:
        found = subjects.get(one.fingerprint) or subjects.get(one.in_eval or "", [])
        for subject in found:
            _apply(one, subject, hits.setdefault(one.rule, []), scene.book.rules[one.rule])
        if not found and one.subject in present and one.verdict != "right":
            warnings.append(
                f"{one.subject} has changed since the correction {one.id}, which no longer applies."
            )
    return warnings


def _apply(correction: Correction, subject: int | str, hits: list[Hit], rule: ActiveRule) -> None:
    found = [at for at, hit in enumerate(hits) if is_about(hit, subject)]
    # Two secrets look alike once masked, so only the correction's own words can clear one.
    if correction.verdict == "wrong" and rule.hides_data:
        return
    is_agents = correction.verdict == "right" and rule.entry.method == "judgement"
    if not found and (correction.verdict == "missed" or is_agents):
        found = [len(hits)]
        hits.append(Hit((), (subject,)) if isinstance(subject, str) else Hit((Quote(subject),)))
    for at in found:
        hits[at] = replace(
            hits[at], status="pass" if correction.verdict == "wrong" else "fail", correction=correction
        )
