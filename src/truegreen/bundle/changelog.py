"""A skill's CHANGELOG.md, and its version numbers."""

import re

from truegreen.bundle.folder import Bundle

NAME = "CHANGELOG.md"
_NUMBER = r"(0|[1-9]\d{0,8})"
_SEMANTIC = re.compile(rf"{_NUMBER}\.{_NUMBER}\.{_NUMBER}(?:-([0-9A-Za-z.-]{{1,40}}))?")
_VERSION = r"[\[*_`]{0,3}v?(\d+\.\d+(?:\.\d+)?(?:-[A-Za-z][\w.]*)?)(?![\d.])"
_MIGRATION = r"(?:migrat|migracj|迁移|upgrading)"
# It starts a line or has a colon, and some words follow.
_NOTE = re.compile(
    rf"(?im)(?:^[\W_]*(?:to |how to )?{_MIGRATION}[a-z]*+|{_MIGRATION}[\w ]{{0,8}}[*_]*[:：]"
    r"|\bto migrate\b)\W*\w[\s\S]{5}"
)


def entries(bundle: Bundle) -> dict[str, str]:
    """The text under each version, in the file's order."""
    lead = rf"(?!(?i:{_MIGRATION}))(?:{re.escape(bundle.name)}[ @]|[^\W\d]+:? |\d{{4}}-\d\d-\d\d\W{{1,3}})?"
    text = re.sub(r"(?m)^([^\s#-].*)\n(?:-{3,}|={3,})[ \t]*$", r"## \1", bundle.text(NAME))
    parts = re.split(rf"(?m)^#{{1,4}} +{lead}{_VERSION}.*", text)
    return {version: text.strip() for version, text in zip(parts[1::2], parts[2::2], strict=True)}


def has_migration_note(entry: str) -> bool:
    return _NOTE.search(entry) is not None


def is_semantic(version: str) -> bool:
    return _SEMANTIC.fullmatch(version) is not None


def order(version: str) -> tuple[list[int], bool, list[tuple[int, str]]]:
    """Semantic versioning's order, also for a version with two numbers."""
    numbers, _, early = version.removeprefix("v").partition("+")[0].partition("-")
    parts = [int(one) for one in re.findall(r"\d{1,18}", numbers)]
    labels = [(0, one.zfill(20)) if one.isdigit() else (1, one) for one in early.split(".")]
    return [*parts, 0, 0, 0][:3], not early, labels
