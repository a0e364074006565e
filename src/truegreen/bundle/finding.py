"""Finds the skills in a tree, and our own."""

import os
from pathlib import Path

from truegreen.bundle.folder import CLUTTER, MAIN, NOT_ENTERED, is_main
from truegreen.core.errors import InputError

_SKIPPED = CLUTTER | NOT_ENTERED


def has_main(folder: str) -> bool:
    return any(os.path.lexists(os.path.join(folder, name)) for name in (MAIN, MAIN.lower(), "Skill.md"))


def skill_folders(top: str, nested: bool = True) -> list[str]:
    """Outer ones first. A link is followed only where it leads straight to a skill that is not yet found."""
    found, linked, pending = list[str](), list[str](), [(top, False)]
    while pending:
        folder, is_inner = pending.pop()
        try:
            entries = list(os.scandir(folder))
        except OSError:
            continue
        names, links, inside = list[str](), list[str](), list[str]()
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                inside += [entry.path] * (entry.name not in _SKIPPED)
            elif entry.is_symlink() and os.path.isdir(entry.path):
                links.append(entry.path)
            elif is_main(entry.name):
                names.append(entry.name)
        # Inside a skill, a skill.md is more likely a page about skills.
        if MAIN in names or (names and not is_inner):
            found.append(folder)
            is_inner = True
            if not nested:
                continue
        if not is_inner:
            linked += filter(has_main, links)
        pending += [(path, is_inner) for path in sorted(inside, reverse=True)]
    known = {os.path.realpath(folder) for folder in found} if linked else set()
    others = {os.path.realpath(link): link for link in sorted(linked, reverse=True)}
    return found + sorted(link for real, link in others.items() if real not in known)


def skills_in(path: str, nested: bool = True) -> list[str]:
    """`path` is a skill, its SKILL.md or a tree. Raises InputError if it holds none."""
    if "://" in path and not os.path.lexists(path):
        raise InputError(
            "This takes a folder. For a git URL, `truegreen skill add URL --dry-run` shows the audit."
        )
    if not os.path.lexists(path):
        raise InputError(
            f"There is no {path}. Name a folder; `truegreen skill list` shows where installed ones are."
        )
    if os.path.isfile(path) and path.lower().endswith((".zip", ".skill", ".gz", ".tgz")):
        raise InputError(f"{path} is an archive. Unpack it, and name the folder.")
    if is_main(os.path.basename(path)) and not os.path.isdir(path):
        path = os.path.dirname(path) or "."
    if found := skill_folders(os.path.normpath(path), nested):
        return found
    raise InputError(
        f"{path} holds no skill: a skill is a folder with a {MAIN}. `truegreen skill new NAME` makes one."
    )


def shipped_skills() -> dict[str, str]:
    """Their folders by name: inside the package, or at the root of a clone."""
    package = Path(__file__).parents[1]
    top = next((one for one in (package / "shipped", package.parents[1] / "skills") if one.is_dir()), None)
    return {main.parent.name: str(main.parent) for main in sorted(top.glob(f"*/{MAIN}"))} if top else {}
