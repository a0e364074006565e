"""The diagnosis as one self-contained page."""

from collections import Counter
from importlib.resources import files

from truegreen.core.classes import CLASS_NAMES
from truegreen.core.pages import render
from truegreen.diagnosis.model import Details, Diagnosis
from truegreen.diagnosis.views import wording
from truegreen.diagnosis.views.pictures import Gallery, Picture
from truegreen.runs.place import close_containers

_GROUPS_OPEN_AT_FIRST = 8


def to_html(diagnosis: Diagnosis, details: list[Details | None]) -> str:
    pictures = _pictures(diagnosis, details)
    members: dict[str, list[object]] = {group.id: [] for group in diagnosis.groups}
    for index, failure in enumerate(diagnosis.failures):
        members[failure.group].append((failure, details[index], pictures.get(index)))
    return render(
        files("truegreen.diagnosis.views") / "page",
        wording.headline(diagnosis),
        diagnosis=diagnosis,
        wording=wording,
        class_names=CLASS_NAMES,
        members=members,
        evidence=wording.evidence_by_id(diagnosis),
        classes=Counter(failure.classification for failure in diagnosis.failures),
        open_at_first=_GROUPS_OPEN_AT_FIRST,
    )


def _pictures(diagnosis: Diagnosis, details: list[Details | None]) -> dict[int, Picture | None]:
    """Each group's first failure gets its picture before any second one does."""
    seen: Counter[str] = Counter()
    turns = []
    for index, (failure, detail) in enumerate(zip(diagnosis.failures, details, strict=True)):
        seen[failure.group] += 1
        if detail and detail.screenshot:
            turns.append((seen[failure.group], index, detail.screenshot))
    gallery = Gallery()
    try:
        return {index: gallery.add(screenshot) for _, index, screenshot in sorted(turns)}
    finally:
        close_containers()
