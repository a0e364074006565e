"""The three levels in which an agent loads a skill, and what each costs."""

import posixpath

import msgspec

from truegreen.bundle import changelog
from truegreen.bundle.folder import SCRIPT, Bundle
from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path
from truegreen.core.redaction import Redactor
from truegreen.core.remarks import safe
from truegreen.core.text import listed, visible
from truegreen.core.tokens import tokens
from truegreen.skills.clients import CODEX_SETTINGS, description_for
from truegreen.skills.document import Document, head


class Cost(msgspec.Struct, frozen=True):
    """Estimated tokens."""

    entry: int  # in every request
    body: int  # once the skill starts
    files: int  # if every file that is meant to be read were


class File(msgspec.Struct, frozen=True):
    path: str
    bytes: int
    tokens: int | None  # None for what is not text


class Look(Document):
    name: str
    path: str
    version: str | None
    level: int
    tokens: Cost
    text: str
    files: list[File]


def entry_of(bundle: Bundle) -> str:
    return f"- {bundle.name}: {description_for(bundle, 'claude')}"


def body_of(bundle: Bundle) -> str:
    return bundle.text(bundle.main)[bundle.front.body_start :].strip("\n")


def cost_of(bundle: Bundle, entry: str) -> Cost:
    unread = (bundle.main, changelog.NAME, CODEX_SETTINGS, "evals/", "LICENSE")
    read = (
        path
        for path in bundle.own_files
        if not (path.startswith(unread) or SCRIPT.search(path)) and bundle.is_text(path)
    )
    return Cost(tokens(entry), tokens(body_of(bundle)), sum(tokens(bundle.text(path)) for path in read))


def look(bundle: Bundle, level: int, file: str | None) -> Look:
    if reason := bundle.refusals.get(bundle.main):
        raise InputError(f"{shown_path(bundle.root)}/{bundle.main} {reason}.")
    others = [path for path in bundle.files if path != bundle.main] if level == 3 else []
    text = {1: entry_of, 2: body_of}[level](bundle) if level < 3 else ""
    if file:
        path = posixpath.normpath(file.replace("\\", "/"))
        if path not in bundle.files:
            raise InputError(f"{bundle.name} has no file {file}. It has {listed(bundle.files, 20)}.")
        if not bundle.is_text(path):
            raise InputError(f"{file} is not text, so it cannot be shown.")
        others, text = [path], bundle.text(path)
    files = [
        File(
            visible(path),
            bundle.files[path].size,
            tokens(bundle.text(path)) if bundle.is_text(path) else None,
        )
        for path in others
    ]
    warnings = [f"{path} {reason}." for path, reason in bundle.refusals.items()]
    warnings += [f"The frontmatter {bundle.front.problem}."] * bool(bundle.front.problem)
    return Look(
        *head(warnings),
        safe(bundle.name, 100),
        visible(shown_path(bundle.root)),
        safe(bundle.front.version, 50) or None,
        level,
        cost_of(bundle, entry_of(bundle)),
        Redactor().mask(visible(text)),
        files,
    )
