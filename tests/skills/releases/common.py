import re

from tests.skills.making import lines, replace
from tests.support.commands import document


def raise_to(skill, version, note="- Changed."):
    main = skill / "SKILL.md"
    replace(main, re.search(r'version: ".*"', main.read_text(encoding="utf-8"))[0], f'version: "{version}"')
    replace(skill / "CHANGELOG.md", "# Changelog\n", f"# Changelog\n\n## {version}\n\n{note}\n")


def add_cases(skill, *cases):
    with open(skill / "evals/cases.jsonl", "a", encoding="utf-8") as file:
        file.write(lines(*cases))


def release(project, skill, *flags, code=0):
    return document(project, "skill", "release", skill, *flags, code=code)


def blockers(project, skill, *flags):
    before = states(project)
    found = release(project, skill, *flags, code=1)["blockers"]
    assert states(project) == before
    return "\n".join(found)


def states(project):
    return {
        one["release"]["skill_version"]: one["state"]
        for one in document(project, "skill", "releases")["releases"]
    }
