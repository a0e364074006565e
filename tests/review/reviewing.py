"""A small project, and its review as rule names by case."""

import csv
import io
import shutil

from tests.skills.making import put
from tests.support.commands import document
from tests.support.example_shop import ROOT

SPEC = """# Basket

## Rules

- BR-1: A basket must hold at most 20 items.
- BR-2: Guests can keep a basket between visits.
"""
GOOD = [
    ("TC-1", "Full basket", "BR-1", "Put 20 items in the basket", "The basket is saved with 20 items"),
    ("TC-2", "Overfull basket", "BR-1", "Put 21 items in the basket", "The last item is refused"),
    (
        "TC-3",
        "A guest returns",
        "BR-2",
        "As a guest, add a mug and come back",
        "The mug is listed in the basket",
    ),
]
VAGUE = ("TC-4", "Guest on a phone", "BR-2", "Open the basket on a phone", "It looks fine")
FILES = ("cases.csv", "--requirements=spec.md")


def table(rows, header=("ID", "Title", "Requirement", "Steps", "Expected result")):
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue()


def shop(folder, *more, spec=SPEC, files=None):
    return put(folder, {"cases.csv": table([*GOOD, *more]), "spec.md": spec, **(files or {})})


def own_skill(folder, place=".claude/skills"):
    return shutil.copytree(ROOT / "skills/test-case-review", folder / place / "test-case-review")


def reviewed(folder, *flags, code=0):
    return document(folder, "cases", "review", *FILES, *flags, code=code)


def found(review, *names):
    """Each finding as (rule, its first subject, status), less the judgement rules that nobody applied."""
    evidence = {one["id"]: one for one in review["evidence"]}
    rows = [
        (rule["name"], next((evidence[at].get("subject") for at in one["evidence_ids"]), None), one["status"])
        for one in review["findings"]
        if (rule := review["rules"][one["rule_id"]])["method"] != "judgement" or one["evidence_ids"]
    ]
    return [row for row in rows if not names or row[0] in names]
