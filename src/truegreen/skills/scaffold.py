"""A new skill, from the templates."""

import json
import os
import re
import shutil
from pathlib import Path

from truegreen.bundle.contents import Content, write_contents
from truegreen.core.errors import InputError
from truegreen.core.paths import shown_path
from truegreen.core.text import one_line
from truegreen.skills.clients import CODEX_MANUAL, CODEX_SETTINGS
from truegreen.skills.document import Document, head
from truegreen.skills.lint.header import name_problem

_TEMPLATES = Path(__file__).with_name("templates")


class Created(Document):
    name: str
    path: str
    files: list[str]


def create(path: str, description: str, is_full: bool, is_manual: bool) -> Created:
    path = os.path.normpath(path)
    name = os.path.basename(os.path.abspath(path))
    if problem := name_problem(name):
        advice = "-".join(re.findall(r"[^\W_]+", name.lower()))[:64].strip("-") or "refund-check"
        raise InputError(f"A skill's name {problem}. Try {advice}.")
    if os.path.lexists(path):
        raise InputError(f"{path} exists already. Choose another name.")
    words = name.replace("-", " ")
    description = one_line(description) or (
        f"Carries out the team's {words} procedure. Use when the user asks for {words}."
    )
    if len(description) > 1024:
        raise InputError(f"The description has {len(description):,} characters, and the limit is 1,024.")
    values = {
        "name": name,
        "quoted_name": name
        if re.fullmatch(r"[a-z]\w*(?:-\w+)+", name)
        else json.dumps(name, ensure_ascii=False),
        "title": words.capitalize(),
        "description": json.dumps(description, ensure_ascii=False)
        + "\ndisable-model-invocation: true" * is_manual,
    }
    top = _TEMPLATES / ("full" if is_full else "minimal")
    texts = {
        # Under its real name, an installer would take the template for a skill.
        file.relative_to(top).as_posix().removesuffix(".in"): re.sub(
            r"\{\{(\w+)\}\}", lambda match: values[match[1]], file.read_text(encoding="utf-8")
        )
        for file in sorted(top.rglob("*"))
        if file.is_file() and "__pycache__" not in file.parts
    } | ({CODEX_SETTINGS: CODEX_MANUAL} if is_manual else {})
    contents = {
        file: Content(text.encode(errors="replace"), text.startswith("#!")) for file, text in texts.items()
    }
    try:
        write_contents(contents, path)
    except OSError as error:
        if not isinstance(error, FileExistsError):
            shutil.rmtree(path, ignore_errors=True)
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    return Created(*head(), name, shown_path(path), list(contents))
