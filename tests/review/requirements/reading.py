"""Short ways for a test to get at a document's rules."""

from pathlib import Path

from truegreen.review.requirements.finding import find_requirements
from truegreen.review.requirements.model import Requirement


def written(folder: Path, text: str, suffix: str = ".md") -> Path:
    path = folder / f"requirements{suffix}"
    path.write_text(text, encoding="utf-8")
    return path


def rules_of(path: Path) -> list[Requirement]:
    return find_requirements(str(path))[0]


def warnings_of(path: Path) -> list[str]:
    return find_requirements(str(path))[1]


def stated(path: Path) -> list[tuple[str | None, str]]:
    return [(rule.id if rule.has_own_id else None, rule.text) for rule in rules_of(path)]


def texts(path: Path) -> list[str]:
    return [rule.text for rule in rules_of(path)]
