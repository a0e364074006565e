"""Writes small skills, and reads the linter's answer."""

import json

from truegreen.skills.lint.engine import lint

DESCRIPTION = "Checks refunds against the ledger. Use when the user asks whether a refund went through."
BODY = "List each refund with its order number."
PASSAGE = (
    "Compare the amount of each refund with the amount that the ledger holds for its order. "
    "Report every difference of more than one cent to the person who asked. "
    "Never change an entry of the ledger yourself."
)


def page(name="refunds", description=DESCRIPTION, body=BODY, keys=""):
    quoted = json.dumps(description, ensure_ascii=False)
    return f"---\nname: {name}\ndescription: {quoted}\n{keys}---\n\n{body}\n"


def write(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def skill(top, name="refunds", files=None, **parts):
    return write(top / name, {"SKILL.md": page(name.rpartition("/")[2], **parts)} | (files or {}))


def rules(folder):
    report = lint([str(folder)])
    return [report.rules[one.rule_id].name for one in report.findings]


def said(folder, rule):
    report = lint([str(folder)])
    return [one.message for one in report.findings if rule in (one.rule_id, report.rules[one.rule_id].name)]


def places(folder, rule):
    """The file's name and the line of each piece of evidence."""
    report = lint([str(folder)])
    found = [one for one in report.findings if report.rules[one.rule_id].name == rule]
    return [(item.path.rpartition("/")[2], item.line) for one in found for item in report.cited(one)]
