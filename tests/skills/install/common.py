import json

from tests.support.commands import document

COPIES = [".claude/skills/refunds", ".agents/skills/refunds"]


def lock_of(folder):
    return json.loads((folder / "truegreen-skills.lock").read_text(encoding="utf-8"))


def change(project, *words, code=0):
    (only,) = document(project, "skill", *words, code=code)["skills"]
    return only
